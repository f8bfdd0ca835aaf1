//! Hashes: SHA-256 to name content, and a quick checksum to notice damage.

use sha2::{Digest as _, Sha256};
use std::fmt;
use std::hash::Hasher;

/// The SHA-256 of some bytes. It displays as 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Digest(pub [u8; 32]);

impl Digest {
    /// Unoptimized, this takes tens of milliseconds for a megabyte.
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let (high, low) = text.split_at_checked(32).filter(|_| text.len() == 64)?;
        let half = |digits| u128::from_str_radix(digits, 16).ok().map(u128::to_be_bytes);
        [half(high)?, half(low)?].as_flattened().try_into().ok().map(Self)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (halves, _) = self.0.as_chunks::<16>();
        write!(f, "{:032x}{:032x}", u128::from_be_bytes(halves[0]), u128::from_be_bytes(halves[1]))
    }
}

/// A 64-bit checksum that stays quick unoptimized. It is no defence against forgery.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let (mut chunks, tail) = bytes.as_chunks::<8>();
    let mut sum = bytes.len() as u64;
    // Each step is a bijection of `sum`, so damage within one chunk always shows.
    while let [chunk, rest @ ..] = chunks {
        sum = (sum ^ u64::from_le_bytes(*chunk)).wrapping_mul(ODD);
        sum ^= sum >> 32;
        chunks = rest;
    }
    tail.iter().fold(sum, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(ODD))
}

/// [`checksum`] as a hasher. The standard one is slow in an unoptimized build.
#[derive(Default)]
pub(crate) struct Checksum(Vec<u8>);

impl Hasher for Checksum {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        checksum(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digest_is_sha_256() {
        assert_eq!(
            Digest::of(b"abc").to_string(),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
        );
    }

    #[test]
    fn any_flipped_bit_or_cut_changes_the_checksum() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut bytes: Vec<u8> = (0..77).map(|_| random.u8(..)).collect();
        let whole = checksum(&bytes);
        for bit in 0..bytes.len() * 8 {
            assert_ne!(checksum(&bytes[..bit / 8]), whole);
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert_ne!(checksum(&bytes), whole);
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
    }
}
