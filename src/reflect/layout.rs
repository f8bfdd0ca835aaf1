//! Checks that the host can fill a type, and finds which of Vulkan's layout rules allow it.

use super::error::{ReflectErrorKind, ReflectErrorKind::*, Result, quoted};
use super::module::Module;
use super::types::{Node, Types};
use crate::ir::{Array, Matrix, Member, Struct, Type, Vector};
use crate::sort::Order;

/// The sets of rules that a layout breaks. Scalar layout, the loosest, is always kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Breaks {
    /// A vector is only aligned to its components, which needs relaxed block layout.
    pub strict: bool,
    /// An array or a struct is not aligned to 16 bytes, as it must be in a uniform buffer.
    pub extended: bool,
    /// Only scalar block layout allows it.
    pub base: bool,
}

impl Breaks {
    pub fn add(&mut self, other: Self) {
        self.strict |= other.strict;
        self.extended |= other.extended;
        self.base |= other.base;
    }
}

/// The three alignments of a type that the Vulkan specification defines.
#[derive(Clone, Copy)]
struct Alignment {
    scalar: u32,
    base: u32,
    extended: u32,
}

/// Enforces what [`crate::ir`] promises of a block or a pointee.
pub(super) fn check(
    module: &Module,
    types: &Types,
    node: &Node,
    is_uniform: bool,
) -> Result<Breaks> {
    if let Some((id, index)) = node.missing_offset {
        let member = label(&module.annotations.members(id)[index].name(), index);
        let (member, owner) = (quoted(&member), types.describe(id));
        return MissingLayout.error(format!("member {member} of {owner} has no offset"));
    }
    let mut checker = Checker { breaks: Breaks::default(), path: Vec::new() };
    match &node.ty {
        Type::Struct(block) => checker.structure(block, true)?,
        other => checker.any(other, 0, true)?,
    };
    if node.ty.min_size() == u32::MAX {
        return checker.fail(SizeOverflow, "takes 4 GiB or more");
    }
    checker.breaks.extended &= is_uniform;
    Ok(checker.breaks)
}

fn label(name: &str, index: usize) -> String {
    if name.is_empty() { index.to_string() } else { name.into() }
}

struct Checker<'a> {
    breaks: Breaks,
    /// The members that lead to the type in hand, with their indices.
    path: Vec<(&'a Member, usize)>,
}

impl<'a> Checker<'a> {
    fn fail<T>(&self, kind: ReflectErrorKind, fault: &str) -> Result<T> {
        let path: Vec<_> = self.path.iter().map(|(member, at)| label(&member.name, *at)).collect();
        match path.is_empty() {
            true => kind.error(format!("it {fault}")),
            false => kind.error(format!("member {} {fault}", quoted(&path.join(".")))),
        }
    }

    /// `offset` is within the struct that holds `ty`.
    fn any(&mut self, ty: &'a Type, offset: u32, may_be_unsized: bool) -> Result<Alignment> {
        let plain = |size| Alignment { scalar: size, base: size, extended: size };
        let alignment = match ty {
            Type::Scalar(scalar) => plain(scalar.size()),
            Type::Pointer(_) => plain(8),
            Type::Vector(vector) => of_vector(*vector),
            Type::Matrix(matrix) => self.matrix(matrix)?,
            Type::Array(array) => self.array(array, may_be_unsized)?,
            Type::Struct(inner) => self.structure(inner, false)?,
            Type::Opaque(name) => {
                return self
                    .fail(OpaqueMember, &format!("is of type `{name}`, which has no bytes"));
            }
        };
        let size = ty.fixed_size();
        if offset.saturating_add(size) == u32::MAX {
            return self.fail(SizeOverflow, "ends 4 GiB or more into its block");
        }
        if let Type::Vector(_) = ty
            && self.path.last().is_some_and(|(member, _)| std::ptr::eq(&member.ty, ty))
        {
            let skew = self.path.iter().map(|(member, _)| member.offset % 16).sum::<u32>() % 16;
            let straddles = if size <= 16 { skew + size > 16 } else { skew != 0 };
            self.breaks.strict |= !offset.is_multiple_of(alignment.base);
            self.breaks.base |= straddles;
            self.aligned("an offset", offset, plain(alignment.scalar))?;
        } else {
            self.aligned("an offset", offset, alignment)?;
        }
        Ok(alignment)
    }

