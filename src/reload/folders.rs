//! Asks the system for news of files, and tells when a save is over.
//!
//! It is folders that are watched, because a save can replace a file, and a missing file can appear.

use super::worker::Message;
use crate::diagnostic::Diagnostic;
use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::iter::successors;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

/// How long after its last event a save counts as over, if the system has not said that it is.
/// Linux says so when the file is closed or renamed into place, and then nothing waits.
const PATIENCE: Duration = Duration::from_millis(if cfg!(target_os = "linux") { 500 } else { 15 });

/// How many links may lead one to the next. A loop of them ends here.
const MAX_LINKS: usize = 40;

pub(super) struct Folders {
    package: PathBuf,
    system: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
    /// By source: the real paths at which a change matters to it. These are its files, the links to
    /// them, and the folders on the way.
    triggers: BTreeMap<usize, BTreeSet<PathBuf>>,
    /// The same, by path.
    sources: BTreeSet<(PathBuf, usize)>,
    /// The paths that are being saved, and when to stop waiting for each.
    saving: BTreeMap<PathBuf, Instant>,
}

impl Folders {
    pub fn new(package: &Path, messages: Sender<Message>) -> Result<Self, Box<Diagnostic>> {
        let forward = move |event: notify::Result<notify::Event>| {
            let message = match event {
                Ok(event) if !event.need_rescan() => match event.kind {
                    EventKind::Access(AccessKind::Close(AccessMode::Write)) => Message::File(event),
                    // Reads change nothing, and both ends of a rename also come by themselves.
                    EventKind::Access(_)
                    | EventKind::Modify(ModifyKind::Name(RenameMode::Both)) => return,
                    _ => Message::File(event),
                },
                _ => Message::EventsLost,
            };
            _ = messages.send(message);
        };
        let system = notify::recommended_watcher(forward).map_err(|e| refused(package, &e))?;
        let (watched, triggers, sources, saving) = Default::default();
        Ok(Self { package: package.into(), system, watched, triggers, sources, saving })
    }

    /// Sets the files that `source` depends on, which are relative to the package or absolute.
    pub fn watch<'a>(
        &mut self,
        source: usize,
        files: impl Iterator<Item = &'a Path>,
    ) -> Result<(), Box<Diagnostic>> {
        let mut new = BTreeSet::new();
        for file in files {
            // The target of a link is watched even while it is missing.
            let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
            for path in successors(Some(self.package.join(file)), follow).take(MAX_LINKS) {
                self.add_triggers(&path, &mut new);
            }
        }
        let triggers = self.triggers.entry(source).or_default();
        triggers.difference(&new).for_each(|old| _ = self.sources.remove(&(old.clone(), source)));
        self.sources.extend(new.difference(triggers).map(|path| (path.clone(), source)));
        *triggers = new;

        for folder in triggers.iter().filter_map(|trigger| trigger.parent()) {
            if !self.watched.contains(folder) {
                match self.system.watch(folder, RecursiveMode::NonRecursive) {
                    Ok(()) => _ = self.watched.insert(folder.into()),
                    // It has just been removed, and the folder above it will say so.
                    Err(_) if !folder.exists() => {}
                    Err(error) => return Err(refused(folder, &error)),
                }
            }
        }
        Ok(())
    }

    fn add_triggers(&self, path: &Path, triggers: &mut BTreeSet<PathBuf>) {
        for step in path.ancestors().take_while(|step| *step != self.package) {
            let real = step.parent().and_then(|folder| fs::canonicalize(folder).ok());
            if let Some((folder, name)) = real.zip(step.file_name()) {
                triggers.insert(folder.join(name));
                // Outside the package, the folders further up are busy with other things.
                if step != path && !folder.starts_with(&self.package) {
                    break;
                }
            }
        }
    }

    /// The sources that depend on `path` or on something below it, some of them more than once.
    pub fn sources_at(&self, path: &Path) -> impl Iterator<Item = usize> {
        let after = self.sources.range((path.to_path_buf(), 0)..);
        after.take_while(move |(trigger, _)| trigger.starts_with(path)).map(|(_, source)| *source)
    }

    /// Takes note of an event at a path that some shader depends on.
    pub fn note(&mut self, kind: EventKind, path: &Path) {
        if matches!(
            kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        ) {
            self.forget(path);
        }
        match kind {
            EventKind::Access(_) | EventKind::Modify(ModifyKind::Name(RenameMode::To)) => {
                self.saving.remove(path);
            }
            EventKind::Modify(ModifyKind::Metadata(_)) => {}
            _ => _ = self.saving.insert(path.into(), Instant::now() + PATIENCE),
        }
    }

    /// Lets go of the folders at and below `path`, which may now be other ones of the same names.
    pub fn forget(&mut self, path: &Path) {
        self.watched.retain(|folder| {
            let is_stale = folder.starts_with(path);
            if is_stale {
                _ = self.system.unwatch(folder);
            }
            !is_stale
        });
    }

    /// The sources that have a file whose save is not over.
    pub fn unsaved(&self) -> BTreeSet<usize> {
        self.saving.keys().flat_map(|path| self.sources_at(path)).collect()
    }

    /// Gives up on the saves that have been silent for too long.
    pub fn expire(&mut self) {
        let now = Instant::now();
        self.saving.retain(|_, deadline| *deadline > now);
    }

    /// How long it is until the next save expires.
    pub fn patience(&self) -> Duration {
        let next = self.saving.values().min();
        next.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()))
    }
}

fn refused(folder: &Path, error: &notify::Error) -> Box<Diagnostic> {
    Diagnostic::error(format!("cannot watch `{}`: {error}", folder.display())).into()
}
