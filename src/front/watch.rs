//! Chooses the paths that Cargo is to watch.
//!
//! Cargo watches a folder with all that is below it, and runs the script on every build if a path
//! is missing or holds something that the build writes.

use crate::build::Inputs;
use crate::cargo;
use crate::discover::is_hidden;
use crate::files::Package;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

pub(super) struct Watcher<'a> {
    package: &'a Package,
    /// The canonical `OUT_DIR`. What the script writes there is no reason to run it again.
    out_dir: PathBuf,
    /// The canonical folders that builds write to.
    busy: Vec<PathBuf>,
    watched: HashSet<PathBuf>,
}

impl<'a> Watcher<'a> {
    pub fn new(package: &'a Package, out_dir: &Path, written: &[&Path]) -> Self {
        let out_dir = real(out_dir);
        let marked = |marker| out_dir.ancestors().find(|dir| dir.join(marker).exists());
        let target = [".rustc_info.json", "CACHEDIR.TAG"].into_iter().filter_map(marked);
        let busy = written.iter().copied().chain(target).chain([&*out_dir]).map(real).collect();
        Self { package, out_dir, busy, watched: HashSet::new() }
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
        // Cargo goes by the time of a file, which moving it or pointing a link at it does not
        // change. The time of the folder does.
        let layers = inputs.layers.iter().map(|layer| &layer.1);
        let listed = inputs.listed.iter().map(|variant| &variant.options);
        let all = layers.chain(listed).chain([&inputs.options]);
        let include_dirs: HashSet<_> = all.flat_map(|options| &options.include_dirs).collect();
        for dir in include_dirs.into_iter().map(|dir| self.package.root.join(dir)) {
            if !real(&self.package.root).starts_with(real(&dir)) {
                self.add(&dir, false);
            }
        }
        // What lies in a watched folder needs no line of its own.
        let folders: Vec<_> = inputs.dirs.iter().map(|dir| self.package.shown(dir)).collect();
        let folders: Vec<_> = folders.iter().filter(|dir| self.watched.contains(*dir)).collect();
        let is_covered = |shown: &Path| {
            let is_below = |rest: &Path| rest.iter().all(|name| name != "..");
            folders.iter().any(|folder| shown.strip_prefix(folder).is_ok_and(is_below))
        };
        let prebuilt = inputs.prebuilt.iter().map(|dir| self.package.shown(dir));
        for shown in self.package.lookups().into_iter().chain(prebuilt) {
            if !is_covered(&shown) {
                // A file that appears in a folder changes that folder.
                let path = self.package.root.join(shown);
                let existing = path.ancestors().find(|path| path.exists()).unwrap_or(&path);
                if !self.is_above_package(existing) {
                    self.add(existing, false);
                }
            }
        }
        self.watched.iter().for_each(|path| cargo::watch(&self.package.root.join(path)));
    }

    /// An include with `..` can lead to a home folder, which is too much to scan on every build.
    fn is_above_package(&self, path: &Path) -> bool {
        real(&self.package.root).parent().is_some_and(|parent| parent.starts_with(real(path)))
    }

    /// Watches `path` if it is quiet. If not, and it `is_searched`, watches the folders in it.
    fn add(&mut self, path: &Path, is_searched: bool) {
        let real = real(path);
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

fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}
