//! The ways in which editors and other tools write files.

use crate::{Session, counter, has_constant};
use std::fs;

#[test]
fn a_file_may_be_renamed_into_place_again_and_again() {
    let mut session = Session::with(&[("a.comp", &counter("", 11))]);
    for number in 12..15 {
        session.save(".a.comp.tmp", counter("", number));
        let path = |name| session.project.path(name);
        fs::rename(path("shaders/.a.comp.tmp"), path("shaders/a.comp")).unwrap();
        assert!(has_constant(&session.reloaded(), number));
    }
    session.assert_quiet();
}

#[test]
fn the_old_file_may_be_moved_away_or_removed_first() {
    let mut session = Session::with(&[("a.comp", &counter("", 11))]);
    let file = session.project.path("shaders/a.comp");
    fs::rename(&file, file.with_extension("comp~")).unwrap();
    session.save("a.comp", counter("", 12));
    assert!(has_constant(&session.reloaded_in_the_end(), 12));

    fs::remove_file(&file).unwrap();
    assert!(session.failed().contains("there is no file"));
    session.save("a.comp", counter("", 13));
    assert!(has_constant(&session.reloaded_in_the_end(), 13));
}

/// The header is valid at every step, so a watcher that looked too early would give other code.
#[test]
#[cfg(target_os = "linux")]
fn a_file_is_not_read_between_its_truncation_and_its_close() {
    use std::io::Write;
    let shader = counter("#include \"n.glsl\"\n#ifndef N\n#define N 5\n#endif", "N");
    let mut session = Session::with(&[("a.comp", &shader), ("n.glsl", "#define N 11")]);
    for number in 1200..1220 {
        let mut file = fs::File::create(session.project.path("shaders/n.glsl")).unwrap();
        for byte in format!("#define N {number}").bytes() {
            std::thread::yield_now();
            file.write_all(&[byte]).unwrap();
        }
        drop(file);
        assert!(has_constant(&session.reloaded(), number));
    }
}

#[test]
fn a_writer_that_keeps_the_file_open_is_not_waited_for_for_ever() {
    use std::io::Write;
    let mut session = Session::with(&[("a.comp", &counter("", 11))]);
    let mut file = fs::File::create(session.project.path("shaders/a.comp")).unwrap();
    file.write_all(counter("", 12).as_bytes()).unwrap();
    file.sync_all().unwrap();
    assert!(has_constant(&session.reloaded_in_the_end(), 12));
}

#[test]
fn the_last_of_a_burst_of_saves_always_arrives() {
    let mut session = Session::with(&[("a.comp", &counter("", 11))]);
    let mut random = fastrand::Rng::with_seed(5);
    for last in 100..110 {
        for _ in 0..random.usize(..30) {
            let text = counter("", random.u32(..50));
            session.save("a.comp", &text[..text.len() - random.usize(..2) * 20]);
        }
        session.save("a.comp", counter("", last));
        while !has_constant(&session.reloaded_in_the_end(), last) {}
        session.assert_quiet();
    }
}

#[test]
fn the_whole_folder_may_be_replaced() {
    let mut session = Session::with(&[("deep/a.comp", &counter("", 11))]);
    let folder = session.project.path("shaders");
    fs::remove_dir_all(&folder).unwrap();
    session.save("deep/a.comp", counter("", 12));
    assert!(has_constant(&session.reloaded_in_the_end(), 12));

    session.project.write("next/deep/a.comp", counter("", 13));
    fs::rename(&folder, session.project.path("old")).unwrap();
    fs::rename(session.project.path("next"), &folder).unwrap();
    assert!(has_constant(&session.reloaded_in_the_end(), 13));
    session.save("deep/a.comp", counter("", 14));
    assert!(has_constant(&session.reloaded_in_the_end(), 14));
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_to_wherever_it_now_leads() {
    let project = crate::common::Project::with(&[("a.comp", &counter("#include \"n.glsl\"", "N"))]);
    let elsewhere = crate::common::Project::with(&[
        ("one.glsl", "#define N 11"),
        ("b/two.glsl", "#define N 13"),
    ]);
    let link = project.path("shaders/n.glsl");
    std::os::unix::fs::symlink(elsewhere.path("shaders/one.glsl"), &link).unwrap();
    let mut session = Session::configured(project, |build| build);
    elsewhere.write("shaders/one.glsl", "#define N 12");
    assert!(has_constant(&session.reloaded(), 12));

    fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink(elsewhere.path("shaders/b/two.glsl"), &link).unwrap();
    assert!(has_constant(&session.reloaded_in_the_end(), 13));
    fs::remove_file(elsewhere.path("shaders/b/two.glsl")).unwrap();
    assert!(session.failed().contains("cannot find"));
    elsewhere.write("shaders/b/two.glsl", "#define N 14");
    assert!(has_constant(&session.reloaded(), 14));
}
