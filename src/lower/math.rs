//! Finds the user's type for a vector or a matrix.

use super::model::{Mapping, MappingStyle};
use crate::build::{Codegen, Math};
use crate::diagnostic::Diagnostic;
use crate::ir::{Matrix, Scalar, Type, Vector};

/// The scalars that Rust has, their names there, and the prefixes of glam's types for them.
const SCALARS: [(Scalar, &str, &str); 10] = [
    (Scalar::I8, "i8", "I8"),
    (Scalar::U8, "u8", "U8"),
    (Scalar::I16, "i16", "I16"),
    (Scalar::U16, "u16", "U16"),
    (Scalar::I32, "i32", "I"),
    (Scalar::U32, "u32", "U"),
    (Scalar::I64, "i64", "I64"),
    (Scalar::U64, "u64", "U64"),
    (Scalar::F32, "f32", ""),
    (Scalar::F64, "f64", "D"),
];

/// The name of a scalar that is a primitive type of Rust.
pub(crate) fn primitive(scalar: Scalar) -> Option<&'static str> {
    SCALARS.iter().find(|row| row.0 == scalar).map(|row| row.1)
}

/// A vector if `columns` is 1, and else a matrix.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub scalar: Scalar,
    pub columns: u32,
    pub rows: u32,
}

impl Grid {
    /// The names that GLSL has for it.
    fn is_called(self, name: &str) -> bool {
        let Self { scalar, columns, rows } = self;
        if columns == 1 {
            return Type::Vector(Vector { scalar, len: rows }).to_string() == name;
        }
        let short = Type::Matrix(Matrix { scalar, columns, rows, row_major: false, stride: None });
        short.to_string() == name || (columns == rows && format!("{short}x{rows}") == name)
    }
}

pub(super) fn mapping(codegen: &Codegen, grid: Grid) -> Option<Mapping> {
    let Grid { scalar, columns, rows } = grid;
    let size = u64::from(scalar.size() * columns * rows);
    if let Some(user) = codegen.user_types.iter().rfind(|user| grid.is_called(&user.shader_type)) {
        return Some(Mapping {
            path: user.path.clone(),
            size: user.size.into(),
            align: user.align.into(),
            style: MappingStyle::From,
            is_storable: u64::from(user.size) == size,
        });
    }
    let math = codegen.math.filter(|_| (2..=4).contains(&rows) && columns <= 4)?;
    let &(_, name, prefix) = SCALARS.iter().find(|row| row.0 == scalar)?;
    let is_float = matches!(scalar, Scalar::F32 | Scalar::F64);
    let path = match (math, columns) {
        (Math::Glam, 1) => format!("::glam::{prefix}Vec{rows}"),
        (Math::Glam, _) if columns == rows && is_float => format!("::glam::{prefix}Mat{rows}"),
        (Math::Glam, _) => return None,
        (Math::Nalgebra, 1) => format!("::nalgebra::Vector{rows}<{name}>"),
        (Math::Nalgebra, _) => format!("::nalgebra::SMatrix<{name}, {rows}, {columns}>"),
        (Math::Mint, 1) => format!("::mint::Vector{rows}<{name}>"),
        (Math::Mint, _) if columns == rows => format!("::mint::ColumnMatrix{rows}<{name}>"),
        (Math::Mint, _) => format!("::mint::ColumnMatrix{rows}x{columns}<{name}>"),
    };
    let is_simd = math == Math::Glam && scalar == Scalar::F32 && size % 16 == 0;
    Some(Mapping {
        path,
        size,
        align: if is_simd { 16 } else { scalar.size().into() },
        style: match (math, columns) {
            (Math::Glam, 1) => MappingStyle::GlamVector,
            (Math::Glam, _) => MappingStyle::GlamMatrix,
            _ => MappingStyle::From,
        },
        is_storable: !(math == Math::Mint && codegen.bytemuck),
    })
}

pub(super) fn check_user_types(codegen: &Codegen, errors: &mut Vec<Diagnostic>) {
    for user in &codegen.user_types {
        let scalars = SCALARS.iter().map(|row| row.0).chain([Scalar::F16]);
        let mut grids = scalars.flat_map(|scalar| {
            (1..=4).flat_map(move |columns| (2..=4).map(move |rows| Grid { scalar, columns, rows }))
        });
        let name = &user.shader_type;
        if !grids.any(|grid| grid.is_called(name)) {
            let error = Diagnostic::error(format!(
                "`map_type` names `{name}`, which is no vector or matrix"
            ));
            errors.push(error.help("name it as GLSL does, such as `vec3`, `uvec2` or `mat4x3`"));
        } else if !user.align.is_power_of_two() || user.size % user.align != 0 {
            let error = Diagnostic::error(format!(
                "`map_type` gives `{name}` a size of {} and an alignment of {}, which no type has",
                user.size, user.align
            ));
            errors.push(error.help("give `size_of` and `align_of` of your type, in that order"));
        } else if matches!(user.path.split_once("::"), None | Some(("self" | "super", _))) {
            let message = format!("`map_type` names `{}`, which is no full path", user.path);
            let help = "each generated module names it, so start with `crate::` or a crate's name";
            errors.push(Diagnostic::error(message).help(help));
        }
    }
}
