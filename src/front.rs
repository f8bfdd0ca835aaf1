//! Gets the artifact of every job: from the prebuilt folder, the cache or a compiler.

mod deadline;
mod fetch;
mod report;
mod watch;

use crate::artifact::Artifact;
use crate::build::Inputs;
use crate::cache::Store;
use crate::diagnostic::{Diagnostic, Error};
use crate::discover::{Job, discover};
use crate::files::Package;
use crate::prebuilt::Prebuilt;
use crate::record::{Read, Recipe};
use crate::{cargo, threads};
use fetch::{Fetcher, Outcome};
use std::path::{Path, PathBuf};
use watch::Watcher;

/// Discovers and compiles, in path order, and tells Cargo what to watch. On success the warnings
/// are still in the artifacts, each in one of them.
pub(crate) fn compile_all(
    inputs: &Inputs,
    package: &Path,
    out_dir: &Path,
) -> Result<Vec<(Job, Artifact)>, Error> {
    let generated = cargo::out_dir().unwrap_or_else(|| out_dir.into());
    let package = Package::new(package, Some(&generated));
    let shared = cargo::var("SHADERBIND_CACHE").filter(|dir| !dir.is_empty()).map(PathBuf::from);
    let shared = shared.as_ref().or(inputs.cache_dir.as_ref()).map(|dir| package.root.join(dir));
    let store = Store::open(shared.as_deref(), out_dir, inputs.cache_limit);
    let prebuilt = inputs.prebuilt.as_ref().map(|dir| Prebuilt::open(dir, &package));
    let watcher = Watcher::new(&package, &generated, &[out_dir, store.dir()]);

    let fetcher = Fetcher { package: &package, prebuilt: prebuilt.as_ref(), store: Some(&store) };
    let result = fetch_all(inputs, &fetcher, watcher.busy_dirs().to_vec());
    // A failed build has not used all the entries that it will want once it is mended.
    if result.is_ok() {
        store.prune();
    }
    store.failure().iter().for_each(cargo::warn);
    watcher.finish(inputs);
    result
}

/// The artifact of one job and the other paths that it asked for, with no cache.
pub(crate) fn compile_one(job: &Job, package: &Package) -> Result<(Artifact, Vec<Read>), Error> {
    let mut outcome = Fetcher { package, prebuilt: None, store: None }.fetch(job);
    let reads = std::mem::take(&mut outcome.reads);
    // Finding a compiler may print a directive, after which Cargo watches only what it is told to.
    if cargo::is_build_script() {
        let paths = package.lookups().into_iter().chain([job.shown.clone()]);
        let paths = paths.map(|path| package.root.join(path)).filter(|path| path.is_file());
        paths.for_each(|path| cargo::watch(&path));
    }
    Ok((report::conclude(std::slice::from_ref(job), vec![outcome])?.swap_remove(0), reads))
}

fn fetch_all(
    inputs: &Inputs,
    fetcher: &Fetcher,
    mut skipped: Vec<PathBuf>,
) -> Result<Vec<(Job, Artifact)>, Error> {
    let package = fetcher.package;
    if let Some(dir) = fetcher.prebuilt.map(Prebuilt::dir) {
        if inputs.dirs.iter().any(|searched| package.shown(searched) == dir) {
            let message = format!("`{}` is both a `dir` and the prebuilt folder", dir.display());
            return Err(Diagnostic::error(message)
                .help("give `prebuilt` a folder of its own")
                .into());
        }
        skipped.extend(package.root.join(dir).canonicalize());
    }
    let jobs = discover(inputs, package, &skipped)?;
    let outcomes = threads::map(&jobs, |job| fetcher.fetch(job));
    if let Some(prebuilt) = fetcher.prebuilt.filter(|prebuilt| prebuilt.is_updating) {
        update(prebuilt, &jobs, &outcomes)?;
    }
    let artifacts = report::conclude(&jobs, outcomes)?;
    report::check_overrides(&jobs, &artifacts)?;
    Ok(jobs.into_iter().zip(artifacts).collect())
}

/// Writes the prebuilt folder, if every job compiled.
fn update(prebuilt: &Prebuilt, jobs: &[Job], outcomes: &[Outcome]) -> Result<(), Box<Diagnostic>> {
    let mut entries = Vec::new();
    for (job, Outcome { result, source, reads, .. }) in jobs.iter().zip(outcomes) {
        let Ok(artifact) = result else { return Ok(()) };
        entries.extend(source.map(|source| (Recipe::new(job, source), artifact, reads.as_slice())));
    }
    prebuilt.update(&entries)
}
