//! Keeps artifacts under the SHA-256 of all that decides them.
//!
//! What a shader includes is known only once it has been compiled. So its recipe's key leads either
//! to the artifact, or to the list of the paths that it asked for. What is at those paths today
//! then gives a second key, and that one leads to the artifact.

mod store;

pub(crate) use store::Store;

use crate::artifact::Artifact;
use crate::compile::{Optimized, OptimizerCache};
use crate::digest::Digest;
use crate::files::Package;
use crate::record::{self, Line, Read, Recipe, read_lines, write_line};
use crate::words;
use std::sync::OnceLock;

/// The part of a store that concerns one job.
pub(crate) struct Cache<'a> {
    store: &'a Store,
    recipe: &'a Recipe<'a>,
    compiler: &'a str,
    key: Digest,
    /// The entry of the optimizer that this job used. It must stay for as long as the job's does.
    optimized: OnceLock<Digest>,
}

impl<'a> Cache<'a> {
    pub fn new(store: &'a Store, recipe: &'a Recipe<'a>, compiler: &'a str) -> Self {
        let mut text = format!("{} {}\n", env!("CARGO_PKG_VERSION"), recipe.source);
        write_line(&mut text, "compiler", compiler);
        write_line(&mut text, "shader", &recipe.spell(&recipe.job.shown));
        let key = Digest::of((text + &recipe.settings()).as_bytes());
        Self { store, recipe, compiler, key, optimized: OnceLock::new() }
    }

    pub fn get(&self, package: &Package) -> Option<(Artifact, Vec<Read>)> {
        let first = self.store.get(self.key)?;
        let (lines, modules) = split(&first)?;
        if lines.first().is_none_or(|line| line.0 != "path") {
            return Some((self.artifact(&lines, modules)?, Vec::new()));
        }
        let mut reads = Vec::new();
        for (_, spelled) in &lines {
            let path = self.recipe.unspell(spelled)?;
            let digest = package.digest(&path);
            reads.push((path, digest));
        }
        let second = self.store.get(self.second_key(&reads))?;
        let (lines, modules) = split(&second)?;
        Some((self.artifact(&lines, modules)?, reads))
    }

    pub fn put(&self, artifact: &Artifact, reads: &[Read]) {
        let (mut text, mut modules) = (String::new(), Vec::new());
        self.optimized
            .get()
            .iter()
            .for_each(|key| write_line(&mut text, "keeps", &key.to_string()));
        record::write_artifact(&mut text, artifact, self.recipe, &mut |words| {
            modules.push(words);
            size_of_val(words).to_string()
        });
        if reads.is_empty() {
            return self.store.put(self.key, join(&text, &modules));
        }
        self.store.put(self.second_key(reads), join(&text, &modules));
        text.clear();
        reads.iter().for_each(|read| write_line(&mut text, "path", &self.recipe.spell(&read.0)));
        self.store.put(self.key, join(&text, &[]));
    }

    fn second_key(&self, reads: &[Read]) -> Digest {
        let mut bytes = self.key.0.to_vec();
        for (path, digest) in reads {
            bytes.extend_from_slice(self.recipe.spell(path).as_bytes());
            bytes.push(0);
            bytes.extend_from_slice(&digest.map_or([0; 32], |digest| digest.0));
        }
        Digest::of(&bytes)
    }

    fn artifact(&self, mut lines: &[Line], mut modules: &[u8]) -> Option<Artifact> {
        if let [("keeps", key), rest @ ..] = lines {
            self.store.keep(Digest::parse(key)?);
            lines = rest;
        }
        record::read_artifact(lines, self.recipe, &mut |len| {
            words::from_bytes(modules.split_off(..len.parse::<usize>().ok()?)?)
        })
    }
}

impl OptimizerCache for Cache<'_> {
    fn optimized(&self, plain: &[u32], optimize: &dyn Fn() -> Optimized) -> Optimized {
        let options = &self.recipe.job.options;
        let settings = (options.optimize, options.target.unwrap_or_default(), options.debug_info);
        let plain = Digest::of(&words::to_bytes(plain));
        let key =
            Digest::of(format!("optimized {plain} {settings:?} {}", self.compiler).as_bytes());
        self.optimized.get_or_init(|| key);
        if let Some(code) = self.store.get(key).and_then(|bytes| words::from_bytes(&bytes)) {
            return Ok(code);
        }
        optimize().inspect(|code| self.store.put(key, words::to_bytes(code).into()))
    }
}

/// An entry is the length of its text, the text, and then its modules.
fn join(text: &str, modules: &[&[u32]]) -> Vec<u8> {
    let mut bytes = (text.len() as u64).to_le_bytes().to_vec();
    bytes.extend_from_slice(text.as_bytes());
    modules.iter().for_each(|words| bytes.extend_from_slice(&words::to_bytes(words)));
    bytes
}

fn split(entry: &[u8]) -> Option<(Vec<Line<'_>>, &[u8])> {
    let (len, rest) = entry.split_first_chunk()?;
    let (text, modules) = rest.split_at_checked(u64::from_le_bytes(*len).try_into().ok()?)?;
    Some((read_lines(str::from_utf8(text).ok()?), modules))
}
