//! Generates the bindings that the tests use.

#![allow(clippy::disallowed_methods)]

use shaderbind::{Build, Format};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

fn main() {
    Build::new()
        .dir("shaders")
        .wgpu(true)
        .bytemuck(true)
        .binding("step", |b| b.dynamic())
        .binding("exact", |b| b.filtering(false))
        .binding("tiles", |b| b.count(2))
        .vertex_format("tint", Format::R8G8B8A8_UNORM)
        .instance_buffer("Instance", ["shift", "tint"])
        .pipeline("mixed", ["wgsl/triangle.wgsl#corner", "glsl/flat_color.frag"])
        .shared_set("frame", 0, ["wgsl/shared.wgsl"])
        .compile();
    corpus();
}

/// Builds what it can of an outside folder, or else of one of ours, and lists the rest.
fn corpus() {
    println!("cargo::rerun-if-env-changed=SHADERBIND_CORPUS");
    let folder = PathBuf::from(env::var_os("SHADERBIND_CORPUS").unwrap_or("shaders/glsl".into()));
    let mut build = Build::new();
    build.dir(&folder).wgpu(true).bytemuck(true).file_name("corpus.rs");
    let mut refused = BTreeMap::new();
    while let Err(error) = build.try_compile() {
        let before = refused.len();
        for diagnostic in error.diagnostics() {
            let path = diagnostic.path.as_deref().and_then(|path| path.strip_prefix(&folder).ok());
            if let Some(path) = path.and_then(|path| path.to_str()) {
                refused.entry(path.to_owned()).or_insert_with(|| {
                    build.exclude(path);
                    diagnostic.message.clone()
                });
            }
        }
        assert!(refused.len() > before, "{error}");
    }

    let out_dir = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let pipelines = |file: &str, root: &str| {
        let text = fs::read_to_string(out_dir.join(file)).unwrap();
        let definitions = text.split("pub const PIPELINE: ").skip(1);
        let paths = definitions.map(|rest| rest.split('"').nth(1).unwrap());
        paths.map(|path| format!("&{root}::{path}::PIPELINE")).collect::<Vec<_>>().join(", ")
    };
    let index = format!(
        "/// Every pipeline of [`shaders`].\n\
         pub const PIPELINES: &[&shaders::Pipeline] = &[{}];\n\
         /// Every pipeline of [`corpus`].\n\
         pub const CORPUS_PIPELINES: &[&corpus::Pipeline] = &[{}];\n\
         /// The files of the corpus that did not build, and why.\n\
         pub const CORPUS_REFUSED: &[(&str, &str)] = &{:?};\n",
        pipelines("shaders.rs", "shaders"),
        pipelines("corpus.rs", "corpus"),
        Vec::from_iter(refused),
    );
    fs::write(out_dir.join("index.rs"), index).unwrap();
}
