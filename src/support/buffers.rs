//! What the generated structs have in common.

use super::{Pad, Padded, Pod, as_bytes, read};

impl<T: Pad<N> + Default, const N: usize> Default for Padded<T, N> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: Pad<N> + PartialEq, const N: usize> PartialEq for Padded<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Pad<N> + Eq, const N: usize> Eq for Padded<T, N> {}

impl<T: Pad<N> + PartialOrd, const N: usize> PartialOrd for Padded<T, N> {
    fn partial_cmp(&self, other: &Self) -> Option<::core::cmp::Ordering> {
        (**self).partial_cmp(other)
    }
}

impl<T: Pad<N> + Ord, const N: usize> Ord for Padded<T, N> {
    fn cmp(&self, other: &Self) -> ::core::cmp::Ordering {
        (**self).cmp(other)
    }
}

impl<T: Pad<N> + ::core::hash::Hash, const N: usize> ::core::hash::Hash for Padded<T, N> {
    fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl<T: Pad<N> + ::core::fmt::Debug, const N: usize> ::core::fmt::Debug for Padded<T, N> {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        (**self).fmt(f)
    }
}

/// A buffer has too few bytes for what was to be written or read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooShort {
    /// The bytes that it has.
    pub len: usize,
    /// The bytes that it needs.
    pub needed: usize,
}

impl ::core::fmt::Display for TooShort {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        write!(f, "the buffer has {} bytes and needs {}", self.len, self.needed)
    }
}

impl ::core::error::Error for TooShort {}

/// Reads a `T` from the start of `buffer`, at any alignment.
///
/// # Errors
///
/// If `buffer` is shorter than a `T`.
pub fn from_bytes<T: Pod>(buffer: &[u8]) -> Result<T, TooShort> {
    let (len, needed) = (buffer.len(), size_of::<T>());
    buffer.get(..needed).map(read).ok_or(TooShort { len, needed })
}

pub(super) fn bytes_of<T: Pod>(value: &T) -> &[u8] {
    as_bytes(::core::slice::from_ref(value))
}

/// Writes a block's head, then `elements` as `store` lays each out.
pub(super) fn write_block<Head: Pod, Element: Copy, Stored: Pod>(
    head: &Head,
    elements: &[Element],
    store: impl Fn(Element) -> Stored,
    buffer: &mut [u8],
) -> Result<usize, TooShort> {
    let (len, stride) = (buffer.len(), size_of::<Stored>());
    let needed = elements.len().saturating_mul(stride).saturating_add(size_of::<Head>());
    let buffer = buffer.get_mut(..needed).ok_or(TooShort { len, needed })?;
    let (start, rest) = buffer.split_at_mut(size_of::<Head>());
    start.copy_from_slice(bytes_of(head));
    for (bytes, element) in rest.chunks_exact_mut(stride).zip(elements) {
        bytes.copy_from_slice(bytes_of(&store(*element)));
    }
    Ok(needed)
}

/// Reads a block's head, and as many elements as the rest of `buffer` holds.
pub(super) fn read_block<'a, Head: Pod, Element, Stored: Pod>(
    buffer: &'a [u8],
    load: impl Fn(Stored) -> Element + 'a,
) -> Result<(Head, impl ExactSizeIterator<Item = Element> + 'a), TooShort> {
    let head = from_bytes(buffer)?;
    let elements = buffer[size_of::<Head>()..].chunks_exact(size_of::<Stored>());
    Ok((head, elements.map(move |bytes| load(read(bytes)))))
}

/// Shows a struct. `names` holds its own name and those of its fields, with spaces between them.
pub(super) fn show(
    f: &mut ::core::fmt::Formatter<'_>,
    names: &str,
    fields: &[&dyn ::core::fmt::Debug],
) -> ::core::fmt::Result {
    let mut names = names.split(' ');
    let mut shown = f.debug_struct(names.next().unwrap_or_default());
    for (name, field) in names.zip(fields) {
        _ = shown.field(name, field);
    }
    shown.finish()
}
