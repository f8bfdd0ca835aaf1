//! A folder of someone else's shaders, which `SHADERBIND_CORPUS` names.

use crate::common::Project;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

#[allow(clippy::disallowed_methods)]
fn corpus() -> PathBuf {
    let folder = std::env::var_os("SHADERBIND_CORPUS").expect("SHADERBIND_CORPUS is not set");
    fs::canonicalize(folder).unwrap()
}

/// Builds every binary of the corpus, as `edit` leaves it, and lints the result.
fn build_binaries(edit: fn(Vec<u8>) -> Vec<u8>) {
    let (project, corpus) = (Project::with(&[]), corpus());
    let files = walkdir::WalkDir::new(&corpus).sort_by_file_name().into_iter().map(Result::unwrap);
    let binaries = files.filter(|file| file.path().extension().is_some_and(|end| end == "spv"));
    let mut count = 0;
    for file in binaries {
        // A stem of its own keeps it out of any pipeline.
        let path = file.path().strip_prefix(&corpus).unwrap().with_extension("");
        let stem = path.to_string_lossy().replace(['/', '\\', '.'], "_");
        project.write(&format!("shaders/{stem}_{count}.spv"), edit(fs::read(file.path()).unwrap()));
        count += 1;
    }
    project.build().dir("shaders").try_compile().unwrap_or_else(|error| panic!("{error}"));
    project.lint("clippy-driver");

    let generated = project.generated();
    let (modules, _) = generated.split_once("pub const ALL").unwrap();
    let items = modules.lines().map(str::trim).filter_map(|line| {
        line.strip_prefix("pub struct ").or(line.strip_prefix("pub type "))?.split(' ').next()
    });
    let mut names: Vec<&str> = items.collect();
    names.sort_unstable();
    names.dedup();
    println!("{count} binaries, with these types: {}", names.join(" "));
    let is_compilers = |name: &&str| name.contains("Std140") || name.contains("Std430");
    names.retain(is_compilers);
    assert_eq!(names, [""; 0]);
}

#[test]
#[ignore = "needs a folder of .spv files in SHADERBIND_CORPUS"]
fn binaries_give_clean_rust() {
    build_binaries(|bytes| bytes);
}

#[test]
#[ignore = "needs a folder of .spv files in SHADERBIND_CORPUS"]
fn binaries_without_names_give_clean_rust() {
    build_binaries(|bytes| {
        let (mut stripped, mut rest) = (bytes[..20].to_vec(), &bytes[20..]);
        while let [low, high, a, b, ..] = *rest {
            let (instruction, after) = rest.split_at(4 * usize::from(u16::from_le_bytes([a, b])));
            let op = spirv::Op::from_u32(u16::from_le_bytes([low, high]).into());
            if !matches!(op, Some(spirv::Op::Name | spirv::Op::MemberName)) {
                stripped.extend(instruction);
            }
            rest = after;
        }
        stripped
    });
}

fn is_valid(binary: &Path) -> bool {
    let mut validator = Command::new("spirv-val");
    validator.args(["--target-env", "vulkan1.2", "--scalar-block-layout"]).arg(binary);
    validator.output().expect("spirv-val is not installed").status.success()
}

#[test]
#[ignore = "needs glslc, spirv-val, and a folder of GLSL in SHADERBIND_CORPUS"]
fn sources_give_clean_rust_and_valid_binaries() {
    let (project, corpus) = (Project::with(&[]), corpus());
    project.build().dir(&corpus).try_compile().unwrap_or_else(|error| panic!("{error}"));
    project.lint("clippy-driver");

    let paths = project.run(
        r#"let folder = std::env::current_exe().unwrap();
        for (index, shader) in shaders::ALL.iter().enumerate() {
            let file = folder.with_file_name(format!("{index}.spv"));
            std::fs::write(file, shaders::as_bytes(shader.spirv)).unwrap();
            println!("{}", shader.path);
        }"#,
    );
    let mut invalid = 0;
    for (index, path) in paths.lines().enumerate() {
        if !is_valid(&project.path(&format!("{index}.spv"))) {
            let (mut glslc, theirs) = (Command::new("glslc"), project.path("glslc.spv"));
            glslc.arg("--target-env=vulkan1.2").arg(corpus.join(path)).arg("-o").arg(&theirs);
            let compiles = glslc.status().expect("glslc is not installed").success();
            assert!(!(compiles && is_valid(&theirs)), "only glslc's binary of {path} is valid");
            invalid += 1;
        }
    }
    println!("{} shaders, {invalid} of them invalid from glslc too", paths.lines().count());
}
