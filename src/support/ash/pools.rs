//! Descriptor pools, and the sets that come from them.

use super::{DESCRIPTOR_TYPES, DescriptorSetLayout, SetBinding, ShortList, vk};

/// What a descriptor pool needs to hold some sets. The default holds none.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct PoolPlan {
    /// The number of sets.
    pub max_sets: u32,
    /// The flags that the sets need, to which you can add your own.
    pub flags: vk::DescriptorPoolCreateFlags,
    counts: [u32; DESCRIPTOR_TYPES.len()],
}

impl PoolPlan {
    /// Adds room for `copies` sets of each of `layouts`, but for those that are pushed or empty.
    pub fn with(mut self, layouts: &[DescriptorSetLayout], copies: u32) -> Self {
        for DescriptorSetLayout { table, counts, .. } in layouts {
            if table.is_push || table.bindings.is_empty() {
                continue;
            }
            if table.is_updated_after_bind() {
                self.flags |= vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND;
            }
            self.max_sets = self.max_sets.saturating_add(copies);
            for (total, count) in self.counts.iter_mut().zip(counts) {
                *total = total.saturating_add(count.saturating_mul(copies));
            }
        }
        self
    }

    /// The number of descriptors of each type.
    #[must_use]
    pub fn sizes(&self) -> ShortList<vk::DescriptorPoolSize> {
        let counts = DESCRIPTOR_TYPES.into_iter().zip(self.counts).filter(|pair| pair.1 > 0);
        ShortList::of(
            counts.map(|(ty, descriptor_count)| vk::DescriptorPoolSize { ty, descriptor_count }),
        )
    }

    /// Creates the pool, which is yours to destroy.
    ///
    /// # Errors
    ///
    /// Those of `vkCreateDescriptorPool`.
    ///
    /// # Safety
    ///
    /// `device` is alive.
    pub unsafe fn create(&self, device: &::ash::Device) -> Result<vk::DescriptorPool, vk::Result> {
        let mut sizes = self.sizes();
        // Vulkan has no empty pool.
        if sizes.is_empty() {
            sizes.push(vk::DescriptorPoolSize::default().descriptor_count(1));
        }
        let info = vk::DescriptorPoolCreateInfo::default()
            .flags(self.flags)
            .max_sets(self.max_sets.max(1))
            .pool_sizes(&sizes);
        // SAFETY: the caller's promise.
        unsafe { device.create_descriptor_pool(&info, None) }
    }
}

impl DescriptorSetLayout {
    /// Allocates a set. An array with a variable count gets its whole length.
    ///
    /// # Errors
    ///
    /// Those of `vkAllocateDescriptorSets`.
    ///
    /// # Safety
    ///
    /// As for `vkAllocateDescriptorSets`.
    pub unsafe fn allocate(
        &self,
        device: &::ash::Device,
        pool: vk::DescriptorPool,
    ) -> Result<vk::DescriptorSet, vk::Result> {
        // SAFETY: the caller's promise.
        unsafe { self.allocate_with(device, pool, self.variable_bound()) }
    }

    /// Allocates a set whose array with a variable count has `count` descriptors.
    ///
    /// # Errors
    ///
    /// Those of `vkAllocateDescriptorSets`.
    ///
    /// # Panics
    ///
    /// If it has no such array, or `count` is above the array's bound.
    ///
    /// # Safety
    ///
    /// As for `vkAllocateDescriptorSets`.
    pub unsafe fn allocate_variable(
        &self,
        device: &::ash::Device,
        pool: vk::DescriptorPool,
        count: u32,
    ) -> Result<vk::DescriptorSet, vk::Result> {
        let bound = self.variable_bound().expect("the set has no array with a variable count");
        assert!(count <= bound, "the array has at most {bound} descriptors, not {count}");
        // SAFETY: the caller's promise.
        unsafe { self.allocate_with(device, pool, Some(count)) }
    }

    fn variable_bound(&self) -> Option<u32> {
        let flag = vk::DescriptorBindingFlags::VARIABLE_DESCRIPTOR_COUNT;
        let is_variable = |binding: &&SetBinding| binding.binding_flags().contains(flag);
        self.table.bindings.last().filter(is_variable)?.resource.count
    }

    unsafe fn allocate_with(
        &self,
        device: &::ash::Device,
        pool: vk::DescriptorPool,
        count: Option<u32>,
    ) -> Result<vk::DescriptorSet, vk::Result> {
        assert!(!self.table.is_push, "set {} is pushed, not allocated", self.table.set);
        let (layouts, mut set) = ([self.raw], vk::DescriptorSet::null());
        let mut variable = vk::DescriptorSetVariableDescriptorCountAllocateInfo::default()
            .descriptor_counts(count.as_slice());
        let mut info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
        if count.is_some() {
            info = info.push_next(&mut variable);
        }
        // ash's own method returns a `Vec`.
        let allocate = device.fp_v1_0().allocate_descriptor_sets;
        // SAFETY: the caller's promise, and there is room for the one set.
        unsafe { allocate(device.handle(), &raw const info, &raw mut set) }.result_with_success(set)
    }
}
