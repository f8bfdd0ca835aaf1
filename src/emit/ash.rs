//! Prints the code for ash. The logic is in the support module, so each function here is one call.

use super::code::{Code, Quoted, docs, open, put, slice};
use super::scope::Scope;
use super::support::paste;
use super::tables::Tables;
use crate::build::Codegen;
use crate::link::PushRange;
use crate::lower::ash::{self, DeviceField, Len, Member};
use crate::lower::{Lowered, Pipeline, Push, Set, bare};
use std::collections::BTreeSet;

const DEVICE: &str = "device: &::ash::Device";
const COMMANDS: &str = "commands: ::ash::vk::CommandBuffer";
const SET: &str = "set: ::ash::vk::DescriptorSet";

pub(super) fn support(code: &mut Code, lowered: &Lowered, codegen: &Codegen) {
    code.gap();
    put!(code, "use ::ash::vk;");
    for file in [
        include_str!("../support/ash/list.rs"),
        include_str!("../support/ash/values.rs"),
        include_str!("../support/ash/stages.rs"),
        include_str!("../support/ash/layouts.rs"),
        include_str!("../support/ash/pools.rs"),
        include_str!("../support/ash/descriptors.rs"),
        include_str!("../support/ash/device.rs"),
        include_str!("../support/ash/check.rs"),
    ] {
        paste(code, file, codegen);
    }
    let names: BTreeSet<&str> = lowered.units.iter().map(|unit| &*unit.entry.name).collect();
    let names: Vec<String> = names.iter().map(|name| c_string(name)).collect();
    code.gap();
    code.list("const ENTRY_POINTS: &[&::core::ffi::CStr] = &[", &names, "];");
    for (name, fields) in ["FEATURES", "PROPERTIES"].iter().zip(ash::device_fields(lowered)) {
        let fields: Vec<String> = fields.iter().map(device_field).collect();
        code.gap();
        put!(code, "#[allow(clippy::unreadable_literal)]");
        code.list(&format!("const DEVICE_{name}: &[DeviceField] = &["), &fields, "];");
    }
}

fn c_string(text: &str) -> String {
    format!("c{text:?}")
}

fn device_field(field: &DeviceField) -> String {
    let DeviceField { name, value, mask, place, promoted, core, extensions } = field;
    let extensions = slice(extensions.iter().map(|name| c_string(name)));
    format!(
        "DeviceField {{ name: {name:?}, value: {value:?}, mask: {mask:#x}, place: {place:?}, \
         promoted: {promoted:?}, core: {core:?}, extensions: {extensions} }}"
    )
}

pub(super) fn set(code: &mut Code, scope: &Scope, tables: &mut Tables, name: &str, set: &Set) {
    let members = ash::members(set);
    let written = || members.iter().filter_map(|member| Some((member, member.descriptor?)));
    let borrows = written().any(|(member, _)| member.written == Len::Any);
    docs!(code, "The descriptors of set {}.", set.linked.number);
    put!(code, "#[allow(missing_copy_implementations, missing_debug_implementations)]");
    open!(code, "pub struct {name}{} {{", if borrows { "<'a>" } else { "" });
    for (member, descriptor) in written() {
        let binding = &member.slot.binding;
        let ty = holder(scope, member.written, &scope.support(descriptor), "&'a ");
        docs!(code, "{}, at binding {}.", Quoted(&binding.name), binding.binding);
        put!(code, "pub {}: {ty},", member.name);
    }
    code.close("}");

    code.gap();
    open!(code, "impl {name}{} {{", if borrows { "<'_>" } else { "" });
    let table = scope.private("_tables", &tables.set(set.linked));
    docs!(code, "The layout of the set.");
    put!(code, "pub const LAYOUT: &'static {} = &{table};", scope.support("SetLayout"));
    create_layout(code, scope, set, &members);
    let fields = slice(written().map(|(member, _)| format!("&self.{}", member.name)));
    if set.linked.is_push {
        let device = "device: &::ash::khr::push_descriptor::Device";
        Function::new("push", &["&self", device, COMMANDS, &layout(scope)]).print(
            code,
            "Pushes the descriptors, as `vkCmdPushDescriptorSetKHR` does.",
            &format!("Self::LAYOUT.push(device, commands, layout, {fields})"),
        );
    } else {
        Function::new("write", &["&self", DEVICE, SET]).print(
            code,
            "Writes the descriptors to `set`, as `vkUpdateDescriptorSets` does.",
            &format!("Self::LAYOUT.write(device, set, {fields})"),
        );
        write_elements(code, scope, &members);
        bind(code, scope, &members);
    }
    code.close("}");
}

