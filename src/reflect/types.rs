//! Turns type declarations into [`Type`]s. Each is built once, when it is first asked for.

use super::constants::Constants;
use super::error::{MAX_NESTING, MAX_TYPE_NODES, ReflectErrorKind::*, Result, quoted};
use super::module::Module;
use super::names::{self, Origin};
use super::words::{IdMap, Instruction};
use crate::ir::{Array, Matrix, Member, Pointer, Scalar, Struct, Type, Vector};
use spirv::{FPEncoding, Op, StorageClass};
use std::sync::Arc;

/// A type, and what is known of its whole tree.
#[derive(Clone)]
pub(super) struct Node {
    pub ty: Type,
    /// The nodes of the tree, which is the cost of walking it.
    pub weight: u32,
    pub is_specialized: bool,
    /// A struct in it that has a member with no offset, and that member.
    pub missing_offset: Option<(u32, usize)>,
    depth: u32,
    /// The size of its widest number.
    alignment: u32,
}

impl Node {
    fn leaf(ty: Type, alignment: u32) -> Self {
        Self { ty, weight: 1, is_specialized: false, missing_offset: None, depth: 0, alignment }
    }

    pub fn opaque(name: impl Into<String>) -> Self {
        Self::leaf(Type::Opaque(name.into()), 1)
    }

    fn enclose(&mut self, inner: &Self) {
        self.weight = self.weight.saturating_add(inner.weight);
        self.is_specialized |= inner.is_specialized;
        self.missing_offset = self.missing_offset.or(inner.missing_offset);
        self.depth = self.depth.max(inner.depth + 1);
        self.alignment = self.alignment.max(inner.alignment);
    }
}

/// In [`Types::node_of`], a type that is being built.
const OPEN: u32 = u32::MAX;

pub(super) struct Types<'a> {
    module: &'a Module<'a>,
    constants: &'a Constants,
    nodes: Vec<Node>,
    /// One more than the index of a type's node.
    node_of: IdMap,
    /// The types that the pointers built so far lead to, each with the shortest stride on them.
    pub pointees: Vec<(u32, Option<u32>)>,
    /// One more than the index of a pointee.
    pointee_of: IdMap,
}

impl<'a> Types<'a> {
    pub fn new(module: &'a Module<'a>, constants: &'a Constants) -> Self {
        let (node_of, pointee_of) = (IdMap::new(module.bound), IdMap::new(module.bound));
        Self { module, constants, nodes: Vec::new(), node_of, pointees: Vec::new(), pointee_of }
    }

    pub fn get(&mut self, id: u32) -> Result<Node> {
        self.nested(id, 0)
    }

    /// The index of `id` among the pointees, or `None` for matrices, whose layout is only stated
    /// by a struct that holds them.
    pub fn add_pointee(&mut self, id: u32, stride: Option<u32>) -> Option<usize> {
        let levels = std::iter::successors(Some(id), |&id| self.module.element(id));
        let innermost = levels.take(MAX_NESTING as usize).last()?;
        if self.module.definition(innermost).op == Some(Op::TypeMatrix) {
            return None;
        }
        if self.pointee_of.get(id) == 0 {
            self.pointees.push((id, stride));
            self.pointee_of.set(id, self.pointees.len() as u32);
        }
        let index = (self.pointee_of.get(id) as usize).checked_sub(1)?;
        let shortest = &mut self.pointees[index].1;
        *shortest = shortest.iter().copied().chain(stride).min();
        Some(index)
    }

    pub fn struct_name(&self, id: u32) -> (String, Origin) {
        names::of_struct(self.module.annotations.of(id).name(), self.module.language)
    }

    /// How a message refers to a type.
    pub fn describe(&self, id: u32) -> String {
        match self.struct_name(id).0 {
            name if name.is_empty() => format!("type %{id}"),
            name => quoted(&name),
        }
    }

    fn nested(&mut self, id: u32, level: u32) -> Result<Node> {
        match self.node_of.get(id) {
            0 => {}
            OPEN => return RecursiveType.error(format!("{} contains itself", self.describe(id))),
            node => return Ok(self.nodes[node as usize - 1].clone()),
        }
        let too_deep = || Limit.error(format!("types nest more than {MAX_NESTING} levels deep"));
        // This only guards the stack: it also counts the steps from a matrix down to its scalar.
        if level > 2 * MAX_NESTING {
            return too_deep();
        }
        self.node_of.set(id, OPEN);
        let node = self.build(id, level + 1)?;
        if node.depth > MAX_NESTING {
            return too_deep();
        }
        if node.weight > MAX_TYPE_NODES {
            let name = self.describe(id);
            return Limit.error(format!("{name} expands to more than {MAX_TYPE_NODES} members"));
        }
        self.nodes.push(node.clone());
        self.node_of.set(id, self.nodes.len() as u32);
        Ok(node)
    }

