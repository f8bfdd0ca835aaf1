//! Serves `#include` to glslang and shaderc, with what they lack: `#pragma once` and limits.

mod locate;
mod once;

use super::{Request, expressions};
use crate::diagnostic::Diagnostic;
use crate::files::with_slashes;
use std::cell::OnceCell;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How deep includes may nest.
const MAX_DEPTH: usize = 100;
/// How many includes one compile may follow, and how much text they may bring.
const MAX_INCLUDES: usize = 20_000;
const MAX_INCLUDED_BYTES: usize = 256 << 20;

/// A file of one compile.
struct File {
    /// What the compiler calls it.
    name: String,
    path: PathBuf,
    text: Arc<str>,
    /// The text for the compiler, which would warn about `#pragma once`.
    served: Arc<str>,
    /// What the compiler gets from the second time on, if it has `#pragma once`.
    again: Option<Arc<str>>,
    /// Its canonical path, if it has `#pragma once`.
    real: Option<OsString>,
    /// The file that first included it, and the name that it used.
    parent: Option<(usize, String)>,
}

/// The includes of one run of a compiler.
pub(super) struct Includer<'a> {
    request: &'a Request<'a>,
    /// The shader comes first.
    files: Vec<File>,
    /// The files that are open, outermost first.
    stack: Vec<usize>,
    includes: usize,
    bytes: usize,
    /// Why an include was refused. All later ones are refused too, which ends any cycle.
    failure: Option<Box<Diagnostic>>,
}

impl<'a> Includer<'a> {
    pub fn new(request: &'a Request<'a>) -> Result<Self, Box<Diagnostic>> {
        let mut includer = Self {
            request,
            files: Vec::new(),
            stack: vec![0],
            includes: 0,
            bytes: 0,
            failure: None,
        };
        includer.add(request.path.into(), request.text.into(), None)?;
        Ok(includer)
    }

    /// The name and the text to give to the compiler.
    pub fn shader(&self) -> (String, Arc<str>) {
        (self.files[0].name.clone(), self.files[0].served.clone())
    }

    /// The name and the text of a header, or `None` to fail the compile. `depth` is 1 for an
    /// include of the shader itself.
    pub fn include(
        &mut self,
        name: &str,
        is_quoted: bool,
        depth: usize,
    ) -> Option<(String, Arc<str>)> {
        if self.failure.is_some() {
            return None;
        }
        self.stack.truncate(depth.max(1));
        self.open(name, is_quoted).map_err(|error| self.failure = Some(error)).ok()
    }

    fn open(&mut self, name: &str, is_quoted: bool) -> Result<(String, Arc<str>), Box<Diagnostic>> {
        let parent = self.stack[self.stack.len() - 1];
        let (path, text) = self.request.files.include(name, &self.files[parent].path, is_quoted)?;
        self.includes += 1;
        let known = self.find(&path, &text);
        let index = match known {
            Some(index) => index,
            None => self.add(path, text, Some((parent, name.into())))?,
        };
        let File { name, served, again, .. } = &self.files[index];
        let served = again.as_ref().filter(|_| known.is_some()).unwrap_or(served);
        self.stack.push(index);
        self.bytes += served.len();
        self.check_limits()?;
        Ok((name.clone(), served.clone()))
    }

    /// The file that has been read already. One with `#pragma once` is known through links too.
    fn find(&self, path: &Path, text: &str) -> Option<usize> {
        let real = OnceCell::new();
        self.files.iter().position(|file| {
            file.path.as_os_str() == path
                || file.real.is_some()
                    && *file.text == *text
                    && file.real == *real.get_or_init(|| self.real(path))
        })
    }

    fn real(&self, path: &Path) -> Option<OsString> {
        fs::canonicalize(self.request.package.join(path)).ok().map(Into::into)
    }

    fn add(
        &mut self,
        path: PathBuf,
        text: Arc<str>,
        parent: Option<(usize, String)>,
    ) -> Result<usize, Box<Diagnostic>> {
        expressions::check(&text).map_err(|error| error.in_file(&path))?;
        let (served, again) = once::texts(&text, self.files.len());
        let real = again.as_ref().and_then(|_| self.real(&path));
        // The name goes into `#line` and into debug information, which must not hold a path of this
        // machine.
        let short = if path.is_absolute() { path.file_name().map(Path::new) } else { None };
        let mut name = with_slashes(short.unwrap_or(&path))
            .replace(|c: char| c.is_control() || matches!(c, '"' | ':' | '\\'), "_");
        while name.parse::<u32>().is_ok() || self.files.iter().any(|file| file.name == name) {
            name.insert_str(0, "./");
        }
        self.files.push(File { name, path, text, served, again, real, parent });
        Ok(self.files.len() - 1)
    }

    fn check_limits(&self) -> Result<(), Box<Diagnostic>> {
        let message = if self.stack.len() > MAX_DEPTH + 1 {
            self.cycle().unwrap_or(format!("includes are nested more than {MAX_DEPTH} deep"))
        } else if self.includes > MAX_INCLUDES {
            format!("this shader follows more than {MAX_INCLUDES} includes")
        } else if self.bytes > MAX_INCLUDED_BYTES {
            format!("this shader includes more than {} MiB of text", MAX_INCLUDED_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(message).help("put `#pragma once` at the top of each header").into())
    }

    /// A file may well include itself behind a guard, so a cycle counts only at the depth limit.
    fn cycle(&self) -> Option<String> {
        let (last, outer) = self.stack.split_last()?;
        let start = outer.iter().rposition(|index| index == last)?;
        let names = self.stack[start..].iter().map(|&index| with_slashes(&self.files[index].path));
        Some(format!("includes form a cycle: {}", names.collect::<Vec<_>>().join(" -> ")))
    }
}
