//! A damaged module gives an error, or a reflection that keeps the promises of `ir`.

use crate::assembler::*;
use shaderbind::ir::{Reflection, Type};
use spirv::{Decoration, Op, StorageClass};

/// Returns how many of the mutants were still reflected.
pub fn mutate(seed: u64, original: &[u32], rounds: usize) -> usize {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut reflected = 0;
    for _ in 0..rounds {
        let mut words = original.to_vec();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(5..words.len());
            words[at] = match random.u8(..6) {
                0 => words[at] ^ 1 << random.u32(..32),
                1 => words[at] & !0xffff | words[random.usize(..words.len())] & 0xffff,
                2 => random.choice([0, 1, 1 << 31, u32::MAX - 15, u32::MAX - 3, u32::MAX]).unwrap(),
                3 => words[random.usize(..words.len())],
                _ => random.u32(..original[3]),
            };
        }
        match shaderbind::reflect(&words) {
            Ok(reflection) => {
                check(&reflection);
                reflected += 1;
            }
            Err(error) => assert!(!error.to_string().contains('\n'), "{error}"),
        }
    }
    reflected
}

fn check(reflection: &Reflection) {
    let mut blocks = reflection.pointees.clone();
    for entry in &reflection.entry_points {
        assert!(entry.bindings.is_sorted_by_key(|binding| (binding.set, binding.binding)));
        assert!(entry.bindings.iter().all(|binding| binding.count != Some(0)));
        blocks.extend(entry.bindings.iter().filter_map(|binding| binding.contents.clone()));
        blocks.extend(entry.push_constants.iter().map(|push| push.contents.clone()));
        blocks.extend(entry.shader_record.clone().map(Type::Struct));
    }
    for block in &blocks {
        assert!(extent(block, reflection, 0) <= u32::MAX.into());
    }
}

/// The end of a type, worked out without the crate's help. `level` is 0 for a block, 1 for its
/// last member, and more wherever no runtime array can be.
fn extent(ty: &Type, reflection: &Reflection, level: u32) -> u64 {
    let run = |count: u32, stride: Option<u32>, size: u64| {
        let stride = u64::from(stride.unwrap());
        assert!(count > 0 && stride > 0 && stride >= size);
        u64::from(count - 1) * stride + size
    };
    match ty {
        Type::Scalar(scalar) => scalar.size().into(),
        Type::Vector(vector) => u64::from(vector.scalar.size()) * u64::from(vector.len),
        Type::Matrix(matrix) => {
            let (count, vector) = matrix.stored_vectors();
            run(count, matrix.stride, (vector.len * vector.scalar.size()).into())
        }
        Type::Array(array) => {
            assert!(array.len.is_some() || level <= 1);
            run(array.len.unwrap_or(1), array.stride, extent(&array.element, reflection, 2))
        }
        Type::Struct(ty) => {
            let mut members = Vec::from_iter(&ty.members);
            members.sort_by_key(|member| member.offset);
            members.iter().enumerate().fold(0, |end, (index, member)| {
                assert!(u64::from(member.offset) >= end);
                let level = level + if index + 1 == members.len() { 1 } else { 2 };
                u64::from(member.offset) + extent(&member.ty, reflection, level)
            })
        }
        Type::Pointer(pointer) => {
            assert!(pointer.pointee < reflection.pointees.len());
            8
        }
        other => panic!("the host cannot fill {other}"),
    }
}

#[test]
fn a_module_of_every_kind_of_type() {
    let mut module = Module::new();
    module.generator = 40;
    let (a, b) = (module.spec_constant(0, 2), module.spec_constant(1, 3));
    let len = module.value(Op::SpecConstantOp, UINT, &[Op::IMul as u32, a, b]);
    let weights = module.ty(Op::TypeArray, &[FLOAT, len]);
    module.decorate(weights, Decoration::ArrayStride, &[4]);
    let rows = module.array(VEC4, Some(3), Some(16));
    let stored = module.structure("_MatrixStorage_float3x4std430", &[("data", rows, 0)]);
    let (link, matrix) = (module.id(), module.ty(Op::TypeMatrix, &[VEC4, 2]));
    let node = module.structure("N", &[("a", matrix, 0), ("b", link, 32), ("c", weights, 40)]);
    module.declare(Op::MemberDecorate, &[node, 0, Decoration::MatrixStride as u32, 16]);
    module.declare(Op::TypePointer, &[link, StorageClass::PhysicalStorageBuffer as u32, node]);
    let nodes = module.array(node, None, Some(64));
    let data = module.data(&[("a", stored, 0), ("b", nodes, 48)]);
    module.compute(Op::ArrayLength, UINT, &[data, 1]);
    module.variable("push", StorageClass::PushConstant, node);
    let input = module.variable("in", StorageClass::Input, node);
    module.decorate(input, Decoration::Location, &[1]);
    module.interface.push(input);
    check(&module.reflect());
    let reflected = mutate(1, &module.words(), 10_000);
    assert!((1000..9000).contains(&reflected), "{reflected}");
}
