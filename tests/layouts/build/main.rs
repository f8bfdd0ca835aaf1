//! Makes random shaders, builds them, and writes the Rust that goes through their types by name.
//!
//! `LAYOUT_BLOCKS` is the number of blocks in each language, and `LAYOUT_SEED` chooses them.
//! Nothing here computes an offset, a stride or a size.

#![allow(clippy::disallowed_methods)]

mod glsl;
mod hlsl;
mod model;
mod random;
mod rust;
mod wgsl;

use model::Language;
use std::path::PathBuf;
use std::{env, fs};

const BLOCKS_PER_SHADER: u64 = 8;

fn variable(name: &str) -> Option<String> {
    println!("cargo:rerun-if-env-changed={name}");
    env::var(name).ok()
}

fn main() {
    let number = |name, default| variable(name).map_or(default, |text| text.parse().expect(name));
    let (count, seed) = (number("LAYOUT_BLOCKS", 200), number("LAYOUT_SEED", 1));
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let languages = [
        (Language::Glsl, cfg!(any(feature = "glslang", feature = "hlsl"))),
        (Language::Wgsl, cfg!(feature = "wgsl")),
        (Language::Hlsl, cfg!(feature = "hlsl")),
        (Language::Slang, cfg!(feature = "slang")),
    ];

    let mut build = shaderbind::Build::new();
    let mut shaders = Vec::new();
    for (language, _) in languages.into_iter().filter(|(_, is_on)| *is_on) {
        let mut rng = fastrand::Rng::with_seed(seed);
        for _ in 0..u64::div_ceil(count, BLOCKS_PER_SHADER) {
            let shader = random::shader(shaders.len(), language, BLOCKS_PER_SHADER, rng.fork());
            let text = match language {
                Language::Glsl => glsl::text(&shader),
                Language::Wgsl => wgsl::text(&shader),
                Language::Hlsl | Language::Slang => hlsl::text(&shader),
            };
            // A copy to read when a test fails.
            fs::write(out.join(shader.file_name()), &text).unwrap();
            build.source(shader.file_name(), text);
            shaders.push(shader);
        }
    }
    if cfg!(feature = "glam") {
        build.math(shaderbind::Math::Glam);
    }
    build.bytemuck(cfg!(feature = "bytemuck")).compile();

    let generated = fs::read_to_string(out.join("shaders.rs")).unwrap();
    fs::write(out.join("trips.rs"), rust::text(&shaders, &generated)).unwrap();
}
