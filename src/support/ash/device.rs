//! What some pipelines need of a device, and how that is enabled.

use super::{DEVICE_FEATURES, Pipeline, Requirements, Shader, ShortList, vk};

/// Where a feature or a property is. It goes by numbers, so ash need not know the structure.
pub(super) struct DeviceField {
    pub name: &'static str,
    /// The value that a property must hold, or nothing for a feature.
    pub value: &'static str,
    /// The bits of that value.
    pub mask: u32,
    /// The `sType` of its structure, and its index among the members after `pNext`.
    pub place: (i32, usize),
    /// The same for the `VkPhysicalDeviceVulkan1xFeatures` that has it too.
    pub promoted: Option<(i32, usize)>,
    /// The version that has the structure without an extension.
    pub core: Option<(u32, u32)>,
    /// The extensions that have it.
    pub extensions: &'static [&'static ::core::ffi::CStr],
}

impl DeviceField {
    /// The one of `all` that `needs` means. A few names are in the structures of two extensions.
    pub(super) fn find(
        all: &'static [Self],
        needs: &Requirements,
        (name, value): (&str, &str),
    ) -> Option<&'static Self> {
        let rank = |field: &&Self| {
            let is_named = field.extensions.iter().any(|name| needs.extensions.contains(name));
            (is_named, field.core.is_some())
        };
        all.iter().filter(|field| (field.name, field.value) == (name, value)).max_by_key(rank)
    }
}

/// Any structure of features, or of properties that take four bytes each.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct DeviceFields {
    pub s_type: vk::StructureType,
    pub p_next: *mut ::core::ffi::c_void,
    /// As many as `VkPhysicalDeviceFeatures` has, which is the most.
    pub members: [u32; 55],
}

impl DeviceFields {
    pub(super) const FEATURES: i32 = vk::StructureType::PHYSICAL_DEVICE_FEATURES_2.as_raw();

    pub(super) const fn new(s_type: i32) -> Self {
        let s_type = vk::StructureType::from_raw(s_type);
        Self { s_type, p_next: ::core::ptr::null_mut(), members: [0; 55] }
    }

    /// Sets a feature if its structure is in `chain`. Those of others are shorter than `Self`, so no
    /// reference to one is made.
    unsafe fn set(mut chain: *mut Self, (s_type, index): (i32, usize)) -> bool {
        // SAFETY: the chain is valid, and a structure of this type has this member.
        unsafe {
            while !chain.is_null() && (*chain).s_type.as_raw() != s_type {
                chain = (*chain).p_next.cast();
            }
            if !chain.is_null() {
                (&raw mut (*chain).members).cast::<u32>().add(index).write(vk::TRUE);
            }
        }
        !chain.is_null()
    }
}

/// All that some pipelines and shaders need of a device.
#[derive(Clone, Copy, Debug, Default)]
pub struct DeviceNeeds<'a> {
    /// The pipelines.
    pub pipelines: &'a [&'a Pipeline],
    /// Shaders that are used outside of those.
    pub shaders: &'a [&'a Shader],
}

