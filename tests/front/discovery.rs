//! Which files are shaders.

use crate::{Project, assert_says, binaries, compute, failure};

#[test]
fn every_stage_is_known_by_extension_and_by_pragma() {
    let mesh = "layout(triangles, max_vertices = 3, max_primitives = 1) out;";
    let stages = [
        ("vert", "vertex", ""),
        ("frag", "fragment", ""),
        ("comp", "compute", ""),
        ("geom", "geometry", "layout(points) in; layout(points, max_vertices = 1) out;"),
        ("tesc", "tesscontrol", "layout(vertices = 3) out;"),
        ("tese", "tesseval", "layout(triangles) in;"),
        ("mesh", "mesh", mesh),
        ("task", "task", ""),
        ("rgen", "raygen", ""),
        ("rchit", "closest", ""),
        ("rahit", "anyhit", ""),
        ("rmiss", "miss", ""),
        ("rint", "intersect", ""),
        ("rcall", "callable", ""),
    ];
    let (project, mut checks) = (Project::with(&[]), String::new());
    for (extension, pragma, layout) in stages {
        let needs = match extension {
            "mesh" | "task" => "#extension GL_EXT_mesh_shader : require",
            _ if extension.starts_with('r') => "#extension GL_EXT_ray_tracing : require",
            _ => "",
        };
        let text = |line: &str| format!("#version 460\n{needs}\n{line}\n{layout} void main() {{}}");
        project.write(&format!("shaders/{extension}_a.{extension}"), text(""));
        project.write(&format!("shaders/{extension}_b.{extension}.glsl"), text(""));
        let pragma = format!("#pragma shader_stage({pragma})");
        project.write(&format!("shaders/{extension}_c.glsl"), text(&pragma));
        let stage = |form| format!("shaders::{extension}_{form}::{extension}::SHADER.stage");
        checks += &format!("assert_eq!([{}; 2], [{}, {}]);", stage("a"), stage("b"), stage("c"));
    }
    project.shaders().try_compile().unwrap();
    project.run(&checks);
}

#[test]
fn headers_and_litter_are_passed_over() {
    let project = Project::with(&[("a.comp", &compute("")), ("SUB/B.COMP.GLSL", &compute(""))]);
    let litter = "x.glsl x.h x.hlsli x.hlsl a.comp~ a.comp.bak a.comp.orig #a.comp# .a.comp.swp \
                  ._a.comp .DS_Store __MACOSX/._a.comp .git/b.comp README.md comp";
    for name in litter.split(' ') {
        project.write(&format!("shaders/{name}"), "// #pragma shader_stage(compute)\nnot a shader");
    }
    project.shaders().try_compile().unwrap();
    assert_eq!(project.paths(), ["SUB/B.COMP.GLSL", "a.comp"]);
}

#[test]
fn folders_files_and_texts_make_one_build() {
    let project = Project::with(&[("a.comp", &compute("")), ("old/b.comp", "broken")]);
    project.write("other/deep/c.comp", compute(""));
    project.write("lib/size.glsl", "layout(local_size_x = 3) in;");
    let mut build = project.shaders();
    build.dir("./shaders/").exclude("old").file("other/deep/c.comp");
    build.source("made/d.comp", compute("#include \"../lib/size.glsl\"")).try_compile().unwrap();
    assert_eq!(project.paths(), ["a.comp", "c.comp", "made/d.comp"]);
}

#[test]
fn a_source_wins_over_its_binary_unless_it_is_excluded() {
    let project = Project::with(&[("a.comp", &compute("")), ("b.comp", "broken")]);
    project.write("shaders/c.vert", compute(""));
    for name in ["a.comp.spv", "a.spv", "a.comp.glsl.spv", "b.comp.spv", "c.comp.spv", "d/a.spv"] {
        project.write(&format!("shaders/{name}"), binaries::bytes());
    }
    project.shaders().exclude("b.comp").try_compile().unwrap();
    assert_eq!(project.paths(), ["a.comp", "b.comp.spv", "c.comp.spv", "c.vert", "d/a.spv"]);
}

#[test]
fn a_slang_source_wins_over_the_binaries_of_its_stages() {
    let project = Project::with(&[("a.slang", "[shader(\"vertex\")] this is not Slang")]);
    project.write("shaders/a.vert.spv", "nor is this SPIR-V");
    let error = failure(&project.shaders());
    assert_says(&error, "a.slang");
    assert!(!error.contains("a.vert.spv"), "{error}");
}

#[test]
fn the_whole_package_can_be_the_folder() {
    let project = Project::with(&[("a.comp", &compute(""))]);
    // The second run must not find the binaries that the first one wrote.
    for _ in 0..2 {
        project.build().dir(".").try_compile().unwrap();
    }
    assert_eq!(project.paths(), ["shaders/a.comp"]);
}

#[cfg(unix)]
mod links {
    use super::*;
    use std::os::unix::fs::symlink;

    #[test]
    fn a_linked_folder_is_followed_and_its_parent_is_the_real_one() {
        let project = Project::with(&[("size.glsl", "#error the link's parent")]);
        project.write("vendor/kit/a.comp", compute("#include \"../size.glsl\""));
        project.write("vendor/size.glsl", "layout(local_size_x = 5) in;");
        symlink("../vendor/kit", project.path("shaders/kit")).unwrap();
        symlink("nobody@host.1", project.path("shaders/.#a.comp")).unwrap();
        symlink("gone", project.path("shaders/notes.txt")).unwrap();
        project.shaders().try_compile().unwrap();
        project.run("assert_eq!(shaders::kit::a::comp::WORKGROUP_SIZE[0], 5);");
    }

    #[test]
    fn a_loop_or_a_dangling_shader_is_named_and_can_be_excluded() {
        let project = Project::with(&[("sub/a.comp", &compute(""))]);
        symlink("..", project.path("shaders/sub/up")).unwrap();
        symlink("gone", project.path("shaders/b.comp")).unwrap();
        let error = failure(&project.shaders());
        assert_says(&error, "leads back to a folder that holds it\n --> shaders/sub/up");
        assert_says(&error, "cannot read `shaders/b.comp`");
        project.shaders().exclude("up").exclude("b.comp").try_compile().unwrap();
    }

    #[test]
    fn a_pipe_is_refused_and_not_waited_for() {
        let project = Project::with(&[("a.comp", &compute(""))]);
        let made =
            std::process::Command::new("mkfifo").arg(project.path("shaders/b.comp")).output();
        crate::common::succeeded(made.unwrap());
        assert_says(&failure(&project.shaders()), "`shaders/b.comp`: it is not an ordinary file");
    }
}
