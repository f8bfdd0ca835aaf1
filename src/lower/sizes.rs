//! Chooses the size of a struct that is not an array element.
//!
//! SPIR-V gives such a struct no size: any from the end of its last member to the start of the next
//! is right. The choice aims at one Rust type for all uses, and at a size that a buffer can have.

use super::shapes::{Identity, Shapes, Survey, last_member};
use crate::ir::{Struct, Type};
use std::sync::Arc;

/// No limit on room or alignment.
pub(super) const UNBOUNDED: u64 = 1 << 40;

#[derive(Clone, Copy)]
pub(super) struct Sizes<'a> {
    pub shapes: &'a Shapes,
    pub survey: &'a Survey,
}

impl Sizes<'_> {
    /// The size of a struct that has `room` bytes.
    pub fn within(self, ty: &Arc<Struct>, room: u64) -> u64 {
        if let Some((array, _)) = ty.runtime_array() {
            return array.offset.into();
        }
        let Identity { shape, alignments, .. } = self.survey.identity(ty);
        // One choice for the whole shader, so that no name in it depends on other shaders.
        let room = room.min(self.survey.rooms.get(&shape).copied().unwrap_or(room));
        let least = u64::from(ty.fixed_size);
        let strides = [&self.survey.strides, &self.shapes.strides].map(|all| all.get(&shape));
        let strides = strides.into_iter().flatten().flat_map(|strides| strides.iter().rev());
        let full = self.full_end(ty);
        let Alignments { scalar, base, is_tight } = alignments;
        let rounded =
            [(full, if is_tight { scalar } else { base }), (full, scalar), (least, scalar)];
        let rounded = rounded.map(|(end, align)| end.next_multiple_of(align));
        strides.copied().chain(rounded).find(|size| (least..=room).contains(size)).unwrap_or(least)
    }

    /// The size of a push-constant block, which stays as near to its range as it can.
    pub fn pushed(self, ty: &Arc<Struct>) -> u64 {
        self.full_end(ty).next_multiple_of(self.survey.identity(ty).alignments.scalar.max(4))
    }

    /// Where the last member ends if it has all the room that it can use.
    fn full_end(self, ty: &Struct) -> u64 {
        let end = last_member(ty).map_or(0, |member| {
            let run =
                |count: u32, stride: Option<u32>| u64::from(count) * u64::from(stride.unwrap_or(0));
            let size = match &member.ty {
                Type::Array(array) => run(array.len.unwrap_or(0), array.stride),
                Type::Matrix(matrix) => run(matrix.stored_vectors().0, matrix.stride),
                Type::Struct(inner) => self.within(inner, UNBOUNDED),
                other => other.fixed_size().into(),
            };
            u64::from(member.offset) + size
        });
        end.max(ty.fixed_size.into())
    }
}

/// What the size of a type is rounded up to.
#[derive(Clone, Copy)]
pub(super) struct Alignments {
    /// The size of its widest number.
    scalar: u64,
    /// The alignment of its widest vector, which wgpu and drivers round the size of a block up to.
    base: u64,
    /// Whether its members' offsets show a layout that does not align vectors.
    is_tight: bool,
}

impl Alignments {
    /// `survey` knows the structs within `ty`.
    pub fn of_struct(ty: &Struct, survey: &Survey) -> Self {
        let mut whole = Self { scalar: 1, base: 1, is_tight: false };
        for member in &ty.members {
            let Self { scalar, base, .. } = Self::of(&member.ty, survey);
            whole.scalar = whole.scalar.max(scalar);
            whole.base = whole.base.max(base);
            whole.is_tight |= u64::from(member.offset) % base != 0;
        }
        whole
    }

    fn of(ty: &Type, survey: &Survey) -> Self {
        let (scalar, len) = match ty {
            Type::Vector(vector) => (vector.scalar.size(), vector.len),
            Type::Matrix(matrix) => (matrix.scalar.size(), matrix.stored_vectors().1.len),
            Type::Array(array) => return Self::of(&array.element, survey),
            Type::Struct(ty) => return survey.identity(ty).alignments,
            other => (other.fixed_size().max(1), 1),
        };
        let base = scalar * len.min(4).next_power_of_two();
        Self { scalar: scalar.into(), base: base.into(), is_tight: false }
    }
}
