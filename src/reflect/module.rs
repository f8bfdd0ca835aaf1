//! The first pass: finds every declaration, so that later passes can look any id up.

use super::decorations::Annotations;
use super::error::{ReflectErrorKind::*, Result, quoted};
use super::words::{HEADER_LEN, IdMap, Instruction, split_string, string};
use crate::ir::Stage;
use crate::sort::Order;
use spirv::{Capability, ExecutionModel, Op, SourceLanguage, StorageClass};
use std::ops::Range;

pub(super) struct Module<'a> {
    pub words: &'a [u32],
    pub version: (u8, u8),
    pub bound: u32,
    pub language: SourceLanguage,
    /// Those that are known, each once.
    pub capabilities: Vec<Capability>,
    pub extensions: Vec<String>,
    pub entries: Vec<Entry<'a>>,
    /// `OpExecutionMode` and `OpExecutionModeId`, sorted by their function.
    modes: Vec<Instruction<'a>>,
    /// The ids of the constants, in the module's order.
    pub constants: Vec<u32>,
    /// The ids of the variables outside functions.
    pub globals: Vec<u32>,
    /// The words of each function, from its `OpFunction` on.
    pub functions: Vec<Range<usize>>,
    /// One more than the index of a function.
    function_of: IdMap,
    pub annotations: Annotations<'a>,
    /// Definition 0 is [`Instruction::ABSENT`].
    definitions: Vec<Instruction<'a>>,
    definition_of: IdMap,
    /// [`TYPE`], [`HANDLE`] and [`VARIABLE`], which are asked of most words in every function.
    traits: IdMap,
}

const TYPE: u32 = 1;
const HANDLE: u32 = 2;
const VARIABLE: u32 = 4;

pub(super) struct Entry<'a> {
    pub name: String,
    pub stage: Stage,
    pub function: u32,
    pub interface: &'a [u32],
}

impl<'a> Module<'a> {
    /// Indexes words whose header has been checked.
    pub fn read(words: &'a [u32]) -> Result<Self> {
        let bound = words[3];
        let mut module = Self {
            words,
            version: ((words[1] >> 16) as u8, (words[1] >> 8) as u8),
            bound,
            language: language_of_generator(words[2]),
            capabilities: Vec::new(),
            extensions: Vec::new(),
            entries: Vec::new(),
            modes: Vec::new(),
            constants: Vec::new(),
            globals: Vec::new(),
            functions: Vec::new(),
            function_of: IdMap::new(bound),
            annotations: Annotations::new(bound),
            definitions: vec![Instruction::ABSENT],
            definition_of: IdMap::new(bound),
            traits: IdMap::new(bound),
        };
        let mut annotations = Vec::new();
        let mut at = HEADER_LEN;
        while at < words.len() {
            let instruction = Instruction::read(words, at)?;
            match instruction.op {
                Some(Op::Function) => {
                    at = module.function(instruction, at)?;
                    continue;
                }
                Some(Op::Name | Op::MemberName | Op::Decorate | Op::MemberDecorate)
                | Some(Op::GroupDecorate | Op::GroupMemberDecorate) => {
                    annotations.push(instruction)
                }
                _ => module.declaration(instruction)?,
            }
            at += instruction.words.len();
        }
        for instruction in annotations {
            module.annotations.read(instruction);
        }
        module.capabilities.order();
        module.capabilities.dedup();
        module.modes.order_by_key(|mode| mode.word(1));
        module.check_entries()?;
        Ok(module)
    }

