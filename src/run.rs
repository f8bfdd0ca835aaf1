//! Calls the stages in order.

use crate::artifact::Artifact;
use crate::build::Build;
use crate::diagnostic::{Diagnostic, Error};
use crate::discover::Job;
use crate::memo::{Generated, Memo};
use crate::output::Output;
use crate::probe::Findings;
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
    let mut warnings: Vec<Diagnostic> =
        compiled.iter().flat_map(|(_, artifact)| artifact.warnings.clone()).collect();
    let findings = build.codegen.wgpu.then(|| probe::probe_all(&compiled, &output.workspace()));
    let settings = (&build.rules, &build.codegen, &findings);
    let memo = Memo::new(&output.workspace(), &settings, &compiled);
    let generated = match memo.recall() {
        Some(generated) => generated,
        None => generate(build, &compiled, findings.as_deref(), &memo)
            .map_err(|error| error.after(&warnings))?,
    };
    warnings.extend(generated.warnings);
    let recipes = recipe::write_all(build, &package, &generated.interface.statics, &compiled);
    output.write(generated.interface, &compiled, &recipes)?;
    Ok(warnings)
}

fn generate(
    build: &Build,
    compiled: &[(Job, Artifact)],
    findings: Option<&[Vec<Findings>]>,
    memo: &Memo,
) -> Result<Generated, Error> {
    let mut warnings = Vec::new();
    let units = unit::reflect_all(compiled)?;
    let mut linked = link::link(&units, &build.rules, &mut warnings)?;
    if let Some(findings) = findings {
        link::wgpu::decide(&units, &mut linked, findings)?;
    }
    let lowered = lower::lower(&units, &linked, &build.codegen)?;
    let generated = Generated { interface: emit::emit(&lowered, &build.codegen), warnings };
    memo.remember(&generated, &units);
    Ok(generated)
}
