//! Sets, pushes and specialization, as a compute shader sees them.

use crate::rig::{Rig, buffer, gpu_for, read};
use ash_tests::compute::{chain, dynamic, half, immediate, scale, special};
use ash_tests::{
    Address, DynamicStorageBuffer, DynamicUniformBuffer, F16, StorageBuffer, UniformBuffer,
};
use gpu_harness::Bound;

#[test]
fn sets_with_gaps_an_array_and_a_push_at_an_offset() {
    let gpu = gpu_for(&[&scale::PIPELINE]);
    let (rig, device) = (Rig::new(&gpu, &scale::PIPELINE, &[]), &gpu.device);
    let settings = buffer(&gpu, &[scale::Settings::new(2.0, [0.0, 0.0, 100.0])]);
    let sources = [[5.0_f32, 6.0, 7.0, 8.0], [1.0; 4]].map(|values| buffer(&gpu, &values));
    let result = buffer(&gpu, &[0.0_f32; 4]);
    let sets = [scale::Set1::LAYOUT, scale::Set3::LAYOUT].map(|set| rig.allocate(set));
    unsafe {
        scale::Set1 { settings: UniformBuffer::whole(settings.raw) }.write(device, sets[0]);
        let sources = sources.map(|source| StorageBuffer::whole(source.raw));
        scale::Set3 { sources, result: StorageBuffer::whole(result.raw) }.write(device, sets[1]);
        rig.dispatch(|commands| {
            scale::Set1::bind(device, commands, &rig.layout, sets[0]);
            scale::Set3::bind(device, commands, &rig.layout, sets[1]);
            scale::push(device, commands, &rig.layout, &scale::Extra::new(0.5));
        });
    }
    assert_eq!(read::<[f32; 4]>(&result), [108.5, 110.5, 112.5, 114.5]);
}

#[test]
fn dynamic_offsets_go_to_their_bindings() {
    let gpu = gpu_for(&[&dynamic::PIPELINE]);
    let (rig, device) = (Rig::new(&gpu, &dynamic::PIPELINE, &[]), &gpu.device);
    // One value each 256 bytes, the widest alignment that a device can ask for.
    let terms = buffer(&gpu, &[[1_u32; 64], [2; 64], [3; 64]]);
    let sums = buffer(&gpu, &[[0_u32; 64]; 2]);
    let set = rig.allocate(dynamic::Set0::LAYOUT);
    let descriptors = dynamic::Set0 {
        terms: [DynamicUniformBuffer::of::<dynamic::Term>(terms.raw); 2],
        sum: DynamicStorageBuffer::of::<dynamic::Sum>(sums.raw),
    };
    unsafe {
        descriptors.write(device, set);
        for (terms, sum) in [([512, 0], 0), ([256, 512], 256)] {
            rig.dispatch(|commands| {
                dynamic::Set0::bind(device, commands, &rig.layout, set, terms, sum)
            });
        }
    }
    assert_eq!(read::<[[u32; 64]; 2]>(&sums).map(|sum| sum[0]), [301, 203]);
}

#[test]
fn specialization_sets_constants_and_the_workgroup_size() {
    let gpu = gpu_for(&[&special::PIPELINE]);
    let (rig, device) = (Rig::new(&gpu, &special::PIPELINE, &[]), &gpu.device);
    let (result, set) = (buffer(&gpu, &[0.0_f32; 4]), rig.allocate(special::Set0::LAYOUT));
    let run = |constants: special::Specialization| unsafe {
        special::Set0 { result: StorageBuffer::whole(result.raw) }.write(device, set);
        let bind = |commands| special::Set0::bind(device, commands, &rig.layout, set);
        rig.dispatch_with(Some(&constants.info()), bind);
        read::<[f32; 4]>(&result)
    };
    assert_eq!(run(Default::default()), [0.5, 1.0, 0.0, 0.0]);
    let constants = special::Specialization { step: 3.0, negate: true.into(), local_size_x: 3 };
    assert_eq!(run(constants), [-3.0, -6.0, -9.0, 0.0]);
}

#[test]
fn buffer_references_are_followed() {
    let gpu = gpu_for(&[&chain::PIPELINE]);
    let rig = Rig::new(&gpu, &chain::PIPELINE, &[]);
    // Mesa 26.2 loads through the last link even though the loop has ended, so it is not null.
    let mut first = Address::new(gpu.buffer(&[0; 16]).address());
    let nodes = [100, 20, 3].map(|value| {
        let node = gpu.buffer(chain::Node::new(value, first).as_bytes());
        first = Address::new(node.address());
        node
    });
    let walk = chain::Walk::new(2, first);
    rig.dispatch(|commands| unsafe { chain::push(&gpu.device, commands, &rig.layout, &walk) });
    assert_eq!(nodes.map(|node| read::<chain::Node>(&node).value), [123, 23, 3]);
}

#[test]
fn wgsl_pushes_a_vector_to_a_named_entry_point() {
    let gpu = gpu_for(&[&immediate::PIPELINE]);
    let (rig, device) = (Rig::new(&gpu, &immediate::PIPELINE, &[]), &gpu.device);
    let (result, set) = (buffer(&gpu, &[0_u32; 4]), rig.allocate(immediate::Set0::LAYOUT));
    rig.dispatch(|commands| unsafe {
        immediate::Set0 { result: StorageBuffer::whole(result.raw) }.write(device, set);
        immediate::Set0::bind(device, commands, &rig.layout, set);
        immediate::push(device, commands, &rig.layout, &[1, 2, 3]);
    });
    assert_eq!(read::<[u32; 3]>(&result), [3, 2, 1]);
}

#[test]
fn a_push_that_ends_within_a_word_is_filled_up() {
    let gpu = gpu_harness::Gpu::new();
    let (rig, device) = (Rig::new(&gpu, &half::PIPELINE, &[]), &gpu.device);
    let (result, set) = (buffer(&gpu, &[0_u32; 4]), rig.allocate(half::Set0::LAYOUT));
    rig.dispatch(|commands| unsafe {
        half::Set0 { result: StorageBuffer::whole(result.raw) }.write(device, set);
        half::Set0::bind(device, commands, &rig.layout, set);
        half::push(device, commands, &rig.layout, &[0x3c00, 0x4000, 0x4200].map(F16));
    });
    assert_eq!(read::<[f32; 3]>(&result), [1.0, 2.0, 3.0]);
}

#[test]
fn the_words_run_without_the_glue_too() {
    let gpu = gpu_harness::Gpu::new();
    let result = buffer(&gpu, &[0.0_f32; 4]);
    gpu.compute(special::comp::SPIRV, &[Bound::Storage(&result)], &[]);
    assert_eq!(read::<[f32; 4]>(&result), [0.5, 1.0, 0.0, 0.0]);
}
