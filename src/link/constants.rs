//! Merges the specialization constants of the stages.

use super::report::{conflict, quoted, softened};
use crate::diagnostic::Diagnostic;
use crate::ir::SpecConstant;
use crate::unit::Unit;
use std::collections::{BTreeMap, HashSet};

/// The constants by id, each once. A WGSL override that has no id goes by its name.
pub(super) fn merge(
    members: &[&Unit],
    problems: &mut Vec<Diagnostic>,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<SpecConstant> {
    let mut by_id: BTreeMap<_, Vec<(&Unit, &SpecConstant)>> = BTreeMap::new();
    for unit in members {
        for constant in &unit.entry.spec_constants {
            let key = constant.id.ok_or(&constant.name);
            by_id.entry(key).or_default().push((unit, constant));
        }
    }
    let mut merged = Vec::new();
    let mut size_names = HashSet::new();
    for declarations in by_id.into_values() {
        let named = declarations.iter().find(|(_, constant)| !constant.name.is_empty());
        let &(owner, first) = named.unwrap_or(&declarations[0]);
        let mut result = first.clone();
        for &(unit, constant) in &declarations {
            result.sizes_host_array |= constant.sizes_host_array;
            let (ours, theirs) = (first.default, constant.default);
            let differ = |what| {
                let id = first.id.map_or_else(|| quoted(&first.name), |id| id.to_string());
                let message = format!("the specialization constant {id} has two {what}");
                conflict(message, [(owner, declared(first)), (unit, declared(constant))])
            };
            // `local_size_x_id` makes a `uint` of its own, beside any constant that has that id.
            let is_twin = constant.name.is_empty()
                && size_name(unit, constant).is_some()
                && (!first.name.is_empty() || std::ptr::eq(owner, unit))
                && ours.as_integer().is_some()
                && ours.scalar.size() == theirs.scalar.size();
            if is_twin {
                continue;
            } else if ours.scalar != theirs.scalar {
                problems.push(differ("types").help("give both one type, or give each its own id"));
            } else if ours != theirs {
                let warning = softened(differ("defaults"));
                let note =
                    format!("the pipeline gives one value to both, which is {ours} by default");
                warnings.push(warning.note(note).help("give both one default, or each its own id"));
            }
        }
        if let Some(name) = size_name(owner, first).filter(|_| first.name.is_empty()) {
            result.name = match size_names.insert(name) {
                true => name.into(),
                false => format!("{}_{name}", owner.entry.stage.extension()),
            };
        }
        merged.push(result);
    }
    merged
}

fn size_name(unit: &Unit, constant: &SpecConstant) -> Option<&'static str> {
    let ids = unit.entry.workgroup_size?.spec_ids;
    let axis = ids.iter().position(|id| id.is_some() && *id == constant.id)?;
    Some(["local_size_x", "local_size_y", "local_size_z"][axis])
}

fn declared(constant: &SpecConstant) -> String {
    let default = constant.default;
    format!("{} as `{}` with the default {default}", quoted(&constant.name), default.scalar)
}
