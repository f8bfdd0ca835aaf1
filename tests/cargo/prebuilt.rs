//! Writing a prebuilt folder.

use crate::consumer::{Consumer, Run, files, shader};
use std::fs;
use std::process::Command;

fn updating(consumer: &Consumer) -> Command {
    let mut cargo = consumer.cargo();
    cargo.env("SHADERBIND_UPDATE", "1");
    cargo
}

fn update(consumer: &Consumer) -> Run {
    consumer.build_with(&mut updating(consumer))
}

fn folder(consumer: &Consumer) -> Vec<(String, Vec<u8>)> {
    let name = |path: &std::path::Path| path.file_name().unwrap().to_str().unwrap().into();
    files(&consumer.path("shaders/built"))
        .iter()
        .map(|path| (name(path), fs::read(path).unwrap()))
        .collect()
}

#[test]
fn only_an_update_writes_the_folder_and_it_removes_only_its_own_files() {
    let setters = r#"build.dir("shaders").prebuilt("shaders/built")"#;
    let consumer = Consumer::new("update", setters);
    consumer.write("shaders/a.comp", shader("a", "#include \"n.h\"", "N"));
    consumer.write("shaders/b.comp", shader("b", "", "1"));
    consumer.write("shaders/n.h", "#define N 2");
    assert!(consumer.build().stderr.contains("has not been written yet"));
    assert_eq!(folder(&consumer), []);
    consumer.assert_fresh();

    assert!(!update(&consumer).stderr.contains("prebuilt folder"));
    let first = folder(&consumer);
    assert_eq!(first.len(), 3);
    assert!(!String::from_utf8_lossy(&first[2].1).contains("consumer-update"));
    assert!(!consumer.build().stderr.contains("prebuilt folder"));
    consumer.assert_fresh();

    consumer.write("shaders/n.h", "#define N 3");
    let stale = consumer.build();
    assert_eq!(stale.shaders, "a.comp=3 b.comp=1");
    assert!(stale.stderr.contains("before this file changed"), "{}", stale.stderr);
    consumer.write("shaders/b.comp", "broken");
    consumer.failure(&mut updating(&consumer));
    assert_eq!(folder(&consumer), first);

    let foreign = ["README.md", "mine.spv", "0123456789abcdef0123456789abcdef.spv"];
    foreign.iter().for_each(|name| consumer.write(&format!("shaders/built/{name}"), "the user's"));
    consumer.remove("shaders/b.comp");
    update(&consumer);
    let second = folder(&consumer);
    assert_eq!(second.len(), 2 + foreign.len());
    assert!(first.iter().all(|file| !second.contains(file)));

    let user = Consumer::with_features("update-user", "", setters);
    for path in files(&consumer.path("shaders")) {
        user.write(
            path.strip_prefix(consumer.path("")).unwrap().to_str().unwrap(),
            fs::read(&path).unwrap(),
        );
    }
    assert_eq!(user.build().shaders, "a.comp=3");
}

#[test]
fn an_update_spares_a_published_package_and_an_index_of_someone_else() {
    let consumer = Consumer::new("spared", r#"build.dir("shaders").prebuilt("shaders/built")"#);
    consumer.write("shaders/a.comp", shader("a", "", "1"));
    consumer.write("shaders/built/shaderbind.index", "my notes");
    let before = folder(&consumer);
    assert!(
        consumer.failure(&mut updating(&consumer)).contains("not an index that shaderbind wrote")
    );
    assert_eq!(folder(&consumer), before);

    consumer.remove("shaders/built/shaderbind.index");
    consumer.write("Cargo.toml.orig", "");
    update(&consumer);
    assert_eq!(folder(&consumer), []);
}

#[test]
#[cfg(feature = "wgsl")]
fn wgsl_with_overrides_set_and_unset_needs_no_compiler() {
    let setters = r#"build.dir("shaders").prebuilt("built").override_value("width", 4)"#;
    let text = "override width = 1u; override unset: u32;
        @compute @workgroup_size(width, unset) fn main() {}
        @compute @workgroup_size(width) fn other() {}";
    let (author, user) = (
        Consumer::with_features("overrides", "\"wgsl\"", setters),
        Consumer::with_features("overrides-user", "", setters),
    );
    author.write("shaders/a.wgsl", text);
    user.write("shaders/a.wgsl", text);
    let shaders = update(&author).shaders;
    assert!(shaders.contains("a.wgsl=4"), "{shaders}");
    fs::rename(author.path("built"), user.path("built")).unwrap();
    assert_eq!(user.build().shaders, shaders);
}
