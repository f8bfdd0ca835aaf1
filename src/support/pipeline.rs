//! The description of stages that run together.

use super::{Binding, DescriptorKind, Format, PushRange, Requirements, Shader, StageFlags};

/// Stages that were checked against each other when they were built.
#[derive(Clone, Copy, Debug)]
pub struct Pipeline {
    /// The path of its module.
    pub name: &'static str,
    /// Its shaders.
    pub stages: &'static [&'static Shader],
    /// What kind of pipeline it is.
    pub bind_point: BindPoint,
    /// Its descriptor sets and push constants.
    pub layout: &'static Layout,
    /// Its vertex buffers, by binding number.
    pub vertex_buffers: &'static [VertexBuffer],
    /// What the device must have for all of it.
    pub requirements: &'static Requirements,
    // wgpu: /// Its vertex buffers, as wgpu takes them.
    // wgpu: pub wgpu_buffers: &'static [Option<::wgpu::VertexBufferLayout<'static>>],
    // wgpu: /// What wgpu needs for its layout and buffers. [`Self::wgpu_features`] has all.
    // wgpu: pub wgpu_layout_features: ::wgpu::Features,
}

/// A kind of pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindPoint {
    /// Vertex or mesh shading, and rasterization.
    Graphics,
    /// One compute shader.
    Compute,
    /// Ray tracing.
    RayTracing,
}

/// The merged layout of a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The sets, by number. One that no stage uses has no bindings.
    pub sets: &'static [SetLayout],
    /// The push-constant ranges. No stage is in two of them.
    pub push_ranges: &'static [PushRange],
    /// The descriptors that a pool needs to hold one of each set that is not pushed.
    pub pool_sizes: &'static [PoolSize],
    // wgpu: /// The bytes of wgpu's immediates.
    // wgpu: pub wgpu_immediate_size: u32,
}

/// The layout of one descriptor set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetLayout {
    /// Its number.
    pub set: u32,
    /// Its bindings, by number.
    pub bindings: &'static [SetBinding],
    /// Whether it is pushed into the command buffer and not allocated from a pool.
    pub is_push: bool,
    // wgpu: /// Its bindings, as wgpu takes them.
    // wgpu: pub wgpu_entries: &'static [::wgpu::BindGroupLayoutEntry],
}

/// One binding of a set layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetBinding {
    /// What the stages declare, merged, with the count that the build script gave.
    pub resource: Binding,
    /// The stages that see it.
    pub stages: StageFlags,
    /// Whether it is a buffer with a dynamic offset.
    pub is_dynamic: bool,
    /// Whether its samplers are part of the layout.
    pub has_immutable_samplers: bool,
    /// The bits of `VkDescriptorBindingFlags`.
    pub flags: u32,
}

impl SetBinding {
    /// What the generated bindings start from, so that each names only what it has.
    pub(super) const BLANK: Self = Self {
        resource: Binding::BLANK,
        stages: StageFlags(0),
        is_dynamic: false,
        has_immutable_samplers: false,
        flags: 0,
    };
}

/// A number of descriptors of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolSize {
    /// Their kind.
    pub kind: DescriptorKind,
    /// Whether they are buffers with dynamic offsets.
    pub is_dynamic: bool,
    /// How many there are. An unbounded array that was given no count adds none.
    pub count: u32,
}

/// The layout of one vertex buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexBuffer {
    /// The number to bind it at.
    pub binding: u32,
    /// The size of its struct.
    pub stride: u32,
    /// Whether it advances per instance and not per vertex.
    pub is_per_instance: bool,
    /// Its attributes. A matrix has one per column, and an array one per element.
    pub attributes: &'static [VertexAttribute],
}

/// One location of a vertex buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexAttribute {
    /// The location in the shader.
    pub location: u32,
    /// The distance from the start of the vertex.
    pub offset: u32,
    /// How the bytes are read.
    pub format: Format,
}

/// Where a specialization constant lies in its struct. It is laid out as
/// `VkSpecializationMapEntry` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct SpecEntry {
    /// The `constant_id`.
    pub id: u32,
    /// The offset of the field.
    pub offset: u32,
    /// The size of the field.
    pub size: usize,
}
