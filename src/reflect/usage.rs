//! What the call tree of one entry point uses.

use super::bodies::{Bodies, Effects};
use super::error::{Budget, Result};
use super::module::{Entry, Module};
use super::words::IdMap;
use crate::sort::Order;

/// Beside the marks of [`super::bodies`]: the call tree names the variable.
pub(super) const NAMED: u32 = 8;
/// The variable is in the entry point's interface.
const LISTED: u32 = 16;
/// The variable is in [`Usage::variables`].
const INCLUDED: u32 = 32;
/// The function is in the call tree.
const REACHED: u32 = 64;

/// It is reused from one entry point to the next, so that each costs only what it reaches.
pub(super) struct Usage {
    /// The variables that belong to the entry point, in the order of their declaration.
    pub variables: Vec<u32>,
    pub effects: Effects,
    marks: IdMap,
    marked: Vec<u32>,
}

impl Usage {
    pub fn new(module: &Module) -> Self {
        let marks = IdMap::new(module.bound);
        Self { variables: Vec::new(), effects: Effects::default(), marks, marked: Vec::new() }
    }

    pub fn has(&self, id: u32, mark: u32) -> bool {
        self.marks.get(id) & mark != 0
    }

    pub fn is_listed(&self, id: u32) -> bool {
        self.has(id, LISTED)
    }

    pub fn trace(
        &mut self,
        module: &Module,
        bodies: &Bodies,
        entry: &Entry,
        budget: &mut Budget,
    ) -> Result<()> {
        self.marked.drain(..).for_each(|id| self.marks.set(id, 0));
        self.variables.clear();
        self.effects = Effects::default();
        if module.entries.len() == 1 {
            module.globals.iter().for_each(|&id| self.include(id, 0));
        }
        // Vulkan counts a listed variable as statically used, so a layout must have it.
        for &id in entry.interface.iter().filter(|&&id| module.is_variable(id)) {
            self.include(id, LISTED);
        }
        let mut uses = Vec::new();
        let mut pending = Vec::from_iter(module.function_index(entry.function));
        while let Some(function) = pending.pop() {
            if !self.mark(module.function_id(function), REACHED) {
                continue;
            }
            let body = &bodies.functions[function];
            let variables = body.locals.len() + body.named.len() + body.suspected.len();
            budget.spend(1 + variables + body.callees.len())?;
            body.locals.iter().for_each(|&id| self.include(id, 0));
            body.named.iter().for_each(|&id| self.include(id, NAMED));
            // From SPIR-V 1.4 the interface lists all that is used, which shows up a literal.
            // Before that, one binding too many is the harmless mistake.
            for &id in &body.suspected {
                if module.version < (1, 4) || self.is_listed(id) {
                    self.include(id, NAMED);
                }
            }
            self.effects.add(&body.effects);
            pending.extend_from_slice(&body.callees);
            uses.extend_from_slice(&body.marks);
        }
        self.variables.order_by_key(|&id| module.position(id));
        self.follow_back(module, bodies, uses, budget)
    }

    /// Carries each mark from a value back to the variables that it may have come from.
    fn follow_back(
        &mut self,
        module: &Module,
        bodies: &Bodies,
        mut uses: Vec<(u32, u32)>,
        budget: &mut Budget,
    ) -> Result<()> {
        while let Some((id, mark)) = uses.pop() {
            budget.spend(1)?;
            let mut next = if self.mark(id, mark) { bodies.first_flow.get(id) } else { 0 };
            while next != 0 {
                budget.spend(1)?;
                let flow = &bodies.flows[next as usize - 1];
                if self.has(module.function_id(flow.function), REACHED) {
                    uses.push((flow.source, mark));
                }
                next = flow.next;
            }
        }
        Ok(())
    }

    fn include(&mut self, id: u32, mark: u32) {
        if !self.has(id, INCLUDED) {
            self.variables.push(id);
        }
        self.mark(id, mark | INCLUDED);
    }

    /// Returns whether any of `mark` is new.
    fn mark(&mut self, id: u32, mark: u32) -> bool {
        let before = self.marks.get(id);
        if before == 0 {
            self.marked.push(id);
        }
        self.marks.set(id, before | mark);
        self.marks.get(id) != before
    }
}
