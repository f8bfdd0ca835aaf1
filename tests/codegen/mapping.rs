//! What `map_type` and `derive` refuse. The crate in `tests/math` has what they accept.

use crate::common::Project;
use crate::compute;

fn project() -> Project {
    let shader = compute("layout(binding = 0, scalar) buffer Points { vec4 all[]; } points;");
    Project::with(&[("a.comp", &shader)])
}

#[test]
fn a_wrong_size_or_alignment_does_not_compile() {
    let own = "#[derive(Clone, Copy, Debug, PartialEq)]
        #[repr(C, align(16))]
        pub struct Own([f32; 4]);
        impl From<[f32; 4]> for Own { fn from(all: [f32; 4]) -> Self { Self(all) } }
        impl From<Own> for [f32; 4] { fn from(own: Own) -> Self { own.0 } }";
    for (size, align, expected) in [(32, 16, "has_size::<Own>"), (16, 4, "align_of::<")] {
        let project = project();
        let mut build = project.build();
        build.dir("shaders").map_type("vec4", "crate::shaders::Own", size, align);
        build.try_compile().unwrap();
        project.write("out/shaders.rs", project.generated() + own);
        let refusal = project.refused("");
        assert!(refusal.contains("E0080") && refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn a_call_that_means_nothing_is_an_error() {
    let project = project();
    let build = || project.build().dir("shaders").clone();
    for (build, expected) in [
        (build().map_type("float4", "Own", 16, 4), "`float4`, which is no vector or matrix"),
        (build().map_type("vec3", "Own", 4, 12), "which no type has"),
        (build().map_type("vec3", "Own", 12, 0), "which no type has"),
        (build().map_type("vec3", "Own", 12, 4), "start with `crate::`"),
        (build().map_type("vec3", "super::Own", 12, 4), "no full path"),
        (build().derive("*", ""), "names no derive"),
        (build().derive("*", "bytemuck::Pod"), "call `bytemuck(true)`"),
        (build().derive("Point", "Eq"), "matches no struct"),
        (build().derive("[", "Eq"), "is not a glob"),
    ] {
        let error = build.try_compile().unwrap_err().to_string();
        assert!(error.contains(expected) && error.contains("help:"), "{error}");
    }
}

#[test]
fn a_derive_that_is_there_already_is_not_repeated() {
    let project = project();
    project.build().dir("shaders").bytemuck(true).try_compile().unwrap();
    let plain = project.generated();
    let mut build = project.build();
    build.dir("shaders").bytemuck(true).derive("*", "bytemuck::Pod").derive("*", "Debug");
    build.try_compile().unwrap();
    assert_eq!(project.generated(), plain);
}
