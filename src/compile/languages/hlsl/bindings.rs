//! Gives Direct3D's four classes of register one range of bindings each.
//!
//! A number depends on the resource's own declaration alone. Were only those that collide moved,
//! two stages could give one resource two numbers, or two resources one.

use crate::artifact::Binary;
use crate::build::Options;
use crate::compile::Request;
use crate::diagnostic::Diagnostic;
use crate::ir::{Binding, DescriptorKind, Reflection};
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

/// How the numbers that a compiler wrote become the final ones.
pub(in super::super) struct Numbering<'a> {
    /// The binding that a written number stands for.
    pub decode: &'a dyn Fn(u32) -> u32,
    /// Whether the user may have meant two written numbers to be one binding.
    pub may_alias: fn(u32, u32) -> bool,
    /// The compilers give the block of loose globals and the counter buffers the lowest number
    /// that this stage leaves free, which another stage may well use.
    pub moves_globals: bool,
    pub moves_counters: bool,
}

impl Numbering<'_> {
    pub const AS_WRITTEN: Self = Self {
        decode: &|number| number,
        may_alias: |_, _| true,
        moves_globals: false,
        moves_counters: false,
    };

    /// Gives each resource its final binding, and refuses two that cannot share theirs.
    pub fn apply(
        &self,
        request: &Request,
        binary: &mut Binary,
    ) -> Result<Reflection, Box<Diagnostic>> {
        let reflection = binary.reflect(request.path)?;
        let moves = self.moves(&reflection, shifts(request.options));
        let new =
            |set, written| moves.get(&(set, written)).copied().unwrap_or((self.decode)(written));
        for entry in &reflection.entry_points {
            let mut owners = HashMap::new();
            for b in &entry.bindings {
                let (set, number) = (b.set, new(b.set, b.binding));
                if let Some(a) = owners.insert((set, number), b).filter(|a| !self.can_share(a, b)) {
                    let message = format!(
                        "`{}` and `{}` are both at set {set}, binding {number}",
                        a.name, b.name
                    );
                    let help = "give each its own `[[vk::binding]]`, or keep the classes of register apart with `register_shifts`";
                    return Err(Diagnostic::error(message).in_file(request.path).help(help).into());
                }
            }
        }
        renumber(binary, new);
        Ok(reflection)
    }

    /// The bindings of the hidden resources, by set and written number.
    fn moves(&self, reflection: &Reflection, shifts: [u32; 4]) -> HashMap<(u32, u32), u32> {
        let all = || reflection.entry_points.iter().flat_map(|entry| &entry.bindings);
        let by_name: HashMap<_, _> = all().map(|b| (&*b.name, (self.decode)(b.binding))).collect();
        let wanted = |name: &str| match name {
            "$Global" | "$Globals" => {
                self.moves_globals.then(|| shifts[0].saturating_add(GLOBALS_REGISTER))
            }
            _ => {
                let buffer = by_name.get(name.strip_suffix("@count")?)?;
                self.moves_counters.then(|| buffer.saturating_add(COUNTER_DISTANCE))
            }
        };
        let staying = all().filter(|b| wanted(&b.name).is_none());
        let mut taken: HashSet<_> = staying.map(|b| (b.set, (self.decode)(b.binding))).collect();
        let mut moves = HashMap::new();
        for b in all() {
            let Some(wanted) = wanted(&b.name) else { continue };
            let first_free = || {
                (wanted..=u32::MAX).find(|&number| taken.insert((b.set, number))).unwrap_or(wanted)
            };
            moves.entry((b.set, b.binding)).or_insert_with(first_free);
        }
        moves
    }

    fn can_share(&self, a: &Binding, b: &Binding) -> bool {
        use DescriptorKind::{CombinedImageSampler, SampledImage, Sampler};
        let is_part = |kind| matches!(kind, CombinedImageSampler | SampledImage | Sampler);
        match a.kind == b.kind {
            true => (self.may_alias)(a.binding, b.binding),
            false => is_part(a.kind) && is_part(b.kind),
        }
    }
}

/// Replaces the number of each binding with what `new` gives for its set and number.
fn renumber(binary: &mut Binary, new: impl Fn(u32, u32) -> u32) {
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
