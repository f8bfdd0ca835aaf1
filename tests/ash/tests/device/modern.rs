//! Bindless arrays and ray tracing, which the lavapipe of Debian 12 does not have.

use crate::rig::{GENERAL, Rig, buffer, gpu_for, read};
use ash::khr::{acceleration_structure, ray_tracing_pipeline};
use ash::vk::{self, BufferUsageFlags as Usage};
use ash_tests::modern::{bindless, rays, unbounded};
use ash_tests::{AccelerationStructure, SampledImage, Stage, StorageBuffer, as_bytes};
use gpu_harness::Gpu;

#[test]
#[ignore = "needs a driver with descriptor indexing"]
fn a_bindless_array_is_written_in_parts_after_it_is_bound() {
    let gpu = gpu_for(&[&bindless::PIPELINE]);
    let (rig, device) = (Rig::new(&gpu, &bindless::PIPELINE, &[]), &gpu.device);
    let [dim, bright] =
        [51, 255].map(|red| SampledImage::new(gpu.image(1, [red; 4]).view, GENERAL));
    let picks = buffer(&gpu, &[bindless::Picks::new([9, 0], [0.0; 2])]);
    let descriptors =
        bindless::Set0 { picks: StorageBuffer::whole(picks.raw), spare: None, textures: &[dim] };
    unsafe {
        let set =
            rig.layout.set(bindless::Set0::LAYOUT).allocate_variable(device, rig.pool, 10).unwrap();
        descriptors.write(device, set);
        rig.dispatch(|commands| {
            bindless::Set0::bind(device, commands, &rig.layout, set);
            bindless::Set0::write_textures(device, set, 8, &[dim, bright]);
        });
    }
    let reds = read::<bindless::Picks>(&picks).reds;
    assert_eq!(reds.map(|red| (red * 255.0).round()), [255.0, 51.0]);
}

#[test]
#[ignore = "needs a driver with descriptor indexing"]
fn a_variable_count_is_the_bound_unless_it_is_given() {
    let gpu = gpu_for(&[&bindless::PIPELINE]);
    let set = Rig::new(&gpu, &bindless::PIPELINE, &[]).allocate(bindless::Set0::LAYOUT);
    let image = SampledImage::new(gpu.image(1, [0; 4]).view, GENERAL);
    let write =
        |first| unsafe { bindless::Set0::write_textures(&gpu.device, set, first, &[image]) };
    write(63);
    gpu.instance.assert_no_messages();
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| write(64))).is_err());
}

#[test]
#[ignore = "needs a driver with descriptor indexing"]
fn an_unbounded_array_takes_its_count_with_the_layout() {
    let gpu = gpu_for(&[&unbounded::PIPELINE]);
    let (device, cells) = (&gpu.device, [0_u32; 3].map(|value| buffer(&gpu, &[value])));
    unsafe {
        let given = unbounded::Set0::create_layout(device, 3).unwrap();
        gpu.defer(move |device| given.destroy(device));
        let rig = Rig::new(&gpu, &unbounded::PIPELINE, &[given]);
        let set = rig.allocate(unbounded::Set0::LAYOUT);
        unbounded::Set0 { cells: &cells.each_ref().map(|cell| StorageBuffer::whole(cell.raw)) }
            .write(device, set);
        rig.dispatch(|commands| {
            unbounded::Set0::bind(device, commands, &rig.layout, set);
            unbounded::push(device, commands, &rig.layout, &unbounded::Pick::new(2));
        });
    }
    assert_eq!(cells.each_ref().map(read::<u32>), [0, 0, 7]);
}

#[test]
#[ignore = "needs a driver with ray tracing"]
fn rays_hit_and_miss_a_triangle() {
    let mut addresses = vk::PhysicalDeviceVulkan12Features::default().buffer_device_address(true);
    let info = vk::DeviceCreateInfo::default().push_next(&mut addresses);
    let (instance, needs) =
        (gpu_harness::Instance::new(), ash_tests::DeviceNeeds::of(&[&rays::PIPELINE]));
    unsafe {
        needs.check(&instance.raw, instance.physical).unwrap();
        let gpu = needs.enable(info, |info| Gpu::with(instance, info)).unwrap();
        let (rig, device) = (Rig::new(&gpu, &rays::PIPELINE, &[]), &gpu.device);
        let (result, set) = (buffer(&gpu, &[0.0_f32; 2]), rig.allocate(rays::Set0::LAYOUT));
        let world = AccelerationStructure(triangle_at_depth_3(&gpu));
        rays::Set0 { world, result: StorageBuffer::whole(result.raw) }.write(device, set);
        trace_two_rays(&rig, |commands| {
            rays::Set0::bind(device, commands, &rig.layout, set);
            rays::push(device, commands, &rig.layout, &rays::Sky::new(-1.0));
        });
        assert_eq!(read::<[f32; 2]>(&result), [3.0, -1.0]);
    }
}

