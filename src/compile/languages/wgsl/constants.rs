//! The values of constants. naga drops those of an abstract type, such as `const N = 64`, so each
//! is asked for through a probe: a private variable, put after the text, that it initializes.

use super::declarations::Declarations;
use super::errors::Source;
use crate::build::Options;
use crate::diagnostic::Diagnostic;
use crate::ir::{Constant, Scalar, Value};
use crate::sort::Order;
use naga::{ArraySize, Expression, Handle, Literal, Module, ScalarKind, TypeInner};
use std::collections::HashSet;
use std::fmt::Write;

const PROBE: &str = "shaderbind_probe_";
/// A constant with more numbers than this is not exported.
const MAX_VALUES: u64 = 1 << 16;
/// Finding the probes that naga refuses takes no more parses than this.
const MAX_PARSES: u32 = 256;

/// The name of a constant, and an expression for it.
type Probe<'a> = (&'a str, &'a str);

/// Parses the text, and gives its constants and those that the options ask for, by name.
pub(super) fn parse(
    source: Source,
    declared: &Declarations,
    options: &Options,
) -> Result<(Module, Vec<Constant>), Box<Diagnostic>> {
    let is_requested =
        |name: &str| options.constants.iter().any(|(requested, _)| requested == name);
    let own = declared.constants.iter().filter(|constant| !is_requested(constant.name));
    let requested = options.constants.iter().map(|(name, expression)| (&**name, &**expression));
    let mut probes: Vec<_> =
        own.map(|constant| (constant.name, constant.name)).chain(requested).collect();

    let mut prober = Prober { text: source.text, constants: Vec::new(), parses: 0 };
    let module = match prober.ask(&probes) {
        Some(module) => module,
        None => {
            let module = source.parse()?;
            let typed = module.constants.iter().filter_map(|(_, constant)| {
                let name = constant.name.as_deref().filter(|name| !is_requested(name))?;
                evaluate(&module, name, constant.ty, constant.init)
            });
            prober.constants.extend(typed);
            let known: HashSet<_> =
                prober.constants.iter().map(|constant| &*constant.name).collect();
            probes.retain(|(name, _)| !known.contains(name));
            prober.bisect(&probes);
            module
        }
    };
    prober.constants.order_by(&|a, b| a.name.cmp(&b.name));
    Ok((module, prober.constants))
}

struct Prober<'a> {
    text: &'a str,
    constants: Vec<Constant>,
    parses: u32,
}

impl Prober<'_> {
    /// Parses the text with these probes, and keeps their values unless naga refuses one.
    fn ask(&mut self, probes: &[Probe]) -> Option<Module> {
        self.parses += 1;
        let mut text = self.text.to_owned();
        for (index, (_, expression)) in probes.iter().enumerate() {
            let _ = write!(text, "\nvar<private> {PROBE}{index} = {expression};");
        }
        let module = naga::front::wgsl::parse_str(&text).ok()?;
        let values = module.global_variables.iter().filter_map(|(_, variable)| {
            let index: usize = variable.name.as_ref()?.strip_prefix(PROBE)?.parse().ok()?;
            evaluate(&module, probes.get(index)?.0, variable.ty, variable.init?)
        });
        self.constants.extend(values);
        Some(module)
    }

    /// Gets what it can from probes of which some are refused: a number too large for an `f32`,
    /// say, or an expression that is meant for another file.
    fn bisect(&mut self, probes: &[Probe]) {
        if self.parses < MAX_PARSES && self.ask(probes).is_none() && probes.len() > 1 {
            probes.chunks(probes.len().div_ceil(2)).for_each(|half| self.bisect(half));
        }
    }
}

/// The value of an evaluated expression, unless it holds a struct.
pub(super) fn evaluate(
    module: &Module,
    name: &str,
    ty: Handle<naga::Type>,
    init: Handle<Expression>,
) -> Option<Constant> {
    let (_, shape, count) = shape(module, ty)?;
    let mut values = Vec::with_capacity(count);
    flatten(module, init, &mut values)?;
    (values.len() == count).then(|| Constant { name: name.into(), values, shape })
}

/// The scalar, the length of each level and their product.
fn shape(module: &Module, mut ty: Handle<naga::Type>) -> Option<(Scalar, Vec<u32>, usize)> {
    let mut shape = Vec::new();
    while let TypeInner::Array { base, size: ArraySize::Constant(len), .. } = module.types[ty].inner
    {
        shape.push(len.get());
        ty = base;
    }
    let inner = &module.types[ty].inner;
    match *inner {
        TypeInner::Scalar(_) => {}
        TypeInner::Vector { size, .. } => shape.push(size as u32),
        TypeInner::Matrix { columns, rows, .. } => shape.extend([columns as u32, rows as u32]),
        _ => return None,
    }
    let count = shape.iter().fold(1, |count: u64, &len| count.saturating_mul(len.into()));
    (count <= MAX_VALUES).then_some((scalar(inner.scalar()?), shape, count as usize))
}

fn flatten(module: &Module, expression: Handle<Expression>, values: &mut Vec<Value>) -> Option<()> {
    match module.global_expressions[expression] {
        Expression::Literal(literal) => values.push(value(literal)),
        Expression::Constant(constant) => flatten(module, module.constants[constant].init, values)?,
        Expression::ZeroValue(ty) => {
            let (scalar, _, count) = shape(module, ty)?;
            values.resize(values.len() + count, Value { scalar, bits: 0 });
        }
        Expression::Splat { size, value } => {
            (0..size as u32).try_for_each(|_| flatten(module, value, values))?;
        }
        Expression::Compose { ref components, .. } => {
            components.iter().try_for_each(|&component| flatten(module, component, values))?;
        }
        _ => return None,
    }
    Some(())
}

fn value(literal: Literal) -> Value {
    let bits = match literal {
        Literal::Bool(value) => value.into(),
        Literal::U16(value) => value.into(),
        Literal::I16(value) => (value as u16).into(),
        Literal::U32(value) => value.into(),
        Literal::I32(value) => (value as u32).into(),
        Literal::U64(value) => value,
        Literal::I64(value) | Literal::AbstractInt(value) => value as u64,
        Literal::F16(value) => value.to_bits().into(),
        Literal::F32(value) => value.to_bits().into(),
        Literal::F64(value) | Literal::AbstractFloat(value) => value.to_bits(),
    };
    Value { scalar: scalar(literal.scalar()), bits }
}

pub(super) fn scalar(scalar: naga::Scalar) -> Scalar {
    let [narrow, normal, wide] = match scalar.kind {
        ScalarKind::Bool => return Scalar::Bool,
        ScalarKind::Uint => [Scalar::U16, Scalar::U32, Scalar::U64],
        ScalarKind::Sint | ScalarKind::AbstractInt => [Scalar::I16, Scalar::I32, Scalar::I64],
        ScalarKind::Float | ScalarKind::AbstractFloat => [Scalar::F16, Scalar::F32, Scalar::F64],
    };
    match scalar.width {
        2 => narrow,
        4 => normal,
        _ => wide,
    }
}
