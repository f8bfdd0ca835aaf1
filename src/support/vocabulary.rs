//! The words that the reflection and the generated tables share.

/// A programmable stage, in the order in which a pipeline runs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Stage {
    /// `.vert`
    Vertex,
    /// `.tesc`
    TessellationControl,
    /// `.tese`
    TessellationEvaluation,
    /// `.geom`
    Geometry,
    /// `.task`
    Task,
    /// `.mesh`
    Mesh,
    /// `.frag`
    Fragment,
    /// `.comp`
    Compute,
    /// `.rgen`
    RayGeneration,
    /// `.rint`
    Intersection,
    /// `.rahit`
    AnyHit,
    /// `.rchit`
    ClosestHit,
    /// `.rmiss`
    Miss,
    /// `.rcall`
    Callable,
}

impl Stage {
    /// The stage's bit in `VkShaderStageFlags`.
    #[must_use]
    pub const fn flag(self) -> u32 {
        match self {
            Self::Vertex => 0x1,
            Self::TessellationControl => 0x2,
            Self::TessellationEvaluation => 0x4,
            Self::Geometry => 0x8,
            Self::Fragment => 0x10,
            Self::Compute => 0x20,
            Self::Task => 0x40,
            Self::Mesh => 0x80,
            Self::RayGeneration => 0x100,
            Self::AnyHit => 0x200,
            Self::ClosestHit => 0x400,
            Self::Miss => 0x800,
            Self::Intersection => 0x1000,
            Self::Callable => 0x2000,
        }
    }
}

/// What kind of resource a descriptor holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum DescriptorKind {
    /// A `uniform` block.
    UniformBuffer,
    /// A `buffer` block.
    StorageBuffer,
    /// A `sampler`.
    Sampler,
    /// An image with its sampler, such as `sampler2D`.
    CombinedImageSampler,
    /// An image for sampling, such as `texture2D`.
    SampledImage,
    /// An image for loads and stores, such as `image2D`.
    StorageImage,
    /// A `textureBuffer` or `samplerBuffer`.
    UniformTexelBuffer,
    /// An `imageBuffer`.
    StorageTexelBuffer,
    /// A `subpassInput`.
    InputAttachment,
    /// An `accelerationStructureEXT`.
    AccelerationStructure,
    /// A `tensorARM`.
    Tensor,
}

/// What a shader may do with a resource, as it is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Access {
    /// It cannot write.
    ReadOnly,
    /// It cannot read.
    WriteOnly,
    /// It can do both.
    ReadWrite,
}

/// How an image is addressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Dimension {
    /// A line.
    D1,
    /// A plane.
    D2,
    /// A volume.
    D3,
    /// Six faces.
    Cube,
    /// A plane with unnormalized coordinates, which Vulkan does not have.
    Rect,
    /// A texel buffer.
    Buffer,
    /// An input attachment.
    SubpassData,
    /// A tile image attachment.
    TileImageData,
}

/// A number or a truth value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Scalar {
    /// Four bytes wherever the host can see it.
    Bool,
    /// `int8_t`
    I8,
    /// `uint8_t`
    U8,
    /// `int16_t`
    I16,
    /// `uint16_t`
    U16,
    /// `int`
    I32,
    /// `uint`
    U32,
    /// `int64_t`
    I64,
    /// `uint64_t`
    U64,
    /// `floate4m3_t`
    F8E4M3,
    /// `floate5m2_t`
    F8E5M2,
    /// `bfloat16_t`
    BF16,
    /// `float16_t`
    F16,
    /// `float`
    F32,
    /// `double`
    F64,
}
