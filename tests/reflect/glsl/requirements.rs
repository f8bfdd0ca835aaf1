//! What the device must have.

use shaderbind::Target::{self, *};

#[track_caller]
fn needs(target: Target, stage: &str, extensions: &str, text: &str) -> String {
    let main = if text.contains("main") { "" } else { "void main() {}" };
    let shader = super::compile(target, stage, extensions, &format!("{text}\n{main}"));
    crate::needs(&shader.reflection().entry_points[0].requirements)
}

#[test]
fn the_version_of_spirv_sets_that_of_vulkan() {
    let found = [Vulkan1_0, Vulkan1_1, Vulkan1_2, Vulkan1_4].map(|it| needs(it, "vert", "", ""));
    assert_eq!(found, ["1.0", "1.1", "1.2", "1.3"]);
}

#[test]
fn a_core_feature_needs_no_extension() {
    let text = "layout(binding = 0) buffer B { uint8_t x; }; void main() { x = x; }";
    let [old, new] =
        [Vulkan1_0, Vulkan1_2].map(|it| needs(it, "comp", "EXT_shader_8bit_storage", text));
    assert!(
        old.starts_with("1.0 VK_KHR_8bit_storage VK_KHR_storage_buffer_storage_class "),
        "{old}"
    );
    assert_eq!(new, "1.2 storageBuffer8BitAccess");
}

#[test]
fn extensions_bring_their_dependencies() {
    let expected = "1.2 VK_KHR_acceleration_structure VK_KHR_deferred_host_operations \
                    VK_KHR_ray_tracing_pipeline accelerationStructure rayTracingPipeline";
    assert_eq!(needs(Vulkan1_2, "rgen", "EXT_ray_tracing", ""), expected);
}

#[test]
fn stages() {
    assert_eq!(needs(Vulkan1_0, "tese", "", "layout(quads) in;"), "1.0 tessellationShader");
    let text = "layout(points) in; layout(points, max_vertices = 1) out;";
    assert_eq!(needs(Vulkan1_0, "geom", "", text), "1.0 geometryShader");
    assert_eq!(
        needs(Vulkan1_2, "task", "EXT_mesh_shader", ""),
        "1.2 VK_EXT_mesh_shader taskShader"
    );
}

#[test]
fn writable_resources_outside_compute() {
    let text = "layout(binding = 0) buffer B { float x; }; void main() { float y = x; }";
    assert_eq!(needs(Vulkan1_0, "frag", "", text), "1.0 fragmentStoresAndAtomics");
    assert_eq!(needs(Vulkan1_0, "vert", "", text), "1.0 vertexPipelineStoresAndAtomics");
    assert_eq!(needs(Vulkan1_0, "comp", "", text), "1.0");
    assert_eq!(needs(Vulkan1_0, "frag", "", &format!("readonly {text}")), "1.0");
}

#[test]
fn layouts_show_only_in_offsets() {
    let (scalar, standard) = ("1.2 scalarBlockLayout", "1.2 uniformBufferStandardLayout");
    for (block, expected) in [
        ("std140) uniform B { float a[2]; mat2 b; vec3 c; float d; }", "1.2"),
        ("std430) uniform B { float a[2]; }", standard),
        ("std430) uniform B { mat2 a; }", standard),
        ("std430) buffer B { float a[2]; vec3 b[]; }", "1.2"),
        ("scalar) buffer B { float a; vec3 b; }", "1.2"),
        ("scalar) buffer B { vec2 a; vec3 b; }", scalar),
        ("scalar) buffer B { vec3 a[]; }", scalar),
        ("scalar) buffer B { vec3 a[1]; float b; }", scalar),
        ("scalar) uniform B { mat3 a; }", scalar),
    ] {
        let text = format!("layout(binding = 0, {block};");
        assert_eq!(needs(Vulkan1_2, "comp", "EXT_scalar_block_layout", &text), expected, "{block}");
    }
    let text = "layout(binding = 0, scalar) buffer B { float a; vec3 b; };";
    let found = needs(Vulkan1_0, "comp", "EXT_scalar_block_layout", text);
    assert_eq!(found, "1.0 VK_KHR_relaxed_block_layout");
}

