//! Finds Rust types that have a shader's layout.

use super::math::{self, Grid};
use super::model::{
    Conversion, ConversionId, MappingStyle, Purpose, Repr, Step, StructId, Ty, Types,
};
use super::shapes::{Interner, ShapeId, by_offset};
use super::sizes::{Sizes, UNBOUNDED};
use super::structs;
use crate::build::Codegen;
use crate::ir::{self, Scalar, Type};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

/// The types of all shaders, each once.
#[derive(Default)]
pub(super) struct Registry {
    pub types: Types,
    /// The family of each struct.
    pub families: Vec<usize>,
    structs: Interner<(ShapeId, u64, u64, Vec<Ty>, String)>,
    conversions: Interner<(Ty, Ty)>,
}

/// The place that a value has to fit.
#[derive(Clone, Copy)]
struct Place {
    room: u64,
    /// The highest alignment that its address is sure to have.
    align: u64,
    /// Whether `room` is the stride of an array, which a struct is to fill.
    is_stride: bool,
    /// Whether a vector here can have the user's type. A column of a matrix cannot.
    is_mappable: bool,
}

impl Place {
    const ANYWHERE: Self =
        Self { room: UNBOUNDED, align: UNBOUNDED, is_stride: false, is_mappable: true };

    fn at(self, offset: u64, room: u64) -> Self {
        Self { room, align: self.align.min(alignment_of(offset)), is_stride: false, ..self }
    }

    fn element(self, stride: u64) -> Self {
        Self { is_stride: true, ..self.at(stride, stride) }
    }
}

fn alignment_of(offset: u64) -> u64 {
    1 << (offset | UNBOUNDED).trailing_zeros()
}

/// A layout that no Rust type has.
pub(super) struct Misfit {
    /// The members that lead to it, innermost first.
    pub members: Vec<String>,
    pub reason: String,
}

type Fit<T> = Result<T, Misfit>;

fn misfit<T>(reason: String) -> Fit<T> {
    Err(Misfit { members: Vec::new(), reason })
}

/// Lays out the types of one shader.
pub(super) struct Layouts<'a> {
    registry: &'a mut Registry,
    codegen: &'a Codegen,
    sizes: Sizes<'a>,
    done: BTreeMap<(ShapeId, u64, u64), StructId>,
}

impl<'a> Layouts<'a> {
    pub fn new(registry: &'a mut Registry, codegen: &'a Codegen, sizes: Sizes<'a>) -> Self {
        Self { registry, codegen, sizes, done: BTreeMap::new() }
    }

    /// The contents of a buffer, or one element if they are a runtime array. With a `stride`, one
    /// of many that lie that far apart.
    pub fn contents(&mut self, ty: &Type, stride: Option<u64>) -> Fit<Repr> {
        match stride.filter(|&stride| ty.size().is_some_and(|size| stride >= size.into())) {
            Some(stride) => self.element(ty, stride, Place::ANYWHERE),
            None => self.repr(ty, Place::ANYWHERE),
        }
    }

    pub fn push_constants(&mut self, push: &ir::PushConstants) -> Fit<Repr> {
        let Type::Struct(ty) = &push.contents else { return self.contents(&push.contents, None) };
        let id = self.block(ty, self.sizes.pushed(ty), Purpose::Declared)?;
        self.registry.types.structs[id].push_range = Some((push.offset, push.size));
        Ok(self.struct_repr(id))
    }

    /// A struct of exactly this size.
    pub fn block(&mut self, ty: &Arc<ir::Struct>, size: u64, purpose: Purpose) -> Fit<StructId> {
        self.new_struct(ty, size, UNBOUNDED, purpose)
    }

