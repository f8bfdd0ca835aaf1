//! Compares what two stages say of the same bytes.

use super::report::{conflict, quoted};
use crate::diagnostic::Diagnostic;
use crate::ir::{Member, Scalar, Struct, Type, Vector};
use crate::unit::Unit;
use std::collections::HashMap;

/// A member of a block, or something within one.
#[derive(Clone)]
pub(super) struct Part<'a> {
    pub unit: &'a Unit,
    /// The way to it from the block, such as `Camera.lights[0].color`.
    pub path: String,
    /// From the start of the block.
    pub offset: u32,
    pub ty: &'a Type,
    /// Whether nothing follows it, so that it can be the start of a longer array.
    pub is_last: bool,
}

impl<'a> Part<'a> {
    pub fn whole(unit: &'a Unit, variable: &str, ty: &'a Type) -> Self {
        let path = match ty {
            Type::Struct(block) if !block.name.is_empty() => block.name.clone(),
            _ => variable.into(),
        };
        Self { unit, path, offset: 0, ty, is_last: true }
    }

    pub fn member(&self, of: &Struct, member: &'a Member) -> Self {
        let end = member.offset.saturating_add(member.ty.fixed_size());
        let is_last = of.members.last().is_some_and(|last| std::ptr::eq(last, member));
        Self {
            unit: self.unit,
            path: format!("{}.{}", self.path, member.name),
            offset: self.offset.saturating_add(member.offset),
            ty: &member.ty,
            is_last: self.is_last && (is_last || end >= of.fixed_size),
        }
    }

    pub fn element(&self, ty: &'a Type) -> Self {
        Self {
            unit: self.unit,
            path: format!("{}[0]", self.path),
            offset: self.offset,
            ty,
            is_last: false,
        }
    }

    fn declared(&self) -> (&'a Unit, String) {
        let stride = match self.ty {
            Type::Array(array) => array.stride,
            Type::Matrix(matrix) => matrix.stride,
            _ => None,
        };
        let stride = stride.map_or(String::new(), |stride| format!(", with a stride of {stride}"));
        let (name, ty, offset) = (quoted(self.path.trim_matches('.')), self.ty, self.offset);
        (self.unit, format!("{name} as `{ty}` at offset {offset}{stride}"))
    }
}

/// Two parts that should be the same, and are not.
pub(super) struct Mismatch<'a>(pub Part<'a>, pub Part<'a>);

impl Mismatch<'_> {
    pub fn error(&self, message: String) -> Diagnostic {
        conflict(message, [self.0.declared(), self.1.declared()])
    }
}

/// Whether a member's name says what it holds. A stage skips what it has no use for with `_pad0`.
pub(super) fn is_meaningful(name: &str) -> bool {
    let word = name.trim_matches(|c: char| c == '_' || c.is_ascii_digit());
    !["", "pad", "padding", "unused", "dummy"]
        .iter()
        .any(|filler| word.eq_ignore_ascii_case(filler))
}

/// The first difference between two declarations of one member. Within a struct, members go
/// together by name, and those that only one side has are no difference.
pub(super) fn compare<'a>(a: &Part<'a>, b: &Part<'a>) -> Option<Mismatch<'a>> {
    let mismatch = || Some(Mismatch(a.clone(), b.clone()));
    if a.offset != b.offset {
        return mismatch();
    }
    if a.ty == b.ty {
        return None;
    }
    match (a.ty, b.ty) {
        (Type::Struct(ours), Type::Struct(theirs)) => {
            let named = ours.members.iter().filter(|member| is_meaningful(&member.name));
            let by_name: HashMap<_, _> = named.map(|member| (&member.name, member)).collect();
            theirs.members.iter().find_map(|member| {
                compare(&a.member(ours, by_name.get(&member.name)?), &b.member(theirs, member))
            })
        }
        (Type::Array(ours), Type::Array(theirs)) => {
            let is_shorter = ours.len.unwrap_or(u32::MAX) < theirs.len.unwrap_or(u32::MAX);
            let is_prefix = if is_shorter { a.is_last } else { b.is_last };
            let inner = compare(&a.element(&ours.element), &b.element(&theirs.element));
            let agrees = ours.stride == theirs.stride && (ours.len == theirs.len || is_prefix);
            inner.or_else(|| if agrees { None } else { mismatch() })
        }
        _ if is_same_value(a, b) => None,
        _ => mismatch(),
    }
}

/// Whether two parts that are neither structs nor arrays mean the same by their bytes.
pub(super) fn is_same_value(a: &Part, b: &Part) -> bool {
    let stored = |scalar| if scalar == Scalar::Bool { Scalar::U32 } else { scalar };
    match (a.ty, b.ty) {
        (Type::Scalar(a), Type::Scalar(b)) => stored(*a) == stored(*b),
        (Type::Vector(a), Type::Vector(b)) => {
            (stored(a.scalar), a.len) == (stored(b.scalar), b.len)
        }
        // HLSL and Slang reach SPIR-V transposed, so between languages only the bytes can be compared.
        (Type::Matrix(ours), Type::Matrix(theirs)) => {
            (ours.stored_vectors(), ours.stride) == (theirs.stored_vectors(), theirs.stride)
                && (ours.row_major == theirs.row_major || a.unit.language != b.unit.language)
        }
        // These are the types that a buffer reference converts to.
        (Type::Pointer(_), other) | (other, Type::Pointer(_)) => matches!(
            other,
            Type::Pointer(_)
                | Type::Scalar(Scalar::U64)
                | Type::Vector(Vector { scalar: Scalar::U32, len: 2 })
        ),
        _ => false,
    }
}
