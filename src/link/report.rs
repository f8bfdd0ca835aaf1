//! Collects what linking finds, and says each thing once however many variants have it.

use crate::diagnostic::{Diagnostic, Severity};
use crate::sort::Order;
use crate::unit::Unit;
use std::collections::HashMap;

/// The most problems that are shown for one pipeline. One moved member can move thousands.
pub(super) const MAX_PROBLEMS: usize = 8;

#[derive(Default)]
pub(super) struct Report<'a> {
    /// For each diagnostic: its rank, and the variants that have it.
    found: HashMap<Diagnostic, (usize, Vec<&'a str>)>,
    has_errors: bool,
}

impl<'a> Report<'a> {
    pub fn add(&mut self, diagnostic: Diagnostic, variant: Option<&'a str>) {
        self.has_errors |= diagnostic.severity == Severity::Error;
        let rank = self.found.len();
        self.found.entry(diagnostic).or_insert((rank, Vec::new())).1.extend(variant);
    }

    pub fn add_all(&mut self, diagnostics: Vec<Diagnostic>, variant: Option<&'a str>) {
        for diagnostic in diagnostics.into_iter().take(MAX_PROBLEMS) {
            self.add(diagnostic, variant);
        }
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// The diagnostics, in the order in which they were found.
    pub fn finish(self) -> impl Iterator<Item = Diagnostic> {
        let mut found: Vec<_> = self.found.into_iter().collect();
        found.order_by_key(|(_, (rank, _))| *rank);
        found.into_iter().map(|(diagnostic, (_, mut variants))| {
            variants.order();
            variants.dedup();
            match variants.len() {
                0 => diagnostic,
                1 => diagnostic.note(format!("in the variant {}", list(variants))),
                _ => diagnostic.note(format!("in the variants {}", list(variants))),
            }
        })
    }
}

/// A unit as the user would name it in `pipeline`.
pub(super) fn label(unit: &Unit) -> String {
    match unit.is_named_by_entry {
        true => format!("{}#{}", unit.shown.display(), unit.entry.name),
        false => unit.shown.display().to_string(),
    }
}

/// A name in quotes. A stripped module has none.
pub(super) fn quoted(name: &str) -> String {
    if name.is_empty() { "(unnamed)".into() } else { format!("`{name}`") }
}

/// The first few names, in quotes.
pub(super) fn list(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let mut shown: Vec<_> = names.by_ref().take(8).map(|name| quoted(name.as_ref())).collect();
    match names.count() {
        0 => {}
        more => shown.push(format!("{more} more")),
    }
    match shown.split_last() {
        None => "none".into(),
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}

/// An error about two declarations, each with the unit that has it.
pub(super) fn conflict(message: String, sides: [(&Unit, String); 2]) -> Diagnostic {
    let mut diagnostic = Diagnostic::error(message).in_file(&sides[1].0.shown);
    for (unit, declaration) in sides {
        diagnostic = diagnostic.note(format!("{} declares {declaration}", label(unit)));
    }
    diagnostic
}

pub(super) fn softened(error: Diagnostic) -> Diagnostic {
    Diagnostic { severity: Severity::Warning, ..error }
}
