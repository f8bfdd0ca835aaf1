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
        .source("optional/storage_formats.wgsl", storage_formats())
        .binding("sparse", |b| b.count(8).partially_bound())
        .vertex_format("bgra", Format::B8G8R8A8_UNORM)
        .vertex_format("packed", Format::A2B10G10R10_UNORM_PACK32)
        .vertex_format("byte", Format::R8_UINT)
        .vertex_format("shorts", Format::R16G16_SNORM)
        .vertex_format("halves", Format::R16G16B16A16_SFLOAT)
        .shared_set("frame", 0, ["wgsl/shared.wgsl"])
        .compile();
    Build::new().dir("shaders/names").wgpu(true).ash(true).file_name("with_ash.rs").compile();
    corpus();
}

/// One entry point for each format that a storage texture can have without a 64-bit feature.
fn storage_formats() -> String {
    let mut formats =
        ["bgra8unorm", "rgb10a2unorm", "rgb10a2uint", "rg11b10ufloat"].map(String::from).to_vec();
    let texels =
        "8unorm 8snorm 8uint 8sint 16unorm 16snorm 16uint 16sint 16float 32uint 32sint 32float";
    for channels in ["r", "rg", "rgba"] {
        formats.extend(texels.split(' ').map(|texel| format!("{channels}{texel}")));
    }
    let entry_points = formats.iter().map(|format| {
        format!(
            "@group(0) @binding(0) var {format}_image: texture_storage_2d<{format}, write>;\n\
             @compute @workgroup_size(1)\n\
             fn of_{format}() {{ _ = textureDimensions({format}_image); }}\n"
        )
    });
    entry_points.collect()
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
