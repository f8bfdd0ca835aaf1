//! What a watcher tells the program.

use crate::diagnostic::{Diagnostic, Error};
use std::fmt;

/// Which call of [`Watcher::watch`](super::Watcher::watch) an event belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WatchId(pub(super) usize);

/// News of one shader. It displays as a message for the user.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Event {
    /// What `watch` gave for the shader.
    pub id: WatchId,
    /// The shader's path, with its entry point unless that is `main`, and its variant.
    pub name: String,
    /// What came of compiling it.
    pub outcome: Outcome,
}

/// What came of compiling a shader again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It fits the types and layouts that the program was compiled with.
    Reloaded(Code),
    /// It does not fit them, so keep the old one. Each item is one difference, such as
    /// ``"`Camera.eye` was at 64, now 80"``.
    Incompatible(Vec<String>),
    /// It does not compile, so keep the old one.
    Failed(Error),
}

/// The new version of a shader.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Code {
    /// What takes the place of `Shader::spirv`.
    pub spirv: Vec<u32>,
    /// What takes the place of `Shader::wgsl`.
    pub wgsl: Option<String>,
    /// What the compiler warned of.
    pub warnings: Vec<Diagnostic>,
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Code")
            .field("spirv", &format_args!("{} words", self.spirv.len()))
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        let diagnostics = match &self.outcome {
            Outcome::Reloaded(code) => {
                write!(f, "{name}: reloaded")?;
                &code.warnings
            }
            Outcome::Incompatible(differences) => {
                let lines = differences.iter().map(|one| format!("{name}: {one}: rebuild"));
                return f.write_str(&lines.collect::<Vec<_>>().join("\n"));
            }
            Outcome::Failed(error) => {
                write!(f, "{name}: not reloaded")?;
                error.diagnostics()
            }
        };
        diagnostics.iter().try_for_each(|diagnostic| write!(f, "\n{diagnostic}"))
    }
}
