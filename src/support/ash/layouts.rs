//! Set layouts and pipeline layouts, and the commands that go through them.

use super::{
    DESCRIPTOR_TYPES, Pipeline, Pod, SetBinding, SetLayout, ShortList, bytes_of, descriptor_index,
    vk, vk_len,
};

/// A `VkDescriptorSetLayout`, and what it was made from.
#[derive(Clone, Copy, Debug)]
pub struct DescriptorSetLayout {
    /// The handle.
    pub raw: vk::DescriptorSetLayout,
    /// The set that it describes.
    pub table: SetLayout,
    /// How many descriptors of each of `DESCRIPTOR_TYPES` it has.
    pub(super) counts: [u32; DESCRIPTOR_TYPES.len()],
}

impl Default for DescriptorSetLayout {
    /// A null handle, for a set with no bindings.
    fn default() -> Self {
        let table = SetLayout {
            set: 0,
            bindings: &[],
            is_push: false,
            // wgpu: wgpu_entries: &[],
        };
        Self { raw: vk::DescriptorSetLayout::null(), table, counts: Default::default() }
    }
}

impl DescriptorSetLayout {
    /// Destroys the layout.
    ///
    /// # Safety
    ///
    /// `device` created it, and it is not used or destroyed again.
    pub unsafe fn destroy(&self, device: &::ash::Device) {
        // SAFETY: the caller's promise.
        unsafe { device.destroy_descriptor_set_layout(self.raw, None) };
    }
}

impl SetLayout {
    /// Creates the layout. `counts` has the length of each unbounded array that the build script
    /// gave none, and `samplers` has those of each binding with immutable ones, in binding order.
    /// The struct of a set that takes either has a `create_layout` with a parameter for each.
    ///
    /// # Errors
    ///
    /// Those of `vkCreateDescriptorSetLayout`.
    ///
    /// # Panics
    ///
    /// If a count or a sampler is missing or left over.
    ///
    /// # Safety
    ///
    /// `device` is alive and has the pipeline's `requirements` enabled, and the samplers are its.
    pub unsafe fn create(
        &self,
        device: &::ash::Device,
        counts: &[u32],
        samplers: &[&[vk::Sampler]],
    ) -> Result<DescriptorSetLayout, vk::Result> {
        let mut made = DescriptorSetLayout { table: *self, ..DescriptorSetLayout::default() };
        let (mut counts, mut samplers) = (counts.iter(), samplers.iter());
        let mut bindings = ShortList::<_, 32>::new();
        for binding in self.bindings {
            let name = binding.resource.name;
            let count = binding.resource.count.or_else(|| counts.next().copied());
            let count = count.unwrap_or_else(|| panic!("`{name}` needs a count"));
            let mut info = vk::DescriptorSetLayoutBinding::default()
                .binding(binding.resource.binding)
                .descriptor_type(binding.descriptor_type())
                .descriptor_count(count)
                .stage_flags(binding.stages.into());
            if binding.has_immutable_samplers {
                let own = samplers.next().copied().unwrap_or_default();
                assert_eq!(vk_len(own), count, "the immutable samplers of `{name}`");
                info = info.immutable_samplers(own);
            }
            bindings.push(info);
            let total =
                &mut made.counts[descriptor_index(binding.resource.kind, binding.is_dynamic)];
            *total = total.saturating_add(count);
        }
        assert!(counts.len() + samplers.len() == 0, "set {} takes fewer values", self.set);

        let flags = ShortList::<_, 32>::of(self.bindings.iter().map(SetBinding::binding_flags));
        let mut flags_info =
            vk::DescriptorSetLayoutBindingFlagsCreateInfo::default().binding_flags(&flags);
        let mut info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        // A device without descriptor indexing must not see that structure at all.
        if flags.iter().any(|flags| !flags.is_empty()) {
            info = info.push_next(&mut flags_info);
        }
        if self.is_push {
            info.flags = vk::DescriptorSetLayoutCreateFlags::PUSH_DESCRIPTOR_KHR;
        } else if self.is_updated_after_bind() {
            info.flags = vk::DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL;
        }
        // SAFETY: the caller's promise.
        made.raw = unsafe { device.create_descriptor_set_layout(&info, None) }?;
        Ok(made)
    }

    pub(super) fn is_updated_after_bind(&self) -> bool {
        let flag = vk::DescriptorBindingFlags::UPDATE_AFTER_BIND;
        self.bindings.iter().any(|binding| binding.binding_flags().contains(flag))
    }

    /// Whether Vulkan sees no difference, as it does not between names.
    fn is_compatible(&self, other: &Self) -> bool {
        let key = |one: &SetBinding| {
            let place = (one.resource.binding, one.resource.count, one.stages);
            (place, one.descriptor_type(), one.flags, one.has_immutable_samplers)
        };
        (self.set, self.is_push) == (other.set, other.is_push)
            && self.bindings.iter().map(key).eq(other.bindings.iter().map(key))
    }
}

