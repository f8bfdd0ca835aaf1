//! What each compile option does.

use crate::{Project, assert_says, compute, failure, width};
use shaderbind::{Compiler, Optimize, Target};

const WARNED: &str = "#version 450\n#extension GL_EXT_no_such_thing : enable\nvoid main() {}";

#[test]
fn a_define_takes_text_numbers_and_flags() {
    let text =
        compute("layout(local_size_x = A + B + C + D + E + int(F / 2 * 4) + TWICE(100)) in;");
    let mut compiler = Compiler::new();
    compiler
        .define("A", 99)
        .define("A", "(1 + 1)")
        .define("B", String::from("10"))
        .define("C", true);
    compiler.define("D", None).define("E", Some("20")).define("F", 1.0).define("TWICE(x)", "x * 2");
    let shader = compiler.compile_source("a.comp", &text).unwrap();
    assert_eq!(width(&shader), 236);
    assert_eq!(
        Compiler::from(shader.options().clone()).compile_source("a.comp", &text),
        Ok(shader)
    );
}

#[test]
fn a_layer_wins_over_the_build_whenever_it_is_set() {
    let text = compute("#include <n.h>\nlayout(local_size_x = SIZE, local_size_y = N) in;");
    let project =
        Project::with(&[("a.comp", &text), ("post/b.comp", &text), ("post/c.comp", &text)]);
    project.write("base/n.h", "#define N 1");
    project.write("over/n.h", "#define N 2");
    let mut build = project.shaders();
    build.with("post/*", |options| options.define("SIZE", 2).include_dir("over"));
    build.with("c.comp", |options| options.define("SIZE", 3));
    build.define("SIZE", 1).include_dir("base").try_compile().unwrap();
    project.run(
        "use shaders::{a, post::{b, c}};
        let sizes = [a::comp::WORKGROUP_SIZE, b::comp::WORKGROUP_SIZE, c::comp::WORKGROUP_SIZE];
        assert_eq!(sizes, [[1, 1, 1], [2, 2, 1], [3, 2, 1]]);",
    );
}

#[test]
fn the_target_decides_the_version_of_the_module() {
    use Target::*;
    let version = |compiler: &Compiler| {
        compiler.compile_source("a.comp", &compute("")).unwrap().reflection().version
    };
    assert_eq!(version(&Compiler::new()), (1, 5));
    for (target, minor) in
        [(Vulkan1_0, 0), (Vulkan1_1, 3), (Vulkan1_2, 5), (Vulkan1_3, 6), (Vulkan1_4, 6)]
    {
        assert_eq!(version(Compiler::new().target(target)), (1, minor));
    }
}

#[test]
fn debug_information_has_the_sources_and_no_path_of_this_machine() {
    let outside = Project::with(&[("far.h", "// in the header\nint f() { return 1; }")]);
    let text = "#version 450\n#include <far.h>\n// in the shader\nvoid main() { f(); }";
    let project = Project::with(&[("a.comp", text)]);
    let mut compiler = project.compiler();
    compiler.include_dir(outside.path("shaders"));
    let text = |compiler: &Compiler| {
        let shader = compiler.compile_file(project.path("shaders/a.comp")).unwrap();
        let bytes: Vec<u8> = shader.spirv().iter().flat_map(|word| word.to_le_bytes()).collect();
        String::from_utf8_lossy(&bytes).into_owned()
    };
    assert!(!text(&compiler).contains("in the shader"));
    let debug = text(compiler.debug_info(true));
    for part in ["shaders/a.comp", "in the shader", "far.h", "in the header"] {
        assert_says(&debug, part);
    }
    assert!(!debug.contains(std::env::temp_dir().to_str().unwrap()));
}

#[test]
fn a_warning_is_reported_on_a_cache_hit_too_and_can_be_denied() {
    let project = Project::with(&[("a.comp", WARNED)]);
    let first = project.shaders().try_compile().unwrap();
    assert_eq!(first.warnings().len(), 1);
    assert_eq!(first.warnings()[0].line, Some(2));
    assert_eq!(project.shaders().try_compile().unwrap().warnings(), first.warnings());
    assert_says(&failure(project.shaders().deny_warnings(true)), "because of `deny_warnings`");
    let mut allowed = project.shaders();
    allowed.deny_warnings(true).with("a.comp", |options| options.deny_warnings(false));
    allowed.try_compile().unwrap();
}

#[test]
#[cfg(not(feature = "shaderc"))]
fn the_optimizer_needs_its_feature() {
    let project = Project::with(&[("a.comp", &compute(""))]);
    assert_says(&failure(project.shaders().optimize(Optimize::Size)), "the feature `shaderc`");
}

#[test]
#[cfg(feature = "shaderc")]
fn optimizing_changes_the_words_and_not_the_interface() {
    let text = compute(
        "layout(binding = 3) uniform Unused { vec3 named; }; layout(constant_id = 1) const int K = 2;",
    );
    let plain = Compiler::new().compile_source("a.comp", &text).unwrap();
    for goal in [Optimize::Performance, Optimize::Size] {
        let optimized = Compiler::new().optimize(goal).compile_source("a.comp", &text).unwrap();
        assert!(optimized.spirv().len() < plain.spirv().len());
        assert_eq!(optimized.reflection(), plain.reflection());
    }
}
