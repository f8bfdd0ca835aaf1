//! The device limits that a build is held to.

/// Device limits, for [`Build::limits`](crate::Build::limits). Each has the name and the meaning
/// that it has in Vulkan, and one that is `None` is not checked. The default checks nothing.
///
/// As in Vulkan, the limits on descriptors leave out sets that have an update-after-bind binding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The sets of a pipeline, which is its highest set number plus one.
    pub max_bound_descriptor_sets: Option<u32>,
    /// The bytes up to the end of the push constants.
    pub max_push_constants_size: Option<u32>,
    /// The bytes of a uniform block.
    pub max_uniform_buffer_range: Option<u32>,
    /// The bytes of a storage block, with one element of a runtime array.
    pub max_storage_buffer_range: Option<u32>,
    /// The samplers that one stage sees, combined ones included.
    pub max_per_stage_descriptor_samplers: Option<u32>,
    /// The uniform buffers that one stage sees.
    pub max_per_stage_descriptor_uniform_buffers: Option<u32>,
    /// The storage buffers that one stage sees.
    pub max_per_stage_descriptor_storage_buffers: Option<u32>,
    /// The sampled images, combined image samplers and uniform texel buffers that one stage sees.
    pub max_per_stage_descriptor_sampled_images: Option<u32>,
    /// The storage images and storage texel buffers that one stage sees.
    pub max_per_stage_descriptor_storage_images: Option<u32>,
    /// The input attachments that one stage sees.
    pub max_per_stage_descriptor_input_attachments: Option<u32>,
    /// The samplers of a pipeline, combined ones included.
    pub max_descriptor_set_samplers: Option<u32>,
    /// The uniform buffers of a pipeline.
    pub max_descriptor_set_uniform_buffers: Option<u32>,
    /// The dynamic uniform buffers of a pipeline.
    pub max_descriptor_set_uniform_buffers_dynamic: Option<u32>,
    /// The storage buffers of a pipeline.
    pub max_descriptor_set_storage_buffers: Option<u32>,
    /// The dynamic storage buffers of a pipeline.
    pub max_descriptor_set_storage_buffers_dynamic: Option<u32>,
    /// The sampled images, combined image samplers and uniform texel buffers of a pipeline.
    pub max_descriptor_set_sampled_images: Option<u32>,
    /// The storage images and storage texel buffers of a pipeline.
    pub max_descriptor_set_storage_images: Option<u32>,
    /// The input attachments of a pipeline.
    pub max_descriptor_set_input_attachments: Option<u32>,
    /// The descriptors of a push-descriptor set.
    pub max_push_descriptors: Option<u32>,
    /// The locations of a vertex shader's inputs, which is the highest plus one.
    pub max_vertex_input_attributes: Option<u32>,
    /// The vertex buffers of a pipeline.
    pub max_vertex_input_bindings: Option<u32>,
    /// The bytes of one vertex in one buffer.
    pub max_vertex_input_binding_stride: Option<u32>,
    /// The locations of a fragment shader's outputs, which is the highest plus one.
    pub max_color_attachments: Option<u32>,
    /// The invocations of a compute workgroup along x, y and z.
    pub max_compute_work_group_size: Option<[u32; 3]>,
    /// The invocations of a compute workgroup.
    pub max_compute_work_group_invocations: Option<u32>,
    /// The bytes that a compute workgroup shares.
    pub max_compute_shared_memory_size: Option<u32>,
    /// The invocations of a task workgroup.
    pub max_task_work_group_invocations: Option<u32>,
    /// The bytes that a task workgroup shares.
    pub max_task_shared_memory_size: Option<u32>,
    /// The invocations of a mesh workgroup.
    pub max_mesh_work_group_invocations: Option<u32>,
    /// The bytes that a mesh workgroup shares.
    pub max_mesh_shared_memory_size: Option<u32>,
}

impl Limits {
    /// What every device has, from Vulkan 1.0 to 1.3, if it has the feature in question at all.
    pub const VULKAN_1_0: Self = Self {
        max_bound_descriptor_sets: Some(4),
        max_push_constants_size: Some(128),
        max_uniform_buffer_range: Some(16384),
        max_storage_buffer_range: Some(1 << 27),
        max_per_stage_descriptor_samplers: Some(16),
        max_per_stage_descriptor_uniform_buffers: Some(12),
        max_per_stage_descriptor_storage_buffers: Some(4),
        max_per_stage_descriptor_sampled_images: Some(16),
        max_per_stage_descriptor_storage_images: Some(4),
        max_per_stage_descriptor_input_attachments: Some(4),
        max_descriptor_set_samplers: Some(96),
        max_descriptor_set_uniform_buffers: Some(72),
        max_descriptor_set_uniform_buffers_dynamic: Some(8),
        max_descriptor_set_storage_buffers: Some(24),
        max_descriptor_set_storage_buffers_dynamic: Some(4),
        max_descriptor_set_sampled_images: Some(96),
        max_descriptor_set_storage_images: Some(24),
        max_descriptor_set_input_attachments: Some(4),
        max_push_descriptors: Some(32),
        max_vertex_input_attributes: Some(16),
        max_vertex_input_bindings: Some(16),
        max_vertex_input_binding_stride: Some(2048),
        max_color_attachments: Some(4),
        max_compute_work_group_size: Some([128, 128, 64]),
        max_compute_work_group_invocations: Some(128),
        max_compute_shared_memory_size: Some(16384),
        max_task_work_group_invocations: Some(128),
        max_task_shared_memory_size: Some(32768),
        max_mesh_work_group_invocations: Some(128),
        max_mesh_shared_memory_size: Some(28672),
    };

    /// What every Vulkan 1.4 device has.
    pub const VULKAN_1_4: Self = Self {
        max_bound_descriptor_sets: Some(7),
        max_push_constants_size: Some(256),
        max_uniform_buffer_range: Some(65536),
        max_per_stage_descriptor_uniform_buffers: Some(15),
        max_descriptor_set_uniform_buffers: Some(90),
        max_descriptor_set_storage_buffers: Some(96),
        max_descriptor_set_storage_images: Some(144),
        max_color_attachments: Some(8),
        max_compute_work_group_size: Some([256, 256, 64]),
        max_compute_work_group_invocations: Some(256),
        ..Self::VULKAN_1_0
    };
}
