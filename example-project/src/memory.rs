//! Buffers and images that live as long as a job.

use crate::gpu::Job;
use ash::prelude::VkResult;
use ash::vk;

/// A buffer that the host can see.
pub struct Buffer {
    pub raw: vk::Buffer,
    pub mapped: *mut [u8],
}

#[derive(Clone, Copy)]
pub struct Image {
    pub raw: vk::Image,
    pub view: vk::ImageView,
    range: vk::ImageSubresourceRange,
}

impl Job<'_> {
    /// A buffer that starts out as `bytes`.
    pub fn buffer(&mut self, bytes: &[u8], usage: vk::BufferUsageFlags) -> VkResult<Buffer> {
        let device = &self.gpu.device;
        let info = vk::BufferCreateInfo::default().size(bytes.len() as u64).usage(usage);
        let host = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        // SAFETY: the memory is made for the buffer, which has room for the bytes.
        unsafe {
            let raw = device.create_buffer(&info, None)?;
            self.defer(move |device| device.destroy_buffer(raw, None));
            let memory = self.allocate(device.get_buffer_memory_requirements(raw), host)?;
            device.bind_buffer_memory(raw, memory, 0)?;
            let start =
                device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast::<u8>();
            start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            Ok(Buffer { raw, mapped: std::ptr::slice_from_raw_parts_mut(start, bytes.len()) })
        }
    }

    pub fn image(
        &mut self,
        extent: vk::Extent2D,
        format: vk::Format,
        samples: vk::SampleCountFlags,
        usage: vk::ImageUsageFlags,
    ) -> VkResult<Image> {
        let device = &self.gpu.device;
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(extent.into())
            .mip_levels(1)
            .array_layers(1)
            .samples(samples)
            .usage(usage);
        let aspect = match usage.contains(vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT) {
            true => vk::ImageAspectFlags::DEPTH,
            false => vk::ImageAspectFlags::COLOR,
        };
        let range =
            vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(1).layer_count(1);
        let view = vk::ImageViewCreateInfo::default()
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(format)
            .subresource_range(range);
        // SAFETY: the memory and the view are made for the image.
        unsafe {
            let raw = device.create_image(&info, None)?;
            self.defer(move |device| device.destroy_image(raw, None));
            let needs = device.get_image_memory_requirements(raw);
            let memory = self.allocate(needs, vk::MemoryPropertyFlags::DEVICE_LOCAL)?;
            device.bind_image_memory(raw, memory, 0)?;
            let view = device.create_image_view(&view.image(raw), None)?;
            self.defer(move |device| device.destroy_image_view(view, None));
            Ok(Image { raw, view, range })
        }
    }

    /// Records a change of layout, between all earlier commands and all later ones.
    pub fn transition(&self, image: Image, from: vk::ImageLayout, to: vk::ImageLayout) {
        let barrier = [vk::ImageMemoryBarrier::default()
            .image(image.raw)
            .subresource_range(image.range)
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE)
            .old_layout(from)
            .new_layout(to)];
        let (device, all) = (&self.gpu.device, vk::PipelineStageFlags::ALL_COMMANDS);
        // SAFETY: the job is recording, and holds the image.
        unsafe {
            device.cmd_pipeline_barrier(
                self.commands,
                all,
                all,
                Default::default(),
                &[],
                &[],
                &barrier,
            );
        }
    }

    fn allocate(
        &mut self,
        needs: vk::MemoryRequirements,
        flags: vk::MemoryPropertyFlags,
    ) -> VkResult<vk::DeviceMemory> {
        let mut types = (0..).zip(self.gpu.memory.memory_types_as_slice());
        let (index, _) = types
            .find(|(index, ty)| {
                needs.memory_type_bits >> index & 1 == 1 && ty.property_flags.contains(flags)
            })
            .ok_or(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)?;
        let info =
            vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        // SAFETY: the type is one of the device's.
        unsafe {
            let memory = self.gpu.device.allocate_memory(&info, None)?;
            self.defer(move |device| device.free_memory(memory, None));
            Ok(memory)
        }
    }
}
