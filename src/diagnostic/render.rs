//! Prints a diagnostic as rustc does.

use super::Diagnostic;
use std::fmt::{self, Write};

/// How many characters of a long source line are shown.
const WIDTH: usize = 140;

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.line.map_or(String::new(), |line| line.to_string());
        let gutter = " ".repeat(number.len().max(1));
        labelled(f, if self.is_error() { "error: " } else { "warning: " }, &self.message)?;
        if let Some(path) = &self.path {
            write!(f, "\n{gutter}--> {}", Printable(&path.to_string_lossy()))?;
            if let Some(line) = self.line {
                write!(f, ":{line}")?;
                self.column.iter().try_for_each(|column| write!(f, ":{column}"))?;
            }
        }
        if let (Some(_), Some(text)) = (self.line, &self.source_line) {
            let (text, marks) = excerpt(text, self.column);
            write!(f, "\n{gutter} |\n{number} | {}\n{gutter} | {marks}", Printable(&text))?;
        }
        let notes = self.notes.iter().map(|note| ("note", note));
        for (label, text) in notes.chain(self.help.iter().map(|help| ("help", help))) {
            f.write_char('\n')?;
            labelled(f, &format!("{gutter} = {label}: "), text)?;
        }
        Ok(())
    }
}

/// Further lines are indented, so that no text of a shader's can begin a line and pass for a
/// directive.
fn labelled(f: &mut fmt::Formatter<'_>, label: &str, text: &str) -> fmt::Result {
    let mut lines = text.lines();
    write!(f, "{label}{}", Printable(lines.next().unwrap_or_default()))?;
    lines.try_for_each(|line| write!(f, "\n{:1$}{2}", "", label.len(), Printable(line)))
}

/// The part of a line to show, and the marks under the word at `column` or under all of it.
fn excerpt(line: &str, column: Option<u32>) -> (String, String) {
    let mut chars: Vec<char> = line.trim_end().chars().collect();
    let mut start = match column {
        Some(column) => (column as usize).saturating_sub(1).min(chars.len()),
        None => chars.iter().take_while(|c| c.is_whitespace()).count(),
    };
    if start > WIDTH * 3 / 4 && chars.len() > WIDTH {
        chars.splice(..start - WIDTH / 2, ['.'; 3]);
        start = WIDTH / 2 + 3;
    }
    if chars.len() > WIDTH {
        chars.splice(WIDTH.., ['.'; 3]);
    }
    let in_word = |c: &&char| column.is_none() || c.is_alphanumeric() || **c == '_';
    let len = chars[start..].iter().take_while(in_word).count().max(1);
    let untabbed = |chars: &[char]| String::from_iter(chars).replace('\t', "    ");
    let indent = " ".repeat(untabbed(&chars[..start]).chars().count());
    (untabbed(&chars), indent + &"^".repeat(len))
}

/// Text with its control characters spelled out, so that it cannot drive a terminal.
struct Printable<'a>(&'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            if c.is_control() { write!(f, "{}", c.escape_default()) } else { f.write_char(c) }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_and_column_render_within_bounds() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let letters = ['a', ' ', '\t', 'é', '\n', '\r', '\u{1b}', '('];
            let text: String =
                (0..random.usize(..400)).map(|_| letters[random.usize(..8)]).collect();
            let mut diagnostic = Diagnostic::error("a\ncargo:x").in_file("b\ncargo:y");
            diagnostic.line = Some(random.u32(..20));
            diagnostic.column = random.bool().then(|| random.u32(..500));
            diagnostic.source_line = Some(text);
            let shown = diagnostic.to_string();
            assert_eq!(shown.lines().count(), 6, "{shown}");
            assert!(!shown.contains("\ncargo:") && !shown.contains('\u{1b}'), "{shown}");
        }
    }
}
