//! Compiling one source under many sets of defines.

use std::sync::Arc;

/// Which variant of its source a job is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VariantKey {
    /// The user's name for a listed variant. For one made from axes: the flags that are on and the
    /// names of the values, joined by `_`, or `base` if that leaves nothing.
    pub name: String,
    /// The axes of the source, which are none for a listed variant.
    pub axes: Arc<[Axis]>,
    /// For each axis: the index of the value, or 0 and 1 for a flag that is off and on.
    pub choices: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Axis {
    /// The macro that it defines.
    pub name: String,
    /// The name and the text of each value, or `None` for a flag.
    pub values: Option<Vec<(String, String)>>,
}
