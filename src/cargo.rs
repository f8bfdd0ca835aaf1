//! Every read of the environment, and every `cargo:` line.
//!
//! Directives have one colon, because two are an error in a package with an old `rust-version`.

#![allow(clippy::disallowed_methods)]

use crate::diagnostic::Diagnostic;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

/// Whether Cargo runs this process as a build script. Programs and tests get `OUT_DIR` too.
pub(crate) fn is_build_script() -> bool {
    static IS_SCRIPT: OnceLock<bool> = OnceLock::new();
    *IS_SCRIPT
        .get_or_init(|| ["OUT_DIR", "NUM_JOBS"].iter().all(|name| env::var_os(name).is_some()))
}

/// A variable of the user's. Cargo runs the script again when it changes.
pub(crate) fn var(name: &str) -> Option<OsString> {
    static TRACKED: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut tracked = TRACKED.lock().unwrap_or_else(PoisonError::into_inner);
    if !tracked.iter().any(|known| known == name) {
        tracked.push(name.into());
        directive("rerun-if-env-changed", name);
    }
    env::var_os(name)
}

/// The folder of the package that Cargo is building or running.
pub(crate) fn package_dir() -> Option<PathBuf> {
    env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from)
}

/// The folder that this build script may write to.
pub(crate) fn out_dir() -> Option<PathBuf> {
    env::var_os("OUT_DIR").filter(|_| is_build_script()).map(PathBuf::from)
}

/// Whether the program that is being built is big-endian. Outside Cargo it is taken to run here.
pub(crate) fn target_is_big_endian() -> bool {
    env::var_os("CARGO_CFG_TARGET_ENDIAN").map_or(cfg!(target_endian = "big"), |end| end == "big")
}

/// Shows a warning to the user: through Cargo in a build script, else on standard error.
pub(crate) fn warn(diagnostic: &Diagnostic) {
    let text = diagnostic.to_string();
    if is_build_script() {
        // Cargo puts the word back.
        let text = text.strip_prefix("warning: ").unwrap_or(&text);
        text.split(['\n', '\r']).for_each(|line| directive("warning", line));
    } else {
        eprintln!("{text}\n");
    }
}

/// Has the script run again when a file changes, or anything below a folder.
pub(crate) fn watch(path: &Path) {
    // A directive cannot spell every name. A folder above it covers the one that it cannot.
    let is_plain = |text: &&str| !text.contains(['\n', '\r']) && text.trim() == *text;
    if let Some(text) = path.ancestors().filter_map(Path::to_str).find(is_plain) {
        directive("rerun-if-changed", if text.is_empty() { "." } else { text });
    }
}

/// The source of tokens for further threads, in a build script.
pub(crate) fn jobserver() -> Option<&'static jobserver::Client> {
    static CLIENT: OnceLock<Option<jobserver::Client>> = OnceLock::new();
    // SAFETY: Cargo keeps the descriptors that it names open for a build script, and the client
    // works on copies of them.
    let connect = || unsafe { jobserver::Client::from_env() };
    CLIENT.get_or_init(|| is_build_script().then(connect).flatten()).as_ref()
}

fn directive(name: &str, value: &str) {
    if is_build_script() {
        println!("cargo:{name}={value}");
    }
}
