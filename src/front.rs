//! Gets the artifact of every job: from the prebuilt folder, the cache or a compiler.

mod report;
mod task;
mod watch;

pub(crate) use task::{Outcome, Task};

use crate::artifact::Artifact;
use crate::build::Inputs;
use crate::diagnostic::Error;
use crate::discover::{Job, discover};
use crate::files::Package;
use crate::threads;
use std::path::Path;
use watch::Watcher;

/// Discovers and compiles, in path order, and tells Cargo what to watch. On success the warnings
/// are still in the artifacts, each in one of them.
pub(crate) fn compile_all(
    inputs: &Inputs,
    package: &Path,
    out_dir: &Path,
) -> Result<Vec<(Job, Artifact)>, Error> {
    let package = Package::new(package, Some(out_dir));
    let watcher = Watcher::new(&package, out_dir, None);
    let result =
        discover(inputs, &package, watcher.busy_dirs()).map_err(Error::from).and_then(|jobs| {
            let results =
                threads::map(&jobs, |job| Task { job, package: &package }.compile().result);
            report::conclude(jobs, results)
        });
    watcher.finish(inputs);
    result
}

/// The artifact of one job, with no cache and no word to Cargo.
pub(crate) fn compile_one(job: &Job, package: &Package) -> Outcome {
    let mut outcome = Task { job, package }.compile();
    outcome.result = report::conclude(vec![job.clone()], vec![outcome.result])
        .map(|mut compiled| compiled.swap_remove(0).1)
        .map_err(|error| error.diagnostics().to_vec());
    outcome
}
