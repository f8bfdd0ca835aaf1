//! The generated Rust, compiled and run.

#![cfg(any(feature = "glslang", feature = "shaderc"))]

#[path = "../common/mod.rs"]
mod common;

mod assembled;
mod cases;
mod corpus;
mod layouts;
mod mapping;
mod modules;
mod sharing;
mod snapshot;
mod targets;
mod text;
mod variants;

use common::Project;

/// A project of these shaders, built.
#[track_caller]
fn built(shaders: &[(&str, &str)]) -> Project {
    let project = Project::with(shaders);
    project.build().dir("shaders").try_compile().unwrap();
    project
}

/// A compute shader with these declarations and nothing to do.
fn compute(declarations: &str) -> String {
    format!(
        "#version 460
        #extension GL_EXT_scalar_block_layout : require
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        #extension GL_EXT_buffer_reference : require
        {declarations}
        void main() {{}}"
    )
}
