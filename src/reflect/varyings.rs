//! Lists the inputs and outputs of a stage by location.

use super::decorations::Decorations;
use super::entry::{Declared, Reader};
use super::error::{MAX_LOCATIONS, ReflectErrorKind::Limit, Result};
use super::usage::NAMED;
use crate::ir::{Stage, Type, Varying};
use spirv::{Op, StorageClass};

/// What the parts of one variable have in common.
struct Walk<'a> {
    found: &'a mut Vec<Varying>,
    /// The location of the next part that states none.
    location: Option<u32>,
    is_arrayed: bool,
    is_used: bool,
    visited: u32,
}

impl Reader<'_> {
    pub(super) fn varyings(
        &mut self,
        stage: Stage,
        variable: &Declared,
        found: &mut Vec<Varying>,
    ) -> Result<()> {
        let module = self.module;
        let own = *module.annotations.of(variable.id);
        let element = module.element(variable.type_id);
        let members = module.annotations.members(element.unwrap_or(variable.type_id));
        let is_patch = own.patch || members.iter().any(|member| member.patch);
        let is_input = variable.class == StorageClass::Input;
        let has_extra_level = match stage {
            Stage::TessellationControl => !is_patch,
            Stage::TessellationEvaluation => is_input && !is_patch,
            Stage::Geometry => is_input,
            Stage::Mesh => !is_input && !own.per_task,
            Stage::Fragment => own.per_vertex || members.iter().any(|member| member.per_vertex),
            _ => false,
        };
        let inner = element.filter(|_| has_extra_level);
        let is_used = self.usage.has(variable.id, NAMED);
        let mut walk =
            Walk { found, location: None, is_arrayed: inner.is_some(), is_used, visited: 0 };
        self.flatten(&mut walk, variable.given_name.clone(), inner.unwrap_or(variable.type_id), own)
    }

    fn flatten(&mut self, walk: &mut Walk, name: String, ty: u32, own: Decorations) -> Result<()> {
        if own.built_in.is_some() {
            return Ok(());
        }
        let too_many = || Limit.error(format!("it reaches past location {MAX_LOCATIONS}"));
        walk.visited += 1;
        walk.location = own.location.or(walk.location);
        // Four components can share a location.
        if walk.visited > 4 * MAX_LOCATIONS {
            return too_many();
        }
        let node = self.types.get(ty)?;
        self.budget.spend(node.weight as usize + name.len() / 16)?;
        let definition = self.module.definition(ty);
        if definition.op == Some(Op::TypeStruct) {
            for (index, mut member) in
                self.module.annotations.members(ty).iter().copied().enumerate()
            {
                member.patch |= own.patch;
                member.per_primitive |= own.per_primitive;
                let name = match member.name() {
                    member if name.is_empty() || member.is_empty() => member,
                    member => format!("{name}.{member}"),
                };
                self.flatten(walk, name, definition.word(2 + index), member)?;
            }
        } else if let Type::Array(array) = &node.ty
            && holds_structs(&node.ty)
        {
            let mut own = own;
            own.location = None;
            for index in 0..array.len.unwrap_or(1).min(4 * MAX_LOCATIONS) {
                self.flatten(walk, format!("{name}[{index}]"), definition.word(2), own)?;
            }
        } else if let Some(location) = walk.location {
            let end = location.saturating_add(node.ty.locations());
            if end > MAX_LOCATIONS {
                return too_many();
            }
            walk.location = Some(end);
            walk.found.push(Varying {
                name,
                location,
                component: own.component.unwrap_or(0),
                index: own.index.unwrap_or(0),
                ty: node.ty,
                is_arrayed: walk.is_arrayed,
                is_patch: own.patch,
                is_per_primitive: own.per_primitive,
                is_used: walk.is_used,
            });
        }
        Ok(())
    }
}

fn holds_structs(ty: &Type) -> bool {
    match ty {
        Type::Array(array) => holds_structs(&array.element),
        other => matches!(other, Type::Struct(_)),
    }
}
