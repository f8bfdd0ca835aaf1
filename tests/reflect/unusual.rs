//! Valid modules that the usual compilers do not write, or do not write yet.

use crate::assembler::*;
use crate::{binding, needs, outline};
use shaderbind::ir::{Access, DescriptorKind};
use spirv::{BuiltIn, Capability, Decoration, ExecutionMode, Op, StorageClass};

const UNKNOWN: u32 = 60_000;

#[test]
fn a_reflection_is_a_key_that_can_cross_threads() {
    let mut module = Module::new();
    let empty = module.reflect();
    module.data(&[("x", FLOAT, 0)]);
    let set = std::collections::HashSet::from([empty, module.reflect(), module.reflect()]);
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| set.len()).join().unwrap()), 2);
}

#[test]
fn either_byte_order() {
    let mut module = Module::new();
    module.data(&[("colour", VEC4, 16)]);
    let swapped: Vec<u32> = module.words().iter().map(|word| word.swap_bytes()).collect();
    assert_eq!(shaderbind::reflect(&swapped).unwrap(), module.reflect());
}

#[test]
fn unknown_things_are_passed_over() {
    let mut module = Module::new();
    let data = module.data(&[("x", FLOAT, 0)]);
    let plain = module.entry();
    module.declare(Op::Capability, &[UNKNOWN]);
    module.declare(Op::Extension, &text("SPV_XYZ_future"));
    module.declare(Op::ExecutionMode, &[MAIN, UNKNOWN, 1]);
    module.declare(Op::Decorate, &[data, UNKNOWN, 1]);
    let (new_type, new_variable) = (module.id(), module.id());
    // One that decorates a later id must not be taken for its definition.
    module.declarations.splice(..0, instruction(UNKNOWN, &[data, 1]));
    module.declarations.extend(instruction(UNKNOWN + 1, &[new_type]));
    module.declare(Op::Variable, &[new_type, new_variable, UNKNOWN]);
    module.body.extend(instruction(UNKNOWN + 2, &[]));
    assert_eq!(module.entry(), plain);
    module.variable("novel", StorageClass::Private, new_type);
    assert_eq!(module.entry().variables[1].ty.to_string(), "unknown");
}

#[test]
fn an_unknown_instruction_uses_what_the_interface_allows() {
    let mut module = Module::new();
    let data = module.data(&[("x", FLOAT, 0)]);
    module.body.extend(instruction(UNKNOWN, &[data]));
    assert!(module.entry().bindings[0].is_used);
    module.version = 0x0001_0400;
    assert!(!module.entry().bindings[0].is_used);
    module.interface.push(data);
    assert!(module.entry().bindings[0].is_used);
}

#[test]
fn literals_and_debug_information_are_not_uses() {
    let mut module = Module::new();
    let data = module.data(&[("x", FLOAT, 0)]);
    let other = module.variable("other", StorageClass::Private, VEC4);
    let vector = module.compute(Op::Load, VEC4, &[other, 2, data]);
    module.compute(Op::CompositeExtract, FLOAT, &[vector, data]);
    module.compute(Op::VectorShuffle, VEC4, &[vector, vector, data, data, data, data]);
    let math = module.ty(Op::ExtInstImport, &text("GLSL.std.450"));
    module.compute(Op::ExtInst, VEC4, &[math, data, vector]);
    let debug = module.ty(Op::ExtInstImport, &text("NonSemantic.Shader.DebugInfo.100"));
    module.compute(Op::ExtInst, VOID, &[debug, 28, data]);
    module.body.extend(instruction(Op::Line as u32, &[debug, data, data]));
    module.body.extend(instruction(Op::Switch as u32, &[vector, vector, data, vector]));
    assert!(!module.entry().bindings[0].is_used);
    module.compute(Op::ExtInst, VEC4, &[math, 35, vector, data]);
    assert!(module.entry().bindings[0].is_used);
}

