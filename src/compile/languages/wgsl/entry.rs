//! One entry point to SPIR-V.

use super::errors::Source;
use super::{layouts, notes};
use crate::artifact::Binary;
use crate::build::Options;
use crate::diagnostic::Diagnostic;
use naga::back::pipeline_constants::{PipelineConstantError, process_overrides};
use naga::back::{PipelineConstants, spv};
use naga::compact::{KeepUnused, compact};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{ImageClass, Module, ScalarKind, ShaderStage, TypeInner};
use std::borrow::Cow;

/// What stands in for an override that has no value, so that there is a module to reflect. The
/// later ones are for such as `array<f32, n / 4>`.
const STAND_INS: [f64; 3] = [1.0, 16.0, 256.0];

/// Compiles a valid module that has one entry point.
pub(super) fn compile(
    mut module: Module,
    source: Source,
    options: &Options,
) -> Result<Binary, Box<Diagnostic>> {
    compact(&mut module, KeepUnused::No);
    // Compacting renumbers everything, so the analysis is needed again. The checks are not.
    let info = Validator::new(ValidationFlags::empty(), Capabilities::all())
        .validate(&module)
        .map_err(|error| source.validation_error(&error))?;
    let name = &module.entry_points[0].name;
    let failure = |cause: String| {
        Diagnostic::error(format!("cannot compile the entry point `{name}`: {cause}"))
            .in_file(source.path)
    };

    let unset = module.overrides.iter().filter(|(_, declared)| declared.init.is_none());
    let unset: Vec<_> = unset
        .filter_map(|(_, declared)| declared.id.map(|id| id.to_string()).or(declared.name.clone()))
        .collect();
    let (mut resolved, info) = resolve(&module, &info, &unset).map_err(|error| match error {
        PipelineConstantError::ValidationError(error) => source.validation_error(&error),
        error => {
            Box::new(failure(error.to_string()).note("the values of its overrides are the cause"))
        }
    })?;
    let notes = notes::write(&module, &resolved, !unset.is_empty());
    let writer = writer_options(&resolved, source, options);
    replace_external_textures(&mut resolved);
    let words = spv::write_vec(&resolved, &info, &writer, None).map_err(|error| {
        let diagnostic = failure(error.to_string());
        match error {
            spv::Error::SpirvVersionTooLow(..) => diagnostic.help("raise `target`"),
            _ => diagnostic,
        }
    })?;
    let words = layouts::strip_unneeded(words);
    // Words that were made with stand-ins must never reach a device.
    Ok(match unset.is_empty() {
        true => Binary { code: words, interface: None, notes },
        false => Binary { code: Vec::new(), interface: Some(words), notes },
    })
}

/// Turns the overrides into constants.
fn resolve<'a>(
    module: &'a Module,
    info: &'a ModuleInfo,
    unset: &[String],
) -> Result<(Cow<'a, Module>, Cow<'a, ModuleInfo>), PipelineConstantError> {
    let with = |stand_in: f64| {
        let values: PipelineConstants = unset.iter().map(|key| (key.clone(), stand_in)).collect();
        process_overrides(module, info, None, &values)
    };
    with(STAND_INS[0]).or_else(|error| {
        let others = if unset.is_empty() { &[] } else { &STAND_INS[1..] };
        others.iter().find_map(|&stand_in| with(stand_in).ok()).ok_or(error)
    })
}

/// Vulkan has no `texture_external`. An ordinary 2D texture can do all that one does.
fn replace_external_textures(module: &mut Cow<Module>) {
    let external = module.types.iter().filter_map(|(handle, ty)| match ty.inner {
        TypeInner::Image { dim, arrayed, class: ImageClass::External } => {
            Some((handle, dim, arrayed))
        }
        _ => None,
    });
    for (handle, dim, arrayed) in external.collect::<Vec<_>>() {
        let class = ImageClass::Sampled { kind: ScalarKind::Float, multi: false };
        // The arena panics at a type that it already holds, which the name prevents.
        let name = Some(format!("texture_external {}", handle.index()));
        let inner = TypeInner::Image { dim, arrayed, class };
        module.to_mut().types.replace(handle, naga::Type { name, inner });
    }
}

fn writer_options<'a>(module: &Module, source: Source<'a>, options: &Options) -> spv::Options<'a> {
    // By default naga writes names only if it was itself built with debug assertions.
    let mut flags = spv::WriterFlags::DEBUG
        | spv::WriterFlags::LABEL_VARYINGS
        | spv::WriterFlags::CLAMP_FRAG_DEPTH
        | spv::WriterFlags::FORCE_POINT_SIZE;
    flags.set(spv::WriterFlags::ADJUST_COORDINATE_SPACE, options.flip_y.unwrap_or(true));
    // Debug information must not hold a path of this machine.
    let short = source.path.file_name().filter(|_| source.path.is_absolute());
    let name = short.unwrap_or(source.path.as_os_str());
    let debug_info = options.debug_info.unwrap_or(false).then(|| spv::DebugInfo {
        source_code: source.text,
        file_name: name.to_str().unwrap_or_default(),
        language: spv::SourceLanguage::WGSL,
    });
    // naga has one type for a struct in a buffer and in a local variable, which from SPIR-V 1.5 on
    // is invalid. The stages that came later need 1.4.
    let minor = match module.entry_points[0].stage {
        ShaderStage::Vertex | ShaderStage::Fragment | ShaderStage::Compute => 3,
        _ => 4,
    };
    // naga's `Restrict` makes invalid code for unsigned coordinates, and its other check does for
    // a load without a level, as that of an external texture is.
    let is_external =
        |ty: &naga::Type| matches!(ty.inner, TypeInner::Image { class: ImageClass::External, .. });
    let image_load = match module.types.iter().any(|(_, ty)| is_external(ty)) {
        true => BoundsCheckPolicy::Unchecked,
        false => BoundsCheckPolicy::ReadZeroSkipWrite,
    };
    spv::Options {
        lang_version: (1, options.target.unwrap_or_default().spirv_minor().min(minor)),
        flags,
        // WGSL promises that an index out of bounds does no harm, and shaders rely on it.
        bounds_check_policies: BoundsCheckPolicies {
            index: BoundsCheckPolicy::Restrict,
            buffer: BoundsCheckPolicy::Restrict,
            image_load,
            binding_array: BoundsCheckPolicy::Unchecked,
        },
        // This guards a browser against hostile shaders, at the cost of a counter in every loop.
        force_loop_bounding: false,
        // naga would ask for this wherever `f16` is used, and many devices lack it.
        use_storage_input_output_16: may_pass_16_bits(module),
        debug_info,
        ..Default::default()
    }
}

/// Whether an input or an output of the entry point may hold 16-bit numbers.
fn may_pass_16_bits(module: &Module) -> bool {
    let is_narrow = |ty: naga::Handle<naga::Type>| {
        module.types[ty].inner.scalar().is_some_and(|scalar| scalar.width == 2)
    };
    let naga::EntryPoint { function, mesh_info, .. } = &module.entry_points[0];
    let arguments = function.arguments.iter().map(|argument| argument.ty);
    let meshes = mesh_info.iter().flat_map(|m| [m.vertex_output_type, m.primitive_output_type]);
    let mut passed = arguments.chain(function.result.iter().map(|result| result.ty)).chain(meshes);
    passed.any(|ty| match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => members.iter().any(|member| is_narrow(member.ty)),
        // An input that is read per vertex.
        TypeInner::Array { base, .. } => is_narrow(*base),
        _ => is_narrow(ty),
    })
}
