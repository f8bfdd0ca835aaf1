//! Collects what a shader needs, and settles which version and extensions give it.

use super::extensions::{EXTENSIONS, Extension};
use crate::ir::{self, Requirements};
use crate::sort::Order;

/// What must be there before a [`Demand`] can be met.
#[derive(Clone, Copy)]
pub(super) enum Source {
    /// A minor version of Vulkan 1.
    Core(u8),
    /// An extension, without `VK_`, or the version that took it in.
    Ext(&'static str),
}

#[derive(Clone, Copy)]
pub(super) enum Demand<'a> {
    Nothing,
    /// A member, and its structure without `VkPhysicalDevice`.
    Feature(&'a str, &'a str),
    /// A member, and its value.
    Property(&'a str, &'a str),
}

/// Requirements whose version may still rise, and so make some of the extensions needless.
#[derive(Default)]
pub(in crate::reflect) struct Needs {
    extensions: Vec<&'static str>,
    found: Requirements,
}

impl Needs {
    pub(super) fn add(&mut self, source: Source, demand: Demand) {
        match source {
            Source::Core(minor) => self.found.api_version = self.found.api_version.max((1, minor)),
            Source::Ext(name) => push_new(&mut self.extensions, name),
        }
        match demand {
            Demand::Nothing => {}
            Demand::Feature(name, structure) => {
                let (name, structure) = (name.into(), format!("VkPhysicalDevice{structure}"));
                push_new(&mut self.found.features, ir::Feature { name, structure });
            }
            Demand::Property(name, value) => {
                let (name, value) = (name.into(), value.into());
                push_new(&mut self.found.properties, ir::Property { name, value });
            }
        }
    }

    pub(super) fn has_extension(&self, source: Source) -> bool {
        matches!(source, Source::Ext(name) if self.extensions.contains(&name))
    }

    /// About what settling costs, in the nodes of a budget.
    pub fn weight(&self) -> usize {
        16 * (self.extensions.len() + self.found.features.len())
    }

    /// What these and `shared` need together.
    pub fn settle(mut self, shared: &Self) -> Requirements {
        self.found.extend(&shared.found);
        shared.extensions.iter().for_each(|name| push_new(&mut self.extensions, name));
        let mut minor = self.found.api_version.1;
        let mut next = 0;
        while let Some(&name) = self.extensions.get(next) {
            let (_, lowest, core, dependencies) = extension(name);
            if core.is_none_or(|core| core > minor) {
                minor = minor.max(lowest);
                dependencies.iter().for_each(|name| push_new(&mut self.extensions, name));
            }
            next += 1;
        }
        self.extensions.retain(|name| extension(name).2.is_none_or(|core| core > minor));
        self.extensions.order();
        self.found.extensions = self.extensions.iter().map(|name| format!("VK_{name}")).collect();
        self.found.api_version = (1, minor);
        self.found
    }
}

fn extension(name: &'static str) -> Extension {
    let row = EXTENSIONS.binary_search_by_key(&name, |row| row.0);
    row.map_or((name, 0, None, &[]), |row| EXTENSIONS[row])
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
