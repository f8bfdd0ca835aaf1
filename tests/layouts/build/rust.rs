//! Writes the Rust that goes through each generated struct by the names of its fields.

use crate::model::{Block, Language, Member, Shader, Struct, Type};

/// `generated` is read as a user reads its documentation: for the names of the types that a struct
/// became, and for the fields that have a setter.
pub fn text(shaders: &[Shader], generated: &str) -> String {
    let mut items: Vec<&str> = generated.split("pub struct ").skip(1).collect();
    items.sort_unstable();
    let (mut impls, mut table) = (String::new(), String::new());
    for shader in shaders {
        let leaf = match shader.language {
            Language::Glsl | Language::Hlsl => "comp",
            Language::Wgsl | Language::Slang => "main",
        };
        let module = format!("shaders::s{}::{leaf}", shader.id);
        let heads = shader.blocks.iter().map(|block| &block.head);
        for ty in shader.structs.iter().map(|ty| &**ty).chain(heads) {
            let first = items.partition_point(|item| *item < ty.name.as_str());
            for item in items[first..].iter().take_while(|item| item.starts_with(&ty.name)) {
                if !item[ty.name.len()..].starts_with("Buffer") {
                    impls += &visit(&module, ty, item);
                }
            }
        }
        let blocks = shader.blocks.iter().map(|block| row(&module, block));
        table += &format!(
            "Trip {{ language: \"{:?}\", shader: &{module}::SHADER, blocks: &[\n{}] }},\n",
            shader.language,
            blocks.collect::<String>()
        );
    }
    format!("{impls}\npub static TRIPS: &[Trip] = &[\n{table}];\n")
}

fn visit(module: &str, ty: &Struct, item: &str) -> String {
    let name = item.split(' ').next().unwrap();
    let [mut direct, mut get, mut new, mut set] = [const { String::new() }; 4];
    for Member { name, .. } in &ty.members {
        direct += &format!("self.{name} = walk.member({name:?}, self.{name}); ");
        new += &format!("{name}, ");
        if item.contains(&format!("fn set_{name}(")) {
            get += &format!("let {name} = walk.member({name:?}, self.{name}()); ");
            set += &format!("self.set_{name}({name}); ");
        } else {
            get += &format!("let {name} = walk.member({name:?}, self.{name}); ");
            set += &format!("self.{name} = {name}; ");
        }
    }
    format!(
        "impl Visit for {module}::{name} {{
    fn visit(mut self, walk: &mut Walk) -> Self {{
        if walk.way == Way::Fields {{ {direct}return self; }}
        {get}
        if walk.way == Way::New {{ return Self::new({new}); }}
        {set}self
    }}
}}\n"
    )
}

fn row(module: &str, block: &Block) -> String {
    let ty = format!("{module}::{}", block.head.name);
    let exchange = match &block.tail {
        None => format!("walk::sized::<{ty}>"),
        Some(Member { name, ty: Type::Array { len, .. }, .. }) => {
            format!("with_tail!({ty}, {name:?}, {len})")
        }
        Some(_) => unreachable!("a tail is an array"),
    };
    let leaves = block.leaves().into_iter();
    let leaves = leaves.map(|leaf| format!("{}:{}", leaf.by_column(), leaf.scalar.name()));
    let (home, leaves) = (block.home, leaves.collect::<Vec<_>>().join(" "));
    format!("    Block {{ home: Home::{home:?}, exchange: {exchange}, leaves: {leaves:?} }},\n")
}
