// enable clip_distances;
enable f16;

alias Counters = texture_storage_2d<r32uint, atomic>;

@group(4) @binding(1000) var counters: Counters;
@group(0) @binding(0) var levels: texture_storage_2d<r16float, read_write>;
@group(0) @binding(1) var ids: texture_2d<u32>;
@group(0) @binding(2) var gatherer: sampler;
@group(0) @binding(3) var samples: texture_multisampled_2d<f32>;
@group(0) @binding(4) var faces: texture_cube_array<f32>;
@group(0) @binding(5) var filterer: sampler;
var<immediate> half: vec3<f16>;
var<workgroup> scratch: array<vec3f, 1100>;

@compute @workgroup_size(512)
fn main(@builtin(local_invocation_index) i: u32) {
    scratch[i] = vec3f(half) + textureLoad(samples, vec2(0), 0).rgb;
    workgroupBarrier();
    textureAtomicAdd(counters, vec2(0), subgroupAdd(textureGather(0, ids, gatherer, vec2f(0)).x));
    let face = textureSampleLevel(faces, filterer, scratch[0], 0, 0);
    textureStore(levels, vec2(0), textureLoad(levels, vec2(0)) + face);
}

@group(1) @binding(0) var<storage, read_write> copy: vec3f;

@compute @workgroup_size(1)
fn widen() {
    copy = vec3f(half);
}
