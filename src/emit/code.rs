//! Indented text, and the ways in which a shader's text gets into it.

use super::scope::Scope;
use std::fmt::{self, Write};

/// Writes one line.
macro_rules! put {
    ($code:expr, $($format:tt)*) => { $code.line(format_args!($($format)*)) };
}

/// Writes one line and indents those after it, until `close`.
macro_rules! open {
    ($code:expr, $($format:tt)*) => { $code.open(format_args!($($format)*)) };
}

/// Writes one line of documentation. Text from a shader goes in through [`Quoted`].
macro_rules! docs {
    ($code:expr, $($format:tt)*) => { $code.line(format_args!("/// {}", format_args!($($format)*))) };
}

pub(super) use {docs, open, put};

#[derive(Default)]
pub(super) struct Code {
    pub text: String,
    depth: usize,
}

impl Code {
    /// Writes what `body` does, below the imports that it turns out to need.
    pub fn module_body(&mut self, scope: &Scope, body: impl FnOnce(&mut Self, &Scope)) {
        let mut rest = Self { text: String::new(), depth: self.depth };
        body(&mut rest, scope);
        scope.imports(self);
        if !rest.text.is_empty() {
            self.gap();
        }
        self.text.push_str(&rest.text);
    }

    pub fn line(&mut self, line: fmt::Arguments) {
        for _ in 0..self.depth {
            self.text.push_str("    ");
        }
        _ = self.text.write_fmt(line);
        self.text.push('\n');
    }

    pub fn open(&mut self, line: fmt::Arguments) {
        self.line(line);
        self.indent();
    }

    pub fn indent(&mut self) {
        self.depth += 1;
    }

    pub fn close(&mut self, line: &str) {
        self.depth -= 1;
        put!(self, "{line}");
    }

    /// Leaves an empty line, except at the start of a block.
    pub fn gap(&mut self) {
        if !matches!(self.text.as_bytes(), [] | [.., b'{' | b'\n', b'\n']) {
            self.text.push('\n');
        }
    }

    /// Starts a new paragraph of documentation.
    pub fn paragraph(&mut self) {
        put!(self, "///");
    }

    /// Writes `items` between `start` and `end`: on one line if that is short, else one per line.
    pub fn list(&mut self, start: &str, items: &[String], end: &str) {
        let width = items.iter().map(|item| item.len() + 2).sum::<usize>();
        if self.depth * 4 + start.len() + width + end.len() <= 100 || items.is_empty() {
            let space = if start.ends_with('{') && !items.is_empty() { " " } else { "" };
            return put!(self, "{start}{space}{}{space}{end}", items.join(", "));
        }
        open!(self, "{start}");
        for item in items {
            // No comma may follow the base of a struct.
            put!(self, "{item}{}", if item.starts_with("..") { "" } else { "," });
        }
        self.close(end);
    }
}

/// Any text as a code span of one line, which neither rustc nor rustdoc reads as more than text.
pub(super) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.0.as_bytes();
        let mut i = 0;
        while i < bytes.len() && matches!(bytes[i], b' '..=b'_' | b'a'..=b'z') {
            i += 1;
        }
        match i {
            _ if bytes.is_empty() => f.write_str("` `"),
            _ if i == bytes.len() => write!(f, "`{}`", self.0),
            _ => write!(f, "`{}`", self.0.escape_debug().to_string().replace('`', "'")),
        }
    }
}

/// `Some(value)` or `None`, as code.
pub(super) fn optional(value: Option<impl fmt::Display>) -> String {
    value.map_or("None".into(), |value| format!("Some({value})"))
}

/// `&[items]` on one line.
pub(super) fn slice(items: impl IntoIterator<Item = String>) -> String {
    format!("&[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}