fn trace_two_rays(rig: &Rig, bind: impl FnOnce(vk::CommandBuffer)) {
    let (gpu, device) = (rig.gpu, &rig.gpu.device);
    let extension = ray_tracing_pipeline::Device::new(&gpu.instance.raw, device);
    let groups = [Stage::RayGeneration, Stage::Miss, Stage::ClosestHit].map(|stage| {
        let index = rays::PIPELINE.stages.iter().position(|one| one.stage == stage).unwrap() as u32;
        let none = vk::SHADER_UNUSED_KHR;
        let group = vk::RayTracingShaderGroupCreateInfoKHR::default()
            .any_hit_shader(none)
            .intersection_shader(none);
        match stage {
            Stage::ClosestHit => group
                .ty(vk::RayTracingShaderGroupTypeKHR::TRIANGLES_HIT_GROUP)
                .general_shader(none)
                .closest_hit_shader(index),
            _ => group.general_shader(index).closest_hit_shader(none),
        }
    });
    unsafe {
        let modules = rays::PIPELINE.create_modules(device).unwrap();
        let stages = modules.stage_infos(None);
        let info = vk::RayTracingPipelineCreateInfoKHR::default()
            .stages(&stages)
            .groups(&groups)
            .max_pipeline_ray_recursion_depth(1)
            .layout(rig.layout.raw);
        let made = extension.create_ray_tracing_pipelines(
            Default::default(),
            Default::default(),
            &[info],
            None,
        );
        let pipeline = made.unwrap()[0];
        gpu.defer(move |device| device.destroy_pipeline(pipeline, None));
        modules.destroy(device);
        // A handle has 32 bytes on every device.
        let [generate, miss, hit] = [0, 1, 2].map(|group| {
            let handle =
                extension.get_ray_tracing_shader_group_handles(pipeline, group, 1, 32).unwrap();
            let device_address = address(gpu, &handle, Usage::SHADER_BINDING_TABLE_KHR);
            vk::StridedDeviceAddressRegionKHR { device_address, stride: 32, size: 32 }
        });
        gpu.submit(|commands| {
            device.cmd_bind_pipeline(commands, rig.layout.bind_point, pipeline);
            bind(commands);
            extension.cmd_trace_rays(
                commands,
                &generate,
                &miss,
                &hit,
                &Default::default(),
                2,
                1,
                1,
            );
        });
    }
}

fn address(gpu: &Gpu, bytes: &[u8], usage: Usage) -> u64 {
    gpu.buffer_for(bytes, usage | Usage::SHADER_DEVICE_ADDRESS).address()
}

fn triangle_at_depth_3(gpu: &Gpu) -> vk::AccelerationStructureKHR {
    use vk::{AccelerationStructureGeometryDataKHR as Data, AccelerationStructureTypeKHR as Level};
    let input = |bytes: &[u8]| vk::DeviceOrHostAddressConstKHR {
        device_address: address(
            gpu,
            bytes,
            Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR,
        ),
    };
    let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
        .vertex_format(vk::Format::R32G32B32_SFLOAT)
        .vertex_data(input(as_bytes(&[[0.0_f32, 0.0, 3.0], [1.0, 0.0, 3.0], [0.0, 1.0, 3.0]])))
        .vertex_stride(12)
        .max_vertex(2)
        .index_type(vk::IndexType::NONE_KHR);
    let (_, bottom) =
        build(gpu, Level::BOTTOM_LEVEL, vk::GeometryTypeKHR::TRIANGLES, Data { triangles });
    // A `VkAccelerationStructureInstanceKHR`: no transform, every bit of the mask, and the address.
    let identity = [1.0_f32, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    let instance =
        [as_bytes(&identity), as_bytes(&[0xff00_0000_u32, 0]), as_bytes(&[bottom])].concat();
    let instances =
        vk::AccelerationStructureGeometryInstancesDataKHR::default().data(input(&instance));
    build(gpu, Level::TOP_LEVEL, vk::GeometryTypeKHR::INSTANCES, Data { instances }).0
}

/// A structure of one primitive, and its address.
fn build(
    gpu: &Gpu,
    level: vk::AccelerationStructureTypeKHR,
    kind: vk::GeometryTypeKHR,
    data: vk::AccelerationStructureGeometryDataKHR,
) -> (vk::AccelerationStructureKHR, u64) {
    let extension = acceleration_structure::Device::new(&gpu.instance.raw, &gpu.device);
    let geometries =
        [vk::AccelerationStructureGeometryKHR::default().geometry_type(kind).geometry(data)];
    let info =
        vk::AccelerationStructureBuildGeometryInfoKHR::default().ty(level).geometries(&geometries);
    let (on_device, mut sizes) =
        (vk::AccelerationStructureBuildTypeKHR::DEVICE, Default::default());
    unsafe {
        extension.get_acceleration_structure_build_sizes(on_device, &info, &[1], &mut sizes);
        let size = sizes.acceleration_structure_size;
        let usage = Usage::ACCELERATION_STRUCTURE_STORAGE_KHR | Usage::SHADER_DEVICE_ADDRESS;
        let storage = gpu.buffer_for(&vec![0; size as usize], usage);
        let create = vk::AccelerationStructureCreateInfoKHR::default().buffer(storage.raw);
        let made =
            extension.create_acceleration_structure(&create.size(size).ty(level), None).unwrap();
        let device_address =
            address(gpu, &vec![0; sizes.build_scratch_size as usize], Usage::STORAGE_BUFFER);
        let info = info
            .dst_acceleration_structure(made)
            .scratch_data(vk::DeviceOrHostAddressKHR { device_address });
        let range = vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(1);
        gpu.submit(|commands| {
            extension.cmd_build_acceleration_structures(commands, &[info], &[&[range]])
        });
        let query =
            vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(made);
        let address = extension.get_acceleration_structure_device_address(&query);
        gpu.defer(move |_| extension.destroy_acceleration_structure(made, None));
        (made, address)
    }
}
