//! Chooses the paths that Cargo is to watch.
//!
//! Cargo watches a folder with all that is below it, and runs the script on every build if a path
//! is missing or holds something that the build writes.

use crate::build::Inputs;
use crate::cargo;
use crate::discover::is_hidden;
use crate::files::Package;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

pub(super) struct Watcher<'a> {
    package: &'a Package,
    /// The canonical `OUT_DIR`. What the script writes there is no reason to run it again.
    out_dir: PathBuf,
    /// The canonical folders that builds write to.
    busy: Vec<PathBuf>,
    watched: BTreeSet<PathBuf>,
}

impl<'a> Watcher<'a> {
    pub fn new(package: &'a Package, out_dir: &Path, cache_dir: Option<&Path>) -> Self {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let out_dir = real(out_dir);
        let marked = |marker| out_dir.ancestors().find(|dir| dir.join(marker).exists());
        let mut busy = vec![out_dir.clone()];
        busy.extend([".rustc_info.json", "CACHEDIR.TAG"].into_iter().filter_map(marked).map(real));
        busy.extend(cache_dir.map(real));
        Self { package, out_dir, busy, watched: BTreeSet::new() }
    }

    /// The target folder and the cache.
    pub fn busy_dirs(&self) -> &[PathBuf] {
        &self.busy
    }

    /// Watches the inputs, and every path that the package was asked for.
    pub fn finish(mut self, inputs: &Inputs) {
        if !cargo::is_build_script() {
            return;
        }
        for path in inputs.dirs.iter().chain(&inputs.files) {
            self.add(&self.package.root.join(path), true);
        }
        let roots: Vec<_> = inputs.dirs.iter().map(|dir| self.package.shown(dir)).collect();
        let roots: Vec<_> = roots.iter().filter(|dir| self.is_covered(dir)).collect();
        for (shown, exists) in self.package.lookups() {
            let is_below = |root: &&PathBuf| {
                shown.strip_prefix(root).is_ok_and(|rest| rest.iter().all(|name| name != ".."))
            };
            if !roots.iter().any(is_below) {
                // A file that appears in a folder changes that folder.
                let path = self.package.root.join(shown);
                let existing = path.ancestors().find(|path| exists || path.exists());
                self.add(existing.unwrap_or(&path), false);
            }
        }
        self.watched.iter().for_each(|path| cargo::watch(&self.package.root.join(path)));
    }

    fn is_covered(&self, shown: &Path) -> bool {
        self.watched.contains(&self.package.shown(shown))
    }

    /// Watches `path` if it is quiet. If not, and it `is_searched`, watches the folders in it.
    fn add(&mut self, path: &Path, is_searched: bool) {
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        if real.starts_with(&self.out_dir) || self.busy.contains(&real) {
            return;
        }
        if !self.busy.iter().any(|busy| busy.starts_with(&real)) {
            self.watched.insert(self.package.shown(path));
        } else if is_searched {
            for entry in fs::read_dir(path).into_iter().flatten().flatten() {
                let child = entry.path();
                let is_source =
                    !child.is_dir() && crate::discover::is_known(&child.to_string_lossy());
                // A link back up would lead here again.
                let may_search = entry.file_type().is_ok_and(|kind| kind.is_dir());
                if !is_hidden(&child) && (child.is_dir() || is_source) {
                    self.add(&child, may_search);
                }
            }
        }
    }
}
