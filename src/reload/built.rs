//! Reads a [recipe](crate::recipe): how a shader was built, and what the program knows of it.

use crate::artifact::Binary;
use crate::build::{HlslCompiler, Language, Optimize, Options, Target};
use crate::diagnostic::Diagnostic;
use crate::ir::{EntryPoint, Type};
use crate::recipe::{HEADER, alias};
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

/// What the compiler was given. The entry points of one file and variant have the same.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Input {
    /// Relative to the package, or absolute. For a text, it is the name.
    pub path: PathBuf,
    pub text: Option<Arc<str>>,
    pub options: Options,
}

/// One entry point, as the running program was compiled with it.
pub(super) struct Built {
    /// What events call it.
    pub name: String,
    pub entry: EntryPoint,
    pub pointees: Vec<Type>,
    /// The name of each shared constant, and its [spelling](crate::recipe::spelled).
    pub constants: Vec<(String, String)>,
    /// WGSL has no words while an override lacks a value.
    pub has_code: bool,
    /// Whether the program has wgpu's layouts.
    pub is_for_wgpu: bool,
    pub fingerprint: u64,
}

pub(super) fn read(
    text: &str,
    words: &[u32],
    package: &Path,
) -> Result<(Input, Built), Box<Diagnostic>> {
    let mut lines = text.split('\n');
    if lines.next() != Some(HEADER) {
        return Err(foreign());
    }
    let mut input = Input::default();
    let (mut path, mut variant, mut notes) = (String::new(), None, String::new());
    let (mut index, mut fingerprint, mut constants) = (0_usize, 0, Vec::new());
    let (mut has_code, mut is_for_wgpu) = (true, false);
    for line in lines {
        let unescape = |part: &str| part.replace("%n", "\n").replace("%t", "\t").replace("%p", "%");
        let parts: Vec<String> = line.split('\t').map(unescape).collect();
        match parts.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["path", value] => path = value.into(),
            ["variant", name] => variant = Some(name.to_string()),
            ["text", text] => (input.path, input.text) = (path.clone().into(), Some(text.into())),
            ["folder", ref place @ ..] => input.path = folder(place, package)?,
            ["file", name] => input.path.push(name),
            ["include_dir", ref place @ ..] => {
                input.options.include_dir(folder(place, package)?);
            }
            ["constant", name, value] => constants.push((name.into(), value.into())),
            ["notes", text] => notes = text.into(),
            ["has_code", value] => has_code = parse(value)?,
            ["wgpu", value] => is_for_wgpu = parse(value)?,
            ["fingerprint", value] => fingerprint = parse(value)?,
            ["entry", value] => index = parse(value)?,
            ref option => set(&mut input.options, option)?,
        }
    }

    let reflection = Binary { code: words.into(), interface: None, notes }.reflect(&input.path)?;
    let entry = reflection.entry_points.into_iter().nth(index).ok_or_else(foreign)?;
    let mut name = path;
    name.extend((entry.name != "main").then(|| format!("#{}", entry.name)));
    name.extend(variant.map(|variant| format!(" ({variant})")));
    let pointees = reflection.pointees;
    Ok((input, Built { name, entry, pointees, constants, has_code, is_for_wgpu, fingerprint }))
}

fn set(options: &mut Options, line: &[&str]) -> Result<(), Box<Diagnostic>> {
    use Language::{Glsl, Hlsl, Slang, Spirv, Wgsl};
    use Target::{Vulkan1_0, Vulkan1_1, Vulkan1_2, Vulkan1_3, Vulkan1_4};
    match *line {
        ["define", name, value] => options.define(name, value),
        ["target", name] => {
            options.target(named(name, [Vulkan1_0, Vulkan1_1, Vulkan1_2, Vulkan1_3, Vulkan1_4])?)
        }
        ["optimize", name] => {
            options.optimize(named(name, [Optimize::None, Optimize::Performance, Optimize::Size])?)
        }
        ["debug_info", value] => options.debug_info(parse(value)?),
        ["deny_warnings", value] => options.deny_warnings(parse(value)?),
        ["language", name] => options.language(named(name, [Glsl, Hlsl, Slang, Wgsl, Spirv])?),
        ["entry_point", name] => options.entry_point(name),
        ["constant_expr", name, expression] => options.constant_expr(name, expression),
        ["hlsl_compiler", name] => {
            options.hlsl_compiler(named(name, [HlslCompiler::Dxc, HlslCompiler::Shaderc])?)
        }
        ["register_shifts", b, t, s, u] => {
            options.register_shifts(parse(b)?, parse(t)?, parse(s)?, parse(u)?)
        }
        ["compiler_arg", argument] => options.compiler_arg(argument),
        ["override", name, bits] => options.override_value(name, f64::from_bits(parse(bits)?)),
        ["flip_y", value] => options.flip_y(parse(value)?),
        _ => return Err(foreign()),
    };
    Ok(())
}

