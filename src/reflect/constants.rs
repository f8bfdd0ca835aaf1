//! The values of constants, with specialization constants at their defaults.

use super::module::Module;
use super::types::scalar;
use super::words::{IdMap, Instruction};
use crate::ir::{Scalar, SpecConstant, Value};
use crate::sort::Order;
use spirv::Op;

/// The most components that an operation is worked out for.
const MAX_LANES: usize = 16;

/// An index into [`Constants::all`]. Constant 0 has no value.
type Index = u32;

#[derive(Clone, Copy, Default)]
pub(super) struct Constant {
    /// `None` for a composite, and where the value is undefined or is the device's to give.
    pub value: Option<Value>,
    pub spec_id: Option<u32>,
    pub is_specialized: bool,
    is_composite: bool,
    /// The parts of a composite, or the operands of an operation, in [`Constants::links`].
    links: (usize, usize),
}

impl Constant {
    pub fn as_u32(&self) -> Option<u32> {
        self.value?.as_integer()?.try_into().ok()
    }
}

pub(super) struct Constants {
    all: Vec<Constant>,
    links: Vec<Index>,
    index_of: IdMap,
}

impl Constants {
    /// Operands come before their use, so one pass in order needs no recursion.
    pub fn evaluate(module: &Module) -> Self {
        let all = vec![Constant::default()];
        let mut constants = Self { all, links: Vec::new(), index_of: IdMap::new(module.bound) };
        for &id in &module.constants {
            let index = constants.define(module, module.definition(id));
            constants.index_of.set(id, index);
        }
        constants
    }

    pub fn get(&self, id: u32) -> Constant {
        self.all[self.index_of.get(id) as usize]
    }

    pub fn is_constant(&self, id: u32) -> bool {
        self.index_of.get(id) != 0
    }

    pub fn component(&self, id: u32, component: usize) -> Constant {
        self.all[self.part(self.index_of.get(id), component) as usize]
    }

    /// One for each `SpecId`. `lengths` are the ids of the lengths of the host's arrays.
    pub fn specializable(&self, module: &Module, lengths: &[u32]) -> Vec<SpecConstant> {
        let mut sizes_array = vec![false; self.all.len()];
        let mut pending: Vec<Index> = lengths.iter().map(|&id| self.index_of.get(id)).collect();
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut sizes_array[index as usize], true) {
                pending.extend_from_slice(self.links(index));
            }
        }
        let mut found = Vec::new();
        for &id in &module.constants {
            let decorations = module.annotations.of(id);
            if let (Some(_), Some(default)) = (decorations.spec_id, self.get(id).value) {
                found.push(SpecConstant {
                    id: decorations.spec_id,
                    name: decorations.name(),
                    default,
                    is_required: false,
                    sizes_host_array: sizes_array[self.index_of.get(id) as usize],
                });
            }
        }
        // glslang gives `local_size_x_id` a nameless constant, beside any named one of that id.
        found.order_by_key(|constant| (constant.id, constant.name.is_empty()));
        found.dedup_by(|later, kept| {
            kept.sizes_host_array |= later.id == kept.id && later.sizes_host_array;
            later.id == kept.id
        });
        found
    }

    fn define(&mut self, module: &Module, instruction: Instruction) -> Index {
        let ty = module.definition(instruction.word(1));
        let is_vector = matches!(ty.op, Some(Op::TypeVector));
        let lanes = if is_vector { (ty.word(3) as usize).min(MAX_LANES) } else { 0 };
        let scalar = scalar(if is_vector { module.definition(ty.word(2)) } else { ty });
        let bits = match instruction.op {
            Some(Op::ConstantTrue | Op::SpecConstantTrue) => 1,
            Some(Op::ConstantFalse | Op::SpecConstantFalse | Op::ConstantNull) => 0,
            Some(Op::Constant | Op::SpecConstant) => {
                instruction.word(3) as u64 | (instruction.word(4) as u64) << 32
            }
            Some(Op::ConstantComposite | Op::SpecConstantComposite) => {
                let parts = self.indices(instruction.rest(3));
                return self.push(None, &parts, true);
            }
            Some(Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT) => {
                let part = self.index_of.get(instruction.word(3));
                return self.push(None, &[part; MAX_LANES], true);
            }
            Some(Op::SpecConstantOp) => return self.operation(instruction, scalar, lanes),
            _ => return self.push(None, &[], false),
        };
        let index = self.push(scalar.map(|scalar| truncated(scalar, bits)), &[], false);
        let constant = &mut self.all[index as usize];
        constant.spec_id = module.annotations.of(instruction.word(2)).spec_id;
        constant.is_specialized = constant.spec_id.is_some();
        if is_vector { self.push(None, &[index; MAX_LANES][..lanes], true) } else { index }
    }

    fn operation(&mut self, op: Instruction, scalar: Option<Scalar>, lanes: usize) -> Index {
        let (first, second) = (self.index_of.get(op.word(4)), self.index_of.get(op.word(5)));
        let code = Op::from_u32(op.word(3));
        let lane: &dyn Fn(&mut Self, usize) -> Index = match code {
            Some(Op::CompositeExtract) => {
                return op.rest(5).iter().fold(first, |whole, &at| self.part(whole, at as usize));
            }
            Some(Op::CompositeInsert) => &|this, lane| match lane == op.word(6) as usize {
                true => first,
                false => this.part(second, lane),
            },
            Some(Op::VectorShuffle) => &|this, lane| {
                let at = op.word(6 + lane) as usize;
                match at.checked_sub(this.links(first).len()) {
                    Some(at) => this.part(second, at),
                    None => this.part(first, at),
                }
            },
            _ => &|this, lane| {
                let operands = [4, 5, 6].map(|at| match this.index_of.get(op.word(at)) {
                    whole if this.all[whole as usize].is_composite => this.part(whole, lane),
                    single => single,
                });
                let values = operands.map(|index| this.all[index as usize].value);
                let value = scalar.and_then(|ty| Some(truncated(ty, compute(code?, values)?)));
                this.push(value, &operands, false)
            },
        };
        match (lanes, code) {
            (0, Some(Op::CompositeInsert)) => self.push(None, &[first, second], false),
            (0, _) => lane(self, 0),
            _ => {
                let parts: Vec<Index> = (0..lanes).map(|at| lane(self, at)).collect();
                self.push(None, &parts, true)
            }
        }
    }

    fn push(&mut self, value: Option<Value>, links: &[Index], is_composite: bool) -> Index {
        let is_specialized = links.iter().any(|&link| self.all[link as usize].is_specialized);
        let range = (self.links.len(), self.links.len() + links.len());
        self.links.extend_from_slice(links);
        self.all.push(Constant {
            value,
            spec_id: None,
            is_specialized,
            is_composite,
            links: range,
        });
        self.all.len() as Index - 1
    }

    fn indices(&self, ids: &[u32]) -> Vec<Index> {
        ids.iter().map(|&id| self.index_of.get(id)).collect()
    }

    fn links(&self, index: Index) -> &[Index] {
        let (start, end) = self.all[index as usize].links;
        &self.links[start..end]
    }

    fn part(&self, whole: Index, at: usize) -> Index {
        match self.links(whole).get(at) {
            Some(&part) if self.all[whole as usize].is_composite => part,
            _ => 0,
        }
    }
}