    fn build(&mut self, id: u32, level: u32) -> Result<Node> {
        let definition = self.module.definition(id);
        if let Some(scalar) = scalar(definition) {
            return Ok(Node::leaf(Type::Scalar(scalar), scalar.size()));
        }
        let Some(op) = definition.op else { return Ok(Node::opaque("unknown")) };
        Ok(match op {
            Op::TypeVector | Op::TypeMatrix => self.numbers(id, definition, level)?,
            Op::TypeArray | Op::TypeRuntimeArray => self.array(id, definition, level)?,
            Op::TypeStruct => self.structure(id, definition, level)?,
            Op::TypePointer | Op::TypeUntypedPointerKHR => self.pointer(id, definition, level)?,
            Op::TypeInt | Op::TypeFloat => Node::opaque(format!("number{}", definition.word(2))),
            Op::TypeImage => Node::opaque("image"),
            Op::TypeSampler => Node::opaque("sampler"),
            Op::TypeSampledImage => Node::opaque("sampledImage"),
            Op::TypeAccelerationStructureKHR => Node::opaque("accelerationStructureEXT"),
            Op::TypeRayQueryKHR => Node::opaque("rayQueryEXT"),
            Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV => Node::opaque("coopmat"),
            Op::TypeVectorIdEXT => self.long_vector(definition),
            _ => match format!("{op:?}").strip_prefix("Type") {
                Some(name) => Node::opaque(name),
                None => return Corrupt.error(format!("id {id} is used as a type, and is not one")),
            },
        })
    }

    fn numbers(&mut self, id: u32, definition: Instruction, level: u32) -> Result<Node> {
        let part = self.nested(definition.word(2), level)?;
        let ty = match (definition.op, part.ty, definition.word(3)) {
            (_, opaque @ Type::Opaque(_), _) => opaque,
            (Some(Op::TypeVector), Type::Scalar(scalar), len @ 1..) => {
                Type::Vector(Vector { scalar, len })
            }
            (Some(Op::TypeMatrix), Type::Vector(Vector { scalar, len: rows @ 2..=4 }), columns)
                if (2..=4).contains(&columns) =>
            {
                Type::Matrix(Matrix { scalar, columns, rows, row_major: false, stride: None })
            }
            _ => return Corrupt.error(format!("type %{id} is a malformed vector or matrix")),
        };
        Ok(Node::leaf(ty, part.alignment))
    }

    /// A vector whose length is a constant, and not a literal.
    fn long_vector(&self, definition: Instruction) -> Node {
        let len = self.constants.get(definition.word(3));
        match (scalar(self.module.definition(definition.word(2))), len.as_u32()) {
            (Some(scalar), Some(count @ 1..)) => Node {
                is_specialized: len.is_specialized,
                ..Node::leaf(Type::Vector(Vector { scalar, len: count }), scalar.size())
            },
            _ => Node::opaque("vector"),
        }
    }

    /// A length that has no value becomes 0, which is an error only where the host sees it.
    fn array(&mut self, id: u32, definition: Instruction, level: u32) -> Result<Node> {
        let element = self.nested(definition.word(2), level)?;
        let length = self.constants.get(definition.word(3));
        let len = match length.value.and_then(|value| value.as_integer()) {
            _ if definition.op == Some(Op::TypeRuntimeArray) => None,
            len => Some(len.unwrap_or(0).clamp(0, u32::MAX.into()) as u32),
        };
        let array = Array {
            element: Arc::new(element.ty.clone()),
            len,
            is_specialized: length.is_specialized,
            stride: self.module.annotations.of(id).array_stride,
        };
        let mut node = Node::leaf(Type::Array(array), 1);
        node.is_specialized = length.is_specialized;
        node.enclose(&element);
        Ok(node)
    }

    fn structure(&mut self, id: u32, definition: Instruction, level: u32) -> Result<Node> {
        let decorations = self.module.annotations.members(id);
        let own = self.module.annotations.of(id);
        // A lone member can only be at 0, and modules assembled by hand leave that unsaid.
        let is_plain_wrapper = decorations.len() == 1 && !own.block && !own.buffer_block;
        let mut node = Node::opaque("");
        let mut members = Vec::with_capacity(decorations.len());
        let mut fixed_size = 0u32;
        for (index, decorations) in decorations.iter().enumerate() {
            let mut member = self.nested(definition.word(2 + index), level)?;
            let offset = decorations.offset.unwrap_or_else(|| {
                if !is_plain_wrapper {
                    node.missing_offset.get_or_insert((id, index));
                }
                fixed_size.checked_next_multiple_of(member.alignment).unwrap_or(u32::MAX)
            });
            let name = decorations.name();
            member.weight += name_weight(&name);
            node.enclose(&member);
            if decorations.matrix_stride.is_some() {
                lay_out_matrix(&mut member.ty, decorations.matrix_stride, decorations.row_major);
            }
            fixed_size = fixed_size.max(offset.saturating_add(member.ty.fixed_size()));
            members.push(Member { name, offset, ty: member.ty });
            if node.weight > MAX_TYPE_NODES {
                break;
            }
        }
        let (name, origin) = self.struct_name(id);
        node.weight += name_weight(&name);
        node.ty = names::declared_type(Struct { name, members, fixed_size }, origin);
        Ok(node)
    }

