//! The text in which the cache and the prebuilt folder describe a compile: lines of a keyword and
//! a value, with indentation for the eye alone.

mod artifact;
mod recipe;
mod warning;

pub(crate) use artifact::{read_artifact, write_artifact};
pub(crate) use recipe::{Read, Recipe};
pub(crate) use warning::{read_warning, write_warning};

use std::borrow::Cow;

/// A keyword and its value.
pub(crate) type Line<'a> = (&'a str, Cow<'a, str>);

/// Appends a line. `keyword` brings its indentation.
pub(crate) fn write_line(out: &mut String, keyword: &str, value: &str) {
    out.push_str(keyword);
    if !value.is_empty() {
        out.push(' ');
        let bytes = value.as_bytes();
        let is_plain =
            !(bytes.contains(&b'\\') || bytes.contains(&b'\n') || bytes.contains(&b'\r'));
        if is_plain {
            out.push_str(value);
        } else {
            out.push_str(&value.replace('\\', "\\\\").replace('\n', "\\n").replace('\r', "\\r"));
        }
        // Editors and commit hooks take white space off the ends of lines.
        if let [.., b' ' | b'\t'] = bytes {
            out.push('\\');
        }
    }
    out.push('\n');
}

/// The lines that are not blank. They may end in CRLF.
pub(crate) fn read_lines(text: &str) -> Vec<Line<'_>> {
    let lines = text.lines().map(|line| line.trim_ascii_start()).filter(|line| !line.is_empty());
    lines.map(read_line).collect()
}

fn read_line(line: &str) -> Line<'_> {
    let (keyword, value) = line.split_once(' ').unwrap_or((line, ""));
    if !value.as_bytes().contains(&b'\\') {
        return (keyword, value.into());
    }
    let (mut plain, mut chars) = (String::new(), value.chars());
    while let Some(c) = chars.next() {
        plain.extend(match c {
            '\\' => chars.next().map(|c| match c {
                'n' => '\n',
                'r' => '\r',
                c => c,
            }),
            c => Some(c),
        });
    }
    (keyword, plain.into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_value_survives_crlf_and_trimming() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..5000 {
            let letters = ['\\', 'n', 'r', '\n', '\r', ' ', '\t', 'é'];
            let value: String =
                (0..random.usize(..8)).map(|_| letters[random.usize(..8)]).collect();
            let mut text = String::new();
            super::write_line(&mut text, "  key", &value);
            let text = format!("{}\r\n", text.trim_end());
            assert_eq!(super::read_lines(&text), [("key", value.into())]);
        }
    }
}
