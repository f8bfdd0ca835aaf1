//! What a program is told as a shader is edited.

use crate::common::Project;
use crate::{LONG, Session, counter, has_constant};
use shaderbind::Compiler;
use shaderbind::reload::{Outcome, Watcher};
use std::time::Duration;

const CAMERA: &str = "#version 450
layout(binding = 0) uniform Camera { mat4 view; vec3 eye; } camera;
void main() { gl_Position = camera.view * vec4(camera.eye, 1.0); }";

#[test]
fn a_compatible_edit_gives_the_words_of_a_fresh_compile() {
    let mut session = Session::with(&[("mesh.vert", CAMERA)]);
    session.replace("mesh.vert", "1.0", "2.0");
    let event = session.next();
    assert_eq!((event.id, event.to_string()), (session.ids[0], "mesh.vert: reloaded".into()));
    let fresh = Compiler::new().compile_file(session.project.path("shaders/mesh.vert")).unwrap();
    let Outcome::Reloaded(code) = event.outcome else { unreachable!() };
    assert_eq!((code.spirv.as_slice(), code.wgsl), (fresh.spirv(), None));
    session.assert_quiet();
}

#[test]
fn an_incompatible_edit_says_what_moved_until_it_is_undone() {
    let mut session = Session::with(&[("mesh.vert", CAMERA)]);
    session.replace("mesh.vert", "vec3 eye", "vec4 tint; vec3 eye");
    assert_eq!(
        session.next().to_string(),
        "mesh.vert: `Camera.tint` at 64 is new: rebuild\n\
         mesh.vert: `Camera.eye` was at 64, now 80: rebuild"
    );
    // The measure stays the program's types, not the last save.
    session.replace("mesh.vert", "1.0", "2.0");
    session.assert_quiet();
    session.replace("mesh.vert", "vec4 tint; ", "");
    assert!(has_constant(&session.reloaded(), 2_f32.to_bits()));
}

#[test]
fn a_syntax_error_is_a_value_and_its_fix_reloads() {
    let mut session = Session::with(&[("a.comp", &counter("", 11))]);
    for fixed in [12, 12] {
        session.save("a.comp", counter("", "1 +"));
        let message = session.failed();
        assert!(message.starts_with("a.comp: not reloaded\nerror: "), "{message}");
        assert!(message.contains("a.comp:4"), "{message}");
        // The second fix gives the code that is running, and still ends the error.
        session.save("a.comp", counter("", fixed));
        assert!(has_constant(&session.reloaded(), fixed));
    }
}

#[test]
fn text_that_is_no_shader_is_a_value_too() {
    let mut session = Session::with(&[("a.comp", &counter("", 11))]);
    for (text, cause) in [(&b""[..], "empty"), (b"\xff\0\0", "NUL"), (b"hello", "#version")] {
        session.save("a.comp", text);
        assert!(session.failed().contains(cause));
    }
}

#[test]
fn a_save_that_changes_no_code_gives_nothing() {
    let mut session = Session::with(&[("a.comp", &counter("", 11))]);
    session.save("a.comp", counter("", 11));
    session.save("a.comp", counter("// a comment", 11));
    session.save("notes.txt", "no shader reads this");
    session.assert_quiet();
    assert!(session.watcher.poll().is_empty());
    assert!(session.watcher.wait(Duration::from_millis(1)).is_empty());
}

#[test]
fn what_changed_since_the_build_is_reported_at_once() {
    let shaders = [("a.comp", &*counter("", 11)), ("b.comp", &counter("", 11)), ("c.vert", CAMERA)];
    let mut session = Session::built(Project::with(&shaders), |build| build);
    session.save("a.comp", counter("", 12));
    std::fs::remove_file(session.project.path("shaders/b.comp")).unwrap();
    session.replace("c.vert", "mat4 view; vec3 eye;", "vec3 eye; mat4 view;");
    session.watch_all();
    assert!(has_constant(&session.reloaded(), 12));
    assert!(session.failed().contains("there is no file"));
    assert_eq!(session.incompatible()[0], "`Camera.eye` was at 64, now 0");
}

#[test]
fn a_new_include_is_watched_and_a_dropped_one_is_not() {
    let mut session =
        Session::with(&[("a.comp", &counter("", 11)), ("lib/n.glsl", "#define N 12")]);
    session.save("a.comp", counter("#include \"lib/n.glsl\"", "N"));
    assert!(has_constant(&session.reloaded(), 12));
    session.save("lib/n.glsl", "#define N 13");
    assert!(has_constant(&session.reloaded(), 13));
    session.save("a.comp", counter("", 14));
    assert!(has_constant(&session.reloaded(), 14));
    session.save("lib/n.glsl", "broken");
    session.assert_quiet();
}

#[test]
fn a_missing_include_may_appear_in_folders_that_are_missing_too() {
    let mut session = Session::with(&[("a.comp", &counter("", 11))]);
    for (header, number) in [("n.glsl", 12), ("new/deep/n.glsl", 13), ("../beside/n.glsl", 14)] {
        session.save("a.comp", counter(&format!("#include \"{header}\""), "N"));
        assert!(session.failed().contains("cannot find"));
        session.save(header, format!("#define N {number}"));
        assert!(has_constant(&session.reloaded_in_the_end(), number));
    }
}

#[test]
fn a_header_that_appears_earlier_in_the_search_takes_over() {
    let project = Project::with(&[("a.comp", &counter("#include \"n.glsl\"", "N"))]);
    project.write("include/n.glsl", "#define N 11");
    let mut session = Session::configured(project, |build| build.include_dir("include"));
    session.save("n.glsl", "#define N 12");
    assert!(has_constant(&session.reloaded(), 12));
}

#[test]
fn a_shared_header_reloads_all_that_it_changes_in_one_batch() {
    let user = counter("#include \"n.glsl\"", "N");
    let unmoved = counter("#include \"n.glsl\"", 5);
    let session = Session::with(&[
        ("a.comp", &user),
        ("b.comp", &unmoved),
        ("c.comp", &user),
        ("n.glsl", "#define N 11"),
    ]);
    session.save("n.glsl", "#define N 12");
    let ids: Vec<_> = session.watcher.wait(LONG).iter().map(|event| event.id).collect();
    assert_eq!(ids, [session.ids[0], session.ids[2]]);
}

#[test]
fn a_shader_that_is_watched_again_catches_up() {
    let mut session = Session::with(&[("a.comp", &counter("", 11))]);
    session.save("a.comp", counter("", 12));
    session.reloaded();
    session.watch_all();
    assert_eq!(session.next().id, session.ids[1]);
    session.assert_quiet();
}

#[test]
fn what_cannot_be_watched_is_an_error_with_its_remedy() {
    let project = Project::with(&[("a.comp", &counter("", 11))]);
    let missing = Watcher::new(project.path("nowhere")).unwrap_err().to_string();
    assert!(missing.contains("cannot watch") && missing.contains("nowhere"), "{missing}");
    let mut watcher = Watcher::new(project.path("")).unwrap();
    assert!(watcher.watch(None).unwrap_err().to_string().contains("`.reload(true)`"));
    let foreign = watcher.watch(Some(("shaderbind 0.0.0\n", &[]))).unwrap_err();
    assert!(foreign.to_string().contains("one version"), "{foreign}");
}
