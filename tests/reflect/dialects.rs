//! What DXC and Slang add to names and types comes out as the source has it.

use crate::assembler::*;
use crate::{binding, outline};
use shaderbind::ir::{Matrix, Scalar, SourceLanguage, Type};
use spirv::{Decoration, Op, StorageClass};

fn slang() -> Module {
    let mut module = Module::new();
    module.generator = 40;
    module
}

/// The contents of a buffer whose block has this name and one member.
fn contents(mut module: Module, block: &str, member: &str, ty: u32) -> String {
    let block = module.structure(block, &[(member, ty, 0)]);
    module.buffer("data", block);
    outline(module.entry().bindings[0].contents.as_ref().unwrap())
}

#[test]
fn block_names() {
    for name in ["type.UBO", "type.ConstantBuffer.UBO", "type.PushConstant.UBO"] {
        assert_eq!(contents(Module::new(), name, "x", FLOAT), "UBO { float x @0 }");
    }
    for name in ["UBO_std140", "UBO_std430_logical", "UBO_natural", "SLANG_ParameterGroup_UBO_c"] {
        assert_eq!(contents(slang(), name, "x", FLOAT), "UBO { float x @0 }");
    }
    assert_eq!(contents(Module::new(), "UBO_std140", "x", FLOAT), "UBO_std140 { float x @0 }");
}

#[test]
fn a_block_around_one_struct_is_that_struct_unless_the_source_names_it() {
    for (mut module, block, expected) in [
        (Module::new(), "type.ubo", "Inner { vec4 x @0 }"),
        (slang(), "EntryPointParams_std430", "Inner { vec4 x @0 }"),
        (Module::new(), "type.ConstantBuffer.Outer", "Outer { Inner inner @0 }"),
        (Module::new(), "Outer", "Outer { Inner inner @0 }"),
    ] {
        let inner = module.structure("Inner", &[("x", VEC4, 0)]);
        assert_eq!(contents(module, block, "inner", inner), expected);
    }
}

#[test]
fn a_structured_buffer_is_named_for_its_element() {
    for (mut module, block) in
        [(Module::new(), "type.RWStructuredBuffer.Spark"), (slang(), "StructuredBuffer")]
    {
        let spark = module.structure("Spark", &[("x", VEC4, 0)]);
        let sparks = module.array(spark, None, Some(16));
        assert_eq!(contents(module, block, "", sparks), "SparkBuffer { Spark[] data @0 }");
    }
}

#[test]
fn slangs_wrappers_are_matrices_and_arrays() {
    let mut module = slang();
    let columns = module.array(VEC4, Some(3), Some(16));
    let matrix =
        module.structure("_MatrixStorage_float4x3_ColMajorstd140", &[("data", columns, 0)]);
    let pair = module.array(matrix, Some(2), Some(48));
    let pair = module.structure("_Array_std140_matrix<float,4,3>2", &[("data", pair, 0)]);
    let pointer = module.ty(Op::TypePointer, &[StorageClass::PhysicalStorageBuffer as u32, matrix]);
    module.data(&[("pair", pair, 0), ("next", pointer, 96)]);
    let reflection = module.reflect();
    assert_eq!(reflection.language, SourceLanguage::Slang);
    assert_eq!(
        outline(binding(&reflection.entry_points[0], "data").contents.as_ref().unwrap()),
        "Data { mat3x4[2] pair @0, mat3x4* next @96 }"
    );
    let scalar = Scalar::F32;
    let expected = Matrix { scalar, columns: 3, rows: 4, row_major: false, stride: Some(16) };
    assert_eq!(reflection.pointees, [Type::Matrix(expected)]);
}

#[test]
fn variable_names() {
    for (written, expected) in [
        ("in.var.TEXCOORD0", "TEXCOORD0"),
        ("counter.var.visible", "visible@count"),
        ("entryPointParam_vertexMain.Color", "Color"),
        ("@entryPointOutput", "output"),
        ("input.Pos", "input.Pos"),
    ] {
        let mut module = Module::new();
        let output = module.variable(written, StorageClass::Output, VEC4);
        module.decorate(output, Decoration::Location, &[0]);
        module.interface.push(output);
        assert_eq!(module.entry().outputs[0].name, expected);
    }
}
