//! Chooses the size of a struct that is not an array element.
//!
//! SPIR-V gives such a struct no size: any from the end of its last member to the start of the next
//! is right. The choice aims at one Rust type for all uses, and at a size that a buffer can have.

use super::shapes::{Shapes, Survey};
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
        let shape = self.survey.identity(ty).shape;
        // One choice for the whole shader, so that no name in it depends on other shaders.
        let room = room.min(self.survey.rooms.get(&shape).copied().unwrap_or(room));
        let least = u64::from(ty.fixed_size);
        let strides = [&self.survey.strides, &self.shapes.strides].map(|all| all.get(&shape));
        let strides = strides.into_iter().flatten().flat_map(|strides| strides.iter().rev());
        let full = self.full_end(ty);
        let scalar = scalar_alignment(ty);
        let rounded = [(full, base_alignment(ty)), (full, scalar), (least, scalar)];
        let rounded = rounded.map(|(end, align)| end.next_multiple_of(align));
        strides.copied().chain(rounded).find(|size| (least..=room).contains(size)).unwrap_or(least)
    }

    /// The size of a push-constant block, which stays as near to its range as it can.
    pub fn pushed(self, ty: &Struct) -> u64 {
        self.full_end(ty).next_multiple_of(scalar_alignment(ty).max(4))
    }

    /// Where the last member ends if it has all the room that it can use.
    fn full_end(self, ty: &Struct) -> u64 {
        let last = ty.members.iter().max_by_key(|member| member.offset);
        let end = last.map_or(0, |member| {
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

/// The alignment that wgpu and drivers round the size of a block up to, unless the offsets show
/// that it has a tighter layout.
fn base_alignment(ty: &Struct) -> u64 {
    let mut highest = 1;
    for member in &ty.members {
        let align = alignment(&member.ty, true);
        if u64::from(member.offset) % align != 0 {
            return scalar_alignment(ty);
        }
        highest = highest.max(align);
    }
    highest
}

fn scalar_alignment(ty: &Struct) -> u64 {
    ty.members.iter().map(|member| alignment(&member.ty, false)).max().unwrap_or(1)
}

fn alignment(ty: &Type, aligns_vectors: bool) -> u64 {
    match ty {
        Type::Vector(vector) if aligns_vectors => {
            (vector.scalar.size() * vector.len.min(4).next_power_of_two()).into()
        }
        Type::Vector(vector) => vector.scalar.size().into(),
        Type::Matrix(matrix) => alignment(&Type::Vector(matrix.stored_vectors().1), aligns_vectors),
        Type::Array(array) => alignment(&array.element, aligns_vectors),
        Type::Struct(ty) => {
            ty.members.iter().map(|member| alignment(&member.ty, aligns_vectors)).max().unwrap_or(1)
        }
        other => other.fixed_size().max(1).into(),
    }
}
