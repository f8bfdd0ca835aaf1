//! Every message of the front half, as users read it. Both compilers give the same text.

use crate::common::repository;
use crate::{Project, compute, failure};
use shaderbind::{Build, Variants};
use std::fs;

type Case<'a> = (&'a str, &'a [(&'a str, &'a str)], fn(&mut Build) -> &mut Build);

fn flags(count: usize) -> Variants {
    (0..count).fold(Variants::new(), |axes, index| axes.flag(format!("F{index}")))
}

/// Run with `SHADERBIND_BLESS=1` to accept a change.
#[track_caller]
#[allow(clippy::disallowed_methods)]
fn check(snapshot: &str, cases: &[Case]) {
    let mut text = String::new();
    for (title, shaders, configure) in cases {
        let project = Project::with(shaders);
        text += &format!("=== {title}\n{}", failure(configure(&mut project.shaders())));
    }
    let path = repository(&format!("tests/front/messages/{snapshot}.txt"));
    if std::env::var_os("SHADERBIND_BLESS").is_some() {
        fs::write(&path, &text).unwrap();
    }
    assert!(text.lines().eq(fs::read_to_string(path).unwrap().lines()), "{text}");
}

#[test]
fn of_sources() {
    let includer = &*compute("#include \"lib/outer.h\"");
    let broken = [
        ("z.comp", &*compute("\tint a = nowhere;\nvec2 b = 1;")),
        ("a.comp", includer),
        ("b.comp", includer),
        ("lib/outer.h", "// One line.\n#include \"inner.h\""),
        ("lib/inner.h", "#pragma once\nint c = 1 +;"),
    ];
    let after = compute("#include \"a.h\"\nint b = late;");
    let cycle = [
        ("a.comp", &*compute("#include \"a.h\"")),
        ("a.h", "#include \"b.h\"\n#include \"b.h\""),
        ("b.h", "#include \"a.h\""),
    ];
    let variant = compute("#ifdef F8\n#error too much\n#endif");
    check(
        "sources",
        &[
            ("all shaders, in path order", &broken, |b| b),
            ("a line after an include", &[("a.comp", &after), ("a.h", "\n\n\nint a;")], |b| b),
            ("a missing header", &[("a.comp", includer)], |b| b.include_dir(".")),
            ("a cycle", &cycle, |b| b),
            ("an empty file", &[("a.vert", "\n")], |b| b),
            ("a header with the name of a stage", &[("a.frag", "float half(float x);")], |b| b),
            ("an old version", &[("a.comp", "#version 120\nvoid main() {}")], |b| b),
            ("no main", &[("a.comp", "#version 450\nvoid mian() {}")], |b| b),
            ("a NUL", &[("a.comp", &compute("int a;\0"))], |b| b),
            ("a NUL in a header", &[("a.comp", includer), ("lib/outer.h", "\n\0")], |b| b),
            ("not ASCII", &[("a.comp", &compute("/* é */ float a = 1.0 − 2.0;"))], |b| b),
            ("an unknown stage", &[("a.glsl", &compute("#pragma shader_stage(pixel)"))], |b| b),
            ("a denied warning", &[("a.comp", &compute("#extension GL_odd : enable"))], |b| {
                b.deny_warnings(true)
            }),
            ("one error of many variants", &[("a.comp", &variant)], |b| b.variants("*", flags(9))),
        ],
    );
}

#[test]
fn of_setters() {
    let one = &[("a.comp", &*compute("")), ("a.glsl", "")];
    check(
        "setters",
        &[
            ("a missing folder", &[], |b| b),
            ("an empty folder", &[("a.glsl", "")], |b| b),
            ("a file as a folder", one, |b| b.dir("shaders/a.comp")),
            ("a missing file", one, |b| b.file("b.comp")),
            ("a header as a file", one, |b| b.file("shaders/a.glsl")),
            ("globs that match nothing", one, |b| b.exclude("old/**").with("*.glsl", |o| o)),
            ("a broken glob", one, |b| b.exclude("a[")),
            ("a missing include folder", one, |b| b.include_dir("lib")),
            ("a value in a name", one, |b| b.define("A=1", None)),
            ("a define of two lines", one, |b| b.define("A", "1\ncargo:rustc-cfg=x")),
            ("an entry point for GLSL", one, |b| b.entry_point("run")),
            ("one folder for two jobs", one, |b| b.prebuilt("shaders")),
            ("variants of nothing", one, |b| b.variants("b.*", flags(1)).variant("a", "x", |o| o)),
            ("too many variants", one, |b| b.variants("*", flags(70))),
            ("no axis", one, |b| b.variants("*", flags(0))),
            ("one axis twice", one, |b| b.variants("*", flags(1).flag("F0"))),
            ("no variant left", one, |b| b.variants("*", flags(1).filter(|_| false))),
            ("a misspelled axis", one, |b| b.variants("*", flags(1).filter(|v| v.flag("F1")))),
            ("variants twice", one, |b| b.variants("*", flags(1)).variant("a.comp", "x", |o| o)),
            ("one name twice", one, |b| {
                b.variant("a.comp", "x", |o| o).variant("a.comp", "x", |o| o)
            }),
        ],
    );
}

#[test]
fn of_constants() {
    let globals = "layout(constant_id = 0) const int SPEC = 1; shared int VARIABLE;
        struct Pair { int a, b; }; const Pair PAIR = Pair(1, 2);\n#define NOTHING";
    let one = &[("a.comp", &*compute(globals))];
    check(
        "constants",
        &[
            ("unknown", one, |b| b.constant("TILE").constant_expr("AREA", "TILE * TILE")),
            ("an expression as a name", one, |b| b.constant("PAIR.a")),
            ("specialized", one, |b| b.constant_expr("TWICE", "SPEC * 2")),
            ("a variable", one, |b| b.constant("VARIABLE")),
            ("a struct", one, |b| b.constant("PAIR")),
            ("an empty macro", one, |b| b.constant("NOTHING")),
        ],
    );
}
