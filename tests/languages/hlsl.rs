//! HLSL through shaderc.

use crate::common::Project;
use crate::{block, entry, first_error, place, slots};
use shaderbind::ir::{Matrix, Scalar, Type};
use shaderbind::{Compiler, HlslCompiler, Optimize};

fn compiler() -> Compiler {
    let mut compiler = Compiler::new();
    compiler.hlsl_compiler(HlslCompiler::Shaderc);
    compiler
}

const ZEROS: &str = "
    cbuffer Look : register(b0) { float4 tint; };
    float4 loose;
    Texture2D image : register(t0);
    StructuredBuffer<float4> table : register(t1);
    SamplerState nearest : register(s0);
    AppendStructuredBuffer<float4> seen : register(u0);
    RWTexture2D<float4> heat : register(u1, space2);
    float4 main() : SV_Target {
        seen.Append(tint + table[0]);
        heat[uint2(0, 0)] = loose;
        return image.Sample(nearest, tint.xy);
    }";

#[test]
fn no_two_resources_share_a_binding() {
    let expected = [
        "Look 0.0",
        "$Global 0.99",
        "image 0.100",
        "table 0.101",
        "nearest 0.200",
        "seen 0.300",
        "seen@count 0.400",
        "heat 2.301",
    ];
    let shader = compiler().compile_source("a.frag.hlsl", ZEROS).unwrap();
    assert_eq!(slots(entry(&shader, "main")), expected);
}

#[test]
fn the_optimizer_changes_no_binding_and_no_type() {
    let plain = compiler().compile_source("a.frag.hlsl", ZEROS).unwrap();
    let optimized =
        compiler().optimize(Optimize::Performance).compile_source("a.frag.hlsl", ZEROS).unwrap();
    assert_eq!(plain.reflection(), optimized.reflection());
    assert!(optimized.spirv().len() < plain.spirv().len());
    let numbers = |words| {
        let bindings = shaderbind::reflect(words).unwrap().entry_points.remove(0).bindings;
        bindings
            .iter()
            .map(|binding| (binding.set, binding.binding, binding.kind))
            .collect::<Vec<_>>()
    };
    assert_eq!(numbers(plain.spirv()), numbers(optimized.spirv()));
}

#[test]
fn registers_as_written_may_collide() {
    let error =
        first_error(compiler().register_shifts(0, 0, 0, 8).compile_source("a.frag.hlsl", ZEROS));
    assert_eq!(error.message, "`Look` and `image` are both at set 0, binding 0");
    assert!(error.help.unwrap().contains("register_shifts"));
    let shader =
        compiler().register_shifts(4, 0, 0, 8).compile_source("a.frag.hlsl", ZEROS).unwrap();
    assert_eq!(
        slots(entry(&shader, "main"))[..4],
        ["image 0.0", "nearest 0.0", "table 0.1", "Look 0.4"]
    );
}

#[test]
fn an_attribute_wins_even_from_a_macro_in_a_header() {
    let project = Project::with(&[
        ("slots.hlsli", "#define SLOT(n, set) [[vk::binding(n, set)]]"),
        (
            "a.frag.hlsl",
            "#include \"slots.hlsli\"
            SLOT(3, 1) Texture2D image : register(t3);
            [[vk::binding (5)]] SamplerState nearest;
            float4 main() : SV_Target { return image.Sample(nearest, float2(0, 0)); }",
        ),
    ]);
    let shader = compiler().compile_file(project.path("shaders/a.frag.hlsl")).unwrap();
    assert_eq!(slots(entry(&shader, "main")), ["nearest 0.5", "image 1.3"]);
    assert!(shader.files()[1].ends_with("slots.hlsli"));
}

#[test]
fn an_attribute_never_shares_a_binding_by_accident() {
    let compile = |declaration: &str| {
        let text = format!(
            "[[vk::binding(0)]] cbuffer First {{ float4 a; }}; {declaration}
            float4 main() : SV_Target {{ return a + b; }}"
        );
        compiler().compile_source("a.frag.hlsl", &text)
    };
    assert_eq!(slots(entry(&compile("float4 b;").unwrap(), "main")), ["First 0.0", "$Global 0.99"]);
    let error = first_error(compile("cbuffer Second { float4 b; };"));
    assert_eq!(error.message, "`Second` and `First` are both at set 0, binding 0");
    compile("[[vk::binding(0)]] cbuffer Alias { float4 b; };").unwrap();
}

