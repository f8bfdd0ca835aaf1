//! The features that wgpu wants a device to have been created with.

use super::formats::{Guarantee, STORAGE_FORMATS};
use super::model::{BindingType, Buffer, Entry, Features, TextureAccess};
use crate::ir::{EntryPoint, Scope, Stage};
use crate::link;
use spirv::ExecutionMode;

/// Features of Vulkan, and those of wgpu that stand for them.
const FROM_VULKAN: [(&str, &str); 15] = [
    ("dualSrcBlend", "DUAL_SOURCE_BLENDING"),
    ("fragmentShaderBarycentric", "SHADER_BARYCENTRICS"),
    ("geometryShader", "PRIMITIVE_INDEX"),
    ("multiview", "MULTIVIEW"),
    ("rayQuery", "EXPERIMENTAL_RAY_QUERY"),
    ("shaderBufferFloat32AtomicAdd", "SHADER_FLOAT32_ATOMIC"),
    ("shaderBufferFloat32Atomics", "SHADER_FLOAT32_ATOMIC"),
    ("shaderBufferInt64Atomics", "SHADER_INT64_ATOMIC_ALL_OPS"),
    ("shaderClipDistance", "CLIP_DISTANCES"),
    ("shaderFloat16", "SHADER_F16"),
    ("shaderFloat64", "SHADER_F64"),
    ("shaderImageInt64Atomics", "TEXTURE_INT64_ATOMIC"),
    ("shaderInt16", "SHADER_I16"),
    ("shaderInt64", "SHADER_INT64"),
    ("shaderSharedInt64Atomics", "SHADER_INT64_ATOMIC_ALL_OPS"),
];

/// Adds what the code of an entry point needs.
pub(super) fn of_code(entry: &EntryPoint, features: &mut Features) {
    let needs = &entry.requirements;
    for feature in &needs.features {
        features.extend(FROM_VULKAN.iter().find(|row| row.0 == feature.name).map(|row| row.1));
    }
    let has_subgroups = needs.properties.iter().any(|one| one.name.starts_with("subgroup"));
    let mut modes = entry.execution_modes.iter().map(|one| one.mode);
    let rows = [
        (entry.push_constants.is_some(), "IMMEDIATES"),
        (has_subgroups, "SUBGROUP"),
        (has_subgroups && entry.stage == Stage::Vertex, "SUBGROUP_VERTEX"),
        (entry.scopes.barrier_execution.contains(&Scope::Subgroup), "SUBGROUP_BARRIER"),
        (modes.any(|mode| mode == ExecutionMode::EarlyFragmentTests), "SHADER_EARLY_DEPTH_TEST"),
    ];
    features.extend(rows.iter().filter(|row| row.0).map(|row| row.1));
}

/// Adds what a layout with this entry needs.
pub(super) fn of_entry(entry: &Entry, features: &mut Features) {
    const STORAGE: &str = "STORAGE_RESOURCE_BINDING_ARRAY";
    const ANY_INDEX: &str = "SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING";
    // naga can seldom tell that an index is uniform, so an array asks for any index.
    let as_array: &[&str] = match entry.ty {
        BindingType::Buffer { ty: Buffer::Uniform, .. } => {
            &["BUFFER_BINDING_ARRAY", "UNIFORM_BUFFER_BINDING_ARRAYS"]
        }
        BindingType::Buffer { .. } => &["BUFFER_BINDING_ARRAY", STORAGE, ANY_INDEX],
        BindingType::Sampler(_) | BindingType::Texture { .. } => {
            &["TEXTURE_BINDING_ARRAY", ANY_INDEX]
        }
        BindingType::StorageTexture { access, format, .. } => {
            of_storage_texture(access, format, features);
            &["TEXTURE_BINDING_ARRAY", STORAGE, "STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING"]
        }
        BindingType::AccelerationStructure { .. } => {
            features.insert("EXPERIMENTAL_RAY_QUERY");
            &["ACCELERATION_STRUCTURE_BINDING_ARRAY"]
        }
        BindingType::ExternalTexture => {
            features.insert("EXTERNAL_TEXTURE");
            &[]
        }
    };
    if entry.count.is_some() {
        features.extend(as_array);
    }
    let sees = |stage: Stage| entry.visibility & stage.flag() != 0;
    let rays = [Stage::RayGeneration, Stage::AnyHit, Stage::ClosestHit, Stage::Miss];
    let rows = [
        (entry.is_partial, "PARTIALLY_BOUND_BINDING_ARRAY"),
        (sees(Stage::Vertex) && entry.ty.is_writable(), "VERTEX_WRITABLE_STORAGE"),
        (sees(Stage::Task) || sees(Stage::Mesh), "EXPERIMENTAL_MESH_SHADER"),
        (rays.into_iter().any(sees), "EXPERIMENTAL_RAY_TRACING_PIPELINES"),
    ];
    features.extend(rows.iter().filter(|row| row.0).map(|row| row.1));
}

fn of_storage_texture(access: TextureAccess, format: &str, features: &mut Features) {
    let Some(format) = STORAGE_FORMATS.iter().find(|row| row.name == format) else { return };
    features.extend(format.feature);
    let is_guaranteed = match access {
        TextureAccess::WriteOnly => format.guarantee != Guarantee::Nothing,
        TextureAccess::ReadOnly => {
            !matches!(format.guarantee, Guarantee::Nothing | Guarantee::Write)
        }
        TextureAccess::ReadWrite => format.guarantee == Guarantee::Everything,
        // Only formats that are guaranteed to have atomics pass naga.
        TextureAccess::Atomic => true,
    };
    if !is_guaranteed {
        features.insert("TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES");
    }
}

/// What a pipeline's layout and vertex buffers need, beside what each of its shaders does.
pub(crate) fn pipeline_features(pipeline: &link::Pipeline) -> Features {
    let mut features = Features::new();
    for entry in pipeline.layout.sets.iter().flat_map(|set| set.wgpu.iter().flatten()) {
        of_entry(entry, &mut features);
    }
    let fields = pipeline.vertex_buffers.iter().flat_map(|buffer| &buffer.fields);
    if fields.flat_map(|field| &field.attributes).any(|one| one.format.storage().0.size() == 8) {
        features.insert("VERTEX_ATTRIBUTE_64BIT");
    }
    features
}
