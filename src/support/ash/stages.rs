//! Shader modules, and the parts of a pipeline's create info that the shaders decide.

use super::{ENTRY_POINTS, Pipeline, Shader, ShortList, SpecEntry, StageFlags, vk, vk_len};

impl Shader {
    /// Its entry point, as Vulkan takes it.
    ///
    /// # Panics
    ///
    /// If `entry_point` was changed to a name that no generated shader has.
    #[must_use]
    pub fn entry_point_c_str(&self) -> &'static ::core::ffi::CStr {
        let name = self.entry_point.as_bytes();
        let found = ENTRY_POINTS.binary_search_by_key(&name, |known| known.to_bytes());
        ENTRY_POINTS[found.expect("no generated shader has this entry point")]
    }

    /// Creates its module, which is yours to destroy.
    ///
    /// # Errors
    ///
    /// Those of `vkCreateShaderModule`.
    ///
    /// # Safety
    ///
    /// `device` is alive and has the shader's `requirements` enabled.
    pub unsafe fn create_module(
        &self,
        device: &::ash::Device,
    ) -> Result<vk::ShaderModule, vk::Result> {
        // SAFETY: the caller's promise.
        unsafe { self.create_module_from(device, self.spirv) }
    }

    unsafe fn create_module_from(
        &self,
        device: &::ash::Device,
        words: &[u32],
    ) -> Result<vk::ShaderModule, vk::Result> {
        assert!(
            !words.is_empty(),
            "`{}` has no SPIR-V: give its overrides values in the build script",
            self.path
        );
        // SAFETY: the caller's promise.
        unsafe {
            device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)
        }
    }

    /// Its stage, its entry point and `module`.
    pub fn stage_info<'a>(
        &self,
        module: vk::ShaderModule,
    ) -> vk::PipelineShaderStageCreateInfo<'a> {
        vk::PipelineShaderStageCreateInfo::default()
            .stage(StageFlags(self.stage.flag()).into())
            .name(self.entry_point_c_str())
            .module(module)
    }
}

impl Pipeline {
    /// Creates the module of each stage. If one fails, none is left behind.
    ///
    /// # Errors
    ///
    /// Those of `vkCreateShaderModule`.
    ///
    /// # Safety
    ///
    /// `device` is alive and has the pipeline's `requirements` enabled.
    pub unsafe fn create_modules(
        &self,
        device: &::ash::Device,
    ) -> Result<StageModules, vk::Result> {
        // SAFETY: the caller's promise.
        unsafe { self.create_modules_from(device, |shader| shader.spirv) }
    }

    /// As [`create_modules`](Self::create_modules), with the words that `words` gives for each
    /// stage, such as those of a shader that was reloaded.
    ///
    /// # Errors
    ///
    /// Those of `vkCreateShaderModule`.
    ///
    /// # Safety
    ///
    /// `device` is alive, and the words are valid SPIR-V for it with the interface of their stage.
    pub unsafe fn create_modules_from<Words: AsRef<[u32]>>(
        &self,
        device: &::ash::Device,
        mut words: impl FnMut(&'static Shader) -> Words,
    ) -> Result<StageModules, vk::Result> {
        let mut made = StageModules { stages: self.stages, raw: ShortList::new() };
        for shader in self.stages {
            // SAFETY: the caller's promise, and nothing uses the modules yet.
            unsafe {
                let module = shader.create_module_from(device, words(shader).as_ref());
                made.raw.push(module.inspect_err(|_| made.destroy(device))?);
            }
        }
        Ok(made)
    }

    /// Its vertex buffers and their attributes.
    #[must_use]
    pub fn vertex_input(&self) -> VertexInputState {
        let (mut bindings, mut attributes) = (ShortList::new(), ShortList::new());
        for buffer in self.vertex_buffers {
            let (binding, stride) = (buffer.binding, buffer.stride);
            let input_rate = if buffer.is_per_instance {
                vk::VertexInputRate::INSTANCE
            } else {
                vk::VertexInputRate::VERTEX
            };
            bindings.push(vk::VertexInputBindingDescription { binding, stride, input_rate });
            for attribute in buffer.attributes {
                attributes.push(vk::VertexInputAttributeDescription {
                    location: attribute.location,
                    binding,
                    format: attribute.format.into(),
                    offset: attribute.offset,
                });
            }
        }
        VertexInputState { bindings, attributes }
    }

    /// Binds a buffer, and the byte at which its data starts, for each of `vertex_buffers`:
    /// `Vertex` first, then those that the build script names, in its order.
    ///
    /// # Panics
    ///
    /// If the pipeline has another number of vertex buffers.
    ///
    /// # Safety
    ///
    /// As for `vkCmdBindVertexBuffers`.
    pub unsafe fn bind_vertex_buffers<const N: usize>(
        &self,
        device: &::ash::Device,
        commands: vk::CommandBuffer,
        buffers: [(vk::Buffer, vk::DeviceSize); N],
    ) {
        assert_eq!(N, self.vertex_buffers.len(), "the vertex buffers of `{}`", self.name);
        let (buffers, offsets) = (buffers.map(|pair| pair.0), buffers.map(|pair| pair.1));
        if N > 0 {
            // SAFETY: the caller's promise.
            unsafe { device.cmd_bind_vertex_buffers(commands, 0, &buffers, &offsets) };
        }
    }
}

/// The shader modules of a pipeline. Destroy them once the pipeline is created.
#[derive(Debug)]
#[must_use]
pub struct StageModules {
    stages: &'static [&'static Shader],
    raw: ShortList<vk::ShaderModule>,
}

impl StageModules {
    /// The info of each stage, in the order of the pipeline's `stages`.
    #[must_use]
    pub fn stage_infos<'a>(
        &self,
        specialization: Option<&'a vk::SpecializationInfo<'a>>,
    ) -> ShortList<vk::PipelineShaderStageCreateInfo<'a>> {
        ShortList::of(self.stages.iter().zip(&*self.raw).map(|(shader, &module)| {
            let info = shader.stage_info(module);
            specialization.map_or(info, |constants| info.specialization_info(constants))
        }))
    }

    /// Destroys the modules.
    ///
    /// # Safety
    ///
    /// `device` created them, and they are not used or destroyed again.
    pub unsafe fn destroy(&self, device: &::ash::Device) {
        for &module in &*self.raw {
            // SAFETY: the caller's promise.
            unsafe { device.destroy_shader_module(module, None) };
        }
    }
}

/// What a pipeline's vertex input state points to.
#[derive(Clone, Debug)]
pub struct VertexInputState {
    /// One per vertex buffer.
    pub bindings: ShortList<vk::VertexInputBindingDescription>,
    /// One per location.
    pub attributes: ShortList<vk::VertexInputAttributeDescription, 32>,
}

impl VertexInputState {
    /// The state itself.
    pub fn info(&self) -> vk::PipelineVertexInputStateCreateInfo<'_> {
        vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&self.bindings)
            .vertex_attribute_descriptions(&self.attributes)
    }
}

pub(super) fn specialization_info<'a>(
    entries: &'a [SpecEntry],
    data: &'a [u8],
) -> vk::SpecializationInfo<'a> {
    vk::SpecializationInfo {
        map_entry_count: vk_len(entries),
        p_map_entries: entries.as_ptr().cast(),
        ..vk::SpecializationInfo::default().data(data)
    }
}
