//! Finds the pipelines that each of the user's rules is for, and refuses a rule that is for none.

use super::group::{Group, pick, slashed};
use super::report::{Report, list};
use crate::build::{BindingOptions, Rules, VertexBufferRule};
use crate::diagnostic::Diagnostic;
use crate::ir::{Binding, Format, Stage, Varying};
use crate::pattern::Glob;
use crate::sort::Order;
use crate::unit::Unit;
use glob::Pattern;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

/// The rules that hold in one group, in the order of the user's calls.
#[derive(Clone, Default)]
pub(super) struct Chosen<'a> {
    pub bindings: Vec<Rc<BindingRule<'a>>>,
    pub push_sets: BTreeSet<u32>,
    /// Indices into the shared sets of the rules.
    pub shared_sets: BTreeSet<usize>,
    pub formats: Vec<(Rc<NamePattern>, Format)>,
    pub buffers: Vec<(Rc<NamePattern>, &'a VertexBufferRule)>,
}

pub(super) struct BindingRule<'a> {
    /// Its place among the user's calls.
    pub rank: usize,
    pub pattern: Rc<NamePattern>,
    pub options: &'a BindingOptions,
}

/// A glob on names, or on numbers if it starts with a digit.
pub(super) struct NamePattern {
    glob: Pattern,
    is_numeric: bool,
}

impl NamePattern {
    pub fn matches_binding(&self, binding: &Binding) -> bool {
        match self.is_numeric {
            true => self.glob.matches(&format!("{}.{}", binding.set, binding.binding)),
            false => self.glob.matches(&binding.name),
        }
    }

    /// A member of an input struct also goes by its own name, without that of the variable.
    pub fn matches_input(&self, input: &Varying) -> bool {
        if self.is_numeric {
            return self.glob.matches(&input.location.to_string());
        }
        let member = input.name.rsplit_once('.');
        self.glob.matches(&input.name) || member.is_some_and(|(_, name)| self.glob.matches(name))
    }
}

type Selected<T> = Result<T, Box<Diagnostic>>;

/// The rules of each group.
pub(super) fn choose<'a>(
    units: &[Unit],
    groups: &[Group],
    rules: &'a Rules,
    report: &mut Report,
) -> Vec<Chosen<'a>> {
    let index = Index { units, groups, by_name: OnceCell::new() };
    let mut chosen = vec![Chosen::default(); groups.len()];
    // A rule may be for a declared pipeline that was refused, and then it is not at fault.
    let is_complete = !report.has_errors();
    let mut refuse = |call: String, error: Box<Diagnostic>| {
        if is_complete {
            report.add(error.note(format!("in the call `{call}`")), None);
        }
    };

    for (rank, (text, options)) in rules.bindings.iter().enumerate() {
        match index.bindings(text) {
            Ok((pattern, found)) => {
                let rule = Rc::new(BindingRule { rank, pattern, options });
                found.into_iter().for_each(|group| chosen[group].bindings.push(rule.clone()));
            }
            Err(error) => refuse(format!("binding({text:?}, ..)"), error),
        }
    }
    for (set, glob) in &rules.push_sets {
        let found = index.scope(glob).and_then(|found| index.users(*set, found));
        match found {
            Ok(found) => {
                found.into_iter().for_each(|group| _ = chosen[group].push_sets.insert(*set))
            }
            Err(error) => refuse(format!("push_descriptors({set}, [{glob:?}])"), error),
        }
    }
    let mut names = HashSet::new();
    for (rank, rule) in rules.shared_sets.iter().enumerate() {
        let found = match !rule.name.is_empty() && names.insert(&rule.name) {
            true => index.sharers(rule.number, &rule.pipelines),
            false => Err(fault("each shared set needs a name of its own", "rename it")),
        };
        match found {
            Ok(found) => {
                found.into_iter().for_each(|group| _ = chosen[group].shared_sets.insert(rank))
            }
            Err(error) => {
                refuse(format!("shared_set({:?}, {}, ..)", rule.name, rule.number), error)
            }
        }
    }
    for (text, format) in &rules.vertex_formats {
        match index.inputs(text) {
            Ok((pattern, found)) => {
                found.into_iter().for_each(|g| chosen[g].formats.push((pattern.clone(), *format)));
            }
            Err(error) => refuse(format!("vertex_format({text:?}, ..)"), error),
        }
    }
    for rule in &rules.vertex_buffers {
        let setter = if rule.is_per_instance { "instance_buffer" } else { "vertex_buffer" };
        let call = || format!("{setter}({:?}, ..)", rule.name);
        if rule.name.is_empty() || rule.inputs.is_empty() {
            refuse(call(), fault("a vertex buffer needs a name and an input", "give it both"));
        }
        for text in &rule.inputs {
            match index.inputs(text) {
                Ok((pattern, found)) => {
                    found.into_iter().for_each(|g| chosen[g].buffers.push((pattern.clone(), rule)));
                }
                Err(error) => refuse(call(), error),
            }
        }
    }
    chosen
}

