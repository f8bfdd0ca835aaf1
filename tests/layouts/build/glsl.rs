//! Writes a shader in GLSL.

use crate::model::{Home, Member, Scalar, Shader, Slot, Type};

const START: &str = "#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
layout(constant_id = 1) const int LEN_1 = 1;
layout(constant_id = 2) const int LEN_2 = 2;
layout(constant_id = 3) const int LEN_3 = 3;
layout(buffer_reference) buffer Target { uint unused; };
layout(binding = 0) buffer Seen { int seen[]; };
layout(binding = 1) buffer Given { int given[]; };
layout(binding = 2) buffer Addresses { uint64_t addresses[]; };
";

pub fn text(shader: &Shader) -> String {
    let mut text = START.to_string();
    let members = |members: &[Member]| members.iter().map(declaration).collect::<String>();
    for ty in &shader.structs {
        text += &format!("struct {} {{\n{}}};\n", ty.name, members(&ty.members));
    }
    let mut locals = String::new();
    for (binding, block) in shader.bound() {
        let (name, mut variable) = (&block.head.name, block.variable());
        let (place, kind) = match block.home {
            Home::Uniform => (format!("binding = {binding}"), "uniform"),
            Home::Storage => (format!("binding = {binding}"), "buffer"),
            Home::Push => ("push_constant".into(), "uniform"),
            Home::Reference => {
                let variable = std::mem::take(&mut variable);
                locals += &format!("    {name} {variable} = {name}(addresses[{binding}]);\n");
                ("buffer_reference".into(), "buffer")
            }
        };
        let (qualifiers, mut body) = (block.qualifiers.join(", "), members(&block.head.members));
        if let Some(tail) = &block.tail {
            let (element, lengths) = tail.ty.element().dimensions();
            body += &format!("    {} {}[]{lengths};\n", spelling(element), tail.name);
        }
        text += &format!("layout({place}, {qualifiers}) {kind} {name} {{\n{body}}} {variable};\n");
    }
    let place = |slot: &Slot| slot.block.variable() + &slot.leaf.by_column();
    let through = |slot: &Slot| if slot.leaf.scalar == Scalar::Address { "uint64_t" } else { "" };
    let copies = shader.copies(
        |slot| format!("int({}({}))", through(slot), place(slot)),
        |slot| {
            let ty = spelling(&Type::Scalar(slot.leaf.scalar));
            format!("{} = {ty}({}(given[{}]))", place(slot), through(slot), slot.index)
        },
    );
    format!("{text}void main() {{\n{locals}{copies}}}\n")
}

fn declaration(member: &Member) -> String {
    let (ty, lengths) = member.ty.dimensions();
    let layout: String = member.qualifiers.iter().map(|text| format!("layout({text}) ")).collect();
    format!("    {layout}{} {}{lengths};\n", spelling(ty), member.name)
}

fn spelling(ty: &Type) -> String {
    match ty {
        Type::Scalar(Scalar::Bool) => "bool".into(),
        Type::Scalar(Scalar::Address) => "Target".into(),
        Type::Scalar(scalar) => {
            scalar.name().replace('i', "int").replace('u', "uint").replace('f', "float") + "_t"
        }
        Type::Vector(Scalar::Bool, len) => format!("bvec{len}"),
        Type::Vector(scalar, len) => format!("{}vec{len}", scalar.name()),
        Type::Matrix { scalar, columns, rows } => format!("{}mat{columns}x{rows}", scalar.name()),
        Type::Array { element, .. } => spelling(element),
        Type::Struct(ty) => ty.name.clone(),
    }
}
