//! Prints a struct and its impls.
//!
//! rustc reads all of this at every edit of the user's crate. The impls are written out because
//! that costs it less than a derive does, and because a derive would show the padding.

use super::code::{Code, Quoted, docs, open, put};
use super::scope::Scope;
use crate::lower::{Field, Purpose, Slot, Struct, StructId, Ty, bare};

pub(super) fn print(code: &mut Code, scope: &Scope, id: StructId) {
    let (ty, name) = (&scope.lowered.types.structs[id], &scope.structure(id));
    definition(code, scope, ty, name);
    code.gap();
    open!(code, "impl {name} {{");
    constructor(code, scope, ty);
    bytes(code, scope, ty);
    for field in &ty.fields {
        if field.is_runtime_array {
            runtime_array(code, scope, field);
        }
        accessors(code, scope, field);
    }
    if let Purpose::Specialization(constants) = &ty.purpose {
        let entry = scope.support("SpecEntry");
        let entries = ty.fields.iter().zip(constants).map(|(field, constant)| {
            let (id, offset, size) =
                (constant.id.unwrap_or_default(), field.offset, field.repr.size);
            format!("{entry} {{ id: {id}, offset: {offset}, size: {size} }}")
        });
        code.gap();
        docs!(code, "Where each constant lies in [`Self::as_bytes`].");
        code.list(
            &format!("pub const ENTRIES: &[{entry}] = &["),
            &entries.collect::<Vec<_>>(),
            "];",
        );
        if scope.codegen.ash {
            super::ash::specialization(code, scope);
        }
    }
    code.close("}");
    code.gap();
    traits(code, scope, ty, name);
    for &other in &ty.relatives {
        conversion(code, scope, other, id);
    }
}

fn definition(code: &mut Code, scope: &Scope, ty: &Struct, name: &str) {
    let size = ty.size;
    match ty.purpose {
        Purpose::Declared if ty.spelling.is_empty() => {
            docs!(code, "A struct of the shader, in {size} bytes.")
        }
        Purpose::Declared => docs!(code, "The shader's {}, in {size} bytes.", Quoted(&ty.spelling)),
        Purpose::Vertex => docs!(code, "One element of a vertex buffer, in {size} bytes."),
        Purpose::Specialization(_) => {
            docs!(code, "The specialization constants. The default is the shader's.")
        }
    }
    code.paragraph();
    for slot in &ty.slots {
        match slot {
            Slot::Gap { offset, size, .. } => docs!(code, "- {offset}..{}: padding", offset + size),
            Slot::Field(index) => {
                let Field { offset, declaration, repr, .. } = &ty.fields[*index];
                match ty.fields[*index].is_runtime_array {
                    true => docs!(code, "- {offset}..: {}", Quoted(declaration)),
                    false => {
                        docs!(code, "- {offset}..{}: {}", offset + repr.size, Quoted(declaration))
                    }
                }
            }
        }
    }
    let pod =
        ["::bytemuck::Pod", "::bytemuck::Zeroable"].into_iter().filter(|_| scope.codegen.bytemuck);
    let derives: Vec<&str> = pod.chain(ty.derives.iter().map(String::as_str)).collect();
    if !derives.is_empty() {
        put!(code, "#[derive({})]", derives.join(", "));
    }
    match ty.is_packed {
        true => put!(code, "#[repr(C, packed({}))]", ty.align),
        false => put!(code, "#[repr(C)]"),
    }
    let has_serde = ty.derives.iter().any(|derive| super::is_serde(derive));
    open!(code, "pub struct {name} {{");
    for slot in &ty.slots {
        match slot {
            Slot::Gap { name, size, .. } => {
                put!(code, "#[doc(hidden)]");
                if has_serde {
                    put!(code, "#[serde(skip)]");
                }
                put!(code, "pub {name}: {}<{size}>,", scope.support("Padding"));
            }
            Slot::Field(index) => {
                let field = &ty.fields[*index];
                let stored = scope.ty(&field.repr.stored);
                docs!(code, "{}, at byte {}.", Quoted(&field.declaration), field.offset);
                if matches!(&ty.purpose, Purpose::Specialization(all) if all[*index].sizes_host_array)
                {
                    docs!(
                        code,
                        "It sizes an array in a buffer, whose struct has room for the default only."
                    );
                }
                match field.is_runtime_array {
                    true => put!(code, "pub {}: [{stored}; 0],", field.name),
                    false => put!(code, "pub {}: {stored},", field.name),
                }
            }
        }
    }
    code.close("}");
}

