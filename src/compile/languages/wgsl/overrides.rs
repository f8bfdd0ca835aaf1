//! Writes the values that the build gives to overrides into the text, as their defaults. The
//! SPIR-V and the source that wgpu is given then mean the same.

use super::constants::scalar;
use super::declarations::{Declaration, Declarations};
use super::errors::Source;
use crate::build::Options;
use crate::diagnostic::Diagnostic;
use crate::ir::Scalar;
use std::fmt::Write;

/// The text with its new defaults, or `None` if the options set no override of it.
pub(super) fn apply(
    source: Source,
    declared: &Declarations,
    options: &Options,
) -> Result<Option<String>, Box<Diagnostic>> {
    let may_be_set = |declaration: &Declaration| {
        !options.overrides.is_empty() || define(options, declaration.name).is_some()
    };
    if !declared.overrides.iter().any(may_be_set) {
        return Ok(None);
    }
    let module = source.parse()?;
    let (mut text, mut copied) = (String::new(), 0);
    for Declaration { name, rest } in &declared.overrides {
        let mut parsed = module.overrides.iter().map(|(_, parsed)| parsed);
        let Some(parsed) = parsed.find(|parsed| parsed.name.as_deref() == Some(name)) else {
            continue;
        };
        let Some(ty) = module.types[parsed.ty].inner.scalar().map(scalar) else { continue };
        let given = options.overrides.iter().rfind(|(key, _)| is_key_of(parsed, key));
        // A define wins, since that is what tells variants apart.
        let value = match (define(options, name), given) {
            (Some(""), _) => 1.0,
            (Some(text), _) => number(text).ok_or_else(|| {
                let message = format!("the define `{name}` is `{text}`, which is not a number");
                let error = Diagnostic::error(message)
                    .help("a define that has the name of an override sets it: rename one of them");
                source.at(Some(rest.start - name.len()), error)
            })?,
            (None, Some((_, bits))) => f64::from_bits(*bits),
            (None, None) => continue,
        };
        let spelling = format!("{ty:?}").to_lowercase();
        let literal = literal(ty, value).ok_or_else(|| {
            let message =
                format!("the override `{name}` has the type `{spelling}`, and cannot be {value}");
            source.at(Some(rest.start - name.len()), Diagnostic::error(message))
        })?;
        let newlines = "\n".repeat(source.text[rest.clone()].matches('\n').count());
        let _ =
            write!(text, "{}: {spelling} = {literal}{newlines}", &source.text[copied..rest.start]);
        copied = rest.end;
    }
    Ok((copied > 0).then(|| text + &source.text[copied..]))
}

/// The names and ids that the options give a value to, and that the module declares.
pub(super) fn declared_keys(module: &naga::Module, options: &Options) -> Vec<String> {
    let is_declared =
        |key: &&String| module.overrides.iter().any(|(_, declared)| is_key_of(declared, key));
    options.overrides.iter().map(|(key, _)| key).filter(is_declared).cloned().collect()
}

fn is_key_of(declared: &naga::Override, key: &str) -> bool {
    declared.name.as_deref() == Some(key) || declared.id.is_some_and(|id| id.to_string() == key)
}

/// A warning for each define that looks as if it were meant to change a constant.
pub(super) fn defines_without_effect(
    source: Source,
    declared: &Declarations,
    options: &Options,
) -> Vec<Diagnostic> {
    let named =
        declared.constants.iter().filter(|constant| define(options, constant.name).is_some());
    let warn = |Declaration { name, rest }: &Declaration| {
        let warning = Diagnostic::warning(format!(
            "the define `{name}` does not change this constant"
        ))
        .help(format!("WGSL has no preprocessor: declare `override {name}`, which a define sets"));
        source.at(Some(rest.start - name.len()), warning)
    };
    named.map(warn).collect()
}

fn define<'a>(options: &'a Options, name: &str) -> Option<&'a str> {
    options.defines.iter().find(|(key, _)| key == name).map(|(_, value)| value.trim())
}

/// Reads a literal as GLSL, HLSL and WGSL all write it.
fn number(text: &str) -> Option<f64> {
    match (text, text.strip_prefix("0x")) {
        ("true", _) => Some(1.0),
        ("false", _) => Some(0.0),
        (_, Some(digits)) => {
            u32::from_str_radix(digits.trim_end_matches(['u', 'i']), 16).ok().map(f64::from)
        }
        _ => text.trim_end_matches(['u', 'i', 'f', 'h']).parse().ok(),
    }
}

/// `value` as an abstract literal, whose range naga checks.
fn literal(ty: Scalar, value: f64) -> Option<String> {
    match ty {
        _ if !value.is_finite() => None,
        Scalar::Bool => Some((value != 0.0).to_string()),
        Scalar::F16 | Scalar::F32 | Scalar::F64 => Some(format!("{value:?}")),
        _ => (value.fract() == 0.0).then(|| value.to_string()),
    }
}
