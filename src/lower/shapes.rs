//! Tells which structs of different shaders are the same.

use super::model::PointeeId;
use super::pointees::{Outline, Pointees};
use super::sizes::Alignments;
use crate::ir::{Member, Struct, Type};
use crate::sort::Order;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::sync::Arc;

/// Equal for structs with the same name, members and offsets.
pub(super) type ShapeId = usize;

/// Gives each distinct value a number, from 0.
pub(super) struct Interner<T>(BTreeMap<T, usize>);

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Ord> Interner<T> {
    pub fn id(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }
}

/// What is known across all shaders.
#[derive(Default)]
pub(super) struct Shapes {
    shapes: Interner<String>,
    families: Interner<String>,
    pointees: Pointees,
    /// The strides of the arrays of each shape.
    pub strides: BTreeMap<ShapeId, BTreeSet<u64>>,
}

#[derive(Clone, Copy)]
pub(super) struct Identity {
    pub shape: ShapeId,
    /// Equal for structs with the same name and members, whatever their layout.
    pub family: usize,
    pub alignments: Alignments,
}

/// What is known of the types of one shader.
#[derive(Default)]
pub(super) struct Survey {
    identities: BTreeMap<*const Struct, Identity>,
    /// For each of the shader's pointees, its number among those of all shaders.
    pub pointees: Vec<PointeeId>,
    /// The strides of the pointers that the shader indexes, by pointee.
    pub pointer_strides: BTreeMap<usize, u64>,
    /// The strides of this shader's arrays of each shape.
    pub strides: BTreeMap<ShapeId, BTreeSet<u64>>,
    /// The least room that a member of each shape has before whatever follows it.
    pub rooms: BTreeMap<ShapeId, u64>,
}

impl Survey {
    /// The identity of a struct that is reachable from what was surveyed.
    pub fn identity(&self, ty: &Arc<Struct>) -> Identity {
        self.identities[&Arc::as_ptr(ty)]
    }

    /// Records that a member has only `room` bytes, and so has the struct that it ends in.
    fn confine(&mut self, member: &Type, room: u64) {
        if let Type::Struct(ty) = member {
            let least = self.rooms.entry(self.identity(ty).shape).or_insert(room);
            *least = room.min(*least);
            self.confine_last(ty, room);
        }
    }

    fn confine_last(&mut self, ty: &Struct, room: u64) {
        if let Some(last) = last_member(ty) {
            self.confine(&last.ty, room.saturating_sub(last.offset.into()));
        }
    }
}

/// An empty struct comes before the member that shares its offset.
fn position(member: &Member) -> (u32, u32) {
    match &member.ty {
        Type::Array(array) if array.len.is_none() => (member.offset, u32::MAX),
        sized => (member.offset, sized.fixed_size()),
    }
}

/// The members' indices in the order of their offsets.
pub(super) fn by_offset(ty: &Struct) -> Vec<usize> {
    let mut order: Vec<usize> = (0..ty.members.len()).collect();
    order.order_by_key(|&i| position(&ty.members[i]));
    order
}

pub(super) fn last_member(ty: &Struct) -> Option<&Member> {
    ty.members.iter().max_by_key(|member| position(member))
}

impl Shapes {
    pub fn survey<'t>(
        &mut self,
        roots: impl Iterator<Item = &'t Type>,
        pointees: &'t [Type],
    ) -> Survey {
        let mut survey = Survey { pointees: self.identify(pointees), ..Survey::default() };
        for ty in roots.chain(pointees) {
            self.describe(ty, &mut survey, &mut String::new(), &mut String::new());
        }
        for (shape, strides) in &survey.strides {
            self.strides.entry(*shape).or_default().extend(strides);
        }
        survey
    }

    fn identify(&mut self, pointees: &[Type]) -> Vec<PointeeId> {
        let mut blind = Survey { pointees: vec![usize::MAX; pointees.len()], ..Survey::default() };
        let outlines = pointees.iter().map(|ty| {
            let (mut exact, mut targets) = (String::new(), Vec::new());
            self.describe(ty, &mut blind, &mut exact, &mut String::new());
            pointer_targets(ty, &mut targets);
            Outline { shape: self.shapes.id(exact), targets }
        });
        let outlines: Vec<Outline> = outlines.collect();
        self.pointees.identify(&outlines)
    }

    /// Appends a key for the type with its layout to `exact`, and one without to `logical`.
    fn describe(
        &mut self,
        ty: &Type,
        survey: &mut Survey,
        exact: &mut String,
        logical: &mut String,
    ) {
        match ty {
            Type::Matrix(matrix) => {
                _ = write!(exact, "{ty}/{}", matrix.stride.unwrap_or(0));
                _ = write!(logical, "{}x{}x{}", matrix.scalar, matrix.columns, matrix.rows);
            }
            Type::Array(array) => {
                let stride = array.stride.unwrap_or(0);
                _ = write!(exact, "[{:?}/{stride}]", array.len);
                _ = write!(logical, "[{:?}]", array.len);
                self.describe(&array.element, survey, exact, logical);
                if let Type::Struct(element) = &*array.element {
                    let shape = survey.identity(element).shape;
                    survey.strides.entry(shape).or_default().insert(stride.into());
                    survey.confine_last(element, stride.into());
                }
            }
            Type::Struct(ty) => {
                let identity = self.identity(ty, survey);
                _ = write!(exact, "#{}", identity.shape);
                _ = write!(logical, "#{}", identity.family);
            }
            Type::Pointer(pointer) => {
                _ = write!(exact, "*{}/{:?}", survey.pointees[pointer.pointee], pointer.stride);
                _ = write!(logical, "*{:?}", pointer.name);
                if let Some(stride) = pointer.stride {
                    survey.pointer_strides.insert(pointer.pointee, stride.into());
                }
            }
            Type::Scalar(_) | Type::Vector(_) | Type::Opaque(_) => {
                let start = exact.len();
                _ = write!(exact, "{ty}");
                logical.push_str(&exact[start..]);
            }
        }
    }

    fn identity(&mut self, ty: &Arc<Struct>, survey: &mut Survey) -> Identity {
        if let Some(&known) = survey.identities.get(&Arc::as_ptr(ty)) {
            return known;
        }
        let mut exact = format!("{:?}={}", ty.name, ty.fixed_size);
        let mut logical = format!("{:?}", ty.name);
        for member in &ty.members {
            _ = write!(exact, ",{:?}@{}:", member.name, member.offset);
            _ = write!(logical, ",{:?}:", member.name);
            self.describe(&member.ty, survey, &mut exact, &mut logical);
        }
        for pair in by_offset(ty).windows(2) {
            let (member, next) = (&ty.members[pair[0]], &ty.members[pair[1]]);
            survey.confine(&member.ty, (next.offset - member.offset).into());
        }
        let (shape, family) = (self.shapes.id(exact), self.families.id(logical));
        let identity = Identity { shape, family, alignments: Alignments::of_struct(ty, survey) };
        survey.identities.insert(Arc::as_ptr(ty), identity);
        identity
    }
}

fn pointer_targets(ty: &Type, targets: &mut Vec<usize>) {
    match ty {
        Type::Pointer(pointer) => targets.push(pointer.pointee),
        Type::Array(array) => pointer_targets(&array.element, targets),
        Type::Struct(ty) => {
            ty.members.iter().for_each(|member| pointer_targets(&member.ty, targets))
        }
        _ => {}
    }
}
