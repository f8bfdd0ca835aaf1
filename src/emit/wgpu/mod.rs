//! Prints the code for wgpu.

pub(super) mod tables;

use super::code::{Code, Quoted, docs, open, put};
use super::scope::Scope;
use super::support::paste;
use crate::build::Codegen;
use crate::ir::Scalar;
use crate::link::PushRange;
use crate::link::wgpu::{BindingType, Entry};
use crate::lower::{Lowered, Override, Pipeline, Set};

pub(super) fn support(code: &mut Code, lowered: &Lowered, codegen: &Codegen) {
    paste(code, include_str!("../../support/wgpu.rs"), codegen);
    paste(code, include_str!("../../support/wgpu_groups.rs"), codegen);
    paste(code, include_str!("../../support/wgpu_limits.rs"), codegen);

    // Each kind of source is behind a feature of wgpu, which only its users should need.
    let has = |is_wgsl: bool| lowered.units.iter().any(|unit| unit.source.is_some() == is_wgsl);
    let spirv = "::wgpu::ShaderSource::SpirV(shader.spirv.into())";
    code.gap();
    open!(code, "fn wgpu_source(shader: &Shader) -> ::wgpu::ShaderSource<'static> {{");
    match (has(true), has(false)) {
        (true, true) => {
            open!(code, "match shader.wgsl {{");
            put!(code, "Some(text) => ::wgpu::ShaderSource::Wgsl(text.into()),");
            put!(code, "None => {spirv},");
            code.close("}");
        }
        (false, true) => put!(code, "{spirv}"),
        _ => put!(code, "::wgpu::ShaderSource::Wgsl(shader.wgsl.unwrap_or_default().into())"),
    }
    code.close("}");
}

/// Prints the struct of a group's resources.
pub(super) fn group(code: &mut Code, scope: &Scope, name: &str, set: &Set) {
    let number = set.linked.number;
    let entries = set.linked.wgpu.iter().flatten();
    let fields = || set.fields.iter().zip(&set.linked.slots).zip(entries.clone());
    docs!(code, "The resources of bind group {number}.");
    put!(code, "#[allow(missing_debug_implementations, missing_copy_implementations)]");
    open!(code, "pub struct {name}<'a> {{");
    let mut offsets = 0;
    for ((field, slot), entry) in fields() {
        let (spelling, binding) = (Quoted(&slot.binding.name), entry.binding);
        docs!(code, "{spelling}, at binding {binding}: {}.", describe(entry, offsets));
        put!(code, "pub {field}: {},", field_type(scope, entry));
        offsets += usize::from(matches!(entry.ty, BindingType::Buffer { is_dynamic: true, .. }));
    }
    code.close("}");

    let (group, layouts) = (scope.support("WgpuGroup"), scope.support("WgpuGroupLayouts"));
    code.gap();
    open!(code, "impl {name}<'_> {{");
    docs!(code, "Creates the bind group. `layout` is of a pipeline that has this group.");
    open!(
        code,
        "pub fn create(self, device: &::wgpu::Device, layout: &dyn {layouts}) -> {group}<{offsets}> {{"
    );
    let resources = fields().map(|((field, _), entry)| {
        let (binding, resource) = (entry.binding, resource(scope, entry, field));
        format!("::wgpu::BindGroupEntry {{ binding: {binding}, resource: {resource} }}")
    });
    let start = format!("{group}::new(device, layout, {number}, &[");
    code.list(&start, &resources.collect::<Vec<_>>(), "])");
    code.close("}");
    code.close("}");
}

/// `offsets` is the number of dynamic buffers before it.
fn describe(entry: &Entry, offsets: usize) -> String {
    match entry.ty {
        BindingType::Buffer { ty, is_dynamic, min_size } => {
            let dynamic = format!(", moved by `offsets[{offsets}]` of `bind_at`");
            format!("`{ty:?}`, at least {min_size} bytes{}", if is_dynamic { &dynamic } else { "" })
        }
        BindingType::Sampler(ty) => format!("a `{ty:?}` sampler"),
        BindingType::Texture { sample_type, view, multisampled } => {
            let samples = if multisampled { "multisampled " } else { "" };
            format!("a {samples}`{view}` texture of `{sample_type:?}`")
        }
        BindingType::StorageTexture { access, format, view } => {
            format!("a `{view}` storage texture of `{format}`, `{access:?}`")
        }
        BindingType::AccelerationStructure { .. } => "an acceleration structure".into(),
        BindingType::ExternalTexture => "an external texture".into(),
    }
}

