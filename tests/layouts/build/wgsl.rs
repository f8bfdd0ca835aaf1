//! Writes a shader in WGSL.

use crate::model::{Home, Member, Shader, Slot, Struct, Type};

const START: &str = "enable f16, wgpu_f64;
@group(0) @binding(0) var<storage, read_write> seen: array<i32>;
@group(0) @binding(1) var<storage, read_write> given: array<i32>;
";

pub fn text(shader: &Shader) -> String {
    let mut text = START.to_string();
    for ty in &shader.structs {
        text += &structure(ty, None);
    }
    for (binding, block) in shader.bound() {
        let variable = match block.home {
            Home::Push => "var<immediate>".into(),
            Home::Uniform => format!("@group(0) @binding({binding}) var<uniform>"),
            _ => format!("@group(0) @binding({binding}) var<storage, read_write>"),
        };
        text += &structure(&block.head, block.tail.as_ref());
        text += &format!("{variable} {}: {};\n", block.variable(), block.head.name);
    }
    let place = |slot: &Slot| slot.block.variable() + &slot.leaf.by_column();
    let copies = shader.copies(
        |slot| format!("i32({})", place(slot)),
        |slot| format!("{} = {}(given[{}])", place(slot), slot.leaf.scalar.name(), slot.index),
    );
    format!("{text}@compute @workgroup_size(1)\nfn main() {{\n{copies}}}\n")
}

fn structure(ty: &Struct, tail: Option<&Member>) -> String {
    let mut text = format!("struct {} {{\n", ty.name);
    for Member { name, ty, qualifiers, .. } in &ty.members {
        text += &format!("    {} {name}: {},\n", qualifiers.join(" "), spelling(ty));
    }
    if let Some(Member { name, ty, .. }) = tail {
        text += &format!("    {name}: array<{}>,\n", spelling(ty.element()));
    }
    text + "}\n"
}

fn spelling(ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => scalar.name(),
        Type::Vector(scalar, len) => format!("vec{len}<{}>", scalar.name()),
        Type::Matrix { scalar, columns, rows } => format!("mat{columns}x{rows}<{}>", scalar.name()),
        Type::Array { element, len, .. } => format!("array<{}, {len}>", spelling(element)),
        Type::Struct(ty) => ty.name.clone(),
    }
}
