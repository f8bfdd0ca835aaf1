//! Entry points, each with the place that it came from. This is what `link` and `lower` work on.

use crate::artifact::Artifact;
use crate::build::{Language, VariantKey};
use crate::diagnostic::{Diagnostic, Error};
use crate::digest::Checksum;
use crate::discover::Job;
use crate::ir::{Bytes, Constant, EntryPoint, Reflection, StorageClass, Type};
use crate::threads;
use std::hash::{Hash, Hasher};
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
    /// Whether its module is named for the entry point (WGSL, Slang, or SPIR-V with several
    /// names) and not for the stage.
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
    /// The [`interface_sum`] of its binary.
    pub interface_sum: u64,
    /// Whether it has SPIR-V. WGSL with an override that has no value has only its source.
    pub has_code: bool,
}

impl Unit {
    /// The size of its workgroup, unless that hangs on an override with no value.
    pub fn known_workgroup_size(&self) -> Option<[u32; 3]> {
        let size = self.entry.workgroup_size?.size;
        (self.has_code || !size.contains(&0)).then_some(size)
    }
}

/// Where a unit's words are: the index of its job, and of the binary in that job's artifact.
#[derive(Clone, Copy, Debug, PartialEq)]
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
        let mut reflection = module.reflect(&job.shown).map_err(|mut error| {
            error
                .notes
                .extend(job.variant.iter().map(|key| format!("in the variant `{}`", key.name)));
            error
        })?;
        let sum = interface_sum(&mut reflection);
        // Stages that were linked into one binary tend to be all called `main`.
        let entries = &reflection.entry_points;
        let has_names = entries.iter().any(|entry| entry.name != entries[0].name);
        // `x.vert.wgsl` and `x.frag.wgsl` can both have a `main`.
        let is_named_by_entry = |entry: &EntryPoint| match job.language {
            Language::Wgsl | Language::Slang => {
                entry.name != "main" || job.stage != Some(entry.stage)
            }
            _ => has_names,
        };
        let pointees: Arc<[Type]> = reflection.pointees.into();
        units.extend(reflection.entry_points.into_iter().map(|entry| Unit {
            path: job.path.clone(),
            shown: job.shown.clone(),
            stem: job.stem.clone(),
            is_named_by_entry: is_named_by_entry(&entry),
            language: job.language,
            variant: job.variant.clone(),
            entry,
            pointees: pointees.clone(),
            constants: constants.clone(),
            source: source.clone(),
            origin: Origin { job: index, binary },
            interface_sum: sum,
            has_code: !module.code.is_empty(),
        }));
    }
    Ok(units)
}

/// Takes out of a reflection what follows the shader's code and is no part of its interface, so
/// that nothing generated can depend on it, and gives the checksum of the rest.
pub(crate) fn interface_sum(reflection: &mut Reflection) -> u64 {
    for entry in &mut reflection.entry_points {
        entry.variables.retain(|variable| {
            !matches!(variable.class, StorageClass::Function | StorageClass::Private)
        });
        entry.memory.register = Bytes::default();
    }
    let mut bytes = Checksum::default();
    reflection.hash(&mut bytes);
    bytes.finish()
}
