//! Compiles shaders from `build.rs` and generates Rust types that match them byte for byte.

mod artifact;
mod build;
mod cargo;
mod compile;
mod compiler;
mod digest;
mod files;
mod pattern;
mod threads;
mod words;
mod diagnostic;
mod discover;
mod front;
pub mod ir;
mod link;
mod reflect;
mod scan;
mod support;
mod unit;

pub use build::*;
pub use compiler::{Compiled, CompiledModule, Compiler};
pub use diagnostic::{Diagnostic, Error, Severity};
pub use ir::{Format, Stage};
pub use reflect::{ReflectError, ReflectErrorKind, reflect};
