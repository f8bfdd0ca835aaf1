//! Decides the functions that push a pipeline's constants.

use super::model::Push;
use super::names::{Case, Namer};
use super::stage::StageTypes;
use crate::link;
use crate::unit::Unit;

/// One for each distinct block.
pub(super) fn pushes(pipeline: &link::Pipeline, units: &[Unit], types: &[StageTypes]) -> Vec<Push> {
    let mut pushes: Vec<Push> = Vec::new();
    let mut namer = Namer::new(Case::Snake, &[]);
    for (&index, writes) in pipeline.units.iter().zip(&pipeline.push_writes) {
        let (unit, Some(ty)) = (&units[index], &types[index].push) else { continue };
        if pushes.iter().all(|push| push.ty != *ty) {
            let name = format!("push_{}", unit.entry.stage.extension());
            let function = namer.name(&name, &unit.stem.join("_"));
            pushes.push(Push { function, ty: ty.clone(), writes: writes.clone() });
        }
    }
    if let [only] = &mut pushes[..] {
        only.function = "push".into();
    }
    pushes
}
