//! The minimum size of any block is the one that wgpu works out from its SPIR-V.

use std::fs;
use wgpu::naga;

const BLOCKS: usize = 60;

/// Storage blocks of random members, of which each may use the structs before it.
fn random_blocks(rng: &mut fastrand::Rng) -> String {
    let plain = "float uint vec2 ivec3 vec3 vec4 mat2 mat3 mat4 mat2x3 mat4x2 double dvec3";
    let mut types: Vec<String> = plain.split(' ').map(String::from).collect();
    let mut text = String::from("#version 450\n");
    for block in 0..BLOCKS {
        let mut members = String::new();
        for member in 0..rng.usize(1..4) {
            let array = ["", "", "[1]", "[3]"][rng.usize(..4)];
            members += &format!("{} m{member}{array}; ", types[rng.usize(..types.len())]);
        }
        let tail = format!("{} tail[];", types[rng.usize(..types.len())]);
        let tail = if rng.bool() { &tail } else { "" };
        text += &format!("struct S{block} {{ {members}}};\n");
        text +=
            &format!("layout(binding = {block}) buffer B{block} {{ {members}{tail} }} b{block};\n");
        if block % 6 == 0 {
            types.push(format!("S{block}"));
        }
    }
    text + "void main() {}"
}

#[test]
fn of_random_blocks() {
    for seed in 0..4 {
        let folder = tempfile::tempdir().unwrap();
        let text = random_blocks(&mut fastrand::Rng::with_seed(seed));
        let mut build = shaderbind::Build::new();
        build.package_dir(folder.path()).out_dir(folder.path()).source("a.comp", &text);
        build.wgpu(true).try_compile().unwrap_or_else(|error| panic!("{error}"));

        let generated = fs::read_to_string(folder.path().join("shaders.rs")).unwrap();
        let ours = generated.split("min_binding_size: ::wgpu::BufferSize::new(").skip(1);
        let ours: Vec<u32> =
            ours.map(|rest| rest.split(')').next().unwrap().parse().unwrap()).collect();

        let binary =
            generated.split("include_bytes!(\"").nth(1).unwrap().split('"').next().unwrap();
        let binary = fs::read(folder.path().join(binary)).unwrap();
        let module = naga::front::spv::parse_u8_slice(&binary, &Default::default()).unwrap();
        let mut theirs = vec![0; BLOCKS];
        for (_, variable) in module.global_variables.iter() {
            let size = module.types[variable.ty].inner.size(module.to_ctx());
            theirs[variable.binding.unwrap().binding as usize] = size;
        }
        assert_eq!(ours, theirs, "{text}");
    }
}
