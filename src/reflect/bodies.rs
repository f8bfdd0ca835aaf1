//! Reads the body of each function once, for what it names, calls and does.

use super::constants::Constants;
use super::error::{ReflectErrorKind::Truncated, Result};
use super::module::Module;
use super::opcodes::{Kind, kind_of, pointer_operands};
use super::types::scalar;
use super::words::{IdMap, Instruction, string};
use crate::ir::Scalar;
use spirv::{Op, StorageClass};

/// An image that is read through a sampler, or that sampler.
pub(super) const SAMPLED: u32 = 1;
/// The same, in a depth comparison.
pub(super) const COMPARED: u32 = 2;
/// An array that is indexed by something other than a constant.
pub(super) const INDEXED: u32 = 4;

/// What instructions do, apart from naming variables. Scopes are sets with one bit for each.
#[derive(Clone, Copy, Default)]
pub(super) struct Effects {
    pub barrier_execution: u32,
    pub barrier_memory: u32,
    pub atomic_memory: u32,
    pub group_execution: u32,
    pub clock: u32,
    /// A group operation on 8-, 16- or 64-bit integers, or on 16-bit floats.
    pub extended_group_types: bool,
    pub quad_operations: bool,
}

impl Effects {
    pub fn add(&mut self, other: &Self) {
        self.barrier_execution |= other.barrier_execution;
        self.barrier_memory |= other.barrier_memory;
        self.atomic_memory |= other.atomic_memory;
        self.group_execution |= other.group_execution;
        self.clock |= other.clock;
        self.extended_group_types |= other.extended_group_types;
        self.quad_operations |= other.quad_operations;
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Atomic {
    pub op: Op,
    pub class: StorageClass,
    pub scalar: Scalar,
}

#[derive(Default)]
pub(super) struct Body {
    /// The variables that it names, each once.
    pub named: Vec<u32>,
    /// The variables whose ids are among the words of unknown instructions, perhaps as literals.
    pub suspected: Vec<u32>,
    pub locals: Vec<u32>,
    pub callees: Vec<usize>,
    /// Values, and how they are used: [`SAMPLED`], [`COMPARED`] or [`INDEXED`].
    pub marks: Vec<(u32, u32)>,
    pub effects: Effects,
}

/// Says that an image or a sampler may have come from `source`, if `function` runs.
pub(super) struct Flow {
    pub source: u32,
    pub function: usize,
    /// The next flow into the same value, as in [`Bodies::first_flow`].
    pub next: u32,
}

pub(super) struct Bodies {
    /// In the order of [`Module::functions`].
    pub functions: Vec<Body>,
    pub flows: Vec<Flow>,
    /// One more than the index of a flow into each value.
    pub first_flow: IdMap,
    /// The kinds of atomic operation in the module, each once.
    pub atomics: Vec<Atomic>,
    /// The types of `OpFmaKHR`, each once.
    pub fused: Vec<Scalar>,
    /// The types that addresses, or buffers from a descriptor heap, are viewed as.
    pub cast_to: Vec<u32>,
}

pub(super) fn read(module: &Module, constants: &Constants) -> Result<Bodies> {
    let mut reader = Reader {
        module,
        constants,
        bodies: Bodies {
            functions: Vec::new(),
            flows: Vec::new(),
            first_flow: IdMap::new(module.bound),
            atomics: Vec::new(),
            fused: Vec::new(),
            cast_to: Vec::new(),
        },
        body: Body::default(),
        function_id: 0,
        type_of: IdMap::new(module.bound),
        named_by: IdMap::new(module.bound),
        parameters: module.functions.iter().map(|range| parameters(module, range.start)).collect(),
    };
    for &id in module.globals.iter().chain(&module.constants) {
        reader.type_of.set(id, module.definition(id).word(1));
    }
    for range in &module.functions {
        let mut at = range.start;
        while at < range.end {
            let instruction = Instruction::read(module.words, at)?;
            reader.instruction(instruction)?;
            at += instruction.words.len();
        }
        reader.bodies.functions.push(std::mem::take(&mut reader.body));
    }
    Ok(reader.bodies)
}

/// The ids of the parameters of the function that starts at `at`.
fn parameters(module: &Module, mut at: usize) -> Vec<u32> {
    let mut ids = Vec::new();
    while let Ok(instruction) = Instruction::read(module.words, at) {
        match instruction.op {
            Some(Op::FunctionParameter) => ids.push(instruction.word(2)),
            Some(Op::Label | Op::FunctionEnd) => break,
            _ => {}
        }
        at += instruction.words.len();
    }
    ids
}

struct Reader<'a> {
    module: &'a Module<'a>,
    constants: &'a Constants,
    bodies: Bodies,
    body: Body,
    function_id: u32,
    type_of: IdMap,
    /// One more than the index of the last function that named a variable.
    named_by: IdMap,
    parameters: Vec<Vec<u32>>,
}

impl Reader<'_> {
    fn instruction(&mut self, instruction: Instruction) -> Result<()> {
        let (ty, result) = (instruction.word(1), instruction.word(2));
        if self.module.is_type(ty) {
            self.type_of.set(result, ty);
        }
        let Some(op) = instruction.op else {
            let variables = instruction.rest(1).iter().filter(|&&id| self.module.is_variable(id));
            self.body.suspected.extend(variables);
            return Ok(());
        };
        let (mut at, end) = pointer_operands(op);
        let end = if end < instruction.words.len() { end } else { instruction.words.len() };
        while at < end {
            self.name(instruction.words[at]);
            at += 1;
        }
        match op {
            Op::Function => self.function_id = result,
            Op::Variable | Op::UntypedVariableKHR => self.body.locals.push(result),
            Op::FunctionCall => self.call(instruction)?,
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR => self.extended(instruction),
            Op::ConvertUToPtr | Op::Bitcast | Op::BufferPointerEXT => self.cast(op, ty),
            Op::AccessChain | Op::InBoundsAccessChain => self.chain(instruction, 3),
            Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR => {
                self.untyped_view(instruction);
                self.chain(instruction, 4);
            }
            Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR => {
                self.untyped_view(instruction);
            }
            Op::Load | Op::CopyObject | Op::CopyLogical | Op::Image | Op::CompositeExtract => {
                self.flow(result, ty, instruction.word(3));
            }
            Op::SampledImage | Op::Select | Op::Phi | Op::CompositeConstruct => {
                instruction.rest(3).iter().for_each(|&source| self.flow(result, ty, source));
            }
            Op::Store | Op::CopyMemory => {
                let (target, source) = (instruction.word(1), instruction.word(2));
                self.flow(target, self.type_of.get(source), source);
            }
            Op::ReturnValue => {
                let value = instruction.word(1);
                self.flow(self.function_id, self.type_of.get(value), value);
            }
            Op::FmaKHR => {
                let new = self.scalar_of(result).filter(|ty| !self.bodies.fused.contains(ty));
                self.bodies.fused.extend(new);
            }
            _ => self.effect(op, instruction),
        }
        Ok(())
    }

