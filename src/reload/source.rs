//! One file under one set of options, with its watched entry points.

use super::built::{Built, Input};
use super::event::{Code, Event, Outcome, WatchId};
use super::fit;
use super::folders::Folders;
use crate::artifact::Artifact;
use crate::build::Language;
use crate::diagnostic::{Diagnostic, Error};
use crate::digest::checksum;
use crate::discover::{Candidate, Job};
use crate::files::Package;
use crate::ir::Reflection;
use crate::{compile, front, recipe};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

pub(super) struct Source {
    /// What [`Folders`] knows it by.
    index: usize,
    input: Input,
    entries: Vec<Entry>,
    /// What the last compile read or looked for.
    files: Vec<File>,
    /// Whether the entries have been told what comes of `files`.
    is_settled: bool,
}

struct Entry {
    id: WatchId,
    built: Built,
    told: Told,
}

/// What the program last heard of a shader.
#[derive(PartialEq)]
enum Told {
    /// It has the code with this fingerprint.
    Code(u64),
    Trouble(Outcome),
}

struct File {
    path: PathBuf,
    is_binary: bool,
    /// A checksum, unless it is missing.
    stamp: Option<u64>,
}

/// An artifact, and the reflection of each of its binaries.
type Compiled = (Artifact, Vec<Reflection>);

/// What came of a compile, and what it depends on.
pub(super) struct Attempt {
    result: Result<Compiled, Error>,
    files: Vec<File>,
}

impl File {
    fn read(path: &Path, is_binary: bool, package: &Package) -> Self {
        let path = package.shown(path);
        let stamp = match is_binary {
            true => package.bytes(&path).ok().map(|bytes| checksum(&bytes)),
            false => package.digest(&path).map(|digest| checksum(&digest.0)),
        };
        Self { path, is_binary, stamp }
    }
}

impl Source {
    pub fn new(index: usize, input: Input) -> Self {
        Self { index, input, entries: Vec::new(), files: Vec::new(), is_settled: false }
    }

    pub fn add(&mut self, id: WatchId, built: Built) {
        self.entries.push(Entry { id, told: Told::Code(built.fingerprint), built });
        self.invalidate();
    }

    /// Has it compiled again, whatever the files hold.
    pub fn invalidate(&mut self) {
        self.is_settled = false;
    }

    /// Looks into an event at one of its files.
    pub fn needs_compile(&mut self, package: &Package, folders: &mut Folders) -> bool {
        // A link or a folder may have been replaced, even if the text is the same.
        let is_watched = self.watch(folders).is_ok();
        let needs_compile = !self.is_settled || !is_watched || self.has_changed(package);
        self.is_settled = true;
        needs_compile
    }

    pub fn has_changed(&self, package: &Package) -> bool {
        let now = |file: &File| File::read(&file.path, file.is_binary, package).stamp;
        self.files.iter().any(|file| now(file) != file.stamp)
    }

    pub fn compile(&self, root: &Path) -> Attempt {
        // It keeps each text that it has read, so the stamps are those of what was compiled.
        let package = &Package::new(root, None);
        let Input { path, text, options } = &self.input;
        let candidate = match text {
            Some(text) => Candidate::source(&path.to_string_lossy(), text.clone()),
            None => Candidate::file(package, path),
        };
        let job = candidate.alone(options.clone(), package);
        let is_binary = job.as_ref().is_ok_and(|job| job.language == Language::Spirv);
        let own = text.is_none().then(|| File::read(path, is_binary, package));
        // A missing include folder is one reason for there to be no job.
        let mut others = if job.is_ok() { Vec::new() } else { options.include_dirs.clone() };
        let result = job.map_err(Error::from).and_then(|job| {
            // The program goes on even if a compiler has a bug.
            catch_unwind(AssertUnwindSafe(|| run(&job, package))).unwrap_or_else(|_| {
                Err(Diagnostic::error("the compiler panicked").in_file(path).into())
            })
        });
        others.extend(package.lookups());
        others.retain(|other| own.as_ref().is_none_or(|own| own.path != *other));
        let others = others.iter().map(|path| File::read(path, false, package));
        Attempt { result, files: own.into_iter().chain(others).collect() }
    }

    /// Watches what `attempt` depends on, and gives its result.
    pub fn follow(&mut self, attempt: Attempt, folders: &mut Folders) -> Result<Compiled, Error> {
        self.files = attempt.files;
        self.watch(folders)?;
        // A failure can have a cause that no stamp shows, such as a missing include folder.
        self.is_settled &= attempt.result.is_ok();
        attempt.result
    }

    fn watch(&self, folders: &mut Folders) -> Result<(), Box<Diagnostic>> {
        folders.watch(self.index, self.files.iter().map(|file| file.path.as_path()))
    }

    /// Adds an event for each entry point that `result` is news to.
    pub fn report(&mut self, result: Result<Compiled, Error>, events: &mut Vec<Event>) {
        // The entry points share a module or a source text, so all of them fit or none does.
        let verdict = result.map_err(Outcome::Failed).and_then(|(artifact, reflections)| {
            let built = self.entries.iter().map(|entry| &entry.built);
            let binaries = fit::check(built, &artifact, &reflections);
            Ok((binaries.map_err(Outcome::Incompatible)?, artifact))
        });
        for (index, entry) in self.entries.iter_mut().enumerate() {
            let (told, outcome) = match &verdict {
                Ok((binaries, artifact)) => {
                    let binary = &artifact.binaries[binaries[index]];
                    let code = Code {
                        spirv: binary.code.clone(),
                        wgsl: artifact.source.clone(),
                        warnings: artifact.warnings.clone(),
                    };
                    (Told::Code(recipe::fingerprint(artifact, binary)), Outcome::Reloaded(code))
                }
                Err(trouble) => (Told::Trouble(trouble.clone()), trouble.clone()),
            };
            if entry.told != told {
                entry.told = told;
                events.push(Event { id: entry.id, name: entry.built.name.clone(), outcome });
            }
        }
    }
}

fn run(job: &Job, package: &Package) -> Result<Compiled, Error> {
    if job.language != Language::Spirv {
        let note = "the running program compiles this, so shaderbind needs the same features in \
            `[dependencies]` as in `[build-dependencies]`";
        compile::identity(job.language, &job.options)
            .map_err(|error| error.in_file(&job.shown).note(note))?;
    }
    let (artifact, _) = front::compile_one(job, package)?;
    let reflections = artifact.binaries.iter().map(|binary| binary.reflect(&job.shown));
    let reflections = reflections.collect::<Result<_, _>>()?;
    Ok((artifact, reflections))
}
