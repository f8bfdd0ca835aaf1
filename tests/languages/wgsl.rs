//! The interface of a WGSL shader is that of its source.

use crate::common::Project;
use crate::{block, entry, entry_points, first_error, place, slots};
use shaderbind::ir::{Access, DescriptorKind, Format, Type};
use shaderbind::{Compiled, Compiler, Optimize};

#[track_caller]
fn compiled(text: &str) -> Compiled {
    Compiler::new().compile_source("a.wgsl", text).unwrap()
}

/// The opcode and operands of each instruction.
fn instructions(mut words: &[u32]) -> Vec<(u32, &[u32])> {
    let mut found = Vec::new();
    words = &words[5..];
    while let Some(first) = words.first() {
        let (instruction, rest) = words.split_at(*first as usize >> 16);
        found.push((first & 0xffff, &instruction[1..]));
        words = rest;
    }
    found
}

const TWO: &str = "enable f16;
    @group(0) @binding(0) var<storage, read_write> halves: array<f16>;
    @group(1) @binding(2) var<storage, read_write> total: atomic<u32>;
    @group(1) @binding(3) var<uniform> unused: u32;
    const HALF = 0.5h;
    @compute @workgroup_size(1) fn halve() { halves[0] *= HALF; }
    @compute @workgroup_size(2) fn count() { atomicAdd(&total, 1u); }";

#[test]
fn each_entry_point_has_only_what_it_uses() {
    let shader = compiled(TWO);
    assert_eq!(slots(entry(&shader, "halve")), ["halves 0.0"]);
    assert_eq!(slots(entry(&shader, "count")), ["total 1.2"]);
    assert!(
        entry(&shader, "halve").requirements.features.iter().any(|f| f.name == "shaderFloat16")
    );
    assert_eq!(entry(&shader, "count").requirements.features, []);
    assert_eq!(shader.wgsl(), Some(TWO));
}

#[test]
fn options_for_other_languages_do_no_harm() {
    let mut compiler = Compiler::new();
    compiler
        .entry_point("PSMain")
        .define("FAST", "vec3(1)")
        .optimize(Optimize::Size)
        .override_value("x", 1);
    assert_eq!(compiler.compile_source("a.wgsl", TWO).unwrap().modules(), compiled(TWO).modules());
    let chosen = compiler.entry_point("count").compile_source("a.wgsl", TWO).unwrap();
    assert_eq!(entry_points(&chosen).map(|entry| &entry.name).collect::<Vec<_>>(), ["count"]);
}

const LAYOUTS: &str = "
    struct Inner { @size(32) turn: mat2x2f }
    struct Outer { bones: array<mat4x2f, 2>, @align(64) inner: Inner, @size(48) last: f32 }
    @group(0) @binding(0) var<uniform> outer: Outer;
    @group(0) @binding(1) var<storage, read_write> points: array<vec3f>;
    var<immediate> shift: vec3f;
    @compute @workgroup_size(1) fn main() { points[0] = shift * outer.last; }";

#[test]
fn types_are_not_wrapped_split_or_shortened() {
    let shader = compiled(LAYOUTS);
    let main = entry(&shader, "main");
    let outer = block(main, "outer");
    let members: Vec<_> =
        outer.members.iter().map(|m| format!("{} {} {}", m.offset, m.ty, m.name)).collect();
    assert_eq!(members, ["0 mat4x2[2] bones", "64 Inner inner", "96 float last"]);
    assert_eq!(
        (&*outer.name, outer.fixed_size, outer.members[1].ty.size()),
        ("Outer", 192, Some(32))
    );
    assert_eq!(main.bindings[1].contents.as_ref().unwrap().to_string(), "vec3[]");
    assert_eq!(main.memory.global.bytes, 192 + 16);
    let shift = main.push_constants.as_ref().unwrap();
    assert_eq!((shift.contents.to_string(), shift.size), ("vec3".into(), 12));
    assert!(main.variables.iter().any(|v| v.name == "outer" && v.ty.to_string() == "Outer"));
}

#[test]
fn the_generated_structs_keep_size_and_align() {
    let project = Project::with(&[("a.wgsl", LAYOUTS), ("header.wgsl", "fn f() -> Elsewhere {}")]);
    project.build().dir("shaders").try_compile().unwrap();
    project.run(
        "use shaders::a::{Inner, Outer};
        assert_eq!((size_of::<Outer>(), size_of::<Inner>()), (192, 32));
        assert_eq!(std::mem::offset_of!(Outer, last), 96);
        assert_eq!(shaders::ALL.len(), 1);",
    );
}

#[test]
fn textures_and_samplers_keep_what_spirv_loses() {
    let shader = compiled(
        "enable wgpu_binding_array;
        @group(0) @binding(0) var screen: texture_storage_2d<bgra8unorm, write>;
        @group(0) @binding(1) var compare: sampler_comparison;
        @group(0) @binding(2) var shadow: texture_depth_2d;
        @group(0) @binding(3) var video: texture_external;
        @group(0) @binding(4) var tiles: binding_array<texture_storage_2d<r32float, read>, 3>;
        @compute @workgroup_size(1) fn main() {
            _ = compare;
            _ = shadow;
            textureStore(screen, vec2(0), textureLoad(video, vec2(0)) + textureLoad(tiles[1], vec2(0)));
        }",
    );
    let main = entry(&shader, "main");
    let [screen, compare, shadow, video, tiles] = &main.bindings[..] else { panic!() };
    assert_eq!(
        (screen.image.unwrap().format, screen.access),
        (Some(Format::B8G8R8A8_UNORM), Access::WriteOnly)
    );
    assert!(compare.is_comparison && shadow.image.unwrap().depth);
    assert_eq!(video.kind, DescriptorKind::SampledImage);
    assert!(
        main.variables
            .iter()
            .any(|v| v.name == "video" && v.ty == Type::Opaque("texture_external".into()))
    );
    assert_eq!((tiles.count, tiles.access), (Some(3), Access::ReadOnly));
}

