//! Matches the inputs of each stage with the outputs of the one before.

use super::report::{MAX_PROBLEMS, conflict, label, quoted};
use crate::diagnostic::Diagnostic;
use crate::ir::{Type, Varying};
use crate::unit::Unit;

/// Checks the inputs of `consumer`, and says whether a vector is wider than the input that it
/// feeds, which needs `maintenance4`.
///
/// An input that is never read is held to the same rules. Vulkan asks for an output for every
/// input that is declared (VUID-RuntimeSpirv-OpEntryPoint-08743).
pub(super) fn check(producer: &Unit, consumer: &Unit, problems: &mut Vec<Diagnostic>) -> bool {
    let outputs = &producer.entry.outputs;
    let mut narrows = false;
    // Such a geometry shader hands its inputs on without declaring outputs for them.
    let extensions = &producer.entry.requirements.extensions;
    let passes_through = extensions.iter().any(|name| name == "VK_NV_geometry_shader_passthrough");
    for input in &consumer.entry.inputs {
        if problems.len() >= MAX_PROBLEMS {
            break;
        }
        let place = |varying: &Varying| (varying.location, varying.component);
        let before = outputs.partition_point(|output| place(output) <= place(input));
        let Some(output) = outputs[..before].last().filter(|output| covers(output, input)) else {
            if !(passes_through
                && producer.entry.inputs.iter().any(|own| place(own) == place(input)))
            {
                problems.push(missing(producer, consumer, input));
            }
            continue;
        };
        let (what, help) = if (output.is_patch, output.is_per_primitive)
            != (input.is_patch, input.is_per_primitive)
        {
            ("rates", "give both the same `patch` or `perprimitiveEXT` qualifier")
        } else if place(output) != place(input) {
            ("places", "declare both with the same location, component and type")
        } else if is_equivalent(&output.ty, &input.ty) {
            continue;
        } else if matches!((&output.ty, &input.ty), (Type::Vector(wide), Type::Vector(narrow))
            if wide.scalar == narrow.scalar && wide.len > narrow.len)
        {
            narrows = true;
            continue;
        } else {
            ("types", "give both the same type")
        };
        let message = format!("an output and the input {} have different {what}", at(input));
        let sides = [(producer, declared("out", output)), (consumer, declared("in", input))];
        problems.push(conflict(message, sides).help(remedy(help, input)));
    }
    narrows
}

/// Whether `output`, which starts no later than `input`, reaches it.
fn covers(output: &Varying, input: &Varying) -> bool {
    let components = match output.ty {
        Type::Scalar(scalar) => scalar.size().div_ceil(4),
        Type::Vector(vector) => vector.len.saturating_mul(vector.scalar.size().div_ceil(4)),
        _ => 4,
    };
    input.location - output.location < output.ty.locations()
        && input.component < output.component.saturating_add(components)
}

fn missing(producer: &Unit, consumer: &Unit, input: &Varying) -> Diagnostic {
    let namesake = |output: &&Varying| !input.name.is_empty() && output.name == input.name;
    let (theirs, help) = match producer.entry.outputs.iter().find(namesake) {
        Some(output) => (declared("out", output), "give both the same location".into()),
        None => (format!("no output {}", at(input)), format!("write it in {}", label(producer))),
    };
    let message = format!("the input {} has no output before it", at(input));
    let sides = [(producer, theirs), (consumer, declared("in", input))];
    conflict(message, sides).help(remedy(&help, input))
}

fn remedy(help: &str, input: &Varying) -> String {
    match input.is_used {
        true => help.into(),
        false => {
            "remove the input: it is never read, but Vulkan matches all that are declared".into()
        }
    }
}

/// Whether two types are the same but for names and layout, which an interface does not have.
fn is_equivalent(a: &Type, b: &Type) -> bool {
    match (a, b) {
        (Type::Matrix(a), Type::Matrix(b)) => {
            (a.scalar, a.columns, a.rows) == (b.scalar, b.columns, b.rows)
        }
        (Type::Array(a), Type::Array(b)) => a.len == b.len && is_equivalent(&a.element, &b.element),
        (Type::Struct(a), Type::Struct(b)) => {
            a.members.len() == b.members.len()
                && a.members.iter().zip(&b.members).all(|(a, b)| is_equivalent(&a.ty, &b.ty))
        }
        (Type::Pointer(_), Type::Pointer(_)) => true,
        _ => a == b,
    }
}

fn at(varying: &Varying) -> String {
    match varying.component {
        0 => format!("at location {}", varying.location),
        component => format!("at location {}, component {component}", varying.location),
    }
}

pub(super) fn declared(direction: &str, varying: &Varying) -> String {
    let rate = match (varying.is_patch, varying.is_per_primitive) {
        (true, _) => "patch ",
        (_, true) => "perprimitiveEXT ",
        _ => "",
    };
    format!("{} as `{rate}{direction} {}` {}", quoted(&varying.name), varying.ty, at(varying))
}
