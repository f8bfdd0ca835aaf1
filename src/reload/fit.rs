//! Judges whether a new shader fits the program that was compiled with the old one.
//!
//! A shader may ask less of the host than it did, and never more or something else. So any mix of
//! the versions that pass makes a valid pipeline.

mod blocks;

use super::built::Built;
use crate::artifact::Artifact;
use crate::ir::{Binding, Constant, EntryPoint, Image, Reflection, Requirements};
use crate::ir::{SpecConstant, Stage, Type, Varying};
use crate::recipe::spelled;
use blocks::Blocks;
use std::collections::HashMap;
use std::fmt::Display;

/// One member that is put first moves all the others.
const MAX_DIFFERENCES: usize = 20;
/// The bytes that a workgroup can share on every device.
const SURE_SHARED_MEMORY: u64 = 16_384;

/// The index of the binary that now has each entry point, or what no longer fits.
pub(super) fn check<'a>(
    entries: impl Iterator<Item = &'a Built>,
    artifact: &Artifact,
    reflections: &[Reflection],
) -> Result<Vec<usize>, Vec<String>> {
    let (mut binaries, mut found) = (Vec::new(), Differences::default());
    for built in entries {
        let old = &built.entry;
        let same = reflections.iter().enumerate().find_map(|(index, reflection)| {
            let mut entries = reflection.entry_points.iter();
            let new = entries.find(|new| new.name == old.name && new.stage == old.stage)?;
            Some((index, new, &reflection.pointees))
        });
        let Some((index, new, pointees)) = same else {
            found.add(format!("the {} entry point {} is gone", old.stage, quoted(&old.name)));
            continue;
        };
        binaries.push(index);
        if built.has_code && artifact.binaries[index].code.is_empty() {
            found.add(format!("{} now has an override with no value", quoted(&new.name)));
        }
        let mut blocks = Blocks::new(&built.pointees, pointees);
        bindings(built, new, &mut blocks, &mut found);
        other_blocks(old, new, &mut blocks, &mut found);
        blocks.pointees(&mut found);
        inputs(old, new, &mut found);
        outputs(old, new, &mut found);
        spec_constants(&old.spec_constants, &new.spec_constants, &mut found);
        workgroup(old, new, &mut found);
        constants(&built.constants, &artifact.constants, &mut found);
        requirements(&old.requirements, &new.requirements, &mut found);
    }
    if found.0.is_empty() { Ok(binaries) } else { Err(found.0) }
}

#[derive(Default)]
struct Differences(Vec<String>);

impl Differences {
    fn add(&mut self, difference: String) {
        if self.0.len() < MAX_DIFFERENCES && !self.0.contains(&difference) {
            self.0.push(difference);
        }
    }

    /// Adds "`subject` was `old`, now `new`", unless they are the same.
    fn compare<T: PartialEq + Display>(&mut self, subject: impl Display, old: T, new: T) {
        if old != new {
            self.add(format!("{subject} was {old}, now {new}"));
        }
    }
}

fn quoted(text: impl Display) -> String {
    format!("`{}`", text.to_string().escape_debug())
}

fn bindings(built: &Built, entry: &EntryPoint, blocks: &mut Blocks, found: &mut Differences) {
    let place = |binding: &Binding| (binding.set, binding.binding);
    let at = |binding: &Binding| format!("at set {}, binding {}", binding.set, binding.binding);
    let all = &built.entry.bindings;
    let by_name: HashMap<_, _> = all.iter().map(|old| (&old.name, old)).collect();
    for new in &entry.bindings {
        let name = quoted(&new.name);
        let aliases = &all[all.partition_point(|old| place(old) < place(new))..];
        let aliases = &aliases[..aliases.partition_point(|old| place(old) == place(new))];
        // Aliases have one name if they have none, so an exact match goes first.
        let same = aliases.iter().find(|old| *old == new);
        let Some(old) = same.or_else(|| aliases.iter().find(|old| old.name == new.name)) else {
            let is_gone = |old: &&Binding| entry.bindings.iter().all(|new| new.name != old.name);
            found.add(match (by_name.get(&new.name), aliases.iter().find(is_gone)) {
                (Some(old), _) if !old.name.is_empty() => {
                    format!("{name} was {}, now {}", at(old), at(new))
                }
                (_, Some(old)) => format!("{} {} is now {name}", quoted(&old.name), at(old)),
                _ => format!("{name} {} is new to {}", at(new), quoted(&entry.name)),
            });
            continue;
        };
        // A layout serves the aliases that were in use, and wgpu's describe how each is used.
        let is_newly_used = new.is_used && !old.is_used;
        if is_newly_used && (built.is_for_wgpu || aliases.iter().any(|one| one.kind != old.kind)) {
            found.add(format!("{name} {} was unused, and the layout relies on it", at(new)));
        } else if built.is_for_wgpu && new.is_sampled && !old.is_sampled {
            found.add(format!("{name} is now sampled, and its layout may not allow filtering"));
        }
        descriptor(old, new, found);
        if let (Some(ours), Some(theirs)) = (&old.contents, &new.contents) {
            blocks.compare(&new.name, ours, theirs, found);
        }
    }
}

