//! Puts back what a compiler knew of the source and SPIR-V does not hold.
//!
//! Notes are committed with prebuilt binaries, so their format only ever grows. Each line is a
//! keyword and its operands, with `-` for one that is absent. `docs/languages.md` lists them.

mod types;

use crate::ir::{
    Access, Array, Binding, EntryPoint, Format, Reflection, Scalar, SpecConstant, Type, Value,
};
use crate::sort::Order;
use std::collections::HashMap;
use std::str::{FromStr, SplitAsciiWhitespace};
use std::sync::Arc;
use types::Structs;

/// Applies [`Binary::notes`](crate::artifact::Binary::notes). The error says what is wrong with them.
pub(crate) fn amend(reflection: &mut Reflection, notes: &str) -> Result<(), String> {
    if notes.is_empty() {
        return Ok(());
    }
    let [entry] = &mut reflection.entry_points[..] else {
        return Err("the notes are for a module with one entry point".into());
    };
    let mut amender = Amender::new(entry);
    for (index, line) in notes.lines().enumerate() {
        amender.line(line).map_err(|fault| format!("line {} of the notes: {fault}", index + 1))?;
    }
    // Those without an id stay in the order of their declaration.
    entry.spec_constants.order_by_key(|constant| (constant.id.is_none(), constant.id));
    Ok(())
}

struct Amender<'a> {
    entry: &'a mut EntryPoint,
    structs: Structs,
    /// Indices by name.
    bindings: HashMap<String, usize>,
    variables: HashMap<String, usize>,
}

impl<'a> Amender<'a> {
    fn new(entry: &'a mut EntryPoint) -> Self {
        let bindings = entry.bindings.iter().map(|binding| binding.name.clone()).zip(0..).collect();
        let resources = entry.variables.iter().zip(0..).filter(|(variable, _)| {
            use crate::ir::StorageClass::{PushConstant, StorageBuffer, Uniform, UniformConstant};
            matches!(variable.class, Uniform | UniformConstant | StorageBuffer | PushConstant)
        });
        let variables = resources.map(|(variable, index)| (variable.name.clone(), index)).collect();
        Self { entry, structs: Structs::default(), bindings, variables }
    }

    fn line(&mut self, line: &str) -> Result<(), String> {
        if let Some(rest) = line.strip_prefix("struct ") {
            return self.structs.declare(rest);
        }
        let mut words = Words::of(line);
        match (words.word()?, words.word()?) {
            ("buffer", name) => {
                let ty = self.structs.read(&mut words)?;
                self.buffer(name, ty)?;
            }
            ("immediates", name) => {
                let ty = self.structs.read(&mut words)?;
                let size = ty.size().and_then(|_| ty.strided_size().checked_next_multiple_of(4));
                let block =
                    self.entry.push_constants.as_mut().ok_or("there are no push constants")?;
                (block.offset, block.size) = (0, size.ok_or("immediates must have a size")?);
                block.contents = ty.clone();
                self.retype(name, false, ty);
            }
            ("comparison", name) => self.binding(name)?.is_comparison = true,
            ("external", name) => {
                let is_array = self.binding(name)?.is_array;
                self.retype(name, is_array, Type::Opaque("texture_external".into()));
            }
            ("format", name) => {
                let format = Format::B8G8R8A8_UNORM;
                let format = words.choice(&[(format.name(), format)])?;
                self.binding(name)?.image.as_mut().ok_or("that is not an image")?.format =
                    Some(format);
            }
            ("access", name) => {
                self.binding(name)?.access = words.choice(&[
                    ("read", Access::ReadOnly),
                    ("write", Access::WriteOnly),
                    ("read_write", Access::ReadWrite),
                ])?;
            }
            ("override", name) => {
                let (id, scalar) = (words.optional_number()?, words.scalar()?);
                let text = words.word()?;
                let bits = match text {
                    "required" | "-" => 0,
                    text => bits(scalar, text).ok_or(format!("`{text}` is no `{scalar}`"))?,
                };
                let default = Value { scalar, bits };
                let constant = SpecConstant {
                    id,
                    name: name.into(),
                    default,
                    is_required: text == "required",
                    sizes_host_array: false,
                };
                self.entry.spec_constants.push(constant);
            }
            ("workgroup", axis) => {
                let axis = Words::of(axis).choice(&[("x", 0), ("y", 1), ("z", 2)])?;
                let size = self.entry.workgroup_size.as_mut().ok_or("there is no workgroup")?;
                size.spec_ids[axis] = words.optional_number()?;
                if words.choice(&[("default", false), ("unknown", true)])? {
                    size.size[axis] = 0;
                }
            }
            (keyword, _) => return Err(format!("`{keyword}` is not known")),
        }
        words.end()
    }

