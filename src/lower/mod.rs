//! Decides the generated Rust: its modules, names, padding and shared types.

pub(crate) mod ash;
mod derives;
mod layout;
mod math;
mod model;
mod names;
mod overrides;
mod pipelines;
mod placement;
mod pointees;
mod pools;
mod pushes;
mod shapes;
mod sizes;
mod stage;
mod structs;
mod tree;
mod variants;

pub(crate) use math::primitive;
pub(crate) use model::*;
pub(crate) use names::bare;
pub(crate) use pools::{PoolSize, pool_sizes};

use crate::build::Codegen;
use crate::diagnostic::{Diagnostic, Error};
use crate::link::Linked;
use crate::sort::Order;
use crate::unit::Unit;
use std::collections::{BTreeMap, HashMap};

pub(crate) fn lower<'a>(
    units: &'a [Unit],
    linked: &'a Linked,
    codegen: &Codegen,
) -> Result<Lowered<'a>, Error> {
    let mut errors = Vec::new();
    math::check_user_types(codegen, &mut errors);
    if codegen.ash && !codegen.wgpu {
        errors.extend(units.iter().filter(|unit| !unit.has_code).map(ash::no_code));
    }
    let mut tree = tree::Tree::new(units, &mut errors);
    stop_at(&mut errors)?;

    // The size of a struct can come from an array of it in any shader, so all are surveyed first.
    let mut shapes = shapes::Shapes::default();
    let roots: Vec<_> = units.iter().map(stage::roots).collect();
    let surveys = units
        .iter()
        .zip(&roots)
        .map(|(unit, roots)| shapes.survey(stage::root_types(roots), &unit.pointees));
    let surveys: Vec<_> = surveys.collect();
    let mut registry = layout::Registry::default();
    let mut stages = Vec::new();
    for (index, unit) in units.iter().enumerate() {
        let sizes = sizes::Sizes { shapes: &shapes, survey: &surveys[index] };
        let types = stage::lower(unit, &roots[index], &mut registry, codegen, sizes)
            .unwrap_or_else(|error| {
                errors.push(*error);
                stage::StageTypes::default()
            });
        let module = &mut tree.modules[tree.unit_modules[index]];
        (module.items, module.constants) =
            (types.items.clone(), stage::name_constants(&unit.constants));
        if codegen.wgpu {
            module.items.extend(overrides::item(&unit.entry.spec_constants, module));
        }
        stages.push(types);
    }
    let placed = placement::place(&mut tree, units, linked, &mut errors);
    stop_at(&mut errors)?;

    tree.gather();
    variants::add_shader_lookups(&mut tree, units);
    let mut pipelines = pipelines::Pipelines {
        units,
        stages: &stages,
        codegen,
        tree: &mut tree,
        shapes: &mut shapes,
        registry: &mut registry,
        sets: Vec::new(),
        set_ids: HashMap::new(),
    };
    pipelines.add_shared_sets(linked, &mut errors);
    errors.extend(pipelines.add(&placed).err().map(|error| *error));
    let sets = pipelines.sets;
    tree.alias_entry_points(units);

    let mut types = registry.types;
    structs::relate(&mut types.structs, &registry.families);
    derives::add(&mut types.structs, codegen, &mut errors);
    stop_at(&mut errors)?;
    let homes = homes(&tree.modules);
    Ok(Lowered {
        units,
        wgpu_shaders: &linked.wgpu_shaders,
        unit_modules: tree.unit_modules,
        modules: tree.modules,
        types,
        sets,
        homes,
    })
}

fn stop_at(errors: &mut Vec<Diagnostic>) -> Result<(), Error> {
    errors.dedup();
    if errors.is_empty() { Ok(()) } else { Err(std::mem::take(errors).into()) }
}

/// Puts each definition where a reader looks for it: in a shared set's module, else in the first
/// shader that has it, else in the first pipeline.
fn homes(modules: &[Module]) -> BTreeMap<Item, (ModuleId, String)> {
    let mut order: Vec<ModuleId> = (0..modules.len()).collect();
    order.order_by_key(|&id| match modules[id].role {
        Role::SharedSet(_) => 0,
        Role::Shader(_) => 1,
        _ => 2,
    });
    let mut homes = BTreeMap::new();
    for id in order {
        for (name, item) in &modules[id].items {
            homes.entry(item.clone()).or_insert_with(|| (id, name.clone()));
        }
    }
    homes
}
