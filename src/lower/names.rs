//! Turns any text into identifiers. Every name of the generated code comes from here.

use crate::sort::Order;
use std::collections::BTreeMap;

/// The keywords of editions 2021 and 2024, sorted.
const KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Case {
    Snake,
    Camel,
    Screaming,
}

/// The words of a name: `uboSSAOKernel` has three, and `sampler2D` one.
fn words(name: &str) -> Vec<String> {
    let chars: Vec<char> = name.chars().collect();
    let mut words = vec![String::new()];
    for (i, &c) in chars.iter().enumerate() {
        let is_part = c != '_' && unicode_ident::is_xid_continue(c);
        let starts_word = i > 0
            && c.is_uppercase()
            && (chars[i - 1].is_lowercase() || chars.get(i + 1).is_some_and(|c| c.is_lowercase()));
        if !is_part || starts_word {
            words.push(String::new());
        }
        if let (true, Some(word)) = (is_part, words.last_mut()) {
            word.extend(c.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// `name` in Rust's casing. It can still be empty or a keyword, or start with a digit.
pub(super) fn cased(name: &str, case: Case) -> String {
    let is_snake = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
    match case {
        // Underscores at either end are the author's way to tell names apart.
        Case::Snake if name.bytes().all(is_snake) && !name.trim_matches('_').contains("__") => {
            name.into()
        }
        Case::Snake => words(name).join("_"),
        Case::Screaming => words(name).join("_").to_uppercase(),
        Case::Camel => words(name).iter().fold(String::new(), |mut camel, word| {
            let mut chars = word.chars();
            let is_digit = |c: char| c.is_ascii_digit();
            if camel.ends_with(is_digit) && word.starts_with(is_digit) {
                camel.push('_');
            }
            camel.extend(chars.next().into_iter().flat_map(char::to_uppercase));
            camel + chars.as_str()
        }),
    }
}

/// The identifier nearest to `name`, in whatever casing that has.
fn identifier(name: &str) -> String {
    match name {
        "" | "_" => "__".into(),
        "self" | "Self" | "super" | "crate" => format!("{name}_"),
        _ if KEYWORDS.binary_search(&name).is_ok() => format!("r#{name}"),
        _ => {
            let name = name.replace(|c| !unicode_ident::is_xid_continue(c), "_");
            match name.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c)) {
                true if name != "_" => name,
                _ => format!("_{name}"),
            }
        }
    }
}

/// An identifier without its `r#`.
pub(crate) fn bare(identifier: &str) -> &str {
    identifier.strip_prefix("r#").unwrap_or(identifier)
}

/// The module of a folder, a stem or an entry point. It never starts with `_` and a letter, which
/// leaves those names to the generator, and never holds `__` between words.
pub(super) fn module_name(name: &str) -> String {
    identifier(&words(name).join("_"))
}

/// A name to hand out.
pub(super) struct Wanted {
    pub spelling: String,
    /// What tells it from another of the same spelling, and stands in if it has none.
    pub hint: String,
}

/// Hands out the names of one namespace, each once.
pub(super) struct Namer {
    case: Case,
    reserved: &'static [&'static str],
    /// Each name, and the number of things that have wanted it as their last resort.
    taken: BTreeMap<String, usize>,
}

impl Namer {
    pub fn new(case: Case, reserved: &'static [&'static str]) -> Self {
        Self { case, reserved, taken: BTreeMap::new() }
    }

    /// The same, in a namespace that has these names already.
    pub fn beside<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.taken.extend(names.into_iter().map(|name| (name.into(), 1)));
        self
    }

    /// Names things of equal rank. Those whose casing would collide keep their own spelling.
    pub fn name_all(&mut self, wanted: &[Wanted]) -> Vec<String> {
        let mut names: Vec<String> = wanted.iter().map(|name| self.cased(name)).collect();
        let mut uses: BTreeMap<String, usize> = BTreeMap::new();
        for name in &names {
            *uses.entry(name.clone()).or_default() += 1;
        }
        for (name, wanted) in names.iter_mut().zip(wanted) {
            if uses[name] > 1 && !wanted.spelling.is_empty() {
                name.clone_from(&wanted.spelling);
            }
        }
        // A name that needs no change goes first, so that `self_` keeps its own beside `self`.
        let mut order: Vec<usize> = (0..names.len()).collect();
        let changes = |&i: &usize| bare(&identifier(&names[i])) != wanted[i].spelling;
        let changes: Vec<bool> = order.iter().map(changes).collect();
        order.order_by_key(|&i| changes[i]);
        for i in order {
            names[i] = self.take(&names[i], &wanted[i].hint);
        }
        names
    }

    /// Names something that gives way to all that were named before it.
    pub fn name(&mut self, spelling: &str, hint: &str) -> String {
        self.take(&cased(spelling, self.case), hint)
    }

    fn cased(&self, wanted: &Wanted) -> String {
        let name = cased(&wanted.spelling, self.case);
        if name.is_empty() { cased(&wanted.hint, self.case) } else { name }
    }

    fn is_taken(&self, name: &str) -> bool {
        self.taken.contains_key(name) || self.reserved.contains(&name)
    }

    fn take(&mut self, name: &str, hint: &str) -> String {
        let mut candidate = identifier(name);
        if self.is_taken(&candidate) {
            let joint = if self.case == Case::Camel && !hint.is_empty() { "" } else { "_" };
            let longer = format!("{}{joint}{}", bare(&candidate), cased(hint, self.case));
            candidate = identifier(&longer);
        }
        // Only things with no name, or with the same name and place, are left to tell apart.
        while self.is_taken(&candidate) {
            let wanters = self.taken.entry(candidate.clone()).or_insert(1);
            *wanters += 1;
            candidate = format!("{}_{wanters}", bare(&candidate));
        }
        self.taken.insert(candidate.clone(), 1);
        candidate
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn casing_follows_words() {
        for (name, snake, camel) in [
            ("uboSSAOKernel", "ubo_ssao_kernel", "UboSsaoKernel"),
            ("sampler2D", "sampler2d", "Sampler2d"),
            ("light0Pos", "light0_pos", "Light0Pos"),
            ("UBO", "ubo", "Ubo"),
            ("$Global", "global", "Global"),
            ("visible@count", "visible_count", "VisibleCount"),
            ("_pad0", "_pad0", "Pad0"),
            ("block_q4_0", "block_q4_0", "BlockQ4_0"),
            ("größe", "größe", "Größe"),
        ] {
            assert_eq!([cased(name, Case::Snake), cased(name, Case::Camel)], [snake, camel]);
        }
        assert!(KEYWORDS.is_sorted());
    }

    #[test]
    fn any_names_become_distinct_identifiers() {
        let pieces = ["a", "A", "_", "1", "self", "type", "é", "²", " ", "\"", "r#", "\n", "İ"];
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..600 {
            let mut text =
                || (0..rng.usize(..4)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            let wanted: Vec<_> =
                (0..12).map(|_| Wanted { spelling: text(), hint: text() }).collect();
            let case = [Case::Snake, Case::Camel, Case::Screaming][round % 3];
            let names = Namer::new(case, &["a"]).name_all(&wanted);
            let distinct: BTreeSet<_> = names.iter().map(|name| bare(name)).collect();
            assert_eq!(distinct.len(), names.len(), "{names:?}");
            for name in &names {
                assert_eq!(&identifier(bare(name)), name);
                assert_ne!(name, "a");
            }
        }
    }
}
