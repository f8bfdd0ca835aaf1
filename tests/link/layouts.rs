//! The tables that a program gets.

use crate::Case;
use shaderbind::{Format, Stage};
use std::fmt::Write;

/// Prints a pipeline, one fact to a line.
const SHOW: &str = r##"
    fn show(p: &shaders::Pipeline) {
        let stages = p.stages.iter().map(|s| format!("{}{}", s.path, s.variant.map_or(String::new(), |v| format!("#{v}"))));
        println!("stages {}", stages.collect::<Vec<_>>().join(" "));
        for set in p.layout.sets {
            println!("set {}{}", set.set, if set.is_push { " push" } else { "" });
            for b in set.bindings {
                let r = b.resource;
                print!("{} {} {:?} {:?} stages {:#x}", r.binding, r.name, r.kind, r.count, b.stages.0);
                if let Some(size) = r.min_size { print!(" size {size}"); }
                if b.is_dynamic { print!(" dynamic"); }
                if b.has_immutable_samplers { print!(" immutable"); }
                if b.flags != 0 { print!(" flags {:#x}", b.flags); }
                println!();
            }
        }
        for r in p.layout.push_ranges {
            println!("push {} {} {}", r.offset, r.size, r.stages.0);
        }
        for b in p.vertex_buffers {
            println!("buffer {} stride {}{}", b.binding, b.stride, if b.is_per_instance { " instance" } else { "" });
            for a in b.attributes {
                println!("{} at {} {}", a.location, a.offset, a.format.name);
            }
        }
    }"##;

impl Case {
    /// The lines that describe the pipelines in these modules.
    #[track_caller]
    pub fn show(self, modules: &[&str]) -> Vec<String> {
        let calls = modules.iter().map(|module| format!("show(&shaders::{module}::PIPELINE);"));
        let output = self.passes().project.run(&(SHOW.to_string() + &calls.collect::<String>()));
        output.lines().map(String::from).collect()
    }

    /// The extensions and features of the pipeline `p`.
    #[track_caller]
    fn needs(self) -> String {
        let print = r#"let r = shaders::p::PIPELINE.requirements; print!("{:?} {:?}", r.extensions, r.features);"#;
        self.passes().project.run(print)
    }
}

#[test]
fn stages_merge_into_one_layout() {
    let vert = "layout(binding = 0) uniform Camera { mat4 view; } camera;
        layout(set = 2, binding = 3) uniform sampler nearest;";
    let frag = "layout(binding = 0) uniform Camera { mat4 view; vec3 eye; } cam;
        layout(binding = 1) uniform sampler2D albedo;
        layout(set = 2, binding = 3) uniform texture2D height;";
    let case = Case::new(&[("mesh.frag", frag), ("mesh.vert", vert)]).with(|build| {
        build
            .binding("cam", |b| b.dynamic())
            .binding("albedo", |b| b.immutable_samplers().visible_to([Stage::Compute]))
            .push_descriptors(2, ["mesh"])
    });
    let expected = [
        "stages mesh.vert mesh.frag",
        "set 0",
        "0 camera UniformBuffer Some(1) stages 0x11 size 76 dynamic",
        "1 albedo CombinedImageSampler Some(1) stages 0x30 immutable",
        "set 1",
        "set 2 push",
        "3 height CombinedImageSampler Some(1) stages 0x11",
    ];
    assert_eq!(case.show(&["mesh"]), expected);
}

#[test]
fn a_shared_set_is_the_same_everywhere() {
    let case = Case::new(&[
        ("mesh.vert", "layout(binding = 0) uniform Frame { mat4 view; } frame;"),
        ("sky.vert", ""),
        ("cull.comp", "layout(binding = 1) uniform sampler2D depth[2];"),
        ("other.comp", "layout(binding = 0) uniform sampler2D depth[2];"),
    ]);
    let case = case.with(|build| {
        build
            .shared_set("frame", 0, ["*.vert", "cull.comp"])
            .binding("cull.comp:depth", |b| b.count(8).partially_bound())
    });
    let lines = case.show(&["mesh", "sky", "cull::comp", "other::comp"]);
    let shared = [
        "set 0",
        "0 frame UniformBuffer Some(1) stages 0x1 size 64",
        "1 depth CombinedImageSampler Some(8) stages 0x20 flags 0x4",
    ];
    for pipeline in lines[..12].chunks(4) {
        assert_eq!(pipeline[1..], shared);
    }
    assert_eq!(lines[13..], ["set 0", "0 depth CombinedImageSampler Some(2) stages 0x20"]);
}

#[test]
fn ray_tracing_stages_keep_their_declared_order() {
    let rays = "#extension GL_EXT_ray_tracing : require";
    let case = Case::declared(&[("a.rmiss", rays), ("a.rgen", rays), ("b.rmiss", rays)]);
    assert_eq!(case.show(&["p", "a"]), ["stages a.rmiss a.rgen b.rmiss", "stages a.rgen a.rmiss"]);
}

