//! How types and items are written from within one module.

use super::code::{Code, put};
use crate::build::Codegen;
use crate::ir::{Scalar, Value};
use crate::lower::{Item, Lowered, Module, ModuleId, StructId, Ty, primitive};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Scope<'a> {
    pub lowered: &'a Lowered<'a>,
    pub codegen: &'a Codegen,
    /// The module's path from the root.
    path: &'a [String],
    /// What the module calls each of its items.
    names: BTreeMap<&'a Item, &'a str>,
    /// The names in the module that could hide one of the prelude.
    taken: BTreeSet<&'a str>,
    /// Whether it has enough code to be worth an import, which costs rustc as much as an item.
    has_imports: bool,
    imported: RefCell<BTreeSet<&'static str>>,
}

impl<'a> Scope<'a> {
    pub fn new(lowered: &'a Lowered<'a>, codegen: &'a Codegen, module: &'a Module) -> Self {
        let is_defined_here =
            |(_, item): &(String, Item)| lowered.modules[lowered.homes[item].0].path == module.path;
        let items = module.items.iter().map(|(name, _)| name);
        let enums = module.enums.iter().map(|choices| &choices.name);
        let constants = module.constants.iter().map(|(name, _)| name);
        Self {
            lowered,
            codegen,
            path: &module.path,
            names: module.items.iter().rev().map(|(name, item)| (item, name.as_str())).collect(),
            taken: items
                .chain(enums)
                .chain(constants)
                .chain(module.children.keys())
                .map(String::as_str)
                .collect(),
            has_imports: module.path == ["_convert"] || module.items.iter().any(is_defined_here),
            imported: RefCell::default(),
        }
    }

    /// An item of the support module.
    pub fn support(&self, name: &str) -> String {
        self.private("_support", name)
    }

    /// An item of one of the private modules at the root, whose names no shader can have.
    pub fn private(&self, module: &'static str, name: &str) -> String {
        if self.has_imports && module != "_binaries" && module != "_tables" {
            self.imported.borrow_mut().insert(module);
            return format!("{module}::{name}");
        }
        format!("{}{module}::{name}", "super::".repeat(self.path.len()))
    }

    /// An item of the standard prelude, by its path within `core`.
    pub fn prelude(&self, path: &str) -> String {
        let name = path.rsplit("::").next().unwrap_or(path);
        if self.taken.contains(name) { format!("::core::{path}") } else { name.into() }
    }

    /// Writes the imports that have been asked of this scope.
    pub fn imports(&self, code: &mut Code) {
        for module in self.imported.borrow().iter() {
            put!(code, "use {}{module};", "super::".repeat(self.path.len()));
        }
    }

    /// The path of `name` in another module.
    pub fn path_to(&self, module: ModuleId, name: &str) -> String {
        let there = &self.lowered.modules[module].path;
        let common =
            self.path.iter().zip(there).take_while(|(ours, theirs)| ours == theirs).count();
        let mut path = "super::".repeat(self.path.len() - common);
        for segment in &there[common..] {
            path.push_str(segment);
            path.push_str("::");
        }
        path + name
    }

    /// The path of an item's definition.
    pub fn home(&self, item: &Item) -> String {
        if let Item::Module(id) = item {
            let path = self.lowered.modules[*id].path.join("::");
            return "super::".repeat(self.path.len()) + &path;
        }
        let (module, name) = &self.lowered.homes[item];
        self.path_to(*module, name)
    }

    pub fn item(&self, item: &Item) -> String {
        self.names.get(item).map_or_else(|| self.home(item), |&name| name.into())
    }

    pub fn structure(&self, id: StructId) -> String {
        self.item(&Item::Struct(id))
    }

    pub fn ty(&self, ty: &Ty) -> String {
        let types = &self.lowered.types;
        match ty {
            Ty::Bool => "bool".into(),
            Ty::Scalar(scalar) => self.scalar(*scalar),
            Ty::Mapped(index) => types.mappings[*index].path.clone(),
            Ty::Array(element, len) => format!("[{}; {len}]", self.ty(element)),
            Ty::Padded(inner, gap) => {
                format!("{}<{}, {gap}>", self.support("Padded"), self.ty(inner))
            }
            Ty::RowMajor(rows) => format!("{}<{}>", self.support("RowMajor"), self.ty(rows)),
            Ty::TightArray(head, last) => {
                format!("{}<{}, {}>", self.support("TightArray"), self.ty(head), self.ty(last))
            }
            Ty::Struct(id) => self.structure(*id),
            Ty::Address(pointee) => {
                format!("{}<{}>", self.support("Address"), self.ty(&types.pointees[*pointee]))
            }
        }
    }

    pub fn scalar(&self, scalar: Scalar) -> String {
        match scalar {
            Scalar::Bool => self.support("Bool32"),
            Scalar::F16 if self.codegen.half => "::half::f16".into(),
            Scalar::BF16 if self.codegen.half => "::half::bf16".into(),
            Scalar::F16 => self.support("F16"),
            Scalar::BF16 => "u16".into(),
            _ => primitive(scalar).unwrap_or("u8").into(),
        }
    }

    /// A constant, with `bool` as Rust's own.
    pub fn value(&self, value: Value) -> String {
        let (ty, bits) = (|| self.scalar(value.scalar), value.bits);
        match value.scalar {
            Scalar::F16 | Scalar::BF16 if self.codegen.half => {
                format!("{}::from_bits({bits:#x})", ty())
            }
            Scalar::F16 => format!("{}({bits:#x})", ty()),
            _ if value.as_float().is_some_and(|float| !float.is_finite()) => {
                format!("{}::from_bits({bits:#x})", ty())
            }
            _ => value.to_string(),
        }
    }

    /// `value`, converted to its stored type.
    pub fn store(&self, conversion: Option<usize>, value: &str) -> String {
        self.call("store", conversion, value)
    }

    /// `value`, converted to its plain type.
    pub fn load(&self, conversion: Option<usize>, value: &str) -> String {
        self.call("load", conversion, value)
    }

    fn call(&self, direction: &str, conversion: Option<usize>, value: &str) -> String {
        match conversion {
            None => value.into(),
            Some(id) if self.path == ["_convert"] => format!("{direction}_{id}({value})"),
            Some(id) => self.private("_convert", &format!("{direction}_{id}({value})")),
        }
    }
}
