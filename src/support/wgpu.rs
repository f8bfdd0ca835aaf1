//! What `wgpu(true)` adds to the tables. The generated file gives it `wgpu_source`.

/// What one shader asks of wgpu.
#[derive(Clone, Copy, Debug)]
pub struct WgpuShader {
    /// The entries of the layout that it needs alone, by group number.
    pub groups: &'static [&'static [::wgpu::BindGroupLayoutEntry]],
    /// The groups that its module needs the device to have, for all of its entry points.
    pub module_groups: u32,
    /// The bytes of its immediates.
    pub immediate_size: u32,
    /// The bytes that a workgroup shares, as wgpu counts them.
    pub workgroup_storage_size: u32,
    /// What the device must have for its module and its layout.
    pub features: ::wgpu::Features,
}

impl WgpuShader {
    pub(super) const BLANK: Self = Self {
        groups: &[],
        module_groups: 0,
        immediate_size: 0,
        workgroup_storage_size: 0,
        features: ::wgpu::Features::empty(),
    };
}

/// Overrides by id or name, as `Overrides::constants` gives them.
pub type WgpuConstantSlice<'a> = &'a [(&'a str, f64)];

impl Shader {
    /// Creates its module, which serves every entry point of its file.
    #[must_use]
    pub fn wgpu_module(&self, device: &::wgpu::Device) -> ::wgpu::ShaderModule {
        let (label, source) = (Some(self.path), wgpu_source(self));
        device.create_shader_module(::wgpu::ShaderModuleDescriptor { label, source })
    }

    /// Creates the layout that it needs alone.
    #[must_use]
    pub fn wgpu_layout(&self, device: &::wgpu::Device) -> WgpuLayout {
        let entries = |number: usize| self.wgpu.groups.get(number).copied();
        WgpuLayout::new(device, &entries, self.wgpu.immediate_size)
    }

    /// What the device must have for its module and its layout.
    #[must_use]
    pub const fn wgpu_features(&self) -> ::wgpu::Features {
        self.wgpu.features
    }

    /// The vertex stage of a render pipeline.
    #[must_use]
    pub fn wgpu_vertex_state<'a>(
        &self,
        module: &'a ::wgpu::ShaderModule,
        buffers: &'a [Option<::wgpu::VertexBufferLayout<'a>>],
        constants: WgpuConstantSlice<'a>,
    ) -> ::wgpu::VertexState<'a> {
        let (entry_point, compilation_options) = (Some(self.entry_point), wgpu_options(constants));
        ::wgpu::VertexState { module, entry_point, compilation_options, buffers }
    }

    /// The fragment stage of a render pipeline.
    #[must_use]
    pub fn wgpu_fragment_state<'a>(
        &self,
        module: &'a ::wgpu::ShaderModule,
        targets: &'a [Option<::wgpu::ColorTargetState>],
        constants: WgpuConstantSlice<'a>,
    ) -> ::wgpu::FragmentState<'a> {
        let (entry_point, compilation_options) = (Some(self.entry_point), wgpu_options(constants));
        ::wgpu::FragmentState { module, entry_point, compilation_options, targets }
    }
}

