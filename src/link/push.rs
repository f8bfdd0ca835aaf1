//! Checks push constants against each other, and gives their ranges.

use super::PushRange;
use super::blocks::Part;
use super::overlap::{Bytes, Clash};
use crate::diagnostic::Diagnostic;
use crate::ir::{PushConstants, Type};
use crate::sort::Order;
use crate::unit::Unit;
use std::collections::BTreeMap;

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

/// The pushes that set the block of each of `members`. They leave out each gap in which another
/// stage has a member, since pushing the padding would erase that.
pub(super) fn writes(members: &[&Unit], ranges: &[PushRange]) -> Vec<Vec<PushRange>> {
    let blocks = members.iter().map(|unit| unit.entry.push_constants.as_ref());
    let extents: Vec<_> = blocks.map(|block| block.map_or(Vec::new(), extents)).collect();
    // A word that starts or ends a member, which for a word in a gap is one of another stage.
    let mut edges: Vec<_> =
        extents.iter().flatten().flat_map(|&(start, end)| [start, end - 4]).collect();
    edges.order();

    let all = members.iter().zip(extents).map(|(unit, extents)| {
        let flag = unit.entry.stage.flag();
        let range = ranges.iter().find(|range| range.stages & flag != 0);
        let stages = range.map_or(flag, |range| range.stages);
        let mut writes: Vec<PushRange> = Vec::new();
        // The padding of a last array or matrix is a gap like any other.
        let tail = unit.entry.push_constants.iter().map(|block| block.offset + block.size);
        for (start, end) in extents.into_iter().chain(tail.map(|end| (end, end))) {
            let next_edge = |from| edges.get(edges.partition_point(|&edge| edge < from));
            match writes.last_mut() {
                Some(last) if next_edge(last.offset + last.size).is_none_or(|&at| at >= start) => {
                    last.size = last.size.max(end - last.offset);
                }
                _ => writes.push(PushRange { offset: start, size: end - start, stages }),
            }
        }
        writes.retain(|write| write.size > 0);
        writes
    });
    all.collect()
}

/// The start and the end of each member, in whole words and in order.
fn extents(block: &PushConstants) -> Vec<(u32, u32)> {
    let block_end = block.offset.saturating_add(block.size);
    let mut extents = match &block.contents {
        Type::Struct(ty) => ty
            .members
            .iter()
            .map(|m| (m.offset, m.offset.saturating_add(m.ty.fixed_size())))
            .collect(),
        _ => vec![(block.offset, block_end)],
    };
    for (start, end) in &mut extents {
        (*start, *end) = (*start & !3, end.saturating_add(3).min(block_end) & !3);
    }
    extents.retain(|(start, end)| start < end);
    extents.order();
    extents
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
