//! Prints the statics that hold the binaries.
//!
//! They are apart from the rest, so that an edit which keeps a shader's interface changes nothing
//! else. Each is a static of its own: the linker drops it if it is not reached, and never has it
//! twice.

use super::code::{Code, docs, open, put};
use crate::lower::bare;

/// A static of the module `_binaries`.
pub(crate) struct Embedded {
    pub name: String,
    pub contents: Contents,
}

pub(crate) enum Contents {
    /// A file of this many words, by its path from the generated file.
    Words(String, usize),
    /// A file of text.
    Text(String),
    /// The same as another static.
    Same(String),
}

/// The static that holds the words of the module at `path`.
pub(super) fn name(path: &[String]) -> String {
    path.iter().map(|name| bare(name)).collect::<Vec<_>>().join("__").to_ascii_uppercase()
}

/// The static that holds the source beside these words. No name of words has a small letter.
pub(crate) fn source_name(words: &str) -> String {
    format!("{words}_wgsl")
}

pub(crate) fn print(statics: &[Embedded]) -> String {
    let mut code = Code::default();
    put!(
        code,
        "\n#[allow(dead_code, long_running_const_eval, nonstandard_style, unreachable_pub, unused_imports)]"
    );
    open!(code, "mod _binaries {{");
    put!(code, "use super::_support::words;");
    code.gap();
    for Embedded { name, contents } in statics {
        match contents {
            Contents::Words(file, len) => {
                docs!(code, "The shader's SPIR-V.");
                put!(
                    code,
                    "pub static {name}: &[u32] = &words::<{len}>(include_bytes!({file:?}));"
                );
            }
            Contents::Text(file) => {
                docs!(code, "The shader's WGSL, as it was checked.");
                put!(code, "pub static {name}: &str = include_str!({file:?});");
            }
            Contents::Same(other) => put!(code, "pub use self::{other} as {name};"),
        }
    }
    code.close("}");
    code.text
}