fn wgpu_options(constants: WgpuConstantSlice<'_>) -> ::wgpu::PipelineCompilationOptions<'_> {
    ::wgpu::PipelineCompilationOptions { constants, zero_initialize_workgroup_memory: true }
}

impl SetLayout {
    /// Creates the layout of this group.
    #[must_use]
    pub fn wgpu_layout(&self, device: &::wgpu::Device) -> ::wgpu::BindGroupLayout {
        wgpu_group_layout(device, self.wgpu_entries)
    }
}

fn wgpu_group_layout(
    device: &::wgpu::Device,
    entries: &[::wgpu::BindGroupLayoutEntry],
) -> ::wgpu::BindGroupLayout {
    device.create_bind_group_layout(&::wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

impl Layout {
    /// Creates the pipeline layout, and the layout of each group.
    #[must_use]
    pub fn wgpu_layout(&self, device: &::wgpu::Device) -> WgpuLayout {
        let entries = |number: usize| self.sets.get(number).map(|set| set.wgpu_entries);
        WgpuLayout::new(device, &entries, self.wgpu_immediate_size)
    }
}

/// A pipeline layout, with the layouts of its groups.
#[derive(Clone, Debug)]
pub struct WgpuLayout {
    /// The layout to create a pipeline with.
    pub raw: ::wgpu::PipelineLayout,
    /// By number, up to the most that a device can have. A group with no bindings has none.
    pub groups: [Option<::wgpu::BindGroupLayout>; 8],
}

impl WgpuLayout {
    fn new(
        device: &::wgpu::Device,
        entries: &dyn Fn(usize) -> Option<&'static [::wgpu::BindGroupLayoutEntry]>,
        immediate_size: u32,
    ) -> Self {
        let (mut groups, mut count) = ([const { None }; 8], 0);
        while let Some(entries) = entries(count) {
            if !entries.is_empty() {
                groups[count] = Some(wgpu_group_layout(device, entries));
            }
            count += 1;
        }
        let raw = device.create_pipeline_layout(&::wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups.each_ref().map(Option::as_ref)[..count],
            immediate_size,
        });
        Self { raw, groups }
    }
}

impl Pipeline {
    /// What the device must have for all of it.
    #[must_use]
    pub const fn wgpu_features(&self) -> ::wgpu::Features {
        let (mut features, mut stages) = (self.wgpu_layout_features, self.stages);
        while let [stage, rest @ ..] = stages {
            (features, stages) = (features.union(stage.wgpu.features), rest);
        }
        features
    }

    /// Creates its layout, and the modules of its vertex, fragment and compute stages.
    #[must_use]
    pub fn wgpu_parts(&self, device: &::wgpu::Device) -> WgpuParts {
        let (mut first, mut fragment) = (None::<(&Shader, ::wgpu::ShaderModule)>, None);
        for &shader in self.stages {
            let module = || match &first {
                Some((other, module)) if shader.wgsl.is_some() && shader.wgsl == other.wgsl => {
                    module.clone()
                }
                _ => shader.wgpu_module(device),
            };
            match shader.stage {
                Stage::Vertex | Stage::Compute => first = Some((shader, module())),
                Stage::Fragment => fragment = Some((shader, module())),
                _ => {}
            }
        }
        let layout = self.layout.wgpu_layout(device);
        WgpuParts { layout, label: self.name, buffers: self.wgpu_buffers, first, fragment }
    }
}

/// What a pipeline is created from. Its bind groups are created with it too.
#[derive(Clone, Debug)]
pub struct WgpuParts {
    /// The layout of the pipeline and of its groups.
    pub layout: WgpuLayout,
    label: &'static str,
    buffers: &'static [Option<::wgpu::VertexBufferLayout<'static>>],
    /// The vertex or compute stage.
    first: Option<(&'static Shader, ::wgpu::ShaderModule)>,
    fragment: Option<(&'static Shader, ::wgpu::ShaderModule)>,
}

impl WgpuParts {
    #[track_caller]
    fn first(&self, stage: Stage) -> (&Shader, &::wgpu::ShaderModule) {
        match &self.first {
            Some((shader, module)) if shader.stage == stage => (shader, module),
            _ => panic!("the pipeline `{}` has no stage {stage:?}", self.label),
        }
    }

    /// Creates the compute pipeline.
    ///
    /// # Panics
    ///
    /// If the pipeline has no compute stage.
    #[must_use]
    #[track_caller]
    pub fn compute_pipeline(
        &self,
        device: &::wgpu::Device,
        constants: WgpuConstantSlice<'_>,
    ) -> ::wgpu::ComputePipeline {
        let (shader, module) = self.first(Stage::Compute);
        device.create_compute_pipeline(&::wgpu::ComputePipelineDescriptor {
            label: Some(self.label),
            layout: Some(&self.layout.raw),
            module,
            entry_point: Some(shader.entry_point),
            compilation_options: wgpu_options(constants),
            cache: None,
        })
    }

    /// The vertex stage, with its buffers.
    ///
    /// # Panics
    ///
    /// If the pipeline has no vertex stage.
    #[must_use]
    #[track_caller]
    pub fn vertex_state<'a>(&'a self, constants: WgpuConstantSlice<'a>) -> ::wgpu::VertexState<'a> {
        let (shader, module) = self.first(Stage::Vertex);
        shader.wgpu_vertex_state(module, self.buffers, constants)
    }

    /// The fragment stage, if the pipeline has one.
    #[must_use]
    pub fn fragment_state<'a>(
        &'a self,
        targets: &'a [Option<::wgpu::ColorTargetState>],
        constants: WgpuConstantSlice<'a>,
    ) -> Option<::wgpu::FragmentState<'a>> {
        let (shader, module) = self.fragment.as_ref()?;
        Some(shader.wgpu_fragment_state(module, targets, constants))
    }

    /// A render pipeline of triangles, with no overrides, culling, depth or multisampling. Change
    /// what differs with `..`.
    ///
    /// # Panics
    ///
    /// If the pipeline has no vertex stage.
    #[must_use]
    #[track_caller]
    pub fn render_descriptor<'a>(
        &'a self,
        targets: &'a [Option<::wgpu::ColorTargetState>],
    ) -> ::wgpu::RenderPipelineDescriptor<'a> {
        ::wgpu::RenderPipelineDescriptor {
            label: Some(self.label),
            layout: Some(&self.layout.raw),
            vertex: self.vertex_state(&[]),
            primitive: ::wgpu::PrimitiveState::default(),
            depth_stencil: None,
            multisample: ::wgpu::MultisampleState::default(),
            fragment: self.fragment_state(targets, &[]),
            multiview_mask: None,
            cache: None,
        }
    }
}

/// The overrides that are set, of at most `N`. It derefs to the slice that wgpu takes.
#[derive(Clone, Copy, Debug)]
pub struct WgpuConstants<const N: usize> {
    values: [(&'static str, f64); N],
    len: usize,
}

impl<const N: usize> WgpuConstants<N> {
    pub(super) fn new(all: [(&'static str, Option<f64>); N]) -> Self {
        let mut constants = Self { values: [("", 0.0); N], len: 0 };
        for (key, value) in all {
            if let Some(value) = value {
                constants.values[constants.len] = (key, value);
                constants.len += 1;
            }
        }
        constants
    }
}

impl<const N: usize> ::core::ops::Deref for WgpuConstants<N> {
    type Target = [(&'static str, f64)];

    fn deref(&self) -> &Self::Target {
        &self.values[..self.len]
    }
}
