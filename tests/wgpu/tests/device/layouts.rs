//! The layouts, features and limits are exact: wgpu would take looser ones too.

use wgpu::{BindGroupLayoutEntry, BindingType, Features, SamplerBindingType, ShaderStages};
use wgpu_consumer::shaders::{Pipeline, glsl, optional, wgsl};

fn entries(pipeline: &Pipeline) -> impl Iterator<Item = &BindGroupLayoutEntry> {
    pipeline.layout.sets.iter().flat_map(|set| set.wgpu_entries)
}

#[test]
fn minimum_sizes_are_rounded_as_wgpu_rounds_them() {
    let sizes = |pipeline| {
        let sizes = entries(pipeline).map(|entry| match entry.ty {
            BindingType::Buffer { min_binding_size, .. } => min_binding_size.unwrap().get(),
            _ => unreachable!(),
        });
        sizes.collect::<Vec<_>>()
    };
    assert_eq!(sizes(&wgsl::sum::PIPELINE), [4, 32, 4]);
    assert_eq!(sizes(&wgsl::shared::add::PIPELINE), [4, 12]);
    assert_eq!(sizes(&glsl::sum::PIPELINE), [4, 32, 32]);
    assert_eq!(glsl::sum::LAYOUT.wgpu_immediate_size, 32);
}

#[test]
fn a_binding_is_visible_to_the_stages_that_have_it() {
    let visibility = |pipeline| entries(pipeline).map(|entry| entry.visibility).collect::<Vec<_>>();
    assert_eq!(visibility(&wgsl::sprites::PIPELINE), [ShaderStages::FRAGMENT; 2]);
    // Both stages include all three, but a vertex shader would need a feature to see the last.
    let both = ShaderStages::VERTEX_FRAGMENT;
    assert_eq!(visibility(&glsl::sprites::PIPELINE), [both, both, ShaderStages::FRAGMENT]);
}

#[test]
fn only_what_can_be_filtered_is() {
    let filtering = entries(&wgsl::demanding::main::PIPELINE).filter_map(|entry| match entry.ty {
        BindingType::Sampler(ty) => Some(ty == SamplerBindingType::Filtering),
        BindingType::Texture { sample_type, .. } => {
            Some(sample_type == wgpu::TextureSampleType::Float { filterable: true })
        }
        _ => None,
    });
    assert_eq!(filtering.collect::<Vec<_>>(), [false, false, false, true, true]);
}

#[test]
fn features_and_limits_are_what_the_shaders_need() {
    for plain in [wgsl::sprites::PIPELINE, glsl::sprites::PIPELINE, glsl::textures::PIPELINE] {
        assert_eq!(plain.wgpu_features(), Features::empty());
        assert_eq!(plain.wgpu_limits(Default::default()), Default::default());
    }
    let demanding = wgsl::demanding::main::PIPELINE;
    let features = Features::IMMEDIATES
        | Features::SHADER_F16
        | Features::SUBGROUP
        | Features::TEXTURE_ATOMIC
        | Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
    assert_eq!(demanding.wgpu_features(), features);
    let limits = wgpu::Limits {
        max_bind_groups: 5,
        max_bindings_per_bind_group: 1001,
        max_immediate_size: 8,
        max_compute_workgroup_size_x: 512,
        max_compute_invocations_per_workgroup: 512,
        max_compute_workgroup_storage_size: 17_600,
        ..Default::default()
    };
    assert_eq!(demanding.wgpu_limits(Default::default()), limits);
}

#[test]
fn vertex_formats_have_the_names_of_wgpu() {
    use wgpu::VertexFormat::*;
    let [Some(buffer)] = wgsl::vertex_formats::PIPELINE.wgpu_buffers else { panic!("one buffer") };
    let attributes: Vec<_> = buffer.attributes.iter().map(|one| (one.format, one.offset)).collect();
    let formats = [Unorm8x4Bgra, Unorm10_10_10_2, Uint8, Snorm16x2, Float16x4, Sint32x3];
    assert_eq!(attributes, formats.into_iter().zip([0, 4, 8, 12, 16, 24]).collect::<Vec<_>>());
    assert_eq!(buffer.array_stride, 36);
}

#[test]
fn an_external_texture_is_told_from_a_plain_one_of_its_name() {
    use optional::{external, rays};
    let ty = |pipeline| entries(pipeline).next().unwrap().ty;
    assert_eq!(ty(&external::PIPELINE), BindingType::ExternalTexture);
    assert!(matches!(ty(&wgsl::plain::PIPELINE), BindingType::Texture { .. }));
    assert_eq!(ty(&rays::PIPELINE), BindingType::AccelerationStructure { vertex_return: true });
}
