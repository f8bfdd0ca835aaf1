//! The images that are drawn to, and the way back to the host.

use crate::gpu::Job;
use crate::memory::Image;
use crate::picture::{HEIGHT, WIDTH};
use ash::prelude::VkResult;
use ash::vk::{self, ImageLayout, ImageUsageFlags as Usage};

pub const EXTENT: vk::Extent2D = vk::Extent2D { width: WIDTH, height: HEIGHT };

// Every device has these.
pub const COLOR: vk::Format = vk::Format::R8G8B8A8_SRGB;
pub const DEPTH: vk::Format = vk::Format::D16_UNORM;
pub const SAMPLES: vk::SampleCountFlags = vk::SampleCountFlags::TYPE_4;

const DRAWN: ImageLayout = ImageLayout::COLOR_ATTACHMENT_OPTIMAL;

/// Rendering that has begun.
pub struct Target {
    resolved: Image,
}

impl Target {
    pub fn begin(job: &mut Job) -> VkResult<Self> {
        let color = job.image(EXTENT, COLOR, SAMPLES, Usage::COLOR_ATTACHMENT)?;
        let depth = job.image(EXTENT, DEPTH, SAMPLES, Usage::DEPTH_STENCIL_ATTACHMENT)?;
        let usage = Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC;
        let resolved = job.image(EXTENT, COLOR, vk::SampleCountFlags::TYPE_1, usage)?;
        let tested = ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
        for (image, layout) in [(color, DRAWN), (resolved, DRAWN), (depth, tested)] {
            job.transition(image, ImageLayout::UNDEFINED, layout);
        }

        let cleared = vk::RenderingAttachmentInfo::default().load_op(vk::AttachmentLoadOp::CLEAR);
        let colors = [cleared
            .image_view(color.view)
            .image_layout(DRAWN)
            .resolve_mode(vk::ResolveModeFlags::AVERAGE)
            .resolve_image_view(resolved.view)
            .resolve_image_layout(DRAWN)];
        let depth_stencil = vk::ClearDepthStencilValue::default().depth(1.0);
        let depth = cleared
            .image_view(depth.view)
            .image_layout(tested)
            .clear_value(vk::ClearValue { depth_stencil });
        let info = vk::RenderingInfo::default()
            .render_area(EXTENT.into())
            .layer_count(1)
            .color_attachments(&colors)
            .depth_attachment(&depth);
        // SAFETY: the job is recording, and holds the images.
        unsafe { job.gpu.device.cmd_begin_rendering(job.commands, &info) };
        Ok(Self { resolved })
    }

    /// Runs the job, and gives the pixels.
    pub fn finish(self, mut job: Job) -> VkResult<Vec<u8>> {
        let (device, copied) = (&job.gpu.device, ImageLayout::TRANSFER_SRC_OPTIMAL);
        let blank = vec![0; (WIDTH * HEIGHT * 4) as usize];
        let pixels = job.buffer(&blank, vk::BufferUsageFlags::TRANSFER_DST)?;
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR);
        let region = [vk::BufferImageCopy::default()
            .image_subresource(layers.layer_count(1))
            .image_extent(EXTENT.into())];
        // SAFETY: the buffer has the size of the image, and is read once the job has finished.
        unsafe {
            device.cmd_end_rendering(job.commands);
            job.transition(self.resolved, DRAWN, copied);
            device.cmd_copy_image_to_buffer(
                job.commands,
                self.resolved.raw,
                copied,
                pixels.raw,
                &region,
            );
            job.finish()?;
            Ok((*pixels.mapped).to_vec())
        }
    }
}
