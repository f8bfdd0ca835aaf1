//! From a save to new words in a running program, beside `cargo build` after the same edit.

use crate::consumer::{Consumer, shaderbind};
use crate::measure::{Sample, median, row, time};
use crate::rows::{NEW_CODE, after_edit, some_shader};
use crate::{Bench, corpus};
use std::env::consts::EXE_EXTENSION;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const SCRIPT: &str =
    r#"fn main() { shaderbind::Build::new().dir("shaders").reload(true).compile(); }"#;

pub fn reload(bench: &Bench) {
    let file = some_shader(&bench.glsl);
    for (compiler, what) in [("glslang", "Save to words"), ("shaderc", "Save to words, `shaderc`")]
    {
        // This one does not link shaderbind, so its build is the quickest that a user can have.
        let plain =
            Consumer::ours(bench, &format!("ours-{compiler}"), &[compiler], "", &bench.glsl);
        plain.warm();
        let build = after_edit(&plain, &file, NEW_CODE, bench.runs, || plain.build());
        row(what, save_to_words(bench, compiler, &file), "`cargo build`", build);
    }
}

/// Timed from outside the program, which watches every shader.
fn save_to_words(bench: &Bench, compiler: &str, file: &Path) -> Sample {
    let name = format!("ours-reload-{compiler}");
    let dependencies = format!(
        "[dependencies]\n{}\n[build-dependencies]\n{}",
        shaderbind(&[compiler, "reload"]),
        shaderbind(&[compiler])
    );
    let ours = Consumer::new(bench, &name, &dependencies, SCRIPT, &bench.glsl);
    corpus::write(&ours.root.join("src/main.rs"), include_str!("scripts/watching.rs"));
    time(&mut ours.cargo("build"));

    let program = ours.target.join("debug").join(name).with_extension(EXE_EXTENSION);
    let mut command = Command::new(program);
    let mut child = command.current_dir(&ours.root).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "watching");
    let mut save = || {
        let start = Instant::now();
        ours.edit_shader(file, NEW_CODE);
        let reloaded = lines.next().expect("the program has ended");
        let seconds = start.elapsed().as_secs_f64();
        assert_eq!(Path::new(&reloaded), file);
        Sample { seconds, megabytes: None }
    };
    // The watcher is warm once it has answered.
    save();
    let sample = median(bench.runs * 4, save);
    child.kill().unwrap();
    child.wait().unwrap();
    sample
}
