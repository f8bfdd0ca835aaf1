enable wgpu_binding_array;

struct Cell { value: u32 }

@group(0) @binding(0) var sparse: binding_array<texture_2d<f32>>;
@group(0) @binding(1) var samplers: binding_array<sampler, 2>;
@group(0) @binding(2) var<storage, read_write> cells: binding_array<Cell, 2>;
@group(0) @binding(3) var images: binding_array<texture_storage_2d<r32float, write>, 3>;

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) i: u32) {
    cells[i].value = i;
    textureStore(images[i], vec2(0), textureSampleLevel(sparse[i], samplers[i], vec2f(0), 0));
}
