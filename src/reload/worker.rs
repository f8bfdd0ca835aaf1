//! The thread that waits for saves and compiles.

use super::built::{Built, Input};
use super::event::{Event, WatchId};
use super::folders::Folders;
use super::source::Source;
use crate::files::Package;
use crate::threads;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};

pub(super) enum Message {
    Watch(WatchId, Box<(Input, Built)>),
    File(notify::Event),
    /// Anything may have changed.
    EventsLost,
    /// Only ends the wait.
    Wake,
}

pub(super) struct Worker {
    package: PathBuf,
    folders: Folders,
    inbox: Receiver<Message>,
    is_dropped: Arc<AtomicBool>,
    sources: Vec<Source>,
    /// The index of each in `sources`.
    indices: HashMap<Input, usize>,
    /// The sources whose files may have changed.
    touched: BTreeSet<usize>,
}

impl Worker {
    pub fn new(
        package: PathBuf,
        folders: Folders,
        inbox: Receiver<Message>,
        is_dropped: Arc<AtomicBool>,
    ) -> Self {
        let (sources, indices, touched) = Default::default();
        Self { package, folders, inbox, is_dropped, sources, indices, touched }
    }

    pub fn run(mut self, outbox: &Sender<Vec<Event>>) {
        while !self.is_dropped.load(Ordering::Relaxed) {
            let mut events = Vec::new();
            // A save that falls into a round reaches only some of its shaders, and the next round
            // gets the rest. To go on for longer would let a stream of saves hold all news back.
            for _ in 0..2 {
                let due = self.due();
                if !due.is_empty() {
                    self.reload(due, &mut events);
                }
            }
            if !events.is_empty() {
                _ = outbox.send(events);
            }
            // This reads the inbox, so the flag is looked at after it, or a wake could be lost.
            if self.due().is_empty()
                && !self.is_dropped.load(Ordering::Relaxed)
                && let Ok(message) = self.inbox.recv_timeout(self.folders.patience())
            {
                self.handle(message);
            }
        }
    }

    /// The sources that have been touched, and are not still being saved.
    fn due(&mut self) -> Vec<usize> {
        self.read_inbox();
        self.folders.expire();
        self.touched.difference(&self.folders.unsaved()).copied().collect()
    }

    fn reload(&mut self, mut due: Vec<usize>, events: &mut Vec<Event>) {
        due.iter().for_each(|index| _ = self.touched.remove(index));
        let package = Package::new(&self.package, None);
        due.retain(|&index| self.sources[index].needs_compile(&package, &mut self.folders));
        let attempts = threads::map(&due, |&index| {
            let is_wanted = !self.is_dropped.load(Ordering::Relaxed);
            is_wanted.then(|| self.sources[index].compile(&self.package))
        });

        let mut results = Vec::new();
        for (index, attempt) in due.into_iter().zip(attempts) {
            let Some(attempt) = attempt else { return };
            results.push((index, self.sources[index].follow(attempt, &mut self.folders)));
        }
        // A file may have changed before its folder was watched, or have been read half written.
        let package = Package::new(&self.package, None);
        let is_stale: Vec<bool> =
            results.iter().map(|(index, _)| self.sources[*index].has_changed(&package)).collect();
        self.read_inbox();
        let unsaved = self.folders.unsaved();
        for ((index, result), is_stale) in results.into_iter().zip(is_stale) {
            if is_stale || unsaved.contains(&index) {
                self.sources[index].invalidate();
                self.touched.insert(index);
            } else {
                self.sources[index].report(result, events);
            }
        }
    }

    fn read_inbox(&mut self) {
        while let Ok(message) = self.inbox.try_recv() {
            self.handle(message);
        }
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Watch(id, recipe) => {
                let (input, built) = *recipe;
                let index = *self.indices.entry(input.clone()).or_insert_with(|| {
                    self.sources.push(Source::new(self.sources.len(), input));
                    self.sources.len() - 1
                });
                self.sources[index].add(id, built);
                self.touched.insert(index);
            }
            Message::File(event) => {
                for path in &event.paths {
                    if self.folders.sources_at(path).next().is_some() {
                        self.touched.extend(self.folders.sources_at(path));
                        self.folders.note(event.kind, path);
                    }
                }
            }
            Message::EventsLost => {
                self.touched.extend(0..self.sources.len());
                self.folders.forget(Path::new(""));
            }
            Message::Wake => {}
        }
    }
}
