//! Devices and pipelines that are made from the generated code alone.

use ash::vk;
use ash_tests::{
    DescriptorSetLayout, DeviceNeeds, Pipeline, PipelineLayout, Pod, PoolPlan, SetLayout,
};
use gpu_harness::{Buffer, Gpu, Image, Instance};
use std::rc::Rc;

pub const GENERAL: vk::ImageLayout = vk::ImageLayout::GENERAL;

/// A device with nothing but what `pipelines` say they need, so that each test shows it is enough.
pub fn gpu_for(pipelines: &[&Pipeline]) -> Gpu {
    let (instance, needs) = (Instance::new(), DeviceNeeds::of(pipelines));
    unsafe {
        needs.check(&instance.raw, instance.physical).unwrap_or_else(|unfit| panic!("{unfit}"));
        needs.enable(Default::default(), |info| Gpu::with(instance, info)).unwrap()
    }
}

/// A buffer for any use that needs no feature.
pub fn buffer<'a, T: Pod>(gpu: &'a Gpu, values: &[T]) -> Buffer<'a> {
    gpu.buffer_for(ash_tests::as_bytes(values), vk::BufferUsageFlags::from_raw(0x1ff))
}

pub fn read<T: Pod>(buffer: &Buffer) -> T {
    ash_tests::from_bytes(&buffer.read()).unwrap()
}

/// A pipeline's layout, and a pool for one of each of its sets.
pub struct Rig<'a> {
    pub gpu: &'a Gpu,
    pub layout: Rc<PipelineLayout>,
    pub pool: vk::DescriptorPool,
    table: &'a Pipeline,
}

impl<'a> Rig<'a> {
    pub fn new(gpu: &'a Gpu, table: &'a Pipeline, given: &[DescriptorSetLayout]) -> Self {
        unsafe {
            let layout = Rc::new(table.create_layout(&gpu.device, given).unwrap());
            let pool = PoolPlan::default().with(&layout.sets, 1).create(&gpu.device).unwrap();
            let owned = layout.clone();
            gpu.defer(move |device| {
                device.destroy_descriptor_pool(pool, None);
                owned.destroy(device);
            });
            Self { gpu, layout, pool, table }
        }
    }

    pub fn allocate(&self, set: &SetLayout) -> vk::DescriptorSet {
        unsafe { self.layout.set(set).allocate(&self.gpu.device, self.pool) }.unwrap()
    }

    /// Runs one workgroup, after what `bind` records.
    pub fn dispatch(&self, bind: impl FnOnce(vk::CommandBuffer)) {
        self.dispatch_with(None, bind);
    }

    pub fn dispatch_with(
        &self,
        constants: Option<&vk::SpecializationInfo>,
        bind: impl FnOnce(vk::CommandBuffer),
    ) {
        let device = &self.gpu.device;
        unsafe {
            let modules = self.table.create_modules(device).unwrap();
            let stage = modules.stage_infos(constants)[0];
            let pipeline = self.gpu.compute_pipeline(stage, self.layout.raw);
            modules.destroy(device);
            self.gpu.submit(|commands| {
                device.cmd_bind_pipeline(commands, self.layout.bind_point, pipeline);
                bind(commands);
                device.cmd_dispatch(commands, 1, 1, 1);
            });
        }
    }

    /// The pixels of a black image of 2 by 2, after what `draw` records as triangle strips.
    pub fn render(
        &self,
        input: Option<&Image>,
        draw: impl FnOnce(vk::CommandBuffer),
    ) -> Vec<[u8; 4]> {
        let (device, target) = (&self.gpu.device, self.gpu.image(2, [0, 0, 0, 255]));
        let views: Vec<_> = [&target].into_iter().chain(input).map(|image| image.view).collect();
        let area = vk::Rect2D::from(vk::Extent2D { width: 2, height: 2 });
        unsafe {
            let pass = self.render_pass(views.len());
            let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views);
            let framebuffer =
                device.create_framebuffer(&info.width(2).height(2).layers(1), None).unwrap();
            let pipeline = self.graphics_pipeline(pass, area);
            self.gpu.defer(move |device| {
                device.destroy_pipeline(pipeline, None);
                device.destroy_framebuffer(framebuffer, None);
                device.destroy_render_pass(pass, None);
            });
            self.gpu.submit(|commands| {
                let begin = vk::RenderPassBeginInfo::default().render_pass(pass).render_area(area);
                let inline = vk::SubpassContents::INLINE;
                device.cmd_begin_render_pass(commands, &begin.framebuffer(framebuffer), inline);
                device.cmd_bind_pipeline(commands, self.layout.bind_point, pipeline);
                draw(commands);
                device.cmd_end_render_pass(commands);
            });
        }
        target.read()
    }

    /// The first attachment is drawn to, and any other is an input.
    fn render_pass(&self, attachments: usize) -> vk::RenderPass {
        let attachment = vk::AttachmentDescription::default()
            .format(Image::FORMAT)
            .samples(vk::SampleCountFlags::TYPE_1)
            .initial_layout(GENERAL)
            .final_layout(GENERAL);
        let references =
            [0, 1].map(|attachment| vk::AttachmentReference { attachment, layout: GENERAL });
        let subpass = [vk::SubpassDescription::default()
            .color_attachments(&references[..1])
            .input_attachments(&references[1..attachments])];
        let attachments = vec![attachment; attachments];
        let info =
            vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpass);
        unsafe { self.gpu.device.create_render_pass(&info, None) }.unwrap()
    }

    fn graphics_pipeline(&self, pass: vk::RenderPass, area: vk::Rect2D) -> vk::Pipeline {
        let device = &self.gpu.device;
        let modules = unsafe { self.table.create_modules(device) }.unwrap();
        let (stages, vertices) = (modules.stage_infos(None), self.table.vertex_input());
        let vertices = vertices.info();
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_STRIP);
        let (viewports, scissors) = ([vk::Viewport::default().width(2.0).height(2.0)], [area]);
        let viewport = vk::PipelineViewportStateCreateInfo::default()
            .viewports(&viewports)
            .scissors(&scissors);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let blends = [vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&vertices)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .color_blend_state(&blend)
            .layout(self.layout.raw)
            .render_pass(pass);
        unsafe {
            let made = device.create_graphics_pipelines(Default::default(), &[info], None);
            modules.destroy(device);
            made.unwrap()[0]
        }
    }
}
