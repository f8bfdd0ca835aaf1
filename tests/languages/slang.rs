//! Slang, through an installed `slangc`.

use crate::common::Project;
use crate::{block, entry, entry_points, first_error, place, slots};
use shaderbind::Compiler;

const MAIN: &str = "import lights.point_light;
#include \"sub\\scale.slangh\"
struct Scene { float3x4 view; row_major float2x3 warp; };
ConstantBuffer<Scene> scene;
RWStructuredBuffer<float> sums;
[shader(\"vertex\")] float4 place() : SV_Position { return float4(mul(scene.view, float4(SCALE)), W); }
[shader(\"compute\")] [numthreads(8, 1, 1)] void sum() { sums[0] = power(); }";

fn project() -> Project {
    let project = Project::with(&[("a.slang", MAIN), ("part.slang", "implementing whole;\n")]);
    project.write("shaders/sub/scale.slangh", b"// Andr\xe9\r\n#define SCALE 2\r\n");
    project.write("lib/lights/point-light.slang", "\u{feff}public float power() { return 1; }");
    project
}

fn compiler(project: &Project) -> Compiler {
    let mut compiler = Compiler::new();
    compiler.base_dir(project.path("")).include_dir("lib").define("W", 1);
    compiler
}

#[test]
#[ignore = "needs slangc"]
fn entry_points_keep_their_names_and_matrices_their_shape() {
    let project = project();
    let shader = compiler(&project).compile_file("shaders/a.slang").unwrap();
    assert_eq!(slots(entry(&shader, "place")), ["scene 0.0"]);
    assert_eq!(slots(entry(&shader, "sum")), ["sums 0.1"]);
    let members = &block(entry(&shader, "place"), "scene").members;
    assert_eq!(
        members.iter().map(|m| m.ty.to_string()).collect::<Vec<_>>(),
        ["mat4x3", "row_major mat3x2"]
    );
    let files = ["shaders/a.slang", "lib/lights/point-light.slang", "shaders/sub/scale.slangh"];
    assert_eq!(shader.files(), files.map(|file| project.path(file)));
}

#[test]
#[ignore = "needs slangc"]
fn one_entry_point_can_be_chosen_or_named_by_the_file() {
    let project = project();
    let shader =
        compiler(&project).entry_point("sum").compile_source("shaders/memory.slang", MAIN).unwrap();
    assert_eq!(entry_points(&shader).map(|entry| &entry.name).collect::<Vec<_>>(), ["sum"]);
    let shader = Compiler::new()
        .compile_source("a.frag.slang", "float4 main() : SV_Target { return 1; }")
        .unwrap();
    assert_eq!(entry(&shader, "main").outputs.len(), 1);
}

#[test]
#[ignore = "needs slangc"]
fn modules_are_headers_and_a_nearer_one_takes_over() {
    let project = project();
    project.write("shaders/off.slang", "#if 0\n[shader(\"compute\")] void f() {}\n#endif\n");
    let build = || project.build().dir("shaders").include_dir("lib").define("W", 1).try_compile();
    build().unwrap();
    project
        .run("assert_eq!((shaders::ALL.len(), shaders::a::sum::WORKGROUP_SIZE), (2, [8, 1, 1]));");

    project.write("shaders/lights/point-light.slang", "public float power() {\n  return nope;\n}");
    let error = first_error(build());
    assert_eq!(place(&error), "shaders/lights/point-light.slang:2:10");
    assert_eq!(error.source_line.unwrap(), "  return nope;");
    assert!(error.message.contains("nope"));
}

#[test]
#[ignore = "needs slangc"]
fn warnings_come_once_and_arguments_pass_through() {
    let text = "RWStructuredBuffer<int> out_;
[shader(\"compute\")] [numthreads(1, 1, 1)] void main() { int i = 1.5; out_[0] = i; printf(\"done\"); }";
    let shader = Compiler::new().compile_source("a.slang", text).unwrap();
    assert_eq!(shader.warnings().iter().map(place).collect::<Vec<_>>(), ["a.slang:2:65"]);
    let quiet = Compiler::new().compiler_arg("-Wno-30081").compile_source("a.slang", text).unwrap();
    assert_eq!(quiet.warnings(), []);
}
