//! Walks the instructions of a module.

use spirv::Op;

const HEADER_WORDS: usize = 5;

/// Calls `visit` with the operands of each instruction, up to the first that is malformed.
pub(super) fn for_each(words: &[u32], visit: &mut dyn FnMut(Op, &[u32])) {
    let mut at = HEADER_WORDS;
    while at < words.len() {
        let end = at + (words[at] >> 16) as usize;
        if end == at || end > words.len() {
            return;
        }
        if let Some(op) = Op::from_u32(words[at] & 0xffff) {
            visit(op, &words[at + 1..end]);
        }
        at = end;
    }
}

/// The string that `operands` start with, and the operands after it.
pub(super) fn string(operands: &[u32]) -> (String, &[u32]) {
    let bytes = operands.iter().flat_map(|word| word.to_le_bytes());
    let bytes: Vec<u8> = bytes.take_while(|&byte| byte != 0).collect();
    let rest = operands.get(bytes.len() / 4 + 1..).unwrap_or_default();
    (String::from_utf8_lossy(&bytes).into(), rest)
}
