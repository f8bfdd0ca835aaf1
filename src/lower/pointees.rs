//! Tells which pointees of different shaders are the same, though they can lead back to themselves.

use super::model::PointeeId;
use super::shapes::{Interner, ShapeId};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::mem::replace;

/// A pointee of one shader.
pub(super) struct Outline {
    /// Its shape, if all pointers are taken to be equal.
    pub shape: ShapeId,
    /// What its pointers lead to, as indices among the shader's pointees.
    pub targets: Vec<usize>,
}

/// A set of pointees that all lead to each other, and the place of one in a walk of them.
type Membership = (usize, usize);

#[derive(Default)]
pub(super) struct Pointees {
    cycles: Interner<String>,
    ids: Interner<Membership>,
}

impl Pointees {
    /// New ids are handed out in the order of `outlines`.
    pub fn identify(&mut self, outlines: &[Outline]) -> Vec<PointeeId> {
        let mut known = vec![None; outlines.len()];
        for start in targets_first(outlines) {
            if known[start].is_none() {
                // Each shader has to start at the same one, wherever it came upon the cycle.
                let members = walk(start, outlines, &known).0;
                let least = members.into_iter().min_by_key(|&member| outlines[member].shape);
                let (members, key) = walk(least.unwrap_or(start), outlines, &known);
                let cycle = self.cycles.id(key);
                for (place, member) in members.into_iter().enumerate() {
                    known[member] = Some((cycle, place));
                }
            }
        }
        known.into_iter().flatten().map(|membership| self.ids.id(membership)).collect()
    }
}

/// The pointees that `start` leads to and that are not yet known, and a key that describes them.
fn walk(start: usize, outlines: &[Outline], known: &[Option<Membership>]) -> (Vec<usize>, String) {
    let (mut members, mut key) = (vec![start], String::new());
    let mut places = BTreeMap::from([(start, 0)]);
    let mut next = 0;
    while let Some(outline) = members.get(next).map(|&member| &outlines[member]) {
        _ = write!(key, ";{}", outline.shape);
        for &target in &outline.targets {
            if let Some((cycle, place)) = known[target] {
                _ = write!(key, ",{cycle}.{place}");
                continue;
            }
            let place = *places.entry(target).or_insert_with(|| {
                members.push(target);
                members.len() - 1
            });
            _ = write!(key, ",{place}");
        }
        next += 1;
    }
    (members, key)
}

/// An order in which the first of each cycle follows the first of every other cycle that it leads
/// to. This is the first pass of Kosaraju's algorithm, and [`walk`] is the second.
fn targets_first(outlines: &[Outline]) -> Vec<usize> {
    let mut sources = vec![Vec::new(); outlines.len()];
    for (source, outline) in outlines.iter().enumerate() {
        outline.targets.iter().for_each(|&target| sources[target].push(source));
    }
    let (mut order, mut seen, mut path) = (Vec::new(), vec![false; outlines.len()], Vec::new());
    for start in 0..outlines.len() {
        path.extend((!replace(&mut seen[start], true)).then_some(start));
        while let Some(&last) = path.last() {
            match sources[last].pop() {
                Some(source) => path.extend((!replace(&mut seen[source], true)).then_some(source)),
                None => order.extend(path.pop()),
            }
        }
    }
    order.reverse();
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pointee_has_one_id_in_any_order_and_company() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let count = rng.usize(1..9);
            let mut targets = |_| (0..rng.usize(..3)).map(|_| rng.usize(..count)).collect();
            let graph: Vec<Vec<usize>> = (0..count).map(&mut targets).collect();
            let outlines = |order: &[usize]| -> Vec<Outline> {
                let index = |node: &usize| order.iter().position(|other| other == node).unwrap();
                let targets = |node: usize| graph[node].iter().map(index).collect();
                order.iter().map(|&shape| Outline { shape, targets: targets(shape) }).collect()
            };
            let (mut pointees, all) = (Pointees::default(), Vec::from_iter(0..count));
            assert_eq!(pointees.identify(&outlines(&all)), all);
            let (mut some, _) = walk(rng.usize(..count), &outlines(&all), &vec![None; count]);
            rng.shuffle(&mut some);
            assert_eq!(pointees.identify(&outlines(&some)), some);
        }
    }
}
