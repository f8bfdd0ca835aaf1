//! Which files form a pipeline, and what happens when they do not fit.

use crate::Case;

const NEEDS_UV: &str = "layout(location = 0) in vec2 uv;";
const GIVES_UV: &str = "layout(location = 0) out vec2 uv;";
const MESH: &str = "#extension GL_EXT_mesh_shader : require
    layout(triangles, max_vertices = 3, max_primitives = 1) out;";
const TESC: &str = "layout(vertices = 3) out;";
const TESE: &str = "layout(triangles) in;";
const RAYS: &str = "#extension GL_EXT_ray_tracing : require";

#[test]
fn a_stem_that_does_not_fit_is_a_warning() {
    Case::new(&[("fx/a.vert", ""), ("fx/a.frag", NEEDS_UV)]).warns(&[
        "`fx/a` gets no pipeline layout",
        "shaders/fx/a.vert declares no output",
        "shaders/fx/a.frag declares `uv`",
        ".pipeline(\"name\", [\"fx/a.vert\", ...])",
    ]);
}

#[test]
fn a_declared_pipeline_answers_the_warning() {
    let files = [("a.vert", ""), ("a.frag", NEEDS_UV), ("full.vert", GIVES_UV)];
    Case::new(&files).with(|b| b.pipeline("post/a", ["./full.vert", "shaders/a.frag"])).passes();
    Case::new(&files).with(|b| b.pipeline("a", ["full.vert", "a.frag"])).passes();
}

#[test]
fn a_lone_stage_is_no_warning() {
    let files = [("a.frag", NEEDS_UV), ("b.tesc", TESC), ("c.vert", GIVES_UV), ("d.rmiss", RAYS)];
    Case::new(&files).passes();
    Case::new(&[("a.tesc", TESC), ("a.tese", TESE)]).warns(&["no vertex stage"]);
}

#[test]
fn stages_must_be_able_to_run_together() {
    Case::declared(&[("a.frag", "")]).fails(&["no vertex or mesh stage", "shaders/a.frag"]);
    Case::declared(&[("a.vert", ""), ("b.vert", "")]).fails(&[
        "several vertex stages",
        "a.vert",
        "b.vert",
    ]);
    Case::declared(&[("a.vert", ""), ("b.comp", "")]).fails(&[
        "cannot run with",
        "a.vert",
        "b.comp",
    ]);
    Case::declared(&[("a.vert", ""), ("b.mesh", MESH)]).fails(&["cannot run with the mesh stage"]);
    Case::declared(&[("a.vert", ""), ("b.tesc", TESC)])
        .fails(&["no tessellation evaluation stage"]);
    Case::declared(&[("a.vert", ""), ("b.tesc", TESC), ("c.tese", TESE)]).passes();
    Case::declared(&[("a.rgen", RAYS), ("b.rmiss", RAYS), ("c.rmiss", RAYS)]).passes();
}

#[test]
fn a_declaration_names_what_exists() {
    let case = || Case::new(&[("fx/a.vert", "")]);
    case()
        .with(|b| b.pipeline("p", ["a.vert"]))
        .fails(&["`a.vert` is not a shader", "`fx/a.vert`"]);
    case().with(|b| b.pipeline("p", ["fx/a.vert#x"])).fails(&["or variant called `x`", "`main`"]);
    case().with(|b| b.pipeline("p", [""; 0])).fails(&["no stages"]);
    case().with(|b| b.pipeline("p/", ["fx/a.vert"])).fails(&["empty"]);
    case()
        .with(|b| b.pipeline("p", ["fx/a.vert"]).pipeline("p", ["fx/a.vert"]))
        .fails(&["same name"]);
}

#[cfg(feature = "wgsl")]
mod wgsl {
    use crate::Case;

    const SCENE: &str = "
        struct Out { @builtin(position) at: vec4f, @location(0) uv: vec2f }
        @vertex fn vs() -> Out { return Out(); }
        @fragment fn lit(@location(0) uv: vec2f) -> @location(0) vec2f { return uv; }
        @fragment fn odd(@location(1) uv: vec2f) -> @location(0) vec2f { return uv; }";

    #[test]
    fn entry_points_of_one_stage_need_a_declaration() {
        let case = || Case::new(&[("s.wgsl", SCENE)]);
        case().warns(&["several fragment stages: `lit` and `odd`", "s.wgsl#vs"]);
        case().with(|b| b.pipeline("p", ["s.wgsl#vs", "s.wgsl#lit"])).passes();
        case()
            .with(|b| b.pipeline("p", ["s.wgsl#vs", "s.wgsl#odd"]))
            .fails(&["s.wgsl#odd declares"]);
        case().with(|b| b.pipeline("p", ["s.wgsl"])).fails(&["`file#name`"]);
    }

    #[test]
    fn languages_mix() {
        let wgsl = "struct Camera { view: mat4x4f, eye: vec3f }
            @group(0) @binding(0) var<uniform> camera: Camera;
            @vertex fn vs() -> @builtin(position) vec4f { return camera.view[0]; }";
        let case = |members: &str| {
            let frag = format!("layout(binding = 0) uniform Camera {{ {members} }};");
            Case::declared(&[("a.wgsl", wgsl), ("b.frag", &frag)])
        };
        case("mat4 view; vec3 eye;").passes();
        case("vec3 eye;").fails(&["a.wgsl#vs declares `Camera.eye`", "b.frag declares"]);
    }
}