    fn pointer(&mut self, id: u32, definition: Instruction, level: u32) -> Result<Node> {
        if definition.word(2) != StorageClass::PhysicalStorageBuffer as u32 {
            return Ok(Node::opaque("pointer"));
        }
        let target = definition.word(3);
        let stride = self.module.annotations.of(id).array_stride.filter(|&stride| stride != 0);
        let typed = definition.op == Some(Op::TypePointer);
        let Some(pointee) = typed.then(|| self.add_pointee(target, stride)).flatten() else {
            return Ok(Node::leaf(Type::Scalar(Scalar::U64), 8));
        };
        let mut weight = 1;
        let name = self.spell(target, level, &mut weight)?;
        weight += name_weight(&name);
        Ok(Node { weight, ..Node::leaf(Type::Pointer(Pointer { pointee, name, stride }), 8) })
    }

    /// How a pointee displays. It builds no struct, since that struct may hold the pointer.
    fn spell(&mut self, mut id: u32, level: u32, weight: &mut u32) -> Result<String> {
        let mut suffix = String::new();
        for _ in 0..MAX_NESTING {
            let definition = self.module.definition(id);
            id = match definition.op {
                Some(Op::TypePointer) => {
                    suffix.insert(0, '*');
                    definition.word(3)
                }
                Some(Op::TypeArray | Op::TypeRuntimeArray) => {
                    let len = self.constants.get(definition.word(3)).as_u32();
                    suffix += &len.map_or("[]".into(), |len| format!("[{len}]"));
                    definition.word(2)
                }
                Some(Op::TypeStruct) => match self.struct_name(id) {
                    (name, Origin::Wrapper) => {
                        *weight += name_weight(&name);
                        definition.word(2)
                    }
                    (name, Origin::MatrixStorage { .. }) => {
                        *weight += name_weight(&name);
                        break;
                    }
                    (name, _) if name.is_empty() => return Ok(format!("struct{suffix}")),
                    (name, _) => return Ok(name + &suffix),
                },
                _ => break,
            };
        }
        Ok(self.nested(id, level)?.ty.to_string() + &suffix)
    }
}

/// The type that a declaration stands for, if it is a scalar of a known width and encoding.
pub(super) fn scalar(definition: Instruction) -> Option<Scalar> {
    Some(match (definition.op?, definition.word(2), definition.rest(3)) {
        (Op::TypeBool, ..) => Scalar::Bool,
        (Op::TypeInt, 8, [0]) => Scalar::U8,
        (Op::TypeInt, 16, [0]) => Scalar::U16,
        (Op::TypeInt, 32, [0]) => Scalar::U32,
        (Op::TypeInt, 64, [0]) => Scalar::U64,
        (Op::TypeInt, 8, [1]) => Scalar::I8,
        (Op::TypeInt, 16, [1]) => Scalar::I16,
        (Op::TypeInt, 32, [1]) => Scalar::I32,
        (Op::TypeInt, 64, [1]) => Scalar::I64,
        (Op::TypeFloat, 16, []) => Scalar::F16,
        (Op::TypeFloat, 32, []) => Scalar::F32,
        (Op::TypeFloat, 64, []) => Scalar::F64,
        (Op::TypeFloat, _, &[encoding]) => match FPEncoding::from_u32(encoding)? {
            FPEncoding::BFloat16KHR => Scalar::BF16,
            FPEncoding::Float8E4M3EXT => Scalar::F8E4M3,
            FPEncoding::Float8E5M2EXT => Scalar::F8E5M2,
        },
        _ => return None,
    })
}

/// A long name costs as much to copy and to hash as several nodes.
pub(super) fn name_weight(name: &str) -> u32 {
    (name.len() / 32) as u32
}

/// A member's matrix decorations apply through any depth of arrays.
fn lay_out_matrix(ty: &mut Type, stride: Option<u32>, row_major: bool) {
    match ty {
        Type::Matrix(matrix) => (matrix.stride, matrix.row_major) = (stride, row_major),
        Type::Array(array) => lay_out_matrix(Arc::make_mut(&mut array.element), stride, row_major),
        _ => {}
    }
}
