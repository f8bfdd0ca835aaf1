//! Says what a job is compiled from, in words that are the same on every machine.

use super::write_line;
use crate::build::{Optimize, Options};
use crate::digest::Digest;
use crate::discover::Job;
use crate::files::with_slashes;
use std::path::{Path, PathBuf};

/// A path that a compile asked for, with the digest of the file if there was one.
pub(crate) type Read = (PathBuf, Option<Digest>);

/// All that decides the result of a job, but for the compiler and the files that it includes.
pub(crate) struct Recipe<'a> {
    pub job: &'a Job,
    /// The digest of its text.
    pub source: Digest,
    /// The folders of the job whose paths mean nothing elsewhere. The first is spelled `$0`.
    anchors: Vec<&'a Path>,
}

impl<'a> Recipe<'a> {
    pub fn new(job: &'a Job, source: Digest) -> Self {
        let folders =
            job.options.include_dirs.iter().map(PathBuf::as_path).chain(job.shown.parent());
        Self { job, source, anchors: folders.filter(|path| !is_portable(path)).collect() }
    }

    /// The lines that give the language, the stage and the options.
    pub fn settings(&self) -> String {
        // Naming every field keeps a new option from being left out.
        let Options {
            defines,
            include_dirs,
            target,
            optimize,
            debug_info,
            deny_warnings: _,
            language: _,
            entry_point,
            constants,
            hlsl_compiler,
            register_shifts,
            compiler_args,
            overrides,
            flip_y,
        } = &self.job.options;
        let mut out = String::new();
        let mut add = |text: String| write_line(&mut out, "  with", &text);
        add(format!("language {:?}", self.job.language));
        self.job.stage.iter().for_each(|stage| add(format!("stage {}", stage.extension())));
        add(format!("target 1.{}", target.unwrap_or_default().minor()));
        defines.iter().for_each(|(name, text)| add(format!("define {name}={text}")));
        include_dirs.iter().for_each(|dir| add(format!("include-dir {}", self.spell(dir))));
        if let Some(goal @ (Optimize::Performance | Optimize::Size)) = optimize {
            add(format!("optimize {goal:?}"));
        }
        if *debug_info == Some(true) {
            add("debug-info".into());
        }
        entry_point.iter().for_each(|name| add(format!("entry-point {name}")));
        constants.iter().for_each(|(name, text)| add(format!("constant {name}={text}")));
        hlsl_compiler.iter().for_each(|compiler| add(format!("hlsl-compiler {compiler:?}")));
        register_shifts.iter().for_each(|[b, t, s, u]| add(format!("shifts {b} {t} {s} {u}")));
        compiler_args.iter().for_each(|argument| add(format!("argument {argument}")));
        for (name, bits) in overrides {
            add(format!("override {name}={:?}", f64::from_bits(*bits)));
        }
        flip_y.iter().for_each(|on| add(format!("flip-y {on}")));
        out
    }

    /// A path as records spell it: with forward slashes, from the package or from an anchor.
    pub fn spell(&self, shown: &Path) -> String {
        if !is_portable(shown) {
            let from = |(index, anchor): (usize, &&Path)| {
                let mut bases = anchor.ancestors().enumerate();
                bases.find_map(|(ups, base)| Some((ups, index, shown.strip_prefix(base).ok()?)))
            };
            if let Some((ups, index, rest)) = self.anchors.iter().enumerate().filter_map(from).min()
            {
                // A `..` that follows a link is for the system to resolve, unlike these.
                let guard = if rest.starts_with("..") { "./" } else { "" };
                return format!("${index}/{}{guard}{}", "../".repeat(ups), with_slashes(rest));
            }
        }
        let text = with_slashes(shown);
        if text.starts_with('$') || text.is_empty() { format!("./{text}") } else { text }
    }

    /// The path that [`spell`](Self::spell) means, for this job on this machine.
    pub fn unspell(&self, text: &str) -> Option<PathBuf> {
        let Some(anchored) = text.strip_prefix('$') else {
            let text = text.strip_prefix("./").unwrap_or(text);
            return Some(if cfg!(windows) { text.replace('/', "\\").into() } else { text.into() });
        };
        let (index, mut rest) = anchored.split_once('/')?;
        let mut base = *self.anchors.get(index.parse::<usize>().ok()?)?;
        while let Some(below) = rest.strip_prefix("../") {
            (base, rest) = (base.parent()?, below);
        }
        Some(base.join(rest.strip_prefix("./").unwrap_or(rest)))
    }
}

fn is_portable(path: &Path) -> bool {
    path.is_relative() && path.to_str().is_some()
}
