//! Which shaders to compile, and where their binaries are kept.

use super::Options;

#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    pub options: Options,
}
