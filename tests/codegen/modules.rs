//! Where things are, and what is written and linked.

use crate::common::succeeded;
use crate::{Project, built, compute};
use shaderbind::Stage;
use std::fs;
use std::process::Command;

const EMPTY: &str = "#version 450\nvoid main() {}";

#[test]
fn paths_follow_the_files() {
    let names = [
        "3d-sky.vert",
        "mod.comp",
        "self/super.frag",
        "bloom.vert",
        "bloom/upSample.comp.glsl",
        "core/u32.comp",
        "тень.frag",
    ];
    let listed = built(&names.map(|name| (name, EMPTY))).run(
        r#"
        use shaders::*;
        for shader in [
            _3d_sky::vert::SHADER, r#mod::comp::SHADER, self_::super_::frag::SHADER, bloom::vert::SHADER,
            bloom::up_sample::comp::SHADER, core::u32::comp::SHADER, тень::frag::SHADER,
        ] {
            assert_eq!((shader.spirv[0], shader.entry_point), (0x0723_0203, "main"));
            println!("{}", shader.path);
        }
        assert_eq!(ALL.len(), 7);"#,
    );
    assert_eq!(listed.lines().collect::<Vec<_>>(), names);
}

#[test]
fn two_files_for_one_module_are_an_error_that_names_both() {
    for pair in [
        ["a-b.vert", "a_b.vert"],
        ["a.vert", "a.vert.glsl"],
        ["a.vert", "a/vert.frag"],
        ["myA.vert", "my_a.frag"],
    ] {
        let project = Project::with(&pair.map(|name| (name, EMPTY)));
        let error = project
            .build()
            .dir("shaders")
            .try_compile()
            .unwrap_err()
            .to_string()
            .replace('\\', "/");
        assert!(pair.iter().all(|name| error.contains(&format!("shaders/{name}`"))), "{error}");
    }
}

#[test]
fn a_declared_pipeline_has_its_stages_and_their_types() {
    let fragment =
        "#version 450\nlayout(binding = 1) uniform Tint { vec4 color; } tint; void main() {}";
    let project = Project::with(&[("quad.vert", EMPTY), ("post/tint.frag", fragment)]);
    project
        .build()
        .dir("shaders")
        .pipeline("tinted", ["quad.vert", "post/tint.frag"])
        .try_compile()
        .unwrap();
    project.run(
        r#"
        use shaders::tinted;
        let _: tinted::Tint = shaders::post::tint::Tint::default();
        assert_eq!([tinted::vert::SHADER.path, tinted::frag::SHADER.path], ["quad.vert", "post/tint.frag"]);
        assert_eq!(tinted::PIPELINE.stages.len(), 2);
        let binding = tinted::LAYOUT.sets[0].bindings[0];
        assert!(binding.stages.contains(shaders::Stage::Fragment) && binding.resource.min_size == Some(16));
        assert_eq!(tinted::LAYOUT.pool_sizes[0].count, 1);"#,
    );
}

#[test]
fn a_program_links_the_binaries_that_it_reaches_and_each_once() {
    let marked = |name: &str| {
        compute(&format!("layout(binding = 0) buffer B {{ uint x; }} b; shared uint {name};"))
    };
    let project = built(&[
        ("a.comp", &marked("reached_mark")),
        ("b.comp", &marked("unused_mark")),
        ("c.comp", &marked("reached_mark")),
    ]);
    project.run(
        "mod other { #[inline(never)] pub fn words() -> &'static [u32] { crate::shaders::c::comp::SHADER.spirv } }
        assert_eq!(std::hint::black_box(shaders::a::comp::SPIRV), other::words());
        assert_eq!(std::hint::black_box(shaders::a::PIPELINE).stages[0].spirv, other::words());",
    );
    let program = fs::read(project.program()).unwrap();
    let count =
        |mark: &str| program.windows(mark.len()).filter(|bytes| *bytes == mark.as_bytes()).count();
    assert_eq!([count("reached_mark"), count("unused_mark")], [1, 0]);
}

#[test]
fn the_output_is_the_same_from_any_folder_and_holds_nothing_stale() {
    let shaders = [("a.vert", EMPTY), ("b/c.comp", EMPTY)];
    let (first, second) = (built(&shaders), built(&[("gone.frag", EMPTY), shaders[0], shaders[1]]));
    fs::remove_file(second.path("shaders/gone.frag")).unwrap();
    second.build().dir("shaders").try_compile().unwrap();
    assert_eq!(first.generated(), second.generated());
    assert_eq!(fs::read_dir(second.path("out/shaders.d/embedded")).unwrap().count(), 2);
}

#[test]
fn two_builds_can_share_a_folder() {
    let project = built(&[("a.vert", EMPTY)]);
    project.build().source("b.comp", EMPTY).file_name("more.rs").try_compile().unwrap();
    project.run(
        r#"mod more { include!("out/more.rs"); }
        assert_ne!(shaders::a::vert::SPIRV, more::b::comp::SPIRV);"#,
    );
}

