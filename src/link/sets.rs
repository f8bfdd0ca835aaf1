//! Puts slots into sets, and holds the user's options to Vulkan's rules.

use super::bindings::Merged;
use super::report::{label, quoted};
use super::{Set, Slot};
use crate::build::BindingOptions;
use crate::diagnostic::Diagnostic;
use crate::ir::{DescriptorKind as Kind, Stage};

/// The most sets that a layout can have here. Each number below the highest takes a set.
pub(super) const MAX_SETS: u32 = 64;

impl Slot {
    pub(super) fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}

impl Set {
    pub(super) fn slot(&self, binding: u32) -> Option<&Slot> {
        let index = self.slots.binary_search_by_key(&binding, |slot| slot.binding.binding);
        index.ok().map(|index| &self.slots[index])
    }
}

/// The set of `merged`, which all have its number.
pub(super) fn build(
    number: u32,
    merged: &[Merged],
    is_push: bool,
    errors: &mut Vec<Diagnostic>,
) -> Set {
    for (index, one) in merged.iter().enumerate() {
        let fault = fault(one).or_else(|| fault_in_set(&one.slot, merged.get(index + 1), is_push));
        errors.extend(fault.map(|(what, help)| error(one, what).help(help)));
    }
    let dynamic = merged.iter().find(|one| one.slot.is_dynamic);
    let updated = merged.iter().find(|one| one.slot.has(BindingOptions::UPDATE_AFTER_BIND));
    if let (Some(dynamic), Some(updated)) = (dynamic, updated) {
        let other = quoted(&updated.slot.binding.name);
        let what = format!("cannot be dynamic in a set where {other} is updated after bind");
        errors.push(
            error(dynamic, &what).help("drop `dynamic` or `update_after_bind`, or use two sets"),
        );
    }
    Set {
        number,
        slots: merged.iter().map(|one| one.slot.clone()).collect(),
        is_push,
        shared: None,
        wgpu: None,
    }
}

fn error(merged: &Merged, what: &str) -> Diagnostic {
    let (unit, declared) = merged.longest.declared();
    let (name, place) = (quoted(&merged.slot.binding.name), merged.longest.place());
    let error = Diagnostic::error(format!("{name} at {place} {what}")).in_file(&unit.shown);
    error.note(format!("{} declares {declared}", label(unit)))
}

/// What is wrong with the options of one binding, and the remedy.
fn fault(Merged { slot, longest }: &Merged) -> Option<(&'static str, &'static str)> {
    let (kind, is_array) = (slot.binding.kind, slot.binding.is_array);
    let has_sampler = matches!(kind, Kind::Sampler | Kind::CombinedImageSampler);
    let is_variable = slot.has(BindingOptions::VARIABLE_COUNT);
    Some(if slot.is_dynamic && !matches!(kind, Kind::UniformBuffer | Kind::StorageBuffer) {
        ("cannot be dynamic", "narrow the pattern: only uniform and storage buffers take `dynamic`")
    } else if slot.has_immutable_samplers && !has_sampler {
        ("has no sampler", "narrow the pattern: only samplers, combined or not, can be immutable")
    } else if slot.filtering.is_some() && !has_sampler && kind != Kind::SampledImage {
        (
            "is never filtered",
            "narrow the pattern: only samplers and sampled images take `filtering`",
        )
    } else if !is_array && (is_variable || slot.count != Some(1)) {
        ("is not an array", "declare it as one, or drop `count` and `variable_count`")
    } else if slot.count.is_some_and(|count| count < longest.binding.count.unwrap_or(1)) {
        (
            "has a `count` that is too low",
            "give at least the length that the shader declares, and not 0",
        )
    } else if is_variable && slot.count.is_none() {
        ("has a variable count with no upper bound", "give the bound with `count`")
    } else if is_variable && slot.is_dynamic {
        ("cannot be dynamic and have a variable count", "drop `dynamic` or `variable_count`")
    } else if kind == Kind::InputAttachment && slot.has(BindingOptions::UPDATE_AFTER_BIND) {
        ("cannot be updated after bind", "narrow the pattern: no input attachment can be")
    } else if kind == Kind::InputAttachment && slot.stages != Stage::Fragment.flag() {
        ("can be visible to the fragment stage only", "drop `visible_to`")
    } else {
        return None;
    })
}

fn fault_in_set(
    slot: &Slot,
    next: Option<&Merged>,
    is_push: bool,
) -> Option<(&'static str, &'static str)> {
    let is_variable = slot.has(BindingOptions::VARIABLE_COUNT);
    let unpush = "drop that option, or take the set out of `push_descriptors`";
    Some(if is_variable && next.is_some() {
        (
            "has a variable count, but is not the last binding of its set",
            "give it the highest binding number of the set, or drop `variable_count`",
        )
    } else if is_push && slot.is_dynamic {
        ("cannot be dynamic in a push-descriptor set", unpush)
    } else if is_push && is_variable {
        ("cannot have a variable count in a push-descriptor set", unpush)
    } else if is_push && slot.has(BindingOptions::UPDATE_AFTER_BIND) {
        ("cannot be updated after bind in a push-descriptor set", unpush)
    } else {
        return None;
    })
}
