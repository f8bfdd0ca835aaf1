//! Pipelines, made from their generated tables.

use super::{Words, target};
use crate::gpu::Job;
use crate::shaders::{DescriptorSetLayout, Pipeline, PipelineLayout, PoolPlan};
use ash::prelude::VkResult;
use ash::vk;
use std::rc::Rc;

impl Job<'_> {
    /// The layout of a pipeline, in which the sets of `shared` are reused.
    pub fn layout(
        &mut self,
        pipeline: &Pipeline,
        shared: &[DescriptorSetLayout],
    ) -> VkResult<Rc<PipelineLayout>> {
        // SAFETY: the device was created for the pipeline, and the job outlives its commands.
        unsafe {
            let layout = Rc::new(pipeline.create_layout(&self.gpu.device, shared)?);
            let owned = Rc::clone(&layout);
            self.defer(move |device| owned.destroy(device));
            Ok(layout)
        }
    }

    /// A pool with room for one of each of the sets of `layout`.
    pub fn pool(&mut self, layout: &PipelineLayout) -> VkResult<vk::DescriptorPool> {
        // SAFETY: as in `layout`.
        unsafe {
            let pool = PoolPlan::default().with(&layout.sets, 1).create(&self.gpu.device)?;
            self.defer(move |device| device.destroy_descriptor_pool(pool, None));
            Ok(pool)
        }
    }

    /// Creates a compute pipeline, and binds it.
    pub fn use_compute(
        &mut self,
        pipeline: &Pipeline,
        layout: &PipelineLayout,
        constants: &vk::SpecializationInfo,
        words: &Words,
    ) -> VkResult<()> {
        let device = &self.gpu.device;
        // SAFETY: as in `layout`, and the words have the interface of their shaders.
        unsafe {
            let modules = pipeline.create_modules_from(device, words)?;
            let stages = modules.stage_infos(Some(constants));
            let info = vk::ComputePipelineCreateInfo::default().stage(stages[0]).layout(layout.raw);
            let made = device.create_compute_pipelines(Default::default(), &[info], None);
            modules.destroy(device);
            self.bind(layout, made.map_err(|(_, error)| error)?[0]);
        }
        Ok(())
    }

    /// Creates a pipeline that draws triangles to the target, and binds it.
    pub fn use_graphics(
        &mut self,
        pipeline: &Pipeline,
        layout: &PipelineLayout,
        words: &Words,
    ) -> VkResult<()> {
        let vertices = pipeline.vertex_input();
        let vertices = vertices.info();
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let vk::Extent2D { width, height } = target::EXTENT;
        let viewports =
            [vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0)];
        let scissors = [target::EXTENT.into()];
        let viewport = vk::PipelineViewportStateCreateInfo::default()
            .viewports(&viewports)
            .scissors(&scissors);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(target::SAMPLES);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(true)
            .depth_compare_op(vk::CompareOp::LESS_OR_EQUAL);
        let blends = [vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
        let mut formats = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&[target::COLOR])
            .depth_attachment_format(target::DEPTH);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .vertex_input_state(&vertices)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .layout(layout.raw)
            .push_next(&mut formats);
        let device = &self.gpu.device;
        // SAFETY: as in `use_compute`.
        unsafe {
            let modules = pipeline.create_modules_from(device, words)?;
            let stages = modules.stage_infos(None);
            let made =
                device.create_graphics_pipelines(Default::default(), &[info.stages(&stages)], None);
            modules.destroy(device);
            self.bind(layout, made.map_err(|(_, error)| error)?[0]);
        }
        Ok(())
    }

    fn bind(&mut self, layout: &PipelineLayout, pipeline: vk::Pipeline) {
        // SAFETY: the job is recording, and outlives its commands.
        unsafe {
            self.defer(move |device| device.destroy_pipeline(pipeline, None));
            self.gpu.device.cmd_bind_pipeline(self.commands, layout.bind_point, pipeline);
        }
    }
}
