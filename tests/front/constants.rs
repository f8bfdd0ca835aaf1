//! Constants that GLSL shares with Rust.

use crate::{Project, compute};
use shaderbind::ir::Scalar;
use shaderbind::{Compiler, Target};

const GLOBALS: &str = "#extension GL_EXT_shader_explicit_arithmetic_types : require
    #define MAX_LIGHTS (4 * 4)
    const uint TILE = 8;
    const bool ON = TILE > 4;
    const double HALF = 0.5lf;
    const int64_t BIG = -(1l << 40);
    const int8_t SMALL = int8_t(-2);
    const vec3 UP = normalize(vec3(0, 2, 0));
    const mat2x3 SKEW = mat2x3(1, 2, 3, 4, 5, 6);
    const ivec2 STEPS[3] = { ivec2(1, 2), ivec2(3), ivec2(5, 6) };
    layout(local_size_x = TILE) in;";

#[test]
fn the_compiler_gives_the_type_and_the_value() {
    let floats = |values: &[f32]| values.iter().map(|value| value.to_bits().into()).collect();
    let cases: [(&str, Scalar, &[u32], Vec<u64>); 11] = [
        ("MAX_LIGHTS", Scalar::I32, &[], vec![16]),
        ("TILE * 2 // doubled", Scalar::U32, &[], vec![16]),
        ("ON", Scalar::Bool, &[], vec![1]),
        ("HALF", Scalar::F64, &[], vec![0.5_f64.to_bits()]),
        ("BIG", Scalar::I64, &[], vec![(-1_i64 << 40) as u64]),
        ("SMALL", Scalar::I8, &[], vec![0xfe]),
        ("UP", Scalar::F32, &[3], floats(&[0.0, 1.0, 0.0])),
        ("SKEW", Scalar::F32, &[2, 3], floats(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0])),
        ("STEPS", Scalar::I32, &[3, 2], vec![1, 2, 3, 3, 5, 6]),
        ("gl_WorkGroupSize.x", Scalar::U32, &[], vec![8]),
        ("FROM_RUST + 1", Scalar::I32, &[], vec![42]),
    ];
    for target in [Target::Vulkan1_0, Target::Vulkan1_3] {
        let mut compiler = Compiler::new();
        compiler.target(target).define("FROM_RUST", 41);
        let plain = compiler.compile_source("a.comp", &compute(GLOBALS)).unwrap();
        for (index, case) in cases.iter().enumerate() {
            compiler.constant_expr(format!("C{index:02}"), case.0);
        }
        let shader = compiler.compile_source("a.comp", &compute(GLOBALS)).unwrap();
        assert_eq!(shader.spirv(), plain.spirv());
        assert_eq!(shader.constants().len(), cases.len());
        for (constant, (expression, scalar, shape, bits)) in shader.constants().iter().zip(&cases) {
            let found: Vec<u64> = constant.values.iter().map(|value| value.bits).collect();
            let found = (constant.values[0].scalar, &constant.shape[..], &found);
            assert_eq!(found, (*scalar, *shape, bits), "{expression}");
        }
    }
}

#[test]
fn each_shader_gives_the_constants_that_it_knows() {
    let project = Project::with(&[
        ("a.comp", &compute("#include \"tile.h\"\nconst vec2 AT = vec2(1, 2);")),
        (
            "b.frag",
            "#version 310 es\nprecision mediump float;\n#define LIGHTS 3u\nvoid main() {} // end",
        ),
        ("c.vert", &compute("")),
        ("tile.h", "const int TILE = 8;"),
    ]);
    let mut build = project.shaders();
    build.constant("LIGHTS").constant_expr("AREA", "TILE * TILE").constant_expr("Y", "AT.y");
    for _compiled_then_cached in 0..2 {
        build.try_compile().unwrap();
        project.run(
            "use shaders::{a::comp, b::frag};
            assert_eq!((comp::AREA, comp::Y, frag::LIGHTS), (64_i32, 2.0_f32, 3_u32));",
        );
    }
    assert!(project.refused("let _ = shaders::c::vert::AREA;").contains("`AREA`"));
}
