use super::amend;
use crate::Compiler;
use crate::ir::{Reflection, Type};

const NOTES: &str = "struct Inner 32 , turn 0 matrix 2 2 8 float
struct Outer 96 , a 0 array 2 32 struct Inner , b 64 vector 3 uint , rest 80 array - 16 int
buffer data struct Outer
immediates shift struct Inner
override lanes 7 int -3
workgroup x 7 default";

fn reflection() -> Reflection {
    let text =
        "@group(0) @binding(0) var<storage, read_write> data: u32; var<immediate> shift: u32;
        @compute @workgroup_size(1) fn main() { data = shift; }";
    crate::reflect(Compiler::new().compile_source("a.wgsl", text).unwrap().spirv()).unwrap()
}

/// Checks the promises of `ir`, and gives the end of the type's last number.
fn checked_end(ty: &Type, may_be_unsized: bool) -> u64 {
    match ty {
        Type::Array(array) => {
            let (element, stride) =
                (checked_end(&array.element, false), array.stride.unwrap().into());
            assert!(element <= stride && (array.len.is_some() || may_be_unsized));
            array.len.map_or(0, |len| u64::from(len - 1) * stride + element)
        }
        Type::Struct(ty) => {
            let mut end = 0;
            for (index, member) in ty.members.iter().enumerate() {
                let is_tail = index + 1 == ty.members.len() && matches!(member.ty, Type::Array(_));
                assert!(u64::from(member.offset) >= end);
                end = u64::from(member.offset) + checked_end(&member.ty, may_be_unsized && is_tail);
            }
            assert!(end <= ty.fixed_size.into());
            ty.fixed_size.into()
        }
        _ => ty.size().unwrap().into(),
    }
}

#[test]
fn damaged_notes_give_an_error_or_a_sound_reflection() {
    let original = reflection();
    amend(&mut original.clone(), NOTES).unwrap();
    let words: Vec<_> = NOTES.split(' ').collect();
    let others = ["0", "1", "4294967295", "4294967296", "-", "", "\n", ",", "é"];
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..5000 {
        let mut damaged = words.clone();
        for _ in 0..random.usize(1..3) {
            let from = if random.bool() { &words[..] } else { &others[..] };
            damaged[random.usize(..words.len())] = from[random.usize(..from.len())];
        }
        let mut reflection = original.clone();
        if amend(&mut reflection, &damaged.join(" ")).is_ok() {
            let entry = &reflection.entry_points[0];
            assert!(
                checked_end(entry.bindings[0].contents.as_ref().unwrap(), true) <= u32::MAX.into()
            );
            let block = entry.push_constants.as_ref().unwrap();
            assert!(checked_end(&block.contents, false) <= block.size.into());
            accepted += 1;
        }
    }
    assert!((100..2500).contains(&accepted), "{accepted}");
}

#[test]
fn types_past_the_limits_are_refused() {
    let deep = format!("buffer data {}float", "array 1 4 ".repeat(100_000));
    let mut doubling = "struct S0 4, a 0 float\n".to_owned();
    for level in 0..28 {
        let (next, size) = (level + 1, 4_u32 << level);
        doubling += &format!(
            "struct S{next} {}, a 0 struct S{level}, b {size} struct S{level}\n",
            size * 2
        );
    }
    for notes in [deep, doubling] {
        assert!(amend(&mut reflection(), &notes).unwrap_err().contains("the type nests more than"));
    }
}
