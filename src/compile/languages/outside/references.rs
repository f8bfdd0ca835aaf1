//! The files that an HLSL or Slang text may ask for. Comments and `#if` are not heeded: a file too
//! many costs one read, and only the compiler says what is missing.

use crate::build::Language;
use std::ops::Range;

#[derive(Default)]
pub(super) struct References {
    /// Paths to look for beside the text and in the include folders.
    pub names: Vec<String>,
    /// Where the text spells a path with backslashes.
    pub with_backslashes: Vec<Range<usize>>,
    /// The strings that macros stand for, which are paths if one is included.
    pub macro_strings: Vec<String>,
    pub includes_a_macro: bool,
}

pub(super) fn find(text: &str, language: Language) -> References {
    let mut found = References::default();
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let Some((_, directive)) = line.split_once('#') else { continue };
        let directive = directive.trim_start();
        if let Some(operand) = directive.strip_prefix("include") {
            match delimited(operand) {
                Some(name) if name.contains('\\') => {
                    found.with_backslashes.push(start..end);
                    found.names.push(name.replace('\\', "/"));
                }
                Some(name) => found.names.push(name.into()),
                None => found.includes_a_macro = true,
            }
        } else if directive.starts_with("define") {
            found.macro_strings.extend(delimited(directive).map(Into::into));
        }
    }
    if language == Language::Slang {
        for keyword in ["import", "__include", "implementing"] {
            for (at, _) in text.match_indices(keyword) {
                found.names.extend(module_files(&text[at + keyword.len()..]).into_iter().flatten());
            }
        }
    }
    found
}

/// The first text in quotes or angle brackets.
pub(super) fn delimited(text: &str) -> Option<&str> {
    let (_, rest) = text.split_once(['"', '<'])?;
    Some(rest.split_once(['"', '>'])?.0).filter(|name| !name.is_empty())
}

/// The two files that `a.b_c;` or `"a/b_c";` at the start of `text` may mean.
fn module_files(text: &str) -> Option<[String; 2]> {
    let text = text.trim_start();
    let stem = match text.strip_prefix('"') {
        Some(rest) => {
            let name = rest.split(['"', '\n']).next()?;
            name.strip_suffix(".slang").unwrap_or(name).into()
        }
        None => {
            let end = text.find(|c: char| !(c.is_alphanumeric() || c == '_' || c == '.'))?;
            text[end..].trim_start().starts_with(';').then(|| text[..end].replace('.', "/"))?
        }
    };
    Some([format!("{stem}.slang"), format!("{}.slang", stem.replace('_', "-"))])
}
