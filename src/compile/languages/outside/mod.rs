//! Finds and runs a compiler that is a program of its own.

mod log;
mod mirror;
mod references;

pub(super) use mirror::Mirror;

use super::Request;
use crate::artifact::{Artifact, Binary};
use crate::diagnostic::Diagnostic;
use crate::{cargo, words};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, fs, io};

/// A compiler that may be installed.
pub(super) struct Tool {
    name: &'static str,
    /// The environment variable that gives its path.
    variable: &'static str,
    version_flag: &'static str,
    output_flag: &'static str,
    search: OnceLock<Result<Option<Installed>, Box<Diagnostic>>>,
}

pub(super) static DXC: Tool = Tool {
    name: "dxc",
    variable: "SHADERBIND_DXC",
    version_flag: "--version",
    output_flag: "-Fo",
    search: OnceLock::new(),
};

pub(super) static SLANGC: Tool = Tool {
    name: "slangc",
    variable: "SHADERBIND_SLANGC",
    version_flag: "-v",
    output_flag: "-o",
    search: OnceLock::new(),
};

/// A compiler that has been found, and has run.
#[derive(Clone)]
pub(super) struct Installed {
    program: PathBuf,
    output_flag: &'static str,
    /// Its name and version.
    pub identity: String,
}

impl Tool {
    /// The compiler, if there is one. One that is there and does not run is an error.
    pub fn find(&self) -> Result<Option<&Installed>, Box<Diagnostic>> {
        self.search.get_or_init(|| self.search()).as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    pub fn require(&self) -> Result<&Installed, Box<Diagnostic>> {
        self.find()?.ok_or_else(|| {
            Box::new(
                Diagnostic::error(format!("`{}` is not installed", self.name)).help(self.remedy()),
            )
        })
    }

    pub fn remedy(&self) -> String {
        let Self { name, variable, .. } = self;
        format!("install the Vulkan SDK, put `{name}` on the PATH, or set {variable} to its path")
    }

    fn search(&self) -> Result<Option<Installed>, Box<Diagnostic>> {
        let path_in =
            |variable| cargo::var(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
        let chosen = path_in(self.variable);
        let in_sdk = || {
            let file = format!("{}{}", self.name, env::consts::EXE_SUFFIX);
            Some(path_in("VULKAN_SDK")?.join("bin").join(file)).filter(|path| path.is_file())
        };
        // The system searches the PATH. To read it here would make Cargo rebuild whenever it
        // differs, as it does between an editor and a terminal.
        let mut program = chosen.clone().or_else(in_sdk).unwrap_or_else(|| self.name.into());
        if program.components().count() > 1 {
            // It runs in another folder.
            program = std::path::absolute(&program).unwrap_or(program);
        }
        let cause =
            match Command::new(&program).arg(self.version_flag).stdin(Stdio::null()).output() {
                Ok(output) => {
                    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
                        .into_owned();
                    if output.status.success() {
                        let identity = format!("{} {}", self.name, text.trim());
                        return Ok(Some(Installed {
                            program,
                            output_flag: self.output_flag,
                            identity,
                        }));
                    }
                    format!("{}: {}", output.status, text.trim())
                }
                Err(error) if error.kind() == io::ErrorKind::NotFound && chosen.is_none() => {
                    return Ok(None);
                }
                Err(error) => error.to_string(),
            };
        let error = Diagnostic::error(format!("cannot run `{}`: {cause}", program.display()));
        Err(Box::new(
            error.help(format!("set {} to the path of a `{}` that runs", self.variable, self.name)),
        ))
    }
}

impl Installed {
    /// Compiles with `arguments`, which name the source, and again with `optimizer` if there is one.
    /// The first result is the one to reflect, since an optimizer drops declarations.
    pub fn compile(
        &self,
        request: &Request,
        mirror: &Mirror,
        arguments: &[String],
        optimizer: Option<&str>,
    ) -> Result<Artifact, Vec<Diagnostic>> {
        let (plain, warnings) = self.run(request, mirror, arguments, "-O0")?;
        let (code, interface) = match optimizer {
            Some(level) => (self.run(request, mirror, arguments, level)?.0, Some(plain)),
            None => (plain, None),
        };
        let binary = Binary { code, interface, notes: String::new() };
        Ok(Artifact { binaries: vec![binary], warnings, ..Artifact::default() })
    }

    fn run(
        &self,
        request: &Request,
        mirror: &Mirror,
        arguments: &[String],
        level: &str,
    ) -> Result<(Vec<u32>, Vec<Diagnostic>), Vec<Diagnostic>> {
        let options = request.options;
        let result = mirror.output(level);
        let mut command = Command::new(&self.program);
        command.current_dir(mirror.package()).stdin(Stdio::null());
        command.args(arguments).arg(mirror.argument(request.path)).arg(level);
        for folder in &options.include_dirs {
            command.arg("-I").arg(mirror.argument(folder));
        }
        command.args(options.defines.iter().map(|(name, value)| format!("-D{name}={value}")));
        command.arg(self.output_flag).arg(&result).args(&options.compiler_args);

        let failure = |what: String| {
            Diagnostic::error(format!("`{}` {what}", self.program.display())).in_file(request.path)
        };
        let output =
            command.output().map_err(|error| vec![failure(format!("cannot run: {error}"))])?;
        let text = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
        let mut diagnostics = log::parse(&text, request.path, mirror);
        if output.status.success() {
            diagnostics.retain(|diagnostic| !diagnostic.is_error());
            return match fs::read(&result).ok().and_then(|bytes| words::from_bytes(&bytes)) {
                Some(words) => Ok((words, diagnostics)),
                None => {
                    Err(vec![failure("wrote no SPIR-V".into()).help("check each `compiler_arg`")])
                }
            };
        }
        if !diagnostics.iter().any(Diagnostic::is_error) {
            let mut error = failure(format!("failed ({})", output.status));
            error
                .notes
                .extend(text.lines().filter(|line| !line.is_empty()).take(20).map(Into::into));
            diagnostics.push(error);
        }
        diagnostics.extend_from_slice(&mirror.unreadable);
        Err(diagnostics)
    }
}

/// The arguments that add `shifts` to the `b`, `t`, `s` and `u` registers of every space.
pub(super) fn shift_arguments(shifts: [u32; 4]) -> impl Iterator<Item = String> {
    let classes = ["b", "t", "s", "u"].into_iter().zip(shifts);
    classes
        .flat_map(|(class, shift)| [format!("-fvk-{class}-shift"), shift.to_string(), "all".into()])
}
