//! Names the constants that wgpu can set in a shader.

use super::model::{Item, Module, Override};
use super::names::{Case, Namer, Wanted};
use super::variants::type_namer;
use crate::ir::{Scalar, SpecConstant};

/// Their struct, which gives way to the shader's own names in `module`.
pub(super) fn item(constants: &[SpecConstant], module: &Module) -> Option<(String, Item)> {
    constants.first()?;
    let wanted = constants.iter().map(|constant| Wanted {
        spelling: constant.name.clone(),
        hint: format!("constant_{}", constant.id.unwrap_or(0)),
    });
    let fields = Namer::new(Case::Snake, &[]).name_all(&wanted.collect::<Vec<_>>());
    let overrides = constants.iter().zip(fields).map(|(constant, field)| Override {
        field,
        spelling: constant.name.clone(),
        key: constant.id.map_or_else(|| constant.name.clone(), |id| id.to_string()),
        // wgpu takes every value as an `f64`, and narrows it itself.
        scalar: match constant.default.scalar {
            Scalar::F16 | Scalar::BF16 | Scalar::F8E4M3 | Scalar::F8E5M2 => Scalar::F32,
            scalar => scalar,
        },
        is_required: constant.is_required,
    });
    let name = type_namer(module).name("Overrides", "of_shader");
    Some((name, Item::WgpuOverrides(overrides.collect())))
}
