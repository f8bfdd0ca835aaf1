//! Puts together the description of each entry point.

use super::bodies::{Bodies, Effects};
use super::constants::{Constant, Constants};
use super::error::{Budget, ReflectErrorKind::*, Result, quoted};
use super::layout::{self, Breaks};
use super::module::{Entry, Module};
use super::names;
use super::requirements::{self, Needs};
use super::types::{Node, Types, name_weight};
use super::usage::{NAMED, Usage};
use crate::ir::{
    Binding, Bytes, EntryPoint, ExecutionMode, Memory, PushConstants, Requirements, Scopes, Stage,
    Type, Variable, WorkgroupSize,
};
use crate::sort::Order;
use spirv::{BuiltIn, Op, Scope, StorageClass};

/// What the passes before have found, and what the entry points share.
pub(super) struct Reader<'a> {
    pub module: &'a Module<'a>,
    pub constants: &'a Constants,
    pub bodies: &'a Bodies,
    pub types: Types<'a>,
    /// That of the entry point in hand.
    pub usage: Usage,
    pub budget: Budget,
    /// The ids of the types that the host can see.
    pub host_types: Vec<u32>,
    /// The rules that those types break. They bind the whole module, whichever stage runs.
    pub breaks: Breaks,
    /// The constant that is decorated `WorkgroupSize`, which overrides the execution modes.
    workgroup_constant: Option<u32>,
}

/// A variable of the module.
pub(super) struct Declared {
    pub id: u32,
    /// Its own name, which a block need not have.
    pub given_name: String,
    /// Its own name, or else its block's.
    pub name: String,
    pub class: StorageClass,
    /// The type that it holds, or 0 for an untyped variable that states none.
    pub type_id: u32,
    pub node: Node,
}

impl<'a> Reader<'a> {
    pub fn new(module: &'a Module<'a>, constants: &'a Constants, bodies: &'a Bodies) -> Self {
        let is_workgroup_size =
            |&id: &u32| module.annotations.of(id).built_in == Some(BuiltIn::WorkgroupSize as u32);
        Self {
            module,
            constants,
            bodies,
            types: Types::new(module, constants),
            usage: Usage::new(module),
            budget: Budget::new(),
            host_types: Vec::new(),
            breaks: Breaks::default(),
            workgroup_constant: module.constants.iter().copied().find(is_workgroup_size),
        }
    }

    /// Leaves out what is known only once every entry point is read: the specialization constants
    /// and the requirements, of which it returns the entry point's own share.
    pub fn entry_point(&mut self, entry: &Entry) -> Result<(EntryPoint, Needs)> {
        self.usage.trace(self.module, self.bodies, entry, &mut self.budget)?;
        let execution_modes = self.execution_modes(entry)?;
        let mut found = EntryPoint {
            name: entry.name.clone(),
            stage: entry.stage,
            bindings: Vec::new(),
            push_constants: None,
            shader_record: None,
            spec_constants: Vec::new(),
            workgroup_size: self.workgroup_size(entry)?,
            inputs: Vec::new(),
            outputs: Vec::new(),
            execution_modes,
            variables: Vec::new(),
            memory: Memory::default(),
            scopes: scopes(&self.usage.effects),
            requirements: Requirements::default(),
        };
        let mut variables = Vec::new();
        for id in self.usage.variables.clone() {
            variables.extend(self.declared(id)?);
        }
        let (mut bound, mut buffers) = (Vec::new(), Vec::new());
        for variable in &variables {
            let binding = self.describe(entry, variable, &mut found);
            if let Some(binding) = binding.map_err(|error| error.within(&variable.label()))? {
                buffers.extend(buffer_bytes(&binding, variable));
                bound.push(variable.id);
                found.bindings.push(binding);
            }
        }
        if let Some(block) = self.only(&variables, StorageClass::PushConstant)? {
            found.push_constants =
                self.push_constants(block).map_err(|error| error.within(&block.label()))?;
        }
        if let Some(block) = self.only(&variables, StorageClass::ShaderRecordBufferKHR)? {
            match self.host_type(block.type_id, false).map_err(|e| e.within(&block.label()))? {
                Type::Struct(record) => found.shader_record = Some(record),
                _ => return Corrupt.error("the shader record is not a block"),
            }
        }
        let needs = requirements::of_entry_point(self.module, &self.usage, &found, &bound);
        found
            .bindings
            .order_by(&|a, b| (a.set, a.binding, &a.name).cmp(&(b.set, b.binding, &b.name)));
        for varyings in [&mut found.inputs, &mut found.outputs] {
            varyings.order_by_key(|varying| (varying.location, varying.component, varying.index));
        }
        found.memory = self.memory(&variables, buffers);
        Ok((found, needs))
    }