#[test]
fn options_and_wide_vectors_add_requirements() {
    let plain = || Case::pair("", "layout(binding = 0) uniform sampler2D maps[2];");
    assert_eq!(plain().needs(), "[] []");
    let bindless =
        plain().with(|build| build.binding("maps", |b| b.update_after_bind().variable_count()));
    let features = [
        "descriptorBindingSampledImageUpdateAfterBind",
        "descriptorBindingVariableDescriptorCount",
    ];
    assert_eq!(bindless.needs(), format!("[] {features:?}"));
    let pushed = plain().with(|build| build.push_descriptors(0, ["p"]));
    assert_eq!(pushed.needs(), r#"["VK_KHR_push_descriptor"] []"#);
    let wide = Case::pair("layout(location = 0) out vec4 a;", "layout(location = 0) in vec2 a;");
    assert_eq!(wide.needs(), r#"["VK_KHR_maintenance4"] ["maintenance4"]"#);
}

#[test]
fn vertex_inputs_are_laid_out_by_location() {
    let inputs = "layout(location = 8) in dvec3 far[2]; layout(location = 0) in vec3 position;
        layout(location = 1) in uint id; layout(location = 2) in vec4 color;
        layout(location = 3) in mat2x3 model; layout(location = 5) in vec2 uv[2];";
    let case = Case::new(&[("a.vert", inputs)]).with(|build| {
        build
            .vertex_format("id", Format::R8_UINT)
            .vertex_format("color", Format::A2B10G10R10_UNORM_PACK32)
            .vertex_format("uv", Format::R16G16_UNORM)
            .instance_buffer("Instance", ["model"])
    });
    let expected = [
        "stages a.vert",
        "buffer 0 stride 80",
        "0 at 0 R32G32B32_SFLOAT",
        "1 at 12 R8_UINT",
        "2 at 16 A2B10G10R10_UNORM_PACK32",
        "5 at 20 R16G16_UNORM",
        "6 at 24 R16G16_UNORM",
        "8 at 32 R64G64B64_SFLOAT",
        "10 at 56 R64G64B64_SFLOAT",
        "buffer 1 stride 24 instance",
        "3 at 0 R32G32B32_SFLOAT",
        "4 at 12 R32G32B32_SFLOAT",
    ];
    assert_eq!(case.show(&["a"]), expected);
}

#[test]
fn inputs_that_share_a_location_share_an_attribute() {
    let inputs =
        "layout(location = 0) in vec2 uv; layout(location = 0, component = 3) in float fade;
        layout(location = 1, component = 1) in int id;
        layout(location = 2) in float a[2]; layout(location = 2, component = 1) in float b[2];";
    let case = Case::new(&[("a.vert", inputs)]).passes();
    case.project.run(
        "use {shaders::a::Vertex, std::mem::offset_of};
        assert_eq!([offset_of!(Vertex, fade), offset_of!(Vertex, id), offset_of!(Vertex, a_b)], [12, 20, 24]);",
    );
    let expected = [
        "buffer 0 stride 40",
        "0 at 0 R32G32B32A32_SFLOAT",
        "1 at 16 R32G32_SINT",
        "2 at 24 R32G32_SFLOAT",
        "3 at 32 R32G32_SFLOAT",
    ];
    assert_eq!(case.show(&["a"])[1..], expected);
}

/// Each stage is in one range, which covers its block, and no two ranges overlap. Together these
/// make one push per block valid (VUID-vkCmdPushConstants-offset-01795 and 01796).
#[test]
fn random_push_constants_get_valid_ranges() {
    let stages = [
        (Stage::Vertex, "vert", ""),
        (Stage::Geometry, "geom", "layout(points) in; layout(points, max_vertices = 1) out;"),
        (Stage::Fragment, "frag", ""),
    ];
    let (mut rng, case) = (fastrand::Rng::with_seed(4), Case::new(&[]));
    let (mut names, mut spans) = (Vec::new(), Vec::new());
    for index in 0..24 {
        names.push(format!("p{index}"));
        spans.push(stages.map(|(stage, extension, head)| {
            let start = rng.u32(0..10);
            let end = start + rng.u32(1..5);
            let mut source = format!("#version 460\n{head} layout(push_constant) uniform P {{");
            for word in start..end {
                write!(source, "layout(offset = {}) float m{word};", word * 4).unwrap();
            }
            case.project
                .write(&format!("shaders/p{index}.{extension}"), source + "}; void main() {}");
            (stage.flag(), start * 4, end * 4)
        }));
    }
    let text = case.show(&names.iter().map(String::as_str).collect::<Vec<_>>()).join("\n");
    let pipelines: Vec<_> = text.split("stages").skip(1).collect();
    assert_eq!(pipelines.len(), spans.len());
    for (pipeline, spans) in pipelines.into_iter().zip(spans) {
        let numbers = |line: &str| line.split(' ').skip(1).map(|n| n.parse().unwrap()).collect();
        let ranges: Vec<Vec<u32>> = pipeline.lines().skip(1).map(numbers).collect();
        assert!(ranges.windows(2).all(|pair| pair[0][0] + pair[0][1] <= pair[1][0]), "{pipeline}");
        for (flag, start, end) in spans {
            let own: Vec<_> = ranges.iter().filter(|range| range[2] & flag != 0).collect();
            assert!(
                own.len() == 1 && own[0][0] <= start && end <= own[0][0] + own[0][1],
                "{pipeline}"
            );
        }
        for range in &ranges {
            let inside = spans.iter().filter(|span| range[2] & span.0 != 0);
            assert!(inside.map(|span| span.2 - span.1).sum::<u32>() >= range[1], "{pipeline}");
        }
    }
}
