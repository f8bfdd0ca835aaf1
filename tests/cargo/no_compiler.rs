//! A consumer with no features, which has only what was committed.

use crate::common::repository;
use crate::consumer::{Consumer, files};
use std::fs;

#[test]
fn the_committed_folder_builds_from_clean_without_a_c_plus_plus_compiler() {
    let configure = include_str!("../front/fixture/configure.rs");
    let setters = format!(r#"{configure} configure(&mut build).dir(".").exclude("shaders")"#);
    let mut consumer = Consumer::with_features("fixture", "", &setters);
    let fixture = repository("tests/front/fixture");
    for path in files(&fixture) {
        consumer.write(
            path.strip_prefix(&fixture).unwrap().to_str().unwrap(),
            fs::read(&path).unwrap(),
        );
    }
    // `dir(".")` then holds the target folder, which is neither to be searched nor watched.
    consumer.target_dir = consumer.path("target");
    let module = fs::read(&files(&fixture.join("prebuilt"))[0]).unwrap();
    consumer.write("extra/one.spv", &module);

    let run = consumer.build_with(consumer.cargo().env("CXX", "no-such-compiler"));
    assert!(run.shaders.ends_with(" fill.comp=32 fill.comp=8 flat.wgsl=0"), "{}", run.shaders);
    consumer.assert_fresh();
    consumer.write("extra/two.spv", &module);
    assert_eq!(consumer.build().shaders.split(' ').count(), 5);

    consumer.write("include/tile.glsl", "const uint TILE = 4;");
    let stderr = consumer.failure(&mut consumer.cargo());
    assert!(
        stderr.contains("tile.glsl") && stderr.contains("SHADERBIND_UPDATE=1 cargo build"),
        "{stderr}"
    );
}
