//! Checks push constants against each other, and gives their ranges.

use super::PushRange;
use super::blocks::Part;
use super::overlap::{Bytes, Clash};
use crate::diagnostic::Diagnostic;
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
