//! Merges the variables that share a set and a binding into one descriptor.

use super::blocks::{self, Mismatch, Part};
use super::report::{MAX_PROBLEMS, conflict, quoted};
use super::select::BindingRule;
use super::{Slot, strangers};
use crate::build::BindingOptions;
use crate::diagnostic::Diagnostic;
use crate::ir::{Access, Binding, DescriptorKind, Type};
use crate::sort::Order;
use crate::unit::Unit;
use std::collections::HashMap;
use std::rc::Rc;

/// One variable, and the unit that has it.
#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub unit: &'a Unit,
    pub binding: &'a Binding,
}

/// A slot whose options are set, and are yet to be checked.
pub(super) struct Merged<'a> {
    pub slot: Slot,
    /// The declaration that needs most descriptors.
    pub longest: Declaration<'a>,
}

impl<'a> Declaration<'a> {
    pub fn place(&self) -> String {
        format!("set {}, binding {}", self.binding.set, self.binding.binding)
    }

    pub fn declared(&self) -> (&'a Unit, String) {
        let Binding { name, kind, count, is_array, is_used, .. } = self.binding;
        let kind = noun(*kind);
        let what = match count {
            None => format!("an unbounded array of {kind}s"),
            Some(count) if *is_array => format!("an array of {count} {kind}s"),
            Some(_) if kind.starts_with(['a', 'i']) => format!("an {kind}"),
            Some(_) => format!("a {kind}"),
        };
        let unused = if *is_used { "" } else { ", and never uses it" };
        (self.unit, format!("{} as {what}{unused}", quoted(name)))
    }

    fn conflict(&self, other: &Self, what: &str) -> Diagnostic {
        conflict(format!("{} has two {what}", self.place()), [self.declared(), other.declared()])
    }
}

fn noun(kind: DescriptorKind) -> &'static str {
    match kind {
        DescriptorKind::UniformBuffer => "uniform buffer",
        DescriptorKind::StorageBuffer => "storage buffer",
        DescriptorKind::Sampler => "sampler",
        DescriptorKind::CombinedImageSampler => "combined image sampler",
        DescriptorKind::SampledImage => "sampled image",
        DescriptorKind::StorageImage => "storage image",
        DescriptorKind::UniformTexelBuffer => "uniform texel buffer",
        DescriptorKind::StorageTexelBuffer => "storage texel buffer",
        DescriptorKind::InputAttachment => "input attachment",
        DescriptorKind::AccelerationStructure => "acceleration structure",
        DescriptorKind::Tensor => "tensor",
    }
}

/// Whether one descriptor can serve both kinds.
fn can_share(a: DescriptorKind, b: DescriptorKind) -> bool {
    use DescriptorKind::{CombinedImageSampler, SampledImage, Sampler};
    let is_combinable = |kind| matches!(kind, Sampler | SampledImage | CombinedImageSampler);
    a == b || (is_combinable(a) && is_combinable(b))
}

fn same_place(a: &Binding, b: &Binding) -> bool {
    a.set == b.set && a.binding == b.binding
}

/// The variables of a unit that its layout must serve, or why no layout can. An alias of another
/// kind does no harm while it is not used.
pub(super) fn declarations(unit: &Unit) -> Result<Vec<Declaration<'_>>, Box<Diagnostic>> {
    let mut served = Vec::with_capacity(unit.entry.bindings.len());
    for aliases in unit.entry.bindings.chunk_by(same_place) {
        let binding = aliases.iter().find(|alias| alias.is_used).unwrap_or(&aliases[0]);
        let first = Declaration { unit, binding };
        for binding in aliases {
            let alias = Declaration { unit, binding };
            if can_share(first.binding.kind, binding.kind) {
                served.push(alias);
            } else if binding.is_used || !first.binding.is_used {
                let error = first.conflict(&alias, "kinds of descriptor");
                return Err(error.help("give each a binding of its own").into());
            }
        }
    }
    Ok(served)
}

