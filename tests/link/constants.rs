//! Push constants and specialization constants.

use crate::Case;

fn push(vert: &str, frag: &str) -> Case {
    let block = |members| {
        format!("struct S {{ vec2 p; vec2 q; }}; layout(push_constant) uniform P {{ {members} }};")
    };
    Case::pair(&block(vert), &block(frag))
}

#[test]
fn push_constants_overlap_with_one_type() {
    push("mat4 model;", "vec4 color;").fails(&[
        "push constants of different types overlap",
        "shaders/a.vert declares `P.model` as `mat4` at offset 0",
        "shaders/b.frag declares `P.color` as `vec4` at offset 0",
        "layout(offset = ...)",
    ]);
    push("mat4 model;", "layout(offset = 60) float x;").fails(&["at offset 60"]);
    push("mat4 model;", "layout(offset = 64) vec4 color;").passes();
    push("mat4 model; int a;", "mat4 renamed;").passes();
}

#[test]
fn push_constants_are_compared_within_structs_and_arrays() {
    push("S s;", "vec2 a; ivec2 b;").fails(&["`P.s.q`", "`P.b`"]);
    push("S s;", "vec2 a; vec2 b;").passes();
    push("float w[2]; int n;", "float w[4];").fails(&["`P.n`", "`float[4]`"]);
    push("S s[2];", "S s[4];").passes();
}

#[test]
fn swapped_push_constants_are_found() {
    push("float time; float scale;", "float scale; float time;")
        .fails(&["different offsets", "`P.scale`"]);
    push("float scale;", "layout(offset = 4) float scale;").passes();
}

#[test]
fn a_specialization_id_has_one_type() {
    let case = |frag: &str| Case::pair("layout(constant_id = 3) const int STEPS = 4;", frag);
    case("layout(constant_id = 3) const float GAIN = 4.0;").fails(&[
        "constant 3 has two types",
        "shaders/a.vert declares `STEPS` as `int`",
        "shaders/b.frag declares `GAIN` as `float`",
        "its own id",
    ]);
    case("layout(constant_id = 4) const float GAIN = 4.0;").passes();
    case("layout(constant_id = 3) const int COUNT = 4;").passes();
    case("layout(constant_id = 3) const int STEPS = 8;").warns(&["two defaults", "4 by default"]);
}

#[test]
fn a_workgroup_size_can_share_its_id() {
    let source = "layout(local_size_x_id = 0) in; layout(constant_id = 0) const int BLOCK = 32;";
    Case::new(&[("a.comp", source)]).passes();
}

#[test]
fn a_push_is_split_only_around_the_members_of_another_stage() {
    let pushed = |vert: &str, frag: &str| {
        let generated = push(vert, frag).with(|build| build.ash(true)).passes().project.generated();
        let calls = generated.split("layout.push(device, commands, 0x11, ").skip(1);
        calls.map(|call| call.split(',').next().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(pushed("vec3 a; vec3 b; mat3 m;", "vec3 a;"), "0..80 0..12");
    assert_eq!(pushed("vec3 a; vec3 b;", "layout(offset = 12) float c;"), "0..12 16..28 12..16");
    assert_eq!(pushed("float w[1]; vec4 v;", "float w[2];"), "0..4 16..32 0..8");
}
