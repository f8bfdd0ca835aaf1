//! Writes modules that no compiler would.

use shaderbind::ir::{EntryPoint, Reflection};
use spirv::{Decoration, ExecutionModel, Op, StorageClass};

/// The function of the entry point `main`, a compute shader.
pub const MAIN: u32 = 1;
pub const VOID: u32 = 2;
pub const SIGNATURE: u32 = 3;
pub const FLOAT: u32 = 4;
pub const UINT: u32 = 5;
pub const VEC4: u32 = 6;

pub struct Module {
    pub version: u32,
    pub generator: u32,
    pub model: u32,
    pub interface: Vec<u32>,
    pub declarations: Vec<u32>,
    pub body: Vec<u32>,
    /// The functions other than `main`.
    pub functions: Vec<u32>,
    next_id: u32,
}

pub fn instruction(op: u32, operands: &[u32]) -> Vec<u32> {
    [&[(operands.len() as u32 + 1) << 16 | op], operands].concat()
}

pub fn text(text: &str) -> Vec<u32> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(text.len() / 4 * 4 + 4, 0);
    bytes.chunks(4).map(|word| u32::from_le_bytes(word.try_into().unwrap())).collect()
}

pub fn function(id: u32, label: u32, body: &[u32]) -> Vec<u32> {
    [
        &instruction(Op::Function as u32, &[VOID, id, 0, SIGNATURE])[..],
        &instruction(Op::Label as u32, &[label]),
        body,
        &instruction(Op::Return as u32, &[]),
        &instruction(Op::FunctionEnd as u32, &[]),
    ]
    .concat()
}

impl Module {
    pub fn new() -> Self {
        let mut module = Self {
            version: 0x0001_0300,
            generator: 0,
            model: ExecutionModel::GLCompute as u32,
            interface: Vec::new(),
            declarations: Vec::new(),
            body: Vec::new(),
            functions: Vec::new(),
            next_id: VOID,
        };
        module.ty(Op::TypeVoid, &[]);
        module.ty(Op::TypeFunction, &[VOID]);
        module.ty(Op::TypeFloat, &[32]);
        module.ty(Op::TypeInt, &[32, 0]);
        module.ty(Op::TypeVector, &[FLOAT, 4]);
        module
    }

    pub fn id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id - 1
    }

    pub fn declare(&mut self, op: Op, operands: &[u32]) {
        self.declarations.extend(instruction(op as u32, operands));
    }

    pub fn ty(&mut self, op: Op, operands: &[u32]) -> u32 {
        let id = self.id();
        self.declare(op, &[&[id], operands].concat());
        id
    }

    pub fn value(&mut self, op: Op, ty: u32, operands: &[u32]) -> u32 {
        let id = self.id();
        self.declare(op, &[&[ty, id], operands].concat());
        id
    }

    /// Adds an instruction with a result to `main`.
    pub fn compute(&mut self, op: Op, ty: u32, operands: &[u32]) -> u32 {
        let id = self.id();
        self.body.extend(instruction(op as u32, &[&[ty, id], operands].concat()));
        id
    }

    pub fn name(&mut self, id: u32, name: &str) {
        self.declare(Op::Name, &[vec![id], text(name)].concat());
    }

    pub fn decorate(&mut self, id: u32, decoration: Decoration, operands: &[u32]) {
        self.declare(Op::Decorate, &[&[id, decoration as u32], operands].concat());
    }

    pub fn spec_constant(&mut self, spec_id: u32, default: u32) -> u32 {
        let id = self.value(Op::SpecConstant, UINT, &[default]);
        self.decorate(id, Decoration::SpecId, &[spec_id]);
        id
    }

    /// A runtime array if `len` is `None`.
    pub fn array(&mut self, element: u32, len: Option<u32>, stride: Option<u32>) -> u32 {
        let id = match len.map(|len| self.value(Op::Constant, UINT, &[len])) {
            Some(len) => self.ty(Op::TypeArray, &[element, len]),
            None => self.ty(Op::TypeRuntimeArray, &[element]),
        };
        stride.iter().for_each(|&stride| self.decorate(id, Decoration::ArrayStride, &[stride]));
        id
    }

    /// Each member is a name, a type and an offset.
    pub fn structure(&mut self, name: &str, members: &[(&str, u32, u32)]) -> u32 {
        let id = self.ty(Op::TypeStruct, &members.iter().map(|it| it.1).collect::<Vec<_>>());
        self.name(id, name);
        for (index, &(name, _, offset)) in (0..).zip(members) {
            self.declare(Op::MemberName, &[vec![id, index], text(name)].concat());
            self.declare(Op::MemberDecorate, &[id, index, Decoration::Offset as u32, offset]);
        }
        id
    }

    pub fn variable(&mut self, name: &str, class: StorageClass, ty: u32) -> u32 {
        let pointer = self.ty(Op::TypePointer, &[class as u32, ty]);
        let id = self.value(Op::Variable, pointer, &[class as u32]);
        self.name(id, name);
        id
    }

    /// A variable whose binding number is its id.
    pub fn bound(&mut self, name: &str, class: StorageClass, ty: u32) -> u32 {
        let id = self.variable(name, class, ty);
        self.decorate(id, Decoration::Binding, &[id]);
        id
    }

    pub fn buffer(&mut self, name: &str, block: u32) -> u32 {
        self.decorate(block, Decoration::Block, &[]);
        self.bound(name, StorageClass::StorageBuffer, block)
    }

    /// The storage buffer `data`, of type `Data`.
    pub fn data(&mut self, members: &[(&str, u32, u32)]) -> u32 {
        let block = self.structure("Data", members);
        self.buffer("data", block)
    }

    pub fn words(&self) -> Vec<u32> {
        let entry = [&[self.model, MAIN], &text("main")[..], &self.interface].concat();
        [
            &[spirv::MAGIC_NUMBER, self.version, self.generator << 16, self.next_id + 1, 0][..],
            &instruction(Op::EntryPoint as u32, &entry),
            &self.declarations,
            &function(MAIN, self.next_id, &self.body),
            &self.functions,
        ]
        .concat()
    }

    #[track_caller]
    pub fn reflect(&self) -> Reflection {
        shaderbind::reflect(&self.words()).unwrap()
    }

    #[track_caller]
    pub fn entry(&self) -> EntryPoint {
        self.reflect().entry_points.remove(0)
    }
}
