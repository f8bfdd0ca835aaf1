//! Runs a compute shader from its words, with no generated code.

use crate::{Buffer, Gpu};
use ash::vk;

/// A whole buffer at one binding of set 0.
#[derive(Clone, Copy)]
pub enum Bound<'a> {
    /// A `uniform` block.
    Uniform(&'a Buffer<'a>),
    /// A `buffer` block.
    Storage(&'a Buffer<'a>),
}

impl Bound<'_> {
    fn parts(self) -> (vk::DescriptorType, vk::Buffer) {
        match self {
            Self::Uniform(buffer) => (vk::DescriptorType::UNIFORM_BUFFER, buffer.raw),
            Self::Storage(buffer) => (vk::DescriptorType::STORAGE_BUFFER, buffer.raw),
        }
    }
}

impl Gpu {
    /// Runs one workgroup of the entry point `main`, and waits for it. `buffers` are the bindings
    /// of set 0 from binding 0, and `push` is the push constants from offset 0.
    pub fn compute(&self, words: &[u32], buffers: &[Bound], push: &[u8]) {
        let (device, stage) = (&self.device, vk::ShaderStageFlags::COMPUTE);
        let (set_layout, set) = self.descriptor_set(buffers);
        let (set_layouts, bind_point) = ([set_layout], vk::PipelineBindPoint::COMPUTE);
        let range =
            [vk::PushConstantRange { stage_flags: stage, offset: 0, size: push.len() as _ }];
        let layout = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&set_layouts)
            .push_constant_ranges(if push.is_empty() { &[] } else { &range });
        let module = vk::ShaderModuleCreateInfo::default().code(words);
        // SAFETY: the driver gets no pipeline to compile or run that the layer has objected to.
        unsafe {
            let layout = device.create_pipeline_layout(&layout, None).unwrap();
            self.defer(move |device| device.destroy_pipeline_layout(layout, None));
            let module = device.create_shader_module(&module, None).unwrap();
            self.defer(move |device| device.destroy_shader_module(module, None));
            self.instance.assert_no_messages();
            let main = vk::PipelineShaderStageCreateInfo::default().name(c"main").module(module);
            let pipeline = self.compute_pipeline(main.stage(stage), layout);
            self.submit(|commands| {
                device.cmd_bind_pipeline(commands, bind_point, pipeline);
                device.cmd_bind_descriptor_sets(commands, bind_point, layout, 0, &[set], &[]);
                if !push.is_empty() {
                    device.cmd_push_constants(commands, layout, stage, 0, push);
                }
                device.cmd_dispatch(commands, 1, 1, 1);
            });
        }
    }

    /// A compute pipeline of one stage.
    pub fn compute_pipeline(
        &self,
        stage: vk::PipelineShaderStageCreateInfo,
        layout: vk::PipelineLayout,
    ) -> vk::Pipeline {
        let info = [vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout)];
        // SAFETY: the layer checks the info, and the pipeline is destroyed once it is idle.
        unsafe {
            let made = self.device.create_compute_pipelines(Default::default(), &info, None);
            let pipeline = made.unwrap()[0];
            self.defer(move |device| device.destroy_pipeline(pipeline, None));
            pipeline
        }
    }

    fn descriptor_set(&self, buffers: &[Bound]) -> (vk::DescriptorSetLayout, vk::DescriptorSet) {
        let device = &self.device;
        let bindings = (0..).zip(buffers).map(|(binding, bound)| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(binding)
                .descriptor_type(bound.parts().0)
                .descriptor_count(1)
                .stage_flags(vk::ShaderStageFlags::COMPUTE)
        });
        let bindings: Vec<_> = bindings.collect();
        let layout = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let sizes = [vk::DescriptorType::UNIFORM_BUFFER, vk::DescriptorType::STORAGE_BUFFER]
            .map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: buffers.len().max(1) as u32 });
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        // SAFETY: the pool has room for the set, and the buffers live as long as `self`.
        unsafe {
            let layouts = [device.create_descriptor_set_layout(&layout, None).unwrap()];
            self.defer(move |device| device.destroy_descriptor_set_layout(layouts[0], None));
            let pool = device.create_descriptor_pool(&pool, None).unwrap();
            self.defer(move |device| device.destroy_descriptor_pool(pool, None));
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool);
            let set = device.allocate_descriptor_sets(&info.set_layouts(&layouts)).unwrap()[0];
            for (binding, bound) in (0..).zip(buffers) {
                let (ty, buffer) = bound.parts();
                let info = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
                let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding);
                device.update_descriptor_sets(&[write.descriptor_type(ty).buffer_info(&info)], &[]);
            }
            (layouts[0], set)
        }
    }
}
