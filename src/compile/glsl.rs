//! GLSL, whichever compiler takes it.

use super::{Request, backend, constants};
use crate::artifact::Artifact;
use crate::diagnostic::Diagnostic;
use crate::scan;

const IF_HEADER: &str =
    "if it is a header, give it the extension `.glsl`, or leave it out with `exclude`";

pub(super) fn compile(request: &Request) -> Result<Artifact, Vec<Diagnostic>> {
    let artifact = backend::compile_glsl(request).map_err(|errors| explain(request, errors))?;
    Ok(Artifact { constants: constants::evaluate(request)?, ..artifact })
}

/// Names the cause where a file is no shader at all, of which the compiler shows only symptoms.
fn explain(request: &Request, errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let stage = request.stage.map_or(String::new(), |stage| format!("{stage} "));
    let error = if request.text.trim().is_empty() {
        Diagnostic::error(format!("this {stage}shader is empty"))
            .help("write it, or leave it out with `exclude`")
    } else if scan::directives(request.text, &["version"]).is_empty() {
        Diagnostic::error(format!("this {stage}shader has no `#version` line"))
            .help(format!("start it with `#version 450`; {IF_HEADER}"))
    } else if errors.iter().any(|error| error.message.contains("Missing entry point")) {
        Diagnostic::error(format!("this {stage}shader has no `main` function"))
            .help(format!("add `void main()`; {IF_HEADER}"))
    } else {
        return errors;
    };
    vec![error.in_file(request.path)]
}