    fn repr(&mut self, ty: &Type, place: Place) -> Fit<Repr> {
        let repr = match ty {
            Type::Scalar(scalar) => self.scalar(*scalar),
            Type::Vector(ir::Vector { scalar, len }) => {
                let component = self.scalar(*scalar);
                let array = self.run(component, *len);
                self.mapped(array, Grid { scalar: *scalar, columns: 1, rows: *len }, place)
            }
            Type::Matrix(matrix) => self.matrix(matrix, place)?,
            Type::Array(array) => {
                let stride = array.stride.unwrap_or(0).into();
                match array.len {
                    Some(len) => self.array(&array.element, len, stride, place)?,
                    None if stride == 0 => return misfit("its elements have no bytes".into()),
                    None => return self.element(&array.element, stride, place),
                }
            }
            Type::Struct(ty) => self.struct_in(ty, place)?,
            Type::Pointer(pointer) => {
                same(Ty::Address(self.sizes.survey.pointees[pointer.pointee]), 8, 8)
            }
            Type::Opaque(name) => return misfit(format!("a `{name}` has no bytes")),
        };
        match repr.size <= place.room {
            true => Ok(repr),
            false => {
                misfit(format!("it takes {} bytes and has room for {}", repr.size, place.room))
            }
        }
    }

    fn scalar(&mut self, scalar: Scalar) -> Repr {
        // Two `Ty`s must not be one type to rustc, or an impl could be written twice.
        let stored = match scalar {
            Scalar::F8E4M3 | Scalar::F8E5M2 => Scalar::U8,
            Scalar::BF16 if !self.codegen.half => Scalar::U16,
            _ => scalar,
        };
        let size = scalar.size().into();
        let repr = same(Ty::Scalar(stored), size, size);
        match scalar {
            Scalar::Bool => self.converted(Repr { plain: Ty::Bool, ..repr }, Step::Bool),
            _ => repr,
        }
    }

    fn matrix(&mut self, matrix: &ir::Matrix, place: Place) -> Fit<Repr> {
        let &ir::Matrix { scalar, columns, rows, .. } = matrix;
        let (count, vector) = matrix.stored_vectors();
        let stride = matrix.stride.unwrap_or(0).into();
        let mut repr = self.array(
            &Type::Vector(vector),
            count,
            stride,
            Place { is_mappable: false, ..place },
        )?;
        if matrix.row_major {
            let column = Ty::Array(Rc::new(self.scalar(scalar).plain), rows);
            let plain = Ty::Array(Rc::new(column), columns);
            let stored = Ty::RowMajor(Rc::new(repr.stored));
            repr =
                self.converted(Repr { plain, stored, ..repr }, Step::Transpose { columns, rows });
        }
        Ok(self.mapped(repr, Grid { scalar, columns, rows }, place))
    }

    /// Puts the user's type in the place of `arrays` if it fits there, and else in front of them.
    fn mapped(&mut self, arrays: Repr, grid: Grid, place: Place) -> Repr {
        let Some(mapping) = math::mapping(self.codegen, grid).filter(|_| place.is_mappable) else {
            return arrays;
        };
        let align = mapping.align;
        let fits = mapping.is_storable && arrays.conversion.is_none() && align <= place.align;
        let mappings = &mut self.registry.types.mappings;
        let index = mappings.iter().position(|known| *known == mapping).unwrap_or_else(|| {
            mappings.push(mapping);
            mappings.len() - 1
        });
        match fits {
            true => same(Ty::Mapped(index), arrays.size, align),
            false => {
                self.converted(Repr { plain: Ty::Mapped(index), ..arrays }, Step::Unmap(index))
            }
        }
    }

    fn array(&mut self, element: &Type, len: u32, stride: u64, place: Place) -> Fit<Repr> {
        if u64::from(len) * stride <= place.room {
            let element = self.element(element, stride, place)?;
            return Ok(self.run(element, len));
        }
        // HLSL and scalar layout can put the next member within the last stride.
        let head_size = u64::from(len - 1) * stride;
        let last = self.repr(element, place.at(stride, place.room.saturating_sub(head_size)))?;
        if len == 1 {
            return Ok(self.run(last, 1));
        }
        let padded = self.padded(last.clone(), stride)?;
        let head = Ty::Array(Rc::new(padded.stored), len - 1);
        let repr = Repr {
            stored: Ty::TightArray(Rc::new(head), Rc::new(last.stored)),
            plain: Ty::Array(Rc::new(last.plain), len),
            conversion: padded.conversion,
            size: head_size + last.size,
            align: 1,
        };
        Ok(self.converted(repr, Step::Split { len, last: last.conversion }))
    }

    fn element(&mut self, ty: &Type, stride: u64, array: Place) -> Fit<Repr> {
        let repr = self.repr(ty, array.element(stride))?;
        self.padded(repr, stride)
    }

