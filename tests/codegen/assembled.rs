//! SPIR-V that no compiler would write. Whatever is accepted has to compile.

use crate::common::Project;
use fastrand::Rng;
use spirv::{Decoration, ExecutionModel, Op, StorageClass};

/// A compute shader of types and variables.
#[derive(Default)]
struct Module {
    words: Vec<u32>,
    last_id: u32,
    bindings: u32,
}

/// A type, with the bytes up to the end of its last number.
#[derive(Clone, Copy)]
struct Type {
    id: u32,
    size: u32,
    align: u32,
    /// The stride and the order of the matrices that it is made of.
    matrix: Option<(u32, Decoration)>,
}

impl Module {
    fn id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn put(&mut self, op: Op, operands: &[u32]) {
        self.words.push((operands.len() as u32 + 1) << 16 | op as u32);
        self.words.extend(operands);
    }

    fn name(&mut self, op: Op, target: &[u32], name: &str) {
        let mut bytes = name.as_bytes().to_vec();
        bytes.resize(name.len() / 4 * 4 + 4, 0);
        let text = bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word));
        self.put(op, &target.iter().copied().chain(text).collect::<Vec<_>>());
    }

    fn ty(&mut self, op: Op, operands: &[u32], size: u32, align: u32) -> Type {
        let id = self.id();
        self.put(op, &[&[id], operands].concat());
        Type { id, size, align, matrix: None }
    }

    fn uint(&mut self) -> Type {
        self.ty(Op::TypeInt, &[32, 0], 4, 4)
    }

    fn pointer(&mut self, pointee: u32) -> Type {
        self.ty(Op::TypePointer, &[StorageClass::PhysicalStorageBuffer as u32, pointee], 8, 8)
    }

    fn array(&mut self, element: Type, len: Option<u32>, stride: u32) -> Type {
        let array = match len {
            None => self.ty(Op::TypeRuntimeArray, &[element.id], 0, element.align),
            Some(len) => {
                let (uint, constant) = (self.uint(), self.id());
                self.put(Op::Constant, &[uint.id, constant, len]);
                let size =
                    len.saturating_sub(1).saturating_mul(stride).saturating_add(element.size);
                self.ty(Op::TypeArray, &[element.id, constant], size, element.align)
            }
        };
        self.put(Op::Decorate, &[array.id, Decoration::ArrayStride as u32, stride]);
        Type { matrix: element.matrix, ..array }
    }

    fn structure(&mut self, id: u32, members: &[(u32, Type)]) -> Type {
        let mut whole = Type { id, size: 0, align: 1, matrix: None };
        let ids = members.iter().map(|(_, member)| member.id);
        self.put(Op::TypeStruct, &[id].into_iter().chain(ids).collect::<Vec<_>>());
        for (index, &(offset, member)) in (0..).zip(members) {
            self.put(Op::MemberDecorate, &[id, index, Decoration::Offset as u32, offset]);
            if let Some((stride, order)) = member.matrix {
                self.put(Op::MemberDecorate, &[id, index, Decoration::MatrixStride as u32, stride]);
                self.put(Op::MemberDecorate, &[id, index, order as u32]);
            }
            whole.size = whole.size.max(offset.saturating_add(member.size));
            whole.align = whole.align.max(member.align);
        }
        whole
    }

    fn variable(&mut self, block: Type, class: StorageClass) -> u32 {
        let pointer = self.ty(Op::TypePointer, &[class as u32, block.id], 0, 1);
        let (id, binding) = (self.id(), self.bindings);
        self.put(Op::Variable, &[pointer.id, id, class as u32]);
        self.put(Op::Decorate, &[block.id, Decoration::Block as u32]);
        if class != StorageClass::PushConstant {
            self.put(Op::Decorate, &[id, Decoration::DescriptorSet as u32, 0]);
            self.put(Op::Decorate, &[id, Decoration::Binding as u32, binding]);
            self.bindings += 1;
        }
        id
    }

    fn finish(self) -> Vec<u8> {
        self.finish_as(&[ExecutionModel::GLCompute])
    }

    /// With an entry point called `main` for each of `models`.
    fn finish_as(mut self, models: &[ExecutionModel]) -> Vec<u8> {
        let void = self.ty(Op::TypeVoid, &[], 0, 1).id;
        let signature = self.ty(Op::TypeFunction, &[void], 0, 1).id;
        let (main, label) = (self.id(), self.id());
        let words = vec![spirv::MAGIC_NUMBER, 0x1_0300, 0, label + 1, 0];
        let mut start = Self { words, ..Self::default() };
        start.put(Op::Capability, &[spirv::Capability::Shader as u32]);
        for &model in models {
            start.name(Op::EntryPoint, &[model as u32, main], "main");
        }
        if models.contains(&ExecutionModel::GLCompute) {
            start.put(Op::ExecutionMode, &[main, spirv::ExecutionMode::LocalSize as u32, 1, 1, 1]);
        }
        self.put(Op::Function, &[void, main, 0, signature]);
        self.put(Op::Label, &[label]);
        self.put(Op::Return, &[]);
        self.put(Op::FunctionEnd, &[]);
        start.words.iter().chain(&self.words).flat_map(|word| word.to_le_bytes()).collect()
    }
}

