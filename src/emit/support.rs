//! Pastes the support types into the generated file.

use super::code::{Code, put};
use crate::build::Codegen;
use crate::lower::Lowered;

pub(super) fn print(code: &mut Code, lowered: &Lowered, codegen: &Codegen) {
    let bytes = match codegen.bytemuck {
        true => include_str!("../support/bytes_by_bytemuck.rs"),
        false => include_str!("../support/bytes.rs"),
    };
    for file in [
        include_str!("../support/vocabulary.rs"),
        include_str!("../support/shader.rs"),
        include_str!("../support/pipeline.rs"),
        include_str!("../support/wrappers.rs"),
        bytes,
        include_str!("../support/buffers.rs"),
    ] {
        paste(code, file, codegen);
    }
    if codegen.derives.iter().any(|(_, derive)| super::is_serde(derive)) {
        paste(code, include_str!("../support/serde.rs"), codegen);
    }
    if !codegen.bytemuck {
        let mapped = lowered.types.mappings.iter().filter(|mapping| mapping.is_storable);
        let half = ["::half::f16", "::half::bf16"].into_iter().filter(|_| codegen.half);
        code.gap();
        for path in mapped.map(|mapping| mapping.path.as_str()).chain(half) {
            put!(code, "pod! {{ [] {path}, }}");
        }
    }
    if codegen.ash {
        super::ash::support(code, lowered, codegen);
    }
    if codegen.wgpu {
        super::wgpu::support(code, lowered, codegen);
    }
}

/// Adds one file of [`crate::support`], by the rules that its documentation gives.
pub(super) fn paste(code: &mut Code, file: &str, codegen: &Codegen) {
    code.gap();
    let mut is_in_import = false;
    for text in file.lines() {
        is_in_import |= text.starts_with("use super::");
        match text.as_bytes() {
            _ if is_in_import => is_in_import = !text.ends_with(';'),
            [] => code.gap(),
            [b'/', b'/', b'!', ..] => {}
            [b'#', b'[', b'c', b'f', b'g', b'_', ..] => {
                let derive =
                    text.strip_prefix("#[cfg_attr(test, ").and_then(|rest| rest.strip_suffix(")]"));
                if let (Some(derive), true) = (derive, codegen.bytemuck) {
                    put!(code, "#[{derive}]");
                }
            }
            _ => match text.split_once("// wgpu: ") {
                Some((indent, rest)) if codegen.wgpu => put!(code, "{indent}{rest}"),
                Some(_) => {}
                None => put!(code, "{text}"),
            },
        }
    }
}
