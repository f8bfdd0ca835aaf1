//! Runs the code that `ash(true)` generates. These tests fail without a Vulkan driver and the
//! validation layer.

// The validation layer checks what a comment on each call would promise.
#![allow(clippy::undocumented_unsafe_blocks)]

mod compute;
mod descriptors;
mod device;
mod graphics;
mod modern;
mod package;
mod resources;
mod rig;
mod source;
