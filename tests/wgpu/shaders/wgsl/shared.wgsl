@group(0) @binding(0) var<storage, read_write> counter: u32;
@group(0) @binding(1) var<uniform> addend: vec3u;

@compute @workgroup_size(1)
fn add() {
    counter += addend.z;
}

@compute @workgroup_size(1)
fn double() {
    counter *= 2;
}
