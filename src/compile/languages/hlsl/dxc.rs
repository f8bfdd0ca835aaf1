//! HLSL, through an installed `dxc`.

use super::super::outside::{Installed, Mirror, shift_arguments};
use super::bindings::{self, Numbering};
use crate::artifact::Artifact;
use crate::build::Optimize;
use crate::compile::Request;
use crate::diagnostic::Diagnostic;
use crate::ir::Stage;

pub(super) fn compile(
    request: &Request,
    stage: Stage,
    dxc: &Installed,
) -> Result<Artifact, Vec<Diagnostic>> {
    let options = request.options;
    let mirror = Mirror::new(request)?;
    let profile = match stage {
        Stage::Vertex => "vs",
        Stage::TessellationControl => "hs",
        Stage::TessellationEvaluation => "ds",
        Stage::Geometry => "gs",
        Stage::Task => "as",
        Stage::Mesh => "ms",
        Stage::Fragment => "ps",
        Stage::Compute => "cs",
        _ => "lib",
    };
    let mut arguments = vec![
        "-spirv".into(),
        // Vulkan 1.4 takes the SPIR-V of 1.3, and dxc has no name for it.
        format!("-fspv-target-env=vulkan1.{}", options.target.unwrap_or_default().minor().min(3)),
        "-T".into(),
        format!("{profile}_6_6"),
        "-E".into(),
        super::entry_point(options).into(),
        "-fvk-auto-shift-bindings".into(),
    ];
    arguments.extend(shift_arguments(bindings::shifts(options)));
    arguments.extend(options.debug_info.unwrap_or(false).then(|| "-Zi".into()));
    let optimizer = (options.optimize.unwrap_or_default() != Optimize::None).then_some("-O3");

    let mut artifact = dxc.compile(request, &mirror, &arguments, optimizer)?;
    let numbering = Numbering {
        moves_globals: !options
            .compiler_args
            .iter()
            .any(|argument| argument == "-fvk-bind-globals"),
        moves_counters: !mirror.texts().any(|text| text.contains("counter_binding")),
        ..Numbering::AS_WRITTEN
    };
    numbering.apply(request, &mut artifact.binaries[0])?;
    Ok(artifact)
}
