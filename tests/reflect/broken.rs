//! Broken modules get an error that names the fault and has a remedy.

use crate::assembler::*;
use shaderbind::ReflectErrorKind::{self, *};
use spirv::{Decoration, ExecutionMode, ExecutionModel, Op, StorageClass};

#[track_caller]
fn refused(words: &[u32], kind: ReflectErrorKind, message: &str) {
    let error = shaderbind::reflect(words).unwrap_err();
    assert_eq!((error.kind(), error.to_string().as_str()), (kind, message));
    assert!(error.help().is_some());
}

/// Checks a buffer whose first member, `x`, has the type that `make` gives.
#[track_caller]
fn member_refused(make: impl Fn(&mut Module) -> u32, kind: ReflectErrorKind, fault: &str) {
    let mut module = Module::new();
    let ty = make(&mut module);
    module.data(&[("x", ty, 0), ("last", FLOAT, 1024)]);
    refused(&module.words(), kind, &format!("in `data`: {fault}"));
}

#[test]
fn not_spirv() {
    refused(&[], NotSpirv, "the module is empty");
    refused(&text("#version 450"), NotSpirv, "this is not SPIR-V: it starts with 0x72657623");
}

#[test]
fn every_cut_is_noticed() {
    let mut module = Module::new();
    module.data(&[("x", FLOAT, 0)]);
    let (callee, label) = (module.id(), module.id());
    module.compute(Op::FunctionCall, VOID, &[callee]);
    module.functions = function(callee, label, &[]);
    let words = module.words();
    assert!(shaderbind::reflect(&words).is_ok());
    for len in 1..words.len() {
        let kind = if len == 5 { NoEntryPoint } else { Truncated };
        assert_eq!(shaderbind::reflect(&words[..len]).unwrap_err().kind(), kind, "{len} words");
    }
}

#[test]
fn corrupt_instructions() {
    let mut words = Module::new().words();
    words[5] &= 0xffff;
    refused(&words, Corrupt, "the instruction at word 5 has a length of 0");
    let mut module = Module::new();
    module.declare(Op::TypeBool, &[FLOAT]);
    refused(&module.words(), Corrupt, "id 4 is defined twice");
    member_refused(|_| 999, Corrupt, "id 999 is used as a type, and is not one");
}

#[test]
fn id_bound() {
    let mut words = Module::new().words();
    words[3] = u32::MAX;
    refused(&words, Limit, "the id bound is 4294967295, and SPIR-V allows 4194303");
    words[3] = 4;
    refused(&words, Corrupt, "id 4 is outside the id bound of 4");
    words[3] = 4_194_303;
    assert!(shaderbind::reflect(&words).is_ok());
}

#[test]
fn no_vulkan_stage() {
    let mut module = Module::new();
    module.model = ExecutionModel::Kernel as u32;
    refused(&module.words(), Kernel, "`main` is an OpenCL kernel");
    module.model = 9999;
    refused(&module.words(), NoEntryPoint, "the module has no entry point for a known stage");
}

#[test]
fn recursive_type() {
    let make = |module: &mut Module| {
        let next = module.id() + 1;
        module.structure("Snake", &[("tail", next, 0)])
    };
    member_refused(make, RecursiveType, "`Snake` contains itself");
}

#[test]
fn deep_nesting() {
    let nest = |module: &mut Module, levels| {
        (0..levels).fold(FLOAT, |inner, _| module.structure("Level", &[("inner", inner, 0)]))
    };
    for levels in [64, 20_000] {
        member_refused(|module| nest(module, levels), Limit, "types nest more than 64 levels deep");
    }
    let mut module = Module::new();
    let deepest = nest(&mut module, 63);
    module.data(&[("x", deepest, 0)]);
    assert_eq!(module.entry().bindings[0].min_size(), Some(4));
}

#[test]
fn a_type_that_doubles_at_each_level() {
    let make = |module: &mut Module| {
        (0..60).fold(FLOAT, |half, _| module.structure("Pair", &[("a", half, 0), ("b", half, 0)]))
    };
    member_refused(make, Limit, "`Pair` expands to more than 262144 members");
}

#[test]
fn a_large_type_in_many_variables() {
    let mut module = Module::new();
    let large = (0..16).fold(FLOAT, |half, _| module.ty(Op::TypeStruct, &[half, half]));
    for _ in 0..1000 {
        module.variable("copy", StorageClass::Private, large);
    }
    let message = "the entry points reach more than 4194304 variables, members and calls";
    refused(&module.words(), Limit, message);
}

#[test]
fn sizes_that_overflow() {
    let make = |module: &mut Module| module.array(VEC4, Some(1 << 28), Some(16));
    member_refused(make, SizeOverflow, "member `x` takes 4 GiB or more");
    let mut module = Module::new();
    module.data(&[("x", VEC4, 0xffff_fff0)]);
    let message = "in `data`: member `x` ends 4 GiB or more into its block";
    refused(&module.words(), SizeOverflow, message);
}

