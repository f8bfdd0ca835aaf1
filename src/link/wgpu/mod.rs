//! Decides what wgpu is told of each shader and layout, and refuses what it would refuse.
//!
//! The entries go on the sets themselves: two sets that are one to Vulkan can be two to wgpu.

mod entries;
mod features;
mod formats;
mod model;
mod refusals;
mod sizes;

pub(crate) use features::pipeline_features;
pub(crate) use formats::{stage_name, vertex_format};
pub(crate) use model::*;

use crate::diagnostic::{Diagnostic, Error};
use crate::ir::{DescriptorKind, StorageClass};
use crate::link::{Layout, Linked, Set};
use crate::probe::{Findings, Place};
use crate::unit::Unit;
use entries::Want;
use refusals::{Fault, MAX_GROUPS};
use std::collections::{BTreeMap, HashSet};

#[derive(Clone, Copy)]
struct Probed<'a> {
    unit: &'a Unit,
    findings: &'a Findings,
}

type Wants<'a> = BTreeMap<Place, Vec<Want<'a>>>;

/// `findings` are by job and binary.
pub(crate) fn decide(
    units: &[Unit],
    linked: &mut Linked,
    findings: &[Vec<Findings>],
) -> Result<(), Error> {
    let probed = |unit| Probed { unit, findings: &findings[unit.origin.job][unit.origin.binary] };
    let probed: Vec<Probed> = units.iter().map(probed).collect();
    let mut errors = Vec::new();

    // Options are given to pipelines, so a shader by itself has those of its first.
    let mut layouts = vec![None; units.len()];
    for pipeline in linked.pipelines.iter().rev() {
        pipeline.units.iter().for_each(|&unit| layouts[unit] = Some(&pipeline.layout));
    }
    let shaders = probed.iter().zip(layouts).map(|(&one, layout)| shader(one, layout, &mut errors));
    let mut shaders: Vec<Shader> = shaders.collect();
    // What the code shows is mostly the echo of a cause in its file, which has the better remedy.
    let refused: HashSet<_> = errors.iter().filter_map(|error| error.path.clone()).collect();
    for &one in probed.iter().filter(|one| !refused.contains(&one.unit.shown)) {
        errors.extend(refusals::of_code(one));
    }
    stop_at(&mut errors)?;
    add_layouts(linked, &probed, &shaders, &mut errors);
    stop_at(&mut errors)?;

    // wgpu checks a module as a whole, so each entry point needs what any other in its file does.
    let mut by_job = vec![(Features::new(), 0); findings.len()];
    for (unit, shader) in units.iter().zip(&mut shaders) {
        let (features, groups) = &mut by_job[unit.origin.job];
        features.append(&mut shader.features);
        *groups = shader.module_groups.max(*groups);
    }
    for (unit, shader) in units.iter().zip(&mut shaders) {
        (shader.features, shader.module_groups) = by_job[unit.origin.job].clone();
    }
    linked.wgpu_shaders = shaders;
    Ok(())
}

/// Variants, entry points and pipelines tend to repeat an error.
fn stop_at(errors: &mut Vec<Diagnostic>) -> Result<(), Error> {
    let mut seen = HashSet::new();
    errors.retain(|error| seen.insert(error.clone()));
    if errors.is_empty() { Ok(()) } else { Err(std::mem::take(errors).into()) }
}

fn shader(shader: Probed, layout: Option<&Layout>, all_errors: &mut Vec<Diagnostic>) -> Shader {
    let Probed { unit, findings } = shader;
    let (entry, mut errors) = (&unit.entry, Vec::new());
    let mut wants = Wants::new();
    add_wants(shader, layout, &mut wants, &mut errors);
    let count = wants.last_key_value().map_or(0, |((set, _), _)| set + 1);
    let groups = (0..count).map(|number| {
        let places = wants.range((number, 0)..=(number, u32::MAX));
        let places = places.map(|(&place, wants)| (&wants[..], place, entry.stage.flag()));
        group(&places.collect::<Vec<_>>(), &|place| entries::slot(layout, place), &mut errors)
    });
    let groups: Vec<Vec<Entry>> = groups.collect();

    let immediates = entry.push_constants.as_ref().map(|push| &push.contents);
    let immediate_size = immediates.map_or(0, |ty| sizes::binding_size(ty, findings));
    let immediate_size = sizes::clamp(u64::from(immediate_size).next_multiple_of(4));
    refusals::check_shader(shader, immediate_size, &mut errors);
    all_errors.extend(refusals::check_stage(unit).map_or(errors, |error| vec![error]));

    let mut features = findings.features.clone();
    features::of_code(entry, &mut features);
    for one in groups.iter().flatten() {
        features::of_entry(one, &mut features);
    }
    let shared = entry.variables.iter().filter(|v| v.class == StorageClass::Workgroup && v.is_used);
    let shared = shared.map(|v| sizes::extent(&v.ty, false).size.next_multiple_of(16));
    let workgroup_storage_size = sizes::clamp(shared.fold(0, u64::saturating_add));
    Shader {
        groups,
        module_groups: count.max(findings.declared_groups),
        immediate_size,
        workgroup_storage_size,
        features,
    }
}

