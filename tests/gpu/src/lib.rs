//! A Vulkan device for tests, under the Khronos validation layer.
//!
//! Any message of the layer fails the test, the report of a leak included, and so does a missing
//! driver or layer. Everything panics on failure. What a [`Gpu`] makes lives as long as it does.

mod compute;
mod instance;
mod memory;

pub use ash;
pub use compute::Bound;
pub use instance::Instance;
pub use memory::{Buffer, Image};

use ash::vk;
use std::cell::RefCell;

type Cleanup = Box<dyn FnOnce(&ash::Device)>;

/// A device with one queue.
pub struct Gpu {
    /// The logical device.
    pub device: ash::Device,
    /// Its instance and physical device.
    pub instance: Instance,
    queue: vk::Queue,
    cleanups: RefCell<Vec<Cleanup>>,
}

impl Gpu {
    /// A device with every feature of Vulkan 1.0 to 1.3 that the driver has, and no extension.
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        let instance = Instance::new();
        let mut v11 = vk::PhysicalDeviceVulkan11Features::default();
        let mut v12 = vk::PhysicalDeviceVulkan12Features::default();
        let mut v13 = vk::PhysicalDeviceVulkan13Features::default();
        let features = vk::PhysicalDeviceFeatures2::default();
        let mut features = features.push_next(&mut v11).push_next(&mut v12).push_next(&mut v13);
        // SAFETY: the physical device is the instance's, and has Vulkan 1.3.
        unsafe { instance.raw.get_physical_device_features2(instance.physical, &mut features) };
        Self::with(instance, vk::DeviceCreateInfo::default().push_next(&mut features))
    }

    /// A device with just the features and extensions of `info`, to which this adds the queue.
    pub fn with(instance: Instance, info: vk::DeviceCreateInfo) -> Self {
        let queue = vk::DeviceQueueCreateInfo::default().queue_family_index(instance.queue_family);
        let queues = [queue.queue_priorities(&[1.0])];
        let info = info.queue_create_infos(&queues);
        // SAFETY: the family exists, and the layer checks the rest.
        let device = unsafe { instance.raw.create_device(instance.physical, &info, None) };
        instance.assert_no_messages();
        let device = device.expect("the device cannot be created");
        // SAFETY: the queue was asked for above.
        let queue = unsafe { device.get_device_queue(instance.queue_family, 0) };
        Self { device, instance, queue, cleanups: RefCell::default() }
    }

    /// Runs `cleanup` before the device is destroyed. The last one given runs first.
    pub fn defer(&self, cleanup: impl FnOnce(&ash::Device) + 'static) {
        self.cleanups.borrow_mut().push(Box::new(cleanup));
    }

    /// Records commands, runs them, and waits until later commands and the host see their writes.
    pub fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) {
        let device = &self.device;
        let pool =
            vk::CommandPoolCreateInfo::default().queue_family_index(self.instance.queue_family);
        let barrier = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        let readers = all | vk::PipelineStageFlags::HOST;
        // SAFETY: every handle is this device's, and nothing runs that the layer has objected to.
        unsafe {
            let pool = device.create_command_pool(&pool, None).unwrap();
            self.defer(move |device| device.destroy_command_pool(pool, None));
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool);
            let buffers = device.allocate_command_buffers(&info.command_buffer_count(1)).unwrap();
            let (commands, flags) = (buffers[0], vk::DependencyFlags::empty());
            device.begin_command_buffer(commands, &Default::default()).unwrap();
            record(commands);
            device.cmd_pipeline_barrier(commands, all, readers, flags, &[barrier], &[], &[]);
            device.end_command_buffer(commands).unwrap();
            self.instance.assert_no_messages();
            let submit = vk::SubmitInfo::default().command_buffers(&buffers);
            device.queue_submit(self.queue, &[submit], vk::Fence::null()).unwrap();
            device.queue_wait_idle(self.queue).unwrap();
        }
        self.instance.assert_no_messages();
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        self.cleanups.take().into_iter().rev().for_each(|cleanup| cleanup(&self.device));
        // SAFETY: `submit` leaves the queue idle. The instance is dropped next, and reports leaks.
        unsafe { self.device.destroy_device(None) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic = "VUID-vkDestroyDevice-device"]
    fn a_leak_fails_the_test() {
        let gpu = Gpu::new();
        // SAFETY: the default is a valid fence.
        unsafe { gpu.device.create_fence(&Default::default(), None) }.unwrap();
    }

    #[test]
    fn the_host_sees_what_commands_wrote() {
        let gpu = Gpu::new();
        let buffer = gpu.buffer(&[1; 8]);
        // SAFETY: the range is within the buffer.
        gpu.submit(|commands| unsafe { gpu.device.cmd_fill_buffer(commands, buffer.raw, 4, 4, 0) });
        assert_eq!(buffer.read(), [1, 1, 1, 1, 0, 0, 0, 0]);
        assert_ne!(buffer.address(), 0);
    }
}