#[test]
fn push_constants_that_become_a_buffer_warn() {
    let compile = |ty: &str| {
        let text = format!(
            "struct Push {{ float4 a; }}; float4 loose;\n[[vk::push_constant]] {ty} push;
            float4 main() : SV_Target {{ return push.a + loose; }}"
        );
        compiler().compile_source("a.frag.hlsl", &text).unwrap()
    };
    assert_eq!(
        compile("Push").warnings().iter().map(place).collect::<Vec<_>>(),
        ["a.frag.hlsl:2:3"]
    );
    let remedied = compile("ConstantBuffer<Push>");
    assert_eq!(remedied.warnings(), []);
    assert_eq!(entry(&remedied, "main").push_constants.as_ref().unwrap().size, 16);
}

#[test]
fn stages_with_different_registers_make_one_pipeline() {
    let project = Project::with(&[
        (
            "a.vert.hlsl",
            "cbuffer Camera : register(b0) { float4 eye; }; float4 main() : SV_Position { return eye; }",
        ),
        (
            "a.frag.hlsl",
            "Texture2D image : register(t0); float4 loose; float4 main() : SV_Target { return image[uint2(0, 0)] + loose; }",
        ),
    ]);
    let mut build = project.build();
    build
        .dir("shaders")
        .hlsl_compiler(HlslCompiler::Shaderc)
        .pipeline("both", ["a.vert.hlsl", "a.frag.hlsl"]);
    build.try_compile().unwrap();
    let body =
        "for shader in shaders::ALL { for b in shader.bindings { print!(\"{} \", b.binding); } }";
    assert_eq!(project.run(body), "99 100 0 ");
}

#[test]
fn a_matrix_has_the_rows_and_columns_of_the_source() {
    let text = "cbuffer Both : register(b0) { float2x3 columns; row_major float2x3 rows; };
        float4 main(float3 v : V) : SV_Target { return float4(mul(columns, v), mul(rows, v)); }";
    let shader = compiler().compile_source("a.frag.hlsl", text).unwrap();
    let project = Project::with(&[]);
    project.write(
        "a.spv",
        shader.spirv().iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>(),
    );
    for shader in [Compiler::new().compile_file(project.path("a.spv")).unwrap(), shader] {
        let members = &block(entry(&shader, "main"), "Both").members;
        for (member, row_major) in members.iter().zip([false, true]) {
            let matrix =
                Matrix { scalar: Scalar::F32, columns: 3, rows: 2, row_major, stride: Some(16) };
            assert_eq!(member.ty, Type::Matrix(matrix));
        }
        // Three columns take 48 bytes, where two rows would take 32.
        assert_eq!(members[1].offset, 48);
    }
}

#[test]
fn a_missing_entry_point_is_an_error() {
    let text = "float4 PSMain() : SV_Target { return 1; }";
    let error = first_error(compiler().compile_source("a.frag.hlsl", text));
    assert_eq!(error.message, "the entry point `main` is not in this shader");
    let shader = compiler().entry_point("PSMain").compile_source("a.frag.hlsl", text).unwrap();
    assert_eq!(entry(&shader, "PSMain").outputs.len(), 1);
}

#[test]
fn an_error_shows_the_line_as_written() {
    let line = "[[vk::binding(1)]] Texture2D image; static float a = nope;";
    let error = first_error(compiler().compile_source("a.frag.hlsl", &format!("\n{line}")));
    assert_eq!(
        (place(&error), error.source_line.unwrap()),
        ("a.frag.hlsl:2:54".into(), line.into())
    );
}

#[test]
fn a_constant_that_only_hlsl_has_is_an_error() {
    let text = "#define TILE 8\n[numthreads(TILE, 1, 1)] void main() {}";
    let result = shaderbind::Compiler::new().constant("TILE").compile_source("a.comp.hlsl", text);
    let error = first_error(result).to_string();
    assert!(error.contains("`TILE`") && error.contains("a GLSL or WGSL shader"), "{error}");
}
