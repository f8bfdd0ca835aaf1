//! What wgpu would refuse when a module or a pipeline is created.

use super::formats::{stage_name, vertex_format};
use super::model::{BindingType, Buffer, Entry};
use super::{Probed, sizes};
use crate::build::Language;
use crate::diagnostic::Diagnostic;
use crate::ir::{Binding, Scalar, Stage, Type, Varying, Vector};
use crate::link;
use crate::unit::Unit;

/// The most that any device has.
pub(super) const MAX_GROUPS: u32 = 8;
const MAX_IMMEDIATE_SIZE: u32 = 256;

/// What something is or has that wgpu refuses, and the remedy.
pub(super) struct Fault {
    what: String,
    help: String,
}

impl Fault {
    pub fn new(what: impl Into<String>, help: impl Into<String>) -> Self {
        Self { what: what.into(), help: help.into() }
    }

    /// The error, where `subject` is what is at fault.
    pub fn of(self, subject: &str, unit: &Unit) -> Diagnostic {
        refusal(unit, &format!("{subject} {}", self.what), self.help)
    }

    pub fn of_binding(self, binding: &Binding, unit: &Unit) -> Diagnostic {
        let Binding { name, set, binding, .. } = binding;
        self.of(&format!("`{name}` at set {set}, binding {binding}"), unit)
    }
}

fn refusal(unit: &Unit, cause: &str, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(format!("wgpu cannot run this shader: {cause}"))
        .in_file(&unit.shown)
        .note("if the shader is not for wgpu, `exclude` it from this build")
        .help(help)
}

/// Refuses a stage that wgpu lacks, of which nothing else is worth saying.
pub(super) fn check_stage(unit: &Unit) -> Option<Diagnostic> {
    let stage = unit.entry.stage;
    match stage {
        Stage::Vertex | Stage::Fragment | Stage::Compute => None,
        _ if stage_name(stage).is_none() => Some(refusal(
            unit,
            &format!("there is no {stage} stage"),
            "do its work in a compute shader, or in the vertex shader with instancing",
        )),
        _ if unit.language == Language::Wgsl => None,
        _ => Some(refusal(unit, &format!("the {stage} stage takes only WGSL"), "write it in WGSL")),
    }
}

pub(super) fn check_shader(shader: Probed, immediate_size: u32, errors: &mut Vec<Diagnostic>) {
    let (unit, entry) = (shader.unit, &shader.unit.entry);
    if immediate_size > MAX_IMMEDIATE_SIZE {
        let what = format!("take {immediate_size} bytes, of at most {MAX_IMMEDIATE_SIZE}");
        errors.push(Fault::new(what, "move some to a uniform buffer").of("its immediates", unit));
    }
    if unit.language != Language::Wgsl {
        check_spirv(shader, errors);
    }
    let used: Vec<&Binding> = entry.bindings.iter().filter(|binding| binding.is_used).collect();
    for pair in used.windows(2) {
        if (pair[0].set, pair[0].binding) == (pair[1].set, pair[1].binding) {
            let what = format!("shares its binding with `{}`", pair[0].name);
            let fault = Fault::new(what, "give each a binding of its own");
            errors.push(fault.of_binding(pair[1], unit));
        }
    }
}

/// What was found in the code of a shader's module.
pub(super) fn of_code(shader: Probed) -> impl Iterator<Item = Diagnostic> {
    shader.findings.refusals.iter().map(move |found| refusal(shader.unit, &found.cause, found.help))
}

fn check_spirv(Probed { unit, findings }: Probed, errors: &mut Vec<Diagnostic>) {
    let entry = &unit.entry;
    let buffers = entry.bindings.iter().filter_map(|one| Some((&one.name, one.contents.as_ref()?)));
    let immediates = entry.push_constants.iter().map(|push| (&push.name, &push.contents));
    for (name, contents) in buffers.chain(immediates) {
        if let Some((path, fault)) = misfit(contents, unit.language) {
            errors.push(fault.of(&format!("`{name}{path}`"), unit));
        }
    }
    // The compilers of the other languages take their structs apart, and keep the dot in the name.
    let is_in_input_block = |varying: &Varying| {
        unit.language == Language::Glsl
            && varying.name.contains('.')
            && entry.inputs.contains(varying)
    };
    for varying in entry.inputs.iter().chain(&entry.outputs) {
        let fault = if !matches!(varying.ty, Type::Scalar(_) | Type::Vector(_)) {
            let help = "declare a vector for each column or element, at locations of their own";
            Fault::new(format!("is a `{}` that enters or leaves the stage", varying.ty), help)
        } else if is_in_input_block(varying) {
            Fault::new("is in an input block", "declare each member as an input of its own")
        } else if varying.component > 0 {
            Fault::new("has a `component`", "give it a location of its own")
        } else {
            continue;
        };
        errors.push(fault.of(&format!("`{}`", varying.name), unit));
    }
    let qualifiers = findings.interpolation.get(&entry.name).map(|sides| &sides.outputs);
    for output in entry.outputs.iter().filter(|_| entry.stage == Stage::Vertex) {
        let own = qualifiers.and_then(|outputs| outputs.get(&output.location));
        let is_integer = match output.ty {
            Type::Scalar(scalar) | Type::Vector(Vector { scalar, .. }) => scalar <= Scalar::U64,
            _ => false,
        };
        if is_integer && own.is_some_and(|own| !own.contains("flat")) {
            let fault = Fault::new("is an integer that is not `flat`", "declare it `flat out`");
            errors.push(fault.of(&format!("the output `{}`", output.name), unit));
        }
    }
}

