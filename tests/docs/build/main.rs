//! Generates the code that the pages speak of, and turns their examples into functions.

#![allow(clippy::disallowed_methods)]

#[path = "../src/markdown.rs"]
mod markdown;

use markdown::Page;
use shaderbind::{Build, Variants};
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

/// The line of a frame that an example takes the place of.
const SLOT: &str = "// The example.";

fn main() {
    // The examples of the README and of the crate's docs include the default file themselves.
    Build::new().dir("shaders/readme").compile();
    build("ash").dir("shaders/readme").ash(true).compile();
    build("wgpu")
        .file("../wgpu/shaders/wgsl/sum.wgsl")
        .wgpu(true)
        .binding("step", |b| b.dynamic())
        .compile();
    build("reload").file("shaders/sky.frag").reload(true).compile();
    build("migrating").file("shaders/sprite.wgsl").wgpu(true).compile();
    let axes = Variants::new()
        .values("QUALITY", [("low", 4), ("high", 16)])
        .flag("FOG")
        .filter(|variant| !variant.flag("FOG") || variant.value("QUALITY") == "high");
    build("variants").file("shaders/variants/mesh.frag").variants("mesh.frag", axes).compile();

    for path in ["frames", "../../README.md", "../../docs", "../../src/lib.rs"] {
        println!("cargo::rerun-if-changed={path}");
    }
    let mut code = String::new();
    // `tests/math` runs the examples of `types.md`, beside the shader that they show.
    for page in markdown::pages().iter().filter(|page| !page.path.ends_with("types.md")) {
        write_examples(&mut code, page);
    }
    write_examples(&mut code, &crate_docs());
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("examples.rs"), code).unwrap();
}

fn build(page: &str) -> Build {
    Build::new().file_name(format!("{page}.rs")).clone()
}

/// The docs at the top of `src/lib.rs`, as a reader sees them. Their hidden lines keep rustdoc from
/// compiling what needs generated code.
fn crate_docs() -> Page {
    let Page { path, text } = Page::read(Path::new("../../src/lib.rs"));
    let lines = text.lines().map_while(|line| line.strip_prefix("//!"));
    let lines = lines.map(|line| line.strip_prefix(' ').unwrap_or(line));
    let shown = lines.map(|line| if line.starts_with("# ") { "" } else { line });
    Page { path, text: shown.collect::<Vec<_>>().join("\n") }
}

/// Adds a function for each example, named for its page and line so that errors point there.
fn write_examples(code: &mut String, page: &Page) {
    let name = page.path.file_stem().unwrap().to_str().unwrap().to_lowercase().replace('-', "_");
    let frame = Path::new("frames").join(format!("{name}.rs"));
    let frame = if frame.exists() { fs::read_to_string(frame).unwrap() } else { SLOT.into() };
    let (before, after) = frame.split_once(SLOT).expect("a frame has a slot");
    for (line, language, text) in page.fences() {
        assert!(!language.is_empty(), "{}:{line}: name the language", page.path.display());
        if language.starts_with("rust") {
            let body = format!("{before}{{\n{text}}}{after}");
            writeln!(code, "fn {name}_line_{line}() -> Fallible {{\n{body}\nOk(())\n}}").unwrap();
        }
    }
}
