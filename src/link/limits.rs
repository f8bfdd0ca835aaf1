//! Holds shaders and pipelines to the limits that the user states, and to our own.

use super::bindings::{self, Declaration};
use super::report::{list, quoted};
use super::sets::{self, MAX_SETS};
use super::{Pipeline, Set, Slot};
use crate::build::{BindingOptions, Limits};
use crate::diagnostic::Diagnostic;
use crate::ir::{DescriptorKind as Kind, Stage, Varying};
use crate::unit::Unit;

/// The most locations that vertex inputs can take here. Each one becomes an attribute.
const MAX_VERTEX_LOCATIONS: u64 = 256;

/// The name and the value of a limit.
type Limit = (&'static str, Option<u32>);

macro_rules! limit {
    ($limits:ident.$field:ident) => {
        (stringify!($field), $limits.$field)
    };
}

struct Checker<'a> {
    unit: &'a Unit,
    errors: &'a mut Vec<Diagnostic>,
}

impl Checker<'_> {
    fn check(&mut self, (name, limit): Limit, need: u64, remedy: &str, what: &dyn Fn() -> String) {
        if let Some(limit) = limit.filter(|&limit| need > limit.into()) {
            let error = Diagnostic::error(format!("{}, but `{name}` is {limit}", what()));
            let help = format!("{remedy}, or raise the limit in `Build::limits`");
            self.errors.push(error.in_file(&self.unit.shown).help(help));
        }
    }
}

/// Why a unit is too large to have a layout at all.
pub(super) fn too_large(unit: &Unit) -> Option<Diagnostic> {
    let entry = &unit.entry;
    let (message, help) = if let Some(last) = entry.bindings.last().filter(|b| b.set >= MAX_SETS) {
        let (name, set) = (quoted(&last.name), last.set);
        (
            format!("{name} is in set {set}, and the most sets are {MAX_SETS}"),
            "number the sets from 0",
        )
    } else if entry.stage == Stage::Vertex && locations(&entry.inputs) > MAX_VERTEX_LOCATIONS {
        let need = locations(&entry.inputs);
        let message =
            format!("the inputs take {need} locations, and the most are {MAX_VERTEX_LOCATIONS}");
        (message, "number the locations from 0, and read large data from a buffer")
    } else {
        return None;
    };
    Some(Diagnostic::error(message).in_file(&unit.shown).help(help))
}

fn locations(varyings: &[Varying]) -> u64 {
    let ends = varyings.iter().map(|v| u64::from(v.location) + u64::from(v.ty.locations()));
    ends.max().unwrap_or(0)
}

/// Checks what a unit needs in whichever pipeline it is.
pub(super) fn check_unit(unit: &Unit, limits: &Limits, errors: &mut Vec<Diagnostic>) {
    let (entry, mut checker) = (&unit.entry, Checker { unit, errors });
    if let Some(last) = entry.bindings.last() {
        let need = u64::from(last.set) + 1;
        checker.check(limit!(limits.max_bound_descriptor_sets), need, "use a lower set", &|| {
            format!("{} is in set {}, which takes {need} sets", quoted(&last.name), last.set)
        });
    }
    for binding in &entry.bindings {
        let Some(size) = binding.min_size() else { continue };
        let (limit, remedy) = match binding.kind {
            Kind::UniformBuffer => {
                (limit!(limits.max_uniform_buffer_range), "use a storage buffer")
            }
            _ => (limit!(limits.max_storage_buffer_range), "split the buffer"),
        };
        checker.check(limit, size.into(), remedy, &|| {
            format!("{} takes {size} bytes", quoted(&binding.name))
        });
    }
    if let Some(push) = &entry.push_constants {
        let end = u64::from(push.offset) + u64::from(push.size);
        checker.check(
            limit!(limits.max_push_constants_size),
            end,
            "move some to a buffer",
            &|| format!("the push constants {} end at byte {end}", quoted(&push.name)),
        );
    }
    let mut check_locations = |limit, varyings, what: &str| {
        let need = locations(varyings);
        let remedy = format!("use fewer {what} and lower locations");
        checker.check(limit, need, &remedy, &|| format!("the {what} take {need} locations"));
    };
    match entry.stage {
        Stage::Vertex => {
            check_locations(limit!(limits.max_vertex_input_attributes), &entry.inputs, "inputs");
        }
        Stage::Fragment => {
            check_locations(limit!(limits.max_color_attachments), &entry.outputs, "outputs");
        }
        _ => check_workgroup(&mut checker, limits),
    }
}

fn check_workgroup(checker: &mut Checker, limits: &Limits) {
    let entry = &checker.unit.entry;
    let Some(size) = entry.workgroup_size.map(|workgroup| workgroup.size) else { return };
    let (invocations, memory) = match entry.stage {
        Stage::Task => (
            limit!(limits.max_task_work_group_invocations),
            limit!(limits.max_task_shared_memory_size),
        ),
        Stage::Mesh => (
            limit!(limits.max_mesh_work_group_invocations),
            limit!(limits.max_mesh_shared_memory_size),
        ),
        _ => (
            limit!(limits.max_compute_work_group_invocations),
            limit!(limits.max_compute_shared_memory_size),
        ),
    };
    let shrink = "make the workgroup smaller";
    let need = size.iter().fold(1u64, |product, &n| product.saturating_mul(n.into()));
    checker.check(invocations, need, shrink, &|| {
        format!("a workgroup of {size:?} has {need} invocations")
    });
    if let (Stage::Compute, Some(most)) = (entry.stage, limits.max_compute_work_group_size) {
        for ((need, most), axis) in size.into_iter().zip(most).zip(["x", "y", "z"]) {
            checker.check(
                ("max_compute_work_group_size", Some(most)),
                need.into(),
                shrink,
                &|| format!("the workgroup has {need} invocations along {axis}"),
            );
        }
    }
    let bytes = entry.memory.local.bytes;
    checker
        .check(memory, bytes, "share less", &|| format!("the shared variables take {bytes} bytes"));
}

