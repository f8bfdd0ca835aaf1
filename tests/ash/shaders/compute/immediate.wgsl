var<immediate> value: vec3<u32>;
@group(0) @binding(0) var<storage, read_write> result: vec3<u32>;

@compute @workgroup_size(1)
fn reverse() { result = value.zyx; }
