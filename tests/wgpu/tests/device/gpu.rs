//! A device that has what a pipeline says it needs, and no more. Any error of wgpu's is a panic.

use std::pin::pin;
use std::sync::OnceLock;
use std::task::{Context, Poll, Waker};
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};
use wgpu_consumer::shaders::Pipeline;

/// The futures of native wgpu are ready at once.
pub fn ready<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => panic!("a future of wgpu is pending"),
    }
}

pub fn adapter() -> &'static wgpu::Adapter {
    static ADAPTER: OnceLock<wgpu::Adapter> = OnceLock::new();
    ADAPTER.get_or_init(|| {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        ready(instance.request_adapter(&Default::default()))
            .expect("these tests need a Vulkan driver, such as lavapipe")
    })
}

pub struct Gpu {
    pub device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Gpu {
    pub fn new(required_features: wgpu::Features, required_limits: wgpu::Limits) -> Self {
        let descriptor =
            wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
        let (device, queue) = ready(adapter().request_device(&descriptor)).unwrap();
        Self { device, queue }
    }

    pub fn of(pipeline: &Pipeline) -> Self {
        Self::new(pipeline.wgpu_features(), pipeline.wgpu_limits(wgpu::Limits::default()))
    }

    pub fn buffer(&self, contents: &[u8]) -> wgpu::Buffer {
        let usage = BufferUsages::STORAGE
            | BufferUsages::UNIFORM
            | BufferUsages::VERTEX
            | BufferUsages::COPY_SRC;
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    }

    pub fn texture(
        &self,
        [width, height]: [u32; 2],
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    /// A texture of one row, to sample.
    pub fn row(&self, width: u32, format: TextureFormat, texels: &[u8]) -> wgpu::TextureView {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let view = self.texture([width, 1], format, usage);
        let texture = view.texture();
        self.queue.write_texture(
            texture.as_image_copy(),
            texels,
            Default::default(),
            texture.size(),
        );
        view
    }

    fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// Runs one workgroup, after `bind`.
    pub fn dispatch(
        &self,
        pipeline: &wgpu::ComputePipeline,
        bind: impl FnOnce(&mut wgpu::ComputePass),
    ) {
        self.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            bind(&mut pass);
            pass.dispatch_workgroups(1, 1, 1);
        });
    }

    /// The rows of an 8 by 8 picture that starts out black, from the top.
    pub fn draw(
        &self,
        descriptor: &wgpu::RenderPipelineDescriptor,
        draw: impl FnOnce(&mut wgpu::RenderPass),
    ) -> Vec<Vec<[u8; 4]>> {
        let pipeline = self.device.create_render_pipeline(descriptor);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let view = self.texture([8, 8], TextureFormat::Rgba8Unorm, usage);
        self.submit(|encoder| {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: Default::default(),
                })],
                ..Default::default()
            });
            pass.set_pipeline(&pipeline);
            draw(&mut pass);
        });
        self.pixels(&view)
    }

    pub fn pixels(&self, view: &wgpu::TextureView) -> Vec<Vec<[u8; 4]>> {
        let texture = view.texture();
        let bytes = self.download(256 * u64::from(texture.height()), |encoder, buffer| {
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(256), ..Default::default() };
            let to = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
        });
        let rows = bytes.chunks(256);
        rows.map(|row| row.as_chunks().0[..texture.width() as usize].to_vec()).collect()
    }

    pub fn read<T: bytemuck::Pod>(&self, buffer: &wgpu::Buffer) -> Vec<T> {
        let bytes = self.download(buffer.size(), |encoder, to| {
            encoder.copy_buffer_to_buffer(buffer, 0, to, 0, None);
        });
        bytes.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
    }

    fn download(
        &self,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Vec<u8> {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.submit(|encoder| copy(encoder, &buffer));
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).unwrap().to_vec()
    }
}
