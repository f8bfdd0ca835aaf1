//! What SPIR-V cannot say of a binding.

use crate::ir::Stage;
use std::borrow::Borrow;

/// The options of a binding, for [`Build::binding`](crate::Build::binding).
#[derive(Clone, Debug, Default)]
pub struct BindingOptions {
    pub(crate) is_dynamic: bool,
    pub(crate) has_immutable_samplers: bool,
    pub(crate) count: Option<u32>,
    /// `VkDescriptorBindingFlags`.
    pub(crate) flags: u32,
    /// `VkShaderStageFlags`.
    pub(crate) stages: u32,
    pub(crate) filtering: Option<bool>,
}

impl BindingOptions {
    pub(crate) const UPDATE_AFTER_BIND: u32 = 0x1;
    pub(crate) const PARTIALLY_BOUND: u32 = 0x4;
    pub(crate) const VARIABLE_COUNT: u32 = 0x8;

    /// The buffer gets an offset each time that its set is bound.
    pub fn dynamic(&mut self) -> &mut Self {
        self.is_dynamic = true;
        self
    }

    /// The samplers are given when the set layout is created, and not when the set is written.
    pub fn immutable_samplers(&mut self) -> &mut Self {
        self.has_immutable_samplers = true;
        self
    }

    /// The array has `count` descriptors, which is at least what any shader declares.
    pub fn count(&mut self, count: u32) -> &mut Self {
        self.count = Some(count);
        self
    }

    /// The descriptors that no invocation reads need not be written.
    pub fn partially_bound(&mut self) -> &mut Self {
        self.flags |= Self::PARTIALLY_BOUND;
        self
    }

    /// The descriptors can be written after their set is bound.
    pub fn update_after_bind(&mut self) -> &mut Self {
        self.flags |= Self::UPDATE_AFTER_BIND;
        self
    }

    /// The length of the array is chosen when a set is allocated, up to its [`count`](Self::count).
    /// It must be the last binding of its set.
    pub fn variable_count(&mut self) -> &mut Self {
        self.flags |= Self::VARIABLE_COUNT;
        self
    }

    /// The binding is visible to `stages`, besides those that declare it.
    pub fn visible_to(
        &mut self,
        stages: impl IntoIterator<Item = impl Borrow<Stage>>,
    ) -> &mut Self {
        for stage in stages {
            self.stages |= stage.borrow().flag();
        }
        self
    }

    /// For wgpu: whether the float texture can be filtered, or the sampler filters.
    pub fn filtering(&mut self, filtering: bool) -> &mut Self {
        self.filtering = Some(filtering);
        self
    }

    /// Adds the options of a later call.
    pub(crate) fn extend(&mut self, later: &Self) {
        self.is_dynamic |= later.is_dynamic;
        self.has_immutable_samplers |= later.has_immutable_samplers;
        self.count = later.count.or(self.count);
        self.flags |= later.flags;
        self.stages |= later.stages;
        self.filtering = later.filtering.or(self.filtering);
    }
}
