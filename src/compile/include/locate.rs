//! Puts the messages of glslang and shaderc at their place in the sources.

use super::Includer;
use crate::compile::log;
use crate::diagnostic::Diagnostic;
use crate::files::with_slashes;
use crate::scan;

/// One mistake can set off an error on every line after it.
const MAX_ERRORS: usize = 20;
/// How many steps of an include chain are shown.
const MAX_CHAIN: usize = 8;

impl Includer<'_> {
    /// The diagnostics of a log. If the compile `failed`, at least one is an error.
    pub fn diagnostics(&mut self, log: &str, failed: bool) -> Vec<Diagnostic> {
        let mut found: Vec<Diagnostic> = Vec::new();
        let mut errors = 0;
        for mut diagnostic in log::parse(log) {
            let is_include = diagnostic.is_error() && diagnostic.message.starts_with("'#include'");
            if let Some(failure) = self.failure.take_if(|_| is_include) {
                // What follows a missing header is noise.
                found.push(match failure.path {
                    Some(_) => *failure,
                    None => self.locate(Diagnostic {
                        path: diagnostic.path,
                        line: diagnostic.line,
                        ..*failure
                    }),
                });
                break;
            }
            diagnostic = self.locate(diagnostic);
            // Further errors on a line are nearly always the first one's consequences.
            let repeats = |earlier: &Diagnostic| {
                (earlier.line, &earlier.path) == (diagnostic.line, &diagnostic.path)
                    && (earlier.message == diagnostic.message
                        || earlier.is_error() && earlier.line.is_some())
            };
            if found.iter().rev().take(MAX_ERRORS).any(repeats) {
                continue;
            }
            errors += usize::from(diagnostic.is_error());
            if errors == MAX_ERRORS {
                found.push(diagnostic.note("further errors of this shader are not shown"));
                break;
            }
            found.push(diagnostic);
        }
        let shader = self.request.path;
        found.extend(self.failure.take().map(|failure| match failure.path {
            Some(_) => *failure,
            None => failure.in_file(shader),
        }));
        if failed && !found.iter().any(Diagnostic::is_error) {
            found.push(
                Diagnostic::error(format!("the compiler failed: {}", log.trim())).in_file(shader),
            );
        }
        found
    }

    fn locate(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let name = diagnostic.path.as_deref().map(with_slashes).unwrap_or_default();
        // glslang has only a number for the shader itself.
        let is_shader = name.is_empty() || name.parse::<u32>().is_ok();
        let index =
            if is_shader { Some(0) } else { self.files.iter().position(|f| f.name == name) };
        let token = tidy(&mut diagnostic.message);
        // These are the parser's words for a full stack.
        if diagnostic.message == "memory exhausted" {
            diagnostic.message = "this is nested too deeply for the compiler".into();
            diagnostic.help = Some("move inner parts into functions or variables".into());
        }
        // Any other name is from a `#line` of the user's.
        let Some(mut file) = index.map(|index| &self.files[index]) else {
            return diagnostic.note(format!("in {}", with_slashes(self.request.path)));
        };
        diagnostic.path = Some(file.path.clone());
        if let Some(line) = diagnostic.line.take().filter(|line| *line > 0) {
            diagnostic = diagnostic.at_line(line, &file.text);
            point(&mut diagnostic, &token);
        }
        for _ in 0..MAX_CHAIN {
            let Some((parent, name)) = &file.parent else { break };
            file = &self.files[*parent];
            let includes = scan::directives(&file.text, &["include"]);
            let include = includes.iter().find(|d| d.rest.trim_matches(['"', '<', '>']) == name);
            let line =
                include.map(|d| format!(":{}", file.text[..d.start].matches('\n').count() + 1));
            let place = with_slashes(&file.path) + &line.unwrap_or_default();
            diagnostic.notes.push(format!("included from {place}"));
        }
        diagnostic
    }
}

/// Rewrites `'token' : text` in rustc's manner, and returns the token.
fn tidy(message: &mut String) -> String {
    let Some((token, text)) = message.strip_prefix('\'').and_then(|rest| rest.split_once("' :"))
    else {
        return String::new();
    };
    let (token, text) = (token.to_string(), text.trim());
    *message = if token.is_empty() { text.into() } else { format!("`{token}`: {text}") };
    token
}

/// Sets the column, which neither compiler gives, where the line leaves no doubt.
fn point(diagnostic: &mut Diagnostic, token: &str) {
    let Some(line) = &diagnostic.source_line else { return };
    let code = scan::without_comments(line);
    // The compilers quote the first byte of such a character alone, and shaderc stops there.
    let is_garbled = token.contains('\u{fffd}') || diagnostic.message.contains("invalid UTF-8");
    let offset = match code.char_indices().find(|(_, c)| !c.is_ascii()) {
        Some((offset, c)) if is_garbled => {
            diagnostic.message = format!("unexpected character `{c}` (U+{:04X})", u32::from(c));
            diagnostic.help = Some("only comments may hold characters that are not ASCII".into());
            Some(offset)
        }
        _ if token.is_empty() => None,
        _ => {
            let is_whole = |&at: &usize| {
                let is_joined = code[..at].ends_with(scan::is_word_char)
                    || code[at + token.len()..].starts_with(scan::is_word_char);
                !(is_joined && scan::is_identifier(token))
            };
            let mut offsets = code.match_indices(token).map(|found| found.0).filter(is_whole);
            offsets.next().filter(|_| offsets.next().is_none())
        }
    };
    diagnostic.column = offset.map(|offset| line[..offset].chars().count() as u32 + 1);
}
