//! Chooses blocks from all that a language allows.

use crate::model::{Block, Home, Language, Leaf, Member, Scalar, Shader, Struct, Type};
use Scalar::*;
use fastrand::Rng;
use std::rc::Rc;

const MOST_LEAVES: usize = 60;
/// The bytes of push constants that every device has.
const PUSH_LIMIT: u32 = 128;
/// No vector takes more bytes than this in any layout, or needs a higher alignment.
const CELL: u32 = 32;

struct Chooser {
    rng: Rng,
    language: Language,
    prefix: String,
    names: u32,
    /// The structs so far, and whether a WGSL uniform can hold each.
    structs: Vec<(Rc<Struct>, bool)>,
    /// Whether arrays and structs must lie on multiples of 16 bytes, as in a WGSL uniform.
    is_strict: bool,
}

pub fn shader(id: usize, language: Language, blocks: u64, rng: Rng) -> Shader {
    let prefix = format!("{id}n");
    let mut chooser =
        Chooser { rng, language, prefix, names: 0, structs: Vec::new(), is_strict: false };
    let blocks = (0..blocks).map(|index| chooser.block(index == 0)).collect();
    let structs = chooser.structs.into_iter().map(|(ty, _)| ty).collect();
    Shader { id, language, structs, blocks }
}

/// A generous bound on a type's room, in vectors. It keeps explicit offsets apart.
fn cells(ty: &Type) -> u32 {
    match ty {
        Type::Scalar(_) | Type::Vector(..) => 1,
        Type::Matrix { columns, rows, .. } => *columns.max(rows),
        Type::Array { element, len, .. } => len * cells(element),
        Type::Struct(ty) => ty.members.iter().map(member_cells).sum(),
    }
}

fn member_cells(member: &Member) -> u32 {
    let attributes = member.qualifiers.iter().filter(|text| text.starts_with('@'));
    cells(&member.ty) + 2 * attributes.count() as u32
}

fn has_array(ty: &Type) -> bool {
    match ty {
        Type::Struct(ty) => ty.members.iter().any(|member| has_array(&member.ty)),
        _ => matches!(ty, Type::Array { .. }),
    }
}

