//! What compiling one job gives. The cache and the prebuilt folder store exactly this.

use crate::diagnostic::Diagnostic;
use crate::ir::{Constant, Reflection};
use std::path::Path;

/// The result of one job.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Artifact {
    /// One module, or one per entry point where the compiler writes them apart.
    pub binaries: Vec<Binary>,
    /// The constants that the host is to see.
    pub constants: Vec<Constant>,
    /// The names and ids given to `override_value` that the source declares.
    pub overrides: Vec<String>,
    /// The checked source, for WGSL.
    pub source: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

/// One SPIR-V module.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Binary {
    /// The words to embed. WGSL with an override that has no value has none.
    pub code: Vec<u32>,
    /// The words to reflect, where `code` has lost names or declarations to the optimizer.
    pub interface: Option<Vec<u32>>,
    /// Lines of text for [`amend`](crate::reflect::amend): what the source says and SPIR-V cannot.
    pub notes: String,
}

impl Binary {
    pub fn reflected_words(&self) -> &[u32] {
        self.interface.as_ref().unwrap_or(&self.code)
    }

    /// The interface of the module, with what the notes add. Errors name `shown`.
    pub fn reflect(&self, shown: &Path) -> Result<Reflection, Box<Diagnostic>> {
        let refuse = |message: String| Diagnostic::error(message).in_file(shown);
        let mut reflection = crate::reflect(self.reflected_words()).map_err(|error| {
            Diagnostic { help: error.help().map(Into::into), ..refuse(error.to_string()) }
        })?;
        crate::reflect::amend(&mut reflection, &self.notes).map_err(refuse)?;
        Ok(reflection)
    }
}
