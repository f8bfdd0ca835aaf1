//! Compute shaders give the right buffers and texels.

use crate::gpu::Gpu;
use wgpu::{TextureFormat, TextureUsages};
use wgpu_consumer::shaders::{self, Pipeline, WgpuGroup, WgpuParts, as_bytes, glsl, wgsl};

/// Two uniform blocks, at a distance that any device takes as a dynamic offset.
fn two_blocks(gpu: &Gpu, first: &[u8], second: &[u8]) -> wgpu::Buffer {
    let mut bytes = [0; 512];
    bytes[..first.len()].copy_from_slice(first);
    bytes[256..][..second.len()].copy_from_slice(second);
    gpu.buffer(&bytes)
}

#[test]
fn wgsl_takes_immediates_overrides_and_a_dynamic_offset() {
    use wgsl::sum::*;
    let gpu = Gpu::of(&PIPELINE);
    let parts = PIPELINE.wgpu_parts(&gpu.device);
    let (input, totals) = (gpu.buffer(as_bytes(&[1_u32, 2, 3, 4])), gpu.buffer(&[0; 32]));
    let steps = two_blocks(&gpu, Step::new(1000).as_bytes(), Step::new(2000).as_bytes());
    let data = Group0 {
        input: input.as_entire_buffer_binding(),
        totals: totals.as_entire_buffer_binding(),
    }
    .create(&gpu.device, &parts);
    let step = Group2 { step: steps.as_entire_buffer_binding() }.create(&gpu.device, &parts);
    let run = |overrides: Overrides, offset| {
        gpu.dispatch(&parts.compute_pipeline(&gpu.device, &overrides.constants()), |pass| {
            data.bind(pass);
            step.bind_at(pass, [offset]);
            set_immediates(pass, &Scale::new(10, [99, 5]));
        });
        gpu.read::<u32>(&totals)[..5].to_vec()
    };

    // `extra` follows `width` for as long as it is not set.
    let three = Overrides { width: 3, extra: None, negate: None };
    assert_eq!(run(three, 0), [3, 1315, 1325, 1335, 0]);
    let four = Overrides { width: 4, extra: Some(0), negate: Some(true) };
    assert_eq!(run(four, 256), [4, !2015, !2025, !2035, !2045]);
}

#[test]
fn glsl_takes_push_constants_specialization_and_a_dynamic_offset() {
    use glsl::sum::*;
    let gpu = Gpu::of(&PIPELINE);
    let parts = PIPELINE.wgpu_parts(&gpu.device);
    let (source, totals) = (gpu.buffer(as_bytes(&[1_u32, 2, 3, 4])), gpu.buffer(&[0; 32]));
    let [first, second] = [1000, 2000].map(|amount| Step::new([0; 3], amount, 0));
    let steps = two_blocks(&gpu, first.as_bytes(), second.as_bytes());
    let data = Group0 {
        source: source.as_entire_buffer_binding(),
        totals: totals.as_entire_buffer_binding(),
    }
    .create(&gpu.device, &parts);
    let step = Group2 { step: steps.as_entire_buffer_binding() }.create(&gpu.device, &parts);
    let run = |overrides: Overrides, offset| {
        gpu.dispatch(&parts.compute_pipeline(&gpu.device, &overrides.constants()), |pass| {
            data.bind(pass);
            step.bind_at(pass, [offset]);
            set_immediates(pass, &Scale::new([0; 4], 10));
        });
        gpu.read::<u32>(&totals)[4..].to_vec()
    };

    assert_eq!(run(Overrides::default(), 0), [1410, 1420, 1430, 1440]);
    assert_eq!(run(Overrides { extra: Some(7) }, 256), [2017, 2027, 2037, 2047]);
}

type Views<'a> = [&'a wgpu::TextureView; 4];

fn reads_textures(
    pipeline: &Pipeline,
    group: impl Fn(&Gpu, &WgpuParts, Views, [&wgpu::Sampler; 2]) -> WgpuGroup,
) {
    let gpu = Gpu::of(pipeline);
    let depth = gpu.row(1, TextureFormat::Depth16Unorm, as_bytes(&[0x8000_u16]));
    // No device filters this format without a feature, so the layout must not ask it to.
    let [loaded, exact] =
        [0.2_f32, 0.8].map(|red| gpu.row(1, TextureFormat::R32Float, as_bytes(&[red])));
    let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
    let result = gpu.texture([1, 1], TextureFormat::Rgba8Unorm, usage);
    let [compare, nearest] = [Some(wgpu::CompareFunction::Less), None].map(|compare| {
        gpu.device.create_sampler(&wgpu::SamplerDescriptor { compare, ..Default::default() })
    });

    let parts = pipeline.wgpu_parts(&gpu.device);
    let group = group(&gpu, &parts, [&depth, &loaded, &exact, &result], [&compare, &nearest]);
    gpu.dispatch(&parts.compute_pipeline(&gpu.device, &[]), |pass| group.bind(pass));
    assert_eq!(gpu.pixels(&result), [[[255, 0, 51, 204]]]);
}