#[test]
fn each_entry_point_has_what_its_call_tree_uses() {
    let mut module = Module::new();
    let block = module.structure("Block", &[("x", FLOAT, 0)]);
    let [ours, theirs, _] = ["ours", "theirs", "spare"].map(|name| module.buffer(name, block));
    let [second, callee, label, other_label, a, b, c] = [(); 7].map(|()| module.id());
    module.declare(Op::EntryPoint, &[vec![module.model, second], text("second")].concat());
    module.compute(Op::Load, block, &[ours]);
    let call = |result| instruction(Op::FunctionCall as u32, &[VOID, result, callee]);
    // The callee also calls itself, which must not hang the reader.
    let load = [instruction(Op::Load as u32, &[block, a, theirs]), call(b)].concat();
    module.functions =
        [function(second, label, &call(c)), function(callee, other_label, &load)].concat();
    let entries = module.reflect().entry_points;
    let names = |at: usize| entries[at].bindings.iter().map(|it| &it.name[..]).collect::<Vec<_>>();
    assert_eq!((names(0), names(1)), (vec!["ours"], vec!["theirs"]));
}

#[test]
fn decoration_groups() {
    let mut module = Module::new();
    let block = module.ty(Op::TypeStruct, &[FLOAT]);
    let data = module.buffer("data", block);
    let [of_variables, of_members] = [(); 2].map(|()| module.id());
    module.decorate(of_variables, Decoration::DescriptorSet, &[3]);
    module.decorate(of_members, Decoration::Offset, &[8]);
    module.decorate(of_members, Decoration::NonWritable, &[]);
    module.declare(Op::DecorationGroup, &[of_variables]);
    module.declare(Op::DecorationGroup, &[of_members]);
    module.declare(Op::GroupDecorate, &[of_variables, data]);
    module.declare(Op::GroupMemberDecorate, &[of_members, block, 0]);
    let found = module.entry().bindings.remove(0);
    assert_eq!((found.set, found.access, found.min_size()), (3, Access::ReadOnly, Some(12)));
}

#[test]
fn operations_on_specialization_constants() {
    let minus = |value: i32| -value as u32;
    for (op, a, b, expected) in [
        (Op::SDiv, minus(9), minus(2), 4),
        (Op::UDiv, minus(9), 1 << 30, 3),
        (Op::SRem, 7, minus(4), 3),
        (Op::SMod, minus(7), 4, 1),
        (Op::IAdd, u32::MAX, 6, 5),
        (Op::ShiftRightLogical, minus(1), 29, 7),
        (Op::ShiftLeftLogical, 3, 2, 12),
        (Op::BitwiseXor, 6, 3, 5),
    ] {
        let mut module = Module::new();
        let (a, b) = (module.spec_constant(0, a), module.value(Op::Constant, UINT, &[b]));
        let len = module.value(Op::SpecConstantOp, UINT, &[op as u32, a, b]);
        let array = module.ty(Op::TypeArray, &[FLOAT, len]);
        module.variable("tile", StorageClass::Workgroup, array);
        let local = module.entry().memory.local;
        assert_eq!((local.bytes, local.is_specialized), (expected * 4, true), "{op:?}");
    }
}

#[test]
fn vectors_of_specialization_constants() {
    let mut module = Module::new();
    let uvec3 = module.ty(Op::TypeVector, &[UINT, 3]);
    let parts = [0, 1, 2].map(|id| module.spec_constant(id, id + 2));
    let base = module.value(Op::SpecConstantComposite, uvec3, &parts);
    let mut operation = |op: Op, ty, operands: &[u32]| {
        module.value(Op::SpecConstantOp, ty, &[&[op as u32], operands].concat())
    };
    let squares = operation(Op::IMul, uvec3, &[base, base]);
    let mixed = operation(Op::VectorShuffle, uvec3, &[base, squares, 5, 0, 4]);
    let size = operation(Op::CompositeInsert, uvec3, &[parts[1], mixed, 1]);
    let len = operation(Op::CompositeExtract, UINT, &[size, 0]);
    module.decorate(size, Decoration::BuiltIn, &[BuiltIn::WorkgroupSize as u32]);
    let array = module.ty(Op::TypeArray, &[FLOAT, len]);
    module.decorate(array, Decoration::ArrayStride, &[4]);
    module.data(&[("x", array, 0)]);
    let entry = module.entry();
    let workgroup = entry.workgroup_size.unwrap();
    assert_eq!((workgroup.size, workgroup.spec_ids), ([16, 3, 9], [None, Some(1), None]));
    let sizes: Vec<_> = entry.spec_constants.iter().map(|it| it.sizes_host_array).collect();
    assert_eq!(sizes, [false, false, true]);
}

