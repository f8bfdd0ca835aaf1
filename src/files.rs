//! Reads the files of a package: each once, as clean text, and with a record of who asked.

mod reads;
mod write;

pub(crate) use reads::Reads;
pub(crate) use write::{is_partial, replace, write_if_changed};

use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// The size of the largest source or `.spv` that is read.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// The text of a file, and the digest of that text.
#[derive(Clone)]
pub(crate) struct Source {
    pub text: Arc<str>,
    pub digest: Digest,
}

type Lookup = Result<Option<Source>, Box<Diagnostic>>;

/// The files that one run sees. A file that changes meanwhile keeps its first text, so a digest is
/// always that of what was compiled.
pub(crate) struct Package {
    /// The folder that relative paths start from.
    pub root: PathBuf,
    /// Files in it are spelled in full even inside the package, since its name varies.
    out_dir: Option<PathBuf>,
    lookups: Mutex<HashMap<OsString, Arc<OnceLock<Lookup>>>>,
}

impl Package {
    pub fn new(root: &Path, out_dir: Option<&Path>) -> Self {
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into());
        Self { root: absolute(root), out_dir: out_dir.map(absolute), lookups: Mutex::default() }
    }

    /// The one spelling of a path: relative to the package where it lies inside it, and without
    /// `.` or a needless `..`.
    pub fn shown(&self, path: &Path) -> PathBuf {
        let is_generated = self.out_dir.as_ref().is_some_and(|dir| path.starts_with(dir));
        let path = path.strip_prefix(&self.root).ok().filter(|_| !is_generated).unwrap_or(path);
        let mut shown = PathBuf::new();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                // Above a link is the folder of its target, not that of the link.
                Component::ParentDir
                    if shown.file_name().is_some() && !self.root.join(&shown).is_symlink() =>
                {
                    shown.pop();
                }
                _ => shown.push(component),
            }
        }
        shown
    }

    /// The file at a path that is spelled as [`shown`](Self::shown) does, if there is one.
    pub fn lookup(&self, shown: &Path) -> Lookup {
        let mut lookups = self.lookups.lock().unwrap_or_else(PoisonError::into_inner);
        let lookup = lookups.entry(shown.into()).or_default().clone();
        drop(lookups);
        let read = || {
            let Some(bytes) = self.try_bytes(shown)? else { return Ok(None) };
            Ok(Some(Source::new(decode(&bytes, shown)?)))
        };
        lookup.get_or_init(read).clone()
    }

    /// What stands for the answer of [`lookup`](Self::lookup) in a record.
    pub fn digest(&self, shown: &Path) -> Option<Digest> {
        // No text has the digest of a NUL.
        self.lookup(shown).map_or_else(|_| Some(Digest::of(b"\0")), |found| Some(found?.digest))
    }

    /// A file that has to be there.
    pub fn source(&self, shown: &Path) -> Result<Source, Box<Diagnostic>> {
        self.lookup(shown)?.ok_or_else(|| missing(shown))
    }

    /// The bytes of a file that has to be there.
    pub fn bytes(&self, shown: &Path) -> Result<Vec<u8>, Box<Diagnostic>> {
        self.try_bytes(shown)?.ok_or_else(|| missing(shown))
    }

    /// Each path that was looked up, whether or not a file was there.
    pub fn lookups(&self) -> Vec<PathBuf> {
        self.lookups.lock().unwrap_or_else(PoisonError::into_inner).keys().map(Into::into).collect()
    }

    /// The bytes of a file, if there is one.
    pub fn try_bytes(&self, shown: &Path) -> Result<Option<Vec<u8>>, Box<Diagnostic>> {
        let path = self.root.join(shown);
        let read = |metadata: fs::Metadata| match metadata.len() {
            _ if metadata.is_dir() => Ok(None),
            // Reading a pipe or a device might never end.
            _ if !metadata.is_file() => Err(io::Error::other("it is not an ordinary file")),
            ..=MAX_FILE_BYTES => fs::read(&path).map(Some),
            _ => Err(io::Error::other(format!(
                "it is over the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            ))),
        };
        match fs::metadata(&path).and_then(read) {
            Err(e) if matches!(e.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(None)
            }
            result => result.map_err(|error| Diagnostic::io("read", shown, &error).into()),
        }
    }
}

impl Source {
    pub fn new(text: Arc<str>) -> Self {
        Self { digest: Digest::of(text.as_bytes()), text }
    }
}

/// Text as the compilers need it: UTF-8 without a byte-order mark, with LF line ends and no NUL.
pub(crate) fn decode(bytes: &[u8], shown: &Path) -> Result<Arc<str>, Box<Diagnostic>> {
    let (mut text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.as_bytes().contains(&b'\r') {
        let mut parts = text.split('\r');
        let mut unix = String::from(parts.next().unwrap_or_default());
        parts.for_each(|part| unix.extend(["\n", part.strip_prefix('\n').unwrap_or(part)]));
        text = unix.into();
    }
    match text.find('\0') {
        None => Ok(text.into()),
        Some(offset) => {
            Err(Diagnostic::error("this file has a NUL byte, so it is not source text")
                .in_file(shown)
                .at_offset(offset, &text)
                .help("save it as UTF-8, or leave it out with `exclude` if it is not a shader")
                .into())
        }
    }
}

/// A path with the same spelling on every system.
pub(crate) fn with_slashes(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.replace('\\', "/") } else { text.into() }
}

fn missing(shown: &Path) -> Box<Diagnostic> {
    Diagnostic::error(format!("there is no file `{}`", shown.display()))
        .help("a path is relative to the folder that holds Cargo.toml; add a folder with `dir`")
        .into()
}
