//! A prebuilt folder as users have committed it. `fixture/prebuilt` is never written again: every
//! later version has to read it, under every set of features.

use crate::{Project, assert_says, failure, files};
use std::fs;

include!("fixture/configure.rs");

const INDEX: &str = "prebuilt/shaderbind.index";

fn change(project: &Project, path: &str, edit: impl Fn(String) -> String) {
    project.write(path, edit(fs::read_to_string(project.path(path)).unwrap()));
}

/// All that a build says, whether it passes or not.
fn said(project: &Project) -> String {
    let text = match configure(&mut project.build()).try_compile() {
        Ok(report) => report.warnings().iter().map(ToString::to_string).collect(),
        Err(error) => error.to_string(),
    };
    if cfg!(windows) { text.replace('\\', "/") } else { text }
}

#[test]
fn the_committed_folder_gives_everything_that_a_compiler_did() {
    let project = Project::fixture();
    let said = said(&project);
    assert_says(&said, "GL_EXT_unknown_on_purpose\n --> shaders/fill.comp:2");
    assert!(!said.contains("prebuilt"), "{said}");
    assert_eq!(files(&project.path("out/shaders.d/cache")).len(), 0);
    project.run(
        r#"use shaders::{fill::comp::{self, narrow, wide}, flat};
        assert_eq!((narrow::WORKGROUP_SIZE[0], wide::WORKGROUP_SIZE[0], wide::TILE), (8, 32, 8_u32));
        assert!(wide::SPIRV.len() < narrow::SPIRV.len());
        assert_eq!(comp::get(comp::Variant::Wide).bindings[0].name, "pixels");
        assert_eq!(flat::shade::STEPS, 4_u32);
        assert!(flat::shade::SHADER.wgsl.unwrap().contains("textureSampleCompare"));"#,
    );
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let project = Project::fixture();
    let clean = (said(&project), project.generated());
    for path in [INDEX, "shaders/fill.comp", "shaders/flat.wgsl", "include/tile.glsl"] {
        change(&project, path, |text| {
            format!("\u{feff}{}\r\n", text.lines().collect::<Vec<_>>().join("\r\n"))
        });
    }
    assert_eq!((said(&project), project.generated()), clean);
}

#[test]
fn a_stale_entry_names_the_file_and_the_command() {
    type Edit = fn(&Project);
    let cases: [(Edit, &str); 9] = [
        (
            |p| change(p, "shaders/fill.comp", |text| text + " "),
            "this file changed\n --> shaders/fill.comp",
        ),
        (
            |p| change(p, "include/tile.glsl", |text| text + " "),
            "this file changed\n --> include/tile.glsl",
        ),
        (
            |p| p.write("shaders/tile.glsl", "const uint TILE = 2;"),
            "was added\n --> shaders/tile.glsl",
        ),
        (
            |p| p.write("shaders/new.vert", "#version 450\nvoid main() {}"),
            "no entry for this shader\n --> shaders/new.vert",
        ),
        (|p| change(p, INDEX, |text| text.replace("0x8", "0x9")), "a damaged entry"),
        (|p| change(p, INDEX, |text| text.replace("prebuilt 1", "prebuilt 2")), "has format 2"),
        (|p| change(p, INDEX, |_| String::new()), "not shaderbind's"),
        (|p| fs::remove_dir_all(p.path("prebuilt")).unwrap(), "has not been written yet"),
        (
            |p| {
                files(&p.path("prebuilt"))
                    .iter()
                    .rev()
                    .skip(1)
                    .for_each(|path| fs::write(path, [3, 2, 0x23, 7]).unwrap())
            },
            "has a damaged copy\n --> prebuilt/",
        ),
    ];
    for (edit, expected) in cases {
        let project = Project::fixture();
        edit(&project);
        let said = said(&project);
        assert_says(&said, expected);
        assert_says(&said, "SHADERBIND_UPDATE=1 cargo build");
    }
}

#[test]
fn a_removed_header_and_a_changed_option_are_not_papered_over() {
    let project = Project::fixture();
    let mut build = project.build();
    configure(&mut build).with("*.comp", |options| options.define("TILE", "?"));
    let has_compiler = cfg!(any(feature = "glslang", feature = "shaderc"));
    assert_says(&failure(&build), if has_compiler { "syntax error" } else { "with other options" });
    fs::remove_file(project.path("include/tile.glsl")).unwrap();
    let error = failure(configure(&mut project.build()));
    assert_says(&error, if has_compiler { "cannot find `tile.glsl`" } else { "was removed" });
}

#[test]
#[cfg(feature = "shaderc")]
fn with_a_compiler_a_stale_entry_is_compiled_afresh_and_the_folder_is_left_alone() {
    let project = Project::fixture();
    let before = fs::read(project.path(INDEX)).unwrap();
    project.write("include/tile.glsl", "const uint TILE = 2;");
    assert_says(&said(&project), "warning: the prebuilt folder `prebuilt` was written before");
    project.run("assert_eq!(shaders::fill::comp::wide::WORKGROUP_SIZE[0], 8);");
    assert_eq!(fs::read(project.path(INDEX)).unwrap(), before);
}

#[test]
fn a_damaged_index_is_noticed_or_makes_no_difference() {
    let project = Project::fixture();
    let clean = (said(&project), project.generated());
    let index = fs::read(project.path(INDEX)).unwrap();
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..100 {
        let (mut bytes, at) = (index.clone(), random.usize(..index.len()));
        match random.u8(..3) {
            0 => bytes[at] = random.u8(..),
            1 => drop(bytes.drain(at..index.len().min(at + random.usize(1..200)))),
            _ => bytes.truncate(at),
        }
        project.write(INDEX, bytes);
        let said = said(&project);
        assert!(said.contains("the prebuilt folder") || (said, project.generated()) == clean);
    }
}