/// The slots by set and binding. `declarations` has those of each unit side by side.
pub(super) fn merge<'a>(
    mut declarations: Vec<Declaration<'a>>,
    rules: &[Rc<BindingRule>],
    problems: &mut Vec<Diagnostic>,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Merged<'a>> {
    declarations.order_by_key(|declaration| (declaration.binding.set, declaration.binding.binding));
    let places = declarations.chunk_by(|a, b| same_place(a.binding, b.binding));
    let merged = places.map(|place| {
        let options = options(place, rules);
        let by_unit: Vec<_> = place.chunk_by(|a, b| std::ptr::eq(a.unit, b.unit)).collect();
        if by_unit.len() > 1 {
            check(place, &by_unit, &options, problems);
            warnings.extend(strangers::check(&by_unit));
        }
        Merged { slot: slot(place, &options), longest: longest(place) }
    });
    merged.collect()
}

/// The options of the rules that match any name of one binding.
fn options(place: &[Declaration], rules: &[Rc<BindingRule>]) -> BindingOptions {
    // In a shared set, thousands of declarations have the same few names.
    let mut named: Vec<_> = place.iter().map(|declaration| declaration.binding).collect();
    named.order_by_key(|binding| &binding.name);
    named.dedup_by_key(|binding| &binding.name);
    let mut options = BindingOptions::default();
    for rule in rules {
        if named.iter().any(|binding| rule.pattern.matches_binding(binding)) {
            options.extend(rule.options);
        }
    }
    options
}

fn longest<'a>(declarations: &[Declaration<'a>]) -> Declaration<'a> {
    let longer = |a: Declaration<'a>, b: &Declaration<'a>| match b.binding.count > a.binding.count {
        true => *b,
        false => a,
    };
    declarations.iter().fold(declarations[0], longer)
}

fn slot(place: &[Declaration], options: &BindingOptions) -> Slot {
    // Of an image and its sampler, the image has the name and the shape that matter.
    let first = place.iter().find(|declaration| declaration.binding.image.is_some());
    let mut merged = first.unwrap_or(&place[0]).binding.clone();
    let mut stages = options.stages;
    for Declaration { unit, binding } in place {
        stages |= unit.entry.stage.flag();
        if binding.kind != merged.kind {
            merged.kind = DescriptorKind::CombinedImageSampler;
        }
        if merged.name.is_empty() {
            merged.name.clone_from(&binding.name);
        }
        if binding.min_size() > merged.min_size() {
            merged.contents.clone_from(&binding.contents);
        }
        if let (Some(merged), Some(image)) = (&mut merged.image, binding.image) {
            merged.depth |= image.depth;
        }
        if binding.access != merged.access {
            merged.access = Access::ReadWrite;
        }
        merged.count = merged.count.zip(binding.count).map(|(a, b)| a.max(b));
        merged.is_array |= binding.is_array;
        merged.count_is_specialized |= binding.count_is_specialized;
        merged.is_used |= binding.is_used;
        merged.is_comparison |= binding.is_comparison;
        merged.is_sampled |= binding.is_sampled;
    }
    Slot {
        count: options.count.or(merged.count),
        stages,
        is_dynamic: options.is_dynamic,
        has_immutable_samplers: options.has_immutable_samplers,
        flags: options.flags,
        filtering: options.filtering,
        binding: merged,
    }
}

