//! Writes files so that no reader, and no later run, sees a part of one.

use crate::diagnostic::Diagnostic;
use std::ffi::OsStr;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::path::Path;

const PARTIAL_PREFIX: &str = ".shaderbind-partial-";

/// Puts `bytes` at `path` in one step, and makes its folder if need be.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), Box<Diagnostic>> {
    // Process ids repeat between containers that share a folder.
    let unique = RandomState::new().hash_one(std::process::id());
    let partial = path.with_file_name(format!("{PARTIAL_PREFIX}{unique:016x}"));
    let retry = |error: io::Error| match partial.parent() {
        Some(dir) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(dir).and_then(|()| fs::write(&partial, bytes))
        }
        _ => Err(error),
    };
    let written = fs::write(&partial, bytes).or_else(retry);
    written.and_then(|()| fs::rename(&partial, path)).map_err(|error| {
        let _ = fs::remove_file(&partial);
        Diagnostic::io("write", path, &error).into()
    })
}

/// [`replace`], unless the file has these bytes already.
pub(crate) fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<(), Box<Diagnostic>> {
    if fs::read(path).is_ok_and(|old| old == bytes) { Ok(()) } else { replace(path, bytes) }
}

/// Whether a file is one that [`replace`] is writing, or left behind when it was killed.
pub(crate) fn is_partial(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(PARTIAL_PREFIX.as_bytes())
}
