//! The text that describes a shader.

use crate::byte_map;
use shaderbind::Compiled;
use shaderbind::ir::{Access, Binding, Bytes, Dimension, EntryPoint, Requirements, Type, Varying};
use std::io::{Result, Write};

pub fn write(shader: &Compiled, out: &mut dyn Write) -> Result<()> {
    let path = printable(shader.path().display());
    for module in shader.modules() {
        let (major, minor) = module.reflection.version;
        for entry in &module.reflection.entry_points {
            let name = printable(&entry.name);
            writeln!(out, "{path}: {} shader `{name}`, SPIR-V {major}.{minor}", entry.stage)?;
            summary(entry, out)?;
            blocks(entry, out)?;
            writeln!(out)?;
        }
        for pointee in &module.reflection.pointees {
            writeln!(out, "{path}: reached through an address")?;
            byte_map::write(pointee, 0, out)?;
            writeln!(out)?;
        }
    }
    Ok(())
}

/// Text from a shader, without anything that a terminal would act on.
pub fn printable(text: impl ToString) -> String {
    text.to_string().replace(char::is_control, "\u{fffd}")
}

fn summary(entry: &EntryPoint, out: &mut dyn Write) -> Result<()> {
    let mut section = |mut title: &str, lines: Vec<String>| {
        lines.iter().try_for_each(|line| {
            writeln!(out, "  {:<15}{}", std::mem::take(&mut title), printable(line))
        })
    };
    section("requires", requirements(&entry.requirements))?;
    if let Some(workgroup) = entry.workgroup_size {
        let axes = [0, 1, 2].map(|axis| match workgroup.spec_ids[axis] {
            Some(id) => format!("{} (constant {id})", workgroup.size[axis]),
            None => workgroup.size[axis].to_string(),
        });
        section("workgroup", vec![axes.join(" x ")])?;
        section("shared memory", vec![bytes(entry.memory.local)])?;
    }
    let constants = entry.spec_constants.iter().map(|constant| {
        let id = constant.id.map_or(String::new(), |id| format!("{id}: "));
        let declaration = format!("{} {}", constant.default.scalar, constant.name);
        format!("{id}{} = {}", declaration.trim_end(), constant.default)
    });
    section("constants", constants.collect())?;
    section("inputs", entry.inputs.iter().map(varying).collect())?;
    section("outputs", entry.outputs.iter().map(varying).collect())
}

fn blocks(entry: &EntryPoint, out: &mut dyn Write) -> Result<()> {
    for binding in &entry.bindings {
        let (set, number, name) = (binding.set, binding.binding, printable(&binding.name));
        writeln!(out, "\n  set {set}, binding {number} `{name}`: {}", descriptor(binding))?;
        binding.contents.iter().try_for_each(|contents| byte_map::write(contents, 0, out))?;
    }
    if let Some(push) = &entry.push_constants {
        let (name, start, end) = (printable(&push.name), push.offset, push.offset + push.size);
        writeln!(out, "\n  push constants `{name}`: bytes {start}..{end}")?;
        byte_map::write(&push.contents, push.offset, out)?;
    }
    if let Some(record) = &entry.shader_record {
        writeln!(out, "\n  shader record")?;
        byte_map::write(&Type::Struct(record.clone()), 0, out)?;
    }
    Ok(())
}

fn requirements(needed: &Requirements) -> Vec<String> {
    let (major, minor) = needed.api_version;
    let mut lines = vec![format!("Vulkan {major}.{minor}")];
    lines.extend_from_slice(&needed.extensions);
    lines.extend(needed.features.iter().map(|it| format!("{}::{}", it.structure, it.name)));
    lines.extend(needed.properties.iter().map(|it| format!("{}: {}", it.name, it.value)));
    lines
}

fn bytes(amount: Bytes) -> String {
    let note = if amount.is_specialized { ", with constants at their defaults" } else { "" };
    format!("{} bytes{note}", amount.bytes)
}

fn varying(varying: &Varying) -> String {
    let Varying { location, ty, name, .. } = varying;
    match varying.component {
        0 => format!("{location}: {ty} {name}"),
        component => format!("{location}.{component}: {ty} {name}"),
    }
}

fn descriptor(binding: &Binding) -> String {
    let mut facts = vec![format!("{:?}", binding.kind)];
    facts.extend(binding.is_array.then(|| match binding.count {
        Some(count) => format!("array of {count}"),
        None => "unbounded array".into(),
    }));
    if let Some(image) = binding.image {
        facts.push(match image.dimension {
            Dimension::D1 => "1D".into(),
            Dimension::D2 => "2D".into(),
            Dimension::D3 => "3D".into(),
            other => format!("{other:?}"),
        });
        facts.push(image.format.map_or(image.sampled_type.to_string(), |it| it.name().into()));
    }
    let flags = [
        (binding.image.is_some_and(|image| image.arrayed), "layered"),
        (binding.image.is_some_and(|image| image.multisampled), "multisampled"),
        (binding.image.is_some_and(|image| image.depth), "depth"),
        (binding.is_comparison, "comparison"),
        (binding.access == Access::ReadOnly, "read-only"),
        (binding.access == Access::WriteOnly, "write-only"),
        (binding.access == Access::ReadWrite, "read-write"),
        (!binding.is_used, "unused"),
    ];
    facts.extend(flags.iter().filter(|flag| flag.0).map(|flag| flag.1.into()));
    facts.join(", ")
}
