//! Decides whether the jobs of a build succeeded, and says each thing once.

use super::fetch::Outcome;
use crate::artifact::Artifact;
use crate::diagnostic::{Diagnostic, Error, Severity};
use crate::discover::Job;
use std::collections::HashMap;

/// The artifact of each job, or the diagnostics of all of them.
pub(super) fn conclude(jobs: &[Job], outcomes: Vec<Outcome>) -> Result<Vec<Artifact>, Error> {
    let (mut artifacts, mut raised, mut has_failed) = (Vec::new(), Vec::new(), false);
    for (index, Outcome { result, stale, .. }) in outcomes.into_iter().enumerate() {
        raised.extend(stale.map(|stale| (index, stale.note("the shader was compiled afresh"))));
        has_failed |= result.is_err();
        let mut artifact =
            result.unwrap_or_else(|warnings| Artifact { warnings, ..Artifact::default() });
        for mut diagnostic in artifact.warnings.drain(..) {
            if jobs[index].options.deny_warnings == Some(true) && !diagnostic.is_error() {
                diagnostic.severity = Severity::Error;
                diagnostic.notes.push("this warning is an error because of `deny_warnings`".into());
                has_failed = true;
            }
            raised.push((index, diagnostic));
        }
        artifacts.push(artifact);
    }

    let merged = merge(jobs, raised);
    if has_failed {
        return Err(merged
            .into_iter()
            .map(|(_, diagnostic)| diagnostic)
            .collect::<Vec<_>>()
            .into());
    }
    merged.into_iter().for_each(|(index, warning)| artifacts[index].warnings.push(warning));
    check_constants(jobs, &artifacts)?;
    Ok(artifacts)
}

/// Keeps the first of the diagnostics that say the same of the same line, and notes on it which
/// variant raised it and how many other jobs did.
fn merge(jobs: &[Job], raised: Vec<(usize, Diagnostic)>) -> Vec<(usize, Diagnostic)> {
    let mut places = HashMap::new();
    let mut groups: Vec<(Diagnostic, Vec<usize>)> = Vec::new();
    for (index, mut diagnostic) in raised {
        let Diagnostic { severity, message, path, line, .. } = &diagnostic;
        let place = *places
            .entry((*severity, message.clone(), path.clone(), *line))
            .or_insert(groups.len());
        match groups.get_mut(place) {
            Some((_, raisers)) if raisers.last() == Some(&index) => {}
            Some((_, raisers)) => raisers.push(index),
            None => {
                diagnostic.path.get_or_insert_with(|| jobs[index].shown.clone());
                groups.push((diagnostic, vec![index]));
            }
        }
    }
    let annotate = |(mut diagnostic, raisers): (Diagnostic, Vec<usize>)| {
        let first = &jobs[raisers[0]];
        if let Some(variant) = &first.variant {
            let defines = first.options.defines.iter().map(|(name, text)| format!("{name}={text}"));
            let defines = Some(defines.collect::<Vec<_>>().join(" ")).filter(|d| !d.is_empty());
            let defines = defines.unwrap_or("no defines".into());
            diagnostic.notes.push(format!("in the variant `{}`, with {defines}", variant.name));
        }
        let is_one_source = raisers.iter().all(|&index| jobs[index].shown == first.shown);
        let noun = if is_one_source { "variant" } else { "shader" };
        match raisers.len() - 1 {
            0 => {}
            1 => diagnostic.notes.push(format!("the same in 1 more {noun}")),
            more => diagnostic.notes.push(format!("the same in {more} more {noun}s")),
        }
        (raisers[0], diagnostic)
    };
    groups.into_iter().map(annotate).collect()
}

/// A shared constant need not be in every shader, but it has to be in one.
fn check_constants(jobs: &[Job], artifacts: &[Artifact]) -> Result<(), Vec<Diagnostic>> {
    let (mut unknown, mut known) = (Vec::new(), Vec::new());
    for (job, artifact) in jobs.iter().zip(artifacts) {
        for asked in &job.options.constants {
            let is_known = artifact.constants.iter().any(|constant| constant.name == asked.0);
            let list = if is_known { &mut known } else { &mut unknown };
            if !list.contains(&asked) {
                list.push(asked);
            }
        }
    }
    unknown.retain(|asked| !known.contains(asked));
    let refuse = |(name, expression): &(String, String)| {
        let what = if name == expression { String::new() } else { format!(", `{expression}`") };
        Diagnostic::error(format!("no shader knows the constant `{name}`{what}"))
            .help("it has to be a global `const` or a `#define` of a GLSL or WGSL shader")
    };
    if unknown.is_empty() { Ok(()) } else { Err(unknown.into_iter().map(refuse).collect()) }
}

/// A value need not be for every shader of a build, but it has to be for one.
pub(super) fn check_overrides(jobs: &[Job], artifacts: &[Artifact]) -> Result<(), Vec<Diagnostic>> {
    let (mut seen, mut errors) = (Vec::new(), Vec::new());
    for (key, _) in jobs.iter().flat_map(|job| &job.options.overrides) {
        if !seen.contains(&key) {
            seen.push(key);
            if !artifacts.iter().any(|artifact| artifact.overrides.contains(key)) {
                let error = Diagnostic::error(format!("no shader has the override `{key}`"));
                errors.push(
                    error.help("`override_value` takes the name or the `@id` of a WGSL `override`"),
                );
            }
        }
    }
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}
