//! What wgpu is told, in its own words. A `&str` here is the name of one of its constants.

use std::collections::BTreeSet;

/// The names of `wgpu::Features`.
pub(crate) type Features = BTreeSet<&'static str>;

/// What one shader asks of wgpu.
#[derive(Clone, Debug)]
pub(crate) struct Shader {
    /// The entries of the layout that it needs alone, by group number.
    pub groups: Vec<Vec<Entry>>,
    /// One more than the highest group number in its module.
    pub module_groups: u32,
    pub immediate_size: u32,
    pub workgroup_storage_size: u32,
    pub features: Features,
}

/// A `BindGroupLayoutEntry`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    pub binding: u32,
    /// `VkShaderStageFlags`.
    pub visibility: u32,
    pub ty: BindingType,
    /// The length of a binding array.
    pub count: Option<u32>,
    /// Whether a bind group can have fewer than `count`.
    pub is_partial: bool,
    /// How much of a dynamic buffer is bound where the user gives no size.
    pub window: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BindingType {
    Buffer { ty: Buffer, is_dynamic: bool, min_size: u32 },
    Sampler(Sampler),
    Texture { sample_type: SampleType, view: &'static str, multisampled: bool },
    StorageTexture { access: TextureAccess, format: &'static str, view: &'static str },
    AccelerationStructure { vertex_return: bool },
    ExternalTexture,
}

// These four print with `Debug` as wgpu spells them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Buffer {
    Uniform,
    Storage { read_only: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sampler {
    Filtering,
    NonFiltering,
    Comparison,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SampleType {
    Float { filterable: bool },
    Depth,
    Sint,
    Uint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TextureAccess {
    ReadOnly,
    WriteOnly,
    ReadWrite,
    Atomic,
}

impl BindingType {
    pub fn is_writable(self) -> bool {
        match self {
            Self::Buffer { ty, .. } => ty == Buffer::Storage { read_only: false },
            Self::StorageTexture { access, .. } => access != TextureAccess::ReadOnly,
            _ => false,
        }
    }
}