fn descriptor(old: &Binding, new: &Binding, found: &mut Differences) {
    let name = quoted(&new.name);
    let mut compare = |what: &str, describe: &dyn Fn(&Binding) -> String| {
        found.compare(format_args!("the {what} of {name}"), describe(old), describe(new));
    };
    compare("kind", &|binding| format!("{:?}", binding.kind));
    if old.kind != new.kind {
        return;
    }
    compare("count", &|binding| length(binding.count, binding.count_is_specialized));
    compare("access", &|binding| format!("{:?}", binding.access));
    compare("image type", &|binding| binding.image.map_or(String::new(), image));
    compare("attachment index", &|binding| or_none(binding.input_attachment_index));
    // Only the code that uses it shows this.
    if new.is_used {
        compare("use", &|binding| {
            let is_depth = binding.is_comparison || binding.image.is_some_and(|image| image.depth);
            if is_depth { "depth" } else { "ordinary" }.into()
        });
    }
}

fn image(Image { dimension, arrayed, multisampled, sampled_type, format, .. }: Image) -> String {
    let layers = if arrayed { " array" } else { "" };
    let samples = if multisampled { "multisampled " } else { "" };
    let texel = format.map_or(sampled_type.to_string(), |format| format.name().into());
    format!("{samples}{dimension:?}{layers} of {texel}")
}

fn length(len: Option<u32>, is_specialized: bool) -> String {
    let how = if is_specialized { " (specialized)" } else { "" };
    len.map_or("unbounded".into(), |len| format!("{len}{how}"))
}

fn or_none(value: Option<u32>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}

fn other_blocks(old: &EntryPoint, new: &EntryPoint, blocks: &mut Blocks, found: &mut Differences) {
    match (&old.push_constants, &new.push_constants) {
        (Some(old), Some(new)) => {
            blocks.compare(&new.name, &old.contents, &new.contents, found);
            let [old, new] =
                [old, new].map(|push| push.offset..push.offset.saturating_add(push.size));
            if new.start < old.start || new.end > old.end {
                found.add(format!("the range of the push constants was {old:?}, now {new:?}"));
            }
        }
        (None, Some(new)) => found.add(format!("the push constants {} are new", quoted(&new.name))),
        (_, None) => {}
    }
    match [old, new].map(|entry| entry.shader_record.clone().map(Type::Struct)) {
        [Some(old), Some(new)] => blocks.compare("shader record", &old, &new, found),
        [None, Some(new)] => found.add(format!("the shader record {} is new", quoted(new))),
        [_, None] => {}
    }
}

/// Whatever fed the old inputs feeds the new ones.
fn inputs(old: &EntryPoint, new: &EntryPoint, found: &mut Differences) {
    // Only a vertex shader's inputs have names on the host.
    let is_named = old.stage == Stage::Vertex;
    for input in &new.inputs {
        match counterpart(input, &old.inputs, is_named) {
            Some(was) => varying("input", was, input, is_named, found),
            None => found.add(format!("the input {} {} is new", quoted(&input.name), at(input))),
        }
    }
}

/// The next stage gets all that it did. A fragment shader has exactly the pipeline's attachments.
fn outputs(old: &EntryPoint, new: &EntryPoint, found: &mut Differences) {
    for output in &old.outputs {
        match counterpart(output, &new.outputs, false) {
            Some(now) => varying("output", output, now, false, found),
            None => {
                found.add(format!("the output {} {} is gone", quoted(&output.name), at(output)));
            }
        }
    }
    for output in new.outputs.iter().filter(|_| old.stage == Stage::Fragment) {
        if counterpart(output, &old.outputs, false).is_none() {
            found.add(format!("the output {} {} is new", quoted(&output.name), at(output)));
        }
    }
}