/// The layout of any other set is made with that of its pipeline.
fn create_layout(code: &mut Code, scope: &Scope, set: &Set, members: &[Member]) {
    let mut function = Function::new("create_layout", &[DEVICE]);
    let (mut counts, mut samplers) = (Vec::new(), Vec::new());
    for member in members {
        if member.len == Len::Any {
            let name = member.parameter("count");
            function.parameters.push(format!("{name}: u32"));
            counts.push(name);
        }
        if member.slot.has_immutable_samplers {
            samplers.push(function.take_each(scope, member, "sampler", "::ash::vk::Sampler"));
        }
    }
    if function.parameters.len() == 1 && set.linked.shared.is_none() {
        return;
    }
    function.result =
        format!(" -> ::ash::prelude::VkResult<{}>", scope.support("DescriptorSetLayout"));
    function.print(
        code,
        "Creates the layout, to be given to the `create_layout` of its pipelines.",
        &format!("Self::LAYOUT.create(device, {}, {})", slice(counts), slice(samplers)),
    );
}

fn write_elements(code: &mut Code, scope: &Scope, members: &[Member]) {
    for (index, member) in members.iter().enumerate() {
        let (Len::Any, Some(descriptor)) = (member.written, member.descriptor) else { continue };
        let elements = format!("elements: &[{}]", scope.support(descriptor));
        let name = bare(member.name);
        Function::new(&format!("write_{name}"), &[DEVICE, SET, "first: u32", &elements]).print(
            code,
            &format!("Writes part of `{name}`, from the element `first`."),
            &format!("Self::LAYOUT.write_elements(device, set, {index}, first, &elements)"),
        );
    }
}

fn bind(code: &mut Code, scope: &Scope, members: &[Member]) {
    let mut function = Function::new("bind", &[DEVICE, COMMANDS, &layout(scope), SET]);
    let dynamic = members.iter().filter(|member| member.slot.is_dynamic);
    let offsets = slice(dynamic.map(|member| function.take_each(scope, member, "offset", "u32")));
    function.print(
        code,
        "Binds `set`, as `vkCmdBindDescriptorSets` does.",
        &format!("layout.bind(device, commands, Self::LAYOUT, set, {offsets})"),
    );
}

pub(super) fn pipeline(code: &mut Code, scope: &Scope, pipeline: &Pipeline) {
    for Push { function, ty, writes } in &pipeline.pushes {
        let value = format!("value: &{}", scope.ty(ty));
        let calls = writes.iter().map(|&PushRange { offset, size, stages }| {
            format!(
                "layout.push(device, commands, {stages:#x}, {offset}..{}, value)",
                offset + size
            )
        });
        Function::new(function, &[DEVICE, COMMANDS, &layout(scope), &value]).print(
            code,
            "Sets these push constants, as `vkCmdPushConstants` does.",
            &calls.collect::<Vec<_>>().join("; "),
        );
    }
}

pub(super) fn specialization(code: &mut Code, scope: &Scope) {
    code.gap();
    docs!(code, "The info to give to the stages of the pipeline.");
    open!(code, "pub fn info(&self) -> ::ash::vk::SpecializationInfo<'_> {{");
    put!(code, "{}(Self::ENTRIES, self.as_bytes())", scope.support("specialization_info"));
    code.close("}");
}

fn layout(scope: &Scope) -> String {
    format!("layout: &{}", scope.support("PipelineLayout"))
}

/// The type that holds `len` values of `ty`.
fn holder(scope: &Scope, len: Len, ty: &str, reference: &str) -> String {
    match len {
        Len::One => ty.into(),
        Len::Optional => format!("{}<{ty}>", scope.prelude("option::Option")),
        Len::Exactly(len) => format!("[{ty}; {len}]"),
        Len::Any => format!("{reference}[{ty}]"),
    }
}

/// An unsafe function that makes one call.
struct Function {
    name: String,
    parameters: Vec<String>,
    result: String,
}

impl Function {
    fn new(name: &str, parameters: &[&str]) -> Self {
        let parameters = parameters.iter().map(|&parameter| parameter.into()).collect();
        Self { name: name.into(), parameters, result: String::new() }
    }

    /// Adds a parameter with a `ty` for each descriptor of `member`, and gives it as a slice.
    fn take_each(&mut self, scope: &Scope, member: &Member, what: &str, ty: &str) -> String {
        let name = member.parameter(what) + if member.len == Len::One { "" } else { "s" };
        self.parameters.push(format!("{name}: {}", holder(scope, member.len, ty, "&")));
        match member.len {
            Len::One | Len::Optional => format!("&[{name}]"),
            Len::Exactly(_) => format!("&{name}"),
            Len::Any => name,
        }
    }

    fn print(&self, code: &mut Code, summary: &str, call: &str) {
        code.gap();
        docs!(code, "{summary}");
        let (start, end) =
            (format!("pub unsafe fn {}(", self.name), format!("){} {{", self.result));
        code.list(&start, &self.parameters, &end);
        code.indent();
        put!(code, "// SAFETY: the caller keeps the rules of that Vulkan call.");
        put!(code, "unsafe {{ {call} }}");
        code.close("}");
    }
}