    /// Checks a block or a pointee.
    pub fn host_type(&mut self, id: u32, is_uniform: bool) -> Result<Type> {
        let node = self.types.get(id)?;
        self.budget.spend(node.weight as usize)?;
        self.breaks.add(layout::check(self.module, &self.types, &node, is_uniform)?);
        self.host_types.push(id);
        Ok(node.ty)
    }

    /// `None` for a variable of an unknown storage class.
    fn declared(&mut self, id: u32) -> Result<Option<Declared>> {
        let module = self.module;
        let definition = module.definition(id);
        let Some(mut class) = StorageClass::from_u32(definition.word(3)) else { return Ok(None) };
        let given_name = names::of_variable(module.annotations.of(id).name());
        let pointer = module.definition(definition.word(1));
        let type_id = match (definition.op, pointer.op) {
            (Some(Op::UntypedVariableKHR), _) => definition.word(4),
            (_, Some(Op::TypePointer)) if pointer.word(3) != 0 => pointer.word(3),
            _ => return Corrupt.error(format!("the type of variable %{id} is not a pointer")),
        };
        let block = module.element(type_id).unwrap_or(type_id);
        let name = match module.definition(block).op {
            Some(Op::TypeStruct) if given_name.is_empty() => self.types.struct_name(block).0,
            _ => given_name.clone(),
        };
        let node = match type_id {
            0 => Node::opaque("untyped"),
            _ => self.types.get(type_id).map_err(|e| e.within(&label(&name, id)))?,
        };
        self.budget.spend((node.weight + name_weight(&given_name)) as usize)?;
        if class == StorageClass::Uniform && module.annotations.of(block).buffer_block {
            class = StorageClass::StorageBuffer;
        }
        Ok(Some(Declared { id, given_name, name, class, type_id, node }))
    }

    fn describe(
        &mut self,
        entry: &Entry,
        variable: &Declared,
        found: &mut EntryPoint,
    ) -> Result<Option<Binding>> {
        use StorageClass::*;
        let mut binding = None;
        let is_listed = self.usage.is_listed(variable.id);
        match variable.class {
            Input if is_listed => self.varyings(entry.stage, variable, &mut found.inputs)?,
            Output if is_listed => self.varyings(entry.stage, variable, &mut found.outputs)?,
            UniformConstant | Uniform | StorageBuffer | AtomicCounter | TileAttachmentQCOM => {
                binding = self.binding(variable)?;
            }
            _ => {}
        }
        found.variables.push(Variable {
            name: variable.name.clone(),
            class: variable.class,
            ty: variable.node.ty.clone(),
            is_used: self.usage.has(variable.id, NAMED),
        });
        Ok(binding)
    }

