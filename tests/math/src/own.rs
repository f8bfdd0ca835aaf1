//! Types for `map_type`.

use bytemuck::{Pod, Zeroable};

/// A `vec3` that fits anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Point(pub [f32; 3]);

/// A `vec4` that fits at multiples of 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Color(pub [f32; 4]);

/// A `mat3` that fits where columns have no padding.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Basis(pub [[f32; 3]; 3]);

macro_rules! wraps {
    ($($ty:ident: $array:ty),*) => {$(
        impl From<$array> for $ty {
            fn from(array: $array) -> Self {
                Self(array)
            }
        }

        impl From<$ty> for $array {
            fn from(value: $ty) -> Self {
                value.0
            }
        }
    )*};
}

wraps!(Point: [f32; 3], Color: [f32; 4], Basis: [[f32; 3]; 3]);

/// A `vec2` that fits nowhere, and so need not be `Pod`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precise(pub [f64; 2]);

impl From<[f32; 2]> for Precise {
    fn from(array: [f32; 2]) -> Self {
        Self(array.map(f64::from))
    }
}

impl From<Precise> for [f32; 2] {
    #[allow(clippy::cast_possible_truncation)]
    fn from(value: Precise) -> Self {
        value.0.map(|number| number as f32)
    }
}
