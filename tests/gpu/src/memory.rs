//! Buffers and images.

use crate::Gpu;
use ash::vk;

/// A buffer that the host can see.
pub struct Buffer<'a> {
    /// The buffer itself.
    pub raw: vk::Buffer,
    /// Its size in bytes.
    pub size: usize,
    mapped: *mut u8,
    gpu: &'a Gpu,
}

impl Buffer<'_> {
    /// Its device address.
    pub fn address(&self) -> u64 {
        let info = vk::BufferDeviceAddressInfo::default().buffer(self.raw);
        // SAFETY: the buffer is alive, and the layer checks its usage.
        unsafe { self.gpu.device.get_buffer_device_address(&info) }
    }

    /// A copy of its bytes.
    pub fn read(&self) -> Vec<u8> {
        // SAFETY: the mapping lives as long as the `Gpu`, whose queue is idle between submissions.
        unsafe { std::slice::from_raw_parts(self.mapped, self.size) }.to_vec()
    }

    /// Replaces its first bytes.
    pub fn write(&self, bytes: &[u8]) {
        assert!(bytes.len() <= self.size);
        // SAFETY: as in `read`, and the bytes fit.
        unsafe { self.mapped.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    }
}

/// A square `R8G8B8A8_UNORM` image, which stays in the `GENERAL` layout and can have any use.
pub struct Image<'a> {
    /// The image itself.
    pub raw: vk::Image,
    /// A view of all of it.
    pub view: vk::ImageView,
    /// Its width and height.
    pub side: u32,
    gpu: &'a Gpu,
}

impl Image<'_> {
    /// The format of every image.
    pub const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;

    /// Its pixels, row by row from the top.
    pub fn read(&self) -> Vec<[u8; 4]> {
        let bytes = vec![0; (self.side * self.side * 4) as usize];
        let buffer = self.gpu.buffer_for(&bytes, vk::BufferUsageFlags::TRANSFER_DST);
        let (device, layout) = (&self.gpu.device, vk::ImageLayout::TRANSFER_SRC_OPTIMAL);
        self.transition(vk::ImageLayout::GENERAL, layout);
        // SAFETY: the buffer has the size of the image.
        self.gpu.submit(|commands| unsafe {
            let region = [whole(self.side)];
            device.cmd_copy_image_to_buffer(commands, self.raw, layout, buffer.raw, &region);
        });
        self.transition(layout, vk::ImageLayout::GENERAL);
        buffer.read().as_chunks().0.to_vec()
    }

    fn transition(&self, from: vk::ImageLayout, to: vk::ImageLayout) {
        let barrier = vk::ImageMemoryBarrier::default().image(self.raw).subresource_range(COLOR);
        let barrier = [barrier.old_layout(from).new_layout(to)];
        let (device, all) = (&self.gpu.device, vk::PipelineStageFlags::ALL_COMMANDS);
        // SAFETY: each submission waits for the one before it.
        self.gpu.submit(|commands| unsafe {
            device.cmd_pipeline_barrier(commands, all, all, Default::default(), &[], &[], &barrier);
        });
    }
}

const COLOR: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};

fn whole(side: u32) -> vk::BufferImageCopy {
    let layers = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR);
    vk::BufferImageCopy::default()
        .image_subresource(layers.layer_count(1))
        .image_extent(vk::Extent3D { width: side, height: side, depth: 1 })
}

impl Gpu {
    /// A buffer of `bytes` with every usage of Vulkan 1.0, and a device address.
    pub fn buffer(&self, bytes: &[u8]) -> Buffer<'_> {
        let core = vk::BufferUsageFlags::from_raw(0x1ff);
        self.buffer_for(bytes, core | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS)
    }

    /// A buffer of `bytes` with just this usage.
    pub fn buffer_for(&self, bytes: &[u8], usage: vk::BufferUsageFlags) -> Buffer<'_> {
        let device = &self.device;
        let info = vk::BufferCreateInfo::default().size(bytes.len() as u64).usage(usage);
        let flags = match usage.contains(vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS) {
            true => vk::MemoryAllocateFlags::DEVICE_ADDRESS,
            false => vk::MemoryAllocateFlags::empty(),
        };
        let host = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        // SAFETY: the memory is made for the buffer, and both live as long as `self`.
        let buffer = unsafe {
            let raw = device.create_buffer(&info, None).unwrap();
            let memory = self.allocate(device.get_buffer_memory_requirements(raw), host, flags);
            self.defer(move |device| device.destroy_buffer(raw, None));
            device.bind_buffer_memory(raw, memory, 0).unwrap();
            let mapped = device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default()).unwrap();
            Buffer { raw, size: bytes.len(), mapped: mapped.cast(), gpu: self }
        };
        buffer.write(bytes);
        buffer
    }

    /// An image of `side` by `side` pixels of one colour.
    pub fn image(&self, side: u32, color: [u8; 4]) -> Image<'_> {
        use vk::ImageUsageFlags as Usage;
        let device = &self.device;
        let transfer = Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        let attachment = Usage::COLOR_ATTACHMENT | Usage::INPUT_ATTACHMENT;
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(Image::FORMAT)
            .extent(whole(side).image_extent)
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(transfer | attachment | Usage::SAMPLED | Usage::STORAGE);
        let view = vk::ImageViewCreateInfo::default()
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(Image::FORMAT)
            .subresource_range(COLOR);
        let color = vk::ClearColorValue { float32: color.map(|byte| f32::from(byte) / 255.0) };
        // SAFETY: the memory is made for the image, and both live as long as `self`.
        unsafe {
            let raw = device.create_image(&info, None).unwrap();
            let needs = device.get_image_memory_requirements(raw);
            let memory = self.allocate(needs, Default::default(), Default::default());
            self.defer(move |device| device.destroy_image(raw, None));
            device.bind_image_memory(raw, memory, 0).unwrap();
            let view = device.create_image_view(&view.image(raw), None).unwrap();
            self.defer(move |device| device.destroy_image_view(view, None));
            let (image, layout) = (Image { raw, view, side, gpu: self }, vk::ImageLayout::GENERAL);
            image.transition(vk::ImageLayout::UNDEFINED, layout);
            self.submit(|commands| {
                device.cmd_clear_color_image(commands, raw, layout, &color, &[COLOR])
            });
            image
        }
    }

    fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        properties: vk::MemoryPropertyFlags,
        flags: vk::MemoryAllocateFlags,
    ) -> vk::DeviceMemory {
        let instance = &self.instance;
        // SAFETY: the type is one of the device's, and the memory is freed after what is bound to it.
        unsafe {
            let all = instance.raw.get_physical_device_memory_properties(instance.physical);
            let fits = |&index: &u32| {
                needs.memory_type_bits & (1 << index) != 0
                    && all.memory_types[index as usize].property_flags.contains(properties)
            };
            let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(flags);
            let info = vk::MemoryAllocateInfo::default()
                .allocation_size(needs.size)
                .memory_type_index((0..all.memory_type_count).find(fits).unwrap())
                .push_next(&mut flags);
            let memory = self.device.allocate_memory(&info, None).unwrap();
            self.defer(move |device| device.free_memory(memory, None));
            memory
        }
    }
}