/// The member whose layout naga refuses or would misread.
fn misfit(ty: &Type, language: Language) -> Option<(String, Fault)> {
    let fault = match ty {
        Type::Struct(ty) => {
            return ty.members.iter().find_map(|member| {
                let (path, fault) = misfit(&member.ty, language).or_else(|| {
                    let align = sizes::extent(&member.ty, true).align;
                    let what =
                        format!("is at offset {}, and not aligned to {align}", member.offset);
                    let fault = || Fault::new(what, "use the layout std140 or std430");
                    (u64::from(member.offset) % align != 0).then(|| (String::new(), fault()))
                })?;
                Some((format!(".{}{path}", member.name), fault))
            });
        }
        Type::Array(array) => return misfit(&array.element, language),
        Type::Matrix(matrix) => {
            let stride = sizes::vector_extent(matrix.stored_vectors().1).align;
            // The matrices of HLSL and Slang are reflected the other way round from their SPIR-V.
            let is_row_major = match language {
                Language::Glsl => matrix.row_major,
                Language::Hlsl | Language::Slang => !matrix.row_major,
                _ => false,
            };
            match matrix.stride {
                Some(own) if u64::from(own) != stride => Fault::new(
                    format!("is a `{ty}` with a stride of {own} bytes, and not {stride}"),
                    "use a matrix of four rows, pack it in a `vec4`, or move it to a std430 buffer",
                ),
                _ if is_row_major && matrix.rows != matrix.columns => Fault::new(
                    "is not square, and is row-major in SPIR-V",
                    "declare it with the other majority, or make it square",
                ),
                _ => return None,
            }
        }
        _ => return None,
    };
    Some((String::new(), fault))
}

/// What wgpu refuses of a group as a whole, and the index of the entry at fault.
pub(super) fn check_group(entries: &[Entry]) -> Option<(usize, Fault)> {
    let array = entries.iter().position(|entry| entry.count.is_some())?;
    let excludes_arrays = |entry: &Entry| match entry.ty {
        BindingType::Buffer { ty, is_dynamic, .. } => {
            is_dynamic || (ty == Buffer::Uniform && entry.count.is_none())
        }
        ty => ty == BindingType::ExternalTexture,
    };
    let other = entries.iter().find(|entry| excludes_arrays(entry))?.binding;
    let what = format!("is an array in a set with a uniform or dynamic buffer, at binding {other}");
    Some((array, Fault::new(what, "move the array to a set of its own")))
}

pub(super) fn check_pipeline(
    pipeline: &link::Pipeline,
    stages: &[Probed],
    errors: &mut Vec<Diagnostic>,
) {
    for field in pipeline.vertex_buffers.iter().flat_map(|buffer| &buffer.fields) {
        let mut formats = field.attributes.iter().map(|attribute| attribute.format);
        if let Some(format) = formats.find(|&format| vertex_format(format).is_none()) {
            let help = "with `vertex_format`, choose one that is not `SCALED`, and has 1, 2 or 4 \
                        channels if they are narrower than 32 bits";
            let fault = Fault::new(format!("has the format `{}`", format.name()), help);
            errors.push(fault.of(&format!("the vertex input `{}`", field.name), stages[0].unit));
        }
    }
    let [vertex, fragment] = stages else { return };
    if vertex.unit.entry.stage != Stage::Vertex {
        return;
    }
    for input in &fragment.unit.entry.inputs {
        let mut outputs = vertex.unit.entry.outputs.iter();
        let output = outputs.find(|output| output.location == input.location);
        if let Some(fault) = output.and_then(|output| mismatch(*vertex, output, *fragment, input)) {
            let error = fault.of(&format!("the input `{}`", input.name), fragment.unit);
            errors
                .push(error.note(format!("the vertex shader is {}", vertex.unit.shown.display())));
        }
    }
}

/// Vulkan lets the two sides of a location differ in these ways, and wgpu does not.
fn mismatch(vertex: Probed, output: &Varying, fragment: Probed, input: &Varying) -> Option<Fault> {
    let help = "declare it alike in both stages";
    if output.ty != input.ty {
        let what = format!("is a `{}`, and the vertex shader gives a `{}`", input.ty, output.ty);
        return Some(Fault::new(what, help));
    }
    let given = vertex.findings.interpolation.get(&vertex.unit.entry.name)?;
    let taken = fragment.findings.interpolation.get(&fragment.unit.entry.name)?;
    let sides = [taken.inputs.get(&input.location)?, given.outputs.get(&input.location)?];
    let [taken, given] = sides.map(|side| if side.is_empty() { "smooth" } else { side });
    let what = || format!("is `{taken}`, and the vertex shader's output is `{given}`");
    (taken != given).then(|| Fault::new(what(), help))
}
