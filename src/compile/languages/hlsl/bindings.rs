//! Gives Direct3D's four classes of register one range of bindings each.
//!
//! A number depends on the resource's own declaration alone. Were only those that collide moved,
//! two stages could give one resource two numbers, or two resources one.

use crate::artifact::Binary;
use crate::build::Options;
use crate::compile::Request;
use crate::diagnostic::Diagnostic;
use crate::ir::{Binding, DescriptorKind, EntryPoint};
use spirv::{Decoration, Op};
use std::collections::{HashMap, HashSet};

const DEFAULT_SHIFTS: [u32; 4] = [0, 100, 200, 300];
/// The `b` register of the block of loose globals.
const GLOBALS_REGISTER: u32 = 99;
/// From the binding of a buffer to that of its counter.
const COUNTER_DISTANCE: u32 = 100;

/// What is added to the numbers of `b`, `t`, `s` and `u` registers.
pub(super) fn shifts(options: &Options) -> [u32; 4] {
    options.register_shifts.unwrap_or(DEFAULT_SHIFTS)
}

/// The hidden resources that the user has given a binding.
#[derive(Clone, Copy, Default)]
pub(super) struct Placed {
    pub globals: bool,
    pub counters: bool,
}

/// Moves the block of loose globals and the counter buffers. The compilers give them the lowest
/// number that this stage leaves free, which another stage may well use.
pub(super) fn place_hidden(
    request: &Request,
    binary: &mut Binary,
    placed: Placed,
) -> Result<(), Vec<Diagnostic>> {
    let entry_points = entry_points(request, binary)?;
    let all = || entry_points.iter().flat_map(|entry| &entry.bindings);
    let by_name: HashMap<_, _> = all().map(|binding| (&*binding.name, binding.binding)).collect();
    let mut taken: HashSet<_> = all().map(|binding| (binding.set, binding.binding)).collect();
    let mut moves = HashMap::new();
    for Binding { set, binding, name, .. } in all() {
        let wanted =
            match (name.as_str(), name.strip_suffix("@count").and_then(|name| by_name.get(name))) {
                ("$Global" | "$Globals", _) if !placed.globals => {
                    shifts(request.options)[0].saturating_add(GLOBALS_REGISTER)
                }
                (_, Some(buffer)) if !placed.counters => buffer.saturating_add(COUNTER_DISTANCE),
                _ => continue,
            };
        moves.entry((*set, *binding)).or_insert_with(|| {
            (wanted..=u32::MAX)
                .find(|&free| free == *binding || taken.insert((*set, free)))
                .unwrap_or(*binding)
        });
    }
    renumber(binary, |set, binding| moves.get(&(set, binding)).copied().unwrap_or(binding));
    Ok(())
}

/// Replaces the number of each binding with what `new` gives for its set and number.
pub(super) fn renumber(binary: &mut Binary, new: impl Fn(u32, u32) -> u32) {
    const DECORATE: u32 = 4 << 16 | Op::Decorate as u32;
    for words in std::iter::once(&mut binary.code).chain(&mut binary.interface) {
        let (mut sets, mut places) = (HashMap::new(), Vec::new());
        let mut at = 5;
        while at + 3 < words.len() && words[at] & 0xffff != Op::Function as u32 {
            if words[at] == DECORATE && words[at + 2] == Decoration::DescriptorSet as u32 {
                sets.insert(words[at + 1], words[at + 3]);
            } else if words[at] == DECORATE && words[at + 2] == Decoration::Binding as u32 {
                places.push(at);
            }
            at += (words[at] as usize >> 16).max(1);
        }
        for at in places {
            words[at + 3] = new(sets.get(&words[at + 1]).copied().unwrap_or(0), words[at + 3]);
        }
    }
}

/// Refuses resources on one binding that no one descriptor can serve.
pub(in super::super) fn check_collisions(
    request: &Request,
    binary: &Binary,
) -> Result<(), Vec<Diagnostic>> {
    let can_share = |a: &Binding, b: &Binding| {
        use DescriptorKind::{CombinedImageSampler, SampledImage, Sampler};
        let is_part = |kind| matches!(kind, CombinedImageSampler | SampledImage | Sampler);
        a.kind == b.kind || is_part(a.kind) && is_part(b.kind)
    };
    for entry in entry_points(request, binary)? {
        for [a, b] in entry.bindings.windows(2).map(|pair| [&pair[0], &pair[1]]) {
            if (a.set, a.binding) == (b.set, b.binding) && !can_share(a, b) {
                let message = format!(
                    "`{}` and `{}` are both at set {}, binding {}",
                    a.name, b.name, a.set, a.binding
                );
                let help = "give each its own `[[vk::binding]]`, or keep the classes of register apart with `register_shifts`";
                return Err(vec![Diagnostic::error(message).in_file(request.path).help(help)]);
            }
        }
    }
    Ok(())
}

fn entry_points(request: &Request, binary: &Binary) -> Result<Vec<EntryPoint>, Vec<Diagnostic>> {
    Ok(binary.reflect(request.path)?.entry_points)
}
