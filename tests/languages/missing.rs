//! A compiler that is not there is an error that says what to add.

use crate::common::Project;
use crate::{first_error, is_child_with};
use shaderbind::{Compiler, HlslCompiler};

#[test]
fn slang_without_slangc() {
    if is_child_with(&[]) {
        let project = Project::with(&[("a.slang", "")]);
        let error = first_error(project.build().dir("shaders").try_compile());
        assert_eq!(error.message, "`slangc` is not installed");
        assert!(error.path.unwrap().ends_with("a.slang"));
        assert!(error.help.unwrap().contains("SHADERBIND_SLANGC"));
    }
}

#[test]
fn dxc_that_is_chosen() {
    if is_child_with(&[]) {
        let result =
            Compiler::new().hlsl_compiler(HlslCompiler::Dxc).compile_source("a.comp.hlsl", "");
        assert_eq!(first_error(result).message, "`dxc` is not installed");
    }
}

#[test]
fn a_variable_that_names_nothing_is_not_passed_over() {
    if is_child_with(&[("SHADERBIND_DXC", "nowhere/dxc".as_ref())]) {
        let error = first_error(Compiler::new().compile_source("a.comp.hlsl", ""));
        assert!(
            error.message.starts_with("cannot run") && error.message.contains("nowhere"),
            "{error}"
        );
    }
}

#[test]
#[cfg(not(feature = "shaderc"))]
fn hlsl_with_neither_compiler() {
    if is_child_with(&[]) {
        let error = first_error(Compiler::new().compile_source("a.comp.hlsl", ""));
        assert_eq!(error.message, "HLSL needs an installed `dxc`, or the feature `shaderc`");
    }
}

#[test]
#[cfg(not(feature = "wgsl"))]
fn wgsl_without_its_feature() {
    let error = first_error(Compiler::new().compile_source("a.wgsl", ""));
    assert_eq!(error.message, "WGSL needs the feature `wgsl`");
}
