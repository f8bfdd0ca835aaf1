//! Pairs the variants of one stage with those of the others.

use super::report::{label, list};
use crate::build::{Axis, VariantKey};
use crate::diagnostic::Diagnostic;
use crate::unit::Unit;
use std::collections::HashMap;

/// One entry point of one file.
pub(super) struct Source {
    /// One unit for each variant, and never none.
    pub units: Vec<usize>,
    /// Whether the user picked one variant, so that the pipeline has none.
    is_picked: bool,
}

/// The name of a variant, and its units or why it has none.
type Paired<'a> = (Option<&'a str>, Result<Vec<usize>, Box<Diagnostic>>);

pub(super) fn name(unit: &Unit) -> Option<&str> {
    unit.variant.as_ref().map(|variant| variant.name.as_str())
}

fn axes(unit: &Unit) -> &[Axis] {
    unit.variant.as_ref().map_or(&[], |variant| &variant.axes)
}

/// Gathers the variants of each entry point, in the order of `chosen`.
pub(super) fn sources(units: &[Unit], chosen: &[usize], is_picked: bool) -> Vec<Source> {
    let (mut sources, mut places) = (Vec::new(), HashMap::new());
    for &index in chosen {
        let Unit { path, entry, .. } = &units[index];
        let place = *places.entry((path, &entry.name, entry.stage)).or_insert(sources.len());
        if place == sources.len() {
            sources.push(Source { units: Vec::new(), is_picked });
        }
        sources[place].units.push(index);
    }
    sources
}

/// One unit of every source, for each variant of the source that has most axes, or else most
/// variants.
pub(super) fn pair<'a>(units: &'a [Unit], sources: &[Source]) -> Vec<Paired<'a>> {
    let varies = |source: &&Source| !source.is_picked && units[source.units[0]].variant.is_some();
    let breadth = |source: &&Source| (axes(&units[source.units[0]]).len(), source.units.len());
    let Some(lead) = sources.iter().rev().filter(varies).max_by_key(breadth) else {
        return vec![(None, Ok(sources.iter().map(|source| source.units[0]).collect()))];
    };
    let partners: Vec<_> = sources.iter().map(|source| Partners::new(units, source)).collect();
    let paired = lead.units.iter().map(|&index| {
        let found =
            sources.iter().zip(&partners).map(|(source, partners)| match source.units[..] {
                [only] => Ok(only),
                _ if std::ptr::eq(source, lead) => Ok(index),
                _ => partners.find(&units[index]),
            });
        (name(&units[index]), found.collect())
    });
    paired.collect()
}

/// The variants of one source, by what a variant of another must have to go with them.
struct Partners<'a> {
    first: &'a Unit,
    axes: &'a [Axis],
    by_key: HashMap<Vec<&'a str>, usize>,
}

impl<'a> Partners<'a> {
    fn new(units: &'a [Unit], source: &Source) -> Self {
        let first = &units[source.units[0]];
        let axes = axes(first);
        let keyed = source.units.iter().filter_map(|&i| Some((key(&units[i], axes)?, i)));
        Self { first, axes, by_key: keyed.collect() }
    }

    fn find(&self, lead: &Unit) -> Result<usize, Box<Diagnostic>> {
        let key = key(lead, self.axes);
        if let Some(&index) = key.as_ref().and_then(|key| self.by_key.get(key)) {
            return Ok(index);
        }
        let (ours, theirs) = (label(self.first), label(lead));
        let note = match self.axes {
            [] => "listed variants go together by name".into(),
            axes => {
                let names = list(axes.iter().map(|axis| &axis.name));
                format!("both need the same choice on each axis of the first: {names}")
            }
        };
        let error =
            Diagnostic::error(format!("no one variant of {ours} goes with that of {theirs}"));
        let help =
            format!("give both files the same variants, or pick one as `{}#name`", self.first.path);
        Err(error.in_file(&self.first.shown).note(note).help(help).into())
    }
}

/// What the variant of `unit` chooses on each of `axes`, or its name if there are none.
fn key<'a>(unit: &'a Unit, axes: &[Axis]) -> Option<Vec<&'a str>> {
    let VariantKey { name, axes: own, choices } = unit.variant.as_ref()?;
    if axes.is_empty() {
        return Some(vec![name]);
    }
    let chosen = axes.iter().map(|axis| {
        let place = own.iter().position(|own| own.name == axis.name)?;
        Some(match &own[place].values {
            Some(values) => values[choices[place]].0.as_str(),
            None => ["off", "on"][choices[place]],
        })
    });
    chosen.collect()
}
