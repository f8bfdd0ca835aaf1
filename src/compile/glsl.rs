//! GLSL, whichever compiler takes it.

use super::{Request, backend, constants};
use crate::artifact::Artifact;
use crate::diagnostic::Diagnostic;
use crate::ir::Stage;
use crate::scan;

const IF_HEADER: &str =
    "if it is a header, give it the extension `.glsl`, or leave it out with `exclude`";

pub(super) fn compile(request: &Request) -> Result<Artifact, Vec<Diagnostic>> {
    check_version(request)?;
    let artifact = backend::compile_glsl(request).map_err(|errors| explain(request, errors))?;
    Ok(Artifact { constants: constants::evaluate(request)?, ..artifact })
}

/// For some stages glslang answers an old version by printing all its built-in functions.
fn check_version(request: &Request) -> Result<(), Box<Diagnostic>> {
    let Some(line) = scan::directives(request.text, &["version"]).into_iter().next() else {
        return Ok(());
    };
    let lowest =
        if matches!(request.stage, Some(Stage::Vertex | Stage::Fragment)) { 140 } else { 150 };
    let number = line.rest.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    if number.parse::<u32>().is_ok_and(|number| number >= lowest) {
        return Ok(());
    }
    let error = Diagnostic::error("Vulkan does not take this version of GLSL");
    Err(error
        .in_file(request.path)
        .at_offset(line.start, request.text)
        .help("use `#version 450`")
        .into())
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
