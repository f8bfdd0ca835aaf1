//! Turns the job of a source into one job for each of its variants.

use super::{Globs, Job, slashed};
use crate::build::{Axis, Combination, Inputs, Language, Options, VariantKey, Variants};
use crate::diagnostic::Diagnostic;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// The most combinations that one set of axes may have, and the most variants in a build.
const MAX_VARIANTS: usize = 65_536;

/// Each variant of one source, with the options that make it.
type List = Vec<(VariantKey, Options)>;

pub(super) fn expand(jobs: Vec<Job>, inputs: &Inputs) -> Result<Vec<Job>, Vec<Diagnostic>> {
    let mut globs = Globs::new("variants", &mut inputs.axes.iter().map(|axes| &axes.0))?;
    let mut from_axes = Vec::new();
    for (glob, variants) in &inputs.axes {
        let in_context =
            |error: Diagnostic| vec![error.note(format!("in `variants({glob:?}, ..)`"))];
        from_axes.push(combinations(variants).map_err(|error| in_context(*error))?);
    }
    let mut listed: HashMap<String, (List, bool)> = HashMap::new();
    for variant in &inputs.listed {
        let key =
            VariantKey { name: variant.name.clone(), axes: Arc::new([]), choices: Vec::new() };
        listed.entry(slashed(&variant.path)).or_default().0.push((key, variant.options.clone()));
    }

    let (mut expanded, mut count) = (Vec::with_capacity(jobs.len()), 0);
    for job in jobs {
        let mut lists: Vec<&List> = Vec::new();
        // A binary has no macros to define.
        if job.language != Language::Spirv {
            lists.extend(globs.matching(&job.path).into_iter().map(|index| &from_axes[index]));
            if let Some((list, is_used)) = listed.get_mut(&job.path) {
                *is_used = true;
                lists.push(list);
            }
        }
        let refuse = |error: Diagnostic| vec![error.in_file(&job.shown)];
        match lists[..] {
            [] => expanded.push(job),
            [list] => {
                count += list.len();
                check(list, count).map_err(|error| refuse(*error))?;
                expanded.extend(list.iter().map(|(key, options)| {
                    let mut variant = Job { variant: Some(key.clone()), ..job.clone() };
                    variant.options.apply(options);
                    variant
                }));
            }
            _ => {
                let error = Diagnostic::error("this shader is given variants more than once");
                let help =
                    "give it either one `variants` with all of its axes, or calls of `variant`";
                return Err(refuse(error.help(help)));
            }
        }
    }

    let mut errors: Vec<_> = globs.unmatched().collect();
    let paths = inputs.listed.iter().map(|variant| slashed(&variant.path));
    errors.extend(paths.filter(|path| listed.remove(path).is_some_and(|list| !list.1)).map(
        |path| {
            Diagnostic::error(format!(
                "the path `{path}` of `variant` is not that of a shader's source"
            ))
            .help("give the path relative to its `dir`, with the extension")
        },
    ));
    if errors.is_empty() { Ok(expanded) } else { Err(errors) }
}

fn check(list: &List, count: usize) -> Result<(), Box<Diagnostic>> {
    if count > MAX_VARIANTS {
        return Err(too_many("the build has", "variants"));
    }
    match repeated(&mut list.iter().map(|variant| &variant.0.name)) {
        None => Ok(()),
        Some(name) => Err(Diagnostic::error(format!("two variants are named `{name}`"))
            .help("give each variant, flag and value a name of its own")
            .into()),
    }
}

/// The combinations that pass the filters, with the last axis changing fastest.
fn combinations(variants: &Variants) -> Result<List, Box<Diagnostic>> {
    let axes: Arc<[Axis]> = variants.axes.as_slice().into();
    let refuse = |message: String| Err(Box::new(Diagnostic::error(message)));
    let len = |axis: &Axis| axis.values.as_ref().map_or(2, Vec::len);
    if axes.is_empty() {
        return refuse("the variants have no axis: add a `flag` or `values`".into());
    } else if let Some(name) = repeated(&mut axes.iter().map(|axis| &axis.name)) {
        return refuse(format!("two axes are named `{name}`"));
    } else if let Some(axis) = axes.iter().find(|axis| len(axis) == 0) {
        return refuse(format!("the axis `{}` has no values", axis.name));
    }
    let total = axes.iter().fold(1_usize, |total, axis| total.saturating_mul(len(axis)));
    if total > MAX_VARIANTS {
        return Err(too_many("the axes have", "combinations"));
    }

    let mut list = Vec::new();
    let mut choices = vec![0; axes.len()];
    for mut number in 0..total {
        for (choice, axis) in choices.iter_mut().zip(axes.iter()).rev() {
            (*choice, number) = (number % len(axis), number / len(axis));
        }
        let combination = Combination { axes: &axes, choices: &choices, unknown: None.into() };
        let is_kept = variants.filters.iter().all(|keep| keep(&combination));
        if let Some(call) = combination.unknown.take() {
            return refuse(format!("a filter asks for `{call}`, but there is no such axis"));
        } else if is_kept {
            list.push(variant(&axes, &choices));
        }
    }
    if list.is_empty() { refuse("the filters leave no variant".into()) } else { Ok(list) }
}

fn variant(axes: &Arc<[Axis]>, choices: &[usize]) -> (VariantKey, Options) {
    let (mut names, mut options) = (Vec::new(), Options::default());
    for (axis, &choice) in axes.iter().zip(choices) {
        let (name, text) = match &axis.values {
            Some(values) => (values[choice].0.as_str(), values[choice].1.as_str()),
            None if choice == 1 => (axis.name.as_str(), "1"),
            None => continue,
        };
        names.push(name);
        options.define(&axis.name, text);
    }
    let name = if names.is_empty() { "base".into() } else { names.join("_") };
    (VariantKey { name, axes: axes.clone(), choices: choices.into() }, options)
}

fn repeated<'a>(mut names: &mut dyn Iterator<Item = &'a String>) -> Option<&'a String> {
    let mut seen = HashSet::new();
    Iterator::find(&mut names, |name| !seen.insert(*name))
}

fn too_many(subject: &str, things: &str) -> Box<Diagnostic> {
    Diagnostic::error(format!("{subject} more than {MAX_VARIANTS} {things}"))
        .help("list the ones that you need with `variant`, or use specialization constants")
        .into()
}