    fn name(&mut self, id: u32) {
        let stamp = self.bodies.functions.len() as u32 + 1;
        if self.named_by.get(id) != stamp && self.module.is_variable(id) {
            self.named_by.set(id, stamp);
            self.body.named.push(id);
        }
    }

    fn flow(&mut self, target: u32, ty: u32, source: u32) {
        if self.module.holds_handle(ty) {
            let (function, next) =
                (self.bodies.functions.len(), self.bodies.first_flow.get(target));
            self.bodies.flows.push(Flow { source, function, next });
            self.bodies.first_flow.set(target, self.bodies.flows.len() as u32);
        }
    }

    fn call(&mut self, call: Instruction) -> Result<()> {
        let Some(callee) = self.module.function_index(call.word(3)) else {
            return Truncated.error(format!("function %{} is called and missing", call.word(3)));
        };
        self.body.callees.push(callee);
        self.flow(call.word(2), call.word(1), call.word(3));
        for (index, &argument) in call.rest(4).iter().enumerate() {
            if let Some(&parameter) = self.parameters[callee].get(index) {
                self.flow(parameter, self.type_of.get(argument), argument);
            }
        }
        Ok(())
    }

    /// Debug information names variables without using them.
    fn extended(&mut self, instruction: Instruction) {
        let operands = instruction.rest(5);
        if operands.iter().any(|&id| self.module.is_variable(id)) {
            let set = self.module.definition(instruction.word(3)).rest(2);
            if !string(&set[..set.len().min(8)]).contains("DebugInfo") {
                operands.iter().for_each(|&id| self.name(id));
            }
        }
    }

