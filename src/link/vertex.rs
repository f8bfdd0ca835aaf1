//! Lays the inputs of a vertex shader out in buffers.

use super::report::{label, quoted};
use super::select::Chosen;
use super::varyings::declared;
use super::{Attribute, VertexBuffer, VertexField};
use crate::diagnostic::Diagnostic;
use crate::ir::{Array, Format, Matrix, Scalar, Type, Varying, Vector};
use crate::sort::Order;
use crate::unit::Unit;

/// The buffer of the inputs that the user puts in no other.
const DEFAULT_BUFFER: &str = "Vertex";

/// One input, or several that share locations by their components and so share attributes.
pub(super) struct Input<'a> {
    unit: &'a Unit,
    members: &'a [Varying],
    /// The type that covers all members.
    ty: Type,
    /// What each of its attributes gives the shader.
    vector: Vector,
    /// The format of that vector, unless the user says otherwise.
    format: Format,
}

/// The inputs of a vertex stage, by location.
pub(super) fn inputs<'a>(unit: &'a Unit, problems: &mut Vec<Diagnostic>) -> Vec<Input<'a>> {
    let (mut rest, mut inputs) = (&unit.entry.inputs[..], Vec::new());
    while let Some(first) = rest.first() {
        let (mut count, mut end) = (0, first.location + 1);
        while let Some(next) = rest.get(count).filter(|next| next.location < end) {
            end = end.max(next.location + next.ty.locations());
            count += 1;
        }
        let members;
        (members, rest) = rest.split_at(count);
        match Input::new(unit, members, end) {
            Some(input) => inputs.push(input),
            None => problems.push(error(unit, members, "fits no vertex format").help(
                "use scalars, vectors, matrices or arrays of numbers, and one scalar type per location",
            )),
        }
    }
    inputs
}

fn error(unit: &Unit, members: &[Varying], what: &str) -> Diagnostic {
    let message = format!("the vertex input {} {what}", quoted(&members[0].name));
    let notes =
        members.iter().take(4).map(|m| format!("{} declares {}", label(unit), declared("in", m)));
    Diagnostic { notes: notes.collect(), ..Diagnostic::error(message).in_file(&unit.shown) }
}

/// The vector that each attribute of a type gives.
fn vector_of(ty: &Type) -> Option<Vector> {
    match ty {
        Type::Scalar(scalar) => Some(Vector { scalar: *scalar, len: 1 }),
        Type::Vector(vector) => Some(*vector),
        Type::Matrix(matrix) => Some(matrix.stored_vectors().1),
        Type::Array(array) => array.len.filter(|&len| len > 0).and(vector_of(&array.element)),
        _ => None,
    }
}

fn plain(vector: Vector) -> Type {
    if vector.len == 1 { Type::Scalar(vector.scalar) } else { Type::Vector(vector) }
}

fn is_plain(varying: &Varying) -> bool {
    matches!(varying.ty, Type::Scalar(_) | Type::Vector(_))
}

fn array(element: Type, len: u32) -> Type {
    let stride = Some(element.fixed_size());
    Type::Array(Array { element: element.into(), len: Some(len), is_specialized: false, stride })
}

/// `ty` with all strides, and with `vector` for each of its vectors.
fn stored(ty: &Type, vector: Vector) -> Type {
    match ty {
        Type::Matrix(matrix) if vector_of(ty) == Some(vector) => {
            let stride = Some(plain(vector).fixed_size());
            Type::Matrix(Matrix { stride, ..*matrix })
        }
        Type::Matrix(matrix) => array(plain(vector), matrix.stored_vectors().0),
        Type::Array(of) => array(stored(&of.element, vector), of.len.unwrap_or(1)),
        _ => plain(vector),
    }
}

fn name(varying: &Varying) -> String {
    match (varying.name.as_str(), varying.component) {
        ("", 0) => format!("location_{}", varying.location),
        ("", component) => format!("location_{}_{component}", varying.location),
        (name, _) => name.into(),
    }
}

impl<'a> Input<'a> {
    /// `end` is the first location after `members`.
    fn new(unit: &'a Unit, members: &'a [Varying], end: u32) -> Option<Self> {
        let first = &members[0];
        let mut vector = vector_of(&first.ty)?;
        let mut ty = first.ty.clone();
        if members.len() > 1 || first.component > 0 {
            let are_plain = members.iter().all(is_plain);
            let mut taken = 0;
            for member in members {
                let own = vector_of(&member.ty).filter(|own| own.scalar == vector.scalar)?;
                let start =
                    channel(member, if are_plain { first.location } else { member.location })?;
                if are_plain && start < taken {
                    return None;
                }
                taken = start.checked_add(own.len)?;
                vector.len = vector.len.max(taken);
            }
            ty = plain(vector);
            if !are_plain {
                ty = (ty.locations() == 1).then(|| array(plain(vector), end - first.location))?;
            }
        }
        Some(Self { unit, members, ty, vector, format: Format::of(vector.scalar, vector.len)? })
    }

