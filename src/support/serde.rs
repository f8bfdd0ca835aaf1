//! Lets serde's derives pass through the wrappers, each of which goes as the value that it holds.

use super::{Address, Bool32, F16, Pad, Padded, RowMajor, TightArray};

macro_rules! serde_as {
    ($([$($generics:tt)*] $ty:ty as $inner:ty: $get:expr, $make:expr;)*) => {$(
        impl<$($generics)*> ::serde::Serialize for $ty
        where
            $inner: ::serde::Serialize,
        {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let get: fn(Self) -> $inner = $get;
                get(*self).serialize(serializer)
            }
        }

        impl<'de, $($generics)*> ::serde::Deserialize<'de> for $ty
        where
            $inner: ::serde::Deserialize<'de>,
        {
            fn deserialize<D: ::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                <$inner as ::serde::Deserialize>::deserialize(from).map($make)
            }
        }
    )*};
}

serde_as! {
    [] Bool32 as bool: bool::from, Self::from;
    [] F16 as u16: |float| float.0, Self;
    [T] Address<T> as u64: Self::get, Self::new;
    [T: Pad<N>, const N: usize] Padded<T, N> as T: |padded| *padded, Self::from;
    [T: Copy] RowMajor<T> as T: |matrix| matrix.rows, |rows| Self { rows };
    [H: Copy, L: Copy] TightArray<H, L> as (H, L):
        |array| (array.head, array.last), |(head, last)| Self { head, last };
}
