enable wgpu_binding_array;

@group(0) @binding(0) var tiles: binding_array<texture_2d<f32>>;
@group(0) @binding(1) var<storage, read_write> reds: array<f32, 2>;

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) i: u32) {
    reds[i] = textureLoad(tiles[i], vec2(0), 0).r;
}
