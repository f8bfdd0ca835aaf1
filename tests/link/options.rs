//! What SPIR-V cannot say, and what Vulkan forbids of it.

use crate::Case;
use shaderbind::{BindingOptions, Stage};

fn scene() -> Case {
    Case::pair(
        "layout(binding = 0) uniform Camera { mat4 view; } camera;
        layout(set = 1, binding = 0) uniform Objects { mat4 model; } objects[2];",
        "#extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 1) uniform sampler2D albedo;
        layout(set = 2, binding = 0) uniform sampler samplers[2];
        layout(set = 2, binding = 1) uniform texture2D maps[];
        layout(set = 3, binding = 0, input_attachment_index = 0) uniform subpassInput depth;
        layout(location = 0) out ivec2 size;
        void main() { size = textureSize(sampler2D(maps[int(gl_FragCoord.x)], samplers[0]), 0); }",
    )
}

fn with(pattern: &str, set: fn(&mut BindingOptions) -> &mut BindingOptions) -> Case {
    scene().with(|build| build.binding(pattern, set))
}

#[test]
fn a_pattern_must_match() {
    with("camra", |b| b.dynamic()).fails(&["`camra` matches no binding", "`camera`"]);
    with("q:camera", |b| b.dynamic()).fails(&["`q` matches no pipeline", "`p`"]);
    with("[", |b| b.dynamic()).fails(&["not a glob"]);
    for pattern in ["cam*", "p:camera", "*.frag:camera", "shaders/a.vert:camera", "0.0"] {
        with(pattern, |b| b.dynamic()).passes();
    }
}

#[test]
fn an_option_must_suit_the_kind() {
    with("albedo", |b| b.dynamic())
        .fails(&["`albedo` at set 0, binding 1 cannot be dynamic", "b.frag"]);
    with("maps", |b| b.immutable_samplers()).fails(&["has no sampler"]);
    with("camera", |b| b.filtering(false)).fails(&["never filtered"]);
    with("depth", |b| b.update_after_bind()).fails(&["cannot be updated after bind"]);
    with("depth", |b| b.visible_to([Stage::Vertex])).fails(&["fragment stage only"]);
    with("albedo", |b| b.immutable_samplers().filtering(false).visible_to([Stage::Vertex]))
        .passes();
}

#[test]
fn a_count_must_suit_the_array() {
    with("albedo", |b| b.count(2)).fails(&["is not an array"]);
    with("samplers", |b| b.count(1)).fails(&["too low", "an array of 2"]);
    with("maps", |b| b.count(0)).fails(&["too low"]);
    with("maps", |b| b.variable_count()).fails(&["no upper bound"]);
    with("samplers", |b| b.variable_count()).fails(&["not the last binding"]);
    with("objects", |b| b.variable_count().dynamic()).fails(&["dynamic and have a variable count"]);
    with("maps", |b| b.count(64).variable_count().partially_bound().update_after_bind()).passes();
}

#[test]
fn a_dynamic_buffer_has_no_neighbour_that_is_updated_after_bind() {
    let case =
        |name| with(name, |b| b.dynamic()).with(|s| s.binding("albedo", |b| b.update_after_bind()));
    case("camera").fails(&["`camera`", "where `albedo` is updated after bind"]);
    case("objects").passes();
}

#[test]
fn a_pipeline_has_one_plain_push_set() {
    let push = |case: Case, set| case.with(|build| build.push_descriptors(set, ["p"]));
    push(scene(), 7).fails(&["binding in set 7"]);
    push(push(scene(), 0), 1).fails(&["sets 0 and 1 of `p` are both"]);
    push(with("camera", |b| b.dynamic()), 0).fails(&["dynamic in a push-descriptor set"]);
    push(with("albedo", |b| b.update_after_bind()), 0)
        .fails(&["after bind in a push-descriptor set"]);
    push(with("maps", |b| b.count(4).variable_count()), 2)
        .fails(&["count in a push-descriptor set"]);
    push(with("camera", |b| b.dynamic()), 1).passes();
}

#[test]
fn a_bad_option_fails_a_stem_too() {
    Case::new(&[("a.vert", "layout(binding = 0) uniform sampler2D map;")])
        .with(|build| build.binding("map", |b| b.dynamic()))
        .fails(&["cannot be dynamic"]);
}

#[test]
fn the_pipelines_of_a_shared_set_must_agree() {
    let case = |sky: &str| {
        let sky = format!("layout(binding = 0) uniform Frame {{ {sky} }};");
        Case::new(&[
            ("mesh.vert", "layout(binding = 0) uniform Frame { mat4 view; float time; };"),
            ("sky.vert", &sky),
        ])
    };
    let share = |case: Case| case.with(|build| build.shared_set("frame", 0, ["mesh", "sky"]));
    share(case("float time;").passes()).fails(&[
        "mesh.vert",
        "sky.vert",
        "in the shared set `frame`",
    ]);
    share(case("mat4 view;")).passes();
    share(case("mat4 view;"))
        .with(|build| build.shared_set("other", 0, ["sky"]))
        .fails(&["set 0 of `sky` is in the shared sets `frame` and `other`"]);
    share(share(case("mat4 view;"))).fails(&["a name of its own"]);
    case("mat4 view;")
        .with(|build| build.shared_set("frame", 1, ["*"]))
        .fails(&["binding in set 1"]);
    case("mat4 view;")
        .with(|build| build.shared_set("frame", 0, ["see"]))
        .fails(&["`see` matches no"]);
}
