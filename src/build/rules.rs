//! What the user says about pipelines.

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {}
