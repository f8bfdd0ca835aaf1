//! Every language reloads.

use crate::common::Project;
use crate::{Session, counter, has_constant};

#[test]
fn spirv() {
    let binary = |text: &str| -> Vec<u8> {
        let compiled = shaderbind::Compiler::new().compile_source("a.comp", text).unwrap();
        compiled.spirv().iter().flat_map(|word| word.to_le_bytes()).collect()
    };
    let project = Project::with(&[]);
    project.write("shaders/a.spv", binary(&counter("", 11)));
    let mut session = Session::configured(project, |build| build);
    session.save("a.spv", binary(&counter("", 12)));
    assert!(has_constant(&session.reloaded(), 12));
    session.save("a.spv", &binary(&counter("", 12))[..42]);
    assert!(session.failed().contains("not SPIR-V"));
    session.save("a.spv", binary(&counter("", 12).replace("uint", "int")));
    assert_eq!(session.incompatible(), ["`Data.n` was `uint`, now `int`"]);
}

#[cfg(feature = "wgsl")]
mod wgsl {
    use super::*;

    const TEXT: &str = "
        struct Camera { eye: vec4f, gain: f32 }
        @group(0) @binding(0) var<uniform> camera: Camera;
        @group(0) @binding(1) var<uniform> tint: vec4f;
        const LIMIT = 4u;
        override scale: f32 = 1.5;
        @vertex fn vs() -> @builtin(position) vec4f { return camera.eye * scale; }
        @fragment fn fs() -> @location(0) vec4f { return tint * 2.0; }";

    fn session() -> Session {
        Session::configured(Project::with(&[("a.wgsl", TEXT)]), |build| build.flip_y(false))
    }

    #[test]
    fn each_entry_point_gets_its_words_and_the_new_text() {
        let mut session = session();
        session.replace("a.wgsl", "2.0", "3.0");
        let (vs, fs) = (session.reloaded(), session.reloaded());
        assert!(has_constant(&fs, 3_f32.to_bits()) && !has_constant(&vs, 3_f32.to_bits()));
        assert_eq!([vs.wgsl, fs.wgsl], [0; 2].map(|_| Some(TEXT.replace("2.0", "3.0"))));
    }

    #[test]
    fn no_entry_point_reloads_while_another_does_not_fit() {
        let mut session = session();
        #[rustfmt::skip]
        let edits = [
            ("tint * 2.0", "camera.eye", "`camera` at set 0, binding 0 is new to `fs`"),
            ("gain: f32", "@size(32) gain: f32", "the size of `Camera` was 32, now 48"),
            ("fn fs", "fn main", "the fragment entry point `fs` is gone"),
            ("4u", "5u", "the constant `LIMIT` was `uint(4)`, now `uint(5)`"),
            (" = 1.5", "", "`vs` now has an override with no value"),
        ];
        for (old, new, expected) in edits {
            session.save("a.wgsl", TEXT.replace(old, new));
            assert_eq!(session.incompatible()[0], expected);
            assert_eq!(
                session.next().to_string().lines().next().unwrap(),
                format!("a.wgsl#fs: {expected}: rebuild")
            );
        }
    }

    #[test]
    fn a_fixed_override_stays_fixed() {
        let project = Project::with(&[("a.wgsl", TEXT)]);
        let mut session = Session::configured(project, |build| build.override_value("scale", 7.25));
        session.replace("a.wgsl", "eye * scale", "eye + scale");
        assert!(has_constant(&session.reloaded(), 7.25_f32.to_bits()));
    }
}

#[test]
#[cfg(feature = "shaderc")]
fn hlsl() {
    let text = "#include \"n.hlsli\"
        cbuffer Params : register(b0) { uint base; };
        RWStructuredBuffer<uint> data : register(u0);
        [numthreads(1, 1, 1)] void fill() { data[0] = base + N; }";
    let project = Project::with(&[("a.comp", text), ("n.hlsli", "#define N 11")]);
    let mut session = Session::configured(project, |build| {
        build.with("a.comp", |options| {
            options.language(shaderbind::Language::Hlsl).entry_point("fill");
            options.hlsl_compiler(shaderbind::HlslCompiler::Shaderc).register_shifts(0, 10, 20, 30)
        })
    });
    session.save("n.hlsli", "#define N 12");
    assert!(has_constant(&session.reloaded(), 12));
    session.replace("a.comp", "uint base;", "uint first; uint base;");
    assert_eq!(session.incompatible()[1], "`Params.base` was at 0, now 4");
}

#[test]
#[ignore = "needs slangc"]
fn slang() {
    let text = "import numbers;
        RWStructuredBuffer<uint> a;
        RWStructuredBuffer<uint> b;
        [shader(\"compute\")] [numthreads(1, 1, 1)] void first() { a[0] = number(); }
        [shader(\"compute\")] [numthreads(1, 1, 1)] void second() { b[0] = 1; }";
    let numbers = "uint number() { return 11; }";
    let mut session = Session::with(&[("a.slang", text), ("numbers.slang", numbers)]);
    session.replace("numbers.slang", "11", "12");
    assert!(has_constant(&session.reloaded(), 12) && has_constant(&session.reloaded(), 12));
    session.replace("a.slang", "b[0] = 1", "b[0] = a[0]");
    assert_eq!(session.incompatible(), ["`a` at set 0, binding 0 is new to `second`"]);
}
