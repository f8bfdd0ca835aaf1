//! The compute pass, which paints the texture.

use super::Words;
use crate::gpu::Job;
use crate::scene::Scene;
use crate::shaders::texture::mosaic;
use crate::shaders::{CombinedImageSampler, StorageImage};
use ash::prelude::VkResult;
use ash::vk::{self, ImageLayout};

const SIDE: u32 = 1024;

pub fn paint(job: &mut Job, scene: &Scene, words: &Words) -> VkResult<CombinedImageSampler> {
    let (device, commands) = (&job.gpu.device, job.commands);
    let extent = vk::Extent2D { width: SIDE, height: SIDE };
    let usage = vk::ImageUsageFlags::STORAGE | vk::ImageUsageFlags::SAMPLED;
    let image =
        job.image(extent, vk::Format::R8G8B8A8_UNORM, vk::SampleCountFlags::TYPE_1, usage)?;
    let layout = job.layout(&mosaic::PIPELINE, &[])?;
    let pool = job.pool(&layout)?;
    let [x, y, _] = mosaic::comp::WORKGROUP_SIZE;

    job.transition(image, ImageLayout::UNDEFINED, ImageLayout::GENERAL);
    job.use_compute(&mosaic::PIPELINE, &layout, &scene.mosaic.info(), words)?;
    // SAFETY: the job is recording, and holds all that the commands use.
    unsafe {
        let set = layout.set(mosaic::Set0::LAYOUT).allocate(device, pool)?;
        mosaic::Set0 { target: StorageImage::new(image.view) }.write(device, set);
        mosaic::Set0::bind(device, commands, &layout, set);
        mosaic::push(device, commands, &layout, &scene.palette);
        device.cmd_dispatch(commands, SIDE / x, SIDE / y, 1);
    }
    job.transition(image, ImageLayout::GENERAL, ImageLayout::SHADER_READ_ONLY_OPTIMAL);
    Ok(CombinedImageSampler::new(image.view, ImageLayout::SHADER_READ_ONLY_OPTIMAL, sampler(job)?))
}

fn sampler(job: &mut Job) -> VkResult<vk::Sampler> {
    let info = vk::SamplerCreateInfo::default()
        .min_filter(vk::Filter::LINEAR)
        .mag_filter(vk::Filter::LINEAR);
    // SAFETY: the job outlives its commands.
    unsafe {
        let sampler = job.gpu.device.create_sampler(&info, None)?;
        job.defer(move |device| device.destroy_sampler(sampler, None));
        Ok(sampler)
    }
}
