//! What rustc makes of the generated code.

use crate::package::Package;
use shaderbind::{Build, Variants};

#[test]
fn a_missing_or_wrong_descriptor_offset_or_push_does_not_compile() {
    let shader = "#version 450
        layout(binding = 0) uniform A { uint a; } camera;
        layout(binding = 1) uniform B { uint b; } object;
        layout(binding = 2) uniform texture2D maps[2];
        layout(binding = 3) uniform sampler fixedSampler;
        layout(push_constant) uniform Draw { uint c; };
        void main() {}";
    let mut build = Build::new();
    build
        .source("a.comp", shader)
        .binding("object", |b| b.dynamic())
        .binding("fixed*", |b| b.immutable_samplers());
    let package = Package::new("misuse", "2024", &mut build);
    package.assert_no_warnings();
    let right = "use ash::vk; use misuse::shaders::*;
        pub unsafe fn f(d: &ash::Device, c: vk::CommandBuffer, l: &PipelineLayout, s: vk::DescriptorSet) {
            let (buffer, view) = Default::default();
            let image = SampledImage::new(view, vk::ImageLayout::GENERAL);
            let set = a::Set0 {
                camera: UniformBuffer::whole(buffer),
                object: DynamicUniformBuffer::of::<a::B>(buffer),
                maps: [image; 2],
            };
            unsafe {
                a::Set0::create_layout(d, vk::Sampler::null()).unwrap();
                set.write(d, s);
                a::Set0::bind(d, c, l, s, 256);
                a::push(d, c, l, &a::Draw::new(1));
            }
        }
        fn main() {}";
    let check = |text: &str| {
        package.write("src/main.rs", text);
        package.cargo(&["check"])
    };
    check(right).unwrap();
    for (from, to, error) in [
        ("camera: UniformBuffer::whole(buffer),", "", "missing field `camera`"),
        ("camera: Uniform", "camera: Storage", "expected `UniformBuffer`, found `StorageBuffer`"),
        (
            "DynamicUniformBuffer::of::<a::B>",
            "UniformBuffer::whole",
            "expected `DynamicUniformBuffer`",
        ),
        (
            "[image; 2]",
            "[StorageImage::new(view); 2]",
            "expected `SampledImage`, found `StorageImage`",
        ),
        ("[image; 2]", "[image]", "expected an array with a size of 2"),
        (", vk::Sampler::null()", "", "argument #2 of type `ash::vk::Sampler` is missing"),
        (", 256", "", "argument #5 of type `u32` is missing"),
        ("a::Draw::new", "a::A::new", "expected `&Draw`, found `&A`"),
    ] {
        let errors = check(&right.replace(from, to)).unwrap_err();
        assert!(errors.contains(error), "{errors}");
    }
}

#[test]
fn hostile_names_raise_no_warning_in_either_edition_or_with_bytemuck() {
    let shader = "#version 460
        #extension GL_EXT_nonuniform_qualifier : require
        struct vk { uint a; }; struct ash { uint a; }; struct Option { uint a; };
        struct Set0 { uint a; }; struct SetLayout { uint a; }; struct SampledImage { uint a; };
        layout(binding = 0) uniform Result { vk a; ash b; Option c; Set0 d; SetLayout e; } device;
        layout(binding = 1) buffer StorageBuffer { SampledImage a; } set[2];
        layout(binding = 2) buffer DescriptorSetLayout { uint a; } type;
        layout(binding = 3) uniform sampler2D self[];
        layout(binding = 4) uniform sampler commands;
        layout(binding = 5) uniform texture2D write;
        layout(set = 1, binding = 0) uniform sampler elements;
        layout(push_constant) uniform PipelineLayout { uint a; } value;
        layout(constant_id = 0) const bool info = true;
        void main() { if (info) type.a = textureQueryLevels(self[nonuniformEXT(value.a)]); }";
    let entry = "@compute @workgroup_size(1) fn größe() {}";
    for (edition, bytemuck) in [("2021", false), ("2024", true)] {
        let mut build = Build::new();
        for name in ["ash", "vk", "core", "std", "push", "specialization_info", "ash/vk/push"] {
            build.source(format!("{name}.comp"), shader);
        }
        build.source("entry.wgsl", entry).bytemuck(bytemuck);
        build.variants("core.comp", Variants::new().flag("PUSH")).shared_set(
            "vk/ash",
            0,
            ["std.comp"],
        );
        for name in ["device", "set", "type"] {
            build.binding(name, |binding| binding.dynamic());
        }
        for name in ["self", "commands", "elements"] {
            build.binding(name, |binding| binding.immutable_samplers());
        }
        build
            .binding("write", |binding| binding.partially_bound())
            .push_descriptors(1, ["vk.comp"]);
        Package::new(&format!("hostile{edition}"), edition, &mut build).assert_no_warnings();
    }
}

#[test]
#[ignore = "needs a folder of shaders in SHADERBIND_CORPUS"]
#[allow(clippy::disallowed_methods)]
fn a_folder_raises_no_warning_and_the_device_takes_its_layouts() {
    let folder = std::env::var_os("SHADERBIND_CORPUS").expect("SHADERBIND_CORPUS is not set");
    let package = Package::new("corpus", "2024", Build::new().dir(folder));
    package.assert_no_warnings();
    // The name of a pipeline is the path of its module.
    let generated = package.generated();
    let names =
        generated.split("pub const PIPELINE:").skip(1).map(|rest| rest.split('"').nth(1).unwrap());
    let pipelines: String =
        names.map(|name| format!("&corpus::shaders::{name}::PIPELINE,\n")).collect();
    package.write("src/pipelines.rs", &format!("[{pipelines}]"));
    package.write("src/main.rs", include_str!("../../corpus/main.rs"));
    println!("{}", package.cargo(&["run", "--quiet"]).unwrap_or_else(|errors| panic!("{errors}")));
}