/// A relative folder, or the one that a way up from the package and some aliases lead to.
fn folder(place: &[&str], package: &Path) -> Result<PathBuf, Box<Diagnostic>> {
    let (start, aliases) = match *place {
        [relative] => return Ok(relative.into()),
        [start, aliases] => (package.join(start), aliases),
        _ => return Err(foreign()),
    };
    let mut path = fs::canonicalize(&start).unwrap_or(start);
    for wanted in aliases.split_terminator('/') {
        let entries = fs::read_dir(&path).map_err(|error| Diagnostic::io("read", &path, &error))?;
        let Some(entry) = entries.flatten().find(|entry| alias(&entry.file_name()) == wanted)
        else {
            let message = format!("a folder that the build used is gone from `{}`", path.display());
            let help = "give `Watcher::new` the folder of the shader's package, or rebuild";
            return Err(Diagnostic::error(message).help(help).into());
        };
        path = entry.path();
    }
    Ok(path)
}

fn parse<T: FromStr>(text: &str) -> Result<T, Box<Diagnostic>> {
    text.parse().map_err(|_| foreign())
}

fn named<T: Debug>(name: &str, all: impl IntoIterator<Item = T>) -> Result<T, Box<Diagnostic>> {
    all.into_iter().find(|value| format!("{value:?}") == name).ok_or_else(foreign)
}

fn foreign() -> Box<Diagnostic> {
    Diagnostic::error(format!("this recipe was not written by {HEADER}"))
        .help("use one version of shaderbind in `[dependencies]` and `[build-dependencies]`")
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::artifact::Artifact;
    use crate::discover::Candidate;
    use crate::files::Package;
    use crate::unit::Origin;
    use crate::{Build, recipe};

    /// A compute shader that does nothing.
    #[rustfmt::skip]
    const WORDS: [u32; 35] = [
        0x0723_0203, 0x0001_0000, 0, 5, 0, 0x0002_0011, 1, 0x0003_000e, 0, 1,
        0x0005_000f, 5, 1, 0x6e69_616d, 0, 0x0006_0010, 1, 17, 1, 1, 1, 0x0002_0013, 2,
        0x0003_0021, 3, 2, 0x0005_0036, 2, 1, 0, 3, 0x0002_00f8, 4, 0x0001_00fd, 0x0001_0038,
    ];

    fn any_text(random: &mut fastrand::Rng) -> String {
        let letters = ['%', 'n', 't', 'p', '\t', '\n', '\r', ' ', '"', 'é'];
        (0..random.usize(..8)).map(|_| letters[random.usize(..letters.len())]).collect()
    }

    fn any_options(random: &mut fastrand::Rng, folders: &[PathBuf]) -> Options {
        use Language::{Glsl, Hlsl, Slang, Spirv, Wgsl};
        use Target::{Vulkan1_0, Vulkan1_1, Vulkan1_2, Vulkan1_3, Vulkan1_4};
        let mut options = Options::default();
        for _ in 0..random.usize(..20) {
            let (a, b, pick, on) =
                (any_text(random), any_text(random), random.usize(..30), random.bool());
            match random.u8(..13) {
                0 => options.define(&a, b),
                1 => options.include_dir(&folders[pick % folders.len()]),
                2 => options
                    .target([Vulkan1_0, Vulkan1_1, Vulkan1_2, Vulkan1_3, Vulkan1_4][pick % 5]),
                3 => options
                    .optimize([Optimize::None, Optimize::Performance, Optimize::Size][pick % 3]),
                4 => options.debug_info(on),
                5 => options.deny_warnings(on),
                6 => options.language([Glsl, Hlsl, Slang, Wgsl, Spirv][pick % 5]),
                7 => options.entry_point(&a),
                8 => options.hlsl_compiler([HlslCompiler::Dxc, HlslCompiler::Shaderc][pick % 2]),
                9 => options.register_shifts(random.u32(..), 1, 2, random.u32(..)),
                10 => options.compiler_arg(&a),
                11 => options.override_value(&a, f64::from_bits(random.u64(..))),
                _ => options.flip_y(on),
            };
        }
        options
    }

    #[test]
    fn any_options_and_text_come_back_and_no_damage_causes_a_panic() {
        let root = tempfile::tempdir().unwrap();
        let root = fs::canonicalize(root.path()).unwrap();
        let package = root.join("deep/package");
        let folders = ["a b/%n".into(), "".into(), "../up".into(), root.join("far/off"), root];
        folders.iter().for_each(|folder| fs::create_dir_all(package.join(folder)).unwrap());
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..300 {
            let candidate = Candidate::source("x.comp", "".into());
            let mut job =
                candidate.alone(Options::default(), &Package::new(&package, None)).unwrap();
            job.options = any_options(&mut random, &folders);
            job.text = Some(any_text(&mut random).into());
            let binaries = vec![Binary { code: WORDS.into(), ..Binary::default() }];
            let compiled = [(job.clone(), Artifact { binaries, ..Artifact::default() })];
            let statics = [("X".into(), Origin { job: 0, binary: 0 })];
            let recipes =
                recipe::write_all(Build::new().reload(true), &package, &statics, &compiled);

            let mut text = recipes[0].text.clone();
            let (input, _) = read(&text, &WORDS, &package).unwrap();
            assert_eq!((input.options, input.text), (job.options, job.text));
            text.retain(|_| random.u8(..40) != 0);
            _ = read(&text, &WORDS, &package);
        }
    }
}
