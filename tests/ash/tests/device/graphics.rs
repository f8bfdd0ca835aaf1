//! What is drawn with the generated layouts, on an image of 2 by 2.

use crate::rig::{GENERAL, Rig, buffer, gpu_for};
use ash_tests::compute::frame as animate;
use ash_tests::draw::{overlap, split, tiles, upper, woven};
use ash_tests::{InputAttachment, StorageBuffer, UniformBuffer, frame, inverted, tinted};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const RED: [u8; 4] = [255, 0, 0, 255];

#[test]
fn packed_and_instanced_vertices() {
    let gpu = gpu_for(&[&tiles::PIPELINE]);
    let (rig, device) = (Rig::new(&gpu, &tiles::PIPELINE, &[]), &gpu.device);
    let corners = buffer(&gpu, &[[0, 0], [255, 0], [0, 255], [255, 255]].map(tiles::Vertex::new));
    let (top, corner) = ([10, 20, 30, 40], [200, 150, 100, 255]);
    let instances = [
        tiles::Instance::default(),
        tiles::Instance::new([[-1.0, -1.0], [2.0, 1.0]], top),
        tiles::Instance::new([[0.0, 0.0], [1.0, 1.0]], corner),
    ];
    let (instances, skip) = (buffer(&gpu, &instances), size_of::<tiles::Instance>() as u64);
    let pixels = rig.render(None, |commands| unsafe {
        tiles::PIPELINE.bind_vertex_buffers(
            device,
            commands,
            [(corners.raw, 0), (instances.raw, skip)],
        );
        device.cmd_draw(commands, 4, 2, 0, 0);
    });
    assert_eq!(pixels, [top, top, BLACK, corner]);
}

#[test]
fn each_stage_has_its_own_push_range() {
    assert_eq!(split::LAYOUT.push_ranges.len(), 2);
    let gpu = gpu_for(&[&split::PIPELINE]);
    let (rig, device) = (Rig::new(&gpu, &split::PIPELINE, &[]), &gpu.device);
    let pixels = rig.render(None, |commands| unsafe {
        split::push_vert(device, commands, &rig.layout, &split::Edge::new(1.0));
        split::push_frag(device, commands, &rig.layout, &split::Paint::new([1.0, 0.0, 0.0, 1.0]));
        device.cmd_draw(commands, 3, 1, 0, 0);
    });
    assert_eq!(pixels, [BLACK, RED, BLACK, RED]);
}

#[test]
fn a_push_to_overlapping_ranges_names_both_stages() {
    let gpu = gpu_for(&[&overlap::PIPELINE]);
    let (rig, device) = (Rig::new(&gpu, &overlap::PIPELINE, &[]), &gpu.device);
    let pixels = rig.render(None, |commands| unsafe {
        overlap::push_frag(device, commands, &rig.layout, &overlap::Paint::new(0.0, 1.0));
        overlap::push_vert(device, commands, &rig.layout, &overlap::Edge::new(1.0, 0.2));
        device.cmd_draw(commands, 3, 1, 0, 0);
    });
    assert_eq!(pixels, [BLACK, [0, 51, 255, 255], BLACK, [0, 51, 255, 255]]);
}

#[test]
fn a_push_spares_what_another_stage_has_between_its_members() {
    let gpu = gpu_for(&[&woven::PIPELINE]);
    let (rig, device) = (Rig::new(&gpu, &woven::PIPELINE, &[]), &gpu.device);
    let pixels = rig.render(None, |commands| unsafe {
        woven::push_frag(device, commands, &rig.layout, &woven::Paint::new(0.2, 1.0));
        woven::push_vert(device, commands, &rig.layout, &woven::Edge::new(1.0, -1.0));
        device.cmd_draw(commands, 3, 1, 0, 0);
    });
    assert_eq!(pixels, [BLACK, [0, 51, 255, 255], BLACK, [0, 51, 255, 255]]);
}

#[test]
fn one_shared_set_serves_a_compute_and_a_graphics_pipeline() {
    let gpu = gpu_for(&[&animate::PIPELINE, &tinted::PIPELINE]);
    let device = &gpu.device;
    let (tint, clock) = (buffer(&gpu, &[0.0_f32; 4]), buffer(&gpu, &[animate::Clock::new(0.2)]));
    unsafe {
        let shared = frame::Set::create_layout(device).unwrap();
        gpu.defer(move |device| shared.destroy(device));
        let [first, second] =
            [&animate::PIPELINE, &tinted::PIPELINE].map(|table| Rig::new(&gpu, table, &[shared]));
        assert_eq!([first.layout.sets[0].raw, second.layout.sets[0].raw], [shared.raw; 2]);
        let set = shared.allocate(device, first.pool).unwrap();
        let (tint, clock) = (StorageBuffer::whole(tint.raw), UniformBuffer::whole(clock.raw));
        frame::Set { tint, clock }.write(device, set);
        first.dispatch(|commands| frame::Set::bind(device, commands, &first.layout, set));
        let pixels = second.render(None, |commands| {
            tinted::Set0::bind(device, commands, &second.layout, set);
            device.cmd_draw(commands, 3, 1, 0, 0);
        });
        assert_eq!(pixels, [[51, 0, 255, 255]; 4]);
    }
}

#[test]
fn an_input_attachment_is_read() {
    let gpu = gpu_for(&[&inverted::PIPELINE]);
    let (rig, device) = (Rig::new(&gpu, &inverted::PIPELINE, &[]), &gpu.device);
    let (before, set) = (gpu.image(2, [5, 55, 255, 0]), rig.allocate(inverted::Set0::LAYOUT));
    let pixels = rig.render(Some(&before), |commands| unsafe {
        inverted::Set0 { before: InputAttachment::new(before.view, GENERAL) }.write(device, set);
        inverted::Set0::bind(device, commands, &rig.layout, set);
        device.cmd_draw(commands, 3, 1, 0, 0);
    });
    assert_eq!(pixels, [[250, 200, 0, 255]; 4]);
}

#[test]
fn y_points_up_in_wgsl_as_it_does_on_wgpu() {
    let gpu = gpu_for(&[&upper::PIPELINE]);
    let rig = Rig::new(&gpu, &upper::PIPELINE, &[]);
    let pixels = rig.render(None, |commands| unsafe { gpu.device.cmd_draw(commands, 3, 1, 0, 0) });
    assert_eq!(pixels, [RED, RED, BLACK, BLACK]);
}
