//! The overrides and constants of WGSL.

use crate::common::Project;
use crate::{entry, first_error, place};
use shaderbind::{Compiled, Compiler};

const TEXT: &str = "@id(7) override lanes = 4u;
override rows =
    lanes * 2;
override gain: f32;
override on = false;
const TILE = 8;
@group(0) @binding(0) var<storage, read_write> out: f32;
@compute @workgroup_size(lanes, rows) fn main() { if on { out = 1.0; } }
@compute @workgroup_size(lanes, u32(gain)) fn scale() { out *= gain; }";

fn overrides(shader: &Compiled, name: &str) -> Vec<String> {
    let constants = entry(shader, name).spec_constants.iter();
    constants
        .map(|constant| format!("{:?} {} {}", constant.id, constant.name, constant.default))
        .collect()
}

fn size(shader: &Compiled, name: &str) -> [u32; 3] {
    entry(shader, name).workgroup_size.unwrap().size
}

#[test]
fn overrides_are_reported_with_their_defaults() {
    let shader = Compiler::new().compile_source("a.wgsl", TEXT).unwrap();
    assert_eq!(overrides(&shader, "main"), ["Some(7) lanes 4", "None rows 8", "None on false"]);
    assert_eq!(size(&shader, "main"), [4, 8, 1]);
    assert_eq!(entry(&shader, "main").workgroup_size.unwrap().spec_ids, [Some(7), None, None]);
}

#[test]
fn an_override_with_no_value_leaves_no_words_and_no_made_up_size() {
    let shader = Compiler::new().compile_source("a.wgsl", TEXT).unwrap();
    assert_eq!(
        shader.modules().iter().map(|m| m.spirv.is_empty()).collect::<Vec<_>>(),
        [false, true]
    );
    assert_eq!(size(&shader, "scale"), [4, 0, 1]);
    assert_eq!(entry(&shader, "scale").bindings[0].name, "out");
}

#[test]
fn a_value_goes_into_the_words_and_the_text() {
    let mut compiler = Compiler::new();
    compiler
        .override_value("7", 16)
        .override_value("gain", 2)
        .define("on", true)
        .define("rows", "3u");
    let shader = compiler.compile_source("a.wgsl", TEXT).unwrap();
    assert_eq!(overrides(&shader, "main"), ["Some(7) lanes 16", "None rows 3", "None on true"]);
    assert_eq!([size(&shader, "main"), size(&shader, "scale")], [[16, 3, 1], [16, 2, 1]]);
    let text = shader.wgsl().unwrap();
    assert_eq!(text.lines().count(), TEXT.lines().count());
    assert_eq!(Compiler::new().compile_source("a.wgsl", text).unwrap().modules(), shader.modules());
}

#[test]
fn a_value_that_does_not_fit_is_an_error_at_the_override() {
    for value in [1.5, -1.0, 1e10, f64::NAN] {
        let error = first_error(
            Compiler::new().override_value("lanes", value).compile_source("a.wgsl", TEXT),
        );
        assert_eq!(error.line, Some(1), "{error}");
    }
    let error =
        first_error(Compiler::new().define("gain", "vec3(1)").compile_source("a.wgsl", TEXT));
    assert_eq!(place(&error), "a.wgsl:4:10");
    let error =
        first_error(Compiler::new().override_value("lanes", 0).compile_source("a.wgsl", TEXT));
    assert!(
        error.message.contains("`main`") && error.message.contains("workgroup_size"),
        "{error}"
    );
}

#[test]
fn a_define_that_names_a_constant_warns() {
    let shader = Compiler::new().define("TILE", 16).compile_source("a.wgsl", TEXT).unwrap();
    assert_eq!(shader.warnings().iter().map(place).collect::<Vec<_>>(), ["a.wgsl:6:7"]);
}

#[test]
fn constants_of_every_shape_are_exported() {
    let text = "const N = 64; const MASK = 0xffffffff; const ON = true; // const GONE = 1;
        const V = vec3(vec2(1.5), 2); const M = mat2x2f(); const A = array(vec2(1u, 2), vec2(3u));
        struct S { a: f32 } const STRUCT = S(1.0);
        @compute @workgroup_size(1) fn main() { const LOCAL = 1; }";
    let expected = [
        "A [2, 2] uint 1 2 3 3",
        "M [2, 2] float 0.0 0.0 0.0 0.0",
        "MASK [] uint 4294967295",
        "N [] int 64",
        "ON [] bool true",
        "TWICE [] int 128",
        "V [3] float 1.5 1.5 2.0",
    ];
    // No concrete type holds `HUGE`, which must not cost the others their values.
    for text in [text.into(), format!("const HUGE = 1e300; {text}")] {
        let shader = Compiler::new()
            .constant_expr("TWICE", "N * 2")
            .compile_source("a.wgsl", &text)
            .unwrap();
        let found = shader.constants().iter().map(|constant| {
            let values: Vec<_> = constant.values.iter().map(ToString::to_string).collect();
            format!(
                "{} {:?} {} {}",
                constant.name,
                constant.shape,
                constant.values[0].scalar,
                values.join(" ")
            )
        });
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_generated_module_has_the_values() {
    let project = Project::with(&[("a.wgsl", TEXT)]);
    project.build().dir("shaders").override_value("lanes", 2).try_compile().unwrap();
    project.run(
        "use shaders::a::main;
        assert_eq!((main::WORKGROUP_SIZE, main::TILE), ([2, 4, 1], 8));
        assert!(main::SHADER.wgsl.unwrap().contains(\"lanes: u32 = 2;\"));",
    );
}

#[test]
fn a_value_for_no_shader_of_the_build_is_an_error() {
    let project =
        Project::with(&[("a.wgsl", TEXT), ("b.wgsl", "@compute @workgroup_size(1) fn main() {}")]);
    let mut build = project.build();
    build.dir("shaders").override_value("7", 2).override_value("gain", 2);
    // The second run has it from the cache.
    (0..2).for_each(|_| drop(build.try_compile().unwrap()));
    let error = first_error(build.override_value("gian", 2).try_compile());
    assert_eq!(error.message, "no shader has the override `gian`");
}

#[test]
fn an_entry_point_with_no_words_is_found_in_the_cache() {
    let project = Project::with(&[("a.wgsl", TEXT)]);
    let written = || {
        project.build().dir("shaders").try_compile().unwrap();
        let entries = walkdir::WalkDir::new(project.path("out/shaders.d/cache")).min_depth(2);
        entries.into_iter().map(|entry| entry.unwrap().into_path()).collect::<Vec<_>>()
    };
    let [path] = &written()[..] else { panic!("one shader has one entry") };
    let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30);
    std::fs::File::options().write(true).open(path).unwrap().set_modified(long_ago).unwrap();
    assert_eq!(written()[0].metadata().unwrap().modified().unwrap(), long_ago);
}
