//! Finds which sampler goes with which texture, and how each location is interpolated.

use super::instructions::{for_each, string};
use super::{Findings, Interpolation};
use crate::reflect::MAX_ID_BOUND;
use spirv::{Decoration, Op, StorageClass};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
struct Decorations {
    set: Option<u32>,
    binding: Option<u32>,
    location: Option<u32>,
    qualifiers: BTreeSet<&'static str>,
}

/// Where a texture or a sampler comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Variable(u32),
    Parameter(usize),
}

struct Call {
    caller: u32,
    arguments: Vec<Option<Origin>>,
}

#[derive(Default)]
struct Reader {
    decorations: BTreeMap<u32, Decorations>,
    classes: BTreeMap<u32, u32>,
    entry_points: Vec<(String, Vec<u32>)>,
    /// By id, since every load asks.
    origins: Vec<Option<Origin>>,
    function: u32,
    parameters: usize,
    /// By callee.
    calls: BTreeMap<u32, Vec<Call>>,
    /// A function, a texture and its sampler.
    sampled: Vec<(u32, Origin, Origin)>,
}

pub(super) fn read(words: &[u32], findings: &mut Findings) {
    // Reflection comes later, and refuses a module whose bound is past the limit.
    let bound = words.get(3).filter(|&&bound| bound <= MAX_ID_BOUND).map_or(0, |&n| n as usize);
    let mut reader = Reader { origins: vec![None; bound], ..Reader::default() };
    for_each(words, &mut |op, operands| reader.instruction(op, operands));
    reader.add_sampled(findings);
    for (name, variables) in &reader.entry_points {
        let mut interpolation = Interpolation::default();
        for id in variables {
            let Some(Decorations { location: Some(location), qualifiers, .. }) =
                reader.decorations.get(id)
            else {
                continue;
            };
            let side = match reader.classes.get(id) == Some(&(StorageClass::Input as u32)) {
                true => &mut interpolation.inputs,
                false => &mut interpolation.outputs,
            };
            side.insert(*location, qualifiers.iter().copied().collect::<Vec<_>>().join(" "));
        }
        findings.interpolation.insert(name.clone(), interpolation);
    }
}

impl Reader {
    fn instruction(&mut self, op: Op, operands: &[u32]) {
        match (op, operands) {
            (Op::Load | Op::AccessChain | Op::CopyObject, &[_, id, base, ..]) => {
                self.define(id, self.origin(base));
            }
            (Op::Decorate, &[id, decoration, ref rest @ ..]) => {
                self.decorate(id, decoration, rest.first().copied());
            }
            (Op::Variable, &[_, id, class, ..]) if class != StorageClass::Function as u32 => {
                self.classes.insert(id, class);
                self.define(id, Some(Origin::Variable(id)));
            }
            (Op::EntryPoint, [_, _, rest @ ..]) => {
                let (name, variables) = string(rest);
                self.entry_points.push((name, variables.into()));
            }
            (Op::Function, &[_, id, ..]) => (self.function, self.parameters) = (id, 0),
            (Op::FunctionParameter, &[_, id]) => {
                self.define(id, Some(Origin::Parameter(self.parameters)));
                self.parameters += 1;
            }
            (Op::FunctionCall, &[_, _, callee, ref arguments @ ..]) => {
                let arguments = arguments.iter().map(|&id| self.origin(id)).collect();
                self.calls
                    .entry(callee)
                    .or_default()
                    .push(Call { caller: self.function, arguments });
            }
            (Op::SampledImage, &[_, _, texture, sampler]) => {
                if let (Some(texture), Some(sampler)) = (self.origin(texture), self.origin(sampler))
                {
                    self.sampled.push((self.function, texture, sampler));
                }
            }
            _ => {}
        }
    }

    fn origin(&self, id: u32) -> Option<Origin> {
        if (id as usize) < self.origins.len() { self.origins[id as usize] } else { None }
    }

    fn define(&mut self, id: u32, origin: Option<Origin>) {
        if (id as usize) < self.origins.len() {
            self.origins[id as usize] = origin;
        }
    }

    fn decorate(&mut self, id: u32, decoration: u32, value: Option<u32>) {
        let known = self.decorations.entry(id).or_default();
        match Decoration::from_u32(decoration) {
            Some(Decoration::DescriptorSet) => known.set = value,
            Some(Decoration::Binding) => known.binding = value,
            Some(Decoration::Location) => known.location = value,
            Some(Decoration::Flat) => _ = known.qualifiers.insert("flat"),
            Some(Decoration::NoPerspective) => _ = known.qualifiers.insert("noperspective"),
            Some(Decoration::Centroid) => _ = known.qualifiers.insert("centroid"),
            Some(Decoration::Sample) => _ = known.qualifiers.insert("sample"),
            _ => {}
        }
    }

    /// Follows each pair up through the callers, until both are variables.
    fn add_sampled(&mut self, findings: &mut Findings) {
        let mut seen = BTreeSet::new();
        while let Some(pair @ (function, texture, sampler)) = self.sampled.pop() {
            if !seen.insert(pair) {
                continue;
            }
            if let (Origin::Variable(texture), Origin::Variable(sampler)) = (texture, sampler) {
                let place = |id| {
                    let known = self.decorations.get(&id)?;
                    Some((known.set.unwrap_or(0), known.binding?))
                };
                findings.sampled.extend(place(texture).zip(place(sampler)));
                continue;
            }
            for Call { caller, arguments } in self.calls.get(&function).into_iter().flatten() {
                let outside = |origin| match origin {
                    Origin::Parameter(index) => *arguments.get(index)?,
                    variable => Some(variable),
                };
                if let (Some(texture), Some(sampler)) = (outside(texture), outside(sampler)) {
                    self.sampled.push((*caller, texture, sampler));
                }
            }
        }
    }
}
