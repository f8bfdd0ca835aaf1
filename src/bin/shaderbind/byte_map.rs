//! Draws a block in rows of 16 bytes, with `#` for data and `.` for padding.

use crate::report::printable;
use shaderbind::ir::{Member, Struct, Type};
use std::io::{Result, Write};

const ROW: u64 = 16;
/// The rows that are drawn of one member or gap, which is enough for a `mat4`.
const MAX_ROWS: u64 = 4;

/// The bytes before `start` belong to other stages, and are not padding.
pub fn write(ty: &Type, start: u32, out: &mut dyn Write) -> Result<()> {
    let (start, end) = (u64::from(start), u64::from(ty.min_size()));
    let (size, padding) = (end - start, end - start - data_bytes(ty));
    let unit = if ty.is_sized() { "bytes" } else { "bytes with one element" };
    writeln!(out, "    {}: {size} {unit}, {padding} of them padding", printable(ty))?;
    writeln!(out, "    offset   size  0    4    8    12")?;
    let mut map = Map { out, end: start };
    match ty {
        Type::Struct(block) => map.members(block, 0, 0)?,
        other => map.member(other, "", 0, 0)?,
    }
    map.pad_to(end, 0)
}

struct Map<'a> {
    out: &'a mut dyn Write,
    /// The end of what has been drawn.
    end: u64,
}

impl Map<'_> {
    fn members(&mut self, ty: &Struct, base: u64, depth: usize) -> Result<()> {
        let mut members: Vec<&Member> = ty.members.iter().collect();
        members.sort_by_key(|member| member.offset);
        for member in members {
            self.member(&member.ty, &member.name, base + u64::from(member.offset), depth)?;
        }
        Ok(())
    }

    /// A struct is opened up, and so is the first element of an array of structs.
    fn member(&mut self, ty: &Type, name: &str, offset: u64, depth: usize) -> Result<()> {
        self.pad_to(offset, depth)?;
        let size = u64::from(ty.min_size());
        let mut label = printable(format!("{ty} {name}").trim_end());
        label.extend(stride(ty).map(|stride| format!(", stride {stride}")));
        let (inner, inner_stride) = innermost(ty);
        let Type::Struct(inner) = inner else {
            return self.draw(offset, size, &label, depth, &|byte| is_data(ty, byte));
        };
        self.line(Some((offset, size)), "", depth, &label)?;
        self.members(inner, offset, depth + 1)?;
        self.pad_to(offset + size.min(inner_stride.map_or(size, u64::from)), depth + 1)?;
        if self.end < offset + size {
            let rest = Some((self.end, offset + size - self.end));
            self.line(rest, "", depth + 1, "(the other elements)")?;
            self.end = offset + size;
        }
        Ok(())
    }

    fn pad_to(&mut self, offset: u64, depth: usize) -> Result<()> {
        match offset.saturating_sub(self.end) {
            0 => Ok(()),
            gap => self.draw(self.end, gap, "(padding)", depth, &|_| false),
        }
    }

    fn draw(
        &mut self,
        offset: u64,
        size: u64,
        label: &str,
        depth: usize,
        is_data: &dyn Fn(u64) -> bool,
    ) -> Result<()> {
        self.end = offset + size;
        let rows = offset / ROW..self.end.div_ceil(ROW);
        for row in rows.clone().take(MAX_ROWS as usize) {
            let mut cells = String::new();
            for byte in row * ROW..(row + 1) * ROW {
                cells.push(match (offset..self.end).contains(&byte) {
                    true if is_data(byte - offset) => '#',
                    true => '.',
                    false => ' ',
                });
                cells.extend((byte % 4 == 3).then_some(' '));
            }
            match row == rows.start {
                true => self.line(Some((offset, size)), &cells, depth, label)?,
                false => self.line(None, &cells, 0, "")?,
            }
        }
        match (rows.end - rows.start).saturating_sub(MAX_ROWS) {
            0 => Ok(()),
            more => self.line(None, &format!("and {more} more"), 0, ""),
        }
    }

    fn line(
        &mut self,
        range: Option<(u64, u64)>,
        cells: &str,
        depth: usize,
        label: &str,
    ) -> Result<()> {
        let range = range.map_or(String::new(), |(offset, size)| format!("{offset:>6} {size:>6}"));
        let line = format!("    {range:13}  {cells:21}{}{label}", "  ".repeat(depth));
        writeln!(self.out, "{}", line.trim_end())
    }
}

fn stride(ty: &Type) -> Option<u32> {
    match ty {
        Type::Array(array) => array.stride,
        Type::Matrix(matrix) => matrix.stride,
        _ => None,
    }
}

/// What an array of any depth holds, and the stride between those.
fn innermost(mut ty: &Type) -> (&Type, Option<u32>) {
    let mut stride = None;
    while let Type::Array(array) = ty {
        (ty, stride) = (&array.element, array.stride);
    }
    (ty, stride)
}

/// Whether a byte of a type that holds no struct is part of a number.
fn is_data(ty: &Type, byte: u64) -> bool {
    let within = stride(ty).map_or(byte, |stride| byte % u64::from(stride));
    match ty {
        Type::Array(array) => {
            within < array.element.min_size().into() && is_data(&array.element, within)
        }
        Type::Matrix(matrix) => within < Type::Vector(matrix.stored_vectors().1).min_size().into(),
        _ => true,
    }
}

/// The bytes that are not padding, with one element in a runtime array.
fn data_bytes(ty: &Type) -> u64 {
    match ty {
        Type::Array(array) => u64::from(array.len.unwrap_or(1)) * data_bytes(&array.element),
        Type::Struct(ty) => ty.members.iter().map(|member| data_bytes(&member.ty)).sum(),
        Type::Matrix(matrix) => (matrix.columns * matrix.rows * matrix.scalar.size()).into(),
        other => other.min_size().into(),
    }
}
