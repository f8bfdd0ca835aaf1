//! The instance, and the messages of its validation layer.

use ash::{ext::debug_utils, vk};
use std::ffi::c_void;
use std::sync::{LazyLock, Mutex};

type Messages = Mutex<Vec<String>>;

/// Loaded once, since unloading it would race with the tests of other threads.
static ENTRY: LazyLock<ash::Entry> = LazyLock::new(|| {
    // SAFETY: the system's Vulkan loader is trusted.
    unsafe { ash::Entry::load() }.expect("needs a Vulkan driver, such as mesa-vulkan-drivers")
});

/// An instance of Vulkan 1.3 under validation. Dropping it panics if the layer said anything.
pub struct Instance {
    /// The instance itself.
    pub raw: ash::Instance,
    /// Its first physical device.
    pub physical: vk::PhysicalDevice,
    pub(crate) queue_family: u32,
    messenger: vk::DebugUtilsMessengerEXT,
    messages: Box<Messages>,
}

impl Instance {
    /// Loads the driver and the layer.
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type,
        };
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let layers = [c"VK_LAYER_KHRONOS_validation".as_ptr()];
        let extensions = [debug_utils::NAME.as_ptr(), ash::ext::validation_features::NAME.as_ptr()];
        // With its cache, the layer passes a shader that some earlier device was fit for.
        let mut features = vk::ValidationFeaturesEXT::default().disabled_validation_features(&[
            vk::ValidationFeatureDisableEXT::SHADER_VALIDATION_CACHE,
        ]);
        let info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .enabled_layer_names(&layers)
            .enabled_extension_names(&extensions)
            .push_next(&mut features);
        let messages = Box::<Messages>::default();
        let messenger = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Type::VALIDATION | Type::PERFORMANCE)
            .pfn_user_callback(Some(collect))
            .user_data((&raw const *messages).cast_mut().cast());
        // SAFETY: the infos are valid, and `messages` outlives the messenger.
        unsafe {
            let raw = ENTRY.create_instance(&info, None).expect(
                "needs a Vulkan driver and the validation layer, such as mesa-vulkan-drivers and \
                 vulkan-validationlayers",
            );
            let utils = debug_utils::Instance::new(&ENTRY, &raw);
            let messenger = utils.create_debug_utils_messenger(&messenger, None).unwrap();
            let devices = raw.enumerate_physical_devices().unwrap();
            let physical = *devices.first().expect("needs a Vulkan device");
            let families = raw.get_physical_device_queue_family_properties(physical);
            let both = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
            let family = families.iter().position(|family| family.queue_flags.contains(both));
            let queue_family = family.expect("needs a graphics queue") as u32;
            Self { raw, physical, queue_family, messenger, messages }
        }
    }

    /// Removes and returns what the layer has said, for a test that expects it or carries on.
    pub fn take_messages(&self) -> Vec<String> {
        std::mem::take(&mut self.messages.lock().unwrap())
    }

    /// Panics if the layer has said anything.
    #[track_caller]
    pub fn assert_no_messages(&self) {
        let messages = self.take_messages();
        assert!(messages.is_empty(), "the validation layer says:\n{}", messages.join("\n"));
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: nothing of the instance is in use any more.
        unsafe {
            let utils = debug_utils::Instance::new(&ENTRY, &self.raw);
            utils.destroy_debug_utils_messenger(self.messenger, None);
            self.raw.destroy_instance(None);
        }
        if !std::thread::panicking() {
            self.assert_no_messages();
        }
    }
}

unsafe extern "system" fn collect(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer gives valid data, and the pointer that `Instance::new` gave it.
    let (id, text, messages) = unsafe {
        let data = &*data;
        (data.message_id_name_as_c_str(), data.message_as_c_str(), &*messages.cast::<Messages>())
    };
    let [id, text] = [id, text].map(|text| text.unwrap_or_default().to_string_lossy());
    // Printed at once, since a driver that is misused may crash before the test can fail.
    eprintln!("{id}: {text}");
    messages.lock().unwrap().push(format!("{id}: {text}"));
    vk::FALSE
}