impl Chooser {
    fn one_in(&mut self, n: u32) -> bool {
        self.rng.u32(..n) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// A name that nothing in any shader has, and that is no prefix of another.
    fn name(&mut self, kind: &str) -> String {
        self.names += 1;
        format!("{kind}{}{}x", self.prefix, self.names)
    }

    /// The bytes of a cell. Half will do without 64-bit numbers and WGSL's attributes.
    fn cell(&self, leaves: &[Leaf]) -> u32 {
        let is_wide = leaves.iter().any(|leaf| leaf.scalar.is_wide());
        if is_wide || self.language == Language::Wgsl { CELL } else { CELL / 2 }
    }

    fn block(&mut self, is_push: bool) -> Block {
        let home = match (self.one_in(6), self.language) {
            _ if is_push => Home::Push,
            (true, Language::Glsl) => Home::Reference,
            _ => self.pick(&[Home::Uniform, Home::Storage, Home::Storage]),
        };
        self.is_strict = self.language == Language::Wgsl && home == Home::Uniform;
        loop {
            let known = self.structs.len();
            let block = self.any_block(home);
            let leaves = block.leaves();
            let cell = self.cell(&leaves);
            let bound = cell * block.head.members.iter().map(member_cells).sum::<u32>();
            let has_array = block.head.members.iter().any(|member| has_array(&member.ty));
            let can_push = bound <= PUSH_LIMIT && !(has_array && self.language == Language::Wgsl);
            if leaves.len() <= MOST_LEAVES && (can_push || !is_push) {
                return block;
            }
            self.structs.truncate(known);
        }
    }

    fn any_block(&mut self, home: Home) -> Block {
        if home == Home::Storage && matches!(self.language, Language::Hlsl | Language::Slang) {
            return self.structured_buffer();
        }
        let has_tail = matches!(home, Home::Storage | Home::Reference) && self.one_in(2);
        // A `cbuffer` of Slang that holds just a struct is that struct.
        let least = if self.language == Language::Slang { 2 } else { u32::from(!has_tail) };
        let count = self.rng.u32(least..=6);
        let mut members = self.members(count, 3, true);
        let tail = has_tail.then(|| {
            let (name, element) = (self.name("m"), self.element(2));
            self.tail(name, element)
        });
        if !has_tail && self.language != Language::Wgsl && self.one_in(3) {
            self.scatter(&mut members, home);
        }
        let mut qualifiers = vec![self.pick(&["std140", "std430", "scalar", "scalar"])];
        qualifiers.extend(self.one_in(4).then_some("row_major"));
        Block { head: Struct { name: self.name("Block"), members }, tail, home, qualifiers }
    }

    /// Its type is named for its variable in HLSL and for its element in Slang. Here they agree.
    fn structured_buffer(&mut self) -> Block {
        let element = self.new_struct(3);
        let head = Struct { name: format!("{}Buffer", element.name), members: Vec::new() };
        let tail = Some(self.tail("data".into(), Type::Struct(element)));
        Block { head, tail, home: Home::Storage, qualifiers: Vec::new() }
    }

    fn tail(&mut self, name: String, element: Type) -> Member {
        let (element, len) = (Box::new(element), self.rng.u32(2..=3));
        let ty = Type::Array { element, len, is_specialized: false };
        Member::plain(name, ty)
    }

    /// Gives the members explicit offsets, in any order.
    fn scatter(&mut self, members: &mut [Member], home: Home) {
        let mut order: Vec<usize> = (0..members.len()).collect();
        self.rng.shuffle(&mut order);
        let leaves: Vec<Leaf> = members.iter().flat_map(|member| member.ty.leaves("")).collect();
        let cell = self.cell(&leaves);
        let mut start = 0;
        for index in order {
            let member = &mut members[index];
            let lane = match member.ty {
                Type::Scalar(scalar) if !scalar.is_wide() => self.rng.u32(..4),
                _ => 0,
            };
            match self.language {
                Language::Glsl => member.qualifiers.push(format!("offset = {}", start + 4 * lane)),
                _ if home == Home::Uniform => {
                    let lane = ["x", "y", "z", "w"][lane as usize];
                    member.suffix = format!(" : packoffset(c{}.{lane})", start / 16);
                }
                _ => {}
            }
            start += cells(&member.ty) * cell;
        }
    }

    fn members(&mut self, count: u32, depth: u32, is_in_block: bool) -> Vec<Member> {
        let mut members = Vec::new();
        for _ in 0..count {
            let member = self.member(depth, is_in_block);
            // glslang would put a small member in the last row, which the validator refuses.
            let is_open = self.language == Language::Hlsl && member.qualifiers == ["row_major"];
            members.push(member);
            members.extend(is_open.then(|| Member::plain(self.name("m"), Type::Vector(F32, 4))));
        }
        members
    }

    fn member(&mut self, depth: u32, is_in_block: bool) -> Member {
        let ty = self.ty(depth);
        let is_matrix = matches!(ty.dimensions().0, Type::Matrix { .. });
        let is_struct = matches!(ty.dimensions().0, Type::Struct(_));
        let mut qualifiers = Vec::new();
        let takes_order = match self.language {
            Language::Glsl => is_in_block && (is_matrix || is_struct),
            Language::Hlsl | Language::Slang => is_matrix,
            Language::Wgsl => false,
        };
        if takes_order && !self.one_in(3) {
            qualifiers.push(self.pick(&["row_major", "row_major", "column_major"]).into());
        }
        if self.language == Language::Wgsl {
            if self.one_in(8)
                || (self.is_strict && matches!(ty, Type::Array { .. } | Type::Struct(_)))
            {
                qualifiers.push(format!("@align({})", self.pick(&[CELL, 2 * CELL])));
            }
            if self.one_in(8) {
                qualifiers.push(format!("@size({})", cells(&ty) * CELL + self.rng.u32(..CELL)));
            }
        }
        Member { name: self.name("m"), ty, qualifiers, suffix: String::new() }
    }

    fn ty(&mut self, depth: u32) -> Type {
        match self.rng.u32(..if depth == 0 { 7 } else { 12 }) {
            0..3 if self.language == Language::Glsl && self.one_in(10) => Type::Scalar(Address),
            0..3 => Type::Scalar(self.scalar()),
            3..6 => Type::Vector(self.scalar(), self.rng.u32(2..=4)),
            6 => {
                let scalar = match self.language {
                    Language::Hlsl | Language::Slang => F32,
                    _ => self.pick(&[F32, F32, F32, F16, F64]),
                };
                Type::Matrix { scalar, columns: self.rng.u32(2..=4), rows: self.rng.u32(2..=4) }
            }
            7..10 => {
                let element = match self.element(depth - 1) {
                    Type::Scalar(_) | Type::Vector(..) if self.is_strict => Type::Vector(F32, 3),
                    Type::Matrix { columns, rows, .. } if self.is_strict => {
                        Type::Matrix { scalar: F32, columns: columns & !1, rows }
                    }
                    // glslang puts the next member of a `cbuffer` on top of the last one.
                    Type::Scalar(F64) | Type::Vector(F64, _) if self.language == Language::Hlsl => {
                        Type::Scalar(F32)
                    }
                    element => element,
                };
                let is_specialized = self.language == Language::Glsl && self.one_in(6);
                Type::Array { element: Box::new(element), len: self.rng.u32(1..=3), is_specialized }
            }
            _ => self.structure(depth),
        }
    }

    /// Only the outermost length of an array can be a specialization constant.
    fn element(&mut self, depth: u32) -> Type {
        match self.ty(depth) {
            Type::Array { element, len, .. } => Type::Array { element, len, is_specialized: false },
            other => other,
        }
    }

    fn scalar(&mut self) -> Scalar {
        if self.one_in(3) {
            return F32;
        }
        match self.language {
            Language::Glsl => self.pick(&[Bool, I8, U8, I16, U16, I32, U32, I64, U64, F16, F64]),
            Language::Wgsl => self.pick(&[I32, U32, I32, U32, I64, U64, F16, F16, F64]),
            Language::Hlsl => self.pick(&[Bool, I32, U32, F32, F64]),
            Language::Slang => self.pick(&[Bool, I16, U16, I32, U32, I64, U64, F16, F64]),
        }
    }

    /// A new struct, or one that another block has, perhaps in another layout.
    fn structure(&mut self, depth: u32) -> Type {
        let usable = self.structs.iter().filter(|(_, is_strict)| *is_strict || !self.is_strict);
        let usable: Vec<Rc<Struct>> = usable.map(|(ty, _)| ty.clone()).collect();
        let is_new = usable.is_empty() || self.one_in(2);
        Type::Struct(if is_new { self.new_struct(depth) } else { self.pick(&usable) })
    }

    fn new_struct(&mut self, depth: u32) -> Rc<Struct> {
        let count = self.rng.u32(1..=4);
        let mut members = self.members(count, depth - 1, false);
        if self.is_strict {
            members[0].qualifiers = vec![format!("@align({CELL})")];
        }
        let ty = Rc::new(Struct { name: self.name("Part"), members });
        self.structs.push((ty.clone(), self.is_strict));
        ty
    }
}
