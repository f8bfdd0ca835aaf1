//! Lowers and names the types of one shader.

use super::layout::{Layouts, Misfit, Registry};
use super::model::{Item, Repr, StructId, Ty, Types};
use super::names::{Case, Namer, Wanted, bare, cased};
use super::sizes::Sizes;
use crate::build::Codegen;
use crate::diagnostic::Diagnostic;
use crate::ir::{Constant, Type};
use crate::unit::Unit;
use std::collections::{BTreeMap, BTreeSet};

/// Names that the generated code of a module relies on, and a struct's own spelling could hide.
pub(super) const RESERVED_TYPES: [&str; 18] = [
    "_recipes",
    "bool",
    "str",
    "usize",
    "i8",
    "u8",
    "i16",
    "u16",
    "i32",
    "u32",
    "i64",
    "u64",
    "f32",
    "f64",
    "_support",
    "_tables",
    "_convert",
    "_binaries",
];

const RESERVED_CONSTANTS: [&str; 8] =
    ["SPIRV", "SOURCE", "SHADER", "WORKGROUP_SIZE", "PIPELINE", "LAYOUT", "Some", "None"];

/// A type that the host fills.
pub(super) struct Root {
    ty: Type,
    /// The variable's name, or what stands in for it.
    name: String,
    usage: Usage,
}

#[derive(Clone, Copy)]
enum Usage {
    Buffer,
    PushConstants,
    Pointee(usize),
}

pub(super) fn roots(unit: &Unit) -> Vec<Root> {
    let root = |ty: &Type, name: &str, otherwise: String, usage| Root {
        ty: ty.clone(),
        name: if name.is_empty() { otherwise } else { name.into() },
        usage,
    };
    let entry = &unit.entry;
    let buffers = entry.bindings.iter().filter_map(|binding| {
        let place = format!("set{}_binding{}", binding.set, binding.binding);
        Some(root(binding.contents.as_ref()?, &binding.name, place, Usage::Buffer))
    });
    let push = entry.push_constants.iter().map(|push| {
        root(&push.contents, &push.name, "push_constants".into(), Usage::PushConstants)
    });
    let record = entry.shader_record.iter().map(|record| {
        root(&Type::Struct(record.clone()), "", "shader_record".into(), Usage::Buffer)
    });
    let pointees =
        unit.pointees.iter().enumerate().map(|(i, ty)| {
            root(ty, "", format!("pointee_of_{}", ty.min_size()), Usage::Pointee(i))
        });
    buffers.chain(push).chain(record).chain(pointees).collect()
}

pub(super) fn root_types(roots: &[Root]) -> impl Iterator<Item = &Type> {
    roots.iter().map(|root| &root.ty)
}

/// The types of one shader.
#[derive(Clone, Default)]
pub(super) struct StageTypes {
    pub items: Vec<(String, Item)>,
    pub push: Option<Ty>,
}

pub(super) fn lower(
    unit: &Unit,
    roots: &[Root],
    registry: &mut Registry,
    codegen: &Codegen,
    sizes: Sizes,
) -> Result<StageTypes, Box<Diagnostic>> {
    let mut layouts = Layouts::new(registry, codegen, sizes);
    let mut reprs = Vec::new();
    for root in roots {
        let repr = match (root.usage, &unit.entry.push_constants) {
            (Usage::PushConstants, Some(push)) => layouts.push_constants(push),
            (Usage::Pointee(i), _) => {
                layouts.contents(&root.ty, sizes.survey.pointer_strides.get(&i).copied())
            }
            _ => layouts.contents(&root.ty, None),
        };
        reprs.push(repr.map_err(|misfit| misfit_error(unit, &root.name, misfit))?);
    }
    let mut push = None;
    for (root, repr) in roots.iter().zip(&reprs) {
        match root.usage {
            Usage::PushConstants => push = Some(repr.stored.clone()),
            // Pointees are numbered in this order, so a new one is always the next.
            Usage::Pointee(i) if sizes.survey.pointees[i] == registry.types.pointees.len() => {
                registry.types.pointees.push(repr.stored.clone());
            }
            _ => {}
        }
    }
    Ok(StageTypes { items: name_types(roots, &reprs, &registry.types), push })
}

