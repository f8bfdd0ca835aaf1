//! Lists the files of a folder.

use super::name;
use crate::diagnostic::Diagnostic;
use crate::files::Package;
use crate::sort::Order;
use std::path::{Path, PathBuf};
use std::{fs, io};
use walkdir::{DirEntry, WalkDir};

/// The path to show, or why the file or folder cannot be used.
type Found = Result<PathBuf, Box<Diagnostic>>;

/// Each file below `dir` whose name may be a shader's, by its path from there, in sorted order.
/// `skipped` holds canonical paths.
pub(super) fn files(package: &Package, dir: &Path, skipped: &[PathBuf]) -> Vec<(String, Found)> {
    let root = match open(package, dir) {
        Ok(root) => root,
        Err(error) => return vec![(String::new(), Err(error))],
    };
    let is_wanted = |entry: &DirEntry| {
        let is_skipped = || skipped.iter().any(|path| path.as_os_str() == entry.path());
        let is_passed_over = is_hidden(entry.path()) || entry.file_type().is_dir() && is_skipped();
        entry.depth() == 0 || !is_passed_over
    };
    let locate = |path: &Path| {
        let relative = path.strip_prefix(&root).unwrap_or(path);
        (crate::files::with_slashes(relative), dir.join(relative))
    };

    let mut found = Vec::new();
    for entry in WalkDir::new(&root).follow_links(true).into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => {
                let (path, shown) = locate(entry.path());
                found.push((path, Ok(shown)));
            }
            Err(error) => {
                let (path, shown) = locate(error.path().unwrap_or(&root));
                found
                    .extend(obstacle(&error, &path, &shown).map(|error| (path, Err(error.into()))));
            }
        }
    }
    found.order_by(&|a, b| a.0.cmp(&b.0));
    found
}

/// The canonical path of a `dir`.
fn open(package: &Package, dir: &Path) -> Result<PathBuf, Box<Diagnostic>> {
    let shown = dir.display();
    Err(Box::new(match fs::canonicalize(package.root.join(dir)) {
        Ok(root) if root.is_dir() => return Ok(root),
        Ok(_) => Diagnostic::error(format!("`{shown}` is a file, not a folder"))
            .help("add a single shader with `file`"),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Diagnostic::error(format!("the folder `{shown}` does not exist"))
                .help("the path of a `dir` is relative to the folder that holds Cargo.toml")
        }
        Err(error) => Diagnostic::io("open", dir, &error),
    }))
}

/// The error for something that could not be entered, unless it cannot have held a shader.
fn obstacle(error: &walkdir::Error, path: &str, shown: &Path) -> Option<Diagnostic> {
    let diagnostic = match error.io_error() {
        _ if is_hidden(shown) => return None,
        Some(io) if io.kind() == io::ErrorKind::NotFound && !name::is_known(path) => return None,
        Some(io) => Diagnostic::io("read", shown, io),
        None => Diagnostic::error("this link leads back to a folder that holds it").in_file(shown),
    };
    Some(diagnostic.help("remove it, or leave it out with `exclude`"))
}

/// Editors' lock files and the `._` files of macOS end like the shaders that they belong to.
pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
