//! Errors and warnings.

mod render;

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Whether a diagnostic stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The build goes on.
    Warning,
    /// The build fails.
    Error,
}

/// One error or warning. It displays as rustc's do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the build.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// The file that it is about, relative to the package where it lies inside it.
    pub path: Option<PathBuf>,
    /// The line in that file, from 1.
    pub line: Option<u32>,
    /// The column in that line, from 1.
    pub column: Option<u32>,
    /// The text of that line.
    pub source_line: Option<String>,
    /// Context, such as the include chain or the variant.
    pub notes: Vec<String>,
    /// What to do next.
    pub help: Option<String>,
}

impl Diagnostic {
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            path: None,
            line: None,
            column: None,
            source_line: None,
            notes: Vec::new(),
            help: None,
        }
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub(crate) fn in_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.path = Some(path.into());
        self
    }

    /// Points at a line of `text`, counted from 1.
    pub(crate) fn at_line(mut self, line: u32, text: &str) -> Self {
        self.line = Some(line);
        self.source_line = text.lines().nth((line as usize).wrapping_sub(1)).map(String::from);
        self
    }

    /// Points at a byte of `text`.
    pub(crate) fn at_offset(mut self, offset: usize, text: &str) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        self.column = Some(before[line_start..].chars().count() as u32 + 1);
        self.at_line(before.matches('\n').count() as u32 + 1, text)
    }

    /// The failure to `action` a file: to "read" or "write" it, say.
    pub(crate) fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        Self::error(format!("cannot {action} `{}`: {error}", path.display()))
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}

impl From<Box<Diagnostic>> for Vec<Diagnostic> {
    fn from(diagnostic: Box<Diagnostic>) -> Self {
        vec![*diagnostic]
    }
}

/// Why a build or a compile failed.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    /// Every error, and the warnings that came with them, in the order of their shaders' paths.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    /// The same, with the warnings of an earlier step first.
    pub(crate) fn after(self, warnings: &[Diagnostic]) -> Self {
        Self([warnings, &self.0].concat())
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl From<Box<Diagnostic>> for Error {
    fn from(diagnostic: Box<Diagnostic>) -> Self {
        Self(vec![*diagnostic])
    }
}

impl From<Vec<Diagnostic>> for Error {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self(diagnostics)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|diagnostic| writeln!(f, "{diagnostic}\n"))
    }
}

/// The same as `Display`, so that `unwrap` and `?` in `main` show readable text.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
