//! Compiles shaders again while a program runs.

mod built;
mod event;
mod fit;
mod folders;
mod source;
mod worker;

pub use event::{Code, Event, Outcome, WatchId};

use crate::diagnostic::{Diagnostic, Error};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fmt, fs};
use worker::{Message, Worker};

/// Watches generated shaders and their includes, and compiles them again on a thread of its own.
///
/// The build script needs [`reload(true)`](crate::Build::reload).
///
/// ```no_run
/// # mod shaders { pub mod sky { pub mod frag {
/// #     pub struct Shader { pub recipe: Option<(&'static str, &'static [u32])> }
/// #     pub const SHADER: Shader = Shader { recipe: None };
/// # } } }
/// # fn make_pipeline(_: &[u32]) {}
/// use shaderbind::reload::{Outcome, Watcher};
///
/// let mut watcher = Watcher::new(env!("CARGO_MANIFEST_DIR"))?;
/// let sky = watcher.watch(shaders::sky::frag::SHADER.recipe)?;
///
/// // Once a frame:
/// for event in watcher.poll() {
///     match &event.outcome {
///         Outcome::Reloaded(code) if event.id == sky => make_pipeline(&code.spirv),
///         _ => eprintln!("{event}"),
///     }
/// }
/// # Ok::<(), shaderbind::Error>(())
/// ```
pub struct Watcher {
    package: PathBuf,
    watched: usize,
    messages: mpsc::Sender<Message>,
    batches: mpsc::Receiver<Vec<Event>>,
    is_dropped: Arc<AtomicBool>,
    worker: Option<JoinHandle<()>>,
}

impl Watcher {
    /// A watcher for the shaders of the package in this folder, which holds its `Cargo.toml`.
    ///
    /// # Errors
    ///
    /// If there is no such folder, or the system will not watch files.
    pub fn new(package: impl AsRef<Path>) -> Result<Self, Error> {
        let cannot_watch = |error| Diagnostic::io("watch", package.as_ref(), &error);
        let package = fs::canonicalize(&package).map_err(cannot_watch)?;
        let (messages, inbox) = mpsc::channel();
        let (outbox, batches) = mpsc::channel();
        let is_dropped = Arc::new(AtomicBool::new(false));
        let folders = folders::Folders::new(&package, messages.clone())?;
        let worker = Worker::new(package.clone(), folders, inbox, is_dropped.clone());
        let thread = thread::Builder::new().name("shaderbind watcher".into());
        let worker = Some(thread.spawn(move || worker.run(&outbox)).map_err(cannot_watch)?);
        Ok(Self { package, watched: 0, messages, batches, is_dropped, worker })
    }

    /// Starts to watch the `Shader` that has this `recipe`, and gives the id that its events have.
    ///
    /// The shader is compiled at once, in the background. That finds its includes and warms the
    /// compiler up, and gives an event only if the shader has changed since the build.
    ///
    /// # Errors
    ///
    /// If the build script lacks `reload(true)` or has another version of shaderbind, or a folder
    /// outside the package is gone.
    pub fn watch(&mut self, recipe: Option<(&str, &[u32])>) -> Result<WatchId, Error> {
        let Some((text, words)) = recipe else {
            let error = Diagnostic::error("this shader has no recipe, so it cannot be watched");
            return Err(error.help("add `.reload(true)` to the build script").into());
        };
        let recipe = built::read(text, words, &self.package)?;
        let id = WatchId(self.watched);
        self.watched += 1;
        _ = self.messages.send(Message::Watch(id, Box::new(recipe)));
        Ok(id)
    }

    /// What has happened since the last call, oldest first. It never blocks.
    ///
    /// The shaders that one save changes come in the same call.
    pub fn poll(&self) -> Vec<Event> {
        self.batches.try_iter().flatten().collect()
    }

    /// As [`poll`](Self::poll), but it waits up to `timeout` for something to happen.
    /// [`Duration::MAX`] waits without end.
    pub fn wait(&self, timeout: Duration) -> Vec<Event> {
        let mut events = self.batches.recv_timeout(timeout).unwrap_or_default();
        events.extend(self.poll());
        events
    }
}

/// Waits for a compile that has begun, since a C++ compiler must not run while the process exits.
impl Drop for Watcher {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
        _ = self.messages.send(Message::Wake);
        _ = self.worker.take().map(JoinHandle::join);
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher")
            .field("package", &self.package)
            .field("watched", &self.watched)
            .finish_non_exhaustive()
    }
}
