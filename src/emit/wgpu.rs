//! Prints the code for wgpu.

use super::code::Code;
use super::scope::Scope;
use super::tables::Tables;
use crate::build::Codegen;
use crate::lower::{Lowered, Pipeline, Set};

pub(super) fn support(_code: &mut Code, _lowered: &Lowered, _codegen: &Codegen) {}

pub(super) fn group(
    _code: &mut Code,
    _scope: &Scope,
    _tables: &mut Tables,
    _name: &str,
    _set: &Set,
) {
}

pub(super) fn pipeline(
    _code: &mut Code,
    _scope: &Scope,
    _tables: &mut Tables,
    _pipeline: &Pipeline,
) {
}
