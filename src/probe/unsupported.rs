//! Finds the instructions that wgpu's reader of SPIR-V, which is naga, is known to refuse.

use super::instructions::{for_each, string};
use super::{Findings, Refusal};
use spirv::{Capability as C, Decoration, Op};
use std::collections::BTreeSet;

const CAPABILITIES: [C; 35] = [
    C::Shader,
    C::Matrix,
    C::Geometry,
    C::MultiView,
    C::ClipDistance,
    C::CullDistance,
    C::SampleRateShading,
    C::DerivativeControl,
    C::FragmentBarycentricKHR,
    C::VulkanMemoryModel,
    C::Int8,
    C::Int16,
    C::Int64,
    C::Float16,
    C::Float64,
    C::Int64Atomics,
    C::AtomicFloat32AddEXT,
    C::StorageBuffer16BitAccess,
    C::UniformAndStorageBuffer16BitAccess,
    C::ImageQuery,
    C::Image1D,
    C::Sampled1D,
    C::ImageCubeArray,
    C::SampledCubeArray,
    C::StorageImageExtendedFormats,
    C::StorageImageMultisample,
    C::GroupNonUniform,
    C::GroupNonUniformArithmetic,
    C::GroupNonUniformBallot,
    C::GroupNonUniformShuffle,
    C::GroupNonUniformShuffleRelative,
    C::GroupNonUniformVote,
    C::RuntimeDescriptorArray,
    C::StorageBufferArrayDynamicIndexing,
    C::UniformBufferArrayDynamicIndexing,
];

const EXTENSIONS: [&str; 8] = [
    "SPV_EXT_descriptor_indexing",
    "SPV_EXT_shader_atomic_float_add",
    "SPV_KHR_16bit_storage",
    "SPV_KHR_fragment_shader_barycentric",
    "SPV_KHR_multiview",
    "SPV_KHR_non_semantic_info",
    "SPV_KHR_storage_buffer_storage_class",
    "SPV_KHR_vulkan_memory_model",
];

const DO_WITHOUT: &str = "do without it, or write the shader in WGSL, where wgpu can do more";

pub(super) fn read(words: &[u32], findings: &mut Findings) {
    let mut is_in_function = false;
    let mut specialized = BTreeSet::new();
    let mut lacks_capability = false;
    for_each(words, &mut |op, operands| {
        let (cause, help) = match (op, operands) {
            (Op::Function | Op::FunctionEnd, _) => return is_in_function = op == Op::Function,
            (Op::Decorate, &[_, decoration, ..]) => {
                return findings.features.extend(match Decoration::from_u32(decoration) {
                    Some(Decoration::Coherent) => Some("MEMORY_DECORATION_COHERENT"),
                    Some(Decoration::Volatile) => Some("MEMORY_DECORATION_VOLATILE"),
                    _ => None,
                });
            }
            (Op::Capability, &[number]) => match C::from_u32(number) {
                Some(capability) if CAPABILITIES.contains(&capability) => return,
                // Its instruction has the better message.
                Some(C::DemoteToHelperInvocation) => return lacks_capability = true,
                Some(C::DrawParameters) => {
                    lacks_capability = true;
                    let help = "pass the base vertex, base instance or draw index in push constants; in Slang, \
                        use `SV_VulkanVertexID` and `SV_VulkanInstanceID`";
                    ("it has the SPIR-V capability `DrawParameters`".into(), help)
                }
                capability => {
                    lacks_capability = true;
                    let name = capability.map_or(number.to_string(), |known| format!("{known:?}"));
                    (format!("it has the SPIR-V capability `{name}`"), DO_WITHOUT)
                }
            },
            // An extension is mostly there for a capability, and one message is enough.
            (Op::Extension, _) => match string(operands).0 {
                name if lacks_capability || EXTENSIONS.contains(&name.as_str()) => return,
                name => (format!("it has the extension `{}`", name.escape_debug()), DO_WITHOUT),
            },
            (Op::Line, _) if !is_in_function => {
                ("it has line numbers".into(), "compile it with `debug_info(false)`")
            }
            (Op::SpecConstantOp, _) => (
                "it computes a constant from a specialization constant".into(),
                "copy the constant to a variable that is not `const` before any arithmetic, or \
                 make it a macro and use `variants`",
            ),
            (Op::SpecConstantComposite | Op::ExecutionModeId, _) => (
                "it makes a vector or a workgroup size from specialization constants".into(),
                "build the vector from variables that are not `const`; give the size by a macro \
                 and `variants`, not by `local_size_x_id`, and target Vulkan 1.2",
            ),
            (Op::DemoteToHelperInvocation | Op::TerminateInvocation, _) => (
                "it has `demote`, or `discard` in the form of Vulkan 1.3".into(),
                "use `discard`, and compile it with `target(Target::Vulkan1_2)`, which is the default",
            ),
            (Op::SpecConstant, &[_, id, ..]) => {
                specialized.insert(id);
                return;
            }
            (Op::TypeArray, [_, _, len]) if specialized.contains(len) => (
                "it has an array whose length is a specialization constant".into(),
                "give the length by a macro, and use `variants`",
            ),
            (Op::CopyLogical, _) => (
                "it copies a struct or an array to or from a buffer in the form of Vulkan 1.2"
                    .into(),
                "compile it with `target(Target::Vulkan1_1)`",
            ),
            (Op::ImageTexelPointer, _) => ("it has an atomic on an image".into(), DO_WITHOUT),
            _ => return,
        };
        if findings.refusals.iter().all(|known| known.cause != cause) {
            findings.refusals.push(Refusal { cause, help });
        }
    });
}
