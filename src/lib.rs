//! Compiles shaders from `build.rs` and generates Rust types that match them byte for byte.

mod artifact;
mod build;
mod cache;
mod cargo;
mod compile;
mod compiler;
mod diagnostic;
mod digest;
mod discover;
mod emit;
mod files;
mod front;
pub mod ir;
mod link;
mod lower;
mod memo;
mod output;
mod pattern;
mod prebuilt;
mod probe;
mod recipe;
mod record;
mod reflect;
#[cfg(feature = "reload")]
pub mod reload;
mod run;
mod scan;
mod sort;
mod support;
mod threads;
mod unit;
mod words;

pub use build::*;
pub use compiler::{Compiled, CompiledModule, Compiler};
pub use diagnostic::{Diagnostic, Error, Severity};
pub use ir::{Format, Stage};
pub use reflect::{ReflectError, ReflectErrorKind, reflect};
