//! Turns folders into a sorted list of jobs.

mod check;
mod name;
mod variants;
mod walk;

pub(crate) use name::is_known;
pub(crate) use walk::is_hidden;

use crate::build::{Inputs, Language, Options, VariantKey};
use crate::diagnostic::Diagnostic;
use crate::files::Package;
use crate::ir::Stage;
use crate::pattern::Glob;
use crate::sort::Order;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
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

/// A file, or a text, that may be a shader.
pub(crate) struct Candidate {
    path: String,
    shown: PathBuf,
    text: Option<Arc<str>>,
    /// Whether the user asked for this very one, so that it has to be a shader.
    is_named: bool,
}

impl Candidate {
    pub fn file(package: &Package, path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        Self { path: name, shown: package.shown(path), text: None, is_named: true }
    }

    pub fn source(name: &str, text: Arc<str>) -> Self {
        let path = slashed(name);
        Self { shown: path.clone().into(), path, text: Some(text), is_named: true }
    }

    /// The job of a shader that is compiled on its own.
    pub fn alone(self, options: Options, package: &Package) -> Result<Job, Vec<Diagnostic>> {
        let mut job =
            name::job(self, options, package)?.expect("a named file is never passed over");
        check::options(std::slice::from_mut(&mut job), package)?;
        Ok(job)
    }
}

/// The jobs of a build in path order, with the variants of a source side by side. No shader is
/// looked for in the folders of `skipped`.
pub(crate) fn discover(
    inputs: &Inputs,
    package: &Package,
    skipped: &[PathBuf],
) -> Result<Vec<Job>, Vec<Diagnostic>> {
    if inputs.dirs.is_empty() && inputs.files.is_empty() && inputs.sources.is_empty() {
        let error = Diagnostic::error("the build has no shaders");
        return Err(vec![error.help("add some with `dir`, `file` or `source`")]);
    }
    let mut finder = Finder {
        inputs,
        package,
        excludes: Globs::new("exclude", &mut inputs.excludes.iter())?,
        layers: Globs::new("with", &mut inputs.layers.iter().map(|layer| &layer.0))?,
        jobs: Vec::new(),
        errors: Vec::new(),
    };
    inputs.dirs.iter().for_each(|dir| finder.add_dir(&package.shown(dir), skipped));
    inputs.files.iter().for_each(|path| finder.add(Candidate::file(package, path)));
    inputs
        .sources
        .iter()
        .for_each(|(name, text)| finder.add(Candidate::source(name, text.clone())));

    let Finder { excludes, layers, mut jobs, mut errors, .. } = finder;
    if errors.is_empty() {
        errors.extend(excludes.unmatched().chain(layers.unmatched()));
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    drop_binaries_beside_sources(&mut jobs);
    jobs.order_by(&|a, b| a.path.cmp(&b.path).then_with(|| a.shown.cmp(&b.shown)));
    jobs.dedup_by(|a, b| a.path == b.path && a.shown == b.shown && a.text == b.text);
    let mut jobs = variants::expand(jobs, inputs)?;
    check::options(&mut jobs, package)?;
    check::entry_points(&jobs)?;
    Ok(jobs)
}

struct Finder<'a> {
    inputs: &'a Inputs,
    package: &'a Package,
    excludes: Globs,
    layers: Globs,
    jobs: Vec<Job>,
    errors: Vec<Diagnostic>,
}

impl Finder<'_> {
    fn add_dir(&mut self, dir: &Path, skipped: &[PathBuf]) {
        let before = (self.jobs.len(), self.errors.len());
        for (path, found) in walk::files(self.package, dir, skipped) {
            match found {
                Ok(shown) => self.add(Candidate { path, shown, text: None, is_named: false }),
                Err(error) if self.excludes.matching(&path).is_empty() => self.errors.push(*error),
                Err(_) => {}
            }
        }
        if before == (self.jobs.len(), self.errors.len()) {
            let error = Diagnostic::error(format!("the folder `{}` has no shaders", dir.display()));
            self.errors.push(error.help(name::HOW_TO_NAME));
        }
    }

    fn add(&mut self, candidate: Candidate) {
        if !self.excludes.matching(&candidate.path).is_empty() {
            return;
        }
        let mut options = self.inputs.options.clone();
        let layers = self.layers.test(&candidate.path);
        layers.iter().for_each(|&layer| options.apply(&self.inputs.layers[layer].1));
        match name::job(candidate, options, self.package) {
            Ok(Some(job)) => {
                self.layers.mark(&layers);
                self.jobs.push(job);
            }
            Ok(None) => {}
            Err(error) => self.errors.push(*error),
        }
    }
}

/// The globs of one setter, and whether each has matched.
struct Globs {
    setter: &'static str,
    globs: Vec<(Glob, bool)>,
}

impl Globs {
    fn new(
        setter: &'static str,
        texts: &mut dyn Iterator<Item = &String>,
    ) -> Result<Self, Box<Diagnostic>> {
        let globs: Result<_, _> = texts.map(|text| Glob::new(text).map(|g| (g, false))).collect();
        Ok(Self { setter, globs: globs? })
    }

    /// The indices of the globs that match.
    fn test(&self, path: &str) -> Vec<usize> {
        (0..self.globs.len()).filter(|&index| self.globs[index].0.matches(path)).collect()
    }

    fn mark(&mut self, indices: &[usize]) {
        indices.iter().for_each(|&index| self.globs[index].1 = true);
    }

    /// Tests and marks.
    fn matching(&mut self, path: &str) -> Vec<usize> {
        let indices = self.test(path);
        self.mark(&indices);
        indices
    }

    fn unmatched(&self) -> impl Iterator<Item = Diagnostic> {
        self.globs.iter().filter(|glob| !glob.1).map(|glob| glob.0.unmatched(self.setter))
    }
}

/// A relative path of the user's, as a job spells it.
fn slashed(path: &str) -> String {
    let parts = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    parts.collect::<Vec<_>>().join("/")
}

/// A `.spv` beside its source is that source's old output.
fn drop_binaries_beside_sources(jobs: &mut Vec<Job>) {
    if jobs.iter().all(|job| job.language != Language::Spirv) {
        return;
    }
    let place = |job: &Job| {
        let stem = job.stem.last().map_or("", String::as_str);
        job.shown.with_file_name(stem).into_os_string()
    };
    let mut stages: HashMap<_, Vec<_>> = HashMap::new();
    for job in jobs.iter().filter(|job| job.language != Language::Spirv && job.text.is_none()) {
        stages.entry(place(job)).or_default().push(job.stage);
    }
    jobs.retain(|job| {
        let wins =
            |stage: &Option<_>| stage.is_none() || job.stage.is_none() || *stage == job.stage;
        job.language != Language::Spirv
            || !stages.get(&place(job)).is_some_and(|s| s.iter().any(wins))
    });
}
