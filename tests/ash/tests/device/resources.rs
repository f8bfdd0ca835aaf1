//! Nothing is leaked when a call fails, and nothing is allocated.

use crate::rig::{buffer, gpu_for};
use ash::vk;
use ash_tests::compute::scale;
use ash_tests::draw::tiles;
use ash_tests::{DeviceNeeds, PoolPlan, StorageBuffer};
use gpu_harness::Gpu;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, RefCell};

const FAILURE: vk::Result = vk::Result::ERROR_OUT_OF_DEVICE_MEMORY;

thread_local! {
    static REAL: RefCell<Option<ash::DeviceFnV1_0>> = const { RefCell::new(None) };
    static SUCCESSES_LEFT: Cell<u32> = const { Cell::new(0) };
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

/// The device of `gpu`, on which the first `successes` modules and layouts can be created.
fn failing_after(gpu: &Gpu, successes: u32) -> ash::Device {
    let real = &gpu.device;
    let mut functions = real.fp_v1_0().clone();
    REAL.set(Some(functions.clone()));
    SUCCESSES_LEFT.set(successes);
    macro_rules! ration {
        ($($name:ident($info:ty, $handle:ty);)*) => {$(
            unsafe extern "system" fn $name(
                device: vk::Device,
                info: *const $info,
                callbacks: *const vk::AllocationCallbacks,
                handle: *mut $handle,
            ) -> vk::Result {
                let Some(left) = SUCCESSES_LEFT.get().checked_sub(1) else { return FAILURE };
                SUCCESSES_LEFT.set(left);
                let create = REAL.with_borrow(|real| real.as_ref().unwrap().$name);
                unsafe { create(device, info, callbacks, handle) }
            }
            functions.$name = $name;
        )*};
    }
    ration! {
        create_shader_module(vk::ShaderModuleCreateInfo, vk::ShaderModule);
        create_descriptor_set_layout(vk::DescriptorSetLayoutCreateInfo, vk::DescriptorSetLayout);
        create_pipeline_layout(vk::PipelineLayoutCreateInfo, vk::PipelineLayout);
    }
    let later = (real.fp_v1_1().clone(), real.fp_v1_2().clone(), real.fp_v1_3().clone());
    ash::Device::from_parts_1_3(real.handle(), functions, later.0, later.1, later.2)
}

/// The layer reports a leak when the device is destroyed, and a second destruction at once.
#[test]
fn a_failure_at_any_call_leaves_nothing_behind() {
    let gpu = gpu_for(&[]);
    unsafe {
        let given = scale::Set1::LAYOUT.create(&gpu.device, &[], &[]).unwrap();
        // Three more set layouts, and then the pipeline layout.
        for successes in 0..4 {
            let made = scale::PIPELINE.create_layout(&failing_after(&gpu, successes), &[given]);
            assert_eq!(made.unwrap_err(), FAILURE);
        }
        let made = scale::PIPELINE.create_layout(&failing_after(&gpu, 4), &[given]);
        made.unwrap().destroy(&gpu.device);
        given.destroy(&gpu.device);
        for successes in 0..2 {
            let made = tiles::PIPELINE.create_modules(&failing_after(&gpu, successes));
            assert_eq!(made.unwrap_err(), FAILURE);
        }
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn the_generated_code_allocates_nothing() {
    let gpu = gpu_for(&[]);
    let (device, storage) = (&gpu.device, StorageBuffer::whole(buffer(&gpu, &[0_u32]).raw));
    gpu.submit(|commands| unsafe {
        let before = ALLOCATIONS.get();
        let needs = DeviceNeeds { shaders: ash_tests::ALL, ..Default::default() };
        needs.enable(Default::default(), |_| ()).unwrap();
        let modules = tiles::PIPELINE.create_modules(device).unwrap();
        assert_eq!(modules.stage_infos(None).len(), 2);
        assert_eq!(tiles::PIPELINE.vertex_input().attributes.len(), 4);
        modules.destroy(device);
        let layout = scale::PIPELINE.create_layout(device, &[]).unwrap();
        let pool = PoolPlan::default().with(&layout.sets, 1).create(device).unwrap();
        let set = layout.set(scale::Set3::LAYOUT).allocate(device, pool).unwrap();
        scale::Set3 { sources: [storage; 2], result: storage }.write(device, set);
        scale::Set3::bind(device, commands, &layout, set);
        scale::push(device, commands, &layout, &Default::default());
        assert_eq!(ALLOCATIONS.get(), before);
        gpu.defer(move |device| {
            device.destroy_descriptor_pool(pool, None);
            layout.destroy(device);
        });
        assert!(ALLOCATIONS.get() > before, "the counter counts");
    });
}
