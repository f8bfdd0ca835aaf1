//! A folder of checksummed files, named by their keys, that any number of builds can share.
//!
//! It needs no lock: a file appears whole or not at all, and one that is gone or damaged is a miss.

use crate::diagnostic::Diagnostic;
use crate::digest::{Digest, checksum};
use crate::files;
use crate::sort::Order;
use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

/// The entries are spread over this many folders, each with its share of the limit, so that a
/// build that adds one entry has to list only one of them.
const SHARDS: u8 = 16;
/// The limit of a store of one build's own, which needs little beyond what that build uses.
const PRIVATE_BYTES: u64 = 16 << 20;
const SHARED_BYTES: u64 = 1 << 30;
/// How exact the time of an entry's last use is, and how long a write may take.
const HOUR: Duration = Duration::from_secs(3600);

pub(crate) struct Store {
    dir: PathBuf,
    is_shared: bool,
    limit: u64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    used: Vec<Digest>,
    has_grown: [bool; SHARDS as usize],
    /// The first write that failed.
    failure: Option<Diagnostic>,
}

impl Store {
    /// The store in `shared`, or else that of the build in `out_dir`.
    pub fn open(shared: Option<&Path>, out_dir: &Path, limit: Option<u64>) -> Self {
        let (dir, default_limit) = match shared {
            Some(dir) => (dir.join("shaderbind-1"), SHARED_BYTES),
            None => (out_dir.join("cache"), PRIVATE_BYTES),
        };
        // If this fails, so will the first write, and that is reported.
        let _ = fs::create_dir_all(&dir);
        let limit = limit.unwrap_or(default_limit);
        Self { dir, is_shared: shared.is_some(), limit, state: Mutex::default() }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn get(&self, key: Digest) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.path(key)).ok()?;
        let (body, sum) = bytes.split_last_chunk()?;
        if *sum != seal(key, body) {
            return None;
        }
        bytes.truncate(body.len());
        self.keep(key);
        Some(bytes)
    }

    pub fn put(&self, key: Digest, mut bytes: Vec<u8>) {
        bytes.extend_from_slice(&seal(key, &bytes));
        let result = files::replace(&self.path(key), &bytes);
        let mut state = self.state();
        state.used.push(key);
        state.has_grown[usize::from(shard(key))] = true;
        state.failure = state.failure.take().or(result.err().map(|error| *error));
    }

    /// Counts an entry as used by this build.
    pub fn keep(&self, key: Digest) {
        self.state().used.push(key);
    }

    /// Removes the entries that were used longest ago, down to the limit. Those of this build stay.
    pub fn prune(&self) {
        let state = self.state();
        if self.is_shared {
            state.used.iter().for_each(|&key| touch(&self.path(key)));
        }
        for number in (0..SHARDS).filter(|&number| state.has_grown[usize::from(number)]) {
            let used = state.used.iter().filter(|&&key| shard(key) == number).copied().collect();
            prune_shard(
                &self.dir.join(format!("{number:x}")),
                &used,
                self.limit / u64::from(SHARDS),
            );
        }
    }

    /// A warning if an entry could not be written. The build is right all the same.
    pub fn failure(&self) -> Option<Diagnostic> {
        let error = self.state().failure.take()?;
        Some(Diagnostic::warning("the shader cache cannot be written").note(error.message))
    }

    fn path(&self, key: Digest) -> PathBuf {
        self.dir.join(format!("{:x}/{key}", shard(key)))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn shard(key: Digest) -> u8 {
    key.0[0] % SHARDS
}

/// It covers the key, so that a whole file under the wrong name is a miss too.
fn seal(key: Digest, body: &[u8]) -> [u8; 8] {
    (checksum(body) ^ checksum(&key.0)).to_le_bytes()
}

fn touch(path: &Path) {
    if fs::metadata(path).and_then(|metadata| metadata.modified()).is_ok_and(is_old) {
        let file = File::options().write(true).open(path);
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }
}

fn is_old(time: SystemTime) -> bool {
    time.elapsed().is_ok_and(|age| age > HOUR)
}

fn prune_shard(dir: &Path, used: &HashSet<Digest>, limit: u64) {
    let (mut total, mut unused) = (0, Vec::new());
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        let Ok((time, len)) = entry.metadata().and_then(|m| Ok((m.modified()?, m.len()))) else {
            continue;
        };
        let name = entry.file_name();
        match name.to_str().and_then(Digest::parse) {
            Some(key) => {
                total += len;
                unused.extend((!used.contains(&key)).then(|| (time, len, entry.path())));
            }
            None if files::is_partial(&name) && is_old(time) => drop(fs::remove_file(entry.path())),
            None => {}
        }
    }
    unused.order_by(&|a, b| a.0.cmp(&b.0));
    for (_, len, path) in unused {
        if total <= limit {
            break;
        }
        // Another build may have been quicker.
        let _ = fs::remove_file(path);
        total -= len;
    }
}
