//! The generated code, under strict lints. The tests are in `tests/device`.

#![warn(clippy::pedantic, missing_debug_implementations, unsafe_code)]

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
