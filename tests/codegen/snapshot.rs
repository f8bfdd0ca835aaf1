//! The generated file as people read it, and as the linters do.

use crate::common::{Project, repository, succeeded};
use std::fs;
use std::process::Command;

/// Run with `SHADERBIND_BLESS=1` to accept a change.
#[test]
#[allow(clippy::disallowed_methods)]
fn the_generated_file_reads_as_expected() {
    let project = Project::with(&[]);
    project.build().dir(repository("tests/codegen/snapshot")).try_compile().unwrap();
    project.run("assert_eq!(shaders::ALL.len(), 2);");
    let generated = project.generated();
    // The rest is the support module, and sizes that vary with the compiler.
    let (generated, _) = generated.split_once("mod _support {").unwrap();
    let path = repository("tests/codegen/snapshot/expected.rs.txt");
    if std::env::var_os("SHADERBIND_BLESS").is_some() {
        fs::write(&path, generated).unwrap();
    }
    assert!(generated.lines().eq(fs::read_to_string(path).unwrap().lines()), "{generated}");
}

fn all_glsl_cases() -> Project {
    let project = Project::with(&[]);
    let mut build = project.build();
    build.dir(repository("tests/cases")).exclude("hlsl-*/*").exclude("wgsl-*/*");
    build.try_compile().unwrap();
    project
}

#[test]
fn rustc_and_rustdoc_have_no_warning_without_std() {
    let project = all_glsl_cases();
    project.lint("rustc");
    let rustdoc = ["--edition=2024", "-Dwarnings", "--document-private-items", "lib.rs"];
    succeeded(
        Command::new("rustdoc").args(rustdoc).current_dir(project.path("")).output().unwrap(),
    );
}

#[test]
#[ignore = "needs clippy"]
fn clippy_has_no_warning() {
    all_glsl_cases().lint("clippy-driver");
}
