//! The compilers of WGSL, HLSL and Slang.

mod hlsl;
mod outside;
mod slang;
#[cfg(feature = "wgsl")]
mod wgsl;

use super::Request;
use crate::artifact::Artifact;
use crate::build::{Language, Options};
use crate::diagnostic::Diagnostic;

/// What identifies the compiler of `language` in a cache key, or an error that says what to enable
/// or install. It is asked once per job, and is cheap after the first time.
pub(crate) fn identity(language: Language, options: &Options) -> Result<String, Box<Diagnostic>> {
    match language {
        Language::Hlsl => hlsl::identity(options),
        Language::Slang => slang::identity(),
        #[cfg(feature = "wgsl")]
        Language::Wgsl => Ok(wgsl::IDENTITY.into()),
        _ => Err(Box::new(wgsl_is_off())),
    }
}

/// Compiles a request in one of these languages. A source with no entry point that its language
/// takes for a header gives an artifact with no binaries.
pub(crate) fn compile(request: &Request) -> Result<Artifact, Vec<Diagnostic>> {
    match request.language {
        Language::Hlsl => hlsl::compile(request),
        Language::Slang => slang::compile(request),
        #[cfg(feature = "wgsl")]
        Language::Wgsl => Ok(wgsl::compile(request)?),
        _ => Err(vec![wgsl_is_off()]),
    }
}

fn wgsl_is_off() -> Diagnostic {
    Diagnostic::error("WGSL needs the feature `wgsl`")
        .help("add `features = [\"wgsl\"]` to shaderbind in `[build-dependencies]`")
}
