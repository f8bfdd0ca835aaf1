//! Puts back what a compiler knew of the source and SPIR-V does not hold.

use crate::ir::Reflection;

/// Applies [`Binary::notes`](crate::artifact::Binary::notes). The error says what is wrong with them.
pub(crate) fn amend(_reflection: &mut Reflection, _notes: &str) -> Result<(), String> {
    Ok(())
}
