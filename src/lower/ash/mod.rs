//! Decides what the code for ash needs beyond the tables.

mod device;
mod structures;

pub(crate) use device::{DeviceField, device_fields};

use super::{Set, bare};
use crate::build::BindingOptions;
use crate::diagnostic::Diagnostic;
use crate::ir::DescriptorKind as Kind;
use crate::link::Slot;
use crate::unit::Unit;

/// One binding of a set's struct.
pub(crate) struct Member<'a> {
    pub name: &'a str,
    pub slot: &'a Slot,
    /// The support type of one descriptor, or `None` if the layout holds all there is to write.
    pub descriptor: Option<&'static str>,
    /// How many the layout has.
    pub len: Len,
    /// How many a write has to give.
    pub written: Len,
}

/// A number of values, which decides the type that holds them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Len {
    One,
    Optional,
    Exactly(u32),
    Any,
}

impl Member<'_> {
    /// The name of a parameter that belongs to it. No fixed parameter has an underscore.
    pub fn parameter(&self, what: &str) -> String {
        format!("{}_{what}", bare(self.name))
    }
}

pub(crate) fn members<'a>(set: &'a Set) -> Vec<Member<'a>> {
    let members = set.fields.iter().zip(&set.linked.slots).map(|(name, slot)| {
        let len = match slot.count {
            _ if !slot.binding.is_array => Len::One,
            Some(count) => Len::Exactly(count),
            None => Len::Any,
        };
        let loose = BindingOptions::PARTIALLY_BOUND | BindingOptions::VARIABLE_COUNT;
        let written = match (len, slot.flags & loose != 0 || slot.binding.count.is_none()) {
            (len, false) => len,
            (Len::One, true) => Len::Optional,
            (_, true) => Len::Any,
        };
        Member { name, slot, descriptor: descriptor(slot), len, written }
    });
    members.collect()
}

fn descriptor(slot: &Slot) -> Option<&'static str> {
    Some(match slot.binding.kind {
        Kind::UniformBuffer if slot.is_dynamic => "DynamicUniformBuffer",
        Kind::UniformBuffer => "UniformBuffer",
        Kind::StorageBuffer if slot.is_dynamic => "DynamicStorageBuffer",
        Kind::StorageBuffer => "StorageBuffer",
        Kind::Sampler if slot.has_immutable_samplers => return None,
        Kind::Sampler => "SeparateSampler",
        Kind::CombinedImageSampler if !slot.has_immutable_samplers => "CombinedImageSampler",
        Kind::CombinedImageSampler | Kind::SampledImage => "SampledImage",
        Kind::StorageImage => "StorageImage",
        Kind::UniformTexelBuffer => "UniformTexelBuffer",
        Kind::StorageTexelBuffer => "StorageTexelBuffer",
        Kind::InputAttachment => "InputAttachment",
        Kind::AccelerationStructure => "AccelerationStructure",
        Kind::Tensor => "TensorView",
    })
}

/// The error for a WGSL entry point that has no SPIR-V, in a build whose shaders only ash runs.
pub(super) fn no_code(unit: &Unit) -> Diagnostic {
    let unset = unit.entry.spec_constants.iter().find(|constant| constant.is_required);
    let (entry, name) = (&unit.entry.name, unset.map_or("", |constant| &constant.name));
    Diagnostic::error(format!(
        "`{entry}` has no SPIR-V, because the override `{name}` has no value"
    ))
    .in_file(&unit.shown)
    .help(format!("give it a default, or call `override_value(\"{name}\", …)` in build.rs"))
}