/// Checks what the stages of a pipeline and the user's options need together.
pub(super) fn check_pipeline(
    pipeline: &Pipeline,
    name: &str,
    members: &[&Unit],
    limits: &Limits,
    errors: &mut Vec<Diagnostic>,
) {
    check_sets(&pipeline.layout.sets, name, members, limits, errors);

    let mut checker = Checker { unit: members[0], errors };
    let need = pipeline.vertex_buffers.len() as u64;
    checker.check(limit!(limits.max_vertex_input_bindings), need, "merge some of them", &|| {
        format!("the pipeline `{name}` has {need} vertex buffers")
    });
    for buffer in &pipeline.vertex_buffers {
        let limit = limit!(limits.max_vertex_input_binding_stride);
        checker.check(limit, buffer.stride.into(), "split it with `vertex_buffer`", &|| {
            format!("`{}` of `{name}` takes {} bytes", buffer.name, buffer.stride)
        });
    }
}

/// Checks the descriptors of a unit that is in no pipeline, which any pipeline of it will have.
pub(super) fn check_loose(
    unit: &Unit,
    declarations: Vec<Declaration>,
    limits: &Limits,
    errors: &mut Vec<Diagnostic>,
) {
    // With one unit and no options there is nothing to disagree, and set numbers do not count.
    let slots = bindings::merge(declarations, &[], &mut Vec::new(), &mut Vec::new());
    let set = sets::build(0, &slots, false, &mut Vec::new());
    check_sets(&[set], &unit.path, &[unit], limits, errors);
}

fn check_sets(
    sets: &[Set],
    name: &str,
    members: &[&Unit],
    limits: &Limits,
    errors: &mut Vec<Diagnostic>,
) {
    let counted = sets
        .iter()
        .filter(|set| !set.slots.iter().any(|slot| slot.has(BindingOptions::UPDATE_AFTER_BIND)));
    let slots: Vec<&Slot> = counted.flat_map(|set| &set.slots).collect();
    let mut count =
        |limit: Limit, stage: Option<Stage>, what, slots: &mut dyn Iterator<Item = &Slot>| {
            if limit.1.is_none() {
                return;
            }
            let slots: Vec<_> =
                slots.filter(|slot| stage.is_none_or(|s| slot.stages & s.flag() != 0)).collect();
            let need = slots.iter().map(|slot| u64::from(slot.count.unwrap_or(1))).sum();
            let unit =
                members.iter().find(|unit| Some(unit.entry.stage) == stage).unwrap_or(&members[0]);
            Checker { unit, errors }.check(limit, need, "bind fewer", &|| {
                let whose =
                    stage.map_or("the pipeline".into(), |stage| format!("the {stage} stage of"));
                let names = list(slots.iter().map(|slot| &slot.binding.name));
                format!("{whose} `{name}` has {need} {what} ({names})")
            });
        };

    let visible = slots.iter().fold(0, |stages, slot| stages | slot.stages);
    for (what, kinds, per_stage, total) in descriptor_limits(limits) {
        let of_kind = || slots.iter().copied().filter(|slot| kinds.contains(&slot.binding.kind));
        for stage in Stage::all().filter(|stage| visible & stage.flag() != 0) {
            count(per_stage, Some(stage), what, &mut of_kind());
        }
        count(total, None, what, &mut of_kind());
    }
    for (kind, limit) in [
        (Kind::UniformBuffer, limit!(limits.max_descriptor_set_uniform_buffers_dynamic)),
        (Kind::StorageBuffer, limit!(limits.max_descriptor_set_storage_buffers_dynamic)),
    ] {
        let mut dynamic = slots.iter().copied().filter(|s| s.is_dynamic && s.binding.kind == kind);
        count(limit, None, "dynamic buffers", &mut dynamic);
    }
    let mut pushed = sets.iter().filter(|set| set.is_push).flat_map(|set| &set.slots);
    count(limit!(limits.max_push_descriptors), None, "push descriptors", &mut pushed);
}

/// For each class of descriptors: its name, its kinds, and its limits per stage and in all.
fn descriptor_limits(limits: &Limits) -> [(&'static str, &'static [Kind], Limit, Limit); 6] {
    [
        (
            "samplers",
            &[Kind::Sampler, Kind::CombinedImageSampler],
            limit!(limits.max_per_stage_descriptor_samplers),
            limit!(limits.max_descriptor_set_samplers),
        ),
        (
            "uniform buffers",
            &[Kind::UniformBuffer],
            limit!(limits.max_per_stage_descriptor_uniform_buffers),
            limit!(limits.max_descriptor_set_uniform_buffers),
        ),
        (
            "storage buffers",
            &[Kind::StorageBuffer],
            limit!(limits.max_per_stage_descriptor_storage_buffers),
            limit!(limits.max_descriptor_set_storage_buffers),
        ),
        (
            "sampled images",
            &[Kind::SampledImage, Kind::CombinedImageSampler, Kind::UniformTexelBuffer],
            limit!(limits.max_per_stage_descriptor_sampled_images),
            limit!(limits.max_descriptor_set_sampled_images),
        ),
        (
            "storage images",
            &[Kind::StorageImage, Kind::StorageTexelBuffer],
            limit!(limits.max_per_stage_descriptor_storage_images),
            limit!(limits.max_descriptor_set_storage_images),
        ),
        (
            "input attachments",
            &[Kind::InputAttachment],
            limit!(limits.max_per_stage_descriptor_input_attachments),
            limit!(limits.max_descriptor_set_input_attachments),
        ),
    ]
}
