//! Builds the shaders of the device tests.

use shaderbind::{Build, Format};

fn main() {
    Build::new()
        .dir("shaders")
        .ash(true)
        .deny_warnings(true)
        .binding("compute/dynamic.comp:*", |binding| binding.dynamic())
        .binding("fixed*", |binding| binding.immutable_samplers())
        .binding("spare", |binding| binding.partially_bound())
        .binding("modern/bindless.comp:textures", |binding| {
            binding.count(64).partially_bound().variable_count().update_after_bind()
        })
        .push_descriptors(1, ["compute/pushed.comp"])
        .pipeline("tinted", ["draw/fullscreen.vert", "draw/tint.frag"])
        .pipeline("inverted", ["draw/fullscreen.vert", "draw/invert.frag"])
        .shared_set("frame", 0, ["tinted", "compute/frame.comp"])
        .vertex_format("draw/tiles:color", Format::R8G8B8A8_UNORM)
        .vertex_format("draw/tiles:corner", Format::R8G8_UNORM)
        .instance_buffer("Instance", ["draw/tiles:place", "draw/tiles:color"])
        .source("compute/wide.comp", wide())
        .compile();
}

/// A set with more bindings than fit in one batch of writes.
fn wide() -> String {
    let each = |line: &dyn Fn(u32) -> String| (0..40).map(line).collect::<String>();
    let kind = |i| if i < 12 { "uniform textureBuffer" } else { "uniform sampler" };
    let bindings = each(&|i| format!("layout(binding = {i}) {} input{i};\n", kind(i)));
    format!(
        "#version 450\n{bindings}layout(binding = 40) buffer Result {{ vec4 value; }} result;\n\
         void main() {{ result.value = texelFetch(input11, 0); }}"
    )
}
