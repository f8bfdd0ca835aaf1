//! Turns one job into words. There is one file per compiler, and one include resolver for all.

mod constants;
#[cfg(any(feature = "glslang", feature = "shaderc", feature = "wgsl"))]
mod expressions;
mod glsl;
#[cfg(any(feature = "glslang", feature = "shaderc"))]
mod include;
mod languages;
#[cfg(any(feature = "glslang", feature = "shaderc"))]
mod log;

#[cfg(not(any(feature = "glslang", feature = "shaderc")))]
mod absent;
#[cfg(all(feature = "glslang", not(feature = "shaderc")))]
mod glslang;
#[cfg(feature = "shaderc")]
mod shaderc;

// The two libraries have the same C++ symbols, so glslang is not named, and so not linked, when
// shaderc is there.
#[cfg(not(any(feature = "glslang", feature = "shaderc")))]
use self::absent as backend;
#[cfg(all(feature = "glslang", not(feature = "shaderc")))]
use self::glslang as backend;
#[cfg(feature = "shaderc")]
use self::shaderc as backend;

use crate::artifact::Artifact;
use crate::build::{Language, Options};
use crate::diagnostic::Diagnostic;
use crate::ir::Stage;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a compiler is given.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// The folder that relative paths start from.
    pub package: &'a Path,
    /// The source's path, relative to `package` or absolute. No file is there for in-memory text.
    pub path: &'a Path,
    /// The decoded source, with LF line ends and without NUL.
    pub text: &'a str,
    pub language: Language,
    pub stage: Option<Stage>,
    pub options: &'a Options,
    /// The way to every other file. It records what the result depends on.
    pub files: &'a dyn Files,
    #[cfg_attr(not(feature = "shaderc"), allow(dead_code))]
    pub cache: Option<&'a dyn OptimizerCache>,
}

/// The optimizer's words, or why it failed.
pub(crate) type Optimized = Result<Vec<u32>, Vec<Diagnostic>>;

/// What the optimizer has made of earlier modules, under the options of this request.
#[cfg_attr(not(feature = "shaderc"), allow(dead_code))]
pub(crate) trait OptimizerCache {
    /// The result for the unoptimized module `plain`. If there is none yet, `optimize` gives it.
    fn optimized(&self, plain: &[u32], optimize: &dyn Fn() -> Optimized) -> Optimized;
}

/// The files that one compile reads.
pub(crate) trait Files {
    /// The decoded text of `path`, or `None` if there is no such file. Either way the result of the
    /// compile now depends on that answer, so ask for each place where a file was looked for.
    fn read(&self, path: &Path) -> Result<Option<Arc<str>>, Box<Diagnostic>>;

    /// Finds `name` as `#include` does: beside `from` if `is_quoted`, then in the include folders.
    #[cfg_attr(not(any(feature = "glslang", feature = "shaderc")), allow(dead_code))]
    fn include(
        &self,
        name: &str,
        from: &Path,
        is_quoted: bool,
    ) -> Result<(PathBuf, Arc<str>), Box<Diagnostic>>;
}

/// What identifies the compiler for these options in a cache key, or an error that says what to
/// enable or install. It does not start the compiler.
pub(crate) fn identity(language: Language, options: &Options) -> Result<String, Box<Diagnostic>> {
    match language {
        Language::Glsl => backend::identity(options),
        _ => languages::identity(language, options),
    }
}

/// Compiles a request whose [`identity`] is not an error.
pub(crate) fn compile(request: &Request) -> Result<Artifact, Vec<Diagnostic>> {
    match request.language {
        Language::Glsl => glsl::compile(request),
        _ => languages::compile(request),
    }
}