    fn binding(&mut self, name: &str) -> Result<&mut Binding, String> {
        let index =
            self.bindings.get(name).ok_or_else(|| format!("there is no binding `{name}`"))?;
        Ok(&mut self.entry.bindings[*index])
    }

    fn buffer(&mut self, name: &str, ty: Type) -> Result<(), String> {
        let binding = self.binding(name)?;
        let contents = binding.contents.as_mut().ok_or("that is not a buffer")?;
        let before = std::mem::replace(contents, ty.clone()).min_size();
        let (is_array, count) = (binding.is_array, u64::from(binding.count.unwrap_or(1)));
        let global = &mut self.entry.memory.global.bytes;
        *global = global.saturating_sub(count * u64::from(before));
        *global = global.saturating_add(count * u64::from(ty.min_size()));
        self.retype(name, is_array, ty);
        Ok(())
    }

    /// Gives a variable its type, or the type of its elements if it is an array of descriptors.
    fn retype(&mut self, name: &str, is_array: bool, ty: Type) {
        let Some(&index) = self.variables.get(name) else { return };
        match &mut self.entry.variables[index].ty {
            Type::Array(Array { element, .. }) if is_array => *element = Arc::new(ty),
            whole => *whole = ty,
        }
    }
}

/// Reads a value as it displays.
fn bits(scalar: Scalar, text: &str) -> Option<u64> {
    let bits = match scalar {
        Scalar::Bool => text.parse::<bool>().ok()?.into(),
        Scalar::F16 => u16::from_str_radix(text.strip_prefix("0x")?, 16).ok()?.into(),
        Scalar::F32 => text.parse::<f32>().ok()?.to_bits().into(),
        Scalar::F64 => text.parse::<f64>().ok()?.to_bits(),
        _ => {
            let integer: i128 = text.parse().ok()?;
            let bits = integer as u64 & (u64::MAX >> (64 - 8 * scalar.size()));
            return (Value { scalar, bits }.as_integer() == Some(integer)).then_some(bits);
        }
    };
    Some(bits)
}

/// The rest of a line.
struct Words<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Words<'a> {
    fn of(text: &'a str) -> Self {
        Self(text.split_ascii_whitespace())
    }

    fn word(&mut self) -> Result<&'a str, String> {
        self.0.next().ok_or_else(|| "it ends too soon".into())
    }

    fn number(&mut self) -> Result<u32, String> {
        self.optional_number()?.ok_or_else(|| "a number is missing".into())
    }

    fn optional_number(&mut self) -> Result<Option<u32>, String> {
        match self.word()? {
            "-" => Ok(None),
            word => u32::from_str(word).map(Some).map_err(|_| format!("`{word}` is not a number")),
        }
    }

    fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T, String> {
        let word = self.word()?;
        let choice = choices.iter().find(|choice| choice.0 == word);
        choice.map(|choice| choice.1).ok_or_else(|| format!("`{word}` is not known"))
    }

    fn scalar(&mut self) -> Result<Scalar, String> {
        self.choice(&[
            ("float", Scalar::F32),
            ("uint", Scalar::U32),
            ("int", Scalar::I32),
            ("bool", Scalar::Bool),
            ("float16_t", Scalar::F16),
            ("uint16_t", Scalar::U16),
            ("int16_t", Scalar::I16),
            ("double", Scalar::F64),
            ("uint64_t", Scalar::U64),
            ("int64_t", Scalar::I64),
        ])
    }

    fn end(mut self) -> Result<(), String> {
        self.0.next().map_or(Ok(()), |word| Err(format!("`{word}` is one word too many")))
    }
}

#[cfg(all(test, feature = "wgsl"))]
mod tests;
