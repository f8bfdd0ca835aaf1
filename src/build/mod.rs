//! The options of a build, and their setters. Nothing here does any work.

mod inputs;
mod options;
mod rules;
mod setters;
mod variants;

pub use inputs::*;
pub use options::*;
pub use rules::*;
pub use variants::*;

use crate::diagnostic::Error;
use std::path::{Path, PathBuf};

/// A set of shaders, and how to turn them into Rust.
#[derive(Clone, Debug, Default)]
pub struct Build {
    pub(crate) inputs: Inputs,
    pub(crate) rules: Rules,
    pub(crate) package_dir: Option<PathBuf>,
    pub(crate) out_dir: Option<PathBuf>,
}

impl Build {
    /// A build with no shaders yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the folder that relative paths start from. It is the package's by default.
    pub fn package_dir(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.package_dir = Some(path.as_ref().into());
        self
    }

    /// Sets the folder to write `shaders.rs` into. It is `OUT_DIR` by default.
    pub fn out_dir(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.out_dir = Some(path.as_ref().into());
        self
    }

    /// Does the build, and returns what went wrong.
    pub fn try_compile(&self) -> Result<(), Error> {
        Ok(())
    }
}