fn truncated(scalar: Scalar, bits: u64) -> Value {
    let width = if matches!(scalar, Scalar::Bool) { 1 } else { scalar.size() * 8 };
    Value { scalar, bits: bits & (u64::MAX >> (64 - width)) }
}

/// The opcode, not the type, says whether an operand is signed. `None` is an undefined result.
fn compute(op: Op, [a, b, c]: [Option<Value>; 3]) -> Option<u64> {
    let signed = |value: Value| {
        let unused = 64 - value.scalar.size() * 8;
        ((value.bits << unused) as i64) >> unused
    };
    let a = a?;
    let (x, signed_x) = (a.bits, signed(a));
    match op {
        Op::Select => return Some(if x != 0 { b?.bits } else { c?.bits }),
        Op::UConvert | Op::Bitcast => return Some(x),
        Op::SConvert => return Some(signed_x as u64),
        Op::SNegate => return Some(x.wrapping_neg()),
        Op::Not | Op::LogicalNot => return Some(!x),
        _ => {}
    }
    let (y, signed_y) = (b?.bits, signed(b?));
    let shift = (y < u64::from(a.scalar.size()) * 8).then_some(y);
    Some(match op {
        Op::IAdd => x.wrapping_add(y),
        Op::ISub => x.wrapping_sub(y),
        Op::IMul => x.wrapping_mul(y),
        Op::UDiv => x.checked_div(y)?,
        Op::UMod => x.checked_rem(y)?,
        Op::SDiv => signed_x.checked_div(signed_y)? as u64,
        Op::SRem => signed_x.checked_rem(signed_y)? as u64,
        Op::SMod => match signed_x.checked_rem(signed_y)? {
            rest if rest != 0 && (rest < 0) != (signed_y < 0) => (rest + signed_y) as u64,
            rest => rest as u64,
        },
        Op::ShiftLeftLogical => x << shift?,
        Op::ShiftRightLogical => x >> shift?,
        Op::ShiftRightArithmetic => (signed_x >> shift?) as u64,
        Op::BitwiseOr | Op::LogicalOr => x | y,
        Op::BitwiseAnd | Op::LogicalAnd => x & y,
        Op::BitwiseXor => x ^ y,
        Op::IEqual | Op::LogicalEqual => (x == y).into(),
        Op::INotEqual | Op::LogicalNotEqual => (x != y).into(),
        Op::ULessThan => (x < y).into(),
        Op::ULessThanEqual => (x <= y).into(),
        Op::UGreaterThan => (x > y).into(),
        Op::UGreaterThanEqual => (x >= y).into(),
        Op::SLessThan => (signed_x < signed_y).into(),
        Op::SLessThanEqual => (signed_x <= signed_y).into(),
        Op::SGreaterThan => (signed_x > signed_y).into(),
        Op::SGreaterThanEqual => (signed_x >= signed_y).into(),
        _ => return None,
    })
}
