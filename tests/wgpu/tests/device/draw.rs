//! Render pipelines give the right pixels.

use crate::gpu::Gpu;
use wgpu::TextureFormat;
use wgpu_consumer::shaders::{self, Pipeline, WgpuGroup, WgpuParts, as_bytes, glsl, wgsl};

const TARGETS: &[Option<wgpu::ColorTargetState>] = &[Some(wgpu::ColorTargetState {
    format: TextureFormat::Rgba8Unorm,
    blend: None,
    write_mask: wgpu::ColorWrites::ALL,
})];

/// The apex of each triangle is at +Y.
#[track_caller]
fn assert_points_up(picture: &[Vec<[u8; 4]>], color: [u8; 4]) {
    let widths = picture.iter().map(|row| row.iter().filter(|&&pixel| pixel == color).count());
    assert_eq!(widths.collect::<Vec<_>>(), [0, 2, 2, 4, 4, 6, 6, 8]);
}

#[test]
fn y_is_up_in_wgsl_whose_entry_points_are_in_no_pipeline() {
    use wgsl::triangle::{corner, fill, fill_blue};
    let gpu = Gpu::new(fill::SHADER.wgpu_features(), fill::SHADER.wgpu_limits(Default::default()));
    let module = corner::SHADER.wgpu_module(&gpu.device);
    let layout = fill::SHADER.wgpu_layout(&gpu.device);
    let mut descriptor = wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&layout.raw),
        vertex: corner::SHADER.wgpu_vertex_state(&module, &[], &[]),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(fill::SHADER.wgpu_fragment_state(&module, TARGETS, &[])),
        multiview_mask: None,
        cache: None,
    };
    let picture = gpu.draw(&descriptor, |pass| {
        pass.set_immediates(0, as_bytes::<fill::Color>(&[[1.0, 0.0, 0.2]]));
        pass.draw(0..3, 0..1);
    });
    assert_points_up(&picture, [255, 0, 51, 255]);

    let constants = fill_blue::Overrides { blue: Some(0.8) }.constants();
    descriptor.fragment = Some(fill_blue::SHADER.wgpu_fragment_state(&module, TARGETS, &constants));
    assert_points_up(&gpu.draw(&descriptor, |pass| pass.draw(0..3, 0..1)), [0, 0, 204, 255]);
}

#[test]
fn y_is_up_in_glsl_whose_stages_have_immediates_of_their_own() {
    use glsl::triangle::*;
    let gpu = Gpu::of(&PIPELINE);
    let picture = gpu.draw(&PIPELINE.wgpu_parts(&gpu.device).render_descriptor(TARGETS), |pass| {
        set_immediates_frag(pass, &Paint::new([1.0, 0.2, 0.0, 1.0]));
        set_immediates_vert(pass, &Place::new(0.5));
        pass.draw(0..3, 0..1);
    });
    assert_points_up(&picture, [255, 51, 0, 255]);
}

#[test]
fn a_pipeline_mixes_wgsl_and_glsl() {
    let gpu = Gpu::of(&shaders::mixed::PIPELINE);
    let parts = shaders::mixed::PIPELINE.wgpu_parts(&gpu.device);
    let picture = gpu.draw(&parts.render_descriptor(TARGETS), |pass| pass.draw(0..3, 0..1));
    assert_points_up(&picture, [0, 255, 0, 255]);
}

/// Draws the left and the right half as two instances, with a texel that only filtering gives.
fn draws_instances(
    gpu: &Gpu,
    pipeline: &Pipeline,
    group: impl Fn(&WgpuParts, &wgpu::TextureView, &wgpu::Sampler) -> WgpuGroup,
) {
    // The two languages have the same inputs, and so share these.
    use wgsl::sprites::{Instance, Vertex};
    let corners = [[-1.0, -1.0], [0.0, -1.0], [-1.0, 1.0], [0.0, 1.0]].map(Vertex::new);
    let instances = [Instance::new(0.0, [255, 0, 0, 255]), Instance::new(1.0, [0, 255, 0, 255])];
    let image = gpu.row(2, TextureFormat::Rgba8Unorm, &[0, 0, 0, 255, 200, 100, 0, 255]);
    let linear = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    });

    let parts = pipeline.wgpu_parts(&gpu.device);
    let topology = wgpu::PrimitiveTopology::TriangleStrip;
    let descriptor = wgpu::RenderPipelineDescriptor {
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        ..parts.render_descriptor(TARGETS)
    };
    let picture = gpu.draw(&descriptor, |pass| {
        group(&parts, &image, &linear).bind(pass);
        pass.set_vertex_buffer(0, gpu.buffer(as_bytes(&corners)).slice(..));
        pass.set_vertex_buffer(1, gpu.buffer(as_bytes(&instances)).slice(..));
        pass.draw(0..4, 0..2);
    });
    assert_eq!(picture, vec![[[[100, 0, 0, 255]; 4], [[0, 50, 0, 255]; 4]].concat(); 8]);
}

#[test]
fn wgsl_draws_textured_instances() {
    use wgsl::sprites::*;
    let gpu = Gpu::of(&PIPELINE);
    draws_instances(&gpu, &PIPELINE, |parts, image, linear| {
        Group0 { image, linear }.create(&gpu.device, parts)
    });
}

#[test]
fn glsl_draws_textured_instances() {
    use glsl::sprites::*;
    let gpu = Gpu::of(&PIPELINE);
    let count = gpu.buffer(&[0; 4]);
    draws_instances(&gpu, &PIPELINE, |parts, image, linear| {
        Group0 { image, linear, fragments: count.as_entire_buffer_binding() }
            .create(&gpu.device, parts)
    });
    assert_eq!(gpu.read::<u32>(&count), [64]);
}
