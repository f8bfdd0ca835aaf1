//! A temporary copy of a source and of all that it may include, laid out as the originals are.
//!
//! An outside compiler works in it. So it sees text that was made in memory, sees every file as
//! UTF-8, and by a relative path can reach nothing that the cache does not know of.

use super::references;
use crate::compile::Request;
use crate::diagnostic::Diagnostic;
use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs, io, process};

/// A loop of symbolic links gives one file endless names.
const MAX_FILES: usize = 4096;

pub(in super::super) struct Mirror {
    root: PathBuf,
    /// The real package, as an absolute path.
    package: PathBuf,
    /// By real, absolute path.
    texts: HashMap<PathBuf, Arc<str>>,
    /// Why files were left out, which matters only if the compiler misses one.
    pub unreadable: Vec<Diagnostic>,
}

impl Mirror {
    pub fn new(request: &Request) -> Result<Self, Vec<Diagnostic>> {
        let mirror = Self::empty(request.package)
            .and_then(|mut mirror| mirror.fill(request).map(|()| mirror));
        mirror.map_err(|error| {
            let message =
                format!("cannot copy the shader and its includes for the compiler: {error}");
            let folder = format!("the copy goes in `{}`", env::temp_dir().display());
            vec![Diagnostic::error(message).in_file(request.path).note(folder)]
        })
    }

    fn empty(package: &Path) -> io::Result<Self> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let package = normalized(&std::path::absolute(package)?);
        loop {
            let name =
                format!("shaderbind-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
            let root = std::path::absolute(env::temp_dir().join(name))?;
            match fs::create_dir(&root) {
                Ok(()) => {
                    return Ok(Self {
                        root,
                        package,
                        texts: HashMap::new(),
                        unreadable: Vec::new(),
                    });
                }
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
            }
        }
    }

    fn fill(&mut self, request: &Request) -> io::Result<()> {
        let options = request.options;
        let mut search = options.include_dirs.clone();
        search.extend(include_arguments(&options.compiler_args));
        fs::create_dir_all(self.package())?;
        search.iter().try_for_each(|folder| fs::create_dir_all(self.copy_of(folder)))?;

        let defined = options.defines.iter().filter_map(|(_, value)| references::delimited(value));
        let mut macro_strings: Vec<String> = defined.map(Into::into).collect();
        // For each text that includes a macro: where it searches, and how many strings it has tried.
        let mut macro_includers: Vec<(Vec<PathBuf>, usize)> = Vec::new();
        let mut seen = HashSet::from([self.real(request.path)]);
        let mut pending = vec![(request.path.to_owned(), Arc::<str>::from(request.text), search)];
        while let Some((path, text, mut folders)) = pending.pop() {
            let found = references::find(&text, request.language);
            self.write(&path, text, &found)?;
            // dxc looks beside every file of the include chain.
            let beside = path.parent().unwrap_or(&path).to_owned();
            if !folders.contains(&beside) {
                folders.push(beside);
            }
            let mut wanted = vec![(&folders, &found.names[..])];
            macro_strings.extend(found.macro_strings);
            if found.includes_a_macro {
                macro_includers.push((folders.clone(), 0));
            }
            for (folders, tried) in &mut macro_includers {
                wanted.push((
                    folders,
                    &macro_strings[std::mem::replace(tried, macro_strings.len())..],
                ));
            }
            for (folders, names) in wanted {
                for candidate in names
                    .iter()
                    .flat_map(|name| folders.iter().map(move |folder| folder.join(name)))
                {
                    if seen.insert(self.real(&candidate)) {
                        match request.files.read(&candidate) {
                            Ok(text) => {
                                pending.extend(text.map(|text| (candidate, text, folders.clone())))
                            }
                            Err(error) => self.unreadable.push(*error),
                        }
                    }
                }
            }
            if self.texts.len() + pending.len() > MAX_FILES {
                return Err(io::Error::other(format!("there are more than {MAX_FILES}")));
            }
        }
        Ok(())
    }

    fn write(
        &mut self,
        path: &Path,
        text: Arc<str>,
        found: &references::References,
    ) -> io::Result<()> {
        let copy = self.copy_of(path);
        fs::create_dir_all(copy.parent().unwrap_or(&self.root))?;
        let mut bytes = text.as_bytes().to_vec();
        for line in &found.with_backslashes {
            bytes[line.clone()]
                .iter_mut()
                .filter(|byte| **byte == b'\\')
                .for_each(|byte| *byte = b'/');
        }
        self.texts.insert(self.real(path), text);
        fs::write(copy, bytes)
    }

    /// The source, and all that it may include.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.values().map(|text| &**text)
    }

    /// The copy of the package's folder, in which the compiler runs.
    pub(super) fn package(&self) -> PathBuf {
        self.copy_of(&self.package)
    }

    /// A place for a result, which no copy can have.
    pub(super) fn output(&self, name: &str) -> PathBuf {
        self.root.join(format!("out{name}.spv"))
    }

    /// What to call `path` on the command line. It is relative if it can be, since debug
    /// information records it.
    pub(super) fn argument(&self, path: &Path) -> PathBuf {
        match self.real(path).strip_prefix(&self.package) {
            Ok(relative) => Path::new(".").join(relative),
            Err(_) => self.copy_of(path),
        }
    }

    /// The path to show for one that the compiler reported, and the text there.
    pub(super) fn original(&self, reported: &str) -> (PathBuf, Option<&str>) {
        let copy = normalized(&self.package().join(reported));
        let known =
            self.texts.iter().find(|(real, _)| self.copy_of(real) == copy || **real == copy);
        match known {
            Some((real, text)) => {
                (real.strip_prefix(&self.package).unwrap_or(real).into(), Some(text))
            }
            None => (reported.into(), None),
        }
    }

    fn real(&self, path: &Path) -> PathBuf {
        normalized(&self.package.join(path))
    }

    fn copy_of(&self, path: &Path) -> PathBuf {
        let mut copy = self.root.join("in");
        for component in self.real(path).components() {
            match component {
                Component::Normal(name) => copy.push(name),
                Component::Prefix(drive) => {
                    copy.push(
                        drive.as_os_str().to_string_lossy().replace([':', '\\', '/', '?'], ""),
                    );
                }
                _ => {}
            }
        }
        copy
    }
}

impl Drop for Mirror {
    fn drop(&mut self) {
        // A folder left among the temporary files is no reason to fail a build.
        let _ = fs::remove_dir_all(&self.root);
    }
}

/// An absolute path without `..`, so that its copy lies within the mirror.
fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(result.pop()),
            _ => result.push(component),
        }
    }
    result
}

/// The folders of `-I folder` and `-Ifolder`.
fn include_arguments(arguments: &[String]) -> impl Iterator<Item = PathBuf> {
    arguments.iter().enumerate().filter_map(|(index, argument)| {
        match argument.strip_prefix("-I")? {
            "" => arguments.get(index + 1).map(Into::into),
            folder => Some(folder.into()),
        }
    })
}
