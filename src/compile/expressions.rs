//! Refuses an expression that would overflow a compiler's stack.

use crate::diagnostic::Diagnostic;
use crate::scan;

/// How many operators one expression may have. The compilers recurse once for each.
const MAX_OPERATORS: usize = 10_000;

pub(super) fn check(text: &str) -> Result<(), Box<Diagnostic>> {
    if text.len() <= MAX_OPERATORS || text.split(';').all(|part| part.len() <= MAX_OPERATORS) {
        return Ok(());
    }
    let (mut start, mut operators) = (0, 0);
    for (offset, byte) in scan::without_comments(text).bytes().enumerate() {
        match byte {
            b';' | b',' | b'#' => operators = 0,
            b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^' | b'<' | b'>' | b'?' | b'('
            | b'[' | b'!' | b'~' | b'.' => {
                start = if operators == 0 { offset } else { start };
                operators += 1;
            }
            _ => {}
        }
        if operators > MAX_OPERATORS {
            let message = format!("this expression has more than {MAX_OPERATORS} operators");
            let error = Diagnostic::error(message).at_offset(start, text);
            return Err(error.help("split it into several statements").into());
        }
    }
    Ok(())
}
