//! Inputs, outputs, execution modes and scopes.

use super::{compile, entry};
use shaderbind::Target;
use shaderbind::ir::{Scope, Varying};

fn shown(varyings: &[Varying]) -> Vec<String> {
    let show = |it: &Varying| {
        let flags = [(it.is_arrayed, " arrayed"), (it.is_patch, " patch")];
        let flags = flags.into_iter().chain([(it.is_per_primitive, " primitive")]);
        let flags: String = flags.filter(|flag| flag.0).map(|flag| flag.1).collect();
        format!("{}.{} {} {}{flags}", it.location, it.component, it.ty, it.name)
    };
    varyings.iter().map(show).collect()
}

#[test]
fn blocks_and_structs_are_listed_by_member() {
    let text = "struct Pair { dvec3 wide; float narrow; };
        layout(location = 0) out Block { mat2 turn; layout(location = 5) vec2 uv; } block;
        layout(location = 4, component = 2) out float packed;
        layout(location = 6) out Pair pairs[2];
        layout(location = 12) out Nameless { int id; };
        void main() { gl_Position = vec4(gl_VertexIndex); packed = 1; }";
    let entry = entry("vert", "", text);
    let expected = [
        "0.0 mat2 block.turn",
        "4.2 float packed",
        "5.0 vec2 block.uv",
        "6.0 dvec3 pairs[0].wide",
        "8.0 float pairs[0].narrow",
        "9.0 dvec3 pairs[1].wide",
        "11.0 float pairs[1].narrow",
        "12.0 int id",
    ];
    assert_eq!((shown(&entry.outputs), entry.inputs.len()), (expected.map(String::from).into(), 0));
    assert_eq!(entry.outputs.iter().filter(|output| output.is_used).count(), 1);
}

#[test]
fn tessellation_has_an_extra_level_except_per_patch() {
    let text = "layout(vertices = 3) out;
        layout(location = 0) in vec2 a[][2];
        layout(location = 0) out Block { vec3 b; } block[];
        layout(location = 1) patch out float c[2];
        layout(location = 3) patch out Patch { int d; };
        void main() {}";
    let entry = entry("tesc", "", text);
    assert_eq!(shown(&entry.inputs), ["0.0 vec2[2] a arrayed"]);
    let expected = ["0.0 vec3 block.b arrayed", "1.0 float[2] c patch", "3.0 int d patch"];
    assert_eq!(shown(&entry.outputs), expected);
    let mode = &entry.execution_modes[0];
    assert_eq!((mode.mode, &mode.operands[..]), (spirv::ExecutionMode::OutputVertices, &[3][..]));
}

#[test]
fn mesh_outputs_and_per_vertex_inputs_have_an_extra_level() {
    let text = "layout(triangles, max_vertices = 3, max_primitives = 1) out;
        layout(location = 0) out vec4 a[];
        layout(location = 1) perprimitiveEXT out int b[];
        void main() {}";
    let outputs = entry("mesh", "EXT_mesh_shader", text).outputs;
    assert_eq!(shown(&outputs), ["0.0 vec4 a arrayed", "1.0 int b arrayed primitive"]);
    let text = "layout(location = 0) pervertexEXT in vec4 a[];
        layout(location = 1) in float b[3];
        void main() {}";
    let inputs = entry("frag", "EXT_fragment_shader_barycentric", text).inputs;
    assert_eq!(shown(&inputs), ["0.0 vec4 a arrayed", "1.0 float[3] b"]);
}

#[test]
fn workgroup_size_in_both_encodings() {
    let text = "layout(local_size_x = 8, local_size_y = 4, local_size_y_id = 7) in; void main() {}";
    for target in [Target::Vulkan1_0, Target::Vulkan1_3] {
        let shader = compile(target, "comp", "", text);
        let entry = &shader.reflection().entry_points[0];
        let workgroup = entry.workgroup_size.unwrap();
        assert_eq!((workgroup.size, workgroup.spec_ids), ([8, 4, 1], [None, Some(7), None]));
        assert_eq!(entry.execution_modes[0].operands, [8, 4, 1]);
        assert_eq!(entry.spec_constants.len(), 1);
    }
}

#[test]
fn scopes() {
    let text = "layout(binding = 0) buffer B { uint n; };
        void main() {
            barrier();
            subgroupMemoryBarrier();
            atomicAdd(n, subgroupAdd(clockRealtime2x32EXT().x));
        }";
    let extensions = "KHR_shader_subgroup_arithmetic EXT_shader_realtime_clock";
    let scopes = entry("comp", extensions, text).scopes;
    assert_eq!(scopes.barrier_execution, [Scope::Workgroup]);
    assert_eq!(scopes.barrier_memory, [Scope::Workgroup, Scope::Subgroup]);
    assert_eq!(scopes.atomic_memory, [Scope::Device]);
    assert_eq!(scopes.group_execution, [Scope::Subgroup]);
    assert_eq!(scopes.clock, [Scope::Device]);
}
