//! Bind groups and immediates, under `wgpu(true)`.

/// What has the layout of a bind group: a [`WgpuParts`], a [`WgpuLayout`] or that layout itself.
pub trait WgpuGroupLayouts {
    /// The layout of the group with this number.
    fn group_layout(&self, number: u32) -> Option<&::wgpu::BindGroupLayout>;
}

impl WgpuGroupLayouts for ::wgpu::BindGroupLayout {
    fn group_layout(&self, _: u32) -> Option<&::wgpu::BindGroupLayout> {
        Some(self)
    }
}

impl WgpuGroupLayouts for WgpuLayout {
    fn group_layout(&self, number: u32) -> Option<&::wgpu::BindGroupLayout> {
        self.groups.get(number as usize)?.as_ref()
    }
}

impl WgpuGroupLayouts for WgpuParts {
    fn group_layout(&self, number: u32) -> Option<&::wgpu::BindGroupLayout> {
        self.layout.group_layout(number)
    }
}

/// A bind group that knows its number, and that it takes `OFFSETS` dynamic offsets.
#[derive(Clone, Debug)]
pub struct WgpuGroup<const OFFSETS: usize = 0> {
    /// The number to bind it at.
    pub number: u32,
    /// wgpu's own.
    pub raw: ::wgpu::BindGroup,
}

impl<const OFFSETS: usize> WgpuGroup<OFFSETS> {
    #[track_caller]
    pub(super) fn new(
        device: &::wgpu::Device,
        layouts: &dyn WgpuGroupLayouts,
        number: u32,
        entries: &[::wgpu::BindGroupEntry<'_>],
    ) -> Self {
        let layout = layouts.group_layout(number).expect("the layout is that of another pipeline");
        let descriptor = ::wgpu::BindGroupDescriptor { label: None, layout, entries };
        Self { number, raw: device.create_bind_group(&descriptor) }
    }

    /// Binds it with an offset in bytes for each dynamic buffer, in the order of their bindings.
    pub fn bind_at(&self, pass: &mut dyn WgpuPass, offsets: [u32; OFFSETS]) {
        pass.bind_group(self.number, &self.raw, &offsets);
    }
}

impl WgpuGroup {
    /// Binds it.
    pub fn bind(&self, pass: &mut dyn WgpuPass) {
        self.bind_at(pass, []);
    }
}

/// What a `texture_external` is bound to.
#[derive(Clone, Copy, Debug)]
pub enum WgpuExternal<'a> {
    /// A frame of video.
    Texture(&'a ::wgpu::ExternalTexture),
    /// An ordinary 2D texture.
    View(&'a ::wgpu::TextureView),
}

impl<'a> WgpuExternal<'a> {
    pub(super) fn resource(self) -> ::wgpu::BindingResource<'a> {
        match self {
            Self::Texture(texture) => ::wgpu::BindingResource::ExternalTexture(texture),
            Self::View(view) => ::wgpu::BindingResource::TextureView(view),
        }
    }
}

/// Any of wgpu's passes, or the encoder of a render bundle.
pub trait WgpuPass {
    /// wgpu's `set_bind_group`.
    fn bind_group(&mut self, number: u32, group: &::wgpu::BindGroup, offsets: &[u32]);

    /// wgpu's `set_immediates`.
    fn immediates(&mut self, offset: u32, bytes: &[u8]);
}

macro_rules! wgpu_passes {
    ($($pass:ident)*) => {$(
        impl WgpuPass for ::wgpu::$pass<'_> {
            fn bind_group(&mut self, number: u32, group: &::wgpu::BindGroup, offsets: &[u32]) {
                self.set_bind_group(number, group, offsets);
            }

            fn immediates(&mut self, offset: u32, bytes: &[u8]) {
                self.set_immediates(offset, bytes);
            }
        }
    )*};
}

wgpu_passes! { ComputePass RenderPass RenderBundleEncoder RayTracingPass }

/// Sets `start..end` of the immediates to those bytes of `value`, which may end within the last word.
pub(super) fn wgpu_immediates(pass: &mut dyn WgpuPass, value: &[u8], start: u32, end: u32) {
    if let Some(bytes) = value.get(start as usize..end as usize) {
        return pass.immediates(start, bytes);
    }
    let mut bytes = [0; 256];
    bytes[..value.len()].copy_from_slice(value);
    pass.immediates(start, &bytes[start as usize..end as usize]);
}

/// With no size, wgpu would bind the rest of the buffer, and no dynamic offset but 0 would fit.
pub(super) fn wgpu_window(
    mut binding: ::wgpu::BufferBinding<'_>,
    size: u64,
) -> ::wgpu::BufferBinding<'_> {
    binding.size = binding.size.or(::wgpu::BufferSize::new(size));
    binding
}
