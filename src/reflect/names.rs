//! Undoes what DXC, Slang and glslang's HLSL front end add to names and wrap around types.

use crate::ir::{Array, Matrix, Struct, Type};
use spirv::SourceLanguage;
use std::sync::Arc;

/// What a struct of the module stands for in the source.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    /// A struct or block of the source.
    Declared,
    /// A `cbuffer`, or Slang's block of loose parameters. Often all it holds is one struct.
    ParameterBlock,
    /// A structured buffer, whose block and member have no name in the source.
    StructuredBuffer,
    /// Slang's wrapper around an array or a pointer.
    Wrapper,
    /// Slang's array of vectors that stands for a matrix.
    MatrixStorage { by_columns: bool },
}

/// The source's name for a struct, and what the struct stands for.
pub(super) fn of_struct(name: String, language: SourceLanguage) -> (String, Origin) {
    let (clean, origin) = match name.strip_prefix("type.") {
        Some(rest) => of_dxc_struct(rest),
        // A GLSL author may well write `Light_std140`, and means it.
        None if language == SourceLanguage::Slang => of_slang_struct(&name),
        None => return (name, Origin::Declared),
    };
    (clean.into(), origin)
}

fn of_dxc_struct(name: &str) -> (&str, Origin) {
    match name.split_once('.') {
        Some(("ACSBuffer", _)) => ("Counter", Origin::Declared),
        Some((kind, _)) if kind.ends_with("StructuredBuffer") => (name, Origin::StructuredBuffer),
        Some((_, declared)) => (declared, Origin::Declared),
        None if name.ends_with("ByteAddressBuffer") => (name, Origin::StructuredBuffer),
        None => (name, Origin::ParameterBlock),
    }
}

fn of_slang_struct(name: &str) -> (&str, Origin) {
    if name.starts_with("_MatrixStorage_") {
        return (name, Origin::MatrixStorage { by_columns: name.contains("_ColMajor") });
    }
    let name = name.strip_suffix("_logical").unwrap_or(name);
    let layouts = ["_std140", "_std430", "_natural", "_scalar", "_default", "_c"];
    let name = layouts.iter().find_map(|layout| name.strip_suffix(layout)).unwrap_or(name);
    match name.strip_prefix("SLANG_ParameterGroup_").unwrap_or(name) {
        "EntryPointParams" | "GlobalParams" => (name, Origin::ParameterBlock),
        "StructuredBuffer" | "RWStructuredBuffer" | "RasterizerOrderedStructuredBuffer" => {
            (name, Origin::StructuredBuffer)
        }
        "ConstBufferPointer" => (name, Origin::Wrapper),
        _ if name.starts_with("_Array_") => (name, Origin::Wrapper),
        group if group.len() < name.len() => (group, Origin::ParameterBlock),
        _ => (name, Origin::Declared),
    }
}

/// The type that the source declared. Its bytes are those of `ty`.
pub(super) fn declared_type(mut ty: Struct, origin: Origin) -> Type {
    if let [only] = &mut ty.members[..]
        && only.offset == 0
    {
        match (origin, &only.ty) {
            (Origin::Wrapper, _) | (Origin::ParameterBlock, Type::Struct(_)) => {
                return only.ty.clone();
            }
            (Origin::MatrixStorage { by_columns }, Type::Array(vectors)) => {
                if let Some(matrix) = stored_matrix(vectors, by_columns) {
                    return Type::Matrix(matrix);
                }
            }
            (Origin::StructuredBuffer, Type::Array(array)) => {
                let element = array.element.to_string().replace("row_major ", "");
                ty.name = element.replace('*', "Pointer").replace('[', "x").replace(']', "");
                ty.name += "Buffer";
                only.name = "data".into();
            }
            _ => {}
        }
    }
    Type::Struct(Arc::new(ty))
}

/// Slang's columns are SPIR-V's rows, as they are where it writes a real matrix.
fn stored_matrix(vectors: &Array, by_columns: bool) -> Option<Matrix> {
    let (Type::Vector(vector), Some(count @ 2..=4)) = (&*vectors.element, vectors.len) else {
        return None;
    };
    let (columns, rows) = if by_columns { (vector.len, count) } else { (count, vector.len) };
    let (scalar, stride) = (vector.scalar, vectors.stride);
    (rows <= 4 && columns <= 4).then_some(Matrix {
        scalar,
        columns,
        rows,
        row_major: by_columns,
        stride,
    })
}

/// The source's name for a variable. A result that has no name there is `output`.
pub(super) fn of_variable(name: String) -> String {
    if name.starts_with("@entryPointOutput") || name.starts_with("entryPointParam_") {
        return name.split_once('.').map_or("output", |(_, member)| member).into();
    }
    match name.split_once(".var.") {
        // The name that glslang gives the same buffer.
        Some(("counter", buffer)) => format!("{buffer}@count"),
        Some(("in" | "out" | "param" | "temp", declared)) => declared.into(),
        _ => name,
    }
}
