//! HLSL, through shaderc and glslang's front end.
//!
//! glslang shifts a `[[vk::binding]]` as it does a register, which dxc does not. So it is given
//! numbers from which the class and the attribute can be read back, and those are then replaced.

use super::bindings::{self, Numbering};
use crate::artifact::Artifact;
use crate::compile::{Files, Request, shaderc as library};
use crate::diagnostic::Diagnostic;
use crate::ir::EntryPoint;
use crate::scan;
use shaderc::{CompileOptions, ResourceKind, SourceLanguage};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The numbers that each class of register has. glslang keeps a binding in 16 bits.
const CLASS_RANGE: u32 = 0x2000;
/// Goes before the number of a `[[vk::binding]]`, and lifts it past the four classes.
const MARK: &str = "0x8000+";

pub(super) fn compile(request: &Request) -> Result<Artifact, Vec<Diagnostic>> {
    let marked = Request { text: &mark(request.text), files: &Marked(request.files), ..*request };
    let mut result = library::compile(&marked, &adjust);
    let diagnostics =
        result.as_mut().map_or_else(|errors| errors, |artifact| &mut artifact.warnings);
    // glslang only warns of this, and writes an empty function.
    if diagnostics.iter().any(|diagnostic| diagnostic.message.contains("Entry point not found")) {
        let name = super::entry_point(request.options);
        let error = Diagnostic::error(format!("the entry point `{name}` is not in this shader"));
        let help = "name the function with `entry_point`; if the file is a header, give it the extension `.hlsli`";
        return Err(vec![error.in_file(request.path).help(help)]);
    }
    diagnostics.iter_mut().for_each(unmark);

    let mut artifact = result?;
    let shifts = bindings::shifts(request.options);
    let numbering = Numbering {
        decode: &|number| {
            let shift = shifts.get((number / CLASS_RANGE) as usize).unwrap_or(&0);
            shift.saturating_add(number % CLASS_RANGE)
        },
        may_alias: |a, b| a == b || a.min(b) >= 4 * CLASS_RANGE,
        moves_globals: true,
        moves_counters: true,
    };
    let reflection = numbering.apply(request, &mut artifact.binaries[0])?;
    artifact.warnings.extend(lost_push_constants(request, &reflection.entry_points[0]));
    Ok(artifact)
}

/// glslang passes over the attribute on a plain struct in silence.
fn lost_push_constants(request: &Request, entry: &EntryPoint) -> Option<Diagnostic> {
    let has_globals = entry.bindings.iter().any(|binding| binding.name == "$Global");
    if !has_globals || entry.push_constants.is_some() {
        return None;
    }
    let code = scan::without_comments(request.text);
    let at = code.find("vk::push_constant")?;
    let declaration = code[at..].split(';').next()?;
    (!declaration.contains("ConstantBuffer") && !declaration.contains("cbuffer")).then(|| {
        Diagnostic::warning("shaderc puts these push constants in the uniform buffer `$Global`")
            .in_file(request.path)
            .at_offset(at, request.text)
            .help("declare them as `ConstantBuffer<T>`, or compile with `dxc`")
    })
}

fn adjust(options: &mut CompileOptions) {
    use ResourceKind::{Buffer, Sampler, Texture, UnorderedAccessView};
    options.set_source_language(SourceLanguage::HLSL);
    options.set_hlsl_io_mapping(true);
    options.set_auto_bind_uniforms(true);
    for (kind, class) in [Buffer, Texture, Sampler, UnorderedAccessView].into_iter().zip(0..) {
        options.set_binding_base(kind, class * CLASS_RANGE);
    }
}

/// This reaches into the definitions of macros too, which is where portable code has the attribute.
fn mark(text: &str) -> String {
    let mut parts = text.split("vk::binding");
    let mut marked = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        marked += "vk::binding";
        match part.split_once('(').filter(|(blanks, _)| blanks.trim().is_empty()) {
            Some((blanks, rest)) => marked.extend([blanks, "(", MARK, rest]),
            None => marked += part,
        }
    }
    marked
}

fn unmark(diagnostic: &mut Diagnostic) {
    let Some(line) = &mut diagnostic.source_line else { return };
    if let Some(column) = &mut diagnostic.column {
        let before: String = line.chars().take(*column as usize - 1).collect();
        *column -= (before.matches(MARK).count() * MARK.len()) as u32;
    }
    *line = line.replace(MARK, "");
}

/// The same files, with their attributes marked.
struct Marked<'a>(&'a dyn Files);

impl Files for Marked<'_> {
    fn read(&self, path: &Path) -> Result<Option<Arc<str>>, Box<Diagnostic>> {
        Ok(self.0.read(path)?.map(|text| mark(&text).into()))
    }

    fn include(
        &self,
        name: &str,
        from: &Path,
        is_quoted: bool,
    ) -> Result<(PathBuf, Arc<str>), Box<Diagnostic>> {
        let (path, text) = self.0.include(name, from, is_quoted)?;
        Ok((path, mark(&text).into()))
    }
}
