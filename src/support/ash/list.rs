//! The arrays that Vulkan's infos point to.

/// A slice that owns its elements. It allocates only if there are more than `N`.
#[derive(Clone)]
pub struct ShortList<T, const N: usize = 16> {
    len: usize,
    inline: [T; N],
    spilled: ::std::vec::Vec<T>,
}

impl<T: Copy + Default, const N: usize> ShortList<T, N> {
    pub(super) fn new() -> Self {
        Self { len: 0, inline: [T::default(); N], spilled: ::std::vec::Vec::new() }
    }

    pub(super) fn of(values: impl Iterator<Item = T>) -> Self {
        let mut list = Self::new();
        values.for_each(|value| list.push(value));
        list
    }

    pub(super) fn push(&mut self, value: T) {
        if self.len == N {
            self.spilled.extend_from_slice(&self.inline);
        }
        match self.inline.get_mut(self.len) {
            Some(free) => *free = value,
            None => self.spilled.push(value),
        }
        self.len += 1;
    }
}

impl<T, const N: usize> ::core::ops::Deref for ShortList<T, N> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.inline.get(..self.len).unwrap_or(&self.spilled)
    }
}

impl<T: ::core::fmt::Debug, const N: usize> ::core::fmt::Debug for ShortList<T, N> {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        (**self).fmt(f)
    }
}

/// The length of `values` as Vulkan counts it.
pub(super) fn vk_len<T>(values: &[T]) -> u32 {
    u32::try_from(values.len()).expect("Vulkan takes no array this long")
}
