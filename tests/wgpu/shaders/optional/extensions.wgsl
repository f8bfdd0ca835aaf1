enable clip_distances, draw_index, dual_source_blending, primitive_index;
enable wgpu_cooperative_matrix, wgpu_debug_printf, wgpu_f64, wgpu_int16, wgpu_mesh_shader;
enable wgpu_per_vertex, wgpu_ray_tracing_invocation_reorder, wgpu_ray_tracing_pipeline;

@compute @workgroup_size(1)
fn main() {}
