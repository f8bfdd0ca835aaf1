//! The check of a physical device, and the features that are enabled.

use crate::rig::{Rig, buffer, gpu_for, read};
use ash::vk;
use ash_tests::compute::{chain, greedy, pushed, voting};
use ash_tests::{DeviceNeeds, Lack, Requirements, Shader, StorageBuffer};
use gpu_harness::{Gpu, Instance};
use std::ffi::CStr;

fn lacks(needs: DeviceNeeds) -> ash_tests::UnfitDevice {
    let instance = Instance::new();
    unsafe { needs.check(&instance.raw, instance.physical) }.unwrap_err()
}

/// Runs a shader that needs a feature of Vulkan 1.0, one of 1.2 and a property.
fn assert_votes(gpu: &Gpu) {
    let (rig, device) = (Rig::new(gpu, &voting::PIPELINE, &[]), &gpu.device);
    let result = buffer(gpu, &[voting::Result::new(0, 0x103)]);
    let set = rig.allocate(voting::Set0::LAYOUT);
    rig.dispatch(|commands| unsafe {
        voting::Set0 { result: StorageBuffer::whole(result.raw) }.write(device, set);
        voting::Set0::bind(device, commands, &rig.layout, set);
    });
    assert_eq!(read::<voting::Result>(&result).wide, 3 << 40);
}

#[test]
fn the_check_names_all_that_lavapipe_lacks() {
    let unfit = lacks(DeviceNeeds::of(&[&voting::PIPELINE, &greedy::PIPELINE, &greedy::PIPELINE]));
    for lack in [
        Lack::Extension(c"VK_NV_shader_sm_builtins"),
        Lack::Feature("shaderSMBuiltins"),
        // ash has no structure for this one.
        Lack::Feature("shaderBFloat16Type"),
        Lack::Property("subgroupSupportedOperations", "VK_SUBGROUP_FEATURE_PARTITIONED_BIT_NV"),
        Lack::Limit("maxBoundDescriptorSets", 41),
        Lack::Limit("maxPushConstantsSize", 8192),
    ] {
        assert_eq!(unfit.0.iter().filter(|&&one| one == lack).count(), 1, "{lack:?}: {unfit}");
    }
    let text = unfit.to_string();
    assert!(text.starts_with("the device lacks VK_") && !text.contains("shaderInt"), "{text}");
}

#[test]
fn a_future_version_is_lacking_and_a_future_feature_is_unknown() {
    let requirements =
        &Requirements { api_version: (1, 99), features: &["future"], ..Requirements::NONE };
    let shader = Shader { requirements, ..voting::comp::SHADER };
    let needs = DeviceNeeds { shaders: &[&shader], ..Default::default() };
    assert_eq!(lacks(needs).0, [Lack::Version(1, 99), Lack::Unknown("future")]);
    let enabled = unsafe { needs.enable(Default::default(), |_| ()) };
    assert_eq!(enabled, Err(vk::Result::ERROR_FEATURE_NOT_PRESENT));
}

#[test]
fn needs_are_the_union_of_the_pipelines() {
    let needs = DeviceNeeds::of(&[
        &voting::PIPELINE,
        &chain::PIPELINE,
        &pushed::PIPELINE,
        &chain::PIPELINE,
    ]);
    assert_eq!(*needs.features(), ["shaderInt64", "shaderInt8", "bufferDeviceAddress"]);
    assert_eq!(*needs.extensions(), [c"VK_KHR_push_descriptor"]);
    assert_eq!(needs.api_version(), vk::API_VERSION_1_2);
    assert_votes(&gpu_for(needs.pipelines));
}

#[test]
fn features_go_into_the_structures_that_the_user_has() {
    let needs = DeviceNeeds::of(&[&voting::PIPELINE]);
    let mut core = vk::PhysicalDeviceFeatures2::default();
    let mut v12 = vk::PhysicalDeviceVulkan12Features::default().timeline_semaphore(true);
    let info = vk::DeviceCreateInfo::default().push_next(&mut core).push_next(&mut v12);
    assert_votes(&unsafe { needs.enable(info, |info| Gpu::with(Instance::new(), info)) }.unwrap());
    assert_eq!([core.features.shader_int64, v12.shader_int8, v12.timeline_semaphore], [1; 3]);
    assert_eq!([core.features.shader_int16, v12.shader_float16], [0; 2]);

    let mut own = vk::PhysicalDeviceShaderFloat16Int8Features::default();
    let info = vk::DeviceCreateInfo::default().push_next(&mut own);
    assert_votes(&unsafe { needs.enable(info, |info| Gpu::with(Instance::new(), info)) }.unwrap());
    assert_eq!([own.shader_int8, own.shader_float16], [1, 0]);
}

#[test]
fn the_features_and_extensions_of_the_user_are_kept() {
    let core = vk::PhysicalDeviceFeatures::default().wide_lines(true);
    let own = [c"VK_KHR_maintenance1", c"VK_KHR_push_descriptor"];
    let pointers = own.map(CStr::as_ptr);
    let info =
        vk::DeviceCreateInfo::default().enabled_features(&core).enabled_extension_names(&pointers);
    let inspect = |info: vk::DeviceCreateInfo| unsafe {
        let names = std::slice::from_raw_parts(
            info.pp_enabled_extension_names,
            info.enabled_extension_count as _,
        );
        assert!(names.iter().map(|&name| CStr::from_ptr(name)).eq(own));
        [(*info.p_enabled_features).wide_lines, (*info.p_enabled_features).shader_int64]
    };
    let needs = DeviceNeeds::of(&[&voting::PIPELINE, &pushed::PIPELINE]);
    assert_eq!(unsafe { needs.enable(info, inspect) }, Ok([1, 1]));
}

#[test]
fn create_device_enables_the_extensions() {
    let instance = Instance::new();
    let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
    let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues);
    let can_push = |needs: DeviceNeeds| unsafe {
        let device = needs.create_device(&instance.raw, instance.physical, info).unwrap();
        let name = c"vkCmdPushDescriptorSetKHR".as_ptr();
        let function = instance.raw.get_device_proc_addr(device.handle(), name);
        device.destroy_device(None);
        function.is_some()
    };
    assert!(!can_push(DeviceNeeds::default()));
    assert!(can_push(DeviceNeeds::of(&[&voting::PIPELINE, &pushed::PIPELINE])));
}