    /// The instruction that declares a type, a constant, a variable or an instruction set.
    pub fn definition(&self, id: u32) -> Instruction<'a> {
        self.definitions[self.definition_of.get(id) as usize]
    }

    /// Where a definition comes among the others.
    pub fn position(&self, id: u32) -> u32 {
        self.definition_of.get(id)
    }

    pub fn is_type(&self, id: u32) -> bool {
        self.traits.get(id) & TYPE != 0
    }

    /// Whether a type is an image or a sampler, or holds one, or points to one.
    pub fn holds_handle(&self, ty: u32) -> bool {
        self.traits.get(ty) & HANDLE != 0
    }

    pub fn is_variable(&self, id: u32) -> bool {
        self.traits.get(id) & VARIABLE != 0
    }

    pub fn function_id(&self, index: usize) -> u32 {
        self.words[self.functions[index].start + 2]
    }

    /// The index of a function in [`Self::functions`].
    pub fn function_index(&self, id: u32) -> Option<usize> {
        (self.function_of.get(id) as usize).checked_sub(1)
    }

    pub fn modes(&self, entry: &Entry) -> &[Instruction<'a>] {
        let start = self.modes.partition_point(|mode| mode.word(1) < entry.function);
        let end = self.modes.partition_point(|mode| mode.word(1) <= entry.function);
        &self.modes[start..end]
    }

    /// The type of an array's elements, or `None` if `ty` is not an array.
    pub fn element(&self, ty: u32) -> Option<u32> {
        let definition = self.definition(ty);
        matches!(definition.op, Some(Op::TypeArray | Op::TypeRuntimeArray))
            .then(|| definition.word(2))
    }

    fn is_defined(&self, id: u32) -> bool {
        self.position(id) != 0
    }

    fn declaration(&mut self, instruction: Instruction<'a>) -> Result<()> {
        let (first, second) = (instruction.word(1), instruction.word(2));
        let Some(op) = instruction.op else {
            // It may declare a type, or a value if it starts with a type. It may also be a
            // decoration of a later id, so a known declaration can take its place.
            let id = if self.is_defined(first) { second } else { first };
            if !self.is_defined(id) {
                self.definition_of.set(id, self.definitions.len() as u32);
                self.definitions.push(instruction);
            }
            return Ok(());
        };
        match op {
            Op::Capability => self.capabilities.extend(Capability::from_u32(first)),
            Op::Extension => self.extensions.push(string(instruction.rest(1))),
            Op::Source if self.language == SourceLanguage::Unknown => {
                self.language = SourceLanguage::from_u32(first).unwrap_or(self.language);
            }
            Op::EntryPoint => self.entry(instruction)?,
            Op::ExecutionMode | Op::ExecutionModeId => self.modes.push(instruction),
            Op::DecorationGroup => self.annotations.declare_group(first),
            Op::Variable | Op::UntypedVariableKHR => {
                self.define_variable(instruction)?;
                self.globals.push(second);
            }
            Op::TypeForwardPointer => {}
            Op::ExtInstImport => self.define(first, instruction)?,
            _ if op.is_type() => self.define_type(instruction)?,
            _ if op.is_constant() || op == Op::Undef => {
                self.define(second, instruction)?;
                self.constants.push(second);
            }
            _ => {}
        }
        Ok(())
    }

    fn define(&mut self, id: u32, instruction: Instruction<'a>) -> Result<()> {
        if id == 0 || id >= self.bound {
            return Corrupt.error(format!("id {id} is outside the id bound of {}", self.bound));
        }
        if self.is_defined(id) && self.definition(id).op.is_some() {
            return Corrupt.error(format!("id {id} is defined twice"));
        }
        self.definition_of.set(id, self.definitions.len() as u32);
        self.definitions.push(instruction);
        let is_struct = matches!(instruction.op, Some(Op::TypeStruct));
        self.annotations.declare(id, if is_struct { instruction.rest(2).len() } else { 0 });
        Ok(())
    }

    fn define_type(&mut self, ty: Instruction<'a>) -> Result<()> {
        let holds_handle = match ty.op {
            Some(Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage) => true,
            Some(Op::TypeArray | Op::TypeRuntimeArray) => self.holds_handle(ty.word(2)),
            Some(Op::TypeStruct) => ty.rest(2).iter().any(|&member| self.holds_handle(member)),
            Some(Op::TypePointer) => self.holds_handle(ty.word(3)),
            Some(Op::TypeUntypedPointerKHR) => ty.word(2) == StorageClass::UniformConstant as u32,
            _ => false,
        };
        self.traits.set(ty.word(1), if holds_handle { TYPE | HANDLE } else { TYPE });
        self.define(ty.word(1), ty)
    }

    fn define_variable(&mut self, variable: Instruction<'a>) -> Result<()> {
        self.traits.set(variable.word(2), VARIABLE);
        self.define(variable.word(2), variable)
    }

    fn entry(&mut self, instruction: Instruction<'a>) -> Result<()> {
        use ExecutionModel as Model;
        let (name, interface) = split_string(instruction.rest(3));
        let name = string(name);
        let stage = match Model::from_u32(instruction.word(1)) {
            Some(Model::Vertex) => Stage::Vertex,
            Some(Model::TessellationControl) => Stage::TessellationControl,
            Some(Model::TessellationEvaluation) => Stage::TessellationEvaluation,
            Some(Model::Geometry) => Stage::Geometry,
            Some(Model::Fragment) => Stage::Fragment,
            Some(Model::GLCompute) => Stage::Compute,
            Some(Model::TaskNV | Model::TaskEXT) => Stage::Task,
            Some(Model::MeshNV | Model::MeshEXT) => Stage::Mesh,
            Some(Model::RayGenerationKHR) => Stage::RayGeneration,
            Some(Model::IntersectionKHR) => Stage::Intersection,
            Some(Model::AnyHitKHR) => Stage::AnyHit,
            Some(Model::ClosestHitKHR) => Stage::ClosestHit,
            Some(Model::MissKHR) => Stage::Miss,
            Some(Model::CallableKHR) => Stage::Callable,
            Some(Model::Kernel) => {
                return Kernel.error(format!("{} is an OpenCL kernel", quoted(&name)));
            }
            None => return Ok(()),
        };
        self.entries.push(Entry { name, stage, function: instruction.word(2), interface });
        Ok(())
    }

    /// Declares the variables of the function that starts at `start`, and returns its end.
    fn function(&mut self, header: Instruction<'a>, start: usize) -> Result<usize> {
        if header.words.len() < 5 {
            return Corrupt.error(format!("the function at word {start} has no type"));
        }
        let mut at = start;
        while at < self.words.len() {
            let instruction = Instruction::read(self.words, at)?;
            at += instruction.words.len();
            match instruction.op {
                Some(Op::Variable | Op::UntypedVariableKHR) => {
                    self.define_variable(instruction)?;
                }
                Some(Op::FunctionEnd) => {
                    self.functions.push(start..at);
                    self.function_of.set(header.word(2), self.functions.len() as u32);
                    return Ok(at);
                }
                _ => {}
            }
        }
        Truncated.error("the module ends inside a function")
    }

    fn check_entries(&self) -> Result<()> {
        if self.entries.is_empty() {
            return NoEntryPoint.error("the module has no entry point for a known stage");
        }
        match self.entries.iter().find(|entry| self.function_index(entry.function).is_none()) {
            Some(entry) => Truncated
                .error(format!("the function of entry point {} is missing", quoted(&entry.name))),
            None => Ok(()),
        }
    }
}

/// The language of the compilers that take only one, which shows even in a stripped module.
fn language_of_generator(generator: u32) -> SourceLanguage {
    match generator >> 16 {
        14 => SourceLanguage::HLSL,
        40 => SourceLanguage::Slang,
        _ => SourceLanguage::Unknown,
    }
}
