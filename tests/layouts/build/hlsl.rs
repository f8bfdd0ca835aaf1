//! Writes a shader in HLSL, which Slang reads too.

use crate::model::{Cell, Home, Language, Member, Scalar, Shader, Slot, Type};

const START: &str = "[[vk::binding(0)]] RWStructuredBuffer<int> seen;
[[vk::binding(1)]] RWStructuredBuffer<int> given;
";

pub fn text(shader: &Shader) -> String {
    let mut text = START.to_string();
    let members = |members: &[Member]| members.iter().map(declaration).collect::<String>();
    for ty in &shader.structs {
        text += &format!("struct {} {{\n{}}};\n", ty.name, members(&ty.members));
    }
    for (binding, block) in shader.bound() {
        let (name, body) = (&block.head.name, members(&block.head.members));
        text += &match (&block.tail, block.home) {
            (Some(tail), _) => {
                let (element, variable) = (spelling(&tail.ty), block.variable());
                format!("[[vk::binding({binding})]] RWStructuredBuffer<{element}> {variable};\n")
            }
            (_, Home::Push) => format!("[[vk::push_constant]] cbuffer {name} {{\n{body}}};\n"),
            _ => format!("[[vk::binding({binding})]] cbuffer {name} {{\n{body}}};\n"),
        };
    }
    let copies = shader.copies(load, |slot| {
        let cell = slot.leaf.cell.map(|Cell { column, row, .. }| format!("[{row}][{column}]"));
        let (cell, ty) = (cell.unwrap_or_default(), spelling(&Type::Scalar(slot.leaf.scalar)));
        format!("{}{cell} = {ty}(given[{}])", place(slot), slot.index)
    });
    let stage = if shader.language == Language::Slang { "[shader(\"compute\")] " } else { "" };
    format!("{text}{stage}[numthreads(1, 1, 1)]\nvoid main() {{\n{copies}}}\n")
}

fn place(slot: &Slot) -> String {
    match slot.leaf.path.strip_prefix(".data") {
        Some(rest) => slot.block.variable() + rest,
        None => slot.leaf.path[1..].into(),
    }
}

/// A matrix is read through a product: M times a unit vector is a column of M.
fn load(slot: &Slot) -> String {
    let Some(Cell { column, row, columns }) = slot.leaf.cell else {
        return format!("int({})", place(slot));
    };
    let unit: Vec<&str> = (0..columns).map(|i| if i == column { "1" } else { "0" }).collect();
    format!("int(mul({}, float{columns}({}))[{row}])", place(slot), unit.join(", "))
}

fn declaration(Member { name, ty, qualifiers, suffix }: &Member) -> String {
    let (ty, lengths) = ty.dimensions();
    format!("    {} {} {name}{lengths}{suffix};\n", qualifiers.join(" "), spelling(ty))
}

fn spelling(ty: &Type) -> String {
    match ty {
        Type::Scalar(Scalar::Bool) => "bool".into(),
        Type::Scalar(Scalar::I32) => "int".into(),
        Type::Scalar(Scalar::U32) => "uint".into(),
        Type::Scalar(Scalar::F16) => "half".into(),
        Type::Scalar(Scalar::F32) => "float".into(),
        Type::Scalar(Scalar::F64) => "double".into(),
        Type::Scalar(scalar) => scalar.name().replace('i', "int").replace('u', "uint") + "_t",
        Type::Vector(scalar, len) => format!("vector<{}, {len}>", spelling(&Type::Scalar(*scalar))),
        Type::Matrix { columns, rows, .. } => format!("float{rows}x{columns}"),
        Type::Array { element, .. } => spelling(element),
        Type::Struct(ty) => ty.name.clone(),
    }
}
