//! Real consumers, built by Cargo.

#[path = "../common/mod.rs"]
mod common;

mod consumer;
mod no_compiler;

#[cfg(any(feature = "glslang", feature = "shaderc"))]
#[path = "."]
mod glsl {
    mod accidents;
    mod prebuilt;
    mod rebuilds;
}
