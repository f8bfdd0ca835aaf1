//! Groups stages into pipelines, checks them against each other and merges their layouts.

mod model;

pub(crate) use model::*;

use crate::build::Rules;
use crate::diagnostic::{Diagnostic, Error};
use crate::unit::Unit;

/// Forms every pipeline. `warnings` gets those of files that only share a stem.
pub(crate) fn link(
    _units: &[Unit],
    _rules: &Rules,
    _warnings: &mut Vec<Diagnostic>,
) -> Result<Linked, Error> {
    Ok(Linked::default())
}
