//! naga's errors as diagnostics.

use crate::diagnostic::Diagnostic;
use naga::front::wgsl::ParseError;
use naga::valid::ValidationError;
use naga::{Span, WithSpan};
use std::error::Error;
use std::path::Path;

/// The text that spans point into.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl Source<'_> {
    pub fn parse(self) -> Result<naga::Module, Box<Diagnostic>> {
        naga::front::wgsl::parse_str(self.text).map_err(|error| self.parse_error(&error))
    }

    /// Points `diagnostic` at a byte of the text.
    pub fn at(self, offset: Option<usize>, diagnostic: Diagnostic) -> Diagnostic {
        let diagnostic = diagnostic.in_file(self.path);
        match offset {
            Some(offset) => diagnostic.at_offset(offset, self.text),
            None => diagnostic,
        }
    }

    fn parse_error(self, error: &ParseError) -> Box<Diagnostic> {
        let first = error.labels().find_map(|(span, _)| start(span));
        let mut diagnostic = self.at(first, Diagnostic::error(error.message()));
        for (span, label) in error.labels().filter(|(_, label)| !label.is_empty()) {
            let line = self.at(start(span), Diagnostic::error("")).line;
            diagnostic.notes.push(match line {
                Some(line) if Some(line) != diagnostic.line => format!("line {line}: {label}"),
                _ => label.into(),
            });
        }
        diagnostic.notes.extend(error.notes().map(Into::into));
        Box::new(diagnostic)
    }

    pub fn validation_error(self, error: &WithSpan<ValidationError>) -> Box<Diagnostic> {
        // The spans and the causes both lead from the function inwards, to the fault itself.
        let innermost = error.spans().filter_map(|(span, _)| start(*span)).last();
        let first: &dyn Error = error.as_inner();
        let mut causes: Vec<_> = std::iter::successors(Some(first), |&cause| cause.source())
            .map(ToString::to_string)
            .collect();
        let mut diagnostic =
            self.at(innermost, Diagnostic::error(causes.pop().unwrap_or_default()));
        diagnostic.notes.extend(causes.into_iter().rev());
        Box::new(diagnostic)
    }
}

fn start(span: Span) -> Option<usize> {
    span.to_range().map(|range| range.start)
}
