//! `#pragma once`, which the compilers only warn about.

use crate::scan;
use std::sync::Arc;

/// The text to serve the first time that a file is read and, if it has the pragma, at later times.
/// `index` tells the file from the others of its compile.
pub(super) fn texts(text: &Arc<str>, index: usize) -> (Arc<str>, Option<Arc<str>>) {
    let pragmas = scan::directives(text, &["pragma", "once"]);
    let Some(first) = pragmas.first() else { return (text.clone(), None) };
    let count = |word| scan::directives(&text[..first.start], &[word]).len();
    // Only the compiler knows whether it gets to a pragma within an `#if`, so that one becomes a guard.
    let is_conditional = count("if") + count("ifdef") + count("ifndef") > count("endif");
    let guard = format!("SHADERBIND_ONCE_{index}");
    let replacement = if is_conditional { format!("#define {guard}") } else { String::new() };

    let (mut served, mut copied) = (String::new(), 0);
    for pragma in &pragmas {
        served.extend([&text[copied..pragma.start], &replacement]);
        copied = pragma.words_end;
    }
    served += &text[copied..];
    let again = match is_conditional {
        true => format!("#ifndef {guard}\n#line 1\n{served}\n\n#endif\n"),
        false => "\n".into(),
    };
    (served.into(), Some(again.into()))
}
