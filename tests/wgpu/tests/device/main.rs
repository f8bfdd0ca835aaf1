//! The generated code on a real device, which every test needs, and the shaders that are refused.

#![allow(clippy::disallowed_methods)]

mod compute;
mod draw;
mod everything;
mod gpu;
mod layouts;
mod options;
mod refusals;
mod sizes;
