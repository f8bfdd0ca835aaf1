//! From the text of a prebuilt index to the generated Rust.

#![no_main]

#[allow(dead_code)]
#[path = "../../src/digest.rs"]
mod digest;

use shaderbind::Build;
use std::fs;
use std::path::Path;

include!("../../tests/front/fixture/configure.rs");

/// The words of notes and constants.
const WORDS: &str = "struct buffer immediates comparison external access format override workgroup \
    vector matrix array float uint double float16_t bool read write read_write required default \
    unknown x y z - 0 1 2 3 4 Sprite sprite screen bias self u32 f32[1] 0x7fc00000 */ \" é";

libfuzzer_sys::fuzz_target!(init: copy_packages(), |bytes: &[u8]| {
    let package = shaderbind_fuzz::package();
    let index = sealed(&String::from_utf8_lossy(bytes));
    fs::write(package.join("prebuilt/shaderbind.index"), index).unwrap();
    shaderbind_fuzz::run(configure(&mut Build::new()), &package, bytes.len() as u8);
});

// A change to what an entry was compiled from only makes it stale, so most go to what it gave.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], len: usize, max_len: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let text = String::from_utf8_lossy(&bytes[..len]).into_owned();
    let mut lines: Vec<Vec<&str>> = text.lines().map(|line| line.split(' ').collect()).collect();
    let is_result = |line: &[&str]| line.contains(&"note") || line.contains(&"constant");
    let results: Vec<usize> = (0..lines.len()).filter(|&at| is_result(&lines[at])).collect();
    let Some(at) = random.choice(results).filter(|_| random.u8(..4) > 0) else {
        return libfuzzer_sys::fuzzer_mutate(bytes, len, max_len);
    };
    let number = (u32::MAX >> random.u32(..32)).wrapping_add(random.u32(..2)).to_string();
    let word = match random.bool() {
        true => number.as_str(),
        false => random.choice(WORDS.split(' ').collect::<Vec<_>>()).unwrap(),
    };
    let place = random.usize(..lines[at].len());
    match random.u8(..5) {
        0 => lines.insert(at, lines[at].clone()),
        1 => lines[at].insert(place, word),
        2 => drop(lines[at].remove(place)),
        _ => lines[at][place] = word,
    }
    let text: String = lines.iter().map(|line| line.join(" ") + "\n").collect();
    let len = text.len().min(max_len);
    bytes[..len].copy_from_slice(&text.as_bytes()[..len]);
    len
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
