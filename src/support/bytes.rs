//! What needs `unsafe`, written without a library. `bytes_by_bytemuck.rs` has the same items.

use super::{Address, Bool32, F16, Padding, RowMajor, TightArray};

/// A type that is nothing but its bytes.
///
/// # Safety
///
/// It has no hidden padding and no pointers, and every pattern of bits is a value of it.
pub unsafe trait Pod: Copy + 'static {}

macro_rules! pod {
    ($([$($generics:tt)*] $ty:ty,)*) => {
        // SAFETY: each is a number, or is made of `Pod` types with no gaps between them.
        $(unsafe impl<$($generics)*> Pod for $ty {})*
    };
}

pod! {
    [] u8, [] i8, [] u16, [] i16, [] u32, [] i32, [] u64, [] i64, [] f32, [] f64, [] F16, [] Bool32,
    [T: 'static] Address<T>,
    [T: Pod] RowMajor<T>,
    [T: Pod, const N: usize] [T; N],
    [T: Pod, const N: usize] Padded<T, N>,
    [Head: Pod, Last: Pod] TightArray<Head, Last>,
}

/// A type that can be followed by `N` bytes of padding.
pub trait Pad<const N: usize>: Copy {}

impl<T: Copy, const N: usize> Pad<N> for T {}

/// An array element or a matrix column, and the `N` bytes up to the next one.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Padded<T, const N: usize>(pub(super) T, pub(super) Padding<N>);

impl<T: Pad<N>, const N: usize> From<T> for Padded<T, N> {
    fn from(value: T) -> Self {
        // A gap after the padding would make it no `Pod`.
        const { assert!(size_of::<Self>() == size_of::<T>() + N) };
        Self(value, Padding::zero())
    }
}

impl<T: Pad<N>, const N: usize> ::core::ops::Deref for Padded<T, N> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Pad<N>, const N: usize> ::core::ops::DerefMut for Padded<T, N> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// The bytes of `values`, as the shader reads them.
#[must_use]
pub fn as_bytes<T: Pod>(values: &[T]) -> &[u8] {
    // SAFETY: every byte of a `Pod` is initialized.
    unsafe { ::core::slice::from_raw_parts(values.as_ptr().cast(), size_of_val(values)) }
}

/// Reads a `T` from exactly its bytes, at any alignment.
pub(super) fn read<T: Pod>(bytes: &[u8]) -> T {
    assert_eq!(bytes.len(), size_of::<T>());
    // SAFETY: the bytes are there, and any bytes are a `T`.
    unsafe { bytes.as_ptr().cast::<T>().read_unaligned() }
}

pub(super) fn zeroed<T: Pod>() -> T {
    // SAFETY: any bytes are a `T`.
    unsafe { ::core::mem::zeroed() }
}

/// Turns a file in the target's byte order into aligned words, during compilation.
pub(super) const fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    assert!(bytes.len() == N * 4);
    // SAFETY: the bytes are there, and any bytes are words.
    unsafe { bytes.as_ptr().cast::<[u32; N]>().read_unaligned() }
}