pub(super) fn misfit_error(unit: &Unit, root: &str, mut misfit: Misfit) -> Box<Diagnostic> {
    misfit.members.push(root.into());
    misfit.members.reverse();
    let message =
        format!("no Rust type has the layout of `{}`: {}", misfit.members.join("."), misfit.reason);
    let help = "give it the offset and stride of std140, std430 or scalar layout";
    Box::new(Diagnostic::error(message).in_file(&unit.shown).help(help))
}

/// A struct, and the first place where the shader uses it.
struct Use {
    id: StructId,
    /// Its name in the shader. If it has none, that of what holds it and the member's.
    spelling: String,
    /// The block that holds it, or the variable if it is the block.
    outer: String,
    /// The member that holds it.
    member: String,
}

fn name_types(roots: &[Root], reprs: &[Repr], types: &Types) -> Vec<(String, Item)> {
    let spell = |id: StructId, owner: &str, member: &str| match &*types.structs[id].spelling {
        "" => cased(&format!("{owner}_{}", bare(member)), Case::Camel),
        spelling => spelling.into(),
    };
    let (mut uses, mut seen) = (Vec::new(), BTreeSet::new());
    for (root, repr) in roots.iter().zip(reprs) {
        let Some(id) = repr.stored.inner_struct() else { continue };
        let block = spell(id, &root.name, "");
        let (spelling, outer) = (block.clone(), root.name.clone());
        let mut pending = vec![Use { id, spelling, outer, member: String::new() }];
        while let Some(found) = pending.pop() {
            if seen.insert(found.id) {
                pending.extend(types.structs[found.id].fields.iter().rev().filter_map(|field| {
                    let (id, member) = (field.repr.stored.inner_struct()?, field.name.clone());
                    let spelling = spell(id, &found.spelling, &member);
                    Some(Use { id, spelling, outer: block.clone(), member })
                }));
                uses.push(found);
            }
        }
    }

    let mut layouts: BTreeMap<&str, usize> = BTreeMap::new();
    for found in &uses {
        *layouts.entry(&types.structs[found.id].spelling).or_default() += 1;
    }
    let wanted = uses.iter().map(|Use { id, spelling, outer, member }| {
        let declared = types.structs[*id].spelling.as_str();
        let spelling = match !declared.is_empty() && layouts[declared] > 1 {
            true => cased(&format!("{spelling}_in_{outer}"), Case::Camel),
            false => spelling.clone(),
        };
        Wanted { spelling, hint: bare(member).into() }
    });
    let mut namer = Namer::new(Case::Camel, &RESERVED_TYPES);
    let names = namer.name_all(&wanted.collect::<Vec<_>>());

    let (mut items, mut aliases) = (Vec::new(), Vec::new());
    for (name, found) in names.into_iter().zip(&uses) {
        if let Some(array) =
            types.structs[found.id].fields.iter().find(|field| field.is_runtime_array)
        {
            let alias = namer.name(&format!("{}_element", bare(&name)), "");
            aliases.push((alias, Item::Element(array.repr.stored.clone())));
        }
        items.push((name, Item::Struct(found.id)));
    }
    for (root, repr) in roots.iter().zip(reprs) {
        let ty = repr.stored.clone();
        match (&root.ty, root.usage) {
            (Type::Struct(_), _) | (_, Usage::Pointee(_)) => {}
            (Type::Array(array), _) if array.len.is_none() => {
                aliases
                    .push((namer.name(&format!("{}_element", root.name), ""), Item::Element(ty)));
            }
            _ => aliases.push((namer.name(&root.name, "contents"), Item::Contents(ty))),
        }
    }
    items.extend(aliases);
    items
}

pub(super) fn name_constants(constants: &[Constant]) -> Vec<(String, &Constant)> {
    let wanted = constants.iter().map(|constant| Wanted {
        // A constant without capitals would capture the parameters that have its name.
        spelling: match constant.name.contains(char::is_uppercase) {
            true => constant.name.clone(),
            false => constant.name.to_uppercase(),
        },
        hint: "value".into(),
    });
    let names =
        Namer::new(Case::Screaming, &RESERVED_CONSTANTS).name_all(&wanted.collect::<Vec<_>>());
    names.into_iter().zip(constants).collect()
}
