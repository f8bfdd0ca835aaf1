//! From the bytes of `.spv` files to the generated Rust.

#![no_main]

use shaderbind::Build;
use std::fs;

const MAGIC: [u8; 4] = 0x0723_0203_u32.to_le_bytes();
/// A byte of the header's word for the generator, which means nothing to a reader.
const CHOICE: usize = 9;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let package = shaderbind_fuzz::package();
    fs::create_dir_all(&package).unwrap();

    // A second magic number starts a second module, which is linked with the first.
    let second = (4..bytes.len()).step_by(4).find(|&at| bytes[at..].starts_with(&MAGIC));
    let modules = match second {
        Some(at) => vec![("a.vert.spv", &bytes[..at]), ("a.frag.spv", &bytes[at..])],
        None => vec![("a.spv", bytes)],
    };
    let mut build = Build::new();
    for (name, module) in modules {
        fs::write(package.join(name), module).unwrap();
        build.file(name);
    }
    shaderbind_fuzz::run(&mut build, &package, bytes.get(CHOICE).copied().unwrap_or(0));
});