impl<'a> DeviceNeeds<'a> {
    /// The needs of `pipelines`.
    #[must_use]
    pub const fn of(pipelines: &'a [&'a Pipeline]) -> Self {
        Self { pipelines, shaders: &[] }
    }

    pub(super) fn each(self) -> impl Iterator<Item = &'static Requirements> + 'a {
        let of_shaders = self.shaders.iter().map(|shader| shader.requirements);
        self.pipelines.iter().map(|pipeline| pipeline.requirements).chain(of_shaders)
    }

    pub(super) fn version(self) -> (u32, u32) {
        self.each().map(|needs| needs.api_version).fold((1, 0), Ord::max)
    }

    /// The lowest `api_version` that the instance can be created with. It is at least 1.1 where a
    /// feature or a property can only be asked for with that.
    #[must_use]
    pub fn api_version(self) -> u32 {
        let is_plain = |needs: &Requirements| needs.extensions.is_empty();
        let (major, minor) = self.version().max((1, u32::from(!self.each().all(is_plain))));
        vk::make_api_version(0, major, minor, 0)
    }

    /// The device extensions to enable, each once.
    #[must_use]
    pub fn extensions(self) -> ShortList<&'static ::core::ffi::CStr, 32> {
        distinct(self.each().flat_map(|needs| needs.extensions))
    }

    /// The names of the features to enable, each once.
    #[must_use]
    pub fn features(self) -> ShortList<&'static str, 64> {
        distinct(self.each().flat_map(|needs| needs.features))
    }

    /// Creates a device from `info`, with the extensions and features of these needs added.
    ///
    /// A feature is set in the structure of `info`'s chain that has it, be that its own or one of
    /// the `VkPhysicalDeviceVulkan1xFeatures`. Where there is none, one is added.
    ///
    /// # Errors
    ///
    /// Those of `vkCreateDevice`. [`check`](Self::check) names what a device lacks.
    ///
    /// # Safety
    ///
    /// As for `vkCreateDevice`. The structures in `info`'s chain can be written to, as those given
    /// to `push_next` can.
    pub unsafe fn create_device(
        self,
        instance: &::ash::Instance,
        physical: vk::PhysicalDevice,
        info: vk::DeviceCreateInfo<'_>,
    ) -> Result<::ash::Device, vk::Result> {
        // SAFETY: the caller's promise.
        unsafe { self.enable(info, |info| instance.create_device(physical, &info, None)) }?
    }

    /// As [`create_device`](Self::create_device), for those who make the call themselves: `create`
    /// gets the completed info.
    ///
    /// # Errors
    ///
    /// `ERROR_FEATURE_NOT_PRESENT` if a feature is not one of those of the generated shaders.
    ///
    /// # Safety
    ///
    /// The pointers of `info` are valid, and the structures in its chain can be written to.
    pub unsafe fn enable<T>(
        self,
        mut info: vk::DeviceCreateInfo<'_>,
        create: impl FnOnce(vk::DeviceCreateInfo<'_>) -> T,
    ) -> Result<T, vk::Result> {
        let mut is_wanted = [false; DEVICE_FEATURES.len()];
        for needs in self.each() {
            for name in needs.features {
                let found = DeviceField::find(DEVICE_FEATURES, needs, (name, ""));
                let place = found.ok_or(vk::Result::ERROR_FEATURE_NOT_PRESENT)?.place;
                for (is_wanted, field) in is_wanted.iter_mut().zip(DEVICE_FEATURES) {
                    *is_wanted |= field.place == place;
                }
            }
        }
        // SAFETY: the caller's promise.
        let mut core = unsafe { info.p_enabled_features.as_ref() }.copied().unwrap_or_default();
        let mut spare = [DeviceFields::new(0); DEVICE_FEATURES.len()];
        let mut chain = info.p_next.cast_mut().cast();
        // The table starts with the features that only a `Vulkan1xFeatures` has, since a chain with
        // one of those cannot have the structures that it took in.
        for ((field, spare), _) in
            DEVICE_FEATURES.iter().zip(&mut spare).zip(is_wanted).filter(|pair| pair.1)
        {
            let (s_type, index) = field.place;
            let mut places = field.promoted.into_iter().chain([field.place]);
            // SAFETY: the caller's promise.
            if places.any(|place| unsafe { DeviceFields::set(chain, place) }) {
                continue;
            }
            if s_type == DeviceFields::FEATURES {
                // SAFETY: `core` is nothing but features, and this is one of them.
                unsafe { (&raw mut core).cast::<u32>().add(index).write(vk::TRUE) };
                info.p_enabled_features = &raw const core;
            } else {
                *spare = DeviceFields { p_next: chain.cast(), ..DeviceFields::new(s_type) };
                spare.members[index] = vk::TRUE;
                chain = spare;
            }
        }
        info.p_next = chain.cast();

        let own = (0..info.enabled_extension_count as usize).map(|index| {
            // SAFETY: the caller's promise.
            unsafe { ::core::ffi::CStr::from_ptr(*info.pp_enabled_extension_names.add(index)) }
        });
        let mut names = ShortList::<_, 64>::of(own);
        for name in &*self.extensions() {
            if !names.contains(name) {
                names.push(name);
            }
        }
        let names = ShortList::<_, 64>::of(names.iter().map(|name| name.as_ptr()));
        Ok(create(info.enabled_extension_names(&names)))
    }
}

fn distinct<T: Copy + Default + PartialEq + 'static, const N: usize>(
    values: impl Iterator<Item = &'static T>,
) -> ShortList<T, N> {
    let mut list = ShortList::new();
    for value in values {
        if !list.contains(value) {
            list.push(*value);
        }
    }
    list
}
