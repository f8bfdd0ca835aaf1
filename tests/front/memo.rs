//! A build reuses the text that the last one generated, and must give what a first build would.

use crate::{Project, files};
use shaderbind::{Build, Stage};
use std::fs;

/// Each hole of the sources, with what may fill it. Some change the interface, some only the
/// code, and some make the build warn or fail.
const HOLES: [(&str, &[&str]); 12] = [
    ("$MEMBER", &["float a; int b;", "int a; float b;", "float b; int a;"]),
    ("$BINDING", &["0", "1"]),
    ("$ACCESS", &["", "readonly"]),
    ("$USE", &["", "tint.x += data.a;", "tint.x += 2.0;", "float[8] local; tint.x += local[1];"]),
    ("$DEFAULT", &["1", "2"]),
    ("$TILE", &["8", "9", "8u"]),
    ("$VARYING", &["vec4", "vec4", "vec4", "vec2"]),
    ("$EXTRA", &["", "layout(location = 3) out float unread;"]),
    ("$SHARED", &["4", "5"]),
    ("$WIDTH", &["1", "2"]),
    ("$CALL", &["", "barrier();", "cells[0] = 1;"]),
    ("$WARN", &["", "#extension GL_odd : enable"]),
];

const SOURCES: [(&str, &str); 3] = [
    (
        "a.vert",
        "$EXTRA\nlayout(location = 0) out $VARYING color; void main() { color = $VARYING(1); }",
    ),
    (
        "a.frag",
        "layout(binding = $BINDING) $ACCESS buffer Data { $MEMBER } data;
        layout(location = 0) in vec4 color; layout(location = 0) out vec4 tint;
        layout(constant_id = 0) const int STEPS = $DEFAULT;
        void main() { tint = color * STEPS; $USE }",
    ),
    (
        "b.comp",
        "$WARN\n#define TILE $TILE
        layout(local_size_x = $WIDTH) in; shared int cells[$SHARED]; void main() { $CALL }",
    ),
];

const SETTERS: [fn(&mut Build) -> &mut Build; 6] = [
    |build| build.ash(true),
    |build| build.bytemuck(true),
    |build| build.derive("*", "Hash"),
    |build| build.exclude("a.vert"),
    |build| build.variant("b.comp", "only", |options| options),
    |build| build.binding("data", |binding| binding.visible_to([Stage::Vertex])),
];

/// What a build into the folder `out` says and writes.
fn outcome(project: &Project, build: &mut Build, out: &str) -> (String, Vec<Vec<u8>>) {
    let report = match build.out_dir(project.path(out)).try_compile() {
        Ok(report) => report,
        Err(error) => return (error.to_string(), Vec::new()),
    };
    let written = files(&project.path(out)).into_iter().filter(|path| path.extension().is_some());
    let said = report.warnings().iter().map(ToString::to_string).collect();
    (said, written.map(|path| fs::read(path).unwrap()).collect())
}

#[test]
fn after_any_edit_the_result_is_that_of_a_first_build() {
    let (project, mut random) = (Project::with(&[]), fastrand::Rng::with_seed(11));
    let (mut fillings, mut is_set) = (HOLES.map(|hole| hole.1[0]), [false; SETTERS.len()]);
    let mut passed = 0;
    for step in 0..120 {
        match random.usize(..HOLES.len() + 3) {
            hole if hole < HOLES.len() => fillings[hole] = random.choice(HOLES[hole].1).unwrap(),
            _ => is_set[random.usize(..SETTERS.len())] ^= true,
        }
        for (name, text) in SOURCES {
            let fill = |text: String, (hole, with): (&(&str, _), &str)| text.replace(hole.0, with);
            let text = HOLES.iter().zip(fillings).fold(format!("#version 450\n{text}"), fill);
            project.write(&format!("shaders/{name}"), text);
        }
        let mut build = project.shaders();
        build.constant("TILE").cache_dir("cache");
        SETTERS.iter().zip(is_set).filter(|row| row.1).for_each(|row| _ = row.0(&mut build));

        let first = outcome(&project, &mut build, &format!("first{step}"));
        assert!(outcome(&project, &mut build, "out") == first, "{fillings:?} {is_set:?}");
        passed += usize::from(!first.1.is_empty());
    }
    assert!((40..120).contains(&passed), "{passed} passed");
}
