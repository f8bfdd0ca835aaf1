//! The items of `bytes.rs`, with no `unsafe`.

pub use ::bytemuck::Pod;

/// A type that the shaders follow with `N` bytes of padding.
///
/// bytemuck derives `Pod` for no generic struct of two fields, so each such pair has a struct of
/// its own, which [`Padded`] wraps.
pub trait Pad<const N: usize>: Pod {
    /// The value, then the padding.
    type Slot: Pod;
}

/// An array element or a matrix column, and the `N` bytes up to the next one.
#[derive(Clone, Copy, ::bytemuck::Pod, ::bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Padded<T, const N: usize>(pub(super) T::Slot)
where
    T: Pad<N>;

impl<T: Pad<N>, const N: usize> From<T> for Padded<T, N> {
    fn from(value: T) -> Self {
        let mut padded: Self = zeroed();
        *padded = value;
        padded
    }
}

impl<T: Pad<N>, const N: usize> ::core::ops::Deref for Padded<T, N> {
    type Target = T;

    fn deref(&self) -> &T {
        ::bytemuck::from_bytes(&::bytemuck::bytes_of(&self.0)[..size_of::<T>()])
    }
}

impl<T: Pad<N>, const N: usize> ::core::ops::DerefMut for Padded<T, N> {
    fn deref_mut(&mut self) -> &mut T {
        ::bytemuck::from_bytes_mut(&mut ::bytemuck::bytes_of_mut(&mut self.0)[..size_of::<T>()])
    }
}

/// The bytes of `values`, as the shader reads them.
#[must_use]
pub fn as_bytes<T: Pod>(values: &[T]) -> &[u8] {
    ::bytemuck::cast_slice(values)
}

/// Reads a `T` from exactly its bytes, at any alignment.
pub(super) fn read<T: Pod>(bytes: &[u8]) -> T {
    ::bytemuck::pod_read_unaligned(bytes)
}

pub(super) fn zeroed<T: Pod>() -> T {
    ::bytemuck::Zeroable::zeroed()
}

/// Turns a file in the target's byte order into aligned words, during compilation.
pub(super) const fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    // With its feature `must_cast`, bytemuck has a function that hides the slow one below.
    #[allow(unused_imports, clippy::wildcard_imports)]
    use ::bytemuck::*;
    assert!(bytes.len() == N * 4);
    must_cast(*bytes.as_chunks::<4>().0.first_chunk::<N>().unwrap())
}

const fn must_cast<const N: usize>(bytes: [[u8; 4]; N]) -> [u32; N] {
    let mut words = [0; N];
    let mut i = 0;
    while i < N {
        words[i] = u32::from_ne_bytes(bytes[i]);
        i += 1;
    }
    words
}
