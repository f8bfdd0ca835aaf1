//! Compiles shaders from `build.rs` and generates Rust types that match them byte for byte.
//!
//! shaderbind takes GLSL, HLSL, Slang, WGSL and `.spv` files. It checks the stages of each pipeline
//! against each other, and writes one Rust file with the SPIR-V, the bindings, and structs whose
//! layout is the shader's. That file needs no crate at run time.
//!
//! # Getting started
//!
//! Add shaderbind to `[build-dependencies]`, and call it from the `main` of `build.rs`:
//!
//! ```rust,no_run
//! shaderbind::Build::new().dir("shaders").compile();
//! ```
//!
//! Modules follow the files. With `mesh.vert`, `mesh.frag` and `post/blur.comp` in that folder, and
//! `uniform Camera { mat4 view_proj; vec3 eye; }` in the first two:
//!
//! ```rust
//! # #[cfg(false)] { // Only `tests/docs` has the generated file to compile this with.
//! mod shaders {
//!     include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
//! }
//!
//! let words: &[u32] = shaders::mesh::vert::SPIRV;
//! let camera = shaders::mesh::Camera::new([[0.0; 4]; 4], [0.0, 1.0, 5.0]);
//! let bytes: &[u8] = camera.as_bytes();
//! let [x, y, _] = shaders::post::blur::comp::WORKGROUP_SIZE;
//! # }
//! ```
//!
//! The generated items have docs of their own, which `cargo doc --document-private-items` in your
//! crate shows.
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | set macros, includes and the Vulkan version | [`Build::define`], [`Build::include_dir`], [`Build::target`], [`Build::with`] |
//! | generate layout code for a graphics API | [`Build::ash`], [`Build::wgpu`] |
//! | use your own math types, or `Pod` | [`Build::math`], [`Build::map_type`], [`Build::bytemuck`] |
//! | check stages that share no file stem | [`Build::pipeline`] |
//! | say what SPIR-V cannot | [`Build::binding`], [`Build::vertex_format`], [`Build::instance_buffer`] |
//! | compile one source many ways | [`Build::variants`], [`Build::variant`] |
//! | publish a crate that needs no compiler | [`Build::prebuilt`] |
//! | reload shaders in a running program | [`Build::reload`] |
//! | compile or reflect outside a build script | [`Compiler`], [`reflect()`] |
//!
//! The manual is in the package's `docs` folder.
//!
//! # Features
//!
//! | Feature | Adds | Needs |
//! |---|---|---|
//! | `glslang` (default) | GLSL | a C++ compiler |
//! | `shaderc` | GLSL, HLSL and the optimizer, in place of `glslang` | the Vulkan SDK's library, or cmake and Python to build it |
//! | `wgsl` | WGSL, and naga's check of SPIR-V that is meant for wgpu | |
//! | `reload` | the module `reload`, for use in the program | |
//! | `serde` | `Serialize` and `Deserialize` for [`ir`] | |
//! | `cli` | the command `shaderbind inspect` | |
//!
//! With no feature it builds no C++, and takes `.spv` files and a prebuilt folder. An installed
//! `dxc` for HLSL, or `slangc` for Slang, needs no feature.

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
