//! naga gives offsets and strides to every type. Vulkan forbids them in workgroup memory.

use spirv::{Decoration, Op, StorageClass};

/// Removes them from the types that no buffer holds.
pub(super) fn strip_unneeded(words: Vec<u32>) -> Vec<u32> {
    let mut declarations = Vec::new();
    let mut end = 5;
    while end < words.len() && words[end] & 0xffff != Op::Function as u32 {
        let len = words[end] as usize >> 16;
        declarations.push(&words[end..end + len]);
        end += len;
    }
    // A type is declared after its parts, so one pass backwards reaches them all.
    let mut is_held = vec![false; words[3] as usize];
    for instruction in declarations.iter().rev() {
        let parts = match Op::from_u32(instruction[0] & 0xffff) {
            Some(Op::TypePointer) => match StorageClass::from_u32(instruction[2]) {
                Some(
                    StorageClass::Uniform
                    | StorageClass::StorageBuffer
                    | StorageClass::PushConstant,
                ) => &instruction[3..],
                _ => continue,
            },
            Some(Op::TypeStruct | Op::TypeArray | Op::TypeRuntimeArray)
                if is_held[instruction[1] as usize] =>
            {
                &instruction[2..]
            }
            _ => continue,
        };
        parts.iter().for_each(|&part| is_held[part as usize] = true);
    }
    let mut kept = Vec::with_capacity(words.len());
    kept.extend_from_slice(&words[..5]);
    for instruction in declarations {
        let decoration = match Op::from_u32(instruction[0] & 0xffff) {
            Some(Op::Decorate) => Decoration::from_u32(instruction[2]),
            Some(Op::MemberDecorate) => Decoration::from_u32(instruction[3]),
            _ => None,
        };
        use Decoration::{ArrayStride, ColMajor, MatrixStride, Offset};
        if !matches!(decoration, Some(ArrayStride | ColMajor | MatrixStride | Offset))
            || is_held[instruction[1] as usize]
        {
            kept.extend_from_slice(instruction);
        }
    }
    kept.extend_from_slice(&words[end..]);
    kept
}
