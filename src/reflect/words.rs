//! Splits words into a header and instructions.

use super::error::{MAX_ID_BOUND, ReflectErrorKind::*, Result};
use spirv::{MAGIC_NUMBER, Op};
use std::borrow::Cow;

pub(super) const HEADER_LEN: usize = 5;

/// The words in this machine's byte order, once their header is checked.
pub(super) fn native(words: &[u32]) -> Result<Cow<'_, [u32]>> {
    let words: Cow<[u32]> = match words.first() {
        None => return NotSpirv.error("the module is empty"),
        Some(&MAGIC_NUMBER) => words.into(),
        Some(first) if first.swap_bytes() == MAGIC_NUMBER => {
            words.iter().map(|word| word.swap_bytes()).collect()
        }
        Some(first) => {
            return NotSpirv.error(format!("this is not SPIR-V: it starts with {first:#010x}"));
        }
    };
    if words.len() < HEADER_LEN {
        return Truncated.error("the module ends inside its header");
    }
    match words[3] {
        0..=MAX_ID_BOUND => Ok(words),
        bound => Limit.error(format!("the id bound is {bound}, and SPIR-V allows {MAX_ID_BOUND}")),
    }
}

/// One instruction. Operands are numbered as in the specification's tables: the opcode is word 0.
#[derive(Clone, Copy)]
pub(super) struct Instruction<'a> {
    /// `None` for an opcode that is newer than the `spirv` crate.
    pub op: Option<Op>,
    pub words: &'a [u32],
}

impl<'a> Instruction<'a> {
    /// Stands for the definition of an id that has none.
    pub const ABSENT: Self = Self { op: Some(Op::Nop), words: &[] };

    pub fn read(words: &'a [u32], at: usize) -> Result<Self> {
        let len = (words[at] >> 16) as usize;
        if len == 0 {
            return Corrupt.error(format!("the instruction at word {at} has a length of 0"));
        }
        if len > words.len() - at {
            return Truncated.error(format!("the module ends inside the instruction at word {at}"));
        }
        Ok(Self { op: Op::from_u32(words[at] & 0xffff), words: &words[at..at + len] })
    }

    /// A word, or 0 past the end. No id is 0, so a missing operand names nothing.
    pub fn word(&self, index: usize) -> u32 {
        if index < self.words.len() { self.words[index] } else { 0 }
    }

    pub fn rest(&self, from: usize) -> &'a [u32] {
        if from < self.words.len() { &self.words[from..] } else { &[] }
    }
}

/// The string that `words` start with.
pub(super) fn string(words: &[u32]) -> String {
    let mut bytes = Vec::with_capacity(words.len() * 4);
    while bytes.len() < words.len() * 4 {
        match (words[bytes.len() / 4] >> (bytes.len() % 4 * 8)) as u8 {
            0 => break,
            byte => bytes.push(byte),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The words of the string that `words` start with, and those after it.
pub(super) fn split_string(words: &[u32]) -> (&[u32], &[u32]) {
    let last = words.iter().position(|word| word >> 24 == 0);
    words.split_at(last.map_or(words.len(), |last| last + 1))
}

/// A number for each id, which is 0 until it is set. Pages that are never set take no memory.
pub(super) struct IdMap(Box<[u32]>);

impl IdMap {
    pub fn new(bound: u32) -> Self {
        Self(vec![0; bound as usize].into_boxed_slice())
    }

    pub fn get(&self, id: u32) -> u32 {
        if (id as usize) < self.0.len() { self.0[id as usize] } else { 0 }
    }

    /// Does nothing for an id that cannot exist.
    pub fn set(&mut self, id: u32, value: u32) {
        if id != 0 && (id as usize) < self.0.len() {
            self.0[id as usize] = value;
        }
    }
}
