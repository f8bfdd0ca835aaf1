//! WGSL, HLSL and Slang.

#[path = "../common/mod.rs"]
mod common;

#[cfg(any(feature = "wgsl", feature = "shaderc"))]
mod cases;
#[cfg(unix)]
mod dxc;
mod folder;
#[cfg(feature = "shaderc")]
mod hlsl;
mod missing;
mod prebuilt;
mod slang;
#[cfg(feature = "wgsl")]
mod wgsl;
#[cfg(feature = "wgsl")]
mod wgsl_values;

use shaderbind::ir::{EntryPoint, Struct, Type};
use shaderbind::{Compiled, Diagnostic, Error};
use std::ffi::OsStr;
use std::process::Command;

fn entry_points(shader: &Compiled) -> impl Iterator<Item = &EntryPoint> {
    shader.modules().iter().flat_map(|module| &module.reflection.entry_points)
}

#[track_caller]
fn entry<'a>(shader: &'a Compiled, name: &str) -> &'a EntryPoint {
    entry_points(shader).find(|entry| entry.name == name).unwrap()
}

/// Each binding as `name set.binding`.
fn slots(entry: &EntryPoint) -> Vec<String> {
    entry.bindings.iter().map(|b| format!("{} {}.{}", b.name, b.set, b.binding)).collect()
}

#[track_caller]
fn block<'a>(entry: &'a EntryPoint, name: &str) -> &'a Struct {
    match &entry.bindings.iter().find(|binding| binding.name == name).unwrap().contents {
        Some(Type::Struct(block)) => block,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn first_error<T>(result: Result<T, Error>) -> Diagnostic {
    let error = result.err().expect("it compiled");
    error.diagnostics().iter().find(|d| d.severity == shaderbind::Severity::Error).unwrap().clone()
}

/// `path:line:column`, with 0 for what is not known.
fn place(diagnostic: &Diagnostic) -> String {
    let path = diagnostic.path.as_ref().unwrap().to_str().unwrap().replace('\\', "/");
    format!("{path}:{}:{}", diagnostic.line.unwrap_or(0), diagnostic.column.unwrap_or(0))
}

/// Compilers are found once per process. So this runs the calling test again, in a process with
/// these variables and no installed compiler, and returns `true` only there.
#[allow(clippy::disallowed_methods)]
#[track_caller]
fn is_child_with(variables: &[(&str, &OsStr)]) -> bool {
    if std::env::var_os("IS_CHILD").is_some() {
        return true;
    }
    let mut child = Command::new(std::env::current_exe().unwrap());
    child
        .args(["--exact", std::thread::current().name().unwrap()])
        .env("IS_CHILD", "1")
        .env("PATH", "/nowhere");
    for name in ["SHADERBIND_DXC", "SHADERBIND_SLANGC", "VULKAN_SDK"] {
        child.env_remove(name);
    }
    let report = common::succeeded(child.envs(variables.iter().copied()).output().unwrap());
    assert!(report.contains("1 passed"), "{report}");
    false
}
