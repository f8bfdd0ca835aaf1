@group(0) @binding(0) var depth: texture_depth_2d;
@group(0) @binding(1) var compare: sampler_comparison;
@group(0) @binding(2) var loaded: texture_2d<f32>;
@group(0) @binding(3) var exact: texture_2d<f32>;
@group(0) @binding(4) var nearest: sampler;
@group(0) @binding(5) var result: texture_storage_2d<rgba8unorm, write>;

fn center(image: texture_2d<f32>, how: sampler) -> f32 {
    return textureSampleLevel(image, how, vec2f(0.5), 0).r;
}

@compute @workgroup_size(1)
fn main() {
    let near = textureSampleCompareLevel(depth, compare, vec2f(0.5), 0.25);
    let far = textureSampleCompareLevel(depth, compare, vec2f(0.5), 0.75);
    textureStore(result, vec2(0), vec4f(near, far, textureLoad(loaded, vec2(0), 0).r, center(exact, nearest)));
}
