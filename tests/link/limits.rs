//! The limits that the user states.

use crate::Case;
use shaderbind::Limits;

/// Builds `source` with `{}` replaced by `most`, which must pass, and by one more, which must fail.
#[track_caller]
fn boundary(file: &str, source: &str, most: u32, parts: &[&str]) {
    let case = |n: u32| Case::new(&[(file, &source.replace("{}", &n.to_string()))]);
    case(most).with(|build| build.limits(Limits::VULKAN_1_0)).passes();
    case(most + 1).passes().with(|build| build.limits(Limits::VULKAN_1_0)).fails(parts);
}

#[test]
fn sets_and_bytes() {
    let set = "layout(set = {}, binding = 0) uniform sampler s;";
    boundary("a.frag", set, 3, &["`s` is in set 4", "`max_bound_descriptor_sets` is 4", "a.frag"]);
    let push = "layout(push_constant) uniform P { float f[{}]; };";
    boundary("a.vert", push, 32, &["end at byte 132", "`max_push_constants_size` is 128"]);
    let block = "layout(binding = 0) uniform U { vec4 v[{}]; };";
    boundary("a.vert", block, 1024, &["16400 bytes", "use a storage buffer"]);
}

#[test]
fn workgroups() {
    boundary("a.comp", "layout(local_size_x = {}, local_size_y = 8) in;", 16, &["136 invocations"]);
    let flat = Limits { max_compute_work_group_size: Some([8, 8, 1]), ..Limits::default() };
    let case = |size| Case::new(&[("a.comp", size)]).with(|build| build.limits(flat));
    case("layout(local_size_y = 8) in;").passes();
    case("layout(local_size_z = 2) in;").fails(&["2 invocations along z"]);
    let shared = "shared uint tile[{}]; void main() { tile[0] = 1; }";
    boundary("a.comp", shared, 4096, &["16388 bytes", "max_compute_shared_memory_size"]);
}

#[test]
fn locations() {
    boundary("a.vert", "layout(location = {}) in mat4 m;", 12, &["17 locations"]);
    boundary("a.frag", "layout(location = {}) out vec4 c;", 3, &["max_color_attachments"]);
}

#[test]
fn descriptors_of_one_stage() {
    let buffers = "layout(binding = 0) buffer B { int n; } b[{}];";
    boundary("a.comp", buffers, 4, &["the compute stage of `a.comp` has 5 storage buffers (`b`)"]);
    let images =
        "layout(binding = 0) uniform sampler2D a[8]; layout(binding = 1) uniform texture2D b[{}];";
    boundary("a.vert", images, 8, &["17 sampled images (`a` and `b`)"]);
}

#[test]
fn descriptors_of_a_pipeline() {
    let case = |count: u32| {
        let frag = format!("layout(binding = 1) uniform B {{ int n; }} b[{count}];");
        Case::pair("layout(binding = 0) uniform A { int n; } a[4];", &frag)
            .with(|build| build.limits(Limits::VULKAN_1_0).binding("*", |b| b.dynamic()))
    };
    case(4).passes();
    case(5).fails(&["the pipeline `p` has 9 dynamic buffers"]);
    let few = Limits { max_descriptor_set_uniform_buffers: Some(7), ..Limits::default() };
    case(4).with(|build| build.limits(few)).fails(&["8 uniform buffers"]);
}

#[test]
fn update_after_bind_sets_are_not_counted() {
    let case = || {
        Case::pair("", "layout(binding = 0) uniform texture2D maps[4];")
            .with(|build| build.limits(Limits::VULKAN_1_4).binding("maps", |b| b.count(90)))
    };
    case().fails(&["the fragment stage of `p` has 90 sampled images"]);
    case().with(|build| build.binding("maps", |b| b.update_after_bind())).passes();
}

#[test]
fn a_huge_set_number_is_refused() {
    let case = Case::new(&[]);
    #[rustfmt::skip]
    let words: [u32; 53] = [
        0x0723_0203, 0x1_0000, 0, 8, 0,
        0x2_0011, 1, // OpCapability Shader
        0x3_000e, 0, 1, // OpMemoryModel Logical GLSL450
        0x5_000f, 5, 1, 0x6e69_616d, 0, // OpEntryPoint GLCompute %1 "main"
        0x6_0010, 1, 17, 1, 1, 1, // OpExecutionMode %1 LocalSize 1 1 1
        0x4_0047, 6, 34, u32::MAX, // OpDecorate %6 DescriptorSet
        0x4_0047, 6, 33, 0, // OpDecorate %6 Binding 0
        0x2_0013, 2, 0x3_0021, 3, 2, // %2 = void, %3 = its function
        0x2_001a, 4, 0x4_0020, 5, 0, 4, 0x4_003b, 5, 6, 0, // %6 = a sampler variable
        0x5_0036, 2, 1, 0, 3, 0x2_00f8, 7, 0x1_00fd, 0x1_0038, // %1 = an empty function
    ];
    case.project.write("shaders/a.comp.spv", words.map(u32::to_le_bytes).concat());
    case.fails(&["set 4294967295", "the most sets are 64"]);
}

#[test]
fn a_stage_in_no_pipeline_is_held_to_the_limits_on_descriptors() {
    let case = |count: u32| {
        let images = format!("layout(set = 1, binding = 0) uniform texture2D maps[{count}];");
        Case::new(&[("a.frag", &images)]).with(|build| build.limits(Limits::VULKAN_1_0))
    };
    case(17).fails(&["`a.frag` has 17 sampled images", "max_per_stage_descriptor_sampled_images"]);
    case(16).passes();
}
