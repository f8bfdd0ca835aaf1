//! The types that generated code is made of.
//!
//! The files of this module are pasted, one after the other, into the generated file. So they use
//! `core` alone, by full paths, and compile under editions 2021 and 2024. Pasting leaves out their
//! `//!` lines, their `use super::` lines and their serde attributes, each of which must fit on one
//! line.

mod vocabulary;

pub use vocabulary::*;
