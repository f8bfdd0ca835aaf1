//! From the bytes of `.spv` files to the generated Rust.

#![no_main]

use shaderbind::Build;
use std::fs;

const MAGIC: [u8; 4] = 0x0723_0203_u32.to_le_bytes();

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
    shaderbind_fuzz::run(&mut build, &package, (bytes.len() / 4) as u8);
});

// libFuzzer's own mutations mostly cut across words, and the reader stops at the first such place.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], len: usize, max_len: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let (words, _) = bytes[..len].as_chunks_mut::<4>();
    if words.len() < 8 || random.u8(..4) == 0 {
        return libfuzzer_sys::fuzzer_mutate(bytes, len, max_len);
    }
    let word = |index: usize| u32::from_le_bytes(words[index]);
    let at = random.usize(5..words.len());
    let new = match random.u8(..5) {
        0 => word(at) ^ 1 << random.u32(..32),
        1 => word(at).wrapping_add_signed(random.i32(-4..5)),
        2 => word(random.usize(..words.len())),
        3 => random.u32(..=word(3)),
        _ => u32::MAX >> random.u32(..32) << random.u32(..5),
    };
    words[at] = new.to_le_bytes();
    len
});
