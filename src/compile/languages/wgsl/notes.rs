//! Writes down what naga knows of an entry point and its SPIR-V does not say. The format is that
//! of [`amend`](crate::reflect::amend).

use super::constants::{evaluate, scalar};
use crate::ir::Format;
use naga::proc::Alignment;
use naga::{
    AddressSpace, ArraySize, Expression, Handle, ImageClass, Module, Override, StorageAccess,
    StorageFormat, TypeInner,
};
use std::fmt::{Display, Write};

/// `resolved` is `module` with values for its overrides, of which some are made up if `has_stand_ins`.
pub(super) fn write(module: &Module, resolved: &Module, has_stand_ins: bool) -> String {
    let mut notes =
        Notes { module, text: String::new(), is_listed: vec![false; module.types.len()] };
    for (_, variable) in module.global_variables.iter() {
        notes.variable(variable);
    }
    // Anything but a literal may have been computed from a stand-in.
    let is_known = |declared: &Override| {
        let is_literal = |init| matches!(module.global_expressions[init], Expression::Literal(_));
        !has_stand_ins || declared.init.is_some_and(is_literal)
    };
    for ((_, declared), (_, valued)) in module.overrides.iter().zip(resolved.overrides.iter()) {
        let Some(name) = &declared.name else { continue };
        let constant = valued.init.and_then(|init| evaluate(resolved, name, valued.ty, init));
        let Some(value) = constant.map(|constant| constant.values[0]) else { continue };
        let default = match declared.init {
            None => "required".into(),
            Some(_) => or_dash(is_known(declared).then_some(value)),
        };
        let id = or_dash(declared.id);
        let _ = writeln!(notes.text, "override {name} {id} {} {default}", value.scalar);
    }
    let expressions = module.entry_points[0].workgroup_size_overrides.unwrap_or_default();
    for (axis, expression) in ["x", "y", "z"].into_iter().zip(expressions) {
        let Some(expression) = expression else { continue };
        let declared = match module.global_expressions[expression] {
            Expression::Override(handle) => Some(&module.overrides[handle]),
            _ => None,
        };
        let state = if declared.map_or(!has_stand_ins, is_known) { "default" } else { "unknown" };
        let id = or_dash(declared.and_then(|declared| declared.id));
        let _ = writeln!(notes.text, "workgroup {axis} {id} {state}");
    }
    notes.text
}

fn or_dash(value: Option<impl Display>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

struct Notes<'a> {
    module: &'a Module,
    text: String,
    /// By type: whether its `struct` line is written.
    is_listed: Vec<bool>,
}

impl Notes<'_> {
    fn variable(&mut self, variable: &naga::GlobalVariable) {
        let name = variable.name.as_deref().unwrap_or_default();
        let ty = match self.module.types[variable.ty].inner {
            TypeInner::BindingArray { base, .. } => base,
            _ => variable.ty,
        };
        let _ = match (variable.space, &self.module.types[ty].inner) {
            (AddressSpace::Uniform | AddressSpace::Storage { .. }, _) => {
                let ty = self.ty(ty);
                writeln!(self.text, "buffer {name} {ty}")
            }
            (AddressSpace::Immediate, _) => {
                let ty = self.ty(ty);
                writeln!(self.text, "immediates {name} {ty}")
            }
            (_, TypeInner::Sampler { comparison: true }) => {
                writeln!(self.text, "comparison {name}")
            }
            (_, TypeInner::Image { class: ImageClass::External, .. }) => {
                writeln!(self.text, "external {name}")
            }
            (_, &TypeInner::Image { class: ImageClass::Storage { format, access }, .. }) => {
                if format == StorageFormat::Bgra8Unorm {
                    let _ = writeln!(self.text, "format {name} {}", Format::B8G8R8A8_UNORM.name());
                }
                let access = match [StorageAccess::LOAD, StorageAccess::STORE]
                    .map(|bit| access.contains(bit))
                {
                    [true, false] => "read",
                    [false, true] => "write",
                    _ => "read_write",
                };
                writeln!(self.text, "access {name} {access}")
            }
            _ => Ok(()),
        };
    }

    /// The words for a type, once the structs in it are listed.
    fn ty(&mut self, handle: Handle<naga::Type>) -> String {
        let ty = &self.module.types[handle];
        match ty.inner {
            TypeInner::Scalar(of) | TypeInner::Atomic(of) => scalar(of).to_string(),
            TypeInner::Vector { size, scalar: of } => {
                format!("vector {} {}", size as u32, scalar(of))
            }
            TypeInner::Matrix { columns, rows, scalar: of } => {
                let stride = Alignment::from(rows) * u32::from(of.width);
                format!("matrix {} {} {stride} {}", columns as u32, rows as u32, scalar(of))
            }
            TypeInner::Array { base, size, stride } => {
                let len = match size {
                    ArraySize::Constant(len) => Some(len),
                    _ => None,
                };
                format!("array {} {stride} {}", or_dash(len), self.ty(base))
            }
            TypeInner::Struct { ref members, span } => {
                let name = ty.name.as_deref().unwrap_or_default();
                if !std::mem::replace(&mut self.is_listed[handle.index()], true) {
                    let mut lines = format!("struct {name} {span}");
                    for member in members {
                        let name = member.name.as_deref().unwrap_or_default();
                        let _ = write!(lines, ", {name} {} {}", member.offset, self.ty(member.ty));
                    }
                    let _ = writeln!(self.text, "{lines}");
                }
                format!("struct {name}")
            }
            // The validator lets nothing else into a buffer.
            _ => String::new(),
        }
    }
}
