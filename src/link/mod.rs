//! Groups stages into pipelines, checks them against each other and merges their layouts.

mod bindings;
mod blocks;
mod constants;
mod draft;
mod features;
mod group;
mod limits;
mod model;
mod overlap;
mod push;
mod report;
mod select;
mod sets;
mod shared;
mod stages;
mod strangers;
mod variants;
mod varyings;
mod vertex;
pub(crate) mod wgpu;

pub(crate) use model::*;

use crate::build::{Language, Limits, Rules};
use crate::diagnostic::{Diagnostic, Error, Severity};
use crate::unit::Unit;
use bindings::Declaration;
use draft::Draft;
use report::Report;

/// Forms every pipeline. `warnings` gets those of files that only share a stem.
pub(crate) fn link(
    units: &[Unit],
    rules: &Rules,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Linked, Error> {
    let mut report = Report::default();
    let (groups, is_declared) = group::form(units, rules, &mut report);
    let declarations: Vec<_> = (units.iter().zip(is_declared))
        .map(|(unit, is_declared)| check_alone(unit, is_declared, &rules.limits, &mut report))
        .collect();
    let chosen = select::choose(units, &groups, rules, &mut report);

    let mut drafts = Vec::new();
    for (group, chosen) in groups.into_iter().zip(chosen) {
        let all: Option<Vec<_>> =
            group.units.iter().map(|&unit| declarations[unit].as_deref()).collect();
        if let Some(all) = all {
            drafts.extend(Draft::new(group, chosen, units, all.concat(), &mut report));
        }
    }
    if rules.limits != Limits::default() && !report.has_errors() {
        check_loose(units, &drafts, &declarations, &rules.limits, &mut report);
    }
    let shared_sets = shared::merge(&rules.shared_sets, &drafts, &declarations, &mut report);
    let mut pipelines = Vec::new();
    if !report.has_errors() {
        for draft in drafts {
            pipelines.push(draft.finish(&shared_sets, &rules.limits, &mut report));
        }
    }

    let (errors, others): (Vec<_>, Vec<_>) =
        report.finish().partition(|diagnostic| diagnostic.severity == Severity::Error);
    warnings.extend(others);
    if errors.is_empty() {
        Ok(Linked { pipelines, shared_sets, wgpu_shaders: Vec::new() })
    } else {
        Err(errors.into())
    }
}

/// Holds the units that are in no pipeline to the limits on descriptors.
fn check_loose<'a>(
    units: &'a [Unit],
    drafts: &[Draft],
    declarations: &[Option<Vec<Declaration>>],
    limits: &Limits,
    report: &mut Report<'a>,
) {
    let mut loose: Vec<_> = declarations.iter().map(Option::as_ref).collect();
    drafts.iter().flat_map(|draft| &draft.group.units).for_each(|&unit| loose[unit] = None);
    for (unit, declarations) in units.iter().zip(loose) {
        let Some(declarations) = declarations else { continue };
        let mut errors = Vec::new();
        limits::check_loose(unit, declarations.clone(), limits, &mut errors);
        report.add_all(errors, variants::name(unit));
    }
}

/// Checks one unit by itself, and returns its bindings if it can be in a pipeline.
fn check_alone<'a>(
    unit: &'a Unit,
    is_declared: bool,
    limits: &Limits,
    report: &mut Report<'a>,
) -> Option<Vec<Declaration<'a>>> {
    let variant = variants::name(unit);
    if let Some(error) = limits::too_large(unit) {
        report.add(error, variant);
        return None;
    }
    let mut errors = Vec::new();
    limits::check_unit(unit, limits, &mut errors);
    report.add_all(errors, variant);

    let declarations = bindings::declarations(unit).map_err(|mut collision| {
        // Here the bindings are the author's own, or those of a binary that the user may not be
        // able to change, and the types are still of use.
        if !is_declared && matches!(unit.language, Language::Glsl | Language::Spirv) {
            collision.severity = Severity::Warning;
            collision.notes.push("no pipeline with this shader gets a layout".into());
        }
        report.add(*collision, variant);
    });
    declarations.ok()
}
