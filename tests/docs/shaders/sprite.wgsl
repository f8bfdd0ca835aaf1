@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;

@vertex
fn vs_main(@location(0) corner: vec2f) -> @builtin(position) vec4f {
    return vec4f(corner, 0.0, 1.0);
}

@fragment
fn fs_main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return textureSample(image, linear, at.xy / 64.0);
}
