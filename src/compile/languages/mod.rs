//! The compilers of WGSL, HLSL and Slang.

use super::Request;
use crate::artifact::Artifact;
use crate::build::{Language, Options};
use crate::diagnostic::Diagnostic;

/// What identifies the compiler of `language` in a cache key, or an error that says what to enable
/// or install. It is asked once per job, and is cheap after the first time.
pub(crate) fn identity(_language: Language, _options: &Options) -> Result<String, Box<Diagnostic>> {
    Ok(String::new())
}

/// Compiles a request in one of these languages. A source with no entry point that its language
/// takes for a header gives an artifact with no binaries.
pub(crate) fn compile(_request: &Request) -> Result<Artifact, Vec<Diagnostic>> {
    Err(Vec::new())
}