/// Names that collide with each other, with Rust, and with what is generated.
const NAMES: &str = "||||a|a|A|aB|a_b|_|__|1|self|Self|type|gen|new|set_a|value|element|f32|u8|\
    usize|Pod|Padded|Padding|Address|Shader|SHADER|SPIRV|Default|From|Result|Option|None|core|comp|\
    Specialization|AElement|_pad0|_pad4|_convert|at_0|show|size_for|é|a b|\"|*/|a\nb";

struct Chooser {
    rng: Rng,
    module: Module,
    types: Vec<Type>,
    /// The ids of the structs to come, at which pointers can aim.
    planned: Vec<u32>,
}

impl Chooser {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn name(&mut self, op: Op, target: &[u32]) {
        let name = self.pick(&NAMES.split('|').collect::<Vec<_>>());
        self.module.name(op, target, name);
    }

    /// Where something may start that follows `end` bytes.
    fn after(&mut self, end: u32, align: u32) -> u32 {
        let gap = match self.rng.u32(..150) {
            0 => self.pick(&[1 << 31, u32::MAX - 300]),
            1..60 => self.pick(&[1, 4, 12, 16]),
            _ => 0,
        };
        end.saturating_add(gap).checked_next_multiple_of(align).unwrap_or(u32::MAX)
    }

    fn numbers(&mut self) -> Type {
        let (op, operands): (_, &[u32]) = self.pick(&[
            (Op::TypeInt, &[8, 0][..]),
            (Op::TypeInt, &[16, 0]),
            (Op::TypeInt, &[64, 1]),
            (Op::TypeFloat, &[16]),
            (Op::TypeFloat, &[16, spirv::FPEncoding::BFloat16KHR as u32]),
            (Op::TypeFloat, &[32]),
            (Op::TypeFloat, &[64]),
            (Op::TypeBool, &[]),
        ]);
        let size = operands.first().map_or(4, |bits| bits / 8);
        let scalar = self.module.ty(op, operands, size, size);
        let (rows, columns) = (self.rng.u32(2..=4), self.rng.u32(2..=4));
        let vector = self.module.ty(Op::TypeVector, &[scalar.id, rows], size * rows, size);
        let (order, count, len) = self
            .pick(&[(Decoration::ColMajor, columns, rows), (Decoration::RowMajor, rows, columns)]);
        let stride = self.after(size * len, size);
        let end = stride.saturating_mul(count - 1).saturating_add(size * len);
        let matrix = self.module.ty(Op::TypeMatrix, &[vector.id, columns], end, size);
        self.pick(&[scalar, vector, Type { matrix: Some((stride, order)), ..matrix }])
    }

    fn any(&mut self) -> Type {
        match self.rng.u32(..10) {
            0..3 if !self.types.is_empty() => self.pick(&self.types.clone()),
            3..6 => {
                let len = if self.rng.u32(..60) == 0 { [0, 1 << 20, 1 << 29] } else { [1, 2, 3] };
                let len = self.pick(&len);
                self.array(Some(len))
            }
            6 => {
                let (plain, planned) = (self.any().id, self.pick(&self.planned.clone()));
                let pointee = self.pick(&[plain, planned, planned]);
                let pointer = self.module.pointer(pointee);
                let stride = self.pick(&[0, 0, 4096, 8200]);
                self.module
                    .put(Op::Decorate, &[pointer.id, Decoration::ArrayStride as u32, stride]);
                pointer
            }
            _ => self.numbers(),
        }
    }

    fn array(&mut self, len: Option<u32>) -> Type {
        let element = self.any();
        let stride = self.after(element.size.max(1), element.align);
        self.module.array(element, len, stride)
    }

    fn structure(&mut self, id: u32, has_tail: bool) -> Type {
        let mut types: Vec<Type> = (0..self.rng.u32(..5)).map(|_| self.any()).collect();
        types.extend(has_tail.then(|| self.array(None)));
        let (mut members, mut end) = (Vec::new(), 0);
        for (index, ty) in (0..).zip(types) {
            let offset = self.after(end, ty.align);
            end = offset.saturating_add(ty.size);
            members.push((offset, ty));
            self.name(Op::MemberName, &[id, index]);
        }
        if self.rng.u32(..4) == 0 {
            self.rng.shuffle(&mut members);
        }
        self.name(Op::Name, &[id]);
        self.module.structure(id, &members)
    }
}

