//! The generated code, for each choice of vector and matrix types.

#![no_std]
#![warn(clippy::pedantic, missing_debug_implementations)]

pub mod own;
#[cfg(test)]
mod tests;

pub use bare::arrays::scene;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/types.md")]
struct Manual;

macro_rules! builds {
    ($prefix:literal: $($name:ident)*) => {$(
        #[doc = concat!("With `", stringify!($name), "`.")]
        pub mod $name {
            include!(concat!(env!("OUT_DIR"), "/", $prefix, "_", stringify!($name), ".rs"));
        }
    )*};
}

/// With `bytemuck(false)`.
pub mod bare {
    builds!("bare": arrays glam nalgebra mint own);
}

/// With `bytemuck(true)`.
pub mod pod {
    #![forbid(unsafe_code)]

    builds!("pod": arrays glam nalgebra mint own);
}
