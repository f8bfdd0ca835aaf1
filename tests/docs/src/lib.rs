//! Every Rust example of the README, the manual and the crate's docs, compiled and never run.
//!
//! An example of `docs/PAGE.md` goes into `frames/PAGE.rs`, if there is one, which declares what the
//! page takes for granted. `build/main.rs` generates the `shaders` of each page.

// Examples show values without using them, and name the features of the reader's crate.
#![allow(dead_code, unexpected_cfgs, unused_imports, unused_mut, unused_unsafe, unused_variables)]
#![allow(clippy::undocumented_unsafe_blocks)]

#[cfg(test)]
mod links;
#[cfg(test)]
mod markdown;

macro_rules! generated {
    ($($page:ident)*) => {$(
        pub mod $page {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($page), ".rs"));
        }
    )*};
}

mod generated {
    generated!(ash migrating reload variants wgpu);
}

type Fallible = Result<(), Box<dyn std::error::Error>>;

/// A value that the reader is taken to have.
fn given<T>() -> T {
    unreachable!("the examples are not run")
}

include!(concat!(env!("OUT_DIR"), "/examples.rs"));
