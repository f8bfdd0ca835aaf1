//! Writes what a running program needs to compile a shader again, and to judge the result.
//!
//! A recipe is a text and a module to reflect, which is the embedded one unless that has been
//! optimized. Each line of the text is a key and its values, with tabs between them. Only the same
//! version of this crate reads it.

use crate::artifact::{Artifact, Binary};
use crate::build::{Build, Options};
use crate::digest::checksum;
use crate::discover::Job;
use crate::files::with_slashes;
use crate::ir::Constant;
use crate::unit::Origin;
use crate::words;
use std::ffi::OsStr;
use std::fmt::{Debug, Write};
use std::fs;
use std::path::{Component, Path, PathBuf};

/// The first line of a recipe.
pub(crate) const HEADER: &str = concat!("shaderbind ", env!("CARGO_PKG_VERSION"));

/// A constant with more values than this is not spelled out.
const MAX_SPELLED_VALUES: usize = 16;

/// The recipe of one entry point.
pub(crate) struct Recipe<'a> {
    /// The static that holds its words.
    pub name: String,
    pub text: String,
    /// The words to reflect and the name of their static, where they are not the embedded ones.
    pub interface: Option<(String, &'a [u32])>,
}

/// A recipe for each of `statics`, if the build asks for them.
pub(crate) fn write_all<'a>(
    build: &Build,
    package: &Path,
    statics: &[(String, Origin)],
    compiled: &'a [(Job, Artifact)],
) -> Vec<Recipe<'a>> {
    let mut recipes = Vec::new();
    if !build.codegen.reload {
        return recipes;
    }
    // The entry points of a binary are side by side, in its order.
    for entries in statics.chunk_by(|(_, a), (_, b)| (a.job, a.binary) == (b.job, b.binary)) {
        let Origin { job, binary } = entries[0].1;
        let (job, artifact) = &compiled[job];
        let binary = &artifact.binaries[binary];
        let mut writer = Writer { text: format!("{HEADER}\n"), package };
        writer.job(job, artifact);
        writer.result(artifact, binary);
        writer.option("wgpu", build.codegen.wgpu.then_some(true));
        recipes.extend(entries.iter().enumerate().map(|(index, (name, _))| Recipe {
            name: name.clone(),
            text: format!("{}entry\t{index}", writer.text),
            interface: binary.interface.as_deref().map(|words| (format!("{name}_plain"), words)),
        }));
    }
    recipes
}

/// What tells one version of a shader from another.
pub(crate) fn fingerprint(artifact: &Artifact, binary: &Binary) -> u64 {
    let source = artifact.source.as_deref().unwrap_or_default();
    checksum(&words::to_bytes(&binary.code)) ^ checksum(source.as_bytes())
}

/// The type and the value of a constant, such as `uint(8)` or `float[2](0.5, 1.0)`.
pub(crate) fn spelled(Constant { values, shape, .. }: &Constant) -> String {
    let scalar = values.first().map_or(String::new(), |value| value.scalar.to_string());
    let lengths: String = shape.iter().map(|len| format!("[{len}]")).collect();
    let list = values.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    match values.len() {
        ..=MAX_SPELLED_VALUES => format!("{scalar}{lengths}({list})"),
        _ => format!("{scalar}{lengths}(checksum {:x})", checksum(list.as_bytes())),
    }
}

/// What stands for the name of a folder that a binary must not spell.
pub(crate) fn alias(name: &OsStr) -> String {
    format!("{:x}", checksum(name.as_encoded_bytes()))
}

struct Writer<'a> {
    text: String,
    package: &'a Path,
}

impl Writer<'_> {
    fn job(&mut self, job: &Job, artifact: &Artifact) {
        let Options {
            defines,
            include_dirs,
            target,
            optimize,
            debug_info,
            deny_warnings,
            language,
            entry_point,
            constants,
            hlsl_compiler,
            register_shifts,
            compiler_args,
            overrides,
            flip_y,
        } = &job.options;
        self.line("path", &[&job.path]);
        job.variant.iter().for_each(|variant| self.line("variant", &[&variant.name]));
        if let Some(text) = &job.text {
            self.line("text", &[text]);
        } else {
            self.folder("folder", job.shown.parent().unwrap_or(Path::new("")));
            self.line("file", &[&job.shown.file_name().unwrap_or_default().to_string_lossy()]);
        }
        defines.iter().for_each(|(name, value)| self.line("define", &[name, value]));
        include_dirs.iter().for_each(|dir| self.folder("include_dir", dir));
        self.option("target", *target);
        self.option("optimize", *optimize);
        self.option("debug_info", *debug_info);
        self.option("deny_warnings", *deny_warnings);
        self.option("language", *language);
        entry_point.iter().for_each(|name| self.line("entry_point", &[name]));
        // The others are meant for other shaders, and would be unknown to this one on its own.
        for (name, expression) in constants {
            if artifact.constants.iter().any(|known| known.name == *name) {
                self.line("constant_expr", &[name, expression]);
            }
        }
        self.option("hlsl_compiler", *hlsl_compiler);
        if let Some([b, t, s, u]) = register_shifts.map(|shifts| shifts.map(|n| n.to_string())) {
            self.line("register_shifts", &[&b, &t, &s, &u]);
        }
        compiler_args.iter().for_each(|argument| self.line("compiler_arg", &[argument]));
        for (name, bits) in overrides {
            self.line("override", &[name, &bits.to_string()]);
        }
        self.option("flip_y", *flip_y);
    }

    fn result(&mut self, artifact: &Artifact, binary: &Binary) {
        for constant in &artifact.constants {
            self.line("constant", &[&constant.name, &spelled(constant)]);
        }
        if !binary.notes.is_empty() {
            self.line("notes", &[&binary.notes]);
        }
        self.option("has_code", binary.code.is_empty().then_some(false));
        self.option("fingerprint", Some(fingerprint(artifact, binary)));
    }

    /// A relative folder is written as it is. Any other is the way up from the package to the
    /// folder that holds both, then the [`alias`] of each folder on the way down.
    fn folder(&mut self, key: &str, folder: &Path) {
        if folder.is_relative() && folder.to_str().is_some() {
            return self.line(key, &[&with_slashes(folder)]);
        }
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let (package, folder) = (real(self.package), real(&self.package.join(folder)));
        let shared = package.iter().zip(&folder).take_while(|(a, b)| a == b).count();
        let mut start: PathBuf = package.iter().skip(shared).map(|_| "..").collect();
        let mut aliases = Vec::new();
        for component in folder.components().skip(shared) {
            match component {
                Component::Normal(name) => aliases.push(alias(name)),
                // It is on another drive.
                root => start.push(root),
            }
        }
        self.line(key, &[&start.to_string_lossy(), &aliases.join("/")]);
    }

    fn option(&mut self, key: &str, value: Option<impl Debug>) {
        if let Some(value) = value {
            _ = writeln!(self.text, "{key}\t{value:?}");
        }
    }

    fn line(&mut self, key: &str, values: &[&str]) {
        self.text.push_str(key);
        for value in values {
            self.text.push('\t');
            self.text += &value.replace('%', "%p").replace('\t', "%t").replace('\n', "%n");
        }
        self.text.push('\n');
    }
}
