//! Reads the types of notes, and holds them to the rules of [`ir`](crate::ir).

use super::Words;
use crate::ir::{Array, Matrix, Member, Struct, Type, Vector};
use crate::reflect::error::{MAX_NESTING, MAX_TYPE_NODES};
use std::collections::HashMap;
use std::sync::Arc;

/// A type, with what would take a walk of its tree to learn.
#[derive(Clone)]
struct Measured {
    ty: Type,
    /// Without a runtime array.
    size: u32,
    is_sized: bool,
    depth: u32,
    nodes: u32,
}

/// The structs that have been declared so far.
#[derive(Default)]
pub(super) struct Structs(HashMap<String, Measured>);

impl Structs {
    /// Reads `name size`, and then `, name offset type` for each member.
    pub fn declare(&mut self, text: &str) -> Result<(), String> {
        let mut parts = text.split(',').map(Words::of);
        let mut head = parts.next().ok_or("it ends too soon")?;
        let (name, mut size) = (head.word()?, head.number()?);
        head.end()?;
        let mut members = Vec::new();
        let (mut end, mut is_sized, mut depth, mut nodes) = (0, true, 0, 1);
        for mut words in parts {
            let (name, offset) = (words.word()?, words.number()?);
            let member = self.measure(&mut words, 0)?;
            words.end()?;
            if offset < end || !is_sized {
                return Err(format!("`{name}` overlaps the member before it"));
            }
            end = offset
                .checked_add(member.size)
                .filter(|&end| end <= size)
                .ok_or_else(|| format!("`{name}` lies outside its struct"))?;
            if !member.is_sized {
                if !matches!(member.ty, Type::Array(_))
                    || offset.checked_add(member.ty.min_size()).is_none()
                {
                    return Err(format!("`{name}` has no size"));
                }
                (is_sized, size) = (false, offset);
            }
            (depth, nodes) = (depth.max(member.depth + 1), nodes + member.nodes);
            if depth > MAX_NESTING || nodes > MAX_TYPE_NODES {
                return Err(too_deep());
            }
            members.push(Member { name: name.into(), offset, ty: member.ty });
        }
        if members.is_empty() {
            return Err("the struct has no members".into());
        }
        let ty = Type::Struct(Arc::new(Struct { name: name.into(), members, fixed_size: size }));
        self.0.insert(name.into(), Measured { ty, size, is_sized, depth, nodes });
        Ok(())
    }

    pub fn read(&self, words: &mut Words) -> Result<Type, String> {
        Ok(self.measure(words, 0)?.ty)
    }

    /// Reads a type that lies within `arrays` arrays.
    fn measure(&self, words: &mut Words, arrays: u32) -> Result<Measured, String> {
        let dimension = |words: &mut Words| words.choice(&[("2", 2), ("3", 3), ("4", 4)]);
        let ty = match words.word()? {
            "struct" => {
                let name = words.word()?;
                return self
                    .0
                    .get(name)
                    .cloned()
                    .ok_or_else(|| format!("`{name}` is not declared"));
            }
            "array" if arrays == MAX_NESTING => return Err(too_deep()),
            "array" => {
                let (len, stride) = (words.optional_number()?, words.number()?);
                return array(len, stride, self.measure(words, arrays + 1)?);
            }
            "vector" => Type::Vector(Vector { len: dimension(words)?, scalar: words.scalar()? }),
            "matrix" => {
                let (columns, rows) = (dimension(words)?, dimension(words)?);
                let (stride, scalar) = (words.number()?, words.scalar()?);
                if !(rows * scalar.size()..=4 * scalar.size()).contains(&stride) {
                    return Err("the stride does not suit the matrix".into());
                }
                Type::Matrix(Matrix {
                    scalar,
                    columns,
                    rows,
                    row_major: false,
                    stride: Some(stride),
                })
            }
            word => Type::Scalar(Words::of(word).scalar()?),
        };
        Ok(Measured { size: ty.fixed_size(), ty, is_sized: true, depth: 0, nodes: 1 })
    }
}

fn array(len: Option<u32>, stride: u32, element: Measured) -> Result<Measured, String> {
    if !element.is_sized || stride < element.size {
        return Err("the elements of the array overlap".into());
    }
    if element.depth >= MAX_NESTING {
        return Err(too_deep());
    }
    let size = match len {
        None => 0,
        Some(len) => match len.checked_mul(stride) {
            None | Some(0) => return Err("the array is empty or too large".into()),
            Some(whole) => whole - stride + element.size,
        },
    };
    let array =
        Array { element: Arc::new(element.ty), len, is_specialized: false, stride: Some(stride) };
    let (depth, nodes) = (element.depth + 1, element.nodes + 1);
    Ok(Measured { ty: Type::Array(array), size, is_sized: len.is_some(), depth, nodes })
}

fn too_deep() -> String {
    format!(
        "the type nests more than {MAX_NESTING} deep, or has more than {MAX_TYPE_NODES} members in all"
    )
}
