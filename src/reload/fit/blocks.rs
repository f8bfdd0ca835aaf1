//! Compares the bytes that the host writes with those that the new shader reads.
//!
//! Two stages may each declare members that the other lacks. Here the old side is all that the host
//! writes, so a member that only the new side has is a difference.

use super::{Differences, length, or_none, quoted};
use crate::ir::{Member, Struct, Type};
use std::collections::{BTreeSet, HashMap};

pub(super) struct Blocks<'a> {
    old_pointees: &'a [Type],
    new_pointees: &'a [Type],
    /// The indices of old and new pointees that go together, and those yet to be compared.
    paired: BTreeSet<(usize, usize)>,
    pending: Vec<(usize, usize)>,
}

impl<'a> Blocks<'a> {
    pub fn new(old_pointees: &'a [Type], new_pointees: &'a [Type]) -> Self {
        Self { old_pointees, new_pointees, paired: BTreeSet::new(), pending: Vec::new() }
    }

    /// Compares two blocks. `variable` names them if their type does not.
    pub fn compare(&mut self, variable: &str, old: &Type, new: &Type, found: &mut Differences) {
        let path = struct_name(old).unwrap_or(variable);
        self.part(path, old, new, found);
        // WGSL can pad the end of a struct, and a buffer must then hold the padding too.
        if found.0.is_empty() && new.min_size() > old.min_size() {
            let subject = format!("the size of {}", quoted(path));
            found.compare(subject, old.min_size(), new.min_size());
        }
    }

    /// Compares what the blocks point to, and by their names the pointees that only a cast reaches.
    pub fn pointees(&mut self, found: &mut Differences) {
        let (old, new) = (self.old_pointees, self.new_pointees);
        self.compare_pending(found);
        let reached: BTreeSet<usize> = self.paired.iter().map(|pair| pair.1).collect();
        for (theirs, ty) in new.iter().enumerate().filter(|(index, _)| !reached.contains(index)) {
            let is_namesake =
                |one| struct_name(ty).is_some() && struct_name(one) == struct_name(ty);
            let same = old.iter().position(|one| one == ty);
            if let Some(ours) = same.or_else(|| old.iter().position(is_namesake)) {
                self.pair(ours, theirs);
            }
        }
        self.compare_pending(found);
    }

    fn compare_pending(&mut self, found: &mut Differences) {
        while let Some((ours, theirs)) = self.pending.pop() {
            let (old, new) = (&self.old_pointees[ours], &self.new_pointees[theirs]);
            self.compare("a buffer reference", old, new, found);
        }
    }

    fn pair(&mut self, old: usize, new: usize) {
        if self.paired.insert((old, new)) {
            self.pending.push((old, new));
        }
    }

    fn part(&mut self, path: &str, old: &Type, new: &Type, found: &mut Differences) {
        let mut stride = |old: Option<u32>, new: Option<u32>| {
            if old != new {
                let subject = format!("the stride of {}", quoted(path));
                found.compare(subject, or_none(old), or_none(new));
            }
        };
        match (old, new) {
            (Type::Struct(old), Type::Struct(new)) => self.members(path, old, new, found),
            (Type::Array(old), Type::Array(new)) => {
                stride(old.stride, new.stride);
                let [was, now] = [old, new].map(|array| length(array.len, array.is_specialized));
                found.compare(format_args!("the length of {}", quoted(path)), was, now);
                self.part(&format!("{path}[0]"), &old.element, &new.element, found);
            }
            (Type::Pointer(old), Type::Pointer(new)) => {
                // Only a pointer that is indexed has one.
                stride(old.stride, new.stride.or(old.stride));
                self.pair(old.pointee, new.pointee);
            }
            _ if old == new => {}
            (Type::Matrix(ours), Type::Matrix(theirs)) if old.to_string() == new.to_string() => {
                stride(ours.stride, theirs.stride);
            }
            _ => found.add(format!("{} was {}, now {}", quoted(path), quoted(old), quoted(new))),
        }
    }

    fn members(&mut self, path: &str, old: &Struct, new: &Struct, found: &mut Differences) {
        /// A stripped module has no names, and there members go together by their order.
        fn key((index, member): (usize, &Member)) -> (&str, usize) {
            (&member.name, if member.name.is_empty() { index } else { 0 })
        }
        let path_of = |(name, index): (&str, usize)| match name {
            "" => format!("{path}.{index}"),
            name => format!("{path}.{name}"),
        };
        let mut remaining: HashMap<_, _> =
            old.members.iter().enumerate().map(|one| (key(one), one.1)).collect();
        let pairs = new.members.iter().enumerate().map(|one| (one, remaining.remove(&key(one))));
        let pairs: Vec<_> = pairs.collect();
        let gone: HashMap<_, _> = remaining.iter().map(|(key, old)| (old.offset, *key)).collect();
        for (one @ (_, member), old) in pairs {
            let (path, offset) = (path_of(key(one)), member.offset);
            match (old, gone.get(&offset)) {
                (Some(old), _) => {
                    if old.offset != offset {
                        found.add(format!("{} was at {}, now {offset}", quoted(&path), old.offset));
                    }
                    self.part(&path, &old.ty, &member.ty, found);
                }
                (None, Some(&old)) => {
                    found.add(format!("{} is now {}", quoted(path_of(old)), quoted(path)));
                }
                (None, None) => found.add(format!("{} at {offset} is new", quoted(path))),
            }
        }
    }
}

fn struct_name(ty: &Type) -> Option<&str> {
    match ty {
        Type::Struct(ty) if !ty.name.is_empty() => Some(&ty.name),
        _ => None,
    }
}

/// Whether the way that a type displays leaves out some of it.
pub(super) fn has_struct(ty: &Type) -> bool {
    match ty {
        Type::Array(array) => has_struct(&array.element),
        _ => matches!(ty, Type::Struct(_)),
    }
}
