//! Refuses options that no compiler should be given.

use super::Job;
use crate::build::Language;
use crate::diagnostic::Diagnostic;
use crate::files::Package;
use crate::scan::is_identifier;
use std::path::PathBuf;

/// Checks the options of every job, and spells its include folders as diagnostics do.
pub(super) fn options(jobs: &mut [Job], package: &Package) -> Result<(), Box<Diagnostic>> {
    let mut folders: Vec<(PathBuf, PathBuf)> = Vec::new();
    for Job { options, .. } in jobs {
        for (name, value) in &options.defines {
            // A macro may have parameters.
            let bare = name.strip_suffix(')').and_then(|name| name.split_once('('));
            if !is_identifier(bare.map_or(name, |split| split.0)) || !is_one_line(name) {
                let error = Diagnostic::error(format!("{name:?} is not a name for a macro"));
                return Err(error.help("give `define` the name and the value apart").into());
            }
            one_line("macro", name, value)?;
        }
        for (name, expression) in &options.constants {
            if !is_identifier(name) {
                let error = Diagnostic::error(format!("{name:?} is not a name for a constant"));
                return Err(error.help("name an expression with `constant_expr`").into());
            }
            one_line("constant", name, expression)?;
        }
        if let Some(name) = options.entry_point.as_ref().filter(|name| !is_one_line(name)) {
            return Err(Diagnostic::error(format!("{name:?} is not a name for a function")).into());
        }
        for dir in &mut options.include_dirs {
            match folders.iter().find(|known| known.0.as_os_str() == dir.as_os_str()) {
                Some(known) => dir.clone_from(&known.1),
                None => {
                    let shown = include_dir(package.shown(dir), package)?;
                    folders.push((std::mem::replace(dir, shown.clone()), shown));
                }
            }
        }
    }
    Ok(())
}

/// An `entry_point` that reaches only GLSL would do nothing.
pub(super) fn entry_points(jobs: &[Job]) -> Result<(), Box<Diagnostic>> {
    let mut named = jobs
        .iter()
        .filter(|job| job.options.entry_point.as_ref().is_some_and(|name| name != "main"));
    match named.clone().next() {
        Some(job) if named.all(|job| job.language == Language::Glsl) => {
            let error = Diagnostic::error("the entry point of a GLSL shader is always `main`");
            let help = "remove `entry_point`, or set `language` if this is not GLSL";
            Err(error.in_file(&job.shown).help(help).into())
        }
        _ => Ok(()),
    }
}

fn include_dir(shown: PathBuf, package: &Package) -> Result<PathBuf, Box<Diagnostic>> {
    if package.root.join(&shown).is_dir() {
        return Ok(shown);
    }
    let error =
        Diagnostic::error(format!("the include folder `{}` does not exist", shown.display()));
    Err(error.help("its path is relative to the folder that holds Cargo.toml").into())
}

fn one_line(kind: &str, name: &str, text: &str) -> Result<(), Box<Diagnostic>> {
    if is_one_line(text) {
        return Ok(());
    }
    let error = Diagnostic::error(format!("the {kind} `{name}` is not one line of text: {text:?}"));
    Err(error.help("remove line breaks, NUL, `/*` and a backslash at the end").into())
}

/// Whether a line that holds `text` ends where it seems to.
fn is_one_line(text: &str) -> bool {
    let bytes = text.as_bytes();
    let opens_comment = || text.rfind("/*").is_some_and(|at| !text[at + 2..].contains("*/"));
    let breaks = bytes.contains(&b'\n') || bytes.contains(&b'\r') || bytes.contains(&0);
    !(breaks || bytes.last() == Some(&b'\\') || bytes.contains(&b'*') && opens_comment())
}
