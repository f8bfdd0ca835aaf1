//! The watcher compiles as the build did, and the binary pays little for it.

use crate::common::{Project, succeeded};
use crate::{Session, counter, has_constant};
use shaderbind::{Target, Variants};
use std::fs;
use std::process::Command;

#[test]
fn each_variant_keeps_its_defines_and_its_target() {
    let project = Project::with(&[("a.comp", &counter("", "BASE + LEVEL"))]);
    let mut session = Session::configured(project, |build| {
        let levels = Variants::new().values("LEVEL", [("low", 1), ("high", 2)]);
        build.define("BASE", "100\t% 1000").variants("a.comp", levels);
        build.with("a.comp", |options| options.target(Target::Vulkan1_0).debug_info(true))
    });
    session.replace("a.comp", "+ LEVEL", "+ LEVEL * 10");
    for (name, number) in [("a.comp (low)", 110), ("a.comp (high)", 120)] {
        let event = session.next();
        assert_eq!(event.name, name);
        session.unread.push_front(event);
        let code = session.reloaded();
        assert!(has_constant(&code, number));
        assert_eq!(code.spirv[1], 0x0001_0000);
    }
}

#[test]
fn warnings_come_with_the_code_unless_they_are_denied() {
    let text = counter("", 11);
    let project = Project::with(&[("a.comp", &text), ("b.comp", &text)]);
    let mut session =
        Session::configured(project, |build| build.with("b.comp", |o| o.deny_warnings(true)));
    let warned = counter("#extension GL_EXT_unheard_of : warn", 12);
    session.save("a.comp", &warned);
    assert!(session.reloaded().warnings[0].message.contains("GL_EXT_unheard_of"));
    session.save("b.comp", &warned);
    assert!(session.failed().contains("deny_warnings"));
}

#[test]
fn a_text_from_memory_follows_its_includes() {
    let project = Project::with(&[("other.comp", &counter("", 1)), ("n.glsl", "#define N 11")]);
    let text = counter("#include \"shaders/n.glsl\"", "N");
    let mut session = Session::configured(project, |build| build.source("made.comp", text));
    session.save("n.glsl", "#define N 12");
    assert!(has_constant(&session.reloaded(), 12));
}

#[test]
#[cfg(feature = "shaderc")]
fn an_optimized_shader_is_optimized_again_and_still_has_names() {
    let project = Project::with(&[("a.comp", &counter("", 11))]);
    let mut session =
        Session::configured(project, |build| build.optimize(shaderbind::Optimize::Performance));
    session.save("a.comp", counter("uint twice(uint x) { return x * 2; }", "twice(21)"));
    assert!(has_constant(&session.reloaded(), 42));
    session.replace("a.comp", "uint n;", "uint first; uint n;");
    assert_eq!(session.incompatible()[1], "`Data.n` was at 0, now 4");
}

/// The bytes of an optimized program that keeps every shader, with all of its fields.
fn optimized_program(project: &Project) -> Vec<u8> {
    let main = "mod shaders { include!(\"out/shaders.rs\"); }\n\
        fn main() { std::hint::black_box(shaders::ALL); }";
    project.write("main.rs", main);
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-O", "main.rs"]).current_dir(project.path(""));
    succeeded(rustc.output().unwrap());
    fs::read(project.program()).unwrap()
}

fn contains(bytes: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(bytes).contains(text)
}

#[test]
fn absolute_folders_are_watched_and_no_binary_spells_them() {
    let project = Project::with(&[("a.comp", &counter("#include <n.glsl>", "N"))]);
    let elsewhere = Project::with(&[]);
    elsewhere.write("private_shaders/b.comp", counter("", 11));
    elsewhere.write("private_headers/n.glsl", "#define N 11");
    let (own, package) = (project.path("shaders"), project.path(""));
    let mut session = Session::configured(project, |build| {
        build.dir(own).dir(elsewhere.path("private_shaders")).debug_info(true);
        build.include_dir(elsewhere.path("private_headers"))
    });
    let program = optimized_program(&session.project);
    assert!(contains(&program, "fingerprint\t"), "the recipes are not in it");
    for folder in [package, elsewhere.path("")] {
        assert!(!contains(&program, folder.file_name().unwrap().to_str().unwrap()));
    }
    assert!(!contains(&program, "private_shaders") && !contains(&program, "private_headers"));

    elsewhere.write("private_shaders/b.comp", counter("", 12));
    assert!(has_constant(&session.reloaded(), 12));
    elsewhere.write("private_headers/n.glsl", "#define N 13");
    assert!(has_constant(&session.reloaded(), 13));

    fs::remove_dir_all(elsewhere.path("private_headers")).unwrap();
    let (text, words) = &session.recipes[0];
    let error = session.watcher.watch(Some((text, words))).unwrap_err();
    assert!(error.to_string().contains("a folder that the build used is gone"), "{error}");
}

#[test]
fn nothing_is_generated_unless_it_is_asked_for() {
    let project = Project::with(&[("a.comp", &counter("", "SECRET"))]);
    let mut build = project.build();
    build.dir("shaders").define("SECRET", 11).reload(true).try_compile().unwrap();
    assert!(project.generated().contains("SECRET"));
    project.lint("rustc");

    build.reload(false).try_compile().unwrap();
    assert!(!project.generated().contains("SECRET") && !project.generated().contains("_recipes"));
    project.run("assert!(shaders::a::comp::SHADER.recipe.is_none());");
}

#[test]
fn the_recipe_follows_an_edit_that_keeps_the_interface() {
    let project = Project::with(&[("a.comp", &counter("", 11))]);
    let Session { project, .. } = Session::built(project, |build| build);
    project.write("shaders/a.comp", counter("", 12));
    Session::configured(project, |build| build);
}
