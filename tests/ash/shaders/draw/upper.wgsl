// Covers the half of clip space where Y is positive.
@vertex
fn place(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1) * 8 - 1, f32(index >> 1) * 8, 0, 1);
}

@fragment
fn paint() -> @location(0) vec4<f32> { return vec4(1, 0, 0, 1); }
