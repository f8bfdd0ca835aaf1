//! Reads SPIR-V words into [`ir`](crate::ir).

mod notes;

pub(crate) use notes::amend;

use crate::ir::Reflection;

/// Why a module cannot be reflected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReflectError {}

impl std::fmt::Display for ReflectError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("reflection is not written yet")
    }
}

/// Reads the interface of a SPIR-V module.
pub fn reflect(_words: &[u32]) -> Result<Reflection, ReflectError> {
    Err(ReflectError {})
}
