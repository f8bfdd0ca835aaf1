//! `shaderbind inspect`, run as a user runs it.

use crate::assembler::*;
use std::process::Command;

/// The exit code, the standard output and the standard error, in a folder that has `files`.
fn run(files: &[(&str, &[u8])], arguments: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_shaderbind"));
    let output = command.args(arguments.split_whitespace()).current_dir(&folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn binary(member: &str) -> Vec<u8> {
    let mut module = Module::new();
    module.data(&[("b", VEC4, 16), (member, FLOAT, 0)]);
    module.words().iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn a_binary() {
    let expected = "\
a.spv: compute shader `main`, SPIR-V 1.3
  requires       Vulkan 1.1

  set 0, binding 9 `data`: StorageBuffer, read-write, unused
    Data: 32 bytes, 12 of them padding
    offset   size  0    4    8    12
         0      4  ####                 float a
         4     12       .... .... ....  (padding)
        16     16  #### #### #### ####  vec4 b

";
    assert_eq!(run(&[("a.spv", &binary("a"))], "inspect a.spv"), (0, expected.into(), "".into()));
}

#[test]
fn json_is_the_reflection() {
    let (code, out, _) = run(&[("a.spv", &binary("a"))], "inspect a.spv --json");
    let mut json: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!((code, json[0]["path"].as_str()), (0, Some("a.spv")));
    let reflection: shaderbind::ir::Reflection =
        serde_json::from_value(json[0]["reflection"].take()).unwrap();
    assert_eq!(reflection.entry_points[0].bindings[0].min_size(), Some(32));
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let (_, out, _) = run(&[("a.spv", &binary("\x1b[2J\nx"))], "inspect a.spv");
    assert!(out.contains("float \u{fffd}[2J\u{fffd}x\n"), "{out}");
}

#[test]
fn a_broken_file_fails_and_the_others_are_shown() {
    let good = binary("a");
    let files = [("good.spv", &good[..]), ("cut.spv", &good[..good.len() - 4])];
    let (code, out, errors) = run(&files, "inspect cut.spv missing.spv good.spv");
    assert_eq!(code, 1);
    assert!(out.starts_with("good.spv: compute"), "{out}");
    for part in ["cut.spv", "ends inside a function", "missing.spv"] {
        assert!(errors.contains(part), "{errors}");
    }
}

#[test]
fn usage() {
    for arguments in ["", "inspect", "a.spv", "inspect --jsno a.spv", "inspect --target 2 a.spv"] {
        let (code, out, errors) = run(&[], arguments);
        assert_eq!((code, out.as_str()), (2, ""), "{arguments}");
        assert!(errors.starts_with("error: ") && errors.contains("Usage:"), "{errors}");
    }
    assert!(run(&[], "inspect --help").1.starts_with("Usage:"));
}

#[test]
#[cfg(any(feature = "glslang", feature = "shaderc"))]
fn a_source_with_options() {
    let header = b"struct Light { vec3 at; float range; vec3 tint; };";
    let source = b"#version 450
        #include <light.glsl>
        layout(local_size_x = 64, local_size_x_id = 0) in;
        layout(binding = 0) uniform Scene { float time; mat3 turn; Light lights[LIGHTS]; } scene;
        layout(binding = 1) buffer Trail { float weights[40]; vec3 points[]; };
        layout(binding = 2, rgba8) writeonly uniform image2DArray frames[2];
        layout(push_constant) uniform Push { layout(offset = 24) double step; } push;
        shared float tile[gl_WorkGroupSize.x];
        void main() { weights[0] = scene.time; }";
    let files = [("inc/light.glsl", &header[..]), ("a.comp", source)];
    let (code, out, errors) = run(&files, "inspect -DLIGHTS=3 -I inc --target 1.0 a.comp");
    assert_eq!((code, errors.as_str()), (0, ""));
    assert_eq!(out, include_str!("inspect.txt").replace('\r', ""));
}
