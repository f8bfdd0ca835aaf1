//! The device, and the objects of one drawing.

use crate::shaders::{DeviceNeeds, Pipeline};
use ash::prelude::VkResult;
use ash::vk;
use std::error::Error;

pub struct Gpu {
    pub name: String,
    pub device: ash::Device,
    pub memory: vk::PhysicalDeviceMemoryProperties,
    queue_family: u32,
    _instance: Instance,
}

struct Instance {
    raw: ash::Instance,
    _library: ash::Entry,
}

impl Gpu {
    /// The first device that can run `pipelines`, with what they need enabled.
    pub fn new(pipelines: &[&Pipeline]) -> Result<Self, Box<dyn Error>> {
        let needs = DeviceNeeds::of(pipelines);
        let version = needs.api_version().max(vk::API_VERSION_1_3);
        let application = vk::ApplicationInfo::default().api_version(version);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        // SAFETY: the system's loader is trusted, and every handle is of this instance.
        unsafe {
            let library = ash::Entry::load()?;
            let instance =
                Instance { raw: library.create_instance(&info, None)?, _library: library };
            let (physical, queue_family) = choose(&instance.raw, needs)?;
            let queue = vk::DeviceQueueCreateInfo::default().queue_family_index(queue_family);
            let queues = [queue.queue_priorities(&[1.0])];
            let mut own = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true);
            let info =
                vk::DeviceCreateInfo::default().queue_create_infos(&queues).push_next(&mut own);
            let properties = instance.raw.get_physical_device_properties(physical);
            Ok(Self {
                name: properties.device_name_as_c_str()?.to_string_lossy().into(),
                device: needs.create_device(&instance.raw, physical, info)?,
                memory: instance.raw.get_physical_device_memory_properties(physical),
                queue_family,
                _instance: instance,
            })
        }
    }
}

/// A physical device and a queue family, or else what is wrong with the last device.
unsafe fn choose(
    instance: &ash::Instance,
    needs: DeviceNeeds,
) -> Result<(vk::PhysicalDevice, u32), Box<dyn Error>> {
    let mut reason = "there is no device".into();
    // SAFETY: the instance is alive, and has the version that `needs` asks for.
    unsafe {
        for physical in instance.enumerate_physical_devices()? {
            let version = instance.get_physical_device_properties(physical).api_version;
            let families = instance.get_physical_device_queue_family_properties(physical);
            let both = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
            let family = families.iter().position(|family| family.queue_flags.contains(both));
            reason = match (needs.check(instance, physical), family) {
                _ if version < vk::API_VERSION_1_3 => "the device has an older version".into(),
                (Err(unfit), _) => unfit.into(),
                (Ok(()), None) => "the device cannot draw".into(),
                (Ok(()), Some(family)) => return Ok((physical, family as u32)),
            };
        }
    }
    Err(reason)
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: each `Job` has destroyed what it made.
        unsafe { self.device.destroy_device(None) };
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: the device is gone.
        unsafe { self.raw.destroy_instance(None) };
    }
}

type Cleanup = Box<dyn FnOnce(&ash::Device)>;

/// One command buffer, and the objects that it uses. Dropping it destroys them.
pub struct Job<'a> {
    pub gpu: &'a Gpu,
    pub commands: vk::CommandBuffer,
    cleanups: Vec<Cleanup>,
}

impl<'a> Job<'a> {
    pub fn begin(gpu: &'a Gpu) -> VkResult<Self> {
        let mut job = Self { gpu, commands: vk::CommandBuffer::null(), cleanups: Vec::new() };
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(gpu.queue_family);
        // SAFETY: the pool lives as long as the job.
        unsafe {
            let pool = gpu.device.create_command_pool(&info, None)?;
            job.defer(move |device| device.destroy_command_pool(pool, None));
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool);
            job.commands = gpu.device.allocate_command_buffers(&info.command_buffer_count(1))?[0];
            gpu.device.begin_command_buffer(job.commands, &Default::default())?;
        }
        Ok(job)
    }

    /// Runs `cleanup` when the job is dropped. The last one given runs first.
    pub fn defer(&mut self, cleanup: impl FnOnce(&ash::Device) + 'static) {
        self.cleanups.push(Box::new(cleanup));
    }

    /// Runs the commands, and waits until the host sees what they wrote.
    pub fn finish(&mut self) -> VkResult<()> {
        let (device, commands) = (&self.gpu.device, [self.commands]);
        let barrier = [vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ)];
        let (all, host) = (vk::PipelineStageFlags::ALL_COMMANDS, vk::PipelineStageFlags::HOST);
        // SAFETY: the commands use only what the job holds.
        unsafe {
            device.cmd_pipeline_barrier(
                self.commands,
                all,
                host,
                Default::default(),
                &barrier,
                &[],
                &[],
            );
            device.end_command_buffer(self.commands)?;
            let queue = device.get_device_queue(self.gpu.queue_family, 0);
            let submit = vk::SubmitInfo::default().command_buffers(&commands);
            device.queue_submit(queue, &[submit], vk::Fence::null())?;
            device.queue_wait_idle(queue)
        }
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.cleanups.drain(..).rev().for_each(|cleanup| cleanup(&self.gpu.device));
    }
}