#[test]
fn overlapping_members() {
    let make = |module: &mut Module| module.structure("In", &[("b", FLOAT, 12), ("a", VEC4, 0)]);
    let fault = "member `x.a` ends at byte 16, and overlaps `b`, which starts at 12";
    member_refused(make, Overlap, fault);
}

#[test]
fn missing_layout() {
    let make = |module: &mut Module| module.ty(Op::TypeStruct, &[FLOAT, FLOAT]);
    member_refused(make, MissingLayout, "member `0` of type %7 has no offset");
    let make = |module: &mut Module| module.array(FLOAT, Some(2), None);
    member_refused(make, MissingLayout, "member `x` has no stride");
    let make = |module: &mut Module| module.ty(Op::TypeMatrix, &[VEC4, 4]);
    member_refused(make, MissingLayout, "member `x` has no stride");
}

#[test]
fn bad_strides() {
    let make = |module: &mut Module| module.array(VEC4, Some(2), Some(12));
    member_refused(make, ShortStride, "member `x` has a stride of 12 bytes, and elements of 16");
    let make = |module: &mut Module| module.array(FLOAT, Some(2), Some(6));
    member_refused(make, Misaligned, "member `x` has a stride of 6, not a multiple of 4");
}

#[test]
fn a_pointer_with_a_short_stride() {
    let mut module = Module::new();
    let target = module.structure("Target", &[("x", VEC4, 0)]);
    let pointer = module.ty(Op::TypePointer, &[StorageClass::PhysicalStorageBuffer as u32, target]);
    module.decorate(pointer, Decoration::ArrayStride, &[8]);
    module.data(&[("x", pointer, 0)]);
    let message = "a pointer to `Target` has a stride of 8 bytes, and elements of 16";
    refused(&module.words(), ShortStride, message);
}

#[test]
fn members_that_a_host_cannot_fill() {
    let make = |module: &mut Module| module.array(FLOAT, None, Some(4));
    member_refused(make, MisplacedRuntimeArray, "member `x` is a runtime array where none can be");
    let make = |module: &mut Module| module.array(FLOAT, Some(0), Some(4));
    member_refused(make, BadLength, "member `x` has no positive length");
    let make = |module: &mut Module| module.ty(Op::TypeSampler, &[]);
    member_refused(make, OpaqueMember, "member `x` is of type `sampler`, which has no bytes");
}

#[test]
fn resources_that_no_layout_holds() {
    let mut module = Module::new();
    let sampler = module.ty(Op::TypeSampler, &[]);
    let row = module.array(sampler, Some(3), None);
    let grid = module.array(row, Some(2), None);
    module.bound("grid", StorageClass::UniformConstant, grid);
    let message = "in `grid`: Vulkan has no descriptor arrays of more than one dimension, \
                   such as `sampler[2][3]`";
    refused(&module.words(), DescriptorArrayDimensions, message);

    let mut module = Module::new();
    let sampler = module.ty(Op::TypeSampler, &[]);
    module.variable("two\nlines", StorageClass::UniformConstant, sampler);
    refused(&module.words(), MissingBinding, "in `two\\nlines`: the resource has no binding");

    let mut module = Module::new();
    let loose = module.bound("time", StorageClass::UniformConstant, FLOAT);
    module.compute(Op::Load, FLOAT, &[loose]);
    let message = "in `time`: no Vulkan descriptor holds this type";
    refused(&module.words(), UnsupportedResource, message);
}

#[test]
fn two_push_constant_blocks() {
    let mut module = Module::new();
    let block = module.structure("Push", &[("x", FLOAT, 0)]);
    let [a, b] = ["a", "b"].map(|name| module.variable(name, StorageClass::PushConstant, block));
    module.compute(Op::Load, block, &[b]);
    assert_eq!(module.entry().push_constants.unwrap().name, "b");
    module.compute(Op::Load, block, &[a]);
    let message = "`a` and `b` are both in use, and a stage can have one PushConstant block";
    refused(&module.words(), SeveralBlocks, message);
}

#[test]
fn an_empty_workgroup() {
    let mut module = Module::new();
    module.declare(Op::ExecutionMode, &[MAIN, ExecutionMode::LocalSize as u32, 8, 0, 1]);
    refused(&module.words(), BadLength, "the workgroup size of `main` is [8, 0, 1]");
}

#[test]
fn too_many_locations() {
    let mut module = Module::new();
    let pair = module.structure("Pair", &[("x", FLOAT, 0)]);
    let many = module.array(pair, Some(u32::MAX), None);
    let input = module.variable("many", StorageClass::Input, many);
    module.decorate(input, Decoration::Location, &[0]);
    module.interface.push(input);
    refused(&module.words(), Limit, "in `many`: it reaches past location 4096");
}
