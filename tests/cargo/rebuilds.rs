//! When the script runs, and what it compiles.

use crate::consumer::{Consumer, shader};
use std::fs;

#[track_caller]
fn expect(consumer: &Consumer, compiled: &str, shaders: &str) {
    let run = consumer.build();
    assert_eq!((&*run.compiled, &*run.shaders), (compiled, shaders));
    consumer.assert_fresh();
}

#[test]
fn a_change_to_the_folder_compiles_what_it_touches() {
    let consumer = Consumer::new("folder", r#"build.dir("shaders")"#);
    consumer.write("shaders/a.comp", shader("a", "", "1"));
    consumer.write("shaders/b.comp", shader("b", "#include \"sub/outer.h\"", "N"));
    consumer.write("shaders/sub/c.comp", shader("c", "#include \"n.h\"", "N"));
    consumer.write("shaders/sub/outer.h", "#include \"n.h\"");
    consumer.write("shaders/sub/n.h", "#define N 2");
    expect(&consumer, "a b c", "a.comp=1 b.comp=2 sub/c.comp=2");

    consumer.write("shaders/a.comp", shader("a", "", "3"));
    expect(&consumer, "a", "a.comp=3 b.comp=2 sub/c.comp=2");
    consumer.write("shaders/sub/n.h", "#define N 4");
    expect(&consumer, "b c", "a.comp=3 b.comp=4 sub/c.comp=4");
    consumer.write("shaders/new/d.comp", shader("d", "", "5"));
    expect(&consumer, "d", "a.comp=3 b.comp=4 new/d.comp=5 sub/c.comp=4");
    fs::rename(consumer.path("shaders/a.comp"), consumer.path("shaders/e.comp")).unwrap();
    expect(&consumer, "a", "b.comp=4 e.comp=3 new/d.comp=5 sub/c.comp=4");
    consumer.remove("shaders/sub/c.comp");
    expect(&consumer, "", "b.comp=4 e.comp=3 new/d.comp=5");

    consumer.write("shaders/sub/n.h", "#define N 4");
    let touched = consumer.build();
    assert!(touched.script_ran && touched.compiled.is_empty());
    consumer.write("src/main.rs", fs::read_to_string(consumer.path("src/main.rs")).unwrap() + "\n");
    consumer.assert_fresh();
}

#[test]
fn a_header_that_shadows_another_is_noticed_outside_the_folder_too() {
    let setters = r#"build.file("one/a.comp").include_dir("first").include_dir("second")"#;
    let consumer = Consumer::new("shadow", setters);
    consumer.write("one/a.comp", shader("a", "#include \"deep/n.h\"", "N"));
    consumer.write("first/other.h", "");
    consumer.write("second/deep/n.h", "#define N 1");
    expect(&consumer, "a", "a.comp=1");
    consumer.write("second/deep/n.h", "#define N 2");
    expect(&consumer, "a", "a.comp=2");
    consumer.write("first/deep/n.h", "#define N 3");
    expect(&consumer, "a", "a.comp=3");
    consumer.write("one/deep/n.h", "#define N 4");
    expect(&consumer, "a", "a.comp=4");
    consumer.remove("one/deep/n.h");
    assert_eq!(consumer.build().shaders, "a.comp=3");
}

#[test]
fn files_that_change_places_are_noticed_though_their_times_are_old() {
    let consumer = Consumer::new("moved", r#"build.dir("shaders").include_dir("lib")"#);
    let rename = |from, to| fs::rename(consumer.path(from), consumer.path(to)).unwrap();
    consumer.write("shaders/one/a.comp", shader("a", "#include <n.h>", "N"));
    consumer.write("shaders/one/b.comp", shader("b", "", "9"));
    for (path, n) in [("lib/n.h", 1), ("lib/second.h", 2), ("third.h", 3), ("fourth.h", 4)] {
        consumer.write(path, format!("#define N {n}"));
    }
    expect(&consumer, "a b", "one/a.comp=1 one/b.comp=9");
    rename("lib/second.h", "lib/n.h");
    expect(&consumer, "a", "one/a.comp=2 one/b.comp=9");
    rename("shaders/one/a.comp", "shaders/one/c");
    rename("shaders/one/b.comp", "shaders/one/a.comp");
    rename("shaders/one/c", "shaders/one/b.comp");
    expect(&consumer, "a b", "one/a.comp=9 one/b.comp=2");
    rename("shaders/one", "shaders/two");
    expect(&consumer, "a b", "two/a.comp=9 two/b.comp=2");
    #[cfg(unix)]
    for (target, n) in [("../third.h", 3), ("../fourth.h", 4)] {
        consumer.remove("lib/n.h");
        std::os::unix::fs::symlink(target, consumer.path("lib/n.h")).unwrap();
        expect(&consumer, "a", &format!("two/a.comp=9 two/b.comp={n}"));
    }
}

#[test]
fn an_edit_to_the_script_and_a_revert_after_a_failure_take_effect() {
    let consumer = Consumer::new("script", r#"build.dir("shaders").define("N", 1)"#);
    let edit = |path, from, to| {
        consumer.write(path, fs::read_to_string(consumer.path(path)).unwrap().replace(from, to))
    };
    consumer.write("shaders/a.comp", shader("a", "", "N"));
    expect(&consumer, "a", "a.comp=1");
    edit("build.rs", r#""N", 1"#, r#""N", 2"#);
    expect(&consumer, "a", "a.comp=2");
    edit("shaders/a.comp", "= N", "= M");
    consumer.failure(&mut consumer.cargo());
    edit("shaders/a.comp", "= M", "= N");
    edit("build.rs", r#""N", 2"#, r#""N", 1"#);
    expect(&consumer, "", "a.comp=1");
}

#[test]
fn a_failed_build_keeps_its_work_and_watches_what_it_lacked() {
    // A script that goes on after an error is not run again for having failed.
    let setters = r#"build.dir("shaders").include_dir("lib");
        if let Err(error) = build.try_compile() {
            error.to_string().lines().for_each(|line| println!("cargo:warning={line}"));
            fs::write(out_dir + "/shaders.rs", "pub struct Shader { pub path: u8, pub workgroup_size: Option<[u8; 1]> }
                pub const ALL: &[&Shader] = &[];").unwrap();
            return;
        }"#;
    let consumer = Consumer::new("failed", setters);
    consumer.write("shaders/a.comp", shader("a", "", "1"));
    consumer.write("shaders/b.comp", shader("b", "#include <n.h>", "N"));
    consumer.write("lib/other.h", "");
    expect(&consumer, "a", "");
    consumer.write("lib/n.h", "#define N 2");
    expect(&consumer, "b", "a.comp=1 b.comp=2");
}

#[test]
fn errors_and_warnings_reach_the_user() {
    let consumer = Consumer::new("messages", r#"build.dir("shaders")"#);
    consumer.write("shaders/a.comp", shader("a", "#extension GL_odd : enable", "1"));
    consumer.write("shaders/b.comp", shader("b", "", "UNKNOWN"));
    let stderr = consumer.failure(&mut consumer.cargo());
    assert!(
        stderr.contains("error: `UNKNOWN`: undeclared") && !stderr.contains("panicked"),
        "{stderr}"
    );
    consumer.write("shaders/b.comp", shader("b", "", "1"));
    let run = consumer.build();
    assert_eq!(run.compiled, "b");
    assert!(run.stderr.contains("2 | #extension GL_odd : enable"), "{}", run.stderr);
}

#[test]
fn one_job_slot_is_enough_and_the_variable_moves_the_cache() {
    let consumer = Consumer::new("serial", r#"build.dir("shaders").cache_dir("unused")"#);
    for name in ["a", "b", "c"] {
        consumer.write(&format!("shaders/{name}.comp"), shader(name, "", "1"));
    }
    let run = consumer.build_with(consumer.cargo().arg("-j1").env("SHADERBIND_CACHE", "cache"));
    assert_eq!(run.compiled, "a b c");
    assert!(!consumer.path("unused").exists());
    assert!(consumer.build().script_ran && consumer.path("unused").exists());
}

#[test]
fn what_the_build_itself_writes_does_not_run_it_again() {
    let setters = r##"fs::write(format!("{out_dir}/n.h"), "#define N 6").unwrap();
        build.dir(".").cache_dir("cache").include_dir(&out_dir);
        build.source("made.comp", fs::read_to_string("made.txt").unwrap())"##;
    let consumer = Consumer::new("generated", setters);
    consumer.write("made.txt", shader("made", "#include \"n.h\"", "N"));
    consumer.write("top.comp", shader("top", "", "1"));
    consumer.write("sub/a.comp", shader("a", "", "1"));
    expect(&consumer, "a made top", "made.comp=6 sub/a.comp=1 top.comp=1");
    consumer.write("top.comp", shader("top", "", "2"));
    expect(&consumer, "top", "made.comp=6 sub/a.comp=1 top.comp=2");
    consumer.write("sub/b.comp", shader("b", "", "3"));
    expect(&consumer, "b", "made.comp=6 sub/a.comp=1 sub/b.comp=3 top.comp=2");
}

#[test]
fn a_compiler_in_a_script_has_its_files_watched() {
    let setters = r#"let shader = shaderbind::Compiler::new().compile_file("one/a.comp").unwrap();
        let path = format!("{out_dir}/a.spv");
        fs::write(&path, shader.spirv().iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>()).unwrap();
        build.file(path)"#;
    let consumer = Consumer::new("compiler", setters);
    consumer.write("one/a.comp", shader("a", "#include \"n.h\"", "N"));
    for n in 1..3 {
        consumer.write("one/n.h", format!("#define N {n}"));
        expect(&consumer, "", &format!("a.spv={n}"));
    }
}

#[test]
#[cfg(unix)]
fn a_path_cannot_become_a_directive() {
    let consumer =
        Consumer::new("paths", r#"build.file("odd/x\ncargo:rustc-cfg=broken\n/a.comp")"#);
    let path = "odd/x\ncargo:rustc-cfg=broken\n/a.comp";
    consumer.write(path, shader("a", "#extension GL_odd : enable", "1"));
    expect(&consumer, "a", "a.comp=1");
    let stdout = crate::common::succeeded(consumer.script(&consumer.out_dir()).output().unwrap());
    assert!(
        stdout
            .lines()
            .all(|line| line.starts_with("cargo:rerun-if") || line.starts_with("cargo:warning=")),
        "{stdout}"
    );
    consumer.write(path, shader("a", "", "2"));
    expect(&consumer, "a", "a.comp=2");
}
