//! Compiling one source under many sets of defines.

use super::MacroValue;
use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

type Filter = Arc<dyn Fn(&Combination) -> bool + Send + Sync>;

/// The axes along which a shader varies, for [`Build::variants`](super::Build::variants).
#[derive(Clone, Default)]
#[must_use]
pub struct Variants {
    pub(crate) axes: Vec<Axis>,
    pub(crate) filters: Vec<Filter>,
}

impl Variants {
    /// No axes yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a macro that is either 1 or not defined. Rust selects it with a `bool`.
    pub fn flag(mut self, name: impl AsRef<str>) -> Self {
        self.axes.push(Axis { name: name.as_ref().into(), values: None });
        self
    }

    /// Adds a macro that has one of several values, each given with a name. Rust selects it with
    /// an enum of those names.
    pub fn values(
        mut self,
        name: impl AsRef<str>,
        values: impl IntoIterator<Item = (impl AsRef<str>, impl MacroValue)>,
    ) -> Self {
        let values =
            values.into_iter().map(|(name, text)| (name.as_ref().into(), text.macro_text()));
        self.axes.push(Axis { name: name.as_ref().into(), values: Some(values.collect()) });
        self
    }

    /// Builds only the combinations for which `keep`, and every other filter, is true.
    pub fn filter(mut self, keep: impl Fn(&Combination) -> bool + Send + Sync + 'static) -> Self {
        self.filters.push(Arc::new(keep));
        self
    }
}

impl fmt::Debug for Variants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Variants").field("axes", &self.axes).finish_non_exhaustive()
    }
}

/// One choice on each axis, as a [filter](Variants::filter) sees it. Asking for an axis that is not
/// there fails the build.
#[derive(Debug)]
pub struct Combination<'a> {
    pub(crate) axes: &'a [Axis],
    pub(crate) choices: &'a [usize],
    /// The last question that had no answer.
    pub(crate) unknown: RefCell<Option<String>>,
}

impl Combination<'_> {
    /// Whether a flag is on.
    pub fn flag(&self, name: &str) -> bool {
        match self.choice(name) {
            Some((None, choice)) => choice == 1,
            _ => self.unanswered("flag", name),
        }
    }

    /// The name of the value that an axis has.
    pub fn value(&self, name: &str) -> &str {
        match self.choice(name) {
            Some((Some(values), choice)) => &values[choice].0,
            _ => self.unanswered("value", name),
        }
    }

    fn choice(&self, name: &str) -> Option<(&Option<Values>, usize)> {
        let index = self.axes.iter().position(|axis| axis.name == name)?;
        Some((&self.axes[index].values, self.choices[index]))
    }

    fn unanswered<T: Default>(&self, method: &str, name: &str) -> T {
        self.unknown.replace(Some(format!("{method}({name:?})")));
        T::default()
    }
}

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
    pub values: Option<Values>,
}

type Values = Vec<(String, String)>;
