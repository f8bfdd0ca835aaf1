//! Text from shaders and paths stays text.

use crate::{Project, built, compute};
use std::fs;

const HOSTILE: [&str; 8] = [
    "\"; compile_error!(\"x\"); \"",
    "*/ compile_error!(); /*",
    "a\ncompile_error!();",
    "a\rb\u{202e}c\u{2066}",
    "```\n[broken](link) <b>",
    "\ncargo:rustc-cfg=x",
    "{} \\",
    "r#",
];

#[test]
fn names_in_a_binary_cannot_break_out() {
    let holder = |role: &str| format!("{role:x<40}");
    let [block, member, variable, constant] =
        ["block", "member", "variable", "constant"].map(holder);
    let source = compute(&format!(
        "layout(binding = 0) buffer {block} {{ mat3 {member}; uint rest[]; }} {variable};
        layout(constant_id = 0) const int {constant} = 1;"
    ));
    let compiled = built(&[("a.comp", &source)]);
    let embedded = fs::read_dir(compiled.path("out/shaders.d/embedded")).unwrap().next().unwrap();
    let binary = fs::read(embedded.unwrap().path()).unwrap();

    let project = Project::with(&[]);
    let mut body = String::new();
    for (i, text) in HOSTILE.iter().enumerate() {
        let (name, mut bytes) = (text.to_string() + &"_".repeat(40 - text.len()), binary.clone());
        for holder in [&block, &member, &variable, &constant] {
            let at = bytes.windows(40).position(|window| window == holder.as_bytes()).unwrap();
            bytes[at..at + 40].copy_from_slice(name.as_bytes());
        }
        project.write(&format!("shaders/s{i}.comp.spv"), bytes);
        body += &format!("assert_eq!(shaders::s{i}::comp::SHADER.bindings[0].name, {name:?});\n");
    }
    project.build().dir("shaders").try_compile().unwrap();
    project.run(&body);
}

#[test]
#[cfg(unix)]
fn a_path_cannot_break_out() {
    let name = "a \"b\" *`\n{c}.comp";
    let shown =
        built(&[(name, &compute(""))]).run("print!(\"{}\", shaders::a_b_c::comp::SHADER.path);");
    assert_eq!(shown, name);
}