/// The one of `others` at the same place or of the same name. `is_named` puts the name first.
fn counterpart<'a>(one: &Varying, others: &'a [Varying], is_named: bool) -> Option<&'a Varying> {
    let place = |varying: &Varying| (varying.location, varying.component, varying.index);
    let by_place = others.iter().find(|other| place(other) == place(one));
    let by_name = || others.iter().find(|other| !one.name.is_empty() && other.name == one.name);
    match by_place {
        Some(other) if !is_named || other.name == one.name => by_place,
        _ => by_name().or(by_place),
    }
}

fn varying(role: &str, old: &Varying, new: &Varying, is_named: bool, found: &mut Differences) {
    let subject = format!("the {role} {}", quoted(&old.name));
    let declared = |varying: &Varying| {
        let patch = if varying.is_patch { "patch " } else { "" };
        let primitive = if varying.is_per_primitive { "perprimitiveEXT " } else { "" };
        quoted(format_args!("{patch}{primitive}{}", varying.ty))
    };
    found.compare(&subject, at(old), at(new));
    found.compare(&subject, declared(old), declared(new));
    if old.ty != new.ty && declared(old) == declared(new) && blocks::has_struct(&old.ty) {
        found.add(format!("{subject} has other members"));
    }
    if is_named && old.name != new.name {
        found.add(format!("{subject} is now {}", quoted(&new.name)));
    }
}

fn at(Varying { location, component, index, .. }: &Varying) -> String {
    let mut place = format!("at location {location}");
    place.extend((*component != 0).then(|| format!(", component {component}")));
    place.extend((*index != 0).then(|| format!(", index {index}")));
    place
}

/// The program has their defaults, and may set any of them.
fn spec_constants(old: &[SpecConstant], new: &[SpecConstant], found: &mut Differences) {
    fn key(constant: &SpecConstant) -> (&str, Option<u32>) {
        (&constant.name, constant.id.filter(|_| constant.name.is_empty()))
    }
    let subject = |constant: &SpecConstant| match key(constant) {
        (_, Some(id)) => format!("the specialization constant {id}"),
        (name, None) => format!("the specialization constant {}", quoted(name)),
    };
    let declared = |SpecConstant { default, .. }: &SpecConstant| {
        quoted(format_args!("{}({default})", default.scalar))
    };
    let mut remaining: HashMap<_, _> = old.iter().map(|old| (key(old), old)).collect();
    for new in new {
        let Some(old) = remaining.remove(&key(new)) else {
            found.add(format!("{} is new", subject(new)));
            continue;
        };
        found.compare(format_args!("the id of {}", subject(new)), or_none(old.id), or_none(new.id));
        found.compare(subject(new), declared(old), declared(new));
    }
    for old in old.iter().filter(|old| remaining.contains_key(&key(old))) {
        found.add(format!("{} is gone", subject(old)));
    }
}

fn workgroup(old: &EntryPoint, new: &EntryPoint, found: &mut Differences) {
    if let (Some(old), Some(new)) = (old.workgroup_size, new.workgroup_size) {
        found.compare("the workgroup size", format!("{:?}", old.size), format!("{:?}", new.size));
        for (axis, (old, new)) in "xyz".chars().zip(old.spec_ids.into_iter().zip(new.spec_ids)) {
            found.compare(format_args!("`local_size_{axis}_id`"), or_none(old), or_none(new));
        }
    }
    let (old, new) = (old.memory.local.bytes, new.memory.local.bytes);
    if new > old.max(SURE_SHARED_MEMORY) {
        found.add(format!("shared memory was {old} bytes, now {new}, which a device may not have"));
    }
}

fn constants(old: &[(String, String)], new: &[Constant], found: &mut Differences) {
    let new: HashMap<_, _> = new.iter().map(|constant| (&constant.name, constant)).collect();
    for (name, value) in old {
        let subject = format!("the constant {}", quoted(name));
        match new.get(name) {
            Some(now) => found.compare(subject, quoted(value), quoted(spelled(now))),
            None => found.add(format!("{subject} is gone")),
        }
    }
}

fn requirements(old: &Requirements, new: &Requirements, found: &mut Differences) {
    let mut needs = |what: String| found.add(format!("the device now needs {what}"));
    if new.api_version > old.api_version {
        needs(format!("Vulkan {}.{}", new.api_version.0, new.api_version.1));
    }
    for name in new.extensions.iter().filter(|one| !old.extensions.contains(one)) {
        needs(format!("the extension {}", quoted(name)));
    }
    for feature in new.features.iter().filter(|one| !old.features.contains(one)) {
        needs(format!("the feature `{}`", feature.name));
    }
    for property in new.properties.iter().filter(|one| !old.properties.contains(one)) {
        needs(format!("`{}` in `{}`", property.value, property.name));
    }
}
