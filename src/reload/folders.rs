//! Asks the system for news of files, and tells when a save is over.
//!
//! It is folders that are watched, because a save can replace a file, and a missing file can appear.

use super::worker::Message;
use crate::diagnostic::Diagnostic;
use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

/// How long after its last event a save counts as over, if the system has not said that it is.
/// Linux says so when the file is closed or renamed into place, and then nothing waits.
const PATIENCE: Duration = Duration::from_millis(if cfg!(target_os = "linux") { 500 } else { 15 });

/// The real paths at which a change can be a change of some files: the files, the links to them,
/// and the folders on the way.
#[derive(Default)]
pub(super) struct Triggers(BTreeSet<PathBuf>);

impl Triggers {
    /// Whether one of them is `path` or lies below it.
    pub fn is_hit_by(&self, path: &Path) -> bool {
        use std::ops::Bound::{Included, Unbounded};
        let next = self.0.range::<Path, _>((Included(path), Unbounded)).next();
        next.is_some_and(|trigger| trigger.starts_with(path))
    }
}

pub(super) struct Folders {
    package: PathBuf,
    system: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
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
        let (watched, saving) = Default::default();
        Ok(Self { package: package.into(), system, watched, saving })
    }

    /// Watches for any change of what is at `paths`, which are relative to the package or absolute.
    pub fn watch<'a>(
        &mut self,
        paths: impl Iterator<Item = &'a Path>,
        triggers: &mut Triggers,
    ) -> Result<(), Box<Diagnostic>> {
        triggers.0.clear();
        for path in paths {
            let path = self.package.join(path);
            triggers.0.extend(fs::canonicalize(&path));
            for step in path.ancestors().take_while(|step| *step != self.package) {
                let real = step.parent().and_then(|folder| fs::canonicalize(folder).ok());
                if let Some((folder, name)) = real.zip(step.file_name()) {
                    triggers.0.insert(folder.join(name));
                    // Far above the package are busy folders, which are not ours to watch.
                    if !folder.starts_with(&self.package) && step != path {
                        break;
                    }
                }
            }
        }
        for folder in triggers.0.iter().filter_map(|trigger| trigger.parent()) {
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

    pub fn is_saving(&self, triggers: &Triggers) -> bool {
        self.saving.keys().any(|path| triggers.is_hit_by(path))
    }

    /// Gives up on the saves that have been silent for too long, and says when the next will be.
    pub fn expire(&mut self) -> Duration {
        let now = Instant::now();
        self.saving.retain(|_, deadline| *deadline > now);
        self.saving.values().min().map_or(Duration::MAX, |deadline| *deadline - now)
    }
}

fn refused(folder: &Path, error: &notify::Error) -> Box<Diagnostic> {
    Diagnostic::error(format!("cannot watch `{}`: {error}", folder.display())).into()
}
