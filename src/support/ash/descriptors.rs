//! A type for each kind of descriptor, and the writes that the structs of sets are turned into.

use super::{DescriptorKind, PipelineLayout, SetBinding, SetLayout, vk, vk_len};

/// A field of a set's struct.
pub(super) trait Descriptors {
    /// Where its infos or handles are, as Vulkan reads those of its kind, and how many there are.
    fn infos(&self) -> (*const (), u32);
}

/// A `repr(transparent)` wrapper of one info or handle.
pub(super) trait Descriptor {}

macro_rules! descriptors {
    ($($(#[$docs:meta])* $name:ident($info:ty);)*) => {$(
        $(#[$docs])*
        #[derive(Clone, Copy, Debug)]
        #[repr(transparent)]
        pub struct $name(pub $info);

        impl Descriptor for $name {}
    )*};
}

descriptors! {
    /// The descriptor of a `uniform` block.
    UniformBuffer(vk::DescriptorBufferInfo);
    /// The descriptor of a `buffer` block.
    StorageBuffer(vk::DescriptorBufferInfo);
    /// The descriptor of a `uniform` block that gets an offset when its set is bound.
    DynamicUniformBuffer(vk::DescriptorBufferInfo);
    /// The descriptor of a `buffer` block that gets an offset when its set is bound.
    DynamicStorageBuffer(vk::DescriptorBufferInfo);
    /// The descriptor of a sampler by itself.
    SeparateSampler(vk::DescriptorImageInfo);
    /// The descriptor of an image with its sampler.
    CombinedImageSampler(vk::DescriptorImageInfo);
    /// The descriptor of an image whose sampler is separate or immutable.
    SampledImage(vk::DescriptorImageInfo);
    /// The descriptor of an image for loads and stores.
    StorageImage(vk::DescriptorImageInfo);
    /// The descriptor of a `subpassInput`.
    InputAttachment(vk::DescriptorImageInfo);
    /// The descriptor of a `textureBuffer` or `samplerBuffer`.
    UniformTexelBuffer(vk::BufferView);
    /// The descriptor of an `imageBuffer`.
    StorageTexelBuffer(vk::BufferView);
    /// The descriptor of an `accelerationStructureEXT`.
    AccelerationStructure(vk::AccelerationStructureKHR);
    /// The descriptor of a `tensorARM`: a `VkTensorViewARM`, which ash has no type for.
    TensorView(u64);
}

macro_rules! buffer_constructors {
    ($($plain:ident $dynamic:ident),*) => {$(
        impl $plain {
            /// All of `buffer`.
            #[must_use]
            pub const fn whole(buffer: vk::Buffer) -> Self {
                Self::range(buffer, 0, vk::WHOLE_SIZE)
            }

            /// `size` bytes from `offset`.
            #[must_use]
            pub const fn range(
                buffer: vk::Buffer,
                offset: vk::DeviceSize,
                size: vk::DeviceSize,
            ) -> Self {
                Self(vk::DescriptorBufferInfo { buffer, offset, range: size })
            }
        }

        impl $dynamic {
            /// One `T`, at whichever byte of `buffer` the dynamic offset names.
            #[must_use]
            pub const fn of<T>(buffer: vk::Buffer) -> Self {
                Self::sized(buffer, size_of::<T>() as u64)
            }

            /// `size` bytes from the dynamic offset, for a block that ends in a runtime array.
            #[must_use]
            pub const fn sized(buffer: vk::Buffer, size: vk::DeviceSize) -> Self {
                Self($plain::range(buffer, 0, size).0)
            }
        }
    )*};
}

buffer_constructors! { UniformBuffer DynamicUniformBuffer, StorageBuffer DynamicStorageBuffer }

impl SeparateSampler {
    /// Makes one.
    #[must_use]
    pub const fn new(sampler: vk::Sampler) -> Self {
        Self(
            CombinedImageSampler::new(vk::ImageView::null(), vk::ImageLayout::UNDEFINED, sampler).0,
        )
    }
}

impl CombinedImageSampler {
    /// `view`, whose image is in `layout` when it is read through `sampler`.
    #[must_use]
    pub const fn new(view: vk::ImageView, layout: vk::ImageLayout, sampler: vk::Sampler) -> Self {
        Self(vk::DescriptorImageInfo { sampler, image_view: view, image_layout: layout })
    }
}

impl SampledImage {
    /// `view`, whose image is in `layout` when it is read.
    #[must_use]
    pub const fn new(view: vk::ImageView, layout: vk::ImageLayout) -> Self {
        Self(CombinedImageSampler::new(view, layout, vk::Sampler::null()).0)
    }
}

impl StorageImage {
    /// `view`, whose image is in the `GENERAL` layout when it is used.
    #[must_use]
    pub const fn new(view: vk::ImageView) -> Self {
        Self(SampledImage::new(view, vk::ImageLayout::GENERAL).0)
    }
}

impl InputAttachment {
    /// `view`, whose image is in `layout` during the subpass.
    #[must_use]
    pub const fn new(view: vk::ImageView, layout: vk::ImageLayout) -> Self {
        Self(SampledImage::new(view, layout).0)
    }
}

impl<T: Descriptor> Descriptors for &[T] {
    fn infos(&self) -> (*const (), u32) {
        (self.as_ptr().cast(), vk_len(self))
    }
}

impl<T: Descriptor> Descriptors for T {
    fn infos(&self) -> (*const (), u32) {
        ::core::slice::from_ref(self).infos()
    }
}

impl<T: Descriptor, const N: usize> Descriptors for [T; N] {
    fn infos(&self) -> (*const (), u32) {
        self.as_slice().infos()
    }
}

impl<T: Descriptor> Descriptors for Option<T> {
    fn infos(&self) -> (*const (), u32) {
        self.as_slice().infos()
    }
}

impl SetLayout {
    /// Writes `fields`, which has one for each binding that is more than immutable samplers.
    pub(super) unsafe fn write(
        &self,
        device: &::ash::Device,
        set: vk::DescriptorSet,
        fields: &[&dyn Descriptors],
    ) {
        // SAFETY: the caller's promise.
        with_writes(self.bindings, set, 0, fields, &|writes| unsafe {
            device.update_descriptor_sets(writes, &[]);
        });
    }

    /// Writes part of the array that is `bindings[index]`.
    pub(super) unsafe fn write_elements(
        &self,
        device: &::ash::Device,
        set: vk::DescriptorSet,
        index: usize,
        first: u32,
        elements: &dyn Descriptors,
    ) {
        // SAFETY: the caller's promise.
        with_writes(&self.bindings[index..], set, first, &[elements], &|writes| unsafe {
            device.update_descriptor_sets(writes, &[]);
        });
    }

    /// As `write`, into a command buffer.
    pub(super) unsafe fn push(
        &self,
        device: &::ash::khr::push_descriptor::Device,
        commands: vk::CommandBuffer,
        layout: &PipelineLayout,
        fields: &[&dyn Descriptors],
    ) {
        let number = layout.number_of(self);
        // SAFETY: the caller's promise.
        with_writes(self.bindings, vk::DescriptorSet::null(), 0, fields, &|writes| unsafe {
            device.cmd_push_descriptor_set(commands, layout.bind_point, layout.raw, number, writes);
        });
    }
}

/// Gives the writes to `submit` in batches, so that a set of any size needs no allocation.
fn with_writes(
    bindings: &[SetBinding],
    set: vk::DescriptorSet,
    first: u32,
    fields: &[&dyn Descriptors],
    submit: &dyn Fn(&[vk::WriteDescriptorSet<'_>]),
) {
    const BATCH: usize = 32;
    let mut writes = [vk::WriteDescriptorSet::default(); BATCH];
    let mut handles = [vk::WriteDescriptorSetAccelerationStructureKHR::default(); BATCH];
    let (handles, mut len) = (handles.as_mut_ptr(), 0);
    let written = bindings.iter().filter(|binding| {
        !(binding.has_immutable_samplers && binding.resource.kind == DescriptorKind::Sampler)
    });
    for (binding, field) in written.zip(fields) {
        let (resource, (infos, count)) = (&binding.resource, field.infos());
        // Vulkan would carry the rest over into the next binding.
        let fits = resource.count.is_none_or(|bound| first.saturating_add(count) <= bound);
        assert!(fits, "`{}` has fewer descriptors than are written", resource.name);
        if count == 0 {
            continue;
        }
        let mut write = vk::WriteDescriptorSet::default()
            .dst_set(set)
            .dst_binding(resource.binding)
            .dst_array_element(first)
            .descriptor_type(binding.descriptor_type())
            .descriptor_count(count);
        match resource.kind {
            DescriptorKind::UniformBuffer | DescriptorKind::StorageBuffer => {
                write.p_buffer_info = infos.cast();
            }
            DescriptorKind::UniformTexelBuffer | DescriptorKind::StorageTexelBuffer => {
                write.p_texel_buffer_view = infos.cast();
            }
            DescriptorKind::AccelerationStructure | DescriptorKind::Tensor => {
                let mut next = vk::WriteDescriptorSetAccelerationStructureKHR::default();
                (next.acceleration_structure_count, next.p_acceleration_structures) =
                    (count, infos.cast());
                if resource.kind == DescriptorKind::Tensor {
                    // `VkWriteDescriptorSetTensorARM`, which has the same members.
                    next.s_type = vk::StructureType::from_raw(1_000_460_003);
                }
                // SAFETY: `len` is below `BATCH`.
                unsafe { handles.add(len).write(next) };
                write.p_next = handles.wrapping_add(len).cast();
            }
            _ => write.p_image_info = infos.cast(),
        }
        writes[len] = write;
        len += 1;
        if len == BATCH {
            submit(&writes);
            len = 0;
        }
    }
    if len > 0 {
        submit(&writes[..len]);
    }
}
