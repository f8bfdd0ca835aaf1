//! Prints the private functions that go between ordinary values and their layouts.

use super::code::{Code, open, put};
use super::scope::Scope;
use crate::lower::{Conversion, MappingStyle, Step, Ty};
use std::collections::BTreeMap;

pub(super) fn print(code: &mut Code, scope: &Scope) {
    // The first conversion to each type, after which the struct within a `Padded` is named.
    let mut firsts = BTreeMap::new();
    for (id, conversion) in scope.lowered.types.conversions.iter().enumerate() {
        let first = *firsts.entry(&conversion.stored).or_insert(id);
        let (plain, stored) = (scope.ty(&conversion.plain), scope.ty(&conversion.stored));
        if let Ty::Padded(inner, gap) = &conversion.stored
            && scope.codegen.bytemuck
            && first == id
        {
            slot(code, scope, id, inner, *gap);
        }
        let constness = if conversion.is_const { "const " } else { "" };
        code.gap();
        open!(code, "pub {constness}fn store_{id}(value: {plain}) -> {stored} {{");
        store(code, scope, first, conversion);
        code.close("}");
        code.gap();
        open!(code, "pub fn load_{id}(value: {stored}) -> {plain} {{");
        put!(code, "{}", load(scope, conversion));
        code.close("}");
    }
}

/// The struct within a `Padded`.
fn slot(code: &mut Code, scope: &Scope, id: usize, inner: &Ty, gap: u64) {
    let inner = scope.ty(inner);
    code.gap();
    put!(code, "#[derive(Clone, Copy, ::bytemuck::Pod, ::bytemuck::Zeroable)]");
    put!(code, "#[repr(C)]");
    put!(code, "#[allow(missing_debug_implementations)]");
    put!(code, "pub struct Slot{id}({inner}, {}<{gap}>);", scope.support("Padding"));
    put!(code, "impl {}<{gap}> for {inner} {{ type Slot = Slot{id}; }}", scope.support("Pad"));
}

fn store(code: &mut Code, scope: &Scope, slot: usize, conversion: &Conversion) {
    let inner = |value: &str| scope.store(conversion.inner, value);
    // No iterator is `const`.
    let each = |code: &mut Code, len: u32| {
        put!(code, "let (mut all, mut i) = ([{}; {len}], 1);", inner("value[0]"));
        open!(code, "while i < {len} {{");
        put!(code, "all[i] = {};", inner("value[i]"));
        put!(code, "i += 1;");
        code.close("}");
    };
    match conversion.step {
        Step::Bool => put!(code, "{}(value as u32)", scope.support("Bool32")),
        Step::Pad => {
            let parts = format!("{}, {}::zero()", inner("value"), scope.support("Padding"));
            match scope.codegen.bytemuck {
                true => put!(code, "{}(Slot{slot}({parts}))", scope.support("Padded")),
                false => put!(code, "{}({parts})", scope.support("Padded")),
            }
        }
        Step::Each(len) => {
            each(code, len);
            put!(code, "all");
        }
        Step::Split { len, last } => {
            each(code, len - 1);
            let last = scope.store(last, &format!("value[{}]", len - 1));
            put!(code, "{} {{ head: all, last: {last} }}", scope.support("TightArray"));
        }
        Step::Transpose { columns, rows } => {
            put!(
                code,
                "{} {{ rows: {} }}",
                scope.support("RowMajor"),
                inner(&transposed(rows, columns))
            );
        }
        Step::Unmap(index) => {
            let arrays = match scope.lowered.types.mappings[index].style {
                MappingStyle::From => "value.into()",
                MappingStyle::GlamVector => "value.to_array()",
                MappingStyle::GlamMatrix => "value.to_cols_array_2d()",
            };
            put!(code, "{}", inner(arrays));
        }
    }
}

fn load(scope: &Scope, conversion: &Conversion) -> String {
    let inner = |value: &str| scope.load(conversion.inner, value);
    match conversion.step {
        Step::Bool => "value.into()".into(),
        Step::Pad => inner("*value"),
        Step::Each(_) => format!("value.map(|element| {})", inner("element")),
        Step::Split { len, last } => {
            let (head, last) = (inner("head[i]"), scope.load(last, "last"));
            let element = format!("if i < {} {{ {head} }} else {{ {last} }}", len - 1);
            format!(
                "let (head, last) = (value.head, value.last); ::core::array::from_fn(|i| {element})"
            )
        }
        Step::Transpose { columns, rows } => {
            format!("let value = {}; {}", inner("value.rows"), transposed(columns, rows))
        }
        Step::Unmap(index) => {
            let mapping = &scope.lowered.types.mappings[index];
            match mapping.style {
                MappingStyle::GlamMatrix => {
                    format!("{}::from_cols_array_2d(&{})", mapping.path, inner("value"))
                }
                _ => format!("{}.into()", inner("value")),
            }
        }
    }
}

/// `value` with its two indices swapped, as `outer` arrays of `inner` elements.
fn transposed(outer: u32, inner: u32) -> String {
    let vector = |i| (0..inner).map(|j| format!("value[{j}][{i}]")).collect::<Vec<_>>().join(", ");
    format!("[[{}]]", (0..outer).map(vector).collect::<Vec<_>>().join("], ["))
}
