//! Checks push constants against each other, and gives their ranges.

use super::PushRange;
use super::blocks::{Mismatch, Part, is_same_value};
use crate::diagnostic::Diagnostic;
use crate::ir::Type;
use crate::sort::Order;
use crate::unit::Unit;
use std::collections::{BTreeMap, HashMap};

/// The ranges of a layout. A stage can be in only one, and a push must name every stage of every
/// range that it touches, so ranges that overlap become one.
pub(super) fn ranges(members: &[&Unit]) -> Vec<PushRange> {
    let mut by_stage = BTreeMap::new();
    for unit in members {
        if let Some(push) = unit.entry.push_constants.as_ref().filter(|push| push.size > 0) {
            let (start, end) = (push.offset, push.offset.saturating_add(push.size));
            let span = by_stage.entry(unit.entry.stage.flag()).or_insert((start, end));
            *span = (span.0.min(start), span.1.max(end));
        }
    }
    let mut spans: Vec<_> = by_stage.into_iter().map(|(stage, span)| (span, stage)).collect();
    spans.order();
    let mut ranges: Vec<PushRange> = Vec::new();
    for ((start, end), stages) in spans {
        match ranges.last_mut() {
            Some(last) if start < last.offset + last.size => {
                last.size = last.size.max(end - last.offset);
                last.stages |= stages;
            }
            _ => ranges.push(PushRange { offset: start, size: end - start, stages }),
        }
    }
    ranges
}

pub(super) fn check(members: &[&Unit], problems: &mut Vec<Diagnostic>) {
    let blocks = members.iter().filter_map(|unit| {
        let push = unit.entry.push_constants.as_ref()?;
        Some(Part::whole(unit, &push.name, &push.contents))
    });
    let blocks: Vec<_> = blocks.collect();
    if blocks.windows(2).all(|pair| pair[0].ty == pair[1].ty) {
        return;
    }
    let mut bytes = Bytes::default();
    for block in blocks {
        match bytes.add(block) {
            Ok(()) => {}
            Err(Clash::Types(mismatch)) => {
                problems
                    .push(mismatch.error("push constants of different types overlap".into()).help(
                    "all stages share the bytes of the push constants: declare the same members, \
                     or move one stage's past the other's with `layout(offset = ...)`",
                ))
            }
            Err(Clash::Order(mismatch)) => problems.push(
                mismatch
                    .error("two stages have the same push constant at different offsets".into())
                    .help(
                        "declare the members in the same order, best in a file that both include",
                    ),
            ),
        }
    }
}

enum Clash<'a> {
    Types(Box<Mismatch<'a>>),
    /// A member has its namesake elsewhere, and another member of that stage in its place.
    Order(Box<Mismatch<'a>>),
}

/// What the blocks so far have put where. No entry is a struct, and none overlaps another.
#[derive(Default)]
struct Bytes<'a> {
    by_offset: BTreeMap<u32, Part<'a>>,
    offsets: HashMap<String, u32>,
}

impl<'a> Bytes<'a> {
    fn add(&mut self, block: Part<'a>) -> Result<(), Clash<'a>> {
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