/// The type of one resource, and its variant of `BindingResource`.
fn kind(ty: BindingType) -> Option<(&'static str, &'static str)> {
    Some(match ty {
        BindingType::Buffer { .. } => ("::wgpu::BufferBinding<'a>", "Buffer"),
        BindingType::Sampler(_) => ("&'a ::wgpu::Sampler", "Sampler"),
        BindingType::Texture { .. } | BindingType::StorageTexture { .. } => {
            ("&'a ::wgpu::TextureView", "TextureView")
        }
        BindingType::AccelerationStructure { .. } => ("&'a ::wgpu::Tlas", "AccelerationStructure"),
        BindingType::ExternalTexture => return None,
    })
}

fn field_type(scope: &Scope, entry: &Entry) -> String {
    match (kind(entry.ty), entry.count) {
        (None, _) => format!("{}<'a>", scope.support("WgpuExternal")),
        (Some((ty, _)), None) => ty.into(),
        (Some((ty, _)), Some(_)) if entry.is_partial => format!("&'a [{ty}]"),
        (Some((ty, _)), Some(count)) => format!("&'a [{ty}; {count}]"),
    }
}

fn resource(scope: &Scope, entry: &Entry, field: &str) -> String {
    let Some((_, variant)) = kind(entry.ty) else { return format!("self.{field}.resource()") };
    let array = if entry.count.is_some() { "Array" } else { "" };
    let value = match entry.window {
        Some(size) => format!("{}(self.{field}, {size})", scope.support("wgpu_window")),
        None => format!("self.{field}"),
    };
    format!("::wgpu::BindingResource::{variant}{array}({value})")
}

/// Prints the struct of a shader's overrides.
pub(super) fn overrides(code: &mut Code, scope: &Scope, name: &str, fields: &[Override]) {
    docs!(code, "The constants that wgpu can set. One that is `None` keeps the shader's default.");
    let default = if fields.iter().any(|field| field.is_required) { "" } else { ", Default" };
    put!(code, "#[derive(Clone, Copy, Debug{default})]");
    open!(code, "pub struct {name} {{");
    let option = scope.prelude("option::Option");
    for Override { field, spelling, scalar, is_required, .. } in fields {
        let ty = if *scalar == Scalar::Bool { "bool".into() } else { scope.scalar(*scalar) };
        if *is_required {
            docs!(code, "{}, which has no default.", Quoted(spelling));
            put!(code, "pub {field}: {ty},");
        } else {
            docs!(code, "{}", Quoted(spelling));
            put!(code, "pub {field}: {option}<{ty}>,");
        }
    }
    code.close("}");

    let values = fields.iter().map(|Override { field, key, scalar, is_required, .. }| {
        let cast = if *scalar == Scalar::Bool { "as u8 as f64" } else { "as f64" };
        match is_required {
            true => format!("({key:?}, (self.{field} {cast}).into())"),
            false => format!("({key:?}, self.{field}.map(|value| value {cast}))"),
        }
    });
    let constants = scope.support("WgpuConstants");
    code.gap();
    open!(code, "impl {name} {{");
    docs!(code, "The values, to give to this shader's stage by reference.");
    put!(code, "#[allow(trivial_numeric_casts)]");
    open!(code, "pub fn constants(&self) -> {constants}<{}> {{", fields.len());
    code.list(&format!("{constants}::new(["), &values.collect::<Vec<_>>(), "])");
    code.close("}");
    code.close("}");
}

/// Prints the setters of a pipeline's immediates.
pub(super) fn pipeline(code: &mut Code, scope: &Scope, pipeline: &Pipeline) {
    for push in &pipeline.pushes {
        let name = push.function.replacen("push", "set_immediates", 1);
        let (pass, ty) = (scope.support("WgpuPass"), scope.ty(&push.ty));
        let (set, bytes) = (scope.support("wgpu_immediates"), scope.support("bytes_of"));
        code.gap();
        docs!(code, "Sets these immediates, once the pass has its pipeline.");
        open!(code, "pub fn {name}(pass: &mut dyn {pass}, value: &{ty}) {{");
        for PushRange { offset, size, .. } in &push.writes {
            put!(code, "{set}(pass, {bytes}(value), {offset}, {});", offset + size);
        }
        code.close("}");
    }
}