fn fault(message: impl Into<String>, help: impl Into<String>) -> Box<Diagnostic> {
    Diagnostic::error(message).help(help).into()
}

fn glob(text: &str) -> Selected<Pattern> {
    crate::pattern::parse(text, text)
}

struct Index<'a> {
    units: &'a [Unit],
    groups: &'a [Group<'a>],
    /// The groups by every name that a scope may use. Most builds have no scope.
    by_name: OnceCell<BTreeMap<String, Vec<usize>>>,
}

impl Index<'_> {
    fn members(&self, group: usize) -> impl Iterator<Item = &Unit> {
        self.groups[group].units.iter().map(|&index| &self.units[index])
    }

    fn names(&self) -> BTreeMap<String, Vec<usize>> {
        let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, group) in self.groups.iter().enumerate() {
            let mut names = vec![group.origin.name.clone()];
            names.extend(group.variant.map(|variant| format!("{}#{variant}", group.origin.name)));
            for unit in self.members(index) {
                names.extend([unit.path.clone(), slashed(&unit.shown), pick(unit)]);
            }
            names.into_iter().for_each(|name| by_name.entry(name).or_default().push(index));
        }
        by_name
    }

    /// The groups whose name, or one of whose files, is `text`, or else matches it.
    fn scope(&self, text: &str) -> Selected<Vec<usize>> {
        let by_name = self.by_name.get_or_init(|| self.names());
        let mut found = by_name.get(text).cloned().unwrap_or_default();
        if found.is_empty() {
            let glob = Glob::new(text)?;
            let matching = by_name.iter().filter(|(name, _)| glob.matches(name));
            found.extend(matching.flat_map(|(_, groups)| groups));
        }
        found.order();
        found.dedup();
        if found.is_empty() {
            let names: BTreeSet<_> = self.groups.iter().map(|group| &group.origin.name).collect();
            let message = format!("`{text}` matches no pipeline, and no file that is in one");
            return Err(fault(message, format!("the pipelines are: {}", list(names))));
        }
        Ok(found)
    }

    /// Those of `groups` that have a binding in `set`.
    fn users(&self, set: u32, mut groups: Vec<usize>) -> Selected<Vec<usize>> {
        let uses = |unit: &Unit| unit.entry.bindings.iter().any(|binding| binding.set == set);
        groups.retain(|&group| self.members(group).any(uses));
        match groups.is_empty() {
            true => Err(fault(
                format!("none of these pipelines has a binding in set {set}"),
                "give the number that the shaders have in `layout(set = ...)`",
            )),
            false => Ok(groups),
        }
    }

    fn sharers(&self, set: u32, globs: &[String]) -> Selected<Vec<usize>> {
        let mut found = Vec::new();
        for glob in globs {
            found.extend(self.scope(glob)?);
        }
        self.users(set, found.clone())?;
        Ok(found)
    }

    /// The pattern of `scope:name` or `name`, and the groups in its scope.
    fn split(&self, text: &str) -> Selected<(Rc<NamePattern>, Vec<usize>)> {
        let (groups, name) = match text.rsplit_once(':') {
            Some((scope, name)) => (self.scope(scope)?, name),
            None => ((0..self.groups.len()).collect(), text),
        };
        let is_numeric = name.starts_with(|c: char| c.is_ascii_digit());
        Ok((Rc::new(NamePattern { glob: glob(name)?, is_numeric }), groups))
    }

    fn bindings(&self, text: &str) -> Selected<(Rc<NamePattern>, Vec<usize>)> {
        let (pattern, groups) = self.split(text)?;
        let all = || groups.iter().flat_map(|&g| self.members(g)).flat_map(|u| &u.entry.bindings);
        match all().any(|binding| pattern.matches_binding(binding)) {
            true => Ok((pattern, groups)),
            false => Err(unmatched(text, "binding", all().map(|binding| &binding.name).collect())),
        }
    }

    fn inputs(&self, text: &str) -> Selected<(Rc<NamePattern>, Vec<usize>)> {
        let (pattern, groups) = self.split(text)?;
        let all = || {
            let members = groups.iter().flat_map(|&group| self.members(group));
            members.filter(|u| u.entry.stage == Stage::Vertex).flat_map(|u| &u.entry.inputs)
        };
        match all().any(|input| pattern.matches_input(input)) {
            true => Ok((pattern, groups)),
            false => Err(unmatched(text, "vertex input", all().map(|input| &input.name).collect())),
        }
    }
}

fn unmatched(text: &str, what: &str, names: BTreeSet<&String>) -> Box<Diagnostic> {
    let message = format!("`{text}` matches no {what} of a pipeline");
    fault(message, format!("use one of the names in its scope: {}", list(names)))
}
