//! SPIR-V words to bytes and back, at the speed of a copy in an unoptimized build.

use std::borrow::Cow;

/// The little-endian bytes of `words`.
pub(crate) fn to_bytes(words: &[u32]) -> Cow<'_, [u8]> {
    if cfg!(target_endian = "big") {
        return words.iter().flat_map(|word| word.to_le_bytes()).collect();
    }
    // SAFETY: this is the memory of `words`, all of it is initialized, and bytes need no alignment.
    Cow::Borrowed(unsafe { std::slice::from_raw_parts(words.as_ptr().cast(), size_of_val(words)) })
}

/// The words of a module in either byte order, or `None` if the bytes are not a whole number of
/// words that begins with the magic number.
pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Vec<u32>> {
    if !bytes.len().is_multiple_of(4) {
        return None;
    }
    let mut words = vec![0_u32; bytes.len() / 4];
    // SAFETY: `words` is a new allocation of exactly `bytes.len()` bytes, and any bits are a `u32`.
    unsafe { bytes.as_ptr().copy_to_nonoverlapping(words.as_mut_ptr().cast(), bytes.len()) };
    if words.first()?.swap_bytes() == spirv::MAGIC_NUMBER {
        words.iter_mut().for_each(|word| *word = word.swap_bytes());
    }
    (words[0] == spirv::MAGIC_NUMBER).then_some(words)
}
