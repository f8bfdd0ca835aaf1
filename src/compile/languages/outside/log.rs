//! Reads what `dxc` and `slangc` print. Three forms are in use:
//!
//! ```text
//! a.hlsl:3:5: error: message
//!
//! a.slang(3): error 30015: message
//!
//! error[E30015]: message
//!  --> a.slang:3:5
//!   |     ^^^ the message in full
//! ```

use super::Mirror;
use crate::diagnostic::Diagnostic;
use std::collections::HashSet;
use std::path::Path;

/// Every error and warning, once. Those with no place of their own are about `source`.
pub(super) fn parse(log: &str, source: &Path, mirror: &Mirror) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<Diagnostic> = Vec::new();
    let mut chain = Vec::new();
    let mut is_in_note = false;
    let shown =
        |place: Place| format!("{}:{}", mirror.original(place.path).0.display(), place.line);
    for line in log.lines() {
        if let Some(includer) = line.strip_prefix("In file included from ") {
            let place = Place::parse(includer.trim_end_matches(':'));
            chain.extend(place.map(|place| format!("included from {}", shown(place))));
        } else if let Some((place, kind, message)) = heading(line) {
            is_in_note = kind == "note";
            let chain = std::mem::take(&mut chain);
            if is_in_note {
                let note =
                    place.map_or(message.into(), |place| format!("{}: {message}", shown(place)));
                diagnostics.last_mut().into_iter().for_each(|last| last.notes.push(note.clone()));
                continue;
            }
            let mut diagnostic = match kind {
                "warning" => Diagnostic::warning(message),
                _ => Diagnostic::error(message),
            };
            diagnostic.path = Some(source.into());
            diagnostic.notes.extend(chain.into_iter().rev());
            place.into_iter().for_each(|place| place.put(&mut diagnostic, mirror));
            diagnostics.push(diagnostic);
        } else if let Some(last) = diagnostics.last_mut() {
            let line = line.trim_start();
            let place =
                ["--> ", "--- "].iter().find_map(|arrow| Place::parse(line.strip_prefix(arrow)?));
            let label = line.strip_prefix('|').and_then(|rest| rest.trim_start().strip_prefix('^'));
            let label = label.map(|label| label.trim_start_matches('^').trim());
            match (place, label, last.notes.last_mut()) {
                (Some(place), _, Some(note)) if is_in_note => {
                    *note = format!("{}: {note}", shown(place))
                }
                (Some(place), ..) if last.line.is_none() => place.put(last, mirror),
                (_, Some(label), _) if !is_in_note && !label.is_empty() => {
                    last.message = label.into()
                }
                _ => {}
            }
        }
    }
    // slangc repeats itself for each entry point.
    let mut seen = HashSet::new();
    diagnostics.retain(|diagnostic| seen.insert(diagnostic.clone()));
    diagnostics
}

/// The place, the kind and the message of a line that starts a diagnostic.
fn heading(line: &str) -> Option<(Option<Place<'_>>, &'static str, &str)> {
    let starts = line.match_indices(": ").map(|(at, _)| at + 2);
    std::iter::once(0).chain(starts).take(4).find_map(|start| {
        let rest = &line[start..];
        let rest =
            ["fatal ", "internal "].iter().find_map(|word| rest.strip_prefix(word)).unwrap_or(rest);
        let kind = ["error", "warning", "note"].into_iter().find(|kind| rest.starts_with(kind))?;
        let (code, message) = rest[kind.len()..].split_once(": ")?;
        if !code.chars().all(|c| matches!(c, '0'..='9' | '[' | ']' | 'E' | ' ')) {
            return None;
        }
        // Anything else before it makes this a quoted line of the source.
        let place = match line[..start].strip_suffix(": ") {
            None | Some("(0)") => None,
            Some(place) => Some(Place::parse(place)?),
        };
        Some((place, kind, message))
    })
}

#[derive(Clone, Copy)]
struct Place<'a> {
    path: &'a str,
    line: u32,
    column: Option<u32>,
}

impl<'a> Place<'a> {
    /// Reads `path:line:column`, `path:line` or `path(line)`.
    fn parse(text: &'a str) -> Option<Self> {
        let split = |text: &'a str, mark| {
            let (rest, number) = text.rsplit_once(mark)?;
            Some((rest, number.parse().ok()?))
        };
        let (path, last) =
            text.strip_suffix(')').map_or(split(text, ':'), |text| split(text, '('))?;
        Some(match split(path, ':') {
            Some((path, line)) => Self { path, line, column: Some(last) },
            None => Self { path, line: last, column: None },
        })
    }

    fn put(self, diagnostic: &mut Diagnostic, mirror: &Mirror) {
        let (path, text) = mirror.original(self.path);
        let index = (self.line as usize).checked_sub(1);
        diagnostic.source_line = text.and_then(|text| text.lines().nth(index?)).map(Into::into);
        (diagnostic.path, diagnostic.line, diagnostic.column) =
            (Some(path), Some(self.line), self.column);
    }
}
