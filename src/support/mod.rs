//! The types that generated code is made of.
//!
//! The files of this module are pasted, one after the other, into the generated file. So they use
//! `core` alone, by full paths, and compile under editions 2021 and 2024. Pasting leaves out their
//! `//!` lines, their `use super::` lines and their `cfg_attr` lines, each of which must fit on one
//! line, except that a `cfg_attr(test, …)` takes effect under `bytemuck(true)`. A line that
//! starts with `// wgpu: ` is pasted without that under `wgpu(true)`, and is otherwise left out.
//!
//! The crate itself needs only the vocabulary. The rest is compiled with the tests, for the lints,
//! except the `wgpu*.rs` files, which `tests/wgpu` compiles and lints as a user does.

mod vocabulary;

pub use vocabulary::*;

#[cfg(test)]
#[allow(dead_code, unused_imports)]
#[warn(clippy::pedantic)]
#[path = "."]
mod pasted {
    mod ash;
    mod buffers;
    mod bytes;
    mod bytes_by_bytemuck;
    mod pipeline;
    #[cfg(feature = "serde")]
    mod serde;
    mod shader;
    mod wrappers;

    use super::*;
    use {buffers::*, bytes::*, pipeline::*, shader::*, wrappers::*};
}