/// Checks what different units say of one binding.
fn check(
    place: &[Declaration],
    by_unit: &[&[Declaration]],
    options: &BindingOptions,
    problems: &mut Vec<Diagnostic>,
) {
    let first = place[0];
    if let Some(other) = place.iter().find(|d| !can_share(first.binding.kind, d.binding.kind)) {
        let error = first.conflict(other, "kinds of descriptor");
        return problems.push(error.help("give each a binding of its own, or both the same kind"));
    }
    // GLSL makes an array of 1 of a `name[]` that is never used, as one from a header often is.
    let mut bounded = (by_unit.iter())
        .filter(|aliases| aliases.iter().all(|alias| alias.binding.count.is_some()))
        .map(|aliases| longest(aliases))
        .filter(|Declaration { binding, .. }| {
            binding.is_used || !binding.is_array || binding.count != Some(1)
        });
    if let (None, Some(first)) = (options.count, bounded.next())
        && let Some(other) = bounded.find(|other| other.binding.count != first.binding.count)
    {
        let Binding { name, count, .. } = longest(place).binding;
        let count = count.unwrap_or(1);
        problems.push(first.conflict(&other, "counts").help(format!(
            "declare the same length in both (`[]` ends at the highest constant index), or state \
             the layout's: `.binding({name:?}, |b| b.count({count}))`"
        )));
    }
    if place.iter().any(|other| other.binding.contents != first.binding.contents) {
        check_blocks(by_unit, problems);
    }
}

/// Members go together by name. Where a unit has several views of one buffer, or an array whose
/// elements can each be another buffer, a block goes only with those of the same name.
fn check_blocks(by_unit: &[&[Declaration]], problems: &mut Vec<Diagnostic>) {
    let mut known: HashMap<(Option<&str>, &str), (Declaration, Part)> = HashMap::new();
    for aliases in by_unit {
        for &declaration in *aliases {
            let Some(contents) = &declaration.binding.contents else { continue };
            let whole = Part::whole(declaration.unit, &declaration.binding.name, contents);
            let parts: Vec<(&str, Part)> = match contents {
                Type::Struct(block) => block
                    .members
                    .iter()
                    .map(|m| (m.name.as_str(), whole.member(block, m)))
                    .collect(),
                _ => vec![(&declaration.binding.name, whole)],
            };
            let views = [Some(block_name(declaration)), None];
            let is_only_view = aliases.len() == 1 && !declaration.binding.is_array;
            let views = if is_only_view { &views[..] } else { &views[..1] };
            let mismatch = parts.iter().filter(|(name, _)| blocks::is_meaningful(name)).find_map(
                |(name, part)| {
                    views.iter().find_map(|&view| {
                        let (owner, theirs) = known
                            .entry((view, name))
                            .or_insert_with(|| (declaration, part.clone()));
                        let is_exempt = std::ptr::eq(owner.unit, declaration.unit)
                            || is_raw_view(*owner, theirs, declaration, part);
                        if is_exempt { None } else { blocks::compare(theirs, part) }
                    })
                },
            );
            problems.extend(mismatch.map(|mismatch| block_error(declaration, &mismatch)));
            if problems.len() >= MAX_PROBLEMS {
                return;
            }
        }
    }
}

fn block_name(declaration: Declaration<'_>) -> &str {
    match &declaration.binding.contents {
        Some(Type::Struct(block)) => &block.name,
        _ => "",
    }
}

/// Whether one side reads a storage buffer as plain numbers under names of its own, so that the
/// member's name (`data`, say) is the same only by chance.
fn is_raw_view(a: Declaration, ours: &Part, b: Declaration, theirs: &Part) -> bool {
    let is_raw = |part: &Part| {
        matches!(part.ty, Type::Array(array) if array.len.is_none()
            && matches!(*array.element, Type::Scalar(_) | Type::Vector(_)))
    };
    ours.offset == theirs.offset
        && (is_raw(ours) || is_raw(theirs))
        && a.binding.name != b.binding.name
        && block_name(a) != block_name(b)
}

fn block_error(declaration: Declaration, mismatch: &Mismatch) -> Diagnostic {
    let what = if mismatch.0.offset == mismatch.1.offset { "types" } else { "offsets" };
    let message = format!("the blocks at {} give one member two {what}", declaration.place());
    mismatch.error(message).help("declare the block once, in a file that both include")
}
