//! Prints the fields that `wgpu(true)` adds to the tables. They hold wgpu's own types, so nothing is
//! converted or allocated at run time.

use crate::emit::code::slice;
use crate::emit::tables::Tables;
use crate::ir::Stage;
use crate::link;
use crate::link::wgpu::{self, BindingType, Entry, Features};

pub(in crate::emit) fn of_shader(tables: &mut Tables, shader: &wgpu::Shader) -> Option<String> {
    let mut parts = Vec::new();
    if !shader.groups.is_empty() {
        let groups: Vec<_> = shader.groups.iter().map(|group| entries(tables, group)).collect();
        parts.push(format!("groups: {}", slice(groups)));
    }
    for (name, size) in [
        ("module_groups", shader.module_groups),
        ("immediate_size", shader.immediate_size),
        ("workgroup_storage_size", shader.workgroup_storage_size),
    ] {
        parts.extend((size > 0).then(|| format!("{name}: {size}")));
    }
    if !shader.features.is_empty() {
        parts.push(format!("features: {}", features(&shader.features)));
    }
    if parts.is_empty() {
        return None;
    }
    if parts.len() < 5 {
        parts.push("..WgpuShader::BLANK".into());
    }
    Some(format!("wgpu: &{}", tables.structure("WGPU_SHADER", "WgpuShader", parts)))
}

pub(in crate::emit) fn of_set(tables: &mut Tables, set: &link::Set) -> Option<String> {
    Some(format!("wgpu_entries: {}", entries(tables, set.wgpu.as_ref()?)))
}

pub(in crate::emit) fn of_layout(layout: &link::Layout) -> Option<String> {
    Some(format!("wgpu_immediate_size: {}", layout.wgpu_immediate_size?))
}

pub(in crate::emit) fn of_pipeline(tables: &mut Tables, pipeline: &link::Pipeline) -> Vec<String> {
    if pipeline.layout.wgpu_immediate_size.is_none() {
        return Vec::new();
    }
    let buffers = pipeline.vertex_buffers.iter().map(|buffer| vertex_buffer(tables, buffer));
    vec![
        format!("wgpu_buffers: {}", slice(buffers.collect::<Vec<_>>())),
        format!("wgpu_layout_features: {}", features(&wgpu::pipeline_features(pipeline))),
    ]
}

fn vertex_buffer(tables: &mut Tables, buffer: &link::VertexBuffer) -> String {
    let attributes = buffer.fields.iter().flat_map(|field| &field.attributes).filter_map(|one| {
        let (format, offset, location) =
            (wgpu::vertex_format(one.format)?, one.offset, one.location);
        Some(format!(
            "::wgpu::VertexAttribute {{ format: ::wgpu::VertexFormat::{format}, offset: {offset}, \
             shader_location: {location} }}"
        ))
    });
    let attributes =
        tables.slice("WGPU_ATTRIBUTES", "&[::wgpu::VertexAttribute]", attributes.collect());
    let step = if buffer.is_per_instance { "Instance" } else { "Vertex" };
    let parts = [
        format!("array_stride: {}", buffer.stride),
        format!("step_mode: ::wgpu::VertexStepMode::{step}"),
        format!("attributes: {attributes}"),
    ];
    format!("Some(::wgpu::VertexBufferLayout {{ {} }})", parts.join(", "))
}

fn entries(tables: &mut Tables, entries: &[Entry]) -> String {
    let entries = entries.iter().map(|entry| {
        let stages = Stage::all().filter(|stage| entry.visibility & stage.flag() != 0);
        let count = entry.count.map(|count| format!("::core::num::NonZeroU32::new({count})"));
        let parts = vec![
            format!("binding: {}", entry.binding),
            format!("visibility: {}", flags("ShaderStages", stages.filter_map(wgpu::stage_name))),
            format!("ty: ::wgpu::BindingType::{}", binding_type(entry.ty)),
            format!("count: {}", count.as_deref().unwrap_or("None")),
        ];
        tables.structure("WGPU_ENTRY", "::wgpu::BindGroupLayoutEntry", parts)
    });
    slice(entries.collect::<Vec<_>>())
}

fn binding_type(ty: BindingType) -> String {
    let dimension = |view| format!("view_dimension: ::wgpu::TextureViewDimension::{view}");
    match ty {
        BindingType::Buffer { ty, is_dynamic, min_size } => format!(
            "Buffer {{ ty: ::wgpu::BufferBindingType::{ty:?}, has_dynamic_offset: {is_dynamic}, \
             min_binding_size: ::wgpu::BufferSize::new({min_size}) }}"
        ),
        BindingType::Sampler(ty) => format!("Sampler(::wgpu::SamplerBindingType::{ty:?})"),
        BindingType::Texture { sample_type, view, multisampled } => format!(
            "Texture {{ sample_type: ::wgpu::TextureSampleType::{sample_type:?}, {}, \
             multisampled: {multisampled} }}",
            dimension(view)
        ),
        BindingType::StorageTexture { access, format, view } => format!(
            "StorageTexture {{ access: ::wgpu::StorageTextureAccess::{access:?}, \
             format: ::wgpu::TextureFormat::{format}, {} }}",
            dimension(view)
        ),
        BindingType::AccelerationStructure { .. } | BindingType::ExternalTexture => {
            format!("{ty:?}")
        }
    }
}

fn features(features: &Features) -> String {
    flags("Features", features.iter().copied())
}

/// A constant expression for the union of these flags.
fn flags(ty: &str, names: impl Iterator<Item = &'static str>) -> String {
    let flags = names.map(|name| format!("::wgpu::{ty}::{name}"));
    let union = flags.reduce(|union, flag| format!("{union}.union({flag})"));
    union.unwrap_or_else(|| format!("::wgpu::{ty}::empty()"))
}
