//! What stages say of one binding.

use crate::Case;

fn both(vert: &str, frag: &str) -> Case {
    Case::pair(&format!("layout(binding = 0) {vert};"), &format!("layout(binding = 0) {frag};"))
}

#[test]
fn one_binding_has_one_kind() {
    both("uniform Camera { mat4 view; } camera", "uniform sampler2D albedo").fails(&[
        "set 0, binding 0 has two kinds",
        "shaders/a.vert declares `camera` as a uniform buffer",
        "shaders/b.frag declares `albedo` as a combined image sampler",
        "give each a binding of its own",
    ]);
    both("uniform texture2D image", "uniform sampler nearest").passes();
    both("uniform texture2D image", "uniform sampler2D image").passes();
    Case::pair(
        "layout(binding = 0) uniform Camera { mat4 view; };",
        "layout(set = 1, binding = 0) uniform sampler2D albedo;",
    )
    .passes();
}

#[test]
fn one_binding_has_one_count() {
    let case = || both("uniform sampler2D maps[2]", "uniform sampler2D maps[4]");
    case().fails(&["two counts", "a.vert", "array of 2", "b.frag", "array of 4", "b.count(4)"]);
    case().with(|build| build.binding("maps", |b| b.count(4))).passes();
    both("uniform sampler2D maps[4]", "uniform sampler2D other[4]").passes();
}

#[test]
fn an_unsized_array_that_a_stage_never_uses_has_any_count() {
    let reads = |index: u32| {
        format!(
            "layout(binding = 0) uniform sampler2D maps[]; layout(location = 0) out ivec2 o;
            void main() {{ o = textureSize(maps[{index}], 0); }}"
        )
    };
    let passed = Case::pair("layout(binding = 0) uniform sampler2D maps[];", &reads(3)).passes();
    passed.project.run("assert_eq!(shaders::p::LAYOUT.pool_sizes[0].count, 4);");
    Case::pair(&reads(0), &reads(3)).fails(&["two counts", "highest constant index"]);
}

#[test]
fn each_stage_can_have_its_own_elements_of_an_array_of_buffers() {
    let meshes = "buffer Mesh { int count; vec4 data[]; } meshes[8]";
    both(meshes, "buffer Material { vec4 tint; int count; } materials[8]").passes();
    both(meshes, "buffer Mesh { vec4 tint; int count; } meshes[8]").fails(&["`Mesh.count`"]);
}

#[test]
fn padding_is_no_member() {
    let block = "uniform U { mat4 m; float _pad0; float x; }";
    both(block, "uniform U { vec4 _pad0[4]; float _pad1; float x; }").passes();
    both(block, "uniform U { vec4 _pad0[4]; float x; }").fails(&["`U.x`"]);
}

#[test]
fn a_member_has_one_offset() {
    let camera = "uniform Camera { mat4 view; vec3 eye; }";
    both(camera, "uniform Eye { vec3 eye; }").fails(&[
        "give one member two offsets",
        "shaders/a.vert declares `Camera.eye` as `vec3` at offset 64",
        "shaders/b.frag declares `Eye.eye` as `vec3` at offset 0",
        "declare the block once",
    ]);
    both(camera, "uniform Eye { layout(offset = 64) vec3 eye; }").passes();
    both(camera, "uniform Camera { mat4 view; }").passes();
}

#[test]
fn a_member_has_one_type() {
    both("uniform U { int n; }", "uniform U { float n; }").fails(&[
        "two types",
        "`int`",
        "`float`",
    ]);
    both("uniform U { mat4 m; }", "uniform U { layout(row_major) mat4 m; }")
        .fails(&["`row_major mat4`"]);
    both("buffer B { float f[]; }", "layout(std140) buffer B { float f[]; }")
        .fails(&["stride of 4", "stride of 16"]);
}

#[test]
fn only_the_last_array_can_be_a_prefix() {
    both("uniform U { vec4 a[2]; int x; }", "uniform U { vec4 a[4]; }")
        .fails(&["`vec4[2]`", "`vec4[4]`"]);
    both("uniform U { vec4 a[2]; }", "uniform U { vec4 a[4]; int x; }").passes();
    both("buffer B { vec4 a[]; }", "buffer B { vec4 a[4]; }").passes();
}

#[test]
fn nested_structs_are_compared() {
    let lights = |members: &str| {
        format!("struct L {{ {members} }}; layout(binding = 0) buffer B {{ L lights[]; }};")
    };
    Case::pair(&lights("vec4 at; vec4 color;"), &lights("vec4 color; vec4 at;"))
        .fails(&["`B.lights[0].color` as `vec4` at offset 16", "at offset 0"]);
    Case::pair(&lights("vec4 at; vec4 color;"), &lights("vec4 at;"))
        .fails(&["stride of 32", "stride of 16"]);
    Case::pair(&lights("vec4 at; vec4 color;"), &lights("vec4 at; vec4 unused;")).passes();
}