#[test]
fn y_is_negated_unless_told_otherwise() {
    const OP_F_NEGATE: u32 = 127;
    let text = "@vertex fn main(@location(0) at: vec4f) -> @builtin(position) vec4f { return at; }";
    let negates =
        |shader: Compiled| instructions(shader.spirv()).iter().any(|(op, _)| *op == OP_F_NEGATE);
    assert!(negates(compiled(text)));
    assert!(!negates(Compiler::new().flip_y(false).compile_source("a.wgsl", text).unwrap()));
}

#[test]
fn only_buffers_have_strides() {
    const OP_DECORATE: u32 = 71;
    const ARRAY_STRIDE: u32 = 6;
    let shader = compiled(
        "var<workgroup> tile: array<vec4f, 8>;
        @group(0) @binding(0) var<storage, read_write> out: array<f32>;
        @compute @workgroup_size(8) fn main() { out[0] = tile[1].x; }",
    );
    let all = instructions(shader.spirv());
    let strides =
        all.iter().filter(|(op, operands)| *op == OP_DECORATE && operands[1] == ARRAY_STRIDE);
    assert_eq!(strides.map(|(_, operands)| operands[2]).collect::<Vec<_>>(), [4]);
    assert_eq!(entry(&shader, "main").memory.local.bytes, 128);
}

#[test]
fn errors_point_at_the_source() {
    let error = |text| first_error(Compiler::new().compile_source("a.wgsl", text));
    let unknown =
        error("const N = 1;\n@compute @workgroup_size(N) fn main() {\n  /* é */ _ = nope;\n}");
    assert_eq!(
        (place(&unknown), unknown.source_line.unwrap()),
        ("a.wgsl:3:15".into(), "  /* é */ _ = nope;".into())
    );
    let read_only = error(
        "@group(0) @binding(0) var<storage> a: u32;\n@compute @workgroup_size(1) fn main() {\n a = 1u; }",
    );
    assert_eq!(place(&read_only), "a.wgsl:3:2");
    // Neither slip may hide the entry point, or show the text that is put after the source.
    for text in [
        "const N = 1;\nfn f() {\n@compute @workgroup_size(1) fn main() {}",
        "const N = 1\n\n@compute @workgroup_size(1) fn main() {}",
    ] {
        assert_eq!(error(text).line, Some(3));
    }
}

#[test]
fn damaged_sources_never_panic() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut refused = 0;
    for _ in 0..200 {
        let mut text = [TWO, LAYOUTS][random.usize(..2)].to_owned();
        let at = random.usize(..text.len() - 8);
        let piece =
            ["", "const ", "override ", "/*", "//", "{", "}", "@", ";", "é"][random.usize(..10)];
        text.replace_range(at..at + random.usize(..8), piece);
        if let Err(error) = Compiler::new().override_value("x", 1).compile_source("a.wgsl", &text) {
            assert_eq!(error.diagnostics()[0].path.as_deref(), Some("a.wgsl".as_ref()));
            refused += 1;
        }
    }
    assert!((100..200).contains(&refused), "{refused}");
}

#[test]
fn a_huge_expression_is_refused() {
    let sum = |terms| {
        let sum = "x + ".repeat(terms);
        let text = format!(
            "@fragment fn main(@location(0) x: f32) -> @location(0) f32 {{ return {sum}x; }}"
        );
        Compiler::new().compile_source("a.wgsl", &text)
    };
    sum(9_900).unwrap();
    assert!(first_error(sum(200_000)).message.contains("operators"));
}

#[test]
fn half_floats_need_the_features_of_the_places_that_hold_them() {
    let shader = compiled(
        "enable f16;
        struct Pushed { scale: f32, tint: vec4h }
        struct Shaded { @builtin(position) at: vec4f, @location(0) tint: vec4h }
        var<immediate> pushed: Pushed;
        @fragment fn inside(@location(0) x: f32) -> @location(0) f32 { return f32(f16(x) * 3h); }
        @fragment fn input(@location(0) x: f16) -> @location(0) f32 { return f32(x); }
        @vertex fn output() -> Shaded { return Shaded(); }
        @fragment fn push() -> @location(0) f32 { return pushed.scale; }",
    );
    let having = |feature: &str| {
        let has = |entry: &&shaderbind::ir::EntryPoint| {
            entry.requirements.features.iter().any(|needed| needed.name == feature)
        };
        entry_points(&shader).filter(has).map(|entry| entry.name.as_str()).collect::<Vec<_>>()
    };
    assert_eq!(having("storageInputOutput16"), ["input", "output"]);
    assert_eq!(having("storagePushConstant16"), ["push"]);
}

#[test]
fn debug_information_has_no_path_of_this_machine() {
    let project = Project::with(&[("a.wgsl", TWO)]);
    let shader = Compiler::new().debug_info(true).compile_file(project.path("shaders/a.wgsl"));
    let bytes: Vec<u8> = shader.unwrap().spirv().iter().flat_map(|w| w.to_le_bytes()).collect();
    let text = String::from_utf8_lossy(&bytes);
    assert!(text.contains("a.wgsl") && !text.contains("shaders"), "{text}");
}
