//! The generated code, under the strictest lints that a user may have.
//!
//! A bind group needs every resource, each of its own kind, and one offset per dynamic buffer:
//!
//! ```
//! use wgpu_consumer::shaders::wgsl::{sprites, sum};
//!
//! fn right(image: &wgpu::TextureView, linear: &wgpu::Sampler, pass: &mut wgpu::ComputePass) {
//!     _ = sprites::Group0 { image, linear };
//!     _ = |group: sum::Group2, device, parts| group.create(device, parts).bind_at(pass, [256]);
//!     _ = sum::Overrides { width: 4, extra: None, negate: None };
//! }
//! ```
//!
//! ```compile_fail,E0063
//! fn missing(image: &wgpu::TextureView) {
//!     _ = wgpu_consumer::shaders::wgsl::sprites::Group0 { image };
//! }
//! ```
//!
//! ```compile_fail,E0308
//! fn wrong_kind(image: &wgpu::TextureView) {
//!     _ = wgpu_consumer::shaders::wgsl::sprites::Group0 { image, linear: image };
//! }
//! ```
//!
//! ```compile_fail,E0599
//! use wgpu_consumer::shaders::wgsl::sum;
//!
//! fn no_offset(pass: &mut wgpu::ComputePass) {
//!     _ = |group: sum::Group2, device, parts| group.create(device, parts).bind(pass);
//! }
//! ```
//!
//! An override with no default has to be given:
//!
//! ```compile_fail,E0277
//! let _: wgpu_consumer::shaders::wgsl::sum::Overrides = Default::default();
//! ```

#![forbid(unsafe_code)]
#![deny(warnings)]
#![warn(clippy::pedantic, missing_debug_implementations, rust_2018_idioms, trivial_numeric_casts)]

/// The shaders of `shaders/`.
pub mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

/// The shaders of the folder that `SHADERBIND_CORPUS` names, or else of `shaders/glsl`.
pub mod corpus {
    include!(concat!(env!("OUT_DIR"), "/corpus.rs"));
}

include!(concat!(env!("OUT_DIR"), "/index.rs"));
