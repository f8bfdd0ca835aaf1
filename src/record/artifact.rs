//! An artifact as lines. The words of its modules are kept elsewhere, and the lines refer to them.

use super::{Line, Recipe, read_warning, write_line, write_warning};
use crate::artifact::{Artifact, Binary};
use crate::ir::{Constant, Scalar, Value};

/// Stands for the module of a binary that has only an interface.
const NO_CODE: &str = "-";

const SCALARS: [(Scalar, &str); 15] = [
    (Scalar::Bool, "bool"),
    (Scalar::I8, "i8"),
    (Scalar::U8, "u8"),
    (Scalar::I16, "i16"),
    (Scalar::U16, "u16"),
    (Scalar::I32, "i32"),
    (Scalar::U32, "u32"),
    (Scalar::I64, "i64"),
    (Scalar::U64, "u64"),
    (Scalar::F8E4M3, "f8e4m3"),
    (Scalar::F8E5M2, "f8e5m2"),
    (Scalar::BF16, "bf16"),
    (Scalar::F16, "f16"),
    (Scalar::F32, "f32"),
    (Scalar::F64, "f64"),
];

/// Appends the lines of `artifact`. `refer` takes a module and gives the text that stands for it.
pub(crate) fn write_artifact<'a>(
    out: &mut String,
    artifact: &'a Artifact,
    recipe: &Recipe,
    refer: &mut dyn FnMut(&'a [u32]) -> String,
) {
    let Artifact { binaries, constants, overrides, source, warnings } = artifact;
    for Binary { code, interface, notes } in binaries {
        write_line(out, "  binary", &if code.is_empty() { NO_CODE.into() } else { refer(code) });
        interface.iter().for_each(|words| write_line(out, "    interface", &refer(words)));
        if !notes.is_empty() {
            notes.split('\n').for_each(|line| write_line(out, "    note", line));
        }
    }
    constants.iter().for_each(|constant| write_line(out, "  constant", &constant_text(constant)));
    overrides.iter().for_each(|key| write_line(out, "  override", key));
    source
        .iter()
        .flat_map(|text| text.split('\n'))
        .for_each(|line| write_line(out, "  text", line));
    warnings.iter().for_each(|warning| write_warning(out, warning, &|path| recipe.spell(path)));
}

/// The artifact of `lines`, or `None` if they are not one or `fetch` has no module for a reference.
pub(crate) fn read_artifact(
    lines: &[Line],
    recipe: &Recipe,
    fetch: &mut dyn FnMut(&str) -> Option<Vec<u32>>,
) -> Option<Artifact> {
    let mut artifact = Artifact::default();
    let Artifact { binaries, constants, overrides, source, warnings } = &mut artifact;
    let mut previous = "";
    for line @ (keyword, value) in lines {
        let separator = if previous == *keyword { "\n" } else { "" };
        match *keyword {
            "binary" if value == NO_CODE => binaries.push(Binary::default()),
            "binary" => binaries.push(Binary { code: fetch(value)?, ..Binary::default() }),
            "interface" => binaries.last_mut()?.interface = Some(fetch(value)?),
            "note" => binaries.last_mut()?.notes.extend([separator, value]),
            "constant" => constants.push(constant(value)?),
            "override" => overrides.push(value.to_string()),
            "text" => source.get_or_insert_default().extend([separator, value]),
            _ => read_warning(warnings, line, &|path| recipe.unspell(path))?,
        }
        previous = keyword;
    }
    Some(artifact)
}

/// As in `TINT f32[3] 0x3f800000 0x0 0x0`.
fn constant_text(Constant { name, values, shape }: &Constant) -> String {
    let is_own = |row: &&(Scalar, _)| values.first().is_some_and(|value| value.scalar == row.0);
    let mut text = format!("{name} {}", SCALARS.iter().find(is_own).map_or("", |row| row.1));
    shape.iter().for_each(|len| text += &format!("[{len}]"));
    values.iter().for_each(|value| text += &format!(" {:#x}", value.bits));
    text
}

fn constant(text: &str) -> Option<Constant> {
    let mut words = text.split(' ');
    let (name, mut levels) = (words.next()?, words.next()?.split('['));
    let scalar = levels.next().and_then(|name| SCALARS.iter().find(|row| row.1 == name))?.0;
    let shape: Vec<u32> =
        levels.map(|len| len.strip_suffix(']')?.parse().ok()).collect::<Option<_>>()?;
    let width = if scalar == Scalar::Bool { 1 } else { scalar.size() * 8 };
    let value = |word: &str| {
        let bits = u64::from_str_radix(word.strip_prefix("0x")?, 16).ok()?;
        (bits.checked_shr(width).unwrap_or(0) == 0).then_some(Value { scalar, bits })
    };
    let values: Vec<Value> = words.map(value).collect::<Option<_>>()?;
    let len = shape.iter().try_fold(1_usize, |all, &len| all.checked_mul(len as usize))?;
    let is_whole = len > 0 && len == values.len() && !name.is_empty();
    is_whole.then(|| Constant { name: name.into(), values, shape })
}
