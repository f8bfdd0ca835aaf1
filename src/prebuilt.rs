//! The folder of binaries that a package commits, so that it builds without a compiler.
//!
//! `docs/prebuilt.md` describes its format.

mod update;

use crate::artifact::Artifact;
use crate::cargo;
use crate::diagnostic::Diagnostic;
use crate::digest::{Digest, checksum};
use crate::files::Package;
use crate::record::{self, Line, Read, Recipe, read_lines, write_line};
use crate::words;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const INDEX: &str = "shaderbind.index";
/// The first line of the index is this and the version of the format.
const MAGIC: &str = "shaderbind-prebuilt";
const VERSION: &str = "1";
/// How many hexadecimal digits of a module's SHA-256 name its file.
const NAME_DIGITS: usize = 32;

pub(crate) const HOW_TO_UPDATE: &str = "run `SHADERBIND_UPDATE=1 cargo build` with a shader \
    compiler turned on, and commit the prebuilt folder";

pub(crate) struct Prebuilt<'a> {
    package: &'a Package,
    /// The folder, as diagnostics show it.
    dir: PathBuf,
    /// Whether this build is to write the folder.
    pub is_updating: bool,
    /// The text of the entries under their [`heading`], or what is wrong with the whole folder.
    entries: Result<HashMap<String, Vec<String>>, String>,
}

