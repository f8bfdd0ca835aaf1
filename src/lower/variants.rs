//! Makes the enums and the typed lookups of sources that have variants.

use super::model::{Enum, Lookup, Module, ModuleId, Role};
use super::names::{Case, Namer, Wanted};
use super::stage::RESERVED_TYPES;
use super::tree::Tree;
use crate::build::VariantKey;
use crate::unit::Unit;
use std::collections::BTreeMap;

/// Hands out type names that nothing in `module` has yet.
pub(super) fn type_namer(module: &Module) -> Namer {
    let items = module.items.iter().map(|(name, _)| name.as_str());
    let enums = module.enums.iter().map(|choices| choices.name.as_str());
    let children = module.children.keys().map(String::as_str);
    Namer::new(Case::Camel, &RESERVED_TYPES).beside(items.chain(enums).chain(children))
}

fn name_all<'n>(case: Case, names: impl Iterator<Item = &'n String>) -> Vec<String> {
    let wanted = names.map(|name| Wanted { spelling: name.clone(), hint: "value".into() });
    Namer::new(case, &[]).name_all(&wanted.collect::<Vec<_>>())
}

fn new_enum(name: String, axis: Option<&String>, values: Vec<&String>) -> Enum {
    let identifiers = name_all(Case::Camel, values.iter().copied());
    let values = identifiers.into_iter().zip(values.into_iter().cloned()).collect();
    Enum { name, axis: axis.cloned(), values }
}

pub(super) fn add_shader_lookups(tree: &mut Tree, units: &[Unit]) {
    for (id, module) in tree.modules.iter_mut().enumerate() {
        if module.role != Role::Variants {
            continue;
        }
        let keys: Vec<&VariantKey> =
            module.units.iter().filter_map(|&unit| units[unit].variant.as_ref()).collect();
        let axes = &keys[0].axes;
        let mut namer = type_namer(module);
        let mut parameters = Vec::new();
        if axes.is_empty() {
            let names = keys.iter().map(|key| &key.name).collect();
            module.enums.push(new_enum(namer.name("Variant", "choice"), None, names));
            parameters.push(("variant".into(), Some(0)));
        }
        let lowered: Vec<String> = axes.iter().map(|axis| axis.name.to_lowercase()).collect();
        for (axis, name) in axes.iter().zip(name_all(Case::Snake, lowered.iter())) {
            let index = axis.values.as_ref().map(|values| {
                let values = values.iter().map(|(name, _)| name).collect();
                module.enums.push(new_enum(
                    namer.name(&axis.name, "choice"),
                    Some(&axis.name),
                    values,
                ));
                module.enums.len() - 1
            });
            parameters.push((name, index));
        }
        let arms = keys.iter().zip(&module.units).enumerate().map(|(i, (key, &unit))| {
            (if axes.is_empty() { vec![i] } else { key.choices.clone() }, tree.unit_modules[unit])
        });
        let sizes =
            parameters.iter().map(|(_, index)| index.map_or(2, |i| module.enums[i].values.len()));
        let is_total = sizes.fold(1, usize::saturating_mul) == keys.len();
        module.lookups.push(Lookup {
            gives_pipeline: false,
            enums: id,
            arms: arms.collect(),
            parameters,
            is_total,
        });
    }
}

/// Lets `home` find its pipelines by the choices of the stage that has one variant for each.
/// `pipelines` has the module and the units of each.
pub(super) fn add_pipeline_lookup(
    tree: &mut Tree,
    home: ModuleId,
    pipelines: &[(ModuleId, &[usize])],
) {
    let lookup = (0..pipelines[0].1.len()).find_map(|stage| {
        let shaders = tree.modules[tree.entry_modules[pipelines[0].1[stage]]].lookups.first()?;
        let mut choices: BTreeMap<ModuleId, &Vec<usize>> =
            shaders.arms.iter().map(|(choices, module)| (*module, choices)).collect();
        let arms = pipelines.iter().map(|(module, units)| {
            Some((choices.remove(&tree.unit_modules[*units.get(stage)?])?.clone(), *module))
        });
        Some(Lookup {
            gives_pipeline: true,
            enums: shaders.enums,
            parameters: shaders.parameters.clone(),
            arms: arms.collect::<Option<_>>()?,
            is_total: shaders.is_total && choices.is_empty(),
        })
    });
    tree.modules[home].lookups.extend(lookup);
}
