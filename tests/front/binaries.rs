//! `.spv` files, which need no compiler.

use crate::{Project, assert_says, failure};

/// A compute shader that does nothing.
#[rustfmt::skip]
pub const WORDS: [u32; 35] = [
    0x0723_0203, 0x0001_0000, 0, 5, 0, 0x0002_0011, 1, 0x0003_000e, 0, 1,
    0x0005_000f, 5, 1, 0x6e69_616d, 0, 0x0006_0010, 1, 17, 64, 1, 1,
    0x0002_0013, 2, 0x0003_0021, 3, 2, 0x0005_0036, 2, 1, 0, 3,
    0x0002_00f8, 4, 0x0001_00fd, 0x0001_0038,
];

pub fn bytes() -> Vec<u8> {
    WORDS.map(u32::to_le_bytes).concat()
}

#[test]
fn a_binary_is_taken_as_it_is_in_either_byte_order() {
    let project = Project::with(&[]);
    project.write("shaders/little.comp.spv", bytes());
    project.write("shaders/BIG.SPV", WORDS.map(u32::to_be_bytes).concat());
    for name in ["shaders/little.comp.spv", "shaders/BIG.SPV"] {
        let shader = project.compiler().compile_file(name).unwrap();
        assert_eq!((shader.spirv(), shader.files()), (&WORDS[..], &[project.path(name)][..]));
    }
    project.shaders().try_compile().unwrap();
    assert_eq!(project.paths(), ["BIG.SPV", "little.comp.spv"]);
}

#[test]
fn what_is_not_spirv_is_named_with_its_cause() {
    for (contents, cause) in [
        (&b""[..], "it is empty"),
        (&bytes()[..41], "not a whole number of words"),
        (b"#version", "magic number"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (&bytes()[..48], "ends inside"),
    ] {
        let project = Project::with(&[]);
        project.write("shaders/a.spv", contents);
        let error = failure(&project.shaders());
        assert_says(&error, cause);
        assert_says(&error, "--> shaders/a.spv");
        assert_says(&error, "= help: compile or ");
    }
}

#[test]
fn a_huge_id_bound_is_refused_before_anything_is_sized_by_it() {
    let (project, mut words) = (Project::with(&[]), WORDS);
    words[3] = u32::MAX;
    project.write("shaders/a.spv", words.map(u32::to_le_bytes).concat());
    assert_says(&failure(project.shaders().wgpu(true)), "the id bound is 4294967295");
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let project = Project::with(&[("huge.spv", "")]);
    let file = std::fs::File::create(project.path("shaders/huge.spv")).unwrap();
    file.set_len((64 << 20) + 4).unwrap();
    assert_says(&failure(&project.shaders()), "`shaders/huge.spv`: it is over the limit of 64 MiB");
}

#[test]
#[cfg(not(any(feature = "glslang", feature = "shaderc")))]
fn glsl_without_a_compiler_names_the_features_once() {
    let project = Project::with(&[("a.vert", ""), ("b.vert", "")]);
    let error = failure(&project.shaders());
    assert_eq!(error.matches("feature `glslang` or `shaderc`").count(), 1, "{error}");
}
