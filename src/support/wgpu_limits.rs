//! The limits that wgpu holds a shader and a pipeline to, under `wgpu(true)`.

impl Shader {
    /// `limits`, raised wherever its module and its layout need more. A workgroup size that an
    /// override sets counts at its default.
    #[must_use]
    pub fn wgpu_limits(&self, mut limits: ::wgpu::Limits) -> ::wgpu::Limits {
        let WgpuShader { groups, immediate_size, workgroup_storage_size, .. } = *self.wgpu;
        wgpu_raise_for_groups(&mut limits, &|number| groups.get(number).copied());
        wgpu_raise(&mut limits.max_bind_groups, self.wgpu.module_groups);
        wgpu_raise(&mut limits.max_immediate_size, immediate_size);
        wgpu_raise(&mut limits.max_compute_workgroup_storage_size, workgroup_storage_size);
        match (self.stage, self.workgroup_size) {
            (Stage::Compute, Some([x, y, z])) => {
                wgpu_raise(&mut limits.max_compute_workgroup_size_x, x);
                wgpu_raise(&mut limits.max_compute_workgroup_size_y, y);
                wgpu_raise(&mut limits.max_compute_workgroup_size_z, z);
                let invocations = x.saturating_mul(y).saturating_mul(z);
                wgpu_raise(&mut limits.max_compute_invocations_per_workgroup, invocations);
                limits
            }
            (Stage::Task | Stage::Mesh, _) => {
                let mesh = limits.clone().using_recommended_minimum_mesh_shader_values();
                limits.or_better_values_from(&mesh)
            }
            (Stage::RayGeneration, _) => {
                let rays = limits.clone().using_minimum_supported_ray_tracing_pipeline_values();
                limits.or_better_values_from(&rays)
            }
            _ => {
                for input in self.vertex_inputs {
                    wgpu_raise(&mut limits.max_vertex_attributes, input.location + input.locations);
                }
                limits
            }
        }
    }
}

impl Pipeline {
    /// `limits`, raised wherever its shaders, its layout and its vertex buffers need more.
    #[must_use]
    pub fn wgpu_limits(&self, mut limits: ::wgpu::Limits) -> ::wgpu::Limits {
        for stage in self.stages {
            limits = stage.wgpu_limits(limits);
        }
        let sets = self.layout.sets;
        wgpu_raise_for_groups(&mut limits, &|number| sets.get(number).map(|set| set.wgpu_entries));
        for buffer in self.vertex_buffers {
            wgpu_raise(&mut limits.max_vertex_buffers, buffer.binding + 1);
            wgpu_raise(&mut limits.max_vertex_buffer_array_stride, buffer.stride);
        }
        limits
    }
}

fn wgpu_raise(limit: &mut u32, needed: u32) {
    *limit = needed.max(*limit);
}

fn wgpu_raise_for_groups(
    limits: &mut ::wgpu::Limits,
    groups: &dyn Fn(usize) -> Option<&'static [::wgpu::BindGroupLayoutEntry]>,
) {
    use ::wgpu::{BindingType as Type, BufferBindingType::Uniform, ShaderStages};

    // The limits of single bindings come first, then those of what one stage or all of them see.
    for number in 0..8_u32 {
        let Some(entries) = groups(number as usize) else { break };
        wgpu_raise(&mut limits.max_bind_groups, number + 1);
        for entry in entries {
            wgpu_raise(&mut limits.max_bindings_per_bind_group, entry.binding.saturating_add(1));
            if let Type::Buffer { ty, min_binding_size: Some(size), .. } = entry.ty {
                let limit = match ty {
                    Uniform => &mut limits.max_uniform_buffer_binding_size,
                    ::wgpu::BufferBindingType::Storage { .. } => {
                        &mut limits.max_storage_buffer_binding_size
                    }
                };
                *limit = size.get().max(*limit);
            }
        }
    }
    for stage in ShaderStages::all().iter() {
        let [mut uniform, mut storage, mut dynamic_uniform, mut dynamic_storage] = [0; 4];
        let [mut samplers, mut textures, mut images, mut scenes] = [0; 4];
        let [mut elements, mut sampler_elements, mut scene_elements] = [0_u32; 3];
        for entry in (0..8).map_while(groups).flatten() {
            match entry.ty {
                Type::Buffer { ty: Uniform, has_dynamic_offset: true, .. } => dynamic_uniform += 1,
                Type::Buffer { has_dynamic_offset: true, .. } => dynamic_storage += 1,
                _ => {}
            }
            match (entry.ty, entry.count) {
                _ if !entry.visibility.contains(stage) => {}
                (ty, Some(count)) => {
                    let add = |sum: &mut u32| *sum = sum.saturating_add(count.get());
                    add(&mut elements);
                    match ty {
                        Type::Sampler(_) => add(&mut sampler_elements),
                        Type::AccelerationStructure { .. } => add(&mut scene_elements),
                        _ => {}
                    }
                }
                (Type::Buffer { ty: Uniform, .. }, _) => uniform += 1,
                (Type::Buffer { .. }, _) => storage += 1,
                (Type::Sampler(_), _) => samplers += 1,
                (Type::Texture { .. }, _) => textures += 1,
                (Type::StorageTexture { .. }, _) => images += 1,
                (Type::AccelerationStructure { .. }, _) => scenes += 1,
                (Type::ExternalTexture, _) => {
                    (textures, samplers, uniform) = (textures + 4, samplers + 1, uniform + 1);
                }
            }
        }
        let buffers = uniform + storage + scenes;
        for (limit, needed) in [
            (&mut limits.max_dynamic_uniform_buffers_per_pipeline_layout, dynamic_uniform),
            (&mut limits.max_dynamic_storage_buffers_per_pipeline_layout, dynamic_storage),
            (&mut limits.max_uniform_buffers_per_shader_stage, uniform),
            (&mut limits.max_storage_buffers_per_shader_stage, storage),
            (&mut limits.max_samplers_per_shader_stage, samplers),
            (&mut limits.max_sampled_textures_per_shader_stage, textures),
            (&mut limits.max_storage_textures_per_shader_stage, images),
            (&mut limits.max_acceleration_structures_per_shader_stage, scenes),
            (&mut limits.max_buffers_and_acceleration_structures_per_shader_stage, buffers),
            (&mut limits.max_binding_array_elements_per_shader_stage, elements),
            (&mut limits.max_binding_array_sampler_elements_per_shader_stage, sampler_elements),
            (
                &mut limits.max_binding_array_acceleration_structure_elements_per_shader_stage,
                scene_elements,
            ),
        ] {
            wgpu_raise(limit, needed);
        }
        if stage == ShaderStages::VERTEX {
            wgpu_raise(&mut limits.max_storage_buffers_in_vertex_stage, storage);
            wgpu_raise(&mut limits.max_storage_textures_in_vertex_stage, images);
        } else if stage == ShaderStages::FRAGMENT {
            wgpu_raise(&mut limits.max_storage_buffers_in_fragment_stage, storage);
            wgpu_raise(&mut limits.max_storage_textures_in_fragment_stage, images);
        }
    }
}
