//! Places shaders in modules, and lets each module gather what those below it agree on.

use super::model::{Item, Module, ModuleId, ROOT, Role};
use super::names::module_name;
use crate::build::Language;
use crate::diagnostic::Diagnostic;
use crate::unit::Unit;
use std::collections::BTreeMap;

pub(super) struct Tree<'a> {
    pub modules: Vec<Module<'a>>,
    /// The module of each unit.
    pub unit_modules: Vec<ModuleId>,
    /// The module of each unit's entry point, which is above its own if it is a variant.
    pub entry_modules: Vec<ModuleId>,
    /// The module of each unit's stem.
    pub stem_modules: Vec<ModuleId>,
}

impl<'a> Tree<'a> {
    pub fn new(units: &[Unit], errors: &mut Vec<Diagnostic>) -> Self {
        let mut tree = Self {
            modules: vec![Module::default()],
            unit_modules: Vec::new(),
            entry_modules: Vec::new(),
            stem_modules: Vec::new(),
        };
        for (index, unit) in units.iter().enumerate() {
            if unit.stem.iter().any(|name| name == "..") {
                let error = Diagnostic::error("no module can be named for `..`");
                let help = "name the shader as a path within a folder, and use `include_dir`";
                errors.push(error.in_file(&unit.shown).help(help));
            }
            let stem = tree.descend(ROOT, &unit.stem);
            let leaf = match unit.is_named_by_entry {
                true => &unit.entry.name,
                false => unit.entry.stage.extension(),
            };
            let entry = tree.child(stem, leaf);
            let own =
                unit.variant.as_ref().map_or(entry, |variant| tree.child(entry, &variant.name));
            let variants = Some((entry, Role::Variants)).filter(|_| own != entry);
            let claims = [Some((stem, Role::Stem)), variants, Some((own, Role::Shader(index)))];
            for (id, role) in claims.into_iter().flatten() {
                if let Err(error) = tree.modules[id].claim(role, index, units) {
                    errors.push(*error);
                    break;
                }
            }
            tree.stem_modules.push(stem);
            tree.entry_modules.push(entry);
            tree.unit_modules.push(own);
        }
        errors.dedup();
        tree
    }

    pub fn descend(&mut self, from: ModuleId, names: &[impl AsRef<str>]) -> ModuleId {
        names.iter().fold(from, |parent, name| self.child(parent, name.as_ref()))
    }

    /// The module for `name` below `parent`, which is made if it is not there.
    pub fn child(&mut self, parent: ModuleId, name: &str) -> ModuleId {
        let (name, next) = (module_name(name), self.modules.len());
        let id = *self.modules[parent].children.entry(name.clone()).or_insert(next);
        if id == next {
            let path = self.modules[parent].path.iter().cloned().chain([name]).collect();
            self.modules.push(Module { path, ..Module::default() });
        }
        id
    }

    /// Lets the `main` of `x.comp.wgsl` go by its own name too, unless its stem has another.
    pub fn alias_entry_points(&mut self, units: &[Unit]) {
        let mut mains: BTreeMap<ModuleId, Option<ModuleId>> = BTreeMap::new();
        for (index, unit) in units.iter().enumerate() {
            if matches!(unit.language, Language::Wgsl | Language::Slang) && !unit.is_named_by_entry
            {
                let entry = self.entry_modules[index];
                let only = mains.entry(self.stem_modules[index]).or_insert(Some(entry));
                *only = only.filter(|&known| known == entry);
            }
        }
        for (stem, only) in mains {
            let stem = &mut self.modules[stem];
            if let (Some(entry), false) = (only, stem.children.contains_key("main")) {
                stem.items.push(("main".into(), Item::Module(entry)));
            }
        }
    }

    /// Gives each module the types and constants of its units whose names are unambiguous there.
    pub fn gather(&mut self) {
        for id in 0..self.modules.len() {
            let module = &self.modules[id];
            if matches!(module.role, Role::Shader(_)) {
                continue;
            }
            let below = || module.units.iter().map(|&unit| &self.modules[self.unit_modules[unit]]);
            let mut items = agreed(below().map(|module| &module.items[..]));
            items.retain(|(name, _)| !module.children.contains_key(name));
            let constants = agreed(below().map(|module| &module.constants[..]));
            (self.modules[id].items, self.modules[id].constants) = (items, constants);
        }
    }
}

impl Module<'_> {
    fn claim(&mut self, role: Role, index: usize, units: &[Unit]) -> Result<(), Box<Diagnostic>> {
        let unit = &units[index];
        if let Some(first) = self.units.first().map(|&first| &units[first]) {
            let can_share = match (self.role, role) {
                (Role::Stem, Role::Stem) => first.stem == unit.stem,
                (Role::Variants, Role::Variants) => {
                    first.shown == unit.shown && first.entry.name == unit.entry.name
                }
                _ => false,
            };
            if !can_share {
                return Err(Box::new(collision(&self.path, first, unit)));
            }
        }
        self.role = role;
        self.units.push(index);
        Ok(())
    }
}

fn collision(path: &[String], first: &Unit, second: &Unit) -> Diagnostic {
    let describe = |unit: &Unit| {
        let file = unit.shown.display();
        match &unit.variant {
            _ if first.shown != second.shown => format!("`{file}`"),
            Some(variant) if first.entry.name == second.entry.name => {
                format!("the variant `{}` of `{file}`", variant.name)
            }
            _ => format!("the {} entry point `{}` of `{file}`", unit.entry.stage, unit.entry.name),
        }
    };
    let (path, first, second_name) = (path.join("::"), describe(first), describe(second));
    Diagnostic::error(format!("{first} and {second_name} would both be the module `{path}`"))
        .in_file(&second.shown)
        .help("rename one of them, or leave it out with `exclude`")
}

/// The entries whose name means the same in every list that has it.
pub(super) fn agreed<'l, T: Clone + PartialEq + 'l>(
    lists: impl Iterator<Item = &'l [(String, T)]>,
) -> Vec<(String, T)> {
    let mut meanings: BTreeMap<&str, Option<&T>> = BTreeMap::new();
    for (name, value) in lists.flatten() {
        let meaning = meanings.entry(name).or_insert(Some(value));
        *meaning = meaning.filter(|&known| known == value);
    }
    meanings.into_iter().filter_map(|(name, value)| Some((name.into(), value?.clone()))).collect()
}
