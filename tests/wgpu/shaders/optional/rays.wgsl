enable wgpu_ray_query, wgpu_ray_query_vertex_return;

@group(0) @binding(0) var scene: acceleration_structure<vertex_return>;

@compute @workgroup_size(1)
fn main() {
    var query: ray_query<vertex_return>;
    rayQueryInitialize(&query, scene, RayDesc(0, 0xff, 0, 1, vec3f(0), vec3f(1)));
}
