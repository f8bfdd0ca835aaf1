//! Inputs against the outputs before them.

use crate::Case;

const READS_UV: &str = "layout(location = 1) in vec2 uv; layout(location = 0) out vec2 o;
    void main() { o = uv; }";

fn between(output: &str, input: &str) -> Case {
    Case::pair(
        &format!("layout(location = 0) {output};"),
        &format!("layout(location = 0) {input};"),
    )
}

#[test]
fn an_input_needs_an_output() {
    Case::pair("layout(location = 0) out vec2 other;", READS_UV).fails(&[
        "the input at location 1 has no output before it",
        "shaders/a.vert declares no output at location 1",
        "shaders/b.frag declares `uv` as `in vec2` at location 1",
        "write it in shaders/a.vert",
        "in the pipeline `p`",
    ]);
    Case::pair("layout(location = 0) out vec2 uv;", READS_UV)
        .fails(&["`uv` as `out vec2` at location 0", "give both the same location"]);
    Case::pair(
        "layout(location = 1) out vec2 renamed; layout(location = 5) out int extra;",
        READS_UV,
    )
    .passes();
}

#[test]
fn an_input_that_is_never_read_needs_one_too() {
    Case::pair("", "layout(location = 0) in vec2 uv;")
        .fails(&["remove the input: it is never read"]);
}

#[test]
fn types_must_agree_and_interpolation_need_not() {
    Case::pair("layout(location = 1) out ivec2 cell;", READS_UV).fails(&[
        "have different types",
        "shaders/a.vert declares `cell` as `out ivec2` at location 1",
        "shaders/b.frag declares `uv` as `in vec2` at location 1",
        "give both the same type",
    ]);
    between("out int a", "flat in uint a").fails(&["`out int`", "`in uint`"]);
    between("out mediump int a", "flat in int a").passes();
}

#[test]
fn a_vector_may_be_wider_than_its_input_only() {
    between("out vec3 a", "in vec4 a").fails(&["`out vec3`", "`in vec4`"]);
    between("out vec3 a", "in float a").fails(&["different types"]);
    between("out vec4 a[2]", "in vec3 a[2]").fails(&["different types"]);
    between("out vec4 a", "in vec3 a").passes();
}

#[test]
fn matrices_and_arrays_match_as_wholes() {
    between("out mat2 a", "in vec2 a[2]").fails(&["`out mat2`", "`in vec2[2]`"]);
    between("out float a[3]", "in float a[2]").fails(&["different types"]);
    Case::pair("layout(location = 0) out mat2 m;", READS_UV)
        .fails(&["different places", "`out mat2`"]);
    between("out mat2x3 a[2]", "in mat2x3 b[2]").passes();
}

#[test]
fn components_are_matched_one_by_one() {
    let vert = "layout(location = 0) out vec2 a; layout(location = 0, component = 2) out float b;";
    Case::pair(vert, "layout(location = 0, component = 3) in float c;")
        .fails(&["location 0, component 3 has no output"]);
    Case::pair(vert, "layout(location = 0, component = 1) in float c;")
        .fails(&["different places"]);
    Case::pair(vert, "layout(location = 0, component = 2) in float c;").passes();
}

#[test]
fn blocks_match_by_their_members() {
    between("out V { vec3 n; vec2 uv; } v", "in V { vec3 n; vec4 uv; } f")
        .fails(&["`v.uv`", "`f.uv`"]);
    between("out V { vec3 n; vec2 uv; } v", "in W { vec3 a; vec2 b; } f").passes();
}

#[test]
fn tessellation_and_geometry_lose_their_outer_array() {
    let case = |tese: &str, geom: &str| {
        Case::declared(&[
            ("e.frag", "layout(location = 0) in vec2 c;"),
            ("a.vert", "layout(location = 0) out vec3 a;"),
            (
                "b.tesc",
                "layout(vertices = 3) out; layout(location = 0) in vec3 a[];
                 layout(location = 0) out vec3 b[]; layout(location = 1) patch out float level;",
            ),
            (
                "c.tese",
                &format!(
                    "layout(triangles) in; layout(location = 0) in vec3 b[];
                     layout(location = 1) {tese}; layout(location = 0) out vec4 d;"
                ),
            ),
            (
                "d.geom",
                &format!(
                    "layout(triangles) in; layout(points, max_vertices = 1) out;
                     layout(location = 0) {geom}; layout(location = 0) out vec2 c;"
                ),
            ),
        ])
    };
    case("patch in float level", "in vec4 d[]").passes();
    case("in float level[]", "in vec4 d[]").fails(&[
        "different rates",
        "`patch out float`",
        "c.tese",
    ]);
    case("patch in float level", "in ivec4 d[]").fails(&["c.tese", "d.geom", "`in ivec4`"]);
}

#[test]
fn mesh_outputs_keep_their_rate() {
    let case = |rate: &str| {
        let mesh = "#extension GL_EXT_mesh_shader : require
            layout(triangles, max_vertices = 3, max_primitives = 1) out;
            layout(location = 0) out vec3 n[]; layout(location = 1) perprimitiveEXT out vec4 c[];";
        let frag = format!(
            "#extension GL_EXT_mesh_shader : require
            layout(location = 0) in vec3 n; layout(location = 1) {rate} in vec4 c;"
        );
        Case::declared(&[("a.mesh", mesh), ("b.frag", &frag)])
    };
    case("").fails(&["different rates", "`perprimitiveEXT out vec4`"]);
    case("perprimitiveEXT").passes();
}

#[test]
fn a_passthrough_geometry_shader_hands_its_inputs_on() {
    let case = |location: u32| {
        let geom = "#extension GL_NV_geometry_shader_passthrough : require
            layout(triangles) in; layout(location = 0, passthrough) in V { vec2 uv; } v[];";
        let frag = format!("layout(location = {location}) in V {{ vec2 uv; }} v;");
        let vert = "layout(location = 0) out V { vec2 uv; } v;";
        Case::declared(&[("a.vert", vert), ("b.geom", geom), ("c.frag", &frag)])
    };
    case(0).passes();
    case(1).fails(&["no output before it"]);
}
