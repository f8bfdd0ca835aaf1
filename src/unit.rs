//! Entry points, each with the place that it came from. This is what `link` and `lower` work on.

use crate::artifact::Artifact;
use crate::build::{Language, VariantKey};
use crate::diagnostic::{Diagnostic, Error};
use crate::discover::Job;
use crate::ir::{Constant, EntryPoint, Type};
use crate::threads;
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
    pub origin: Origin,
    /// What wgpu is told of it, once that is decided.
    pub wgpu: Option<crate::lower::wgpu::Shader>,
}

/// Where a unit's words are: the index of its job, and of the binary in that job's artifact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub job: usize,
    pub binary: usize,
}

/// The entry points of every job, in the order of the jobs.
pub(crate) fn reflect_all(compiled: &[(Job, Artifact)]) -> Result<Vec<Unit>, Error> {
    let jobs: Vec<_> = compiled.iter().enumerate().collect();
    let (mut units, mut errors) = (Vec::new(), Vec::new());
    for result in threads::map(&jobs, |(index, (job, artifact))| reflect(*index, job, artifact)) {
        match result {
            Ok(more) => units.extend(more),
            Err(error) => errors.push(*error),
        }
    }
    // The variants of a source are next to each other, and tend to fail alike.
    errors.dedup_by(|a, b| (&a.path, &a.message) == (&b.path, &b.message));
    if errors.is_empty() { Ok(units) } else { Err(errors.into()) }
}

fn reflect(index: usize, job: &Job, artifact: &Artifact) -> Result<Vec<Unit>, Box<Diagnostic>> {
    let constants: Arc<[Constant]> = artifact.constants.as_slice().into();
    let source: Option<Arc<str>> = artifact.source.as_deref().map(Arc::from);
    let mut units = Vec::new();
    for (binary, module) in artifact.binaries.iter().enumerate() {
        let reflection = module.reflect(&job.shown).map_err(|mut error| {
            error
                .notes
                .extend(job.variant.iter().map(|key| format!("in the variant `{}`", key.name)));
            error
        })?;
        let is_named_by_entry = reflection.entry_points.len() > 1
            || matches!(job.language, Language::Wgsl | Language::Slang);
        let pointees: Arc<[Type]> = reflection.pointees.into();
        units.extend(reflection.entry_points.into_iter().map(|entry| Unit {
            path: job.path.clone(),
            shown: job.shown.clone(),
            stem: job.stem.clone(),
            is_named_by_entry,
            language: job.language,
            variant: job.variant.clone(),
            entry,
            pointees: pointees.clone(),
            constants: constants.clone(),
            source: source.clone(),
            origin: Origin { job: index, binary },
            wgpu: None,
        }));
    }
    Ok(units)
}