fn random_module(seed: u64) -> Vec<u8> {
    let (rng, mut module) = (Rng::with_seed(seed), Module::default());
    let planned: Vec<u32> = (0..3).map(|_| module.id()).collect();
    let mut chooser = Chooser { rng, module, types: Vec::new(), planned: planned.clone() };
    for id in planned {
        let ty = chooser.structure(id, false);
        chooser.types.push(ty);
    }
    for class in [StorageClass::Uniform, StorageClass::StorageBuffer, StorageClass::PushConstant] {
        let has_tail = class == StorageClass::StorageBuffer && chooser.rng.bool();
        let id = chooser.module.id();
        let block = chooser.structure(id, has_tail);
        let variable = chooser.module.variable(block, class);
        chooser.name(Op::Name, &[variable]);
    }
    let Chooser { mut rng, mut module, .. } = chooser;
    if rng.u32(..4) == 0 {
        let index = rng.usize(..module.words.len());
        module.words[index] = rng.u32(..=module.last_id);
    }
    module.finish()
}

#[allow(clippy::disallowed_methods)]
fn variable(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

#[test]
fn random_types_are_refused_or_compile() {
    let (first, count) = (variable("SHADERBIND_SEED", 0), variable("SHADERBIND_MODULES", 120));
    let (project, mut accepted) = (Project::with(&[]), Vec::new());
    for seed in first..first + count {
        let file = format!("m{seed}.spv");
        project.write(&file, random_module(seed));
        accepted.extend(project.build().file(&file).try_compile().is_ok().then_some(file));
    }
    assert!(accepted.len() as u64 > count / 3, "{}", accepted.len());
    // Together they share types, and still none may be refused.
    let mut build = project.build();
    accepted.iter().fold(&mut build, |build, file| build.file(file)).try_compile().unwrap();
    project.lint("rustc");
}

fn build(mut module: Module, block: Type) -> Project {
    let project = Project::with(&[]);
    module.variable(block, StorageClass::StorageBuffer);
    project.write("a.spv", module.finish());
    project.build().file("a.spv").try_compile().unwrap();
    project
}

/// `count` nameless structs, of which each points to the next, and the last to the first.
fn ring(count: usize) -> Project {
    let mut module = Module::default();
    let ids: Vec<u32> = (0..count).map(|_| module.id()).collect();
    let links = (0..count).map(|index| {
        let next = module.pointer(ids[(index + 1) % count]);
        module.structure(ids[index], &[(0, next)])
    });
    let block = links.collect::<Vec<_>>()[0];
    build(module, block)
}

#[test]
fn a_chain_of_pointers_past_the_recursion_limit_of_rustc_compiles() {
    ring(200).run(
        "fn is_shared(_: impl Send + Sync) {}
        is_shared(shaders::a::Set0Binding0::default().at_0);",
    );
}

#[test]
fn the_output_for_many_pointees_grows_no_faster_than_they_do() {
    let [few, many] = [500, 5000].map(|count| ring(count).generated().len());
    assert!(many < 11 * few, "{few} and {many} bytes");
}

#[test]
fn the_deepest_nesting_of_the_most_members_compiles() {
    let mut module = Module::default();
    let mut ty = module.uint();
    for level in 0..63 {
        let (id, copies) = (module.id(), if level < 16 { 2 } else { 1 });
        let members: Vec<_> = (0..copies).map(|index| (index * ty.size, ty)).collect();
        ty = module.structure(id, &members);
    }
    build(module, ty).run("assert_eq!(size_of::<shaders::a::Set0Binding0>(), 4 << 16);");
}

#[test]
fn a_block_of_almost_four_gibibytes_compiles() {
    let mut module = Module::default();
    let (uint, id) = (module.uint(), module.id());
    let array = module.array(uint, Some(1 << 27), 16);
    let block = module.structure(id, &[(0, array), (u32::MAX - 15, uint)]);
    build(module, block).run("assert_eq!(size_of::<shaders::a::Set0Binding0>(), (1 << 32) - 12);");
}

#[test]
fn linked_stages_that_are_all_called_main_go_by_their_stage() {
    let linked = Module::default().finish_as(&[ExecutionModel::Vertex, ExecutionModel::Fragment]);
    let project = Project::with(&[]);
    project.write("shaders/lit.spv", linked);
    project.build().dir("shaders").try_compile().unwrap();
    project.run(
        "use shaders::lit::{PIPELINE, frag, vert};
        assert_eq!((vert::SPIRV, PIPELINE.stages.len()), (frag::SPIRV, 2));",
    );
}
