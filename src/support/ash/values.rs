//! The tables' values as ash's.

use super::{BindPoint, DescriptorKind, Format, PoolSize, PushRange, SetBinding, StageFlags, vk};

/// Each type of descriptor, at the index that [`descriptor_index`] gives.
pub(super) const DESCRIPTOR_TYPES: [vk::DescriptorType; 13] = [
    vk::DescriptorType::UNIFORM_BUFFER,
    vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC,
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::STORAGE_BUFFER_DYNAMIC,
    vk::DescriptorType::SAMPLER,
    vk::DescriptorType::COMBINED_IMAGE_SAMPLER,
    vk::DescriptorType::SAMPLED_IMAGE,
    vk::DescriptorType::STORAGE_IMAGE,
    vk::DescriptorType::UNIFORM_TEXEL_BUFFER,
    vk::DescriptorType::STORAGE_TEXEL_BUFFER,
    vk::DescriptorType::INPUT_ATTACHMENT,
    vk::DescriptorType::ACCELERATION_STRUCTURE_KHR,
    // `VK_DESCRIPTOR_TYPE_TENSOR_ARM` is newer than ash.
    vk::DescriptorType::from_raw(1_000_460_000),
];

pub(super) fn descriptor_index(kind: DescriptorKind, is_dynamic: bool) -> usize {
    match kind {
        DescriptorKind::UniformBuffer => usize::from(is_dynamic),
        DescriptorKind::StorageBuffer => 2 + usize::from(is_dynamic),
        DescriptorKind::Sampler => 4,
        DescriptorKind::CombinedImageSampler => 5,
        DescriptorKind::SampledImage => 6,
        DescriptorKind::StorageImage => 7,
        DescriptorKind::UniformTexelBuffer => 8,
        DescriptorKind::StorageTexelBuffer => 9,
        DescriptorKind::InputAttachment => 10,
        DescriptorKind::AccelerationStructure => 11,
        DescriptorKind::Tensor => 12,
    }
}

impl SetBinding {
    /// The type of its descriptors.
    #[must_use]
    pub fn descriptor_type(&self) -> vk::DescriptorType {
        DESCRIPTOR_TYPES[descriptor_index(self.resource.kind, self.is_dynamic)]
    }

    /// Its `flags`.
    #[must_use]
    pub const fn binding_flags(&self) -> vk::DescriptorBindingFlags {
        vk::DescriptorBindingFlags::from_raw(self.flags)
    }
}

impl From<StageFlags> for vk::ShaderStageFlags {
    fn from(stages: StageFlags) -> Self {
        Self::from_raw(stages.0)
    }
}

impl From<Format> for vk::Format {
    fn from(format: Format) -> Self {
        Self::from_raw(format.raw)
    }
}

impl From<BindPoint> for vk::PipelineBindPoint {
    fn from(point: BindPoint) -> Self {
        match point {
            BindPoint::Graphics => Self::GRAPHICS,
            BindPoint::Compute => Self::COMPUTE,
            BindPoint::RayTracing => Self::RAY_TRACING_KHR,
        }
    }
}

impl From<PushRange> for vk::PushConstantRange {
    fn from(range: PushRange) -> Self {
        Self { stage_flags: range.stages.into(), offset: range.offset, size: range.size }
    }
}

impl From<PoolSize> for vk::DescriptorPoolSize {
    fn from(size: PoolSize) -> Self {
        let ty = DESCRIPTOR_TYPES[descriptor_index(size.kind, size.is_dynamic)];
        Self { ty, descriptor_count: size.count }
    }
}
