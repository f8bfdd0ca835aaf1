//! Gives each shared set one layout, from all the pipelines that have it.

use super::bindings::{self, Declaration};
use super::draft::Draft;
use super::report::Report;
use super::{SharedSet, sets};
use crate::build::SharedSetRule;
use std::collections::{BTreeMap, BTreeSet};

/// One set for each of `rules`. An option that holds in any of its pipelines holds in all.
pub(super) fn merge(
    rules: &[SharedSetRule],
    drafts: &[Draft],
    declarations: &[Option<Vec<Declaration>>],
    report: &mut Report,
) -> Vec<SharedSet> {
    let mut sharers = vec![Vec::new(); rules.len()];
    for draft in drafts {
        draft.chosen.shared_sets.iter().for_each(|&index| sharers[index].push(draft));
    }
    let mut shared = Vec::new();
    for (index, (rule, drafts)) in rules.iter().zip(sharers).enumerate() {
        let units: BTreeSet<_> = drafts.iter().flat_map(|draft| &draft.group.units).collect();
        let all = units.into_iter().flat_map(|&unit| declarations[unit].iter().flatten());
        let in_set = all.filter(|declaration| declaration.binding.set == rule.number).copied();
        let options = drafts.iter().flat_map(|draft| &draft.chosen.bindings);
        let options: BTreeMap<_, _> = options.map(|rule| (rule.rank, rule)).collect();
        let options: Vec<_> = options.into_values().cloned().collect();
        let is_push = drafts.iter().any(|draft| draft.chosen.push_sets.contains(&rule.number));

        let (mut errors, mut warnings) = (Vec::new(), Vec::new());
        let slots = bindings::merge(in_set.collect(), &options, &mut errors, &mut warnings);
        let mut set = sets::build(rule.number, &slots, is_push, &mut errors);
        let note = format!("in the shared set `{}`", rule.name);
        let found = errors.into_iter().chain(warnings);
        report.add_all(found.map(|diagnostic| diagnostic.note(&note)).collect(), None);
        set.shared = Some(index);
        shared.push(SharedSet { name: rule.name.clone(), set });
    }
    shared
}