    /// The one block of a class that an entry point can have: the one in use, or else the first.
    fn only<'v>(&self, all: &'v [Declared], class: StorageClass) -> Result<Option<&'v Declared>> {
        let mut blocks = all.iter().filter(|variable| variable.class == class);
        let mut used = blocks.clone().filter(|block| self.usage.has(block.id, NAMED));
        match (used.next(), used.next()) {
            (Some(first), Some(second)) => SeveralBlocks.error(format!(
                "{} and {} are both in use, and a stage can have one {class:?} block",
                quoted(&first.label()),
                quoted(&second.label())
            )),
            (first, _) => Ok(first.or_else(|| blocks.next())),
        }
    }

    fn push_constants(&mut self, block: &Declared) -> Result<Option<PushConstants>> {
        let contents = self.host_type(block.type_id, false)?;
        if !contents.is_sized() {
            return MisplacedRuntimeArray.error("push constants cannot end in a runtime array");
        }
        let Some(end) = contents.strided_size().checked_next_multiple_of(4) else {
            return SizeOverflow.error("it takes 4 GiB or more");
        };
        let start = match &contents {
            Type::Struct(block) => block.members.iter().map(|member| member.offset).min(),
            _ => None,
        };
        let offset = start.unwrap_or(0) & !3;
        let (name, size) = (block.name.clone(), end - offset);
        Ok((size > 0).then_some(PushConstants { name, offset, size, contents }))
    }

    fn execution_modes(&mut self, entry: &Entry) -> Result<Vec<ExecutionMode>> {
        let mut modes = Vec::new();
        for instruction in self.module.modes(entry) {
            self.budget.spend(instruction.words.len())?;
            let Some(mode) = spirv::ExecutionMode::from_u32(instruction.word(2)) else { continue };
            let mut operands = instruction.rest(3).to_vec();
            if instruction.op == Some(Op::ExecutionModeId) {
                for operand in &mut operands {
                    *operand = self.constants.get(*operand).as_u32().unwrap_or(*operand);
                }
            }
            modes.push(ExecutionMode { mode, operands });
        }
        Ok(modes)
    }

    fn workgroup_size(&self, entry: &Entry) -> Result<Option<WorkgroupSize>> {
        use spirv::ExecutionMode::{LocalSize, LocalSizeId};
        if !matches!(entry.stage, Stage::Compute | Stage::Task | Stage::Mesh) {
            return Ok(None);
        }
        let mode = |mode| self.module.modes(entry).iter().find(|found| found.word(2) == mode);
        let sized = |constant: Constant| (constant.as_u32().unwrap_or(0), constant.spec_id);
        let axes = if let Some(id) = self.workgroup_constant {
            [0, 1, 2].map(|axis| sized(self.constants.component(id, axis)))
        } else if let Some(mode) = mode(LocalSizeId as u32) {
            [3, 4, 5].map(|at| sized(self.constants.get(mode.word(at))))
        } else if let Some(mode) = mode(LocalSize as u32) {
            [3, 4, 5].map(|at| (mode.word(at), None))
        } else {
            return Ok(None);
        };
        let size = axes.map(|axis| axis.0);
        if size.contains(&0) {
            let name = quoted(&entry.name);
            return BadLength.error(format!("the workgroup size of {name} is {size:?}"));
        }
        Ok(Some(WorkgroupSize { size, spec_ids: axes.map(|axis| axis.1) }))
    }

    fn memory(&self, variables: &[Declared], mut buffers: Vec<((u32, u32), Bytes)>) -> Memory {
        let mut memory = Memory::default();
        // Variables on one binding are views of one buffer, so only the largest counts.
        buffers.order_by_key(|(slot, size)| (*slot, u64::MAX - size.bytes));
        buffers.dedup_by_key(|(slot, _)| *slot);
        buffers.iter().for_each(|(_, size)| add(&mut memory.global, *size));
        // So are a workgroup's blocks.
        let mut blocks = Bytes::default();
        for Declared { class, type_id, node, .. } in variables {
            let size =
                Bytes { bytes: node.ty.fixed_size().into(), is_specialized: node.is_specialized };
            match class {
                StorageClass::Workgroup if self.module.annotations.of(*type_id).block => {
                    blocks.bytes = blocks.bytes.max(size.bytes);
                    blocks.is_specialized |= size.is_specialized;
                }
                StorageClass::Workgroup => add(&mut memory.local, size),
                StorageClass::Private | StorageClass::Function => add(&mut memory.register, size),
                _ => {}
            }
        }
        add(&mut memory.local, blocks);
        memory
    }
}

impl Declared {
    fn label(&self) -> String {
        label(&self.name, self.id)
    }
}

/// A variable of a stripped module goes by its id, as it does in a disassembly.
pub(super) fn label(name: &str, id: u32) -> String {
    if name.is_empty() { format!("%{id}") } else { name.into() }
}

fn buffer_bytes(binding: &Binding, variable: &Declared) -> Option<((u32, u32), Bytes)> {
    let bytes = u64::from(binding.min_size()?) * u64::from(binding.count.unwrap_or(1));
    let size = Bytes { bytes, is_specialized: variable.node.is_specialized };
    Some(((binding.set, binding.binding), size))
}

fn add(total: &mut Bytes, more: Bytes) {
    total.bytes = total.bytes.saturating_add(more.bytes);
    total.is_specialized |= more.is_specialized;
}

fn scopes(effects: &Effects) -> Scopes {
    let list = |set: u32| {
        let bits = (0..u32::BITS - set.leading_zeros()).filter(|bit| set >> bit & 1 != 0);
        bits.filter_map(Scope::from_u32).collect()
    };
    Scopes {
        barrier_execution: list(effects.barrier_execution),
        barrier_memory: list(effects.barrier_memory),
        atomic_memory: list(effects.atomic_memory),
        group_execution: list(effects.group_execution),
        clock: list(effects.clock),
    }
}
