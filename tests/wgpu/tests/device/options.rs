//! `wgpu(true)` beside the other options, and with only some features of wgpu.

use crate::gpu::Gpu;

#[deny(warnings)]
#[warn(clippy::pedantic)]
mod with_ash {
    include!(concat!(env!("OUT_DIR"), "/with_ash.rs"));
}

#[test]
fn ash_and_wgpu_share_one_file_without_bytemuck() {
    use with_ash::wgpu::core::{PIPELINE, Set0};
    let gpu = Gpu::new(PIPELINE.wgpu_features(), PIPELINE.wgpu_limits(Default::default()));
    assert!(PIPELINE.wgpu_parts(&gpu.device).layout.groups[0].is_some());
    assert!(size_of::<Set0>() > 0);
}

#[test]
fn a_kind_of_source_that_no_shader_has_needs_no_feature() {
    let only_wgsl = include_str!(concat!(env!("OUT_DIR"), "/with_ash.rs"));
    assert!(only_wgsl.contains("ShaderSource::Wgsl") && !only_wgsl.contains("ShaderSource::SpirV"));

    let folder = tempfile::tempdir().unwrap();
    let mut build = shaderbind::Build::new();
    build.package_dir(folder.path()).out_dir(folder.path()).wgpu(true);
    build.source("a.comp", "#version 450\nvoid main() {}").try_compile().unwrap();
    let only_glsl = std::fs::read_to_string(folder.path().join("shaders.rs")).unwrap();
    assert!(only_glsl.contains("ShaderSource::SpirV") && !only_glsl.contains("ShaderSource::Wgsl"));
}
