//! Slang, through an installed `slangc`.

use super::Request;
use super::hlsl::Numbering;
use super::outside::{Mirror, SLANGC, shift_arguments};
use crate::artifact::Artifact;
use crate::build::Optimize;
use crate::diagnostic::Diagnostic;
use crate::ir::Stage;

pub(super) fn identity() -> Result<String, Box<Diagnostic>> {
    Ok(SLANGC.require()?.identity.clone())
}

pub(super) fn compile(request: &Request) -> Result<Artifact, Vec<Diagnostic>> {
    let options = request.options;
    let slangc = SLANGC.require()?;
    // This is a part of a module, and compiles only with the rest of it.
    if request.text.lines().any(|line| line.starts_with("implementing ") && line.contains(';')) {
        return Ok(Artifact::default());
    }
    let mirror = Mirror::new(request)?;
    let is_anywhere = |name: &str| mirror.texts().any(|text| has_call(text, name));
    let has_attribute =
        ["shader", "Shader", "numthreads", "NumThreads"].into_iter().any(is_anywhere);
    // The name may be meant for other files of the same build.
    let chosen = options.entry_point.as_deref().filter(|name| has_call(request.text, name));

    let profile = format!("spirv_1_{}", options.target.unwrap_or_default().spirv_minor());
    let mut arguments: Vec<String> =
        ["-target", "spirv", "-profile", &profile, "-fvk-use-entrypoint-name"]
            .map(Into::into)
            .into();
    // With a profile slangc warns of each extension that a shader uses. Those are in its requirements.
    arguments.extend(["-warnings-disable", "41012"].map(Into::into));
    match (chosen, request.stage) {
        (None, _) if has_attribute => {}
        (None, None) => return Ok(Artifact::default()),
        (name, stage) => {
            let name = name.or(options.entry_point.as_deref()).unwrap_or("main");
            arguments.extend(["-entry", name].map(Into::into));
            arguments.extend(
                stage.into_iter().flat_map(|stage| ["-stage", stage_name(stage)]).map(Into::into),
            );
        }
    }
    // Slang numbers its resources itself, and shifts would move those too.
    arguments.extend(options.register_shifts.into_iter().flat_map(shift_arguments));
    arguments.extend(options.debug_info.unwrap_or(false).then(|| "-g".into()));
    arguments.extend(["-lang", "slang"].map(Into::into));
    let optimizer = match options.optimize.unwrap_or_default() {
        Optimize::None => None,
        Optimize::Size => Some("-O1"),
        Optimize::Performance => Some("-O2"),
    };

    match slangc.compile(request, &mirror, &arguments, optimizer) {
        Ok(mut artifact) => {
            Numbering::AS_WRITTEN.apply(request, &mut artifact.binaries[0])?;
            Ok(artifact)
        }
        // The attribute was in a comment, under a false `#if` or in an imported module.
        Err(errors)
            if errors
                .iter()
                .any(|error| error.message.contains("contains no exported symbols")) =>
        {
            Ok(Artifact::default())
        }
        Err(mut errors) => {
            for error in errors.iter_mut().filter(|error| error.message.contains("'spirv-opt'")) {
                error.help = Some(
                    "this `slangc` has no optimizer: use the Vulkan SDK's, or no `optimize`".into(),
                );
            }
            Err(errors)
        }
    }
}

/// Whether `name` is in `text` as a whole word before a parenthesis.
fn has_call(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        let continues_a_word = text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        !continues_a_word && text[at + name.len()..].trim_start().starts_with('(')
    })
}

fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Vertex => "vertex",
        Stage::TessellationControl => "hull",
        Stage::TessellationEvaluation => "domain",
        Stage::Geometry => "geometry",
        Stage::Task => "amplification",
        Stage::Mesh => "mesh",
        Stage::Fragment => "fragment",
        Stage::Compute => "compute",
        Stage::RayGeneration => "raygeneration",
        Stage::Intersection => "intersection",
        Stage::AnyHit => "anyhit",
        Stage::ClosestHit => "closesthit",
        Stage::Miss => "miss",
        Stage::Callable => "callable",
    }
}
