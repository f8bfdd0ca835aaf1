//! What one entry point needs, beyond what its module's capabilities show.

use super::needs::{Demand::*, Needs, Source::*};
use crate::ir::{Access, Binding, DescriptorKind, EntryPoint, Scope, Stage, Type};
use crate::reflect::bodies::INDEXED;
use crate::reflect::module::Module;
use crate::reflect::usage::Usage;
use spirv::{Capability, ExecutionMode, Op, StorageClass};

/// `bound` has the variable behind each of the entry point's bindings.
pub(in crate::reflect) fn of_entry_point(
    module: &Module,
    usage: &Usage,
    entry: &EntryPoint,
    bound: &[u32],
) -> Needs {
    let mut needs = Needs::default();
    of_stage(&mut needs, module, entry.stage);
    of_modes(&mut needs, entry);
    of_scopes(&mut needs, module, usage, entry);
    for (binding, &id) in entry.bindings.iter().zip(bound) {
        of_binding(&mut needs, binding, usage.has(id, INDEXED));
        if binding.access != Access::ReadOnly && (binding.is_used || usage.is_listed(id)) {
            of_stores(&mut needs, entry.stage);
        }
    }
    // 06333 and 06330. naga declares the capabilities for buffers, but not these.
    for (size, capability) in
        [(2, Capability::StoragePushConstant16), (1, Capability::StoragePushConstant8)]
    {
        if entry.push_constants.as_ref().is_some_and(|block| has_scalar(&block.contents, size)) {
            needs.capability(capability);
        }
    }
    if entry.stage == Stage::Fragment && entry.outputs.iter().any(|output| output.index != 0) {
        needs.add(Core(0), Feature("dualSrcBlend", "Features"));
    }
    let is_zeroed = |&id: &u32| {
        let variable = module.definition(id);
        let initializer = if variable.op == Some(Op::Variable) { 4 } else { 5 };
        variable.word(3) == StorageClass::Workgroup as u32 && variable.word(initializer) != 0
    };
    if usage.variables.iter().any(is_zeroed) {
        let structure = "ZeroInitializeWorkgroupMemoryFeatures";
        let feature = Feature("shaderZeroInitializeWorkgroupMemory", structure);
        needs.add(Ext("KHR_zero_initialize_workgroup_memory"), feature);
    }
    needs
}

/// Whether a type holds numbers of `size` bytes.
fn has_scalar(ty: &Type, size: u32) -> bool {
    match ty {
        Type::Scalar(scalar) => scalar.size() == size,
        Type::Vector(vector) => vector.scalar.size() == size,
        Type::Matrix(matrix) => matrix.scalar.size() == size,
        Type::Array(array) => has_scalar(&array.element, size),
        Type::Struct(block) => block.members.iter().any(|member| has_scalar(&member.ty, size)),
        Type::Pointer(_) | Type::Opaque(_) => false,
    }
}

fn of_stage(needs: &mut Needs, module: &Module, stage: Stage) {
    match stage {
        Stage::TessellationControl | Stage::TessellationEvaluation => {
            needs.capability(Capability::Tessellation);
        }
        Stage::Geometry => needs.capability(Capability::Geometry),
        Stage::Task | Stage::Mesh => {
            let name = if stage == Stage::Task { "taskShader" } else { "meshShader" };
            match module.capabilities.contains(&Capability::MeshShadingNV) {
                true => needs.add(Ext("NV_mesh_shader"), Feature(name, "MeshShaderFeaturesNV")),
                false => needs.add(Ext("EXT_mesh_shader"), Feature(name, "MeshShaderFeaturesEXT")),
            }
        }
        _ => {}
    }
    if module.capabilities.contains(&Capability::FragmentShadingRateKHR) {
        let name = match stage {
            Stage::Vertex | Stage::Geometry | Stage::Mesh => "primitiveFragmentShadingRate",
            _ => "pipelineFragmentShadingRate",
        };
        needs
            .add(Ext("KHR_fragment_shading_rate"), Feature(name, "FragmentShadingRateFeaturesKHR"));
    }
}

fn of_modes(needs: &mut Needs, entry: &EntryPoint) {
    use ExecutionMode::*;
    for mode in &entry.execution_modes {
        match (mode.mode, &mode.operands[..]) {
            // 06434
            (LocalSizeId, _) => {
                needs.add(Ext("KHR_maintenance4"), Feature("maintenance4", "Maintenance4Features"));
            }
            (
                DenormPreserve
                | DenormFlushToZero
                | SignedZeroInfNanPreserve
                | RoundingModeRTE
                | RoundingModeRTZ,
                [width @ (16 | 32 | 64)],
            ) => {
                let name = format!("shader{:?}Float{width}", mode.mode);
                needs.add(Ext("KHR_shader_float_controls"), Property(&name, "VK_TRUE"));
            }
            _ => {}
        }
    }
}