    fn aligned(&mut self, what: &str, bytes: u32, alignment: Alignment) -> Result<()> {
        if !bytes.is_multiple_of(alignment.scalar) {
            let fault = format!("has {what} of {bytes}, not a multiple of {}", alignment.scalar);
            return self.fail(Misaligned, &fault);
        }
        self.breaks.base |= !bytes.is_multiple_of(alignment.base);
        self.breaks.extended |= !bytes.is_multiple_of(alignment.extended);
        Ok(())
    }

    /// Checks the stride of `count` elements of `size` bytes, and gives the alignment of them all.
    fn run(
        &mut self,
        count: u32,
        stride: Option<u32>,
        size: u32,
        element: Alignment,
    ) -> Result<Alignment> {
        let Some(stride) = stride else { return self.fail(MissingLayout, "has no stride") };
        if stride < size || stride == 0 {
            let fault = format!("has a stride of {stride} bytes, and elements of {size}");
            return self.fail(ShortStride, &fault);
        }
        if count.saturating_mul(stride) == u32::MAX {
            return self.fail(SizeOverflow, "takes 4 GiB or more");
        }
        let alignment = Alignment { extended: element.extended.max(16), ..element };
        self.aligned("a stride", stride, alignment)?;
        Ok(alignment)
    }

    fn matrix(&mut self, matrix: &Matrix) -> Result<Alignment> {
        let (count, vector) = matrix.stored_vectors();
        self.run(count, matrix.stride, Type::Vector(vector).fixed_size(), of_vector(vector))
    }

    fn array(&mut self, array: &'a Array, may_be_unsized: bool) -> Result<Alignment> {
        match array.len {
            Some(0) => return self.fail(BadLength, "has no positive length"),
            None if !may_be_unsized => {
                return self.fail(MisplacedRuntimeArray, "is a runtime array where none can be");
            }
            _ => {}
        }
        let element = self.any(&array.element, 0, false)?;
        self.run(array.len.unwrap_or(1), array.stride, array.element.fixed_size(), element)
    }

    fn structure(&mut self, ty: &'a Struct, may_be_unsized: bool) -> Result<Alignment> {
        let members = &ty.members;
        let mut order: Vec<usize> = (0..members.len()).collect();
        if !members.is_sorted_by_key(|member| member.offset) {
            order.order_by_key(|&index| members[index].offset);
        }
        let mut whole = Alignment { scalar: 1, base: 1, extended: 16 };
        for (position, &index) in order.iter().enumerate() {
            let (member, next) = (&members[index], order.get(position + 1));
            self.path.push((member, index));
            let alignment =
                self.any(&member.ty, member.offset, may_be_unsized && next.is_none())?;
            if let Some(&next) = next {
                self.followed_by(member, alignment, &members[next], next)?;
            }
            self.path.pop();
            whole.scalar = whole.scalar.max(alignment.scalar);
            whole.base = whole.base.max(alignment.base);
            whole.extended = whole.extended.max(alignment.extended);
        }
        Ok(whole)
    }

    fn followed_by(
        &mut self,
        member: &Member,
        alignment: Alignment,
        next: &Member,
        next_index: usize,
    ) -> Result<()> {
        let end = member.offset + member.ty.fixed_size();
        if next.offset < end {
            let (name, start) = (quoted(&label(&next.name, next_index)), next.offset);
            let fault = format!("ends at byte {end}, and overlaps {name}, which starts at {start}");
            return self.fail(Overlap, &fault);
        }
        // Only scalar layout lets a member into the padding at the end of a composite.
        if matches!(member.ty, Type::Struct(_) | Type::Array(_) | Type::Matrix(_)) {
            let intrudes = |to: u32| next.offset - next.offset % to < end;
            self.breaks.base |= intrudes(alignment.base);
            self.breaks.extended |= intrudes(alignment.extended);
        }
        Ok(())
    }
}

fn of_vector(vector: Vector) -> Alignment {
    let scalar = vector.scalar.size();
    let base = scalar * if vector.len > 2 { 4 } else { vector.len };
    Alignment { scalar, base, extended: base }
}