    fn chain(&mut self, chain: Instruction, base_at: usize) {
        let (base, index) = (chain.word(base_at), chain.word(base_at + 1));
        let is_handle = self.module.holds_handle(chain.word(1));
        self.flow(chain.word(2), chain.word(1), base);
        if index != 0
            && !self.constants.is_constant(index)
            && (is_handle || self.module.is_variable(base))
        {
            self.body.marks.push((base, INDEXED));
        }
    }

    fn cast(&mut self, op: Op, ty: u32) {
        let pointer = self.module.definition(ty);
        let is_address = pointer.word(2) == StorageClass::PhysicalStorageBuffer as u32;
        if matches!(pointer.op, Some(Op::TypePointer)) && (is_address || op == Op::BufferPointerEXT)
        {
            self.bodies.cast_to.push(pointer.word(3));
        }
    }

    /// An untyped pointer gets its type from each access, and a struct there is the host's to fill.
    fn untyped_view(&mut self, chain: Instruction) {
        let is_struct = self.module.definition(chain.word(3)).op == Some(Op::TypeStruct);
        let is_block = self.module.annotations.of(chain.word(3)).block;
        let is_host_memory = match self.class_of(chain.word(1)) {
            Some(StorageClass::PhysicalStorageBuffer) => true,
            Some(StorageClass::StorageBuffer | StorageClass::Uniform) => {
                is_block && !self.module.is_variable(chain.word(4))
            }
            _ => false,
        };
        if is_struct && is_host_memory {
            self.bodies.cast_to.push(chain.word(3));
        }
    }

    fn class_of(&self, pointer_type: u32) -> Option<StorageClass> {
        StorageClass::from_u32(self.module.definition(pointer_type).word(2))
    }

    /// The scalar type of a value, or of its components.
    fn scalar_of(&self, value: u32) -> Option<Scalar> {
        let ty = self.module.definition(self.type_of.get(value));
        let is_vector = ty.op == Some(Op::TypeVector);
        scalar(if is_vector { self.module.definition(ty.word(2)) } else { ty })
    }

    fn scope(&self, id: u32) -> u32 {
        self.constants.get(id).as_u32().and_then(|scope| 1u32.checked_shl(scope)).unwrap_or(0)
    }

    fn effect(&mut self, op: Op, instruction: Instruction) {
        let mut found = Effects::default();
        match kind_of(op) {
            Kind::Other => return,
            Kind::Sample(mark) => self.body.marks.push((instruction.word(3), mark)),
            Kind::ControlBarrier => {
                found.barrier_execution = self.scope(instruction.word(1));
                found.barrier_memory = self.scope(instruction.word(2));
            }
            Kind::MemoryBarrier => found.barrier_memory = self.scope(instruction.word(1)),
            Kind::Clock => found.clock = self.scope(instruction.word(3)),
            Kind::Atomic => {
                let (pointer, value) = if op == Op::AtomicStore { (1, 4) } else { (3, 2) };
                found.atomic_memory = self.scope(instruction.word(pointer + 1));
                let class = self.class_of(self.type_of.get(instruction.word(pointer)));
                if let (Some(class), Some(scalar)) =
                    (class, self.scalar_of(instruction.word(value)))
                    && !self.bodies.atomics.contains(&Atomic { op, class, scalar })
                {
                    self.bodies.atomics.push(Atomic { op, class, scalar });
                }
            }
            Kind::Group => {
                use Scalar::*;
                found.group_execution = self.scope(instruction.word(3));
                found.quad_operations =
                    matches!(op, Op::GroupNonUniformQuadBroadcast | Op::GroupNonUniformQuadSwap);
                // All but a vote on equality give the type that they take.
                let value = instruction.word(if op == Op::GroupNonUniformAllEqual { 4 } else { 2 });
                found.extended_group_types =
                    matches!(self.scalar_of(value), Some(I8 | U8 | I16 | U16 | I64 | U64 | F16));
            }
        }
        self.body.effects.add(&found);
    }
}
