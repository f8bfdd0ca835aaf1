//! The options of a build, and their setters. Nothing here does any work.

mod codegen;
mod inputs;
mod options;
mod rules;
mod setters;
mod variants;

pub use codegen::*;
pub(crate) use inputs::*;
pub use options::*;
pub use rules::*;
pub use variants::*;

use crate::diagnostic::{Diagnostic, Error};
use crate::{cargo, run};
use std::path::{Path, PathBuf};

/// A set of shaders, and how to turn them into Rust.
///
/// ```no_run
/// shaderbind::Build::new().dir("shaders").define("MAX_LIGHTS", 8).compile();
/// ```
///
/// Paths are relative to the package, and globs match paths relative to a [`dir`](Self::dir). A
/// glob or a name that matches nothing is an error.
#[derive(Clone, Debug, Default)]
pub struct Build {
    pub(crate) inputs: Inputs,
    pub(crate) rules: Rules,
    pub(crate) codegen: Codegen,
    pub(crate) package_dir: Option<PathBuf>,
    pub(crate) out_dir: Option<PathBuf>,
    pub(crate) file_name: Option<String>,
}

/// What a build that passed has to say.
#[derive(Clone, Debug)]
pub struct Report {
    warnings: Vec<Diagnostic>,
}

impl Report {
    /// The warnings. In a build script, Cargo has been given them already.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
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

    /// Sets the name of the generated file, which is `shaders.rs` by default. Two builds in one
    /// script need two names.
    pub fn file_name(&mut self, name: impl AsRef<str>) -> &mut Self {
        self.file_name = Some(name.as_ref().into());
        self
    }

    /// Does the build. If that fails, it prints the diagnostics and ends the process.
    pub fn compile(&self) {
        if let Err(error) = self.try_compile() {
            eprint!("{error}");
            std::process::exit(1);
        }
    }

    /// Does the build.
    ///
    /// # Errors
    ///
    /// The diagnostics of every shader that failed, or of the first later step that did.
    pub fn try_compile(&self) -> Result<Report, Error> {
        let warnings = run::run(self)?;
        warnings.iter().for_each(cargo::warn);
        Ok(Report { warnings })
    }
}
