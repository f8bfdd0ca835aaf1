//! `#include`, which both compilers take alike.

use crate::{Project, assert_says, compute, failure, width};

const SIZED: &str = "layout(local_size_x = SIZE) in;";

#[test]
fn quotes_look_beside_the_file_first_and_brackets_only_in_the_folders() {
    let project = Project::with(&[("size.h", "#define SIZE 1")]);
    project.write("first/size.h", "#define SIZE 2");
    project.write("second/size.h", "#define SIZE 3");
    project.write("second/relay.h", "#include \"size.h\"");
    let mut compiler = project.compiler();
    compiler.include_dir("first").include_dir(project.path("second"));
    for (name, size) in
        [("\"size.h\"", 1), ("<size.h>", 2), ("\"relay.h\"", 3), ("\"..\\first\\size.h\"", 2)]
    {
        let text = compute(&format!("#include {name}\n{SIZED}"));
        assert_eq!(
            width(&compiler.compile_source("shaders/a.comp", &text).unwrap()),
            size,
            "{name}"
        );
    }
}

#[test]
fn pragma_once_and_guards_end_cycles_without_a_warning() {
    let project = Project::with(&[
        (
            "a.comp",
            &compute("#include \"once.h\"\n#include \"sub/../once.h\"\n#include \"guard.h\""),
        ),
        ("once.h", "# pragma once // yes\n#include \"guard.h\"\nconst int A = 1;"),
        (
            "guard.h",
            "#ifndef G\n#define G\n#include \"once.h\"\n#include \"guard.h\"\nconst int B = 1;\n#endif",
        ),
    ]);
    let shader = project.compiler().compile_file("shaders/a.comp").unwrap();
    assert_eq!(shader.warnings(), []);
    let read = ["shaders/a.comp", "shaders/guard.h", "shaders/once.h"];
    assert_eq!(shader.files(), read.map(|name| project.path(name)));
}

#[test]
fn pragma_once_within_a_condition_counts_only_if_that_holds() {
    let header = "#ifdef ONCE\n#pragma once\n#endif\nconst int NAME = VALUE;";
    let project = Project::with(&[("x.h", header)]);
    let compile = |first: &str, second: &str| {
        let text = format!(
            "{first}\n#define NAME A\n#define VALUE 1\n#include \"x.h\"\n#undef NAME\n#undef VALUE\n\
             {second}\n#include \"x.h\"\nlayout(local_size_x = A + B) in;"
        );
        project.compiler().compile_source("shaders/a.comp", &compute(&text))
    };
    assert_eq!(width(&compile("", "#define NAME B\n#define VALUE 2").unwrap()), 3);
    let once = compile("#define ONCE", "const int B = 4;").unwrap();
    assert_eq!((width(&once), once.warnings()), (5, &[][..]));
    assert_says(&compile("", "#define NAME B").unwrap_err().to_string(), "--> shaders/x.h:4");
}

#[test]
#[cfg(unix)]
fn pragma_once_knows_a_link_from_a_copy() {
    let header = "#pragma once\n+ 1\n";
    let project = Project::with(&[("a.h", header), ("copy.h", header)]);
    std::os::unix::fs::symlink("a.h", project.path("shaders/link.h")).unwrap();
    let includes = ["a", "link", "copy"].map(|name| format!("#include \"{name}.h\"\n")).concat();
    let text = compute(&format!("layout(local_size_x = 1\n{includes}) in;"));
    assert_eq!(width(&project.compiler().compile_source("shaders/a.comp", &text).unwrap()), 3);
}

#[test]
fn a_header_without_a_guard_is_included_each_time() {
    let text = "#define NAME A\n#include \"x.h\"\n#undef NAME\n#define NAME B\n#include \"x.h\"\n\
                #include \"empty.h\"\n#if 0\n#include \"absent.h\"\n#endif\nlayout(local_size_x = A + B) in;";
    let project =
        Project::with(&[("x.h", "/*\n#pragma once\n*/ const int NAME = 2;"), ("empty.h", "")]);
    assert_eq!(
        width(&project.compiler().compile_source("shaders/a.comp", &compute(text)).unwrap()),
        4
    );
}

#[test]
fn an_include_changes_nothing_else_about_a_source() {
    let project = Project::with(&[("empty.h", "\n")]);
    let text = |line| {
        format!(
            "#version 450\n#pragma STDGL invariant(all)\n{line}\n#undef GONE\nfloat GONE = __LINE__;\n\
             layout(location = 0) out float o;\nvoid main() {{ o = GONE - -KEPT + VULKAN; }}"
        )
    };
    let mut compiler = project.compiler();
    compiler.define("GONE", 1).define("KEPT", 2.0);
    let words =
        |line| compiler.compile_source("shaders/a.vert", &text(line)).unwrap().spirv().to_vec();
    assert_eq!(words("#include \"empty.h\""), words(""));
}

#[test]
fn includes_that_multiply_or_nest_without_end_are_refused() {
    for (levels, copies, limit) in
        [(150, 1, "nested more than 100 deep"), (40, 2, "more than 20000 includes")]
    {
        let project = Project::with(&[("a.comp", &compute("#include \"0.h\""))]);
        for level in 0..levels {
            project.write(
                &format!("shaders/{level}.h"),
                format!("#include \"{}.h\"\n", level + 1).repeat(copies),
            );
        }
        project.write(&format!("shaders/{levels}.h"), "\n");
        assert_says(&failure(&project.shaders()), limit);
    }
}

#[test]
fn the_longest_expression_compiles_and_a_longer_one_is_named() {
    let project = Project::with(&[]);
    let sum = |terms| compute(&format!("float f(float x) {{ return x{}; }}", "+x".repeat(terms)));
    let used = sum(9_990).replace("main() {", "main() { f(1.0);");
    project.compiler().compile_source("a.comp", &used).unwrap();
    let error = project.compiler().compile_source("a.comp", &sum(500_000)).unwrap_err();
    assert_says(&error.to_string(), "more than 10000 operators\n --> a.comp:2");

    for (open, close) in
        [("(", ")"), ("{", "}"), ("if (true) x++; else ", ""), ("~", ""), ("", ".x")]
    {
        let body = format!("{} x {}", open.repeat(30_000), close.repeat(30_000));
        let text = compute(&format!("void f(int x) {{ {body}; }}"));
        let error = project.compiler().compile_source("a.comp", &text).unwrap_err().to_string();
        assert_says(&error, "a.comp:2");
        assert_says(&error, "= help: ");
    }
}

#[test]
fn a_block_that_nests_too_deeply_is_named_though_it_has_no_instance() {
    let levels: String = (1..70).map(|n| format!("struct S{n} {{ S{} s; }};", n - 1)).collect();
    let text =
        format!("struct S0 {{ int x; }}; {levels} layout(binding = 0) buffer Deep {{ S69 s; }};");
    let project = Project::with(&[("a.comp", &compute(&text))]);
    assert_says(&failure(&project.shaders()), "in `Deep`: types nest more than 64 levels deep");
}
