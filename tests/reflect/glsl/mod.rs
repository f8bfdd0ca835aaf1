//! One short shader for each fact.

mod bindings;
mod requirements;
mod stages;
mod types;

use shaderbind::ir::EntryPoint;
use shaderbind::{Compiled, Compiler, Target};

/// `extensions` are names without `GL_`, with spaces between them.
#[track_caller]
fn compile(target: Target, stage: &str, extensions: &str, text: &str) -> Compiled {
    let lines =
        extensions.split_whitespace().map(|name| format!("#extension GL_{name} : require\n"));
    let text = format!("#version 460\n{}{text}", lines.collect::<String>());
    Compiler::new().target(target).compile_source(&format!("test.{stage}"), &text).unwrap()
}

#[track_caller]
fn entry(stage: &str, extensions: &str, text: &str) -> EntryPoint {
    compile(Target::default(), stage, extensions, text).reflection().entry_points[0].clone()
}

#[test]
fn mutations_of_compiled_shaders() {
    let text = "layout(constant_id = 0) const int N = 2;
        layout(buffer_reference) buffer Link;
        layout(buffer_reference) buffer Link { Link next; mat3 turns[N + 1]; };
        layout(binding = 0) buffer Data { Link first; uint hits[]; };
        layout(binding = 1) uniform sampler2DShadow maps[N];
        layout(location = 0) in Block { vec3 at; flat int which; };
        float shade(sampler2DShadow map) { return texture(map, at); }
        void main() { atomicAdd(hits[0], uint(shade(maps[which]) + first.next.turns[0][0].x)); }";
    let shader = compile(Target::default(), "frag", "EXT_buffer_reference", text);
    assert!(crate::mutations::mutate(2, shader.spirv(), 3000) > 300);
}