#[test]
fn dynamic_indexing() {
    let text = "layout(binding = 0) uniform sampler2D maps[2];
        layout(binding = 1) uniform B { int which[2]; } blocks[2];
        void main() { int i = 0; texture(maps[MAP], vec2(blocks[BLOCK].which[i])); }";
    let with = |map, block| {
        needs(Vulkan1_0, "frag", "", &text.replace("MAP", map).replace("BLOCK", block))
    };
    assert_eq!(with("1", "1"), "1.0");
    assert_eq!(with("i", "1"), "1.0 shaderSampledImageArrayDynamicIndexing");
    assert_eq!(with("1", "i"), "1.0 shaderUniformBufferArrayDynamicIndexing");
}

#[test]
fn atomics_need_the_feature_of_their_memory() {
    let extensions = "EXT_shader_atomic_int64 ARB_gpu_shader_int64 EXT_shader_atomic_float";
    let text = "shared uint64_t n; void main() { atomicAdd(n, 1ul); }";
    assert_eq!(
        needs(Vulkan1_2, "comp", extensions, text),
        "1.2 shaderInt64 shaderSharedInt64Atomics"
    );
    let text = "layout(binding = 0, r32f) uniform image2D sum;
        void main() { imageAtomicAdd(sum, ivec2(0), 1.0); }";
    let expected = "1.2 VK_EXT_shader_atomic_float shaderImageFloat32AtomicAdd";
    assert_eq!(needs(Vulkan1_2, "comp", extensions, text), expected);
}

#[test]
fn subgroup_operations() {
    let extensions = "KHR_shader_subgroup_arithmetic EXT_shader_subgroup_extended_types_int64 \
                      ARB_gpu_shader_int64";
    let expected = "1.2 shaderInt64 shaderSubgroupExtendedTypes \
                    subgroupSupportedOperations=VK_SUBGROUP_FEATURE_ARITHMETIC_BIT \
                    subgroupSupportedOperations=VK_SUBGROUP_FEATURE_BASIC_BIT \
                    subgroupSupportedStages=VK_SHADER_STAGE_VERTEX_BIT";
    assert_eq!(needs(Vulkan1_2, "vert", extensions, "void main() { subgroupAdd(1ul); }"), expected);
}

#[test]
fn scopes_of_clocks_and_memory() {
    let found = needs(Vulkan1_2, "comp", "ARB_shader_clock", "void main() { clock2x32ARB(); }");
    assert_eq!(found, "1.2 VK_KHR_shader_clock shaderSubgroupClock");
    let text = "#pragma use_vulkan_memory_model
        layout(binding = 0) buffer B { uint n; };
        void main() { atomicAdd(n, 1, gl_ScopeDevice, 0, 0); }";
    let found = needs(Vulkan1_2, "comp", "KHR_memory_scope_semantics", text);
    assert_eq!(found, "1.2 vulkanMemoryModel vulkanMemoryModelDeviceScope");
}

#[test]
fn what_no_capability_declares() {
    assert_eq!(needs(Vulkan1_3, "comp", "", "layout(local_size_x_id = 0) in;"), "1.3 maintenance4");
    let text = "layout(location = 0, index = 1) out vec4 factor;";
    assert_eq!(needs(Vulkan1_0, "frag", "", text), "1.0 dualSrcBlend");
    let found = needs(Vulkan1_2, "comp", "EXT_null_initializer", "shared uint n = {};");
    let expected =
        "1.2 VK_KHR_zero_initialize_workgroup_memory shaderZeroInitializeWorkgroupMemory";
    assert_eq!(found, expected);
}
