//! Holds a physical device against what some pipelines need.

use super::{
    DEVICE_FEATURES, DEVICE_PROPERTIES, DeviceField, DeviceFields, DeviceNeeds, Stage, vk, vk_len,
};

/// One thing that a device lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// A version of Vulkan, as major and minor.
    Version(u32, u32),
    /// A device extension.
    Extension(&'static ::core::ffi::CStr),
    /// A feature.
    Feature(&'static str),
    /// A property, and what it must hold.
    Property(&'static str, &'static str),
    /// A limit, and the least that it must be.
    Limit(&'static str, u64),
    /// A feature or a property that this code cannot ask the device for.
    Unknown(&'static str),
}

/// All that a device lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnfitDevice(pub ::std::vec::Vec<Lack>);

impl ::core::fmt::Display for UnfitDevice {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        for (index, lack) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "the device lacks " } else { ", " })?;
            match lack {
                Lack::Version(major, minor) => write!(f, "Vulkan {major}.{minor}"),
                Lack::Extension(name) => f.write_str(&name.to_string_lossy()),
                Lack::Feature(name) => f.write_str(name),
                Lack::Property(name, value) => write!(f, "{value} in {name}"),
                Lack::Limit(name, least) => write!(f, "a {name} of {least}"),
                Lack::Unknown(name) => write!(f, "perhaps {name}, which cannot be checked"),
            }?;
        }
        Ok(())
    }
}

impl ::core::error::Error for UnfitDevice {}

impl DeviceNeeds<'_> {
    /// Checks the version, extensions, features and properties of a physical device, and its limits
    /// on sets, push constants and compute workgroups.
    ///
    /// # Errors
    ///
    /// All that it lacks. A device that fails to list its extensions has none.
    ///
    /// # Safety
    ///
    /// `physical` is of `instance`, which was created with at least [`api_version`](Self::api_version).
    pub unsafe fn check(
        self,
        instance: &::ash::Instance,
        physical: vk::PhysicalDevice,
    ) -> Result<(), UnfitDevice> {
        // SAFETY: the caller's promise.
        let (properties, extensions) = unsafe {
            let extensions = instance.enumerate_device_extension_properties(physical);
            (instance.get_physical_device_properties(physical), extensions.unwrap_or_default())
        };
        let version = properties.api_version;
        let version = (vk::api_version_major(version), vk::api_version_minor(version));
        let has_extension = |name: &&::core::ffi::CStr| {
            extensions.iter().any(|one| one.extension_name_as_c_str().is_ok_and(|own| own == *name))
        };
        let has = |field: &DeviceField| {
            // A structure that the device does not know is not to be asked for.
            let is_known = field.core.is_some_and(|core| core <= version)
                || field.extensions.iter().any(has_extension);
            // SAFETY: the caller's promise.
            is_known && unsafe { field.query(instance, physical) } & field.mask != 0
        };

        let mut lacks = ::std::vec::Vec::new();
        let mut add = |lack| {
            if !lacks.contains(&lack) {
                lacks.push(lack);
            }
        };
        if version < self.version() {
            add(Lack::Version(self.version().0, self.version().1));
        }
        for &name in self.extensions().iter().filter(|name| !has_extension(name)) {
            add(Lack::Extension(name));
        }
        for needs in self.each() {
            let features = needs.features.iter().map(|&name| (name, "", DEVICE_FEATURES));
            let held =
                needs.properties.iter().map(|&(name, value)| (name, value, DEVICE_PROPERTIES));
            for (name, value, table) in features.chain(held) {
                match DeviceField::find(table, needs, (name, value)).map(has) {
                    None => add(Lack::Unknown(name)),
                    Some(false) if value.is_empty() => add(Lack::Feature(name)),
                    Some(false) => add(Lack::Property(name, value)),
                    Some(true) => {}
                }
            }
        }
        self.limits(&properties.limits, &mut |name, needed, limit| {
            if needed > u64::from(limit) {
                add(Lack::Limit(name, needed));
            }
        });
        if lacks.is_empty() { Ok(()) } else { Err(UnfitDevice(lacks)) }
    }

    /// Gives `compare` the name of each limit, what is needed of it, and what the device has.
    fn limits(
        self,
        has: &vk::PhysicalDeviceLimits,
        compare: &mut dyn FnMut(&'static str, u64, u32),
    ) {
        for pipeline in self.pipelines {
            let sets = vk_len(pipeline.layout.sets);
            compare("maxBoundDescriptorSets", sets.into(), has.max_bound_descriptor_sets);
        }
        let stages = self.pipelines.iter().flat_map(|pipeline| pipeline.stages);
        for shader in stages.chain(self.shaders) {
            if let Some(push) = shader.push_constants {
                let end = u64::from(push.offset) + u64::from(push.size);
                compare("maxPushConstantsSize", end, has.max_push_constants_size);
            }
            // Specialization can shrink a workgroup and its memory.
            let (Stage::Compute, Some(size), []) =
                (shader.stage, shader.workgroup_size, shader.spec_constants)
            else {
                continue;
            };
            let size = size.map(u64::from);
            let names = [
                "maxComputeWorkGroupSize[0]",
                "maxComputeWorkGroupSize[1]",
                "maxComputeWorkGroupSize[2]",
            ];
            for (axis, name) in names.into_iter().enumerate() {
                compare(name, size[axis], has.max_compute_work_group_size[axis]);
            }
            let all = size.into_iter().fold(1, u64::saturating_mul);
            compare("maxComputeWorkGroupInvocations", all, has.max_compute_work_group_invocations);
            let shared = shader.shared_memory;
            compare("maxComputeSharedMemorySize", shared, has.max_compute_shared_memory_size);
        }
    }
}

impl DeviceField {
    unsafe fn query(&self, instance: &::ash::Instance, physical: vk::PhysicalDevice) -> u32 {
        let (s_type, index) = self.place;
        let mut fields = DeviceFields::new(s_type);
        let p_next = (&raw mut fields).cast();
        // SAFETY: the caller's promise, and `fields` has room for the structure.
        unsafe {
            if s_type == DeviceFields::FEATURES {
                // The one call that an instance of Vulkan 1.0 has.
                let features = instance.get_physical_device_features(physical);
                return (&raw const features).cast::<u32>().add(index).read();
            } else if self.value.is_empty() {
                let mut all = vk::PhysicalDeviceFeatures2 { p_next, ..Default::default() };
                instance.get_physical_device_features2(physical, &mut all);
            } else {
                let mut all = vk::PhysicalDeviceProperties2 { p_next, ..Default::default() };
                instance.get_physical_device_properties2(physical, &mut all);
            }
        }
        fields.members[index]
    }
}
