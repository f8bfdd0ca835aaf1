//! Which sets of stages can be a pipeline.

use super::BindPoint;
use super::report::{label, list};
use crate::diagnostic::Diagnostic;
use crate::ir::Stage;
use crate::unit::Unit;

impl BindPoint {
    pub(super) fn of(stage: Stage) -> Self {
        match stage {
            Stage::Compute => Self::Compute,
            Stage::Vertex
            | Stage::TessellationControl
            | Stage::TessellationEvaluation
            | Stage::Geometry
            | Stage::Task
            | Stage::Mesh
            | Stage::Fragment => Self::Graphics,
            _ => Self::RayTracing,
        }
    }
}

/// Whether the units of one stem, in the order of their stages, are plainly meant for a pipeline
/// that starts in another file.
pub(super) fn is_only_a_part(members: &[&Unit]) -> bool {
    let (Some(first), Some(last)) = (members.first(), members.last()) else { return true };
    let stage = first.entry.stage;
    let can_start = matches!(stage, Stage::Vertex | Stage::Mesh | Stage::RayGeneration);
    !can_start && stage == last.entry.stage
}

/// Why these stages cannot be a pipeline. Ray-tracing stages always can, if only as a library.
pub(super) fn check(members: &[&Unit]) -> Option<Diagnostic> {
    let first = members[0];
    let bind_point = BindPoint::of(first.entry.stage);
    if let Some(other) = members.iter().find(|unit| BindPoint::of(unit.entry.stage) != bind_point) {
        return Some(apart(first, other));
    }
    if bind_point == BindPoint::RayTracing {
        return None;
    }
    if let Some(pair) = members.windows(2).find(|pair| pair[0].entry.stage == pair[1].entry.stage) {
        let stage = pair[0].entry.stage;
        let same = members.iter().filter(|unit| unit.entry.stage == stage);
        let is_one_file = same.clone().all(|unit| unit.path == pair[1].path);
        let same = same.map(|unit| if is_one_file { unit.entry.name.clone() } else { label(unit) });
        let error = Diagnostic::error(format!("it has several {stage} stages: {}", list(same)));
        return Some(error.in_file(&pair[1].shown).help(format!("keep one; {PICK}")));
    }

    let find = |stage| members.iter().find(|unit| unit.entry.stage == stage);
    let classic = (first.entry.stage < Stage::Task).then_some(first);
    if let (Some(classic), Some(mesh)) = (classic, find(Stage::Mesh).or(find(Stage::Task))) {
        return Some(apart(classic, mesh));
    }
    members.iter().find_map(|unit| {
        let missing = needs(unit.entry.stage).iter().find(|&&stage| find(stage).is_none())?;
        let lacks = match unit.entry.stage {
            Stage::Fragment if find(Stage::Mesh).is_some() => return None,
            Stage::Fragment => "vertex or mesh".into(),
            _ => missing.to_string(),
        };
        let all = list(members.iter().map(|unit| label(unit)));
        let error = Diagnostic::error(format!("there is no {lacks} stage to go with {all}"));
        Some(error.in_file(&unit.shown).help(format!("add a {lacks} shader to the pipeline")))
    })
}

const PICK: &str = "`file#name` picks one entry point of a file";

fn needs(stage: Stage) -> &'static [Stage] {
    match stage {
        Stage::TessellationControl => &[Stage::Vertex, Stage::TessellationEvaluation],
        Stage::TessellationEvaluation => &[Stage::Vertex, Stage::TessellationControl],
        Stage::Geometry | Stage::Fragment => &[Stage::Vertex],
        Stage::Task => &[Stage::Mesh],
        _ => &[],
    }
}

fn apart(a: &Unit, b: &Unit) -> Diagnostic {
    let [ours, theirs] =
        [a, b].map(|unit| format!("the {} stage {}", unit.entry.stage, label(unit)));
    let error = Diagnostic::error(format!("{ours} cannot run with {theirs}"));
    error.in_file(&b.shown).help(format!("put them in separate pipelines; {PICK}"))
}
