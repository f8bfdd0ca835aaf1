@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;

struct Between { @builtin(position) position: vec4f, @location(0) tint: vec4f }

@vertex
fn place(@location(0) corner: vec2f, @location(1) shift: f32, @location(2) tint: vec4f) -> Between {
    return Between(vec4f(corner.x + shift, corner.y, 0, 1), tint);
}

@fragment
fn paint(between: Between) -> @location(0) vec4f {
    return between.tint * textureSample(image, linear, vec2f(0.5));
}