#[test]
fn wgsl_compares_depth_loads_samples_and_stores() {
    use wgsl::textures::*;
    reads_textures(&PIPELINE, |gpu, parts, [depth, loaded, exact, result], [compare, nearest]| {
        Group0 { depth, compare, loaded, exact, nearest, result }.create(&gpu.device, parts)
    });
}

#[test]
fn glsl_compares_depth_loads_samples_and_stores() {
    use glsl::textures::*;
    reads_textures(&PIPELINE, |gpu, parts, [depth, loaded, exact, result], [compare, nearest]| {
        Group0 { depth, compare, loaded, exact, nearest, result }.create(&gpu.device, parts)
    });
}

#[test]
fn one_group_of_a_shared_set_serves_two_pipelines() {
    use wgsl::shared::{add, double};
    let gpu = Gpu::of(&add::PIPELINE);
    let (counter, addend) = (gpu.buffer(as_bytes(&[1_u32])), gpu.buffer(as_bytes(&[0_u32, 0, 20])));
    let group = shaders::frame::Group {
        counter: counter.as_entire_buffer_binding(),
        addend: addend.as_entire_buffer_binding(),
    }
    .create(&gpu.device, &shaders::frame::LAYOUT.wgpu_layout(&gpu.device));

    for pipeline in [add::PIPELINE, double::PIPELINE] {
        let pipeline = pipeline.wgpu_parts(&gpu.device).compute_pipeline(&gpu.device, &[]);
        gpu.dispatch(&pipeline, |pass| group.bind(pass));
    }
    assert_eq!(gpu.read::<u32>(&counter), [42]);
}

#[test]
#[ignore = "needs a driver with binding arrays, which older versions of lavapipe lack"]
fn an_array_has_the_count_of_the_build_script() {
    use shaders::optional::array::*;
    let gpu = Gpu::of(&PIPELINE);
    let parts = PIPELINE.wgpu_parts(&gpu.device);
    let [a, b] = [0.25_f32, 0.5].map(|red| gpu.row(1, TextureFormat::R32Float, as_bytes(&[red])));
    let reds = gpu.buffer(&[0; 8]);
    let group = Group0 { tiles: &[&a, &b], reds: reds.as_entire_buffer_binding() }
        .create(&gpu.device, &parts);

    gpu.dispatch(&parts.compute_pipeline(&gpu.device, &[]), |pass| group.bind(pass));
    assert_eq!(gpu.read::<f32>(&reds), [0.25, 0.5]);
}

#[test]
fn immediates_may_end_within_a_word() {
    use wgsl::demanding::widen::*;
    let gpu = Gpu::of(&PIPELINE);
    let parts = PIPELINE.wgpu_parts(&gpu.device);
    let copy = gpu.buffer(&[0; 12]);
    let group = Group1 { copy: copy.as_entire_buffer_binding() }.create(&gpu.device, &parts);

    gpu.dispatch(&parts.compute_pipeline(&gpu.device, &[]), |pass| {
        group.bind(pass);
        set_immediates(pass, &[0x3c00, 0x4000, 0x4200].map(shaders::F16));
    });
    assert_eq!(gpu.read::<f32>(&copy), [1.0, 2.0, 3.0]);
}

#[test]
fn names_of_the_generated_code_are_free_for_shaders() {
    use shaders::names::wgpu::core as hostile;
    let gpu = Gpu::of(&hostile::PIPELINE);
    let parts = hostile::PIPELINE.wgpu_parts(&gpu.device);
    let (sum, ten) = (gpu.buffer(&[0; 8]), gpu.buffer(hostile::Group0::new(10).as_bytes()));
    let ten = || ten.as_entire_buffer_binding();
    let device = sum.as_entire_buffer_binding();
    let group =
        hostile::Group0Resources { device, create: ten(), r#gen: ten(), some: ten(), none: ten() }
            .create(&gpu.device, &parts);
    let overrides = hostile::OverridesOfShader { constants: Some(200), r#dyn: true };

    gpu.dispatch(&parts.compute_pipeline(&gpu.device, &overrides.constants()), |pass| {
        group.bind(pass);
        hostile::set_immediates(pass, &hostile::WgpuPass::new(3000));
    });
    assert_eq!(gpu.read::<hostile::Option>(&sum), [hostile::Option::new(3241, 0)]);
}