fn add_wants<'a>(
    shader: Probed<'a>,
    layout: Option<&Layout>,
    wants: &mut Wants<'a>,
    errors: &mut Vec<Diagnostic>,
) {
    for binding in &shader.unit.entry.bindings {
        let want = match binding.set < MAX_GROUPS {
            true => Want::new(shader, binding, layout),
            false => Err(Fault::new(
                format!("is past the {MAX_GROUPS} groups that a device can have"),
                "number the sets from 0; browsers have 4",
            )),
        };
        match want {
            Ok(want) => wants.entry((binding.set, binding.binding)).or_default().push(want),
            Err(fault) => errors.push(fault.of_binding(binding, shader.unit)),
        }
    }
}

/// The entries of one group, from the variables at each place and the stages that see it.
fn group<'s>(
    places: &[(&[Want], Place, u32)],
    slot: &dyn Fn(Place) -> Option<&'s crate::link::Slot>,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Entry> {
    let mut group = Vec::new();
    for &(wants, place, stages) in places {
        match entries::merge(wants, slot(place), stages) {
            Ok(entry) => group.push(entry),
            Err((fault, culprits)) => {
                let last = culprits[culprits.len() - 1];
                let mut error = fault.of_binding(last.binding, last.shader.unit);
                for Want { shader, binding, ty } in culprits.iter().filter(|_| culprits.len() > 1) {
                    let (file, stage) = (shader.unit.shown.display(), shader.unit.entry.stage);
                    let name = &binding.name;
                    error =
                        error.note(format!("the {stage} stage, {file}, has `{name}` as {ty:?}"));
                }
                errors.push(error);
                return group;
            }
        }
    }
    if let Some((index, fault)) = refusals::check_group(&group) {
        let want = &places[index].0[0];
        errors.push(fault.of_binding(want.binding, want.shader.unit));
    }
    group
}

fn add_layouts(
    linked: &mut Linked,
    probed: &[Probed],
    shaders: &[Shader],
    errors: &mut Vec<Diagnostic>,
) {
    let mut shared: Vec<Wants> = linked.shared_sets.iter().map(|_| Wants::new()).collect();
    for pipeline in &mut linked.pipelines {
        let stages: Vec<Probed> = pipeline.units.iter().map(|&unit| probed[unit]).collect();
        refusals::check_pipeline(pipeline, &stages, errors);
        let mut wants = Wants::new();
        for stage in stages {
            add_wants(stage, Some(&pipeline.layout), &mut wants, errors);
        }
        for set in &mut pipeline.layout.sets {
            let later = wants.split_off(&(set.number + 1, 0));
            let own = std::mem::replace(&mut wants, later);
            match set.shared {
                Some(index) => own.into_iter().for_each(|(place, more)| {
                    shared[index].entry(place).or_default().extend(more);
                }),
                None => set.wgpu = Some(set_entries(set, &own, errors)),
            }
        }
        let sizes = pipeline.units.iter().map(|&unit| shaders[unit].immediate_size);
        pipeline.layout.wgpu_immediate_size = sizes.max();
    }
    for (one, wants) in linked.shared_sets.iter_mut().zip(&shared) {
        one.set.wgpu = Some(set_entries(&one.set, wants, errors));
    }
    for set in linked.pipelines.iter_mut().flat_map(|pipeline| &mut pipeline.layout.sets) {
        if let Some(index) = set.shared {
            set.wgpu.clone_from(&linked.shared_sets[index].set.wgpu);
        }
    }
}

fn set_entries(set: &Set, wants: &Wants, errors: &mut Vec<Diagnostic>) -> Vec<Entry> {
    let mut places = Vec::new();
    for slot in &set.slots {
        let place = (set.number, slot.binding.binding);
        // A variable that is missing here has been refused.
        let Some(wants) = wants.get(&place) else { continue };
        if slot.binding.kind == DescriptorKind::CombinedImageSampler {
            let fault = entries::missing_kind(slot.binding.kind);
            errors.push(fault.of_binding(&slot.binding, wants[0].shader.unit));
        } else {
            places.push((&wants[..], place, slot.stages));
        }
    }
    group(&places, &|(_, binding)| set.slot(binding), errors)
}
