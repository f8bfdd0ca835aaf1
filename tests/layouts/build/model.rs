//! Blocks as a shader's author sees them: names, types and qualifiers.

use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Glsl,
    Wgsl,
    Hlsl,
    Slang,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
    Address,
}

#[derive(Clone)]
pub enum Type {
    Scalar(Scalar),
    Vector(Scalar, u32),
    Matrix { scalar: Scalar, columns: u32, rows: u32 },
    Array { element: Box<Type>, len: u32, is_specialized: bool },
    Struct(Rc<Struct>),
}

pub struct Struct {
    pub name: String,
    pub members: Vec<Member>,
}

pub struct Member {
    pub name: String,
    pub ty: Type,
    /// What stands before the declaration: an order for matrices, an offset, `@size` and the like.
    pub qualifiers: Vec<String>,
    /// HLSL's `packoffset`, which stands after it.
    pub suffix: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Uniform,
    Storage,
    Push,
    Reference,
}

pub struct Block {
    pub head: Struct,
    /// A runtime array, as an array of the length that the test gives it.
    pub tail: Option<Member>,
    pub home: Home,
    pub qualifiers: Vec<&'static str>,
}

pub struct Shader {
    pub id: usize,
    pub language: Language,
    /// Each comes after those that it holds.
    pub structs: Vec<Rc<Struct>>,
    pub blocks: Vec<Block>,
}

/// One number of a block.
pub struct Leaf {
    /// The members and indices that lead to it, or to the matrix that it is in.
    pub path: String,
    pub scalar: Scalar,
    pub cell: Option<Cell>,
}

/// A place in a matrix.
#[derive(Clone, Copy)]
pub struct Cell {
    pub column: u32,
    pub row: u32,
    pub columns: u32,
}

/// A leaf of a shader, with its index in the arrays `seen` and `given`.
pub struct Slot<'a> {
    pub block: &'a Block,
    pub leaf: Leaf,
    pub index: usize,
}

impl Scalar {
    /// Its name in Rust and WGSL.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn is_wide(self) -> bool {
        matches!(self, Self::I64 | Self::U64 | Self::F64 | Self::Address)
    }
}

impl Type {
    /// What is under all its arrays, and their lengths as C writes them.
    pub fn dimensions(&self) -> (&Self, String) {
        let Self::Array { element, len, is_specialized } = self else {
            return (self, String::new());
        };
        let (inner, rest) = element.dimensions();
        (inner, format!("[{}{len}]{rest}", if *is_specialized { "LEN_" } else { "" }))
    }

    /// The element of an array.
    pub fn element(&self) -> &Self {
        let Self::Array { element, .. } = self else { panic!("not an array") };
        element
    }

    pub fn leaves(&self, path: &str) -> Vec<Leaf> {
        let leaf = |path, scalar, cell| Leaf { path, scalar, cell };
        match *self {
            Self::Scalar(scalar) => vec![leaf(path.into(), scalar, None)],
            Self::Vector(scalar, len) => {
                (0..len).map(|i| leaf(format!("{path}[{i}]"), scalar, None)).collect()
            }
            Self::Matrix { scalar, columns, rows } => (0..columns * rows)
                .map(|i| Cell { column: i / rows, row: i % rows, columns })
                .map(|cell| leaf(path.into(), scalar, Some(cell)))
                .collect(),
            Self::Array { ref element, len, .. } => {
                (0..len).flat_map(|i| element.leaves(&format!("{path}[{i}]"))).collect()
            }
            Self::Struct(ref ty) => ty.members.iter().flat_map(|m| m.leaves(path)).collect(),
        }
    }
}

impl Member {
    pub fn plain(name: String, ty: Type) -> Self {
        Self { name, ty, qualifiers: Vec::new(), suffix: String::new() }
    }

    fn leaves(&self, owner: &str) -> Vec<Leaf> {
        self.ty.leaves(&format!("{owner}.{}", self.name))
    }
}

impl Leaf {
    /// The whole path, with a matrix indexed by its column first.
    pub fn by_column(&self) -> String {
        let cell = self.cell.map(|Cell { column, row, .. }| format!("[{column}][{row}]"));
        format!("{}{}", self.path, cell.unwrap_or_default())
    }
}

impl Block {
    pub fn variable(&self) -> String {
        self.head.name[..1].to_lowercase() + &self.head.name[1..]
    }

    pub fn leaves(&self) -> Vec<Leaf> {
        self.head.members.iter().chain(&self.tail).flat_map(|member| member.leaves("")).collect()
    }

    pub fn is_writable(&self) -> bool {
        matches!(self.home, Home::Storage | Home::Reference)
    }
}

impl Shader {
    pub fn file_name(&self) -> String {
        let extension = match self.language {
            Language::Glsl => "comp",
            Language::Wgsl => "wgsl",
            Language::Hlsl => "comp.hlsl",
            Language::Slang => "slang",
        };
        format!("s{}.{extension}", self.id)
    }

    /// The blocks and their bindings. `seen`, `given` and `addresses` have the first three.
    pub fn bound(&self) -> impl Iterator<Item = (usize, &Block)> {
        (3..).zip(&self.blocks)
    }

    pub fn slots(&self) -> Vec<Slot<'_>> {
        let leaves = self
            .blocks
            .iter()
            .flat_map(|block| block.leaves().into_iter().map(move |l| (block, l)));
        leaves.enumerate().map(|(index, (block, leaf))| Slot { block, leaf, index }).collect()
    }

    /// Statements that copy every leaf out to `seen`, then every writable one in from `given`.
    pub fn copies(
        &self,
        load: impl Fn(&Slot) -> String,
        store: impl Fn(&Slot) -> String,
    ) -> String {
        let slots = self.slots();
        let loads = slots.iter().map(|slot| format!("seen[{}] = {}", slot.index, load(slot)));
        let stores = slots.iter().filter(|slot| slot.block.is_writable()).map(store);
        loads.chain(stores).map(|statement| format!("    {statement};\n")).collect()
    }
}