/// The fields that hold a value.
fn real_fields(ty: &Struct) -> impl Iterator<Item = &Field> {
    ty.fields.iter().filter(|field| !field.is_runtime_array)
}

fn constness(scope: &Scope, field: &Field) -> &'static str {
    let is_const =
        field.repr.conversion.is_none_or(|id| scope.lowered.types.conversions[id].is_const);
    if is_const { "const " } else { "" }
}

fn constructor(code: &mut Code, scope: &Scope, ty: &Struct) {
    let constness = real_fields(ty).map(|field| constness(scope, field)).min().unwrap_or("const ");
    let parameters = real_fields(ty)
        .map(|field| format!("{}: {}", field.parameter, scope.ty(&field.repr.plain)));
    let values = ty.slots.iter().map(|slot| match slot {
        Slot::Gap { name, .. } => format!("{name}: {}::zero()", scope.support("Padding")),
        Slot::Field(index) => match &ty.fields[*index] {
            field if field.is_runtime_array => format!("{}: []", field.name),
            field if field.repr.conversion.is_none() && field.name == field.parameter => {
                field.name.clone()
            }
            field => {
                format!("{}: {}", field.name, scope.store(field.repr.conversion, &field.parameter))
            }
        },
    });
    docs!(code, "Makes one from its fields.");
    code.list(&format!("pub {constness}fn new("), &parameters.collect::<Vec<_>>(), ") -> Self {");
    code.indent();
    code.list("Self {", &values.collect::<Vec<_>>(), "}");
    code.close("}");
}

fn bytes(code: &mut Code, scope: &Scope, ty: &Struct) {
    code.gap();
    docs!(code, "Its bytes, as the shader reads them.");
    put!(code, "pub fn as_bytes(&self) -> &[u8] {{ {}(self) }}", scope.support("bytes_of"));
    if let Some((offset, size)) = ty.push_range {
        code.gap();
        docs!(code, "The bytes to push at offset {offset}.");
        let end = u64::from(offset) + u64::from(size);
        put!(code, "pub fn push_bytes(&self) -> &[u8] {{ &self.as_bytes()[{offset}..{end}] }}");
    }
}

fn accessors(code: &mut Code, scope: &Scope, field: &Field) {
    let Some((getter, setter)) = &field.accessors else { return };
    let (name, conversion) = (&field.name, field.repr.conversion);
    let (plain, constness) = (scope.ty(&field.repr.plain), constness(scope, field));
    code.gap();
    docs!(code, "`{}` as an ordinary value.", bare(name));
    let value = scope.load(conversion, &format!("self.{name}"));
    put!(code, "pub fn {getter}(&self) -> {plain} {{ {value} }}");
    code.gap();
    docs!(code, "Sets `{}` from an ordinary value. A matrix is given by its columns.", bare(name));
    let value = scope.store(conversion, "value");
    put!(
        code,
        "pub {constness}fn {setter}(&mut self, value: {plain}) {{ self.{name} = {value}; }}"
    );
}

fn runtime_array(code: &mut Code, scope: &Scope, field: &Field) {
    let (name, offset, stride) = (bare(&field.name), field.offset, field.repr.size);
    let (plain, stored) = (scope.ty(&field.repr.plain), scope.ty(&field.repr.stored));
    let (result, error) = (scope.prelude("result::Result"), scope.support("TooShort"));
    code.gap();
    docs!(code, "Where `{name}` starts.");
    put!(code, "pub const ARRAY_OFFSET: usize = {offset};");
    code.gap();
    docs!(code, "The bytes from one element of `{name}` to the next.");
    put!(code, "pub const ARRAY_STRIDE: usize = {stride};");
    code.gap();
    docs!(code, "The bytes of a buffer with `len` elements.");
    put!(
        code,
        "pub const fn size_for(len: usize) -> usize {{ len.saturating_mul({stride}).saturating_add({offset}) }}"
    );
    code.gap();
    docs!(code, "Writes this head and `elements` to the start of `buffer`, and gives their size.");
    open!(
        code,
        "pub fn write_to(&self, elements: &[{plain}], buffer: &mut [u8]) -> {result}<usize, {error}> {{"
    );
    let store = scope.store(field.repr.conversion, "element");
    put!(code, "{}(self, elements, |element| {store}, buffer)", scope.support("write_block"));
    code.close("}");
    code.gap();
    docs!(code, "Reads a head, and as many elements as the rest of `buffer` holds.");
    let elements =
        format!("impl {}<Item = {plain}> + '_", scope.prelude("iter::ExactSizeIterator"));
    open!(code, "pub fn read_from(buffer: &[u8]) -> {result}<(Self, {elements}), {error}> {{");
    let load = scope.load(field.repr.conversion, "element");
    put!(code, "{}(buffer, |element: {stored}| {load})", scope.support("read_block"));
    code.close("}");
}

