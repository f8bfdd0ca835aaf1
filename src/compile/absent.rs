//! What stands in for a GLSL compiler when no feature brings one.

use super::Request;
use crate::artifact::Artifact;
use crate::build::Options;
use crate::diagnostic::Diagnostic;

pub(super) fn identity(_options: &Options) -> Result<String, Box<Diagnostic>> {
    Err(no_compiler().into())
}

pub(super) fn compile_glsl(_request: &Request) -> Result<Artifact, Vec<Diagnostic>> {
    Err(vec![no_compiler()])
}

fn no_compiler() -> Diagnostic {
    Diagnostic::error("shaderbind was built without a GLSL compiler")
        .help("turn on its feature `glslang` or `shaderc`")
}
