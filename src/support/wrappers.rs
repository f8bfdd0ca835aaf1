//! The types of fields that Rust has no plain type for.

/// A gap in a struct. All gaps are equal, whatever bytes they hold.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(::bytemuck::Pod, ::bytemuck::Zeroable))]
#[repr(transparent)]
pub struct Padding<const N: usize>(pub(super) [u8; N]);

impl<const N: usize> Padding<N> {
    /// A gap of zeros.
    // As a constant it would be made in rustc's memory, however wide it is.
    #[must_use]
    pub const fn zero() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> Default for Padding<N> {
    fn default() -> Self {
        Self::zero()
    }
}

impl<const N: usize> PartialEq for Padding<N> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<const N: usize> Eq for Padding<N> {}

impl<const N: usize> PartialOrd for Padding<N> {
    fn partial_cmp(&self, other: &Self) -> Option<::core::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<const N: usize> Ord for Padding<N> {
    fn cmp(&self, _: &Self) -> ::core::cmp::Ordering {
        ::core::cmp::Ordering::Equal
    }
}

impl<const N: usize> ::core::hash::Hash for Padding<N> {
    fn hash<H: ::core::hash::Hasher>(&self, _: &mut H) {}
}

/// A matrix that memory holds row by row. The struct's `new` and setter take ordinary columns.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[cfg_attr(test, derive(::bytemuck::Pod, ::bytemuck::Zeroable))]
#[repr(transparent)]
pub struct RowMajor<Rows> {
    /// The rows.
    pub rows: Rows,
}

/// An array whose last element has no padding, because the next member lies there. The struct's
/// `new` and setter take an ordinary array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(::bytemuck::Pod, ::bytemuck::Zeroable))]
#[repr(C, packed)]
pub struct TightArray<Head, Last> {
    /// All elements but the last.
    pub head: Head,
    /// The last element.
    pub last: Last,
}

/// A `bool` of four bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(test, derive(::bytemuck::Pod, ::bytemuck::Zeroable))]
#[repr(transparent)]
pub struct Bool32(pub u32);

impl From<bool> for Bool32 {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

impl From<Bool32> for bool {
    fn from(value: Bool32) -> Self {
        value.0 != 0
    }
}

/// A `float16_t`, as its bits. With `half(true)` in the build script, `half::f16` takes its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(::bytemuck::Pod, ::bytemuck::Zeroable))]
#[repr(transparent)]
pub struct F16(pub u16);

/// The device address of a `T`.
// Behind `fn`, rustc does not follow a chain of addresses to see whether it is `Send`.
#[cfg_attr(test, derive(::bytemuck::Pod, ::bytemuck::Zeroable))]
#[repr(transparent)]
pub struct Address<T>(u64, ::core::marker::PhantomData<fn() -> T>);

impl<T> Address<T> {
    /// The address of nothing.
    pub const NULL: Self = Self::new(0);

    /// Takes what `vkGetBufferDeviceAddress` gave, plus any offset.
    #[must_use]
    pub const fn new(address: u64) -> Self {
        Self(address, ::core::marker::PhantomData)
    }

    /// The address as a number.
    #[must_use]
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The same address, of another type.
    #[must_use]
    pub const fn cast<U>(self) -> Address<U> {
        Address::new(self.0)
    }
}

impl<T> Clone for Address<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Address<T> {}

impl<T> Default for Address<T> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<T> PartialEq for Address<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Address<T> {}

impl<T> PartialOrd for Address<T> {
    fn partial_cmp(&self, other: &Self) -> Option<::core::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Address<T> {
    fn cmp(&self, other: &Self) -> ::core::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> ::core::hash::Hash for Address<T> {
    fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> ::core::fmt::Debug for Address<T> {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        write!(f, "Address({:#x})", self.0)
    }
}

impl<T> From<u64> for Address<T> {
    fn from(address: u64) -> Self {
        Self::new(address)
    }
}
