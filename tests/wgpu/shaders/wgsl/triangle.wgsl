// The apex is at +Y.
@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(array(vec2f(-1, -1), vec2f(1, -1), vec2f(0, 1))[i], 0, 1);
}

var<immediate> color: vec3f;

@fragment
fn fill() -> @location(0) vec4f {
    return vec4f(color, 1);
}

override blue: f32 = 0;

@fragment
fn fill_blue() -> @location(0) vec4f {
    return vec4f(0, 0, blue, 1);
}
