//! Reads from each shader's code what wgpu will find there, and the reflection does not say.

mod instructions;
mod interface;
#[cfg(feature = "wgsl")]
mod naga;
mod unsupported;
mod wgsl;

use crate::artifact::{Artifact, Binary};
use crate::discover::Job;
use crate::threads;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A set and a binding.
pub(crate) type Place = (u32, u32);

/// What was found in one binary, and in the source that wgpu reads in its stead.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// Why wgpu cannot read the code.
    pub refusals: Vec<Refusal>,
    /// The names of the `wgpu::Features` that creating the module takes.
    pub features: BTreeSet<&'static str>,
    /// Each texture that is sampled, with the sampler.
    pub sampled: BTreeSet<(Place, Place)>,
    /// By entry point.
    pub interpolation: BTreeMap<String, Interpolation>,
    /// One more than the highest group number in a WGSL file.
    pub declared_groups: u32,
    /// The WGSL storage textures whose access is `atomic`.
    pub atomic_textures: BTreeSet<String>,
    /// The WGSL acceleration structures that have `vertex_return`.
    pub vertex_returns: BTreeSet<String>,
    /// The size that WGSL gives each struct, with one element of a runtime array.
    pub struct_sizes: BTreeMap<String, u32>,
}

#[derive(Debug)]
pub(crate) struct Refusal {
    /// What wgpu cannot do, as in "wgpu cannot run it, because …".
    pub cause: String,
    pub help: &'static str,
}

/// The qualifiers of each location, such as `flat`, which are empty where it has none.
#[derive(Debug, Default)]
pub(crate) struct Interpolation {
    pub inputs: BTreeMap<u32, String>,
    pub outputs: BTreeMap<u32, String>,
}

/// The findings by job and binary. `workspace` keeps what need not be looked at again.
pub(crate) fn probe_all(compiled: &[(Job, Artifact)], workspace: &Path) -> Vec<Vec<Findings>> {
    let mut findings = threads::map(compiled, |(_, artifact)| {
        let source = artifact.source.as_deref().map(wgsl::Source::scan);
        artifact.binaries.iter().map(|binary| probe(binary, source.as_ref())).collect()
    });
    add_verdicts(compiled, &mut findings, workspace);
    findings
}

#[cfg(feature = "wgsl")]
use self::naga::add_verdicts;

#[cfg(not(feature = "wgsl"))]
fn add_verdicts(_: &[(Job, Artifact)], _: &mut Vec<Vec<Findings>>, _: &Path) {}

fn probe(binary: &Binary, source: Option<&wgsl::Source>) -> Findings {
    let mut findings = Findings::default();
    // An entry point with an override that has no value has no code of its own.
    let stand_in = binary.interface.as_ref().filter(|_| binary.code.is_empty());
    interface::read(stand_in.unwrap_or(&binary.code), &mut findings);
    match source {
        Some(source) => source.add(&binary.notes, &mut findings),
        None => unsupported::read(&binary.code, &mut findings),
    }
    findings
}