#[test]
fn an_edit_gives_what_a_first_build_would() {
    let shader = |member: &str, value: u32| {
        format!(
            "#version 450\nlayout(binding = 0) buffer B {{ {member} x; }} b; void main() {{ b.x = {value}; }}"
        )
    };
    // A stage with no output for this input, so that there is a warning to keep.
    let others = [
        ("a.vert", EMPTY),
        ("a.frag", "#version 450\nlayout(location = 0) in float x; void main() {}"),
    ];
    let edited = Project::with(&others);
    for (member, value, bytemuck) in [
        ("uint", 1, false),
        ("uint", 2, false),
        ("float", 2, false),
        ("float", 2, true),
        ("float", 2, true),
    ] {
        let [edited, first] = [&edited, &Project::with(&others)].map(|project| {
            project.write("shaders/b.comp", shader(member, value));
            let report = project.build().dir("shaders").bytemuck(bytemuck).try_compile().unwrap();
            let files = fs::read_dir(project.path("out/shaders.d/embedded")).unwrap();
            let mut files: Vec<_> =
                files.map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
            files.sort();
            (project.generated(), files, report.warnings().to_vec())
        });
        assert!(edited == first && first.2.len() == 1, "{member} {value}");
    }
}

#[test]
#[cfg(feature = "wgsl")]
fn wgsl_files_that_name_their_stage_can_both_have_a_main() {
    let vertex = "@vertex fn main() -> @builtin(position) vec4f { return vec4f(); }";
    built(&[
        ("a.vert.wgsl", vertex),
        ("a.frag.wgsl", "@fragment fn main() {}"),
        ("b.wgsl", vertex),
    ])
    .run(
        "assert_eq!(shaders::a::PIPELINE.stages[1].spirv, shaders::a::frag::SPIRV);
        assert_eq!(shaders::a::vert::SOURCE, shaders::b::main::SOURCE);",
    );
}

#[test]
#[cfg(feature = "wgsl")]
fn wgsl_with_an_unset_override_has_no_spirv_to_misuse() {
    let project =
        built(&[("a.wgsl", "override lanes: u32; @compute @workgroup_size(lanes) fn run() {}")]);
    project.run("assert_eq!(shaders::a::run::SHADER.workgroup_size, None);");
    assert!(project.refused("let _ = shaders::a::run::SPIRV;").contains("`SPIRV`"));
    let error = project.build().dir("shaders").ash(true).try_compile().unwrap_err().to_string();
    assert!(error.contains("`lanes`") && error.contains("override_value"), "{error}");
}

#[test]
#[cfg(feature = "wgsl")]
fn a_lone_main_of_wgsl_goes_by_its_name_and_by_its_stage() {
    built(&[("blur.comp.wgsl", "@compute @workgroup_size(8) fn main() {}")]).run(
        "use shaders::blur::{comp, main};
        assert_eq!([main::WORKGROUP_SIZE, comp::WORKGROUP_SIZE], [[8, 1, 1]; 2]);",
    );
}

#[test]
fn a_name_in_memory_stays_within_the_folder() {
    let project = Project::with(&[]);
    let error = project.build().source("a/../b.comp", EMPTY).try_compile().unwrap_err().to_string();
    assert!(error.contains("`..`") && error.contains("include_dir"), "{error}");
}

#[test]
fn setters_take_what_a_loop_makes() {
    let fragment = "#version 450\nlayout(binding = 0) uniform U { vec4 c[N]; } u; void main() {}";
    let project = Project::with(&[("quad.vert", EMPTY), ("old.vert", EMPTY)]);
    let (mut build, text) = (project.build(), String::from);
    let (file, viewers) = (std::path::Path::new("fx").join("tint.frag"), vec![Stage::Vertex]);
    build.dir("shaders").source(&file, fragment).exclude(text("old.*"));
    for count in [1, 2] {
        build.variant(&file, format!("n{count}"), |options| options.define(text("N"), count));
    }
    build
        .with(text("*.frag"), |options| options.constant(text("N")))
        .pipeline(text("tinted"), vec!["quad.vert".into(), file])
        .binding(text("u"), |binding| binding.visible_to(&viewers))
        .shared_set(text("frame"), 0, [text("tinted#n2")])
        .derive(text("U"), text("PartialOrd"));
    build.try_compile().unwrap();
    project.run(
        "assert_eq!(shaders::tinted::n2::N, 2);
        assert!(shaders::frame::LAYOUT.bindings[0].stages.contains(shaders::Stage::Vertex));",
    );
}

#[test]
fn the_file_fits_at_a_strict_crate_root_beside_items_of_the_same_names() {
    let block = compute("layout(binding = 0) buffer B { bool on; vec3 all[]; };");
    let project = Project::with(&[("std/core.comp", &block), ("a.vert", EMPTY)]);
    project.build().dir("shaders").pipeline("p/q", ["a.vert"]).try_compile().unwrap();
    project.write(
        "lib.rs",
        "#![no_std] #![warn(unused_qualifications, unused_results, rust_2018_idioms, trivial_casts)]
        include!(\"out/shaders.rs\"); pub struct Shader; pub struct Option; pub trait Pod {}",
    );
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "-Dwarnings", "--crate-type=lib", "--emit=metadata", "lib.rs"]);
    succeeded(rustc.current_dir(project.path("")).output().unwrap());
}

#[test]
#[cfg(feature = "wgsl")]
fn constants_capture_no_parameter_and_hide_no_option() {
    let source = "const 光 = 1; const Some = 2; const some = 3; struct Lamp { 光: f32 }
        @group(0) @binding(0) var<uniform> lamp: Lamp;
        @compute @workgroup_size(1) fn run() { _ = lamp.光; }";
    built(&[("a.wgsl", source)]).run(
        "use shaders::a::run::*;
        assert_eq!((Lamp::new(0.5).光, 光, SOME, SHADER.wgsl.is_some()), (0.5, 1, 3, true));",
    );
}
