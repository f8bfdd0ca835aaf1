//! A crate that Cargo builds, with shaderbind as an optional dependency.

use crate::common::{Project, repository, succeeded};
use crate::counter;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

const SCRIPT: &str = r#"fn main() {
    shaderbind::Build::new().dir("shaders").reload(cfg!(feature = "watch")).compile();
}"#;

const MAIN: &str = r#"mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }
fn main() {
    let shader = &shaders::count::comp::SHADER;
    println!("has a recipe: {}", shader.recipe.is_some());
    #[cfg(feature = "watch")]
    {
        let package = std::env::var("CARGO_MANIFEST_DIR").unwrap();
        let mut watcher = shaderbind::reload::Watcher::new(package).unwrap();
        watcher.watch(shader.recipe).unwrap();
        for _ in 0..3 {
            println!("{}", watcher.wait(std::time::Duration::from_secs(120))[0]);
        }
    }
}"#;

/// Its shader is a binary, so that neither copy of shaderbind has C++ to build.
#[test]
fn a_program_reloads_with_its_feature_and_has_no_recipe_without() {
    let project = Project::with(&[]);
    let save = |text: &str| {
        let compiled = shaderbind::Compiler::new().compile_source("a.comp", text).unwrap();
        let bytes: Vec<u8> = compiled.spirv().iter().flat_map(|word| word.to_le_bytes()).collect();
        project.write("shaders/count.comp.spv", bytes);
    };
    save(&counter("", 11));
    let shaderbind = format!("path = {:?}, default-features = false", repository(""));
    let manifest = format!(
        "[package]\nname = \"reloading\"\nedition = \"2024\"\n[workspace]\n\
         [features]\nwatch = [\"dep:shaderbind\"]\n\
         [dependencies]\nshaderbind = {{ {shaderbind}, features = [\"reload\"], optional = true }}\n\
         [build-dependencies]\nshaderbind = {{ {shaderbind} }}\n[profile.dev]\ndebug = false\n"
    );
    project.write("Cargo.toml", manifest);
    project.write("Cargo.lock", fs::read(repository("Cargo.lock")).unwrap());
    project.write("build.rs", SCRIPT);
    project.write("src/main.rs", MAIN);
    let cargo_run = || {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--quiet", "--offline"]).current_dir(project.path(""));
        cargo.env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/reload"));
        cargo
    };
    assert_eq!(succeeded(cargo_run().output().unwrap()), "has a recipe: false\n");

    let mut child = cargo_run().arg("--features=watch").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "has a recipe: true");
    for (text, expected) in [
        (counter("", 12), "reloaded"),
        (counter("", 12).replace("uint", "int"), "`Data.n` was `uint`, now `int`: rebuild"),
        (counter("", 13), "reloaded"),
    ] {
        save(&text);
        assert_eq!(lines.next().unwrap(), format!("count.comp.spv: {expected}"));
    }
    assert!(child.wait().unwrap().success());
}
