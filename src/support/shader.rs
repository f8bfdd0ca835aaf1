//! The description of one shader.

use super::{Access, DescriptorKind, Dimension, Scalar, Stage};

/// One entry point, with its binary and all that it asks of the host.
#[derive(Clone, Copy)]
pub struct Shader {
    /// The path of its source, relative to the folder that it was found in.
    pub path: &'static str,
    /// The name of its variant, if the source has variants.
    pub variant: Option<&'static str>,
    /// The name to give when creating a pipeline.
    pub entry_point: &'static str,
    /// The stage that it runs in.
    pub stage: Stage,
    /// Its binary, which is empty for WGSL with an override that has no value.
    pub spirv: &'static [u32],
    /// Its source, if that is WGSL.
    pub wgsl: Option<&'static str>,
    /// Its descriptors, by set and binding.
    pub bindings: &'static [Binding],
    /// The bytes of its push constants.
    pub push_constants: Option<PushRange>,
    /// Its specialization constants, or its overrides if it is WGSL.
    pub spec_constants: &'static [SpecConstant],
    /// The inputs of a vertex shader, by location.
    pub vertex_inputs: &'static [VertexInput],
    /// The size of a workgroup, with specialization constants at their defaults.
    pub workgroup_size: Option<[u32; 3]>,
    /// The bytes that a workgroup shares, with specialization constants at their defaults.
    pub shared_memory: u64,
    /// What the device must have.
    pub requirements: &'static Requirements,
    /// What `shaderbind::reload::Watcher` takes, if the build script has `reload(true)`.
    pub recipe: Option<(&'static str, &'static [u32])>,
    // wgpu: /// What it asks of wgpu.
    // wgpu: pub wgpu: &'static WgpuShader,
}

impl Shader {
    /// What the generated shaders start from, so that each names only what it has.
    pub(super) const BLANK: Self = Self {
        path: "",
        variant: None,
        entry_point: "main",
        stage: Stage::Compute,
        spirv: &[],
        wgsl: None,
        bindings: &[],
        push_constants: None,
        spec_constants: &[],
        vertex_inputs: &[],
        workgroup_size: None,
        shared_memory: 0,
        requirements: &Requirements::NONE,
        recipe: None,
        // wgpu: wgpu: &WgpuShader::BLANK,
    };
}

impl ::core::fmt::Debug for Shader {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        f.debug_struct("Shader")
            .field("path", &self.path)
            .field("variant", &self.variant)
            .field("entry_point", &self.entry_point)
            .field("stage", &self.stage)
            .field("bindings", &self.bindings)
            .field("push_constants", &self.push_constants)
            .field("spec_constants", &self.spec_constants)
            .field("vertex_inputs", &self.vertex_inputs)
            .field("workgroup_size", &self.workgroup_size)
            .field("shared_memory", &self.shared_memory)
            .field("requirements", &self.requirements)
            .finish_non_exhaustive()
    }
}

/// A resource that is bound through a descriptor set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::struct_field_names)]
pub struct Binding {
    /// The number of the set.
    pub set: u32,
    /// The number within the set.
    pub binding: u32,
    /// The variable's name in the shader, or the block's if the variable has none.
    pub name: &'static str,
    /// The kind of descriptor.
    pub kind: DescriptorKind,
    /// The number of descriptors, or `None` for an unbounded array.
    pub count: Option<u32>,
    /// What the declaration allows.
    pub access: Access,
    /// Whether the shader's code names it.
    pub is_used: bool,
    /// For a buffer, the fewest bytes that it can have: the fixed part and one runtime element.
    pub min_size: Option<u32>,
    /// The shape of an image, a texel buffer or an input attachment.
    pub image: Option<Image>,
    /// Whether it is, or holds, a sampler that is used for depth comparison.
    pub is_comparison: bool,
    /// The index of an input attachment.
    pub input_attachment_index: Option<u32>,
}

impl Binding {
    /// What the generated bindings start from, so that each names only what it has.
    pub(super) const BLANK: Self = Self {
        set: 0,
        binding: 0,
        name: "",
        kind: DescriptorKind::Sampler,
        count: Some(1),
        access: Access::ReadOnly,
        is_used: true,
        min_size: None,
        image: None,
        is_comparison: false,
        input_attachment_index: None,
    };
}

/// The type of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    /// How it is addressed.
    pub dimension: Dimension,
    /// Whether it has layers.
    pub arrayed: bool,
    /// Whether it has several samples per texel.
    pub multisampled: bool,
    /// Whether it is a depth image.
    pub depth: bool,
    /// What a read gives.
    pub sampled_type: Scalar,
    /// The format that a storage image declares.
    pub format: Option<Format>,
}

/// A `VkFormat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// Its number.
    pub raw: i32,
    /// Its name, such as `R8G8B8A8_UNORM`.
    pub name: &'static str,
}

/// A set of stages, as the bits of `VkShaderStageFlags`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StageFlags(pub u32);

impl StageFlags {
    /// Whether `stage` is in the set.
    #[must_use]
    pub const fn contains(self, stage: Stage) -> bool {
        self.0 & stage.flag() != 0
    }
}

/// A range of push-constant bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PushRange {
    /// The first byte.
    pub offset: u32,
    /// The number of bytes.
    pub size: u32,
    /// The stages that read it.
    pub stages: StageFlags,
}

/// A constant that can be set when a pipeline is created.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpecConstant {
    /// Its `constant_id`. Only a WGSL override can lack one.
    pub id: Option<u32>,
    /// Its name, which is empty for those behind `local_size_x_id`.
    pub name: &'static str,
    /// Its type.
    pub scalar: Scalar,
    /// The value that it has unless it is set.
    pub default: Value,
}

/// A scalar, widened to 64 bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// A signed integer.
    Int(i64),
    /// An unsigned integer.
    Uint(u64),
    /// A `float` or a `double`.
    Float(f64),
    /// The bits of a float that Rust has no type for.
    Bits(u16),
}

/// An input of a vertex shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexInput {
    /// Its name in the shader.
    pub name: &'static str,
    /// The first location that it takes.
    pub location: u32,
    /// How many it takes.
    pub locations: u32,
}

/// What a device must support and enable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requirements {
    /// The lowest Vulkan version, as major and minor.
    pub api_version: (u32, u32),
    /// The device extensions.
    pub extensions: &'static [&'static ::core::ffi::CStr],
    /// The features, by their names in Vulkan, such as `bufferDeviceAddress`.
    pub features: &'static [&'static str],
    /// Properties and what each must hold, such as `subgroupSupportedOperations` and
    /// `VK_SUBGROUP_FEATURE_BALLOT_BIT`.
    pub properties: &'static [(&'static str, &'static str)],
}

impl Requirements {
    /// What every device meets.
    pub const NONE: Self =
        Self { api_version: (1, 0), extensions: &[], features: &[], properties: &[] };
}
