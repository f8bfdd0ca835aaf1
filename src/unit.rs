//! Entry points, each with the place that it came from. This is what `link` and `lower` work on.

use crate::build::{Language, VariantKey};
use crate::ir::{Constant, EntryPoint, Type};
use std::path::PathBuf;
use std::sync::Arc;

/// One entry point of one job.
#[derive(Clone, Debug)]
pub(crate) struct Unit {
    /// The path relative to its `dir`, with forward slashes.
    pub path: String,
    /// The path to show in diagnostics: relative to the package where it lies inside it.
    pub shown: PathBuf,
    /// The folders of `path`, then the file's name without its stage and language extensions.
    pub stem: Vec<String>,
    /// Whether its module is named for the entry point (WGSL, Slang, or SPIR-V with several) and
    /// not for the stage.
    pub is_named_by_entry: bool,
    pub language: Language,
    pub variant: Option<VariantKey>,
    pub entry: EntryPoint,
    /// What the buffer references of `entry` point to.
    pub pointees: Arc<[Type]>,
    pub constants: Arc<[Constant]>,
    /// The checked source, for WGSL.
    pub source: Option<Arc<str>>,
    /// Its words, as an index into the build's binaries.
    pub binary: usize,
}
