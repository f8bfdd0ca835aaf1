//! Finding, compiling and storing shaders, within this process.

#[path = "../common/mod.rs"]
mod common;

mod binaries;
mod prebuilt;

#[cfg(any(feature = "glslang", feature = "shaderc"))]
#[path = "."]
mod glsl {
    mod cache;
    mod constants;
    mod discovery;
    mod includes;
    mod memo;
    mod messages;
    mod options;
    mod ordinary;
    mod variants;
}

use common::{Project, repository};
use shaderbind::{Build, Compiler};
use std::fs;
use std::path::Path;

impl Project {
    /// A build of the `shaders` folder.
    fn shaders(&self) -> Build {
        let mut build = self.build();
        build.dir("shaders");
        build
    }

    fn compiler(&self) -> Compiler {
        let mut compiler = Compiler::new();
        compiler.base_dir(self.path(""));
        compiler
    }

    /// The paths of the shaders in the generated file.
    fn paths(&self) -> Vec<String> {
        let output = self.run("for shader in shaders::ALL { println!(\"{}\", shader.path); }");
        let mut paths: Vec<String> = output.lines().map(String::from).collect();
        paths.sort();
        paths
    }

    /// A copy of the package whose prebuilt folder is committed.
    fn fixture() -> Self {
        let project = Self::with(&[]);
        let root = repository("tests/front/fixture");
        for file in files(&root) {
            let name = file.strip_prefix(&root).unwrap().to_str().unwrap();
            project.write(name, fs::read(&file).unwrap());
        }
        project
    }
}

/// Every file below a folder, sorted.
fn files(dir: &Path) -> Vec<std::path::PathBuf> {
    let entries = walkdir::WalkDir::new(dir).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

/// The text of the error of a build that must fail, with forward slashes.
#[track_caller]
fn failure(build: &Build) -> String {
    let text = build.try_compile().expect_err("the build passed").to_string();
    if cfg!(windows) { text.replace('\\', "/") } else { text }
}

#[track_caller]
fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// A compute shader with `globals` before its `main`.
#[cfg(any(feature = "glslang", feature = "shaderc"))]
fn compute(globals: &str) -> String {
    format!("#version 450\n{globals}\nvoid main() {{}}\n")
}

/// The width of the workgroup, which is how these tests see what a shader was compiled with.
#[cfg(any(feature = "glslang", feature = "shaderc"))]
fn width(shader: &shaderbind::Compiled) -> u32 {
    shader.reflection().entry_points[0].workgroup_size.unwrap().size[0]
}
