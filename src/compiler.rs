//! Compiles one shader, outside a build script.

use crate::build::Options;
use crate::diagnostic::{Diagnostic, Error};
use crate::discover::{Candidate, Job};
use crate::files::Package;
use crate::front;
use crate::ir::{Constant, Reflection};
use std::path::{Path, PathBuf};

/// Compiles and reflects single shaders, in any program. It caches nothing and writes nothing.
/// In a build script it has Cargo watch the files that it reads.
///
/// ```
/// # #[cfg(any(feature = "glslang", feature = "shaderc"))] {
/// let text = "#version 450\nlayout(local_size_x = SIZE) in;\nvoid main() {}";
/// let shader = shaderbind::Compiler::new().define("SIZE", 64).compile_source("fill.comp", text)?;
///
/// assert_eq!(shader.spirv()[0], 0x0723_0203);
/// assert_eq!(shader.reflection().entry_points[0].name, "main");
/// # }
/// # Ok::<(), shaderbind::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Compiler {
    pub(crate) options: Options,
    base_dir: Option<PathBuf>,
}

impl Compiler {
    /// A compiler with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the folder that relative paths start from. It is the current one by default.
    pub fn base_dir(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.base_dir = Some(path.as_ref().into());
        self
    }

    /// Compiles a source, or reads a `.spv`. Its name gives the language and the stage.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, does not compile, or has no entry point.
    pub fn compile_file(&self, path: impl AsRef<Path>) -> Result<Compiled, Error> {
        let package = self.package();
        self.compile(Candidate::file(&package, path.as_ref()), &package)
    }

    /// Compiles text as if it were the file `name`.
    ///
    /// # Errors
    ///
    /// If it does not compile, or has no entry point.
    pub fn compile_source(&self, name: &str, text: &str) -> Result<Compiled, Error> {
        self.compile(Candidate::source(name, text.into()), &self.package())
    }

    fn package(&self) -> Package {
        Package::new(self.base_dir.as_deref().unwrap_or(Path::new(".")), None)
    }

    fn compile(&self, candidate: Candidate, package: &Package) -> Result<Compiled, Error> {
        Compiled::new(candidate.alone(self.options.clone(), package)?, package)
    }
}

/// A compiler with the [options](Compiled::options) of an earlier compile.
impl From<Options> for Compiler {
    fn from(options: Options) -> Self {
        Self { options, base_dir: None }
    }
}

/// A compiled shader: its words, its interface, and what it was compiled from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Compiled {
    /// Never empty.
    modules: Vec<CompiledModule>,
    constants: Vec<Constant>,
    wgsl: Option<String>,
    warnings: Vec<Diagnostic>,
    path: PathBuf,
    files: Vec<PathBuf>,
    options: Options,
}

/// One SPIR-V module of a [`Compiled`] shader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CompiledModule {
    /// The words, in this machine's byte order.
    pub spirv: Vec<u32>,
    /// The interface, which the optimizer does not change.
    pub reflection: Reflection,
}

impl Compiled {
    /// Compiles a job. Whether or not that fails, `package` then knows each path that mattered.
    pub(crate) fn new(job: Job, package: &Package) -> Result<Self, Error> {
        let (artifact, reads) = front::compile_one(&job, package)?;
        let mut modules = Vec::new();
        for binary in artifact.binaries {
            let reflection = binary.reflect(&job.shown)?;
            modules.push(CompiledModule { spirv: binary.code, reflection });
        }
        if modules.is_empty() {
            let error =
                Diagnostic::error("this file has no entry point, so it can only be a header");
            return Err(error.in_file(job.shown).into());
        }
        let own = job.text.is_none().then_some(&job.shown);
        let others = reads.iter().filter(|read| read.1.is_some()).map(|read| &read.0);
        let others = others.filter(|path| Some(*path) != own);
        Ok(Self {
            modules,
            constants: artifact.constants,
            wgsl: artifact.source,
            warnings: artifact.warnings,
            files: own.into_iter().chain(others).map(|path| package.root.join(path)).collect(),
            path: job.shown,
            options: job.options,
        })
    }

    /// The words of the first module, which for GLSL and HLSL is the only one.
    pub fn spirv(&self) -> &[u32] {
        &self.modules[0].spirv
    }

    /// The interface of the first module.
    pub fn reflection(&self) -> &Reflection {
        &self.modules[0].reflection
    }

    /// Every module. WGSL gives one for each entry point.
    pub fn modules(&self) -> &[CompiledModule] {
        &self.modules
    }

    /// The values of the [constants](Compiler::constant) that were asked for.
    pub fn constants(&self) -> &[Constant] {
        &self.constants
    }

    /// The checked source of a WGSL shader.
    pub fn wgsl(&self) -> Option<&str> {
        self.wgsl.as_deref()
    }

    /// What the compiler warned of.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The path or name of the source, as diagnostics show it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The absolute path of each file that was read: the source, then what it includes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The options that it was compiled with.
    pub fn options(&self) -> &Options {
        &self.options
    }
}