    fn error(&self, what: &str) -> Diagnostic {
        error(self.unit, self.members, what)
    }

    /// Why the shader cannot read this input from `format`.
    fn refusal(&self, format: Format) -> Option<Diagnostic> {
        let class = |format: Format| match format.numeric() {
            "UINT" => "a `UINT` format",
            "SINT" => "a `SINT` format",
            _ => "a float, `NORM` or `SCALED` format",
        };
        let is_wide = |scalar: Scalar| scalar.size() == 8;
        let help = if is_wide(self.vector.scalar) && format != self.format {
            format!("a 64-bit input is never converted: use `{}`", self.format.name())
        } else if class(format) != class(self.format) {
            format!("use {}, or change the type of the input", class(self.format))
        } else if is_wide(format.storage().0) && !is_wide(self.vector.scalar) {
            "use a format of at most 32 bits per channel, or a 64-bit input".into()
        } else {
            return None;
        };
        Some(self.error(&format!("cannot be read from `{}`", format.name())).help(help))
    }

    /// Appends its fields to `buffer`, whose stride is the end of the last so far.
    fn append(&self, format: Format, buffer: &mut VertexBuffer) {
        let (scalar, len) = format.storage();
        let (ty, size) = (stored(&self.ty, Vector { scalar, len }), scalar.size() * len);
        // WebGPU wants an attribute at a multiple of its size or of 4, which is more than Vulkan does.
        let alignment = if size.is_power_of_two() { size.min(4) } else { 1 }.max(scalar.size());
        let offset = buffer.stride.next_multiple_of(alignment);
        buffer.stride = offset + ty.fixed_size();

        let (location, step) = (self.members[0].location, plain(self.vector).locations());
        let attributes = (0..self.ty.locations() / step).map(|i| Attribute {
            location: location + i * step,
            offset: offset + i * size,
            format,
        });
        let mut attributes = attributes.collect();
        if format == self.format && self.members.iter().all(is_plain) {
            for member in self.members {
                buffer.fields.push(VertexField {
                    name: name(member),
                    offset: offset + channel(member, location).unwrap_or(0) * scalar.size(),
                    ty: member.ty.clone(),
                    attributes: std::mem::take(&mut attributes),
                });
            }
        } else {
            let name = self.members.iter().map(name).collect::<Vec<_>>().join("_");
            buffer.fields.push(VertexField { name, offset, ty, attributes });
        }
    }
}

/// The channel at which `member` starts in the attribute at `location`. A component has 32 bits.
fn channel(member: &Varying, location: u32) -> Option<u32> {
    let component = ((member.location - location) * 4).checked_add(member.component)?;
    Some(component / vector_of(&member.ty)?.scalar.size().div_ceil(4))
}

/// The buffers by binding number: the default one, then the user's in the order of their calls.
pub(super) fn buffers(
    inputs: &[Input],
    chosen: &Chosen,
    errors: &mut Vec<Diagnostic>,
) -> Vec<VertexBuffer> {
    let mut placed = Vec::new();
    for input in inputs {
        let mut claims = chosen.buffers.iter().enumerate().filter_map(|(rank, (pattern, rule))| {
            let is_named = input.members.iter().any(|member| pattern.matches_input(member));
            is_named.then_some((rank + 1, rule.name.as_str(), rule.is_per_instance))
        });
        let claim = claims.next().unwrap_or((0, DEFAULT_BUFFER, false));
        if let Some(other) = claims.find(|other| (other.1, other.2) != (claim.1, claim.2)) {
            let what = format!("is put in two buffers, `{}` and `{}`", claim.1, other.1);
            errors.push(input.error(&what).help("name it in one call, or scope the patterns"));
        }
        placed.push(claim);
    }

    let mut order = placed.clone();
    order.order();
    let mut buffers: Vec<VertexBuffer> = Vec::new();
    for (_, name, is_per_instance) in order {
        if buffers.iter().all(|buffer| buffer.name != name) {
            let name = name.into();
            buffers.push(VertexBuffer { name, stride: 0, is_per_instance, fields: Vec::new() });
        }
    }
    for buffer in &mut buffers {
        let mut alignment = 4;
        for (input, &(_, name, is_per_instance)) in inputs.iter().zip(&placed) {
            if name != buffer.name {
                continue;
            }
            if is_per_instance != buffer.is_per_instance {
                let what = format!("is in `{name}`, which is both per vertex and per instance");
                errors.push(input.error(&what).help("give the instance buffer another name"));
            }
            let mut rules = chosen.formats.iter().rev();
            let rule =
                rules.find(|(pattern, _)| input.members.iter().any(|m| pattern.matches_input(m)));
            let format = rule.map_or(input.format, |(_, format)| *format);
            errors.extend(input.refusal(format));
            input.append(format, buffer);
            alignment = format.storage().0.size().max(alignment);
        }
        buffer.stride = buffer.stride.next_multiple_of(alignment);
    }
    buffers
}
