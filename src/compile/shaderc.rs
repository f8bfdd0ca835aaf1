//! GLSL and HLSL through shaderc, with its optimizer.

mod library;

use super::Request;
use super::include::Includer;
use crate::artifact::{Artifact, Binary};
use crate::build::{Optimize, Options};
use crate::diagnostic::Diagnostic;
use crate::ir::Stage;
use shaderc::{CompileOptions, IncludeType, OptimizationLevel, ResolvedInclude, ShaderKind};
use std::cell::RefCell;
use std::sync::OnceLock;

/// Changes the options that every language shares into those of one.
pub(crate) type Adjust<'a> = &'a dyn Fn(&mut CompileOptions);

/// What identifies the library in a cache key.
pub(crate) fn identity(_options: &Options) -> Result<String, Box<Diagnostic>> {
    static IDENTITY: OnceLock<Result<String, Box<Diagnostic>>> = OnceLock::new();
    IDENTITY.get_or_init(library::fingerprint).clone()
}

pub(super) fn compile_glsl(request: &Request) -> Result<Artifact, Vec<Diagnostic>> {
    compile(request, &|_| {})
}

/// Compiles to one binary, with the request's defines, includes, target, entry point, debug
/// information and optimization.
pub(crate) fn compile(request: &Request, adjust: Adjust) -> Result<Artifact, Vec<Diagnostic>> {
    let (plain, warnings) = run(request, OptimizationLevel::Zero, adjust)?;
    let level = match request.options.optimize.unwrap_or_default() {
        Optimize::None => None,
        Optimize::Performance => Some(OptimizationLevel::Performance),
        Optimize::Size => Some(OptimizationLevel::Size),
    };
    let binary = match level {
        None => Binary { code: plain, ..Binary::default() },
        // The library has no call that only optimizes, so this compiles again.
        Some(level) => {
            let optimize = || run(request, level, adjust).map(|(words, _)| words);
            let code =
                request.cache.map_or_else(optimize, |cache| cache.optimized(&plain, &optimize))?;
            Binary { code, interface: Some(plain), ..Binary::default() }
        }
    };
    Ok(Artifact { binaries: vec![binary], warnings, ..Artifact::default() })
}

/// The words and the warnings of one run of the compiler.
fn run(
    request: &Request,
    level: OptimizationLevel,
    adjust: Adjust,
) -> Result<(Vec<u32>, Vec<Diagnostic>), Vec<Diagnostic>> {
    static COMPILER: OnceLock<shaderc::Result<shaderc::Compiler>> = OnceLock::new();
    let cannot_start = |error: &shaderc::Error| {
        vec![Diagnostic::error(format!("cannot start shaderc: {error}")).in_file(request.path)]
    };
    let compiler = COMPILER.get_or_init(shaderc::Compiler::new).as_ref().map_err(cannot_start)?;
    let includer = RefCell::new(Includer::new(request)?);
    let (name, text) = includer.borrow().shader();

    let mut options = CompileOptions::new().map_err(|error| cannot_start(&error))?;
    let minor = u32::from(request.options.target.unwrap_or_default().minor());
    options.set_target_env(shaderc::TargetEnv::Vulkan, (1 << 22) | (minor << 12));
    options.set_optimization_level(level);
    if request.options.debug_info == Some(true) {
        options.set_generate_debug_info();
    }
    for (name, value) in &request.options.defines {
        options.add_macro_definition(name, Some(value));
    }
    options.set_include_callback(|name, kind, _from, depth| {
        let header = includer.borrow_mut().include(name, kind == IncludeType::Relative, depth);
        let (resolved_name, text) = header.ok_or("refused")?;
        Ok(ResolvedInclude { resolved_name, content: text.to_string() })
    });
    adjust(&mut options);

    let entry_point = request.options.entry_point.as_deref().unwrap_or("main");
    // A stage that is left to the library makes it ask for every include twice.
    let kind = kind(request.stage.unwrap_or(Stage::Vertex));
    let result = compiler.compile_into_spirv(&text, kind, &name, entry_point, Some(&options));
    let mut includer = includer.borrow_mut();
    match result {
        Ok(output) => {
            let warnings = includer.diagnostics(&output.get_warning_messages(), false);
            Ok((output.as_binary().to_vec(), warnings))
        }
        Err(shaderc::Error::CompilationError(_, log)) => Err(includer.diagnostics(&log, true)),
        Err(error) => Err(includer.diagnostics(&error.to_string(), true)),
    }
}

fn kind(stage: Stage) -> ShaderKind {
    match stage {
        Stage::Vertex => ShaderKind::Vertex,
        Stage::TessellationControl => ShaderKind::TessControl,
        Stage::TessellationEvaluation => ShaderKind::TessEvaluation,
        Stage::Geometry => ShaderKind::Geometry,
        Stage::Task => ShaderKind::Task,
        Stage::Mesh => ShaderKind::Mesh,
        Stage::Fragment => ShaderKind::Fragment,
        Stage::Compute => ShaderKind::Compute,
        Stage::RayGeneration => ShaderKind::RayGeneration,
        Stage::Intersection => ShaderKind::Intersection,
        Stage::AnyHit => ShaderKind::AnyHit,
        Stage::ClosestHit => ShaderKind::ClosestHit,
        Stage::Miss => ShaderKind::Miss,
        Stage::Callable => ShaderKind::Callable,
    }
}
