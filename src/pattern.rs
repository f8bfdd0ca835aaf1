//! The globs that setters take.

use crate::diagnostic::Diagnostic;
use glob::{MatchOptions, Pattern};

/// A plain glob, as for names. An error shows it as it was `written`.
pub(crate) fn parse(glob: &str, written: &str) -> Result<Pattern, Box<Diagnostic>> {
    Pattern::new(glob).map_err(|error| {
        let error = Diagnostic::error(format!("`{written}` is not a glob: {}", error.msg));
        error.help("write `[*]`, `[?]` or `[[]` for the character itself").into()
    })
}

/// A pattern for paths that are relative to a `dir` and have forward slashes.
///
/// `*` and `?` stay within a name, and `**` crosses folders. A pattern without `/` matches in any
/// folder, and a leading `/` or `./` ties it to the top. The path of a folder matches all below it.
#[derive(Clone, Debug)]
pub(crate) struct Glob {
    text: String,
    patterns: Vec<Pattern>,
}

impl Glob {
    pub fn new(text: &str) -> Result<Self, Box<Diagnostic>> {
        let slashed = text.replace('\\', "/");
        let bare = slashed.trim_end_matches('/');
        let full = match bare.strip_prefix("./").or(bare.strip_prefix('/')) {
            Some(anchored) => anchored.to_string(),
            None if bare.contains('/') => bare.to_string(),
            None => format!("**/{bare}"),
        };
        let may_be_folder = slashed.ends_with('/') || !bare.contains(['*', '?', '[']);
        let below = may_be_folder.then(|| format!("{full}/**"));
        let patterns = below.iter().chain([&full]).map(|glob| parse(glob, text));
        Ok(Self { text: text.into(), patterns: patterns.collect::<Result<_, _>>()? })
    }

    pub fn matches(&self, path: &str) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        self.patterns.iter().any(|pattern| pattern.matches_with(path, options))
    }

    /// The error for a call of `setter` whose glob matched nothing.
    pub fn unmatched(&self, setter: &str) -> Diagnostic {
        Diagnostic::error(format!("the glob `{}` of `{setter}` matches no shader", self.text)).help(
            "a glob is matched against paths relative to their `dir`; `*` stays within a folder \
             and `**` crosses folders",
        )
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn globs_match_as_documented() {
        let paths = ["a.vert", "post/a.vert", "post/old/b.comp"];
        for (glob, expected) in [
            ("*.vert", [true, true, false]),
            ("a.vert", [true, true, false]),
            ("./a.vert", [true, false, false]),
            ("/*.vert", [true, false, false]),
            ("post/*", [false, true, false]),
            ("post\\*", [false, true, false]),
            ("post/**", [false, true, true]),
            ("post", [false, true, true]),
            ("o*/", [false, false, true]),
            ("**/*.comp", [false, false, true]),
            ("**", [true, true, true]),
            ("pos", [false, false, false]),
        ] {
            let compiled = super::Glob::new(glob).unwrap();
            assert_eq!(paths.map(|path| compiled.matches(path)), expected, "{glob}");
        }
    }
}