#[test]
fn an_undefined_length_is_no_error_where_the_host_cannot_see_it() {
    let mut module = Module::new();
    let zero = module.spec_constant(0, 0);
    let len = module.value(Op::SpecConstantOp, UINT, &[Op::UDiv as u32, zero, zero]);
    let array = module.ty(Op::TypeArray, &[FLOAT, len]);
    module.variable("tile", StorageClass::Workgroup, array);
    let local = module.entry().memory.local;
    assert_eq!((local.bytes, local.is_specialized), (0, true));
}

#[test]
fn untyped_variables_and_descriptor_heaps() {
    let mut module = Module::new();
    let [storage, handle] = [StorageClass::StorageBuffer, StorageClass::UniformConstant];
    let pointers = [storage, handle].map(|it| module.ty(Op::TypeUntypedPointerKHR, &[it as u32]));
    let block = module.structure("Bound", &[("x", VEC4, 0)]);
    let data = module.value(Op::UntypedVariableKHR, pointers[0], &[storage as u32, block]);
    module.decorate(data, Decoration::Binding, &[2]);
    module.compute(Op::UntypedAccessChainKHR, pointers[0], &[block, data]);
    let heap = module.value(Op::UntypedVariableKHR, pointers[1], &[handle as u32]);
    module.decorate(heap, Decoration::BuiltIn, &[BuiltIn::ResourceHeapEXT as u32]);
    let in_heap = module.structure("InHeap", &[("y", UINT, 4)]);
    let pointer = module.ty(Op::TypePointer, &[storage as u32, in_heap]);
    module.compute(Op::BufferPointerEXT, pointer, &[heap]);
    let reflection = module.reflect();
    let entry = &reflection.entry_points[0];
    let bound = binding(entry, "Bound");
    assert_eq!((entry.bindings.len(), bound.kind), (1, DescriptorKind::StorageBuffer));
    assert!(bound.is_used);
    assert_eq!(Vec::from_iter(reflection.pointees.iter().map(outline)), ["InHeap { uint y @4 }"]);
}

#[test]
fn a_workgroups_blocks_share_their_memory() {
    let mut module = Module::new();
    for ty in [FLOAT, VEC4] {
        let block = module.structure("View", &[("x", ty, 0)]);
        module.decorate(block, Decoration::Block, &[]);
        module.variable("view", StorageClass::Workgroup, block);
    }
    assert_eq!(module.entry().memory.local.bytes, 16);
}

#[test]
fn float_controls_follow_the_modes() {
    let mut module = Module::new();
    module.declare(Op::Capability, &[Capability::DenormPreserve as u32]);
    module.declare(Op::ExecutionMode, &[MAIN, ExecutionMode::DenormPreserve as u32, 64]);
    let expected = "1.1 VK_KHR_shader_float_controls shaderDenormPreserveFloat64=VK_TRUE";
    assert_eq!(needs(&module.entry().requirements), expected);
}

#[test]
fn the_declared_extension_chooses_between_vendors() {
    let mut module = Module::new();
    module.declare(Op::Capability, &[Capability::FragmentBarycentricKHR as u32]);
    assert_eq!(module.entry().requirements.extensions, ["VK_KHR_fragment_shader_barycentric"]);
    module.declare(Op::Extension, &text("SPV_NV_fragment_shader_barycentric"));
    assert_eq!(module.entry().requirements.extensions, ["VK_NV_fragment_shader_barycentric"]);
}

#[test]
fn a_block_of_many_members() {
    let mut module = Module::new();
    let members: Vec<_> = (0..16_000).rev().map(|index| ("m", VEC4, index * 16)).collect();
    module.data(&members);
    assert_eq!(module.entry().bindings[0].min_size(), Some(256_000));
}
