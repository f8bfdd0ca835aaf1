//! Finds the module-scope `const` and `override` declarations in the text. naga forgets abstract
//! constants, and cannot parse a header.

use std::ops::Range;

#[derive(Default)]
pub(super) struct Declarations<'a> {
    pub constants: Vec<Declaration<'a>>,
    pub overrides: Vec<Declaration<'a>>,
    pub has_entry_point: bool,
}

pub(super) struct Declaration<'a> {
    pub name: &'a str,
    /// From the end of the name to the semicolon.
    pub rest: Range<usize>,
}

const STAGES: [&str; 9] = [
    "vertex",
    "fragment",
    "compute",
    "task",
    "mesh",
    "ray_generation",
    "any_hit",
    "closest_hit",
    "miss",
];

pub(super) fn scan(text: &str) -> Declarations<'_> {
    let mut found = Declarations::default();
    let mut tokens = Tokens { text, at: 0 };
    let mut depth = 0_usize;
    while let Some(token) = tokens.next() {
        match token {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            // At any depth, so that a missing brace is reported and does not make a header.
            "@" => {
                found.has_entry_point |= tokens.next().is_some_and(|name| STAGES.contains(&name))
            }
            "const" | "override" if depth == 0 => {
                let Some(name) = tokens.next() else { break };
                let start = tokens.at;
                match tokens.find(|token| matches!(*token, ";" | "@" | "{")) {
                    Some(";") => {
                        let list = if token == "const" {
                            &mut found.constants
                        } else {
                            &mut found.overrides
                        };
                        list.push(Declaration { name, rest: start..tokens.at - 1 });
                    }
                    // The semicolon is missing, and this belongs to the next declaration.
                    Some(_) => tokens.at -= 1,
                    None => break,
                }
            }
            _ => {}
        }
    }
    found
}

/// Words, and the punctuation that [`scan`] looks at.
struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let bytes = self.text.as_bytes();
        let len = bytes.len();
        let mut at = self.at;
        while at < len {
            let start = at;
            at += 1;
            match bytes[start] {
                b'{' | b'}' | b'@' | b';' => {}
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80.. => {
                    while at < len
                        && matches!(bytes[at], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80..)
                    {
                        at += 1;
                    }
                }
                b'/' => {
                    at = after_comment(bytes, at);
                    continue;
                }
                _ => continue,
            }
            self.at = at;
            return Some(&self.text[start..at]);
        }
        self.at = len;
        None
    }
}

/// The end of the comment, if any, whose first slash lies just before `at`. Block comments nest.
fn after_comment(bytes: &[u8], mut at: usize) -> usize {
    let len = bytes.len();
    match bytes.get(at) {
        Some(b'/') => {
            while at < len && bytes[at] != b'\n' {
                at += 1;
            }
        }
        Some(b'*') => {
            let mut depth = 1_usize;
            at += 1;
            while depth > 0 && at + 1 < len {
                match (bytes[at], bytes[at + 1]) {
                    (b'/', b'*') => (depth, at) = (depth + 1, at + 2),
                    (b'*', b'/') => (depth, at) = (depth - 1, at + 2),
                    _ => at += 1,
                }
            }
            if depth > 0 {
                return len;
            }
        }
        _ => {}
    }
    at
}
