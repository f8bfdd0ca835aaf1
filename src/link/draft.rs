//! Checks the stages of one group against each other, and makes a pipeline of those that fit.

use super::bindings::{self, Declaration, Merged};
use super::group::Group;
use super::report::{Report, list};
use super::select::Chosen;
use super::{BindPoint, Layout, Pipeline, Set, SharedSet};
use super::{constants, features, limits, push, sets, varyings, vertex};
use crate::build::Limits;
use crate::diagnostic::Diagnostic;
use crate::ir::{Requirements, SpecConstant, Stage};
use crate::unit::Unit;

/// A group whose stages fit, and whose shared sets are not yet known.
pub(super) struct Draft<'a> {
    pub group: Group<'a>,
    pub chosen: Chosen<'a>,
    members: Vec<&'a Unit>,
    slots: Vec<Merged<'a>>,
    inputs: Vec<vertex::Input<'a>>,
    spec_constants: Vec<SpecConstant>,
    narrows_a_vector: bool,
}

impl<'a> Draft<'a> {
    pub fn new(
        group: Group<'a>,
        chosen: Chosen<'a>,
        units: &'a [Unit],
        declarations: Vec<Declaration<'a>>,
        report: &mut Report<'a>,
    ) -> Option<Self> {
        let members: Vec<_> = group.units.iter().map(|&index| &units[index]).collect();
        let (mut problems, mut warnings) = (Vec::new(), Vec::new());
        let mut narrows_a_vector = false;
        if BindPoint::of(members[0].entry.stage) == BindPoint::Graphics {
            for pair in members.windows(2) {
                narrows_a_vector |= varyings::check(pair[0], pair[1], &mut problems);
            }
        }
        let slots = bindings::merge(declarations, &chosen.bindings, &mut problems, &mut warnings);
        push::check(&members, &mut problems);
        let spec_constants = constants::merge(&members, &mut problems, &mut warnings);
        let inputs = match members[0].entry.stage {
            Stage::Vertex => vertex::inputs(members[0], &mut problems),
            _ => Vec::new(),
        };
        if !problems.is_empty() {
            group.origin.refuse(&members, problems, group.variant, report);
            return None;
        }
        report.add_all(warnings, group.variant);
        Some(Self { group, chosen, members, slots, inputs, spec_constants, narrows_a_vector })
    }

    /// Applies the user's options. What is wrong with them fails the build, whatever the group.
    pub fn finish(
        self,
        shared: &[SharedSet],
        limits: &Limits,
        report: &mut Report<'a>,
    ) -> Pipeline {
        let mut errors = Vec::new();
        let sets = self.sets(shared, &mut errors);
        let mut requirements = Requirements::default();
        for unit in &self.members {
            requirements.extend(&unit.entry.requirements);
        }
        features::add(&mut requirements, &sets, self.narrows_a_vector);
        let Group { origin, variant, units } = self.group;
        let push_ranges = push::ranges(&self.members);
        let pipeline = Pipeline {
            home: origin.home,
            variant: variant.map(String::from),
            bind_point: BindPoint::of(self.members[0].entry.stage),
            units,
            push_writes: push::writes(&self.members, &push_ranges),
            layout: Layout { sets, push_ranges, wgpu_immediate_size: None },
            vertex_buffers: vertex::buffers(&self.inputs, &self.chosen, &mut errors),
            spec_constants: self.spec_constants,
            requirements,
        };
        if *limits != Limits::default() {
            limits::check_pipeline(&pipeline, &origin.name, &self.members, limits, &mut errors);
        }
        report.add_all(errors, variant);
        pipeline
    }

    fn sets(&self, shared: &[SharedSet], errors: &mut Vec<Diagnostic>) -> Vec<Set> {
        let name = &self.group.origin.name;
        let error = |message: String| Diagnostic::error(message).in_file(&self.members[0].shown);
        let shared: Vec<_> = self.chosen.shared_sets.iter().map(|&index| &shared[index]).collect();
        let own = self.slots.last().map(|last| last.slot.binding.set);
        let count =
            shared.iter().map(|shared| shared.set.number).chain(own).max().map_or(0, |n| n + 1);

        let mut sets = Vec::new();
        let mut rest = &self.slots[..];
        for number in 0..count {
            let slots;
            (slots, rest) =
                rest.split_at(rest.partition_point(|one| one.slot.binding.set == number));
            let claims: Vec<_> =
                shared.iter().filter(|shared| shared.set.number == number).collect();
            if claims.len() > 1 {
                let names = list(claims.iter().map(|shared| &shared.name));
                let message = format!("set {number} of `{name}` is in the shared sets {names}");
                errors.push(error(message).help("name the pipeline in only one of them"));
            }
            sets.push(match claims.first() {
                Some(shared) => shared.set.clone(),
                None => sets::build(number, slots, self.chosen.push_sets.contains(&number), errors),
            });
        }
        if let [a, b, ..] = sets.iter().filter(|set| set.is_push).collect::<Vec<_>>()[..] {
            let (a, b) = (a.number, b.number);
            let message = format!("sets {a} and {b} of `{name}` are both push-descriptor sets");
            errors.push(
                error(message)
                    .help("a pipeline can have one: take the other out of `push_descriptors`"),
            );
        }
        sets
    }
}