impl<'a> Prebuilt<'a> {
    pub fn open(dir: &Path, package: &'a Package) -> Self {
        let dir = package.shown(dir);
        let is_asked =
            cargo::var("SHADERBIND_UPDATE").is_some_and(|on| !on.is_empty() && on != "0");
        // The variable reaches every dependency too, and a published one is not the user's to change.
        let is_updating = is_asked && !package.root.join("Cargo.toml.orig").exists();
        let entries = match package.try_bytes(&dir.join(INDEX)) {
            Ok(Some(bytes)) => entries(&String::from_utf8_lossy(&bytes)),
            Ok(None) => Err("has not been written yet".into()),
            Err(error) => Err(format!("cannot be used: {}", error.message)),
        };
        Self { package, dir, is_updating, entries }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The artifact of a job, or a warning that says why the folder does not have it.
    pub fn get(&self, recipe: &Recipe) -> Result<(Artifact, Vec<Read>), Box<Diagnostic>> {
        let entries = self.entries.as_ref().map_err(|reason| self.unusable(reason))?;
        let mut result = Err(self.stale("has no entry for this shader", &recipe.job.shown));
        // One file can be in a build twice, under different options.
        for entry in entries.get(&heading(recipe)).into_iter().flatten() {
            result = result.or_else(|_| self.check(entry, recipe));
        }
        result
    }

    fn check(
        &self,
        entry: &str,
        recipe: &Recipe,
    ) -> Result<(Artifact, Vec<Read>), Box<Diagnostic>> {
        let shader = &recipe.job.shown;
        let damaged = || self.stale("has a damaged entry for this shader", shader);
        let (body, sum) = entry.rsplit_once("  check ").ok_or_else(damaged)?;
        if sum.trim() != checksum_text(body.as_bytes()) {
            return Err(damaged());
        }
        let lines = read_lines(body);
        let is_input = |line: &Line| {
            matches!(line.0, "shader" | "variant" | "with" | "source" | "file" | "absent")
        };
        let (inputs, outputs) =
            lines.split_at(lines.iter().take_while(|line| is_input(line)).count());
        let all = |keyword| inputs.iter().filter(move |line| line.0 == keyword);

        let settings = recipe.settings();
        if !all("with").eq(&read_lines(&settings)) {
            return Err(self.stale("was written with other options for this shader", shader));
        } else if !all("source").map(|line| Digest::parse(&line.1)).eq([Some(recipe.source)]) {
            return Err(self.stale("was written before this file changed", shader));
        }
        let mut reads = Vec::new();
        for (keyword, value) in inputs.iter().filter(|line| matches!(line.0, "file" | "absent")) {
            let read = read(keyword, value, recipe).ok_or_else(damaged)?;
            let event = match (read.1, self.package.digest(&read.0)) {
                (then, now) if then == now => {
                    reads.push(read);
                    continue;
                }
                (None, _) => "was added",
                (_, None) => "was removed",
                _ => "changed",
            };
            return Err(self.stale(&format!("was written before this file {event}"), &read.0));
        }

        let mut broken = None;
        let artifact = record::read_artifact(outputs, recipe, &mut |reference| {
            let (name, sum) = reference.split_once(' ').filter(|split| is_module_name(split.0))?;
            let path = self.dir.join(name);
            let bytes = self.package.try_bytes(&path).ok().flatten();
            let words =
                bytes.filter(|b| checksum_text(b) == sum).and_then(|b| words::from_bytes(&b));
            broken = words.is_none().then_some(path);
            words
        });
        match (artifact, broken) {
            (Some(artifact), _) => Ok((artifact, reads)),
            (None, Some(path)) => Err(self.stale("lacks this file, or has a damaged copy", &path)),
            (None, None) => Err(damaged()),
        }
    }

    fn unusable(&self, reason: &str) -> Box<Diagnostic> {
        self.stale(reason, &self.dir.join(INDEX))
    }

    fn stale(&self, reason: &str, path: &Path) -> Box<Diagnostic> {
        let message = format!("the prebuilt folder `{}` {reason}", self.dir.display());
        Diagnostic::warning(message).in_file(path).help(HOW_TO_UPDATE).into()
    }
}

/// The lines that begin the entry of a job.
fn heading(recipe: &Recipe) -> String {
    let mut text = String::new();
    write_line(&mut text, "shader", &recipe.spell(&recipe.job.shown));
    recipe.job.variant.iter().for_each(|variant| write_line(&mut text, "  variant", &variant.name));
    text
}

fn entries(index: &str) -> Result<HashMap<String, Vec<String>>, String> {
    let mut lines = index.trim_start_matches('\u{feff}').lines();
    match lines.next().and_then(|line| line.strip_prefix(MAGIC)).map(str::trim) {
        Some(VERSION) => {}
        Some(other) => {
            return Err(format!("has format {other}, and this shaderbind reads {VERSION}"));
        }
        None => return Err("has an index that is not shaderbind's".into()),
    }
    let mut texts: Vec<(String, String)> = Vec::new();
    for line in lines.filter(|line| !line.is_empty()) {
        if line.starts_with("shader ") {
            texts.push(Default::default());
        }
        let Some((heading, text)) = texts.last_mut() else { continue };
        if text.is_empty() || line.starts_with("  variant") {
            heading.extend([line, "\n"]);
        }
        text.extend([line, "\n"]);
    }
    let mut entries: HashMap<_, Vec<_>> = HashMap::new();
    texts.into_iter().for_each(|(heading, text)| entries.entry(heading).or_default().push(text));
    Ok(entries)
}

fn read(keyword: &str, value: &str, recipe: &Recipe) -> Option<Read> {
    if keyword == "absent" {
        return Some((recipe.unspell(value)?, None));
    }
    let (path, digest) = value.rsplit_once(' ')?;
    Some((recipe.unspell(path)?, Some(Digest::parse(digest)?)))
}

fn checksum_text(bytes: &[u8]) -> String {
    format!("{:016x}", checksum(bytes))
}

fn module_name(bytes: &[u8]) -> String {
    format!("{}.spv", &Digest::of(bytes).to_string()[..NAME_DIGITS])
}

/// An index can name no other file, and none outside the folder.
fn is_module_name(name: &str) -> bool {
    let is_digest =
        |stem: &str| stem.len() == NAME_DIGITS && stem.bytes().all(|b| b.is_ascii_hexdigit());
    name.strip_suffix(".spv").is_some_and(is_digest)
}
