//! From the text of a prebuilt index to the generated Rust.

#![no_main]

#[allow(dead_code)]
#[path = "../../src/digest.rs"]
mod digest;

use shaderbind::Build;
use std::fs;
use std::path::Path;

include!("../../tests/front/fixture/configure.rs");

libfuzzer_sys::fuzz_target!(init: copy_packages(), |bytes: &[u8]| {
    let package = shaderbind_fuzz::package();
    let index = sealed(&String::from_utf8_lossy(bytes));
    fs::write(package.join("prebuilt/shaderbind.index"), index).unwrap();
    shaderbind_fuzz::run(configure(&mut Build::new()), &package, bytes.len() as u8);
});

/// Makes one package of the two that the tests keep a prebuilt folder for.
fn copy_packages() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests");
    for from in ["front/fixture", "languages/package"] {
        for folder in ["shaders", "include", "prebuilt"] {
            let to = shaderbind_fuzz::package().join(folder);
            fs::create_dir_all(&to).unwrap();
            for file in fs::read_dir(tests.join(from).join(folder)).into_iter().flatten().flatten()
            {
                fs::copy(file.path(), to.join(file.file_name())).unwrap();
            }
        }
    }
}

/// The index with each `check` line made right, since a mutation would seldom get past it.
fn sealed(index: &str) -> String {
    let (mut out, mut start) = (String::new(), 0);
    for line in index.lines().filter(|line| !line.is_empty()) {
        if line.starts_with("shader ") {
            start = out.len();
        }
        if line.starts_with("  check ") {
            out += &format!("  check {:016x}\n", digest::checksum(&out.as_bytes()[start..]));
        } else {
            out.extend([line, "\n"]);
        }
    }
    out
}
