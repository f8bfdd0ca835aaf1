//! Gets the artifact of one job from the first place that has it.

use super::deadline::Deadline;
use crate::artifact::{Artifact, Binary};
use crate::build::Language;
use crate::cache::{Cache, Store};
use crate::compile::{self, OptimizerCache, Request};
use crate::diagnostic::{Diagnostic, Severity};
use crate::digest::Digest;
use crate::discover::Job;
use crate::files::{Package, Reads, Source};
use crate::prebuilt::Prebuilt;
use crate::record::{Read, Recipe};
use crate::{threads, words};

/// What came of one job.
pub(super) struct Outcome {
    pub result: Result<Artifact, Vec<Diagnostic>>,
    /// The digest of its text. A `.spv` file has none.
    pub source: Option<Digest>,
    /// The other paths that the result depends on.
    pub reads: Vec<Read>,
    /// Why the prebuilt folder could not be used.
    pub stale: Option<Box<Diagnostic>>,
}

type Fetched = Result<(Artifact, Vec<Read>), Vec<Diagnostic>>;

/// The places that an artifact can come from.
pub(super) struct Fetcher<'a> {
    pub package: &'a Package,
    pub prebuilt: Option<&'a Prebuilt<'a>>,
    pub store: Option<&'a Store>,
}

impl Fetcher<'_> {
    pub fn fetch(&self, job: &Job) -> Outcome {
        let (mut digest, mut stale) = (None, None);
        let fetched = match job.language {
            Language::Spirv => {
                self.binary(job).map(|binary| (binary, Vec::new())).map_err(Vec::from)
            }
            _ => self.source(job).map_err(Vec::from).and_then(|source| {
                digest = Some(source.digest);
                self.text(&Recipe::new(job, source.digest), &source.text, &mut stale)
            }),
        };
        let (result, reads) = match fetched {
            Ok((artifact, reads)) => (Ok(artifact), reads),
            Err(errors) => (Err(errors), Vec::new()),
        };
        let is_news = result.is_ok() && self.prebuilt.is_some_and(|folder| !folder.is_updating);
        Outcome { result, source: digest, reads, stale: stale.filter(|_| is_news) }
    }

    fn text(&self, recipe: &Recipe, text: &str, stale: &mut Option<Box<Diagnostic>>) -> Fetched {
        match self.prebuilt.map(|prebuilt| prebuilt.get(recipe)) {
            Some(Ok(found)) => return Ok(found),
            Some(Err(reason)) => *stale = Some(reason),
            None => {}
        }
        let job = recipe.job;
        let compiler = compile::identity(job.language, &job.options).map_err(|absent| {
            let Some(stale) = stale.take() else { return vec![*absent] };
            let remedy = absent.help.map(|help| format!(": {help}")).unwrap_or_default();
            let note = format!("it cannot be compiled here, because {}{remedy}", absent.message);
            vec![Diagnostic { severity: Severity::Error, ..*stale }.note(note)]
        })?;
        let cache = self.store.map(|store| Cache::new(store, recipe, &compiler));
        if let Some(found) = cache.as_ref().and_then(|cache| cache.get(self.package)) {
            return Ok(found);
        }
        let _deadline = Deadline::start(job).map_err(Vec::from)?;
        threads::named(&job.shown.to_string_lossy(), || self.compile(job, text, cache.as_ref()))
    }

    fn compile(&self, job: &Job, text: &str, cache: Option<&Cache>) -> Fetched {
        let files = Reads::new(self.package, &job.options.include_dirs);
        let artifact = compile::compile(&Request {
            package: &self.package.root,
            path: &job.shown,
            text,
            language: job.language,
            stage: job.stage,
            options: &job.options,
            files: &files,
            cache: cache.map(|cache| cache as &dyn OptimizerCache),
        })?;
        let reads = files.finish();
        cache.iter().for_each(|cache| cache.put(&artifact, &reads));
        Ok((artifact, reads))
    }

    fn source(&self, job: &Job) -> Result<Source, Box<Diagnostic>> {
        match &job.text {
            Some(text) => Ok(Source::new(text.clone())),
            None => self.package.source(&job.shown),
        }
    }

    /// A `.spv` file as it is.
    fn binary(&self, job: &Job) -> Result<Artifact, Box<Diagnostic>> {
        let bytes = self.package.bytes(&job.shown)?;
        let Some(code) = words::from_bytes(&bytes) else {
            let reason = match bytes.len() {
                0 => "it is empty",
                _ if bytes.starts_with(b"version https://git-lfs") => "it is a Git LFS pointer",
                len if len % 4 != 0 => "its length is not a whole number of words",
                _ => "it does not start with the magic number",
            };
            let error = Diagnostic::error(format!("this file is not SPIR-V: {reason}"));
            let help = "compile or fetch it again, or leave it out with `exclude`";
            return Err(error.in_file(&job.shown).help(help).into());
        };
        Ok(Artifact { binaries: vec![Binary { code, ..Binary::default() }], ..Artifact::default() })
    }
}