#[test]
fn a_buffer_can_have_several_views() {
    let views = "layout(binding = 0) buffer F { float data[]; } f;
        layout(binding = 0) buffer U { uint data[]; } u;";
    Case::pair(views, views).passes();
    both("buffer F { float data[]; } f", "buffer U { uvec4 data[]; } u").passes();
    Case::pair(views, "layout(binding = 0) buffer U { int data[]; } u;")
        .fails(&["`uint`", "`int`"]);
}

#[test]
fn a_third_stage_is_checked_against_both() {
    let geom = "layout(points) in; layout(points, max_vertices = 1) out;
        layout(binding = 0) uniform U { layout(offset = 16) int b; };";
    Case::declared(&[
        ("a.vert", "layout(binding = 0) uniform U { int a; };"),
        ("b.geom", geom),
        ("c.frag", "layout(binding = 0) uniform U { layout(offset = 32) int b; };"),
    ])
    .fails(&["b.geom declares", "c.frag declares"]);
}

#[test]
fn a_collision_within_a_shader_leaves_its_types() {
    let case = |body: &str| {
        let source = format!(
            "layout(binding = 0) buffer Out {{ vec4 v; }} result;
            layout(binding = 0) uniform sampler2D map; void main() {{ result.v = {body}; }}"
        );
        Case::new(&[("a.comp", &source)])
    };
    let both_used = "textureLod(map, vec2(0), 0)";
    let warned = case(both_used).warns(&["two kinds", "`result`", "`map`", "no pipeline"]);
    assert!(warned.project.generated().contains("pub struct Out"));
    case(both_used).with(|build| build.pipeline("p", ["a.comp"])).fails(&["two kinds"]);
    case("vec4(1)").passes();
}

#[test]
fn a_block_of_two_thousand_members_gives_one_error() {
    let members: String = (0..2000).map(|i| format!("float m{i};")).collect();
    let block = |head: &str, tail: &str| format!("buffer B {{ {head} {members} {tail} }}");
    both(&block("", ""), &block("float extra;", "")).fails(&["`B.m0`"]);
    both(&block("", ""), &block("", "float extra;")).passes();
}

#[cfg(feature = "shaderc")]
#[test]
fn an_hlsl_matrix_is_the_glsl_matrix_with_its_bytes() {
    let case = |matrix: &str| {
        let vert = "[[vk::binding(0)]] cbuffer Camera { float4x3 view; };
            float4 main() : SV_Position { return float4(view[0], 1); }";
        let frag = format!("layout(binding = 0) uniform Camera {{ {matrix} view; }};");
        Case::declared(&[("a.vert.hlsl", vert), ("b.frag", &frag)])
            .with(|build| build.hlsl_compiler(shaderbind::HlslCompiler::Shaderc))
    };
    case("mat3x4").passes();
    case("mat4x3").fails(&["two types", "a.vert.hlsl", "b.frag"]);
}

/// Two stages that each read `value` from their own declaration of one binding.
fn both_read(vert: [&str; 2], frag: [&str; 2]) -> Case {
    let [vert, frag] = [vert, frag].map(|[declaration, value]| {
        format!(
            "layout(binding = 0) uniform {declaration}; layout(location = 0) out vec4 o;
            void main() {{ o = vec4({value}); }}"
        )
    });
    Case::pair(&vert, &frag)
}

#[test]
fn images_that_no_one_view_fits_are_a_warning() {
    let flat = ["sampler2D height", "textureSize(height, 0).x"];
    both_read(flat, ["samplerCube sky", "textureSize(sky, 0).x"]).warns(&[
        "set 0, binding 0",
        "a.vert declares `height` as a `D2` image",
        "b.frag declares `sky` as a `Cube` image",
    ]);
    both_read(flat, ["sampler2DShadow depth", "textureSize(depth, 0).x"]).passes();
    both_read(flat, ["samplerCube sky", "0"]).passes();
    both_read(
        ["sampler2D flats[8]", "textureSize(flats[0], 0).x"],
        ["samplerCube cubes[8]", "textureSize(cubes[1], 0).x"],
    )
    .passes();
}

#[test]
fn unrelated_blocks_at_one_binding_are_a_warning() {
    let camera = ["Camera { mat4 view; }", "view[0]"];
    let warned = both_read(camera, ["Material { vec4 tint; }", "tint"]).warns(&[
        "two unrelated blocks share set 0, binding 0",
        "a.vert declares `Camera.view`",
        "b.frag declares `Material.tint`",
    ]);
    assert!(warned.project.generated().contains("const PIPELINE"));
    both_read(camera, ["Material { layout(offset = 64) vec4 tint; }", "tint"]).passes();
    both_read(camera, ["Words { uvec4 words[2]; }", "words[0]"]).passes();
    both_read(camera, ["Camera { vec4 pad[4]; float fog; }", "fog"]).passes();
    both_read(camera, ["Camera { int mode; }", "mode"]).warns(&["`Camera.view`", "`Camera.mode`"]);
}
