//! The sizes of types as wgpu counts them, which is by the rules of WGSL in every language.

use crate::ir::{Type, Vector};
use crate::probe::Findings;

#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub size: u64,
    pub align: u64,
}

impl Extent {
    fn padded(self) -> u64 {
        self.size.next_multiple_of(self.align)
    }
}

pub(super) fn vector_extent(vector: Vector) -> Extent {
    let (width, len) = (u64::from(vector.scalar.size()), u64::from(vector.len.max(1)));
    Extent { size: width * len, align: width * len.next_power_of_two() }
}

/// A runtime array counts as one element. `is_placed` says whether the offsets are the shader's.
pub(super) fn extent(ty: &Type, is_placed: bool) -> Extent {
    let run = |one: Extent, count: u32, stride: Option<u32>| Extent {
        size: stride.map_or(one.padded(), u64::from).saturating_mul(count.into()).min(1 << 48),
        align: one.align,
    };
    match ty {
        Type::Scalar(scalar) => vector_extent(Vector { scalar: *scalar, len: 1 }),
        Type::Vector(vector) => vector_extent(*vector),
        Type::Matrix(matrix) => {
            let (count, vector) = matrix.stored_vectors();
            run(vector_extent(vector), count, None)
        }
        Type::Array(array) => {
            run(extent(&array.element, is_placed), array.len.unwrap_or(1), array.stride)
        }
        Type::Struct(ty) => {
            let mut whole = Extent { size: 0, align: 1 };
            for member in &ty.members {
                let Extent { size, align } = extent(&member.ty, is_placed);
                let offset = match is_placed {
                    true => member.offset.into(),
                    false => whole.size.next_multiple_of(align),
                };
                whole =
                    Extent { size: whole.size.max(offset + size), align: whole.align.max(align) };
            }
            Extent { size: whole.padded(), ..whole }
        }
        Type::Pointer(_) | Type::Opaque(_) => Extent { size: 8, align: 8 },
    }
}

/// The fewest bytes that wgpu lets a buffer or the immediates of this type have.
pub(super) fn binding_size(ty: &Type, findings: &Findings) -> u32 {
    let stated = match ty {
        Type::Struct(ty) => findings.struct_sizes.get(&ty.name),
        _ => None,
    };
    stated.copied().unwrap_or_else(|| clamp(extent(ty, true).size))
}

pub(super) fn clamp(size: u64) -> u32 {
    size.try_into().unwrap_or(u32::MAX)
}