fn of_scopes(needs: &mut Needs, module: &Module, usage: &Usage, entry: &EntryPoint) {
    let scopes = &entry.scopes;
    let orders =
        |scope| scopes.barrier_memory.contains(&scope) || scopes.atomic_memory.contains(&scope);
    // 06266 and 06265
    if orders(Scope::QueueFamily) {
        needs.capability(Capability::VulkanMemoryModel);
    }
    if orders(Scope::Device)
        && (orders(Scope::QueueFamily)
            || module.capabilities.contains(&Capability::VulkanMemoryModel))
    {
        needs.capability(Capability::VulkanMemoryModelDeviceScope);
    }
    // 06267 and 06268
    for &scope in &scopes.clock {
        let name = if scope == Scope::Device { "shaderDeviceClock" } else { "shaderSubgroupClock" };
        needs.add(Ext("KHR_shader_clock"), Feature(name, "ShaderClockFeaturesKHR"));
    }
    // 06275
    if usage.effects.extended_group_types {
        let feature = Feature("shaderSubgroupExtendedTypes", "ShaderSubgroupExtendedTypesFeatures");
        needs.add(Ext("KHR_shader_subgroup_extended_types"), feature);
    }
    // 06343. Every device has group operations in compute shaders.
    if scopes.group_execution.contains(&Scope::Subgroup) && entry.stage != Stage::Compute {
        needs.add(Core(1), Property("subgroupSupportedStages", stage_bit(entry.stage)));
    }
    // 06342
    if usage.effects.quad_operations && !matches!(entry.stage, Stage::Compute | Stage::Fragment) {
        needs.add(Core(1), Property("subgroupQuadOperationsInAllStages", "VK_TRUE"));
    }
}

fn of_binding(needs: &mut Needs, binding: &Binding, is_indexed: bool) {
    use DescriptorKind::*;
    if binding.count.is_none() {
        needs.capability(Capability::RuntimeDescriptorArray);
    }
    // glslang does not declare these capabilities, though it should.
    if binding.is_array && is_indexed {
        needs.capability(match binding.kind {
            UniformBuffer => Capability::UniformBufferArrayDynamicIndexing,
            StorageBuffer => Capability::StorageBufferArrayDynamicIndexing,
            Sampler | CombinedImageSampler | SampledImage => {
                Capability::SampledImageArrayDynamicIndexing
            }
            StorageImage => Capability::StorageImageArrayDynamicIndexing,
            UniformTexelBuffer => Capability::UniformTexelBufferArrayDynamicIndexing,
            StorageTexelBuffer => Capability::StorageTexelBufferArrayDynamicIndexing,
            InputAttachment => Capability::InputAttachmentArrayDynamicIndexing,
            Tensor => Capability::StorageTensorArrayDynamicIndexingARM,
            AccelerationStructure => return,
        });
    }
}

/// 06340 and 06341: the declaration counts, even if nothing is written.
fn of_stores(needs: &mut Needs, stage: Stage) {
    let name = match stage {
        Stage::Fragment => "fragmentStoresAndAtomics",
        Stage::Vertex
        | Stage::TessellationControl
        | Stage::TessellationEvaluation
        | Stage::Geometry => "vertexPipelineStoresAndAtomics",
        _ => return,
    };
    needs.add(Core(0), Feature(name, "Features"));
}

fn stage_bit(stage: Stage) -> &'static str {
    match stage {
        Stage::Vertex => "VK_SHADER_STAGE_VERTEX_BIT",
        Stage::TessellationControl => "VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT",
        Stage::TessellationEvaluation => "VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT",
        Stage::Geometry => "VK_SHADER_STAGE_GEOMETRY_BIT",
        Stage::Task => "VK_SHADER_STAGE_TASK_BIT_EXT",
        Stage::Mesh => "VK_SHADER_STAGE_MESH_BIT_EXT",
        Stage::Fragment => "VK_SHADER_STAGE_FRAGMENT_BIT",
        Stage::Compute => "VK_SHADER_STAGE_COMPUTE_BIT",
        Stage::RayGeneration => "VK_SHADER_STAGE_RAYGEN_BIT_KHR",
        Stage::Intersection => "VK_SHADER_STAGE_INTERSECTION_BIT_KHR",
        Stage::AnyHit => "VK_SHADER_STAGE_ANY_HIT_BIT_KHR",
        Stage::ClosestHit => "VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR",
        Stage::Miss => "VK_SHADER_STAGE_MISS_BIT_KHR",
        Stage::Callable => "VK_SHADER_STAGE_CALLABLE_BIT_KHR",
    }
}
