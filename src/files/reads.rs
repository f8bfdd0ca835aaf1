//! The search for includes, and the record of what one compile depends on.

use super::Package;
use crate::compile::Files;
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::record::Read;
use crate::sort::Order;
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The files of a package, as one compile reads them.
pub(crate) struct Reads<'a> {
    package: &'a Package,
    include_dirs: &'a [PathBuf],
    answers: RefCell<HashMap<PathBuf, Option<Digest>>>,
}

impl<'a> Reads<'a> {
    pub fn new(package: &'a Package, include_dirs: &'a [PathBuf]) -> Self {
        Self { package, include_dirs, answers: RefCell::default() }
    }

    /// Each path that was asked for, in sorted order, with the digest of the file if there was one.
    pub fn finish(self) -> Vec<Read> {
        let mut reads: Vec<Read> = self.answers.into_inner().into_iter().collect();
        reads.order_by(&|a, b| a.0.cmp(&b.0));
        reads
    }
}

impl Files for Reads<'_> {
    fn read(&self, path: &Path) -> Result<Option<Arc<str>>, Box<Diagnostic>> {
        let shown = self.package.shown(path);
        self.answers.borrow_mut().insert(shown.clone(), self.package.digest(&shown));
        Ok(self.package.lookup(&shown)?.map(|source| source.text))
    }

    fn include(
        &self,
        name: &str,
        from: &Path,
        is_quoted: bool,
    ) -> Result<(PathBuf, Arc<str>), Box<Diagnostic>> {
        let relative = name.replace('\\', "/");
        let beside = from.parent().filter(|_| is_quoted);
        let mut tried = Vec::new();
        for dir in beside.into_iter().chain(self.include_dirs.iter().map(PathBuf::as_path)) {
            let path = self.package.shown(&dir.join(&relative));
            match self.read(&path)? {
                Some(text) => return Ok((path, text)),
                None => tried.push(format!("`{}`", path.display())),
            }
        }
        let mut error = Diagnostic::error(format!("cannot find `{name}` to include"));
        if !tried.is_empty() {
            error = error.note(format!("looked for {}", tried.join(", ")));
        }
        Err(Box::new(error.help(if is_quoted {
            "correct the name, or add its folder with `include_dir`"
        } else {
            "add its folder with `include_dir`, or put the name in quotes to look beside this file"
        })))
    }
}
