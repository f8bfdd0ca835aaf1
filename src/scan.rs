//! The little that is read from source text without a compiler.

/// One line that starts with `#`.
pub(crate) struct Directive {
    /// The offset of the `#`.
    pub start: usize,
    /// The offset after the words that were asked for.
    #[cfg_attr(not(any(feature = "glslang", feature = "shaderc")), allow(dead_code))]
    pub words_end: usize,
    /// What follows them on the line, without comments.
    pub rest: String,
}

/// The directives that begin with `words`, outside comments. `#if` is not evaluated.
pub(crate) fn directives(text: &str, words: &[&str]) -> Vec<Directive> {
    if !may_have_directive(text, words) {
        return Vec::new();
    }
    let code = without_comments(text);
    let directive = |(start, _)| {
        let rest = after_words(&code[start + 1..], words)?;
        let before: &str = code[..start].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n')).then(|| Directive {
            start,
            words_end: code.len() - rest.len(),
            rest: rest.lines().next().unwrap_or_default().trim().into(),
        })
    };
    code.match_indices('#').filter_map(directive).collect()
}

/// A quick test that counts what is in comments too.
pub(crate) fn may_have_directive(text: &str, words: &[&str]) -> bool {
    text.match_indices('#').any(|(start, _)| {
        let line = &text[start + 1..];
        after_words(line, words).is_some() || after_blanks(line).starts_with(['/', '\\'])
    })
}

fn after_words<'a>(mut text: &'a str, words: &[&str]) -> Option<&'a str> {
    for word in words {
        text = after_blanks(text).strip_prefix(word)?;
    }
    (!text.starts_with(is_word_char)).then_some(text)
}

fn after_blanks(mut text: &str) -> &str {
    while let [b' ' | b'\t', ..] = text.as_bytes() {
        text = &text[1..];
    }
    text
}

/// The text with a space for each byte of a comment, so that offsets and lines stay.
pub(crate) fn without_comments(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(slash) = rest.find('/') {
        code.push_str(&rest[..slash]);
        rest = &rest[slash..];
        let len = match rest.as_bytes().get(1) {
            Some(b'/') => rest.find('\n').unwrap_or(rest.len()),
            Some(b'*') => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            _ => {
                code.push('/');
                rest = &rest[1..];
                continue;
            }
        };
        for line in rest[..len].split('\n') {
            code.push_str(&" ".repeat(line.len()));
            code.push('\n');
        }
        code.pop();
        rest = &rest[len..];
    }
    code + rest
}

pub(crate) fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub(crate) fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(is_word_char)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directives_are_found_outside_comments_only() {
        let text = "// #pragma once\n/* é\n#pragma once */ # pragma  once // why\nx #pragma once\n\
                    #pragma once_more\n#pragma once(a)";
        let found = directives(text, &["pragma", "once"]);
        assert_eq!(found.iter().map(|d| d.rest.as_str()).collect::<Vec<_>>(), ["", "(a)"]);
        assert_eq!(&text[found[0].start..found[0].words_end], "# pragma  once");
    }

    #[test]
    fn blanking_comments_keeps_offsets_and_lines() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let letters = ['/', '*', '\n', 'é', '#', 'a'];
            let text: String =
                (0..random.usize(..30)).map(|_| letters[random.usize(..6)]).collect();
            let code = without_comments(&text);
            assert_eq!(code.len(), text.len());
            assert!(code.match_indices('\n').eq(text.match_indices('\n')), "{text:?}");
        }
    }
}
