//! Calls the stages in order.

use crate::build::Build;
use crate::diagnostic::{Diagnostic, Error};
use crate::output::Output;
use crate::{cargo, emit, front, link, lower, probe, recipe, unit};

/// Does the whole build, and gives its warnings.
pub(crate) fn run(build: &Build) -> Result<Vec<Diagnostic>, Error> {
    let package = build.package_dir.clone().or_else(cargo::package_dir);
    let out_dir = build.out_dir.clone().or_else(cargo::out_dir);
    let (Some(package), Some(out_dir)) = (package, out_dir) else {
        let help = "call it from `build.rs`, set `package_dir` and `out_dir`, or use `Compiler`";
        return Err(Diagnostic::error("`Build` was run outside a build script").help(help).into());
    };
    let output = Output::new(&out_dir, build.file_name.as_deref())?;

    let compiled = front::compile_all(&build.inputs, &package, &output.workspace())?;
    let mut warnings =
        compiled.iter().flat_map(|(_, artifact)| artifact.warnings.clone()).collect();
    let mut units = unit::reflect_all(&compiled)?;
    let mut linked = link::link(&units, &build.rules, &mut warnings)?;
    if build.codegen.wgpu {
        let findings = probe::probe_all(&compiled, &output.workspace());
        lower::wgpu::decide(&mut units, &mut linked, &findings)?;
    }
    let lowered = lower::lower(&units, &linked, &build.codegen)?;
    let interface = emit::emit(&lowered, &build.codegen);
    let recipes = recipe::write_all(build, &package, &interface.statics, &compiled);
    output.write(interface, &compiled, &recipes)?;
    Ok(warnings)
}
