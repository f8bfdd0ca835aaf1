//! Times real consumer crates, of shaderbind and of its peers, side by side.
//!
//! `docs/performance.md` has the options and the results.

#![allow(clippy::disallowed_methods)]

mod consumer;
mod corpus;
mod measure;
mod reload;
mod rows;

use std::path::{Path, PathBuf};

/// What to measure, and on what.
struct Bench {
    /// Where the consumers and the generated shaders go.
    scratch: PathBuf,
    glsl: PathBuf,
    wgsl: PathBuf,
    /// A folder of compute shaders, and a file that lists their variants.
    variants: (PathBuf, PathBuf),
    runs: usize,
}

type Group = (&'static str, fn(&Bench));

/// Each is run unless `--only` leaves it out, except that the last must be asked for.
const GROUPS: [Group; 9] = [
    ("edits", rows::edits),
    ("scripts", rows::scripts),
    ("variants", rows::variants),
    ("wgsl", rows::wgsl),
    ("scale", rows::scale),
    ("languages", rows::languages),
    ("reload", reload::reload),
    ("first-build", rows::first_build),
    ("shaderc-from-source", rows::shaderc_from_source),
];

fn main() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("build_time");
    let (mut glsl, mut wgsl, mut variants, mut only, mut runs) = (None, None, None, None, 5);
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().unwrap_or_else(|| panic!("`{argument}` needs a value"));
        match argument.as_str() {
            "--bench" => {}
            "--wgsl" => wgsl = Some(value().into()),
            "--variants" => variants = Some((value().into(), value().into())),
            "--only" => only = Some(value()),
            "--runs" => runs = value().parse().expect("`--runs` takes a number"),
            _ if argument.starts_with("--") => panic!("there is no option `{argument}`"),
            _ => glsl = Some(argument.into()),
        }
    }
    let bench = Bench {
        glsl: glsl.unwrap_or_else(|| corpus::glsl(&scratch.join("glsl"), 350)),
        wgsl: wgsl.unwrap_or_else(|| corpus::wgsl(&scratch.join("wgsl"), 70)),
        variants: variants.unwrap_or_else(|| corpus::variants(&scratch.join("variants"))),
        scratch,
        runs,
    };
    let usual = GROUPS[..GROUPS.len() - 1].iter().map(|group| group.0).collect();
    let wanted: Vec<&str> = only.as_ref().map_or(usual, |only| only.split(',').collect());
    measure::heading();
    for name in wanted {
        let group = GROUPS.iter().find(|group| group.0 == name);
        group.unwrap_or_else(|| panic!("there is no group `{name}`")).1(&bench);
    }
}
