//! WGSL, through naga.

mod constants;
mod declarations;
mod entry;
mod errors;
mod layouts;
mod notes;
mod overrides;

use super::Request;
use crate::artifact::Artifact;
use crate::compile::expressions;
use crate::diagnostic::Diagnostic;
use errors::Source;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use std::borrow::Cow;

/// naga has no call that gives its version, so this is as exact as Cargo.toml is.
pub(super) const IDENTITY: &str = "naga 31";

pub(super) fn compile(request: &Request) -> Result<Artifact, Box<Diagnostic>> {
    let written = Source { path: request.path, text: request.text };
    let declared = declarations::scan(written.text);
    // A header may lean on declarations of the file that it is pasted into, so it is not checked.
    if !declared.has_entry_point {
        return Ok(Artifact::default());
    }
    expressions::check(request.text).map_err(|error| error.in_file(request.path))?;
    let warnings = overrides::defines_without_effect(written, &declared, request.options);
    let text = match overrides::apply(written, &declared, request.options)? {
        Some(text) => Cow::Owned(text),
        None => Cow::Borrowed(written.text),
    };
    let source = Source { text: &text, ..written };
    let (mut module, constants) = constants::parse(source, &declared, request.options)?;
    Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(&module)
        .map_err(|error| source.validation_error(&error))?;

    let overrides = overrides::declared_keys(&module, request.options);

    // naga keeps every constant that has a name, used or not.
    for (_, constant) in module.constants.iter_mut() {
        constant.name = None;
    }
    let mut entry_points = std::mem::take(&mut module.entry_points);
    // The name may be meant for the HLSL files of the same build, so a file without it keeps all.
    let is_chosen =
        |entry: &naga::EntryPoint| request.options.entry_point.as_ref() == Some(&entry.name);
    if entry_points.iter().any(is_chosen) {
        entry_points.retain(is_chosen);
    }
    let mut binaries = Vec::with_capacity(entry_points.len());
    let mut remaining = entry_points.into_iter();
    while let Some(entry_point) = remaining.next() {
        let mut own =
            if remaining.len() == 0 { std::mem::take(&mut module) } else { module.clone() };
        own.entry_points.push(entry_point);
        binaries.push(entry::compile(own, source, request.options)?);
    }
    Ok(Artifact { binaries, constants, overrides, source: Some(text.into_owned()), warnings })
}