fn traits(code: &mut Code, scope: &Scope, ty: &Struct, name: &str) {
    if !scope.codegen.bytemuck {
        put!(
            code,
            "// SAFETY: its fields are plain numbers, and its size shows that no gap is hidden."
        );
        put!(code, "unsafe impl {} for {name} {{}}", scope.support("Pod"));
    }
    put!(code, "impl {} for {name} {{}}", scope.prelude("marker::Copy"));
    put!(
        code,
        "impl {} for {name} {{ fn clone(&self) -> Self {{ *self }} }}",
        scope.prelude("clone::Clone")
    );
    let default = match &ty.purpose {
        Purpose::Specialization(constants) => {
            let values: Vec<String> =
                constants.iter().map(|constant| scope.value(constant.default)).collect();
            format!("Self::new({})", values.join(", "))
        }
        _ => format!("{}()", scope.support("zeroed")),
    };
    put!(
        code,
        "impl {} for {name} {{ fn default() -> Self {{ {default} }} }}",
        scope.prelude("default::Default")
    );

    // A reference to a field of a packed struct could be misaligned, so the field is copied.
    let get = |owner: &str, field: &Field| match ty.is_packed {
        true => format!("({{ {owner}.{} }})", field.name),
        false => format!("{owner}.{}", field.name),
    };
    let equal: Vec<String> = real_fields(ty)
        .map(|field| format!("{} == {}", get("self", field), get("other", field)))
        .collect();
    open!(code, "impl {} for {name} {{", scope.prelude("cmp::PartialEq"));
    match equal.len() {
        0 => put!(code, "fn eq(&self, _: &Self) -> bool {{ true }}"),
        1 => put!(code, "fn eq(&self, other: &Self) -> bool {{ {} }}", equal[0]),
        2..=64 => {
            open!(code, "fn eq(&self, other: &Self) -> bool {{");
            put!(code, "{}", equal[0]);
            equal[1..].iter().for_each(|equal| put!(code, "    && {equal}"));
            code.close("}");
        }
        // A chain of `&&` nests as deep as it is long, which rustc takes quadratic time over.
        _ => {
            open!(code, "fn eq(&self, other: &Self) -> bool {{");
            code.list("![", &equal, "].contains(&false)");
            code.close("}");
        }
    }
    code.close("}");

    let names: Vec<&str> =
        [name].into_iter().chain(real_fields(ty).map(|field| &*field.name)).map(bare).collect();
    let values: Vec<String> =
        real_fields(ty).map(|field| format!("&{}", get("self", field))).collect();
    open!(code, "impl ::core::fmt::Debug for {name} {{");
    open!(code, "fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {{");
    code.list(&format!("{}(f, \"{}\", &[", scope.support("show"), names.join(" ")), &values, "])");
    code.close("}");
    code.close("}");
}

/// `From` one layout of a struct to another.
fn conversion(code: &mut Code, scope: &Scope, from: StructId, to: StructId) {
    let structs = &scope.lowered.types.structs;
    let values = real_fields(&structs[from]).zip(real_fields(&structs[to])).map(|(from, to)| {
        let value = scope.load(from.repr.conversion, &format!("value.{}", from.name));
        convert(&from.repr.plain, &to.repr.plain, value)
    });
    let values: Vec<String> = values.collect();
    let parameter = if values.is_empty() { "_" } else { "value" };
    let from = scope.structure(from);
    open!(code, "impl {}<{from}> for {} {{", scope.prelude("convert::From"), scope.structure(to));
    open!(code, "fn from({parameter}: {from}) -> Self {{");
    code.list("Self::new(", &values, ")");
    code.close("}");
    code.close("}");
}

fn convert(from: &Ty, to: &Ty, value: String) -> String {
    match (from, to) {
        _ if from == to => value,
        (Ty::Array(from, _), Ty::Array(to, _)) => {
            format!("{value}.map(|element| {})", convert(from, to, "element".into()))
        }
        (Ty::Address(_), _) => format!("{value}.cast()"),
        _ => format!("{value}.into()"),
    }
}
