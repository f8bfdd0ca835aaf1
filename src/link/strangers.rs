//! Finds two resources that were given one binding by mistake.
//!
//! Vulkan lets a stage read a descriptor as it likes, so these are warnings and the layout stays.

use super::bindings::Declaration;
use super::blocks::{Part, is_meaningful};
use super::overlap::{Bytes, Clash};
use super::report::{conflict, quoted, softened};
use crate::diagnostic::Diagnostic;
use crate::ir::{DescriptorKind, Image, Type};
use std::collections::HashSet;

/// `by_unit` has what each unit declares at one binding. Aliases within a unit, and arrays, whose
/// elements can differ, are there on purpose.
pub(super) fn check(by_unit: &[&[Declaration]]) -> Option<Diagnostic> {
    let mut plain = by_unit.iter().filter_map(|aliases| match aliases {
        [only] if only.binding.is_used && !only.binding.is_array => Some(only),
        _ => None,
    });
    let first = plain.next()?;
    let found = plain.find_map(|other| images(first, other).or_else(|| blocks(first, other)));
    found.map(softened)
}

fn images(a: &Declaration, b: &Declaration) -> Option<Diagnostic> {
    let (ours, theirs) = (a.binding.image?, b.binding.image?);
    let shape = |image: Image| (image.dimension, image.arrayed, image.multisampled);
    (shape(ours) != shape(theirs)).then(|| {
        let sides = [(a, ours), (b, theirs)].map(|(declaration, image)| {
            let arrayed = if image.arrayed { ", arrayed" } else { "" };
            let multisampled = if image.multisampled { ", multisampled" } else { "" };
            let (name, dimension) = (quoted(&declaration.binding.name), image.dimension);
            (declaration.unit, format!("{name} as a `{dimension:?}` image{arrayed}{multisampled}"))
        });
        conflict(format!("no one image view fits both images at {}", a.place()), sides)
            .help("give each a binding of its own, or both the same type")
    })
}

/// Uniform blocks that have no member and no size in common, and read some bytes as different types.
fn blocks(a: &Declaration, b: &Declaration) -> Option<Diagnostic> {
    let contents = [a.binding.contents.as_ref()?, b.binding.contents.as_ref()?];
    let [Type::Struct(ours), Type::Struct(theirs)] = contents else { return None };
    let is_raw_view = [ours, theirs]
        .iter()
        .any(|block| matches!(&block.members[..], [only] if matches!(only.ty, Type::Array(_))));
    if a.binding.kind != DescriptorKind::UniformBuffer
        || is_raw_view
        || ours.fixed_size == theirs.fixed_size
    {
        return None;
    }
    let names = ours.members.iter().map(|member| &member.name);
    let names: HashSet<_> = names.filter(|name| is_meaningful(name)).collect();
    if theirs.members.iter().any(|member| names.contains(&member.name)) {
        return None;
    }
    let mut bytes = Bytes::default();
    bytes.add(Part::whole(a.unit, &a.binding.name, contents[0])).ok()?;
    let Err(Clash::Types(mismatch)) = bytes.add(Part::whole(b.unit, &b.binding.name, contents[1]))
    else {
        return None;
    };
    let member = |part: &Part| is_meaningful(part.path.rsplit('.').next().unwrap_or_default());
    if !member(&mismatch.0) || !member(&mismatch.1) {
        return None;
    }
    let warning = mismatch.error(format!("two unrelated blocks share {}", a.place()));
    Some(warning.help("give each a binding of its own, or declare one block for both"))
}