impl Pipeline {
    /// Creates the pipeline layout, and the layout of each set that is not among `given`. If a call
    /// fails, nothing is left behind.
    ///
    /// Give the layout of a shared set to reuse it. One that takes immutable samplers or the count
    /// of an array must be given. Those that are given stay yours to destroy.
    ///
    /// # Errors
    ///
    /// Those of `vkCreateDescriptorSetLayout` and `vkCreatePipelineLayout`.
    ///
    /// # Panics
    ///
    /// Before anything is created, if a layout that must be given is not, or if one that is given
    /// is not that of a set of this pipeline.
    ///
    /// # Safety
    ///
    /// `device` is alive, has the pipeline's `requirements` enabled, and created `given`.
    pub unsafe fn create_layout(
        &self,
        device: &::ash::Device,
        given: &[DescriptorSetLayout],
    ) -> Result<PipelineLayout, vk::Result> {
        self.assert_fits(given);
        let mut made = PipelineLayout {
            raw: vk::PipelineLayout::null(),
            bind_point: self.bind_point.into(),
            sets: ShortList::new(),
            owned: 0,
        };
        for table in self.layout.sets {
            if let Some(set) = given.iter().find(|set| set.table.set == table.set) {
                made.sets.push(*set);
                continue;
            }
            // SAFETY: the caller's promise, and nothing uses the layouts yet.
            let set =
                unsafe { table.create(device, &[], &[]).inspect_err(|_| made.destroy(device)) };
            made.sets.push(set?);
            made.owned |= 1 << table.set;
        }
        let sets = ShortList::<_>::of(made.sets.iter().map(|set| set.raw));
        let ranges = ShortList::<_>::of(self.layout.push_ranges.iter().map(|&range| range.into()));
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&sets)
            .push_constant_ranges(&ranges);
        // SAFETY: as above.
        made.raw = unsafe {
            device.create_pipeline_layout(&info, None).inspect_err(|_| made.destroy(device))
        }?;
        Ok(made)
    }

    fn assert_fits(&self, given: &[DescriptorSetLayout]) {
        let (name, sets) = (self.name, self.layout.sets);
        for DescriptorSetLayout { table, .. } in given {
            let fits = sets.iter().any(|set| set.is_compatible(table));
            assert!(fits, "the layout given as set {} is not that of `{name}`", table.set);
        }
        let others = sets.iter().filter(|set| given.iter().all(|one| one.table.set != set.set));
        for SetBinding { resource, has_immutable_samplers, .. } in
            others.flat_map(|set| set.bindings)
        {
            assert!(
                resource.count.is_some() && !has_immutable_samplers,
                "`{}` of `{name}` takes a count or immutable samplers: give the layout from \
                 `Set{}::create_layout`",
                resource.name,
                resource.set,
            );
        }
    }
}

/// A `VkPipelineLayout`, and the layouts of its sets.
#[derive(Debug)]
#[must_use]
pub struct PipelineLayout {
    /// The handle.
    pub raw: vk::PipelineLayout,
    /// Where its pipeline and its sets are bound.
    pub bind_point: vk::PipelineBindPoint,
    /// The layout of each set, by number.
    pub sets: ShortList<DescriptorSetLayout, 8>,
    /// A bit for each set whose layout was not given. There are 64 sets at most.
    owned: u64,
}

impl PipelineLayout {
    /// The layout of one of its sets, such as `Set0::LAYOUT`.
    ///
    /// # Panics
    ///
    /// If it has no such set.
    #[must_use]
    #[track_caller]
    pub fn set(&self, table: &SetLayout) -> &DescriptorSetLayout {
        let found = self.sets.iter().find(|set| set.table.is_compatible(table));
        found.expect("the set is not one of this pipeline layout")
    }

    /// Destroys it, and the layouts of the sets that were not given.
    ///
    /// # Safety
    ///
    /// `device` created it, and it is not used or destroyed again.
    pub unsafe fn destroy(&self, device: &::ash::Device) {
        // SAFETY: the caller's promise. Vulkan ignores a null handle.
        unsafe {
            device.destroy_pipeline_layout(self.raw, None);
            for set in self.sets.iter().filter(|set| self.owned >> set.table.set & 1 == 1) {
                set.destroy(device);
            }
        }
    }

    /// The number of one of its sets, which a debug build makes sure of.
    pub(super) fn number_of(&self, table: &SetLayout) -> u32 {
        if cfg!(debug_assertions) { self.set(table).table.set } else { table.set }
    }

    pub(super) unsafe fn bind(
        &self,
        device: &::ash::Device,
        commands: vk::CommandBuffer,
        table: &SetLayout,
        set: vk::DescriptorSet,
        offsets: &[&[u32]],
    ) {
        let offsets = ShortList::<_, 32>::of(offsets.iter().copied().flatten().copied());
        let (point, number) = (self.bind_point, self.number_of(table));
        // SAFETY: the caller's promise.
        unsafe {
            device.cmd_bind_descriptor_sets(commands, point, self.raw, number, &[set], &offsets);
        }
    }

    /// Pushes `range` of the bytes of `value`, which is laid out from byte 0 of the push constants.
    pub(super) unsafe fn push<T: Pod>(
        &self,
        device: &::ash::Device,
        commands: vk::CommandBuffer,
        stages: u32,
        range: ::core::ops::Range<u32>,
        value: &T,
    ) {
        let push = |offset, bytes: &[u8]| {
            let stages = vk::ShaderStageFlags::from_raw(stages);
            // SAFETY: the caller's promise.
            unsafe { device.cmd_push_constants(commands, self.raw, stages, offset, bytes) };
        };
        let bytes = &bytes_of(value)[range.start as usize..size_of::<T>().min(range.end as usize)];
        let (words, rest) = bytes.split_at(bytes.len() / 4 * 4);
        if !words.is_empty() {
            push(range.start, words);
        }
        // Vulkan takes whole words, which a lone 16-bit value of WGSL does not fill.
        if !rest.is_empty() {
            let mut word = [0; 4];
            word[..rest.len()].copy_from_slice(rest);
            push(range.start + vk_len(words), &word);
        }
    }
}
