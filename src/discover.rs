//! Turns folders into a sorted list of jobs.

use crate::build::{Language, Options, VariantKey};
use crate::ir::Stage;
use std::path::PathBuf;
use std::sync::Arc;

/// One source under one set of options.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    /// The path relative to its `dir`, with forward slashes; for `file`, the file's name.
    pub path: String,
    /// The path to show in diagnostics: relative to the package where it lies inside it.
    pub shown: PathBuf,
    /// The folders of `path`, then the file's name without its stage and language extensions.
    pub stem: Vec<String>,
    /// The text, if it was made in memory.
    pub text: Option<Arc<str>>,
    pub language: Language,
    /// The stage that the name or a pragma gives. WGSL, Slang and SPIR-V need none.
    pub stage: Option<Stage>,
    /// The options, with every `with` and the variant's own applied.
    pub options: Options,
    pub variant: Option<VariantKey>,
}
