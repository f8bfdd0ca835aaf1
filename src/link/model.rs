//! What linking gives: pipelines that are known to fit together.

use crate::ir::{self, Format, Requirements, SpecConstant, Type};

#[derive(Clone, Debug, Default)]
pub(crate) struct Linked {
    pub pipelines: Vec<Pipeline>,
    pub shared_sets: Vec<SharedSet>,
    /// What wgpu is told of each unit, or nothing without `wgpu(true)`.
    pub wgpu_shaders: Vec<super::wgpu::Shader>,
}

/// A set that has one layout in every pipeline that uses it.
#[derive(Clone, Debug)]
pub(crate) struct SharedSet {
    pub name: String,
    pub set: Set,
}

#[derive(Clone, Debug)]
pub(crate) struct Pipeline {
    pub home: Home,
    /// The name of the variant, where its stages have variants. There is one pipeline for each.
    pub variant: Option<String>,
    pub bind_point: BindPoint,
    /// Indices of units, in the order of [`ir::Stage`] or, if declared for ray tracing, as declared.
    pub units: Vec<usize>,
    pub layout: Layout,
    /// For each of `units`, the pushes that set its block. There are several where another stage
    /// has members between its own.
    pub push_writes: Vec<Vec<PushRange>>,
    /// The vertex buffers, by binding number from 0.
    pub vertex_buffers: Vec<VertexBuffer>,
    /// The specialization constants of all stages, each id once. Those behind `local_size_x_id` are
    /// named `local_size_x` and so on.
    pub spec_constants: Vec<SpecConstant>,
    /// What the stages need, and what the layout's own options need.
    pub requirements: Requirements,
}

/// Where a pipeline's module is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Home {
    /// The user's name for it, which `/` may divide into modules.
    Declared(String),
    /// The stem that its stages share.
    Stem(Vec<String>),
    /// The module of its only unit: a compute shader.
    Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BindPoint {
    Graphics,
    Compute,
    RayTracing,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    /// The sets by number from 0. A number that no stage uses has a set with no slots.
    pub sets: Vec<Set>,
    /// At most one per stage, with stages of equal ranges in one. Ranges that overlap in part are
    /// merged, so that pushing a stage's block takes one call with the flags of its range.
    pub push_ranges: Vec<PushRange>,
    /// The bytes of wgpu's immediates, once that is decided.
    pub wgpu_immediate_size: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Set {
    pub number: u32,
    /// By binding number, each once.
    pub slots: Vec<Slot>,
    /// Whether it is written with `vkCmdPushDescriptorSet`.
    pub is_push: bool,
    /// Its index in [`Linked::shared_sets`].
    pub shared: Option<usize>,
    /// wgpu's entry for each slot, once that is decided.
    pub wgpu: Option<Vec<super::wgpu::Entry>>,
}

/// One binding of a set layout.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    /// The declarations merged: the first name, the kind that serves all, the longest contents, the
    /// union of access and of the `is_` flags.
    pub binding: ir::Binding,
    /// The number of descriptors. It is `None` for an unbounded array that the user gave no count.
    pub count: Option<u32>,
    /// `VkShaderStageFlags`.
    pub stages: u32,
    pub is_dynamic: bool,
    pub has_immutable_samplers: bool,
    /// `VkDescriptorBindingFlags`.
    pub flags: u32,
    /// For wgpu: whether a float texture can be filtered, or a sampler filters, if the user said.
    pub filtering: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PushRange {
    pub offset: u32,
    pub size: u32,
    /// `VkShaderStageFlags`.
    pub stages: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VertexBuffer {
    /// The name of its struct: `Vertex`, `Instance`, or the user's.
    pub name: String,
    pub stride: u32,
    pub is_per_instance: bool,
    /// By offset.
    pub fields: Vec<VertexField>,
}

/// One vertex input, as the host stores it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VertexField {
    pub name: String,
    pub offset: u32,
    /// The stored type, with all strides: `u8vec4` for a `vec4` read as `R8G8B8A8_UNORM`.
    pub ty: Type,
    /// One per vector: a matrix or an array has several. Of inputs that share a location, the first
    /// has the attribute and the others have none.
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Attribute {
    pub location: u32,
    /// From the start of the vertex.
    pub offset: u32,
    pub format: Format,
}
