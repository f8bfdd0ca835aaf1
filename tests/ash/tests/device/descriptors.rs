//! Samplers, images, texel buffers and push descriptors.

use crate::rig::{GENERAL, Rig, buffer, gpu_for, read};
use ash::vk;
use ash_tests::compute::{pushed, samplers, scale, texels, wide};
use ash_tests::*;
use gpu_harness::{Buffer, Gpu};

/// One that repeats the image, and one with a black border.
fn repeat_and_border(gpu: &Gpu) -> [vk::Sampler; 2] {
    [vk::SamplerAddressMode::REPEAT, vk::SamplerAddressMode::CLAMP_TO_BORDER].map(|mode| unsafe {
        let info = vk::SamplerCreateInfo::default().address_mode_u(mode);
        let sampler = gpu.device.create_sampler(&info, None).unwrap();
        gpu.defer(move |device| device.destroy_sampler(sampler, None));
        sampler
    })
}

fn view(gpu: &Gpu, buffer: &Buffer, format: vk::Format) -> vk::BufferView {
    let info = vk::BufferViewCreateInfo::default().buffer(buffer.raw).range(vk::WHOLE_SIZE);
    unsafe {
        let view = gpu.device.create_buffer_view(&info.format(format), None).unwrap();
        gpu.defer(move |device| device.destroy_buffer_view(view, None));
        view
    }
}

#[test]
fn immutable_samplers_come_from_the_layout_and_others_from_the_write() {
    let gpu = gpu_for(&[&samplers::PIPELINE]);
    let (device, [repeat, border]) = (&gpu.device, repeat_and_border(&gpu));
    let (red, result) = (gpu.image(1, [255, 0, 0, 255]), buffer(&gpu, &[-1.0_f32; 5]));
    let descriptors = samplers::Set0 {
        fixed_pair: [SampledImage::new(red.view, GENERAL); 2],
        plain: SampledImage::new(red.view, GENERAL),
        loose: SeparateSampler::new(border),
        combined: CombinedImageSampler::new(red.view, GENERAL, repeat),
        result: StorageBuffer::whole(result.raw),
    };
    unsafe {
        let given = samplers::Set0::create_layout(device, repeat, [border, repeat]).unwrap();
        gpu.defer(move |device| given.destroy(device));
        let rig = Rig::new(&gpu, &samplers::PIPELINE, &[given]);
        let set = rig.allocate(samplers::Set0::LAYOUT);
        descriptors.write(device, set);
        rig.dispatch(|commands| samplers::Set0::bind(device, commands, &rig.layout, set));
    }
    assert_eq!(read::<[f32; 5]>(&result), [1.0, 0.0, 1.0, 0.0, 1.0]);
}

#[test]
#[should_panic = "`fixedAlone` of `compute::samplers` takes a count or immutable samplers"]
fn a_layout_with_immutable_samplers_must_be_given() {
    Rig::new(&gpu_for(&[]), &samplers::PIPELINE, &[]);
}

#[test]
#[should_panic = "the layout given as set 1 is not that of `compute::pushed`"]
fn a_layout_of_another_set_is_refused() {
    let gpu = gpu_for(&[]);
    let other = Rig::new(&gpu, &scale::PIPELINE, &[]);
    Rig::new(&gpu, &pushed::PIPELINE, &[*other.layout.set(scale::Set1::LAYOUT)]);
}

#[test]
fn texel_buffers_and_a_storage_image() {
    let gpu = gpu_for(&[&texels::PIPELINE]);
    let (rig, device) = (Rig::new(&gpu, &texels::PIPELINE, &[]), &gpu.device);
    let [source, doubled] = [21_u32, 0].map(|value| buffer(&gpu, &[value]));
    let (picture, set) = (gpu.image(2, [0; 4]), rig.allocate(texels::Set0::LAYOUT));
    let descriptors = texels::Set0 {
        source: UniformTexelBuffer(view(&gpu, &source, vk::Format::R32_UINT)),
        doubled: StorageTexelBuffer(view(&gpu, &doubled, vk::Format::R32_UINT)),
        picture: StorageImage::new(picture.view),
    };
    rig.dispatch(|commands| unsafe {
        descriptors.write(device, set);
        texels::Set0::bind(device, commands, &rig.layout, set);
    });
    assert_eq!(read::<u32>(&doubled), 42);
    assert_eq!(picture.read(), [[0; 4], [21, 0, 0, 255], [0; 4], [0; 4]]);
}

#[test]
fn push_descriptors_take_nothing_from_the_pool() {
    let gpu = gpu_for(&[&pushed::PIPELINE]);
    let rig = Rig::new(&gpu, &pushed::PIPELINE, &[]);
    assert_eq!(PoolPlan::default().with(&rig.layout.sets, 3).max_sets, 0);
    let extension = ash::khr::push_descriptor::Device::new(&gpu.instance.raw, &gpu.device);
    let [source, result] = [41_u32, 0].map(|value| buffer(&gpu, &[value; 4]));
    let descriptors = pushed::Set1 {
        source: UniformBuffer::whole(source.raw),
        result: StorageBuffer::range(result.raw, 0, 4),
    };
    rig.dispatch(|commands| unsafe { descriptors.push(&extension, commands, &rig.layout) });
    assert_eq!(read::<u32>(&result), 42);
}

#[test]
fn a_pool_plan_adds_up_its_sets() {
    let gpu = gpu_for(&[]);
    let layout = Rig::new(&gpu, &scale::PIPELINE, &[]).layout;
    let plan =
        PoolPlan::default().with(&layout.sets, 2).with(&[*layout.set(scale::Set1::LAYOUT)], 5);
    let sizes: Vec<_> = plan.sizes().iter().map(|size| (size.ty, size.descriptor_count)).collect();
    assert_eq!(
        sizes,
        [(vk::DescriptorType::UNIFORM_BUFFER, 7), (vk::DescriptorType::STORAGE_BUFFER, 6)]
    );
    assert_eq!(plan.max_sets, 9);
}

#[test]
fn a_set_of_many_bindings_is_written_whole() {
    let gpu = gpu_for(&[&wide::PIPELINE]);
    let (rig, device) = (Rig::new(&gpu, &wide::PIPELINE, &[]), &gpu.device);
    let [source, result] = [2.5_f32, 0.0].map(|value| buffer(&gpu, &[value; 4]));
    let texel = UniformTexelBuffer(view(&gpu, &source, vk::Format::R32_SFLOAT));
    let sampler = SeparateSampler::new(repeat_and_border(&gpu)[0]);
    macro_rules! descriptors {
        ($($texel:ident)*; $($sampler:ident)*) => {
            wide::Set0 { $($texel: texel,)* $($sampler: sampler,)* result: StorageBuffer::whole(result.raw) }
        };
    }
    let descriptors = descriptors!(
        input0 input1 input2 input3 input4 input5 input6 input7 input8 input9 input10 input11;
        input12 input13 input14 input15 input16 input17 input18 input19 input20 input21 input22
        input23 input24 input25 input26 input27 input28 input29 input30 input31 input32 input33
        input34 input35 input36 input37 input38 input39
    );
    let set = rig.allocate(wide::Set0::LAYOUT);
    rig.dispatch(|commands| unsafe {
        descriptors.write(device, set);
        wide::Set0::bind(device, commands, &rig.layout, set);
    });
    assert_eq!(read::<f32>(&result), 2.5);
}
