//! Tells a file's language and stage from its name.

use super::{Candidate, Job};
use crate::build::{Language, Options};
use crate::diagnostic::Diagnostic;
use crate::files::{self, Package};
use crate::ir::Stage;
use crate::scan;

pub(super) const HOW_TO_NAME: &str = "a shader is named like `x.vert`, `x.frag.glsl`, \
    `x.comp.hlsl`, `x.wgsl`, `x.slang` or `x.spv`, or has a `#pragma shader_stage(...)`";

const LANGUAGES: [(&str, Language); 5] = [
    ("glsl", Language::Glsl),
    ("spv", Language::Spirv),
    ("hlsl", Language::Hlsl),
    ("wgsl", Language::Wgsl),
    ("slang", Language::Slang),
];

/// What `#pragma shader_stage` calls the stages, in the order of [`Stage::all`].
const PRAGMA_NAMES: [&str; 14] = [
    "vertex",
    "tesscontrol",
    "tesseval",
    "geometry",
    "task",
    "mesh",
    "fragment",
    "compute",
    "raygen",
    "intersect",
    "anyhit",
    "closest",
    "miss",
    "callable",
];

/// Whether the name is one that a shader can have.
pub(crate) fn is_known(path: &str) -> bool {
    !matches!(split(path), (_, None, None))
}

/// The job of a candidate, or `None` for a header or some other file.
pub(super) fn job(
    candidate: Candidate,
    options: Options,
    package: &Package,
) -> Result<Option<Job>, Box<Diagnostic>> {
    let Candidate { path, shown, text, is_named } = candidate;
    let (mut stem, mut stage, language) = split(&path);
    if stage.is_none() && language.is_none() {
        if !is_named {
            return Ok(None);
        }
        stem = extension(stem).map_or(stem, |split| split.0);
    }
    let language = language.or(options.language).unwrap_or(Language::Glsl);
    let text = text.map(|text| files::decode(text.as_bytes(), &shown)).transpose()?;
    if text.is_some() && language == Language::Spirv {
        let error = Diagnostic::error("SPIR-V cannot be given as text").in_file(shown);
        return Err(error.help("add the binary with `file`").into());
    }
    if stage.is_none() && matches!(language, Language::Glsl | Language::Hlsl) {
        let text = text.clone().map_or_else(|| package.source(&shown).map(|s| s.text), Ok)?;
        stage = pragma_stage(&text).map_err(|error| error.in_file(&shown))?;
        if stage.is_none() && !is_named {
            return Ok(None);
        } else if stage.is_none() {
            let error = Diagnostic::error("this file has no stage, so it can only be a header");
            return Err(error.in_file(shown).help(HOW_TO_NAME).into());
        }
    }
    let stem = stem.split('/').map(String::from).collect();
    Ok(Some(Job { path, shown, stem, text, language, stage, options, variant: None }))
}

/// The path without its stage and language extensions, and what they say.
fn split(path: &str) -> (&str, Option<Stage>, Option<Language>) {
    let (mut stem, mut language) = (path, None);
    // There are two in `x.vert.glsl.spv`, and the last one counts.
    while let Some((rest, name)) = extension(stem) {
        if let Some(stage) = Stage::from_extension(name) {
            return (rest, Some(stage), language);
        }
        match LANGUAGES.iter().find(|known| known.0.eq_ignore_ascii_case(name)) {
            Some(known) if matches!(language, None | Some(Language::Spirv)) => {
                (stem, language) = (rest, language.or(Some(known.1)));
            }
            _ => break,
        }
    }
    (stem, None, language)
}

fn extension(path: &str) -> Option<(&str, &str)> {
    let (rest, name) = path.rsplit_once('.')?;
    (!rest.is_empty() && !rest.ends_with('/') && !name.contains('/')).then_some((rest, name))
}

fn pragma_stage(text: &str) -> Result<Option<Stage>, Box<Diagnostic>> {
    let mut found = None;
    for directive in scan::directives(text, &["pragma", "shader_stage"]) {
        let name = directive.rest.trim_matches(['(', ')', ' ', '\t']);
        let stage = Stage::all().zip(PRAGMA_NAMES).find(|row| row.1 == name).map(|row| row.0);
        let error = match stage {
            None => Diagnostic::error(format!("`{name}` is not a stage"))
                .help(format!("the stages are {}", PRAGMA_NAMES.join(", "))),
            Some(_) if found.is_some() && found != stage => {
                Diagnostic::error("this file names two stages")
                    .help("give each stage a file of its own that includes this one")
            }
            Some(_) => {
                found = stage;
                continue;
            }
        };
        return Err(error.at_offset(directive.start, text).into());
    }
    Ok(found)
}
