//! Runs the compiler for one job.

use crate::artifact::{Artifact, Binary};
use crate::build::Language;
use crate::compile::{self, Request};
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::discover::Job;
use crate::files::{Package, Reads, Source};
use crate::{threads, words};
use std::path::PathBuf;

/// What came of one job.
pub(crate) struct Outcome {
    pub result: Result<Artifact, Vec<Diagnostic>>,
    /// Each other path that the result depends on, with the digest of the file if there is one.
    pub reads: Vec<(PathBuf, Option<Digest>)>,
}

/// A job in its package.
pub(crate) struct Task<'a> {
    pub job: &'a Job,
    pub package: &'a Package,
}

impl Task<'_> {
    pub fn compile(&self) -> Outcome {
        let Self { job, package } = *self;
        if job.language == Language::Spirv {
            return Outcome { result: self.binary().map_err(Vec::from), reads: Vec::new() };
        }
        threads::named(&job.shown.to_string_lossy(), || {
            let reads = Reads::new(package, &job.options.include_dirs);
            let result = (|| {
                let source = self.source()?;
                compile::identity(job.language, &job.options)
                    .map_err(|e| vec![e.in_file(&job.shown)])?;
                compile::compile(&Request {
                    package: &package.root,
                    path: &job.shown,
                    text: &source.text,
                    language: job.language,
                    stage: job.stage,
                    options: &job.options,
                    files: &reads,
                })
            })();
            Outcome { result, reads: reads.finish() }
        })
    }

    fn source(&self) -> Result<Source, Box<Diagnostic>> {
        match &self.job.text {
            Some(text) => Ok(Source::new(text.clone())),
            None => self.package.source(&self.job.shown),
        }
    }

    /// A `.spv` file as it is.
    fn binary(&self) -> Result<Artifact, Box<Diagnostic>> {
        let bytes = self.package.bytes(&self.job.shown)?;
        let Some(code) = words::from_bytes(&bytes) else {
            let reason = match bytes.len() {
                0 => "it is empty",
                _ if bytes.starts_with(b"version https://git-lfs") => "it is a Git LFS pointer",
                len if len % 4 != 0 => "its length is not a whole number of words",
                _ => "it does not start with the magic number",
            };
            let error = Diagnostic::error(format!("this file is not SPIR-V: {reason}"));
            let help = "compile or fetch it again, or leave it out with `exclude`";
            return Err(error.in_file(&self.job.shown).help(help).into());
        };
        Ok(Artifact { binaries: vec![Binary { code, ..Binary::default() }], ..Artifact::default() })
    }
}
