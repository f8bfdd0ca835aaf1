//! Lays blocks over each other, and finds the bytes that they read differently.

use super::blocks::{Mismatch, Part, is_same_value};
use crate::ir::Type;
use std::collections::{BTreeMap, HashMap};

pub(super) enum Clash<'a> {
    Types(Box<Mismatch<'a>>),
    /// A member has its namesake elsewhere, and another member of that stage in its place.
    Order(Box<Mismatch<'a>>),
}

/// What the blocks so far have put where. No entry is a struct, and none overlaps another.
#[derive(Default)]
pub(super) struct Bytes<'a> {
    by_offset: BTreeMap<u32, Part<'a>>,
    offsets: HashMap<String, u32>,
}

impl<'a> Bytes<'a> {
    pub fn add(&mut self, block: Part<'a>) -> Result<(), Clash<'a>> {
        let mut parts = Vec::new();
        flatten(block, &mut parts);
        for part in &parts {
            for (_, known) in self.by_offset.range(..end(part)).rev() {
                if end(known) <= part.offset {
                    break;
                }
                agree(known, part)?;
                let namesake = self.offsets.get(name(part)).and_then(|at| self.by_offset.get(at));
                if let Some(namesake) = namesake
                    && namesake.offset != part.offset
                    && name(known) != name(part)
                {
                    return Err(Clash::Order(Mismatch(namesake.clone(), part.clone()).into()));
                }
            }
        }
        for part in parts {
            if !name(&part).is_empty() {
                self.offsets.entry(name(&part).into()).or_insert(part.offset);
            }
            if self.by_offset.get(&part.offset).is_none_or(|known| end(known) < end(&part)) {
                self.by_offset.insert(part.offset, part);
            }
        }
        Ok(())
    }
}

/// Checks two parts that overlap. One array may be longer than the other.
fn agree<'a>(a: &Part<'a>, b: &Part<'a>) -> Result<(), Clash<'a>> {
    match (a.ty, b.ty) {
        (Type::Array(ours), Type::Array(theirs))
            if (a.offset, ours.stride) == (b.offset, theirs.stride) =>
        {
            let mut element = Bytes::default();
            element.add(a.element(&ours.element))?;
            element.add(b.element(&theirs.element))
        }
        _ if a.offset == b.offset && is_same_value(a, b) => Ok(()),
        _ => Err(Clash::Types(Mismatch(a.clone(), b.clone()).into())),
    }
}

fn flatten<'a>(part: Part<'a>, parts: &mut Vec<Part<'a>>) {
    match part.ty {
        Type::Struct(ty) => ty.members.iter().for_each(|m| flatten(part.member(ty, m), parts)),
        _ => parts.push(part),
    }
}

fn end(part: &Part) -> u32 {
    part.offset.saturating_add(part.ty.fixed_size())
}

/// The path of a part without the name of its block. It is empty in a stripped module.
fn name<'p>(part: &'p Part) -> &'p str {
    part.path.split_once('.').map_or("", |(_, name)| name.trim_matches('.'))
}