    fn padded(&mut self, repr: Repr, stride: u64) -> Fit<Repr> {
        if !stride.is_multiple_of(repr.align) {
            return misfit(format!("its stride of {stride} is no multiple of {}", repr.align));
        }
        if repr.size >= stride {
            return Ok(repr);
        }
        let stored = Ty::Padded(Rc::new(repr.stored), stride - repr.size);
        Ok(self.converted(Repr { stored, size: stride, ..repr }, Step::Pad))
    }

    /// `len` elements, one right after the other.
    fn run(&mut self, element: Repr, len: u32) -> Repr {
        let stored = Ty::Array(Rc::new(element.stored), len);
        let size = element.size * u64::from(len);
        if element.conversion.is_none() || len == 0 {
            return same(stored, size, element.align);
        }
        let plain = Ty::Array(Rc::new(element.plain), len);
        self.converted(Repr { stored, plain, size, ..element }, Step::Each(len))
    }

    /// Adds `step` around the conversion that `repr` has.
    fn converted(&mut self, repr: Repr, step: Step) -> Repr {
        let Registry { types, conversions, .. } = &mut *self.registry;
        let id: ConversionId = conversions.id((repr.plain.clone(), repr.stored.clone()));
        if id == types.conversions.len() {
            let is_const = repr.conversion.is_none_or(|inner| types.conversions[inner].is_const)
                && !matches!(step, Step::Unmap(index) if types.mappings[index].style == MappingStyle::From);
            let (plain, stored) = (repr.plain.clone(), repr.stored.clone());
            types.conversions.push(Conversion {
                plain,
                stored,
                step,
                inner: repr.conversion,
                is_const,
            });
        }
        Repr { conversion: Some(id), ..repr }
    }

    fn struct_in(&mut self, ty: &Arc<ir::Struct>, place: Place) -> Fit<Repr> {
        let size = if place.is_stride { place.room } else { self.sizes.within(ty, place.room) };
        let key = (self.sizes.survey.identity(ty).shape, size, place.align);
        let id = match self.done.get(&key) {
            Some(&id) => id,
            None => self.new_struct(ty, size, place.align, Purpose::Declared)?,
        };
        self.done.insert(key, id);
        Ok(self.struct_repr(id))
    }

    fn new_struct(
        &mut self,
        ty: &Arc<ir::Struct>,
        size: u64,
        align: u64,
        purpose: Purpose,
    ) -> Fit<StructId> {
        // Rust rounds a size up to the alignment, so the size bounds the alignment too.
        let whole = Place { align, ..Place::ANYWHERE }.at(size, size);
        let order = by_offset(ty);
        let mut reprs = Vec::with_capacity(order.len());
        let mut packing = UNBOUNDED;
        for (i, &index) in order.iter().enumerate() {
            let member = &ty.members[index];
            let end = order.get(i + 1).map_or(size, |&next| ty.members[next].offset.into());
            let place = whole.at(member.offset.into(), end.saturating_sub(member.offset.into()));
            let repr = self.repr(&member.ty, place).map_err(|mut misfit| {
                misfit.members.push(member.name.clone());
                misfit
            })?;
            if repr.align > place.align {
                packing = packing.min(place.align);
            }
            reprs.push((index, repr));
        }
        let identity = self.sizes.survey.identity(ty);
        let stored = reprs.iter().map(|(_, repr)| repr.stored.clone()).collect();
        let key = (identity.shape, size, packing, stored, format!("{purpose:?}"));
        let id = self.registry.structs.id(key);
        if id == self.registry.types.structs.len() {
            let packing = Some(packing).filter(|&packing| packing != UNBOUNDED);
            self.registry.types.structs.push(structs::define(ty, reprs, size, packing, purpose));
            self.registry.families.push(identity.family);
        }
        Ok(id)
    }

    fn struct_repr(&self, id: StructId) -> Repr {
        let ty = &self.registry.types.structs[id];
        same(Ty::Struct(id), ty.size, ty.align)
    }
}

/// A type that needs no conversion.
fn same(ty: Ty, size: u64, align: u64) -> Repr {
    Repr { stored: ty.clone(), plain: ty, conversion: None, size, align }
}
