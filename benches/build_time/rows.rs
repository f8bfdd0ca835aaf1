//! What is compared with what.

use crate::consumer::{Consumer, shaderbind};
use crate::measure::{Sample, lone_row, median, row, time};
use crate::{Bench, corpus};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Instant;

/// An edit that changes a shader's binary, as most do, and not what the host sees of it.
pub const NEW_CODE: &str = "float edited = {}.0;";
/// An edit that changes the generated types.
const NEW_INTERFACE: &str = "layout(constant_id = 99) const int EDITED_{} = 1;";

/// The shader in the middle of the folder.
pub fn some_shader(folder: &Path) -> PathBuf {
    let stages = corpus::stages(folder);
    stages[stages.len() / 2].0.clone()
}

fn plain_loop(bench: &Bench, name: &str, features: &str, shaders: &Path) -> Consumer {
    let shaderc = format!("shaderc = {{ version = \"0.10\", features = [{features}] }}");
    let dependencies = format!("[build-dependencies]\nwalkdir = \"2\"\n{shaderc}");
    Consumer::new(bench, name, &dependencies, include_str!("scripts/plain_loop.rs"), shaders)
}

/// One macro for each shader that vulkano-shaders takes, and one of those shaders.
fn vulkano(bench: &Bench) -> (Consumer, PathBuf) {
    let dependencies = "[dependencies]\nvulkano = \"0.35\"\nvulkano-shaders = \"0.35\"";
    let mut peer = Consumer::new(bench, "vulkano-peer", dependencies, "fn main() {}", &bench.glsl);
    let mut stages = corpus::stages(&bench.glsl);
    loop {
        let macros = stages.iter().enumerate().map(|(i, (file, stage))| {
            let (path, versions) = (Path::new("shaders").join(file), r#"vulkan_version: "1.2", spirv_version: "1.5""#);
            format!("mod s{i} {{ vulkano_shaders::shader! {{ ty: {stage:?}, path: {path:?}, {versions} }} }}\n")
        });
        peer.items = macros.collect();
        let (output, messages) = peer.try_build();
        if output.status.success() {
            return (peer, stages[stages.len() / 2].0.clone());
        }
        let errors = messages
            .iter()
            .map(|message| &message["message"])
            .filter(|message| message["level"] == "error");
        let refused: Vec<u64> =
            errors.filter_map(|error| error["spans"][0]["line_start"].as_u64()).collect();
        assert!(!refused.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        eprintln!("leaving out what vulkano-shaders refuses: lines {refused:?}");
        stages = (1..)
            .zip(stages)
            .filter(|(line, _)| !refused.contains(line))
            .map(|(_, stage)| stage)
            .collect();
    }
}

fn after_rust_edit(consumer: &Consumer, runs: usize) -> Sample {
    median(runs, || {
        consumer.edit_rust();
        consumer.build()
    })
}

pub fn after_edit(
    consumer: &Consumer,
    file: &Path,
    line: &str,
    runs: usize,
    then: impl Fn() -> Sample,
) -> Sample {
    median(runs, || {
        consumer.edit_shader(file, line);
        then()
    })
}

/// `cargo build` after an edit.
pub fn edits(bench: &Bench) {
    let (peer, file) = vulkano(bench);
    let (few, runs) = (bench.runs.min(3), bench.runs);
    let rust_edit = after_rust_edit(&peer, few);
    let shader_edit = after_edit(&peer, &file, NEW_CODE, few, || peer.build());
    let untyped = plain_loop(bench, "plain-loop", "", &bench.glsl);
    untyped.warm();

    let ours = Consumer::ours(bench, "ours-glslang", &["glslang"], "", &bench.glsl);
    ours.warm();
    let sample = after_rust_edit(&ours, runs);
    row("Edit Rust", sample, "vulkano-shaders", rust_edit);
    row("Edit Rust", sample, "floor: no types", after_rust_edit(&untyped, runs));
    let ash = Consumer::ours(bench, "ours-ash", &["glslang"], ".ash(true)", &bench.glsl);
    ash.warm();
    row("Edit Rust, `ash(true)`", after_rust_edit(&ash, runs), "vulkano-shaders", rust_edit);
    for (what, line) in [("Edit a shader", NEW_CODE), ("Edit a shader's interface", NEW_INTERFACE)]
    {
        row(
            what,
            after_edit(&ours, &file, line, runs, || ours.build()),
            "vulkano-shaders",
            shader_edit,
        );
    }

    let ours = Consumer::ours(bench, "ours-shaderc", &["shaderc"], "", &bench.glsl);
    ours.warm();
    let [ours, untyped] =
        [ours, untyped].map(|one| after_edit(&one, &file, NEW_CODE, runs, || one.build()));
    row("Edit a shader, `shaderc`", ours, "plain loop", untyped);
}

/// One process per shader, on all cores.
fn glslc(bench: &Bench) -> Sample {
    let queue = Mutex::new(corpus::stages(&bench.glsl).into_iter().enumerate());
    let next = || queue.lock().unwrap().next();
    let work = || {
        let samples = std::iter::from_fn(next).map(|(i, (file, _))| {
            let mut command = Command::new("glslc");
            command.arg("--target-env=vulkan1.2").arg(bench.glsl.join(file));
            time(command.arg("-o").arg(bench.scratch.join(format!("glslc-{}.spv", i % 64))))
        });
        samples.filter_map(|sample| sample.megabytes).max()
    };
    let start = Instant::now();
    let megabytes = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().unwrap().get();
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().filter_map(|worker| worker.join().unwrap()).max()
    });
    Sample { seconds: start.elapsed().as_secs_f64(), megabytes }
}

/// The build script by itself.
pub fn scripts(bench: &Bench) {
    let (file, runs) = (some_shader(&bench.glsl), bench.runs);
    let untyped = plain_loop(bench, "plain-loop", "", &bench.glsl).warm();
    let (glslc, untyped) = (median(runs.min(3), || glslc(bench)), median(runs, || untyped.run()));
    let script = Consumer::ours(bench, "ours-glslang", &["glslang"], "", &bench.glsl).warm();
    row("Script, cold", median(runs, || script.run_cold()), "glslc", glslc);

    let ours = Consumer::ours(bench, "ours-shaderc", &["shaderc"], "", &bench.glsl);
    let script = ours.warm();
    row("Script, cold, `shaderc`", median(runs, || script.run_cold()), "glslc", glslc);
    row("Script, all cached", median(runs, || script.run()), "plain loop", untyped);
    let edited = after_edit(&ours, &file, NEW_CODE, runs, || script.run());
    row("Script, a shader edited, `shaderc`", edited, "plain loop", untyped);
}

/// The build script by itself, on optimized variants.
pub fn variants(bench: &Bench) {
    let (shaders, list) = &bench.variants;
    let list = fs::read_to_string(list).unwrap();
    let dependencies = format!("[build-dependencies]\n{}", shaderbind(&["shaderc"]));
    let ours = Consumer::new(
        bench,
        "ours-variants",
        &dependencies,
        include_str!("scripts/variants.rs"),
        shaders,
    );
    let peer = plain_loop(bench, "plain-variants", "", shaders);
    // Cargo is to build the scripts, and not to spend minutes on running them.
    let scripts = [&ours, &peer].map(|consumer| {
        corpus::write(&consumer.root.join("variants.tsv"), list.lines().next().unwrap());
        let script = consumer.warm();
        corpus::write(&consumer.root.join("variants.tsv"), &list);
        script
    });
    let [script, untyped] = scripts;
    let untyped = untyped.run();
    let count = list.lines().count();
    row(&format!("Script, {count} variants, cold"), script.run_cold(), "plain loop", untyped);

    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    list.lines().for_each(|row| *counts.entry(row.split('\t').next().unwrap()).or_default() += 1);
    let texts: Vec<String> =
        counts.keys().map(|file| fs::read_to_string(shaders.join(file)).unwrap()).collect();
    let includers = |header: &PathBuf| {
        texts.iter().filter(|text| text.contains(&format!("{header:?}"))).count()
    };
    let header = corpus::files(shaders).into_iter().max_by_key(includers).unwrap();
    let edited = after_edit(&ours, &header, "// {}", 1, || script.run());
    row(&format!("Script, a comment in `{}`", header.display()), edited, "plain loop", untyped);

    let mean = count / counts.len();
    let (file, own) = counts.iter().min_by_key(|(_, own)| own.abs_diff(mean)).unwrap();
    let edited = after_edit(&ours, file.as_ref(), NEW_CODE, bench.runs, || script.run());
    row(&format!("Script, `{file}` edited ({own} variants)"), edited, "plain loop", untyped);
}

/// The build script by itself, on WGSL.
pub fn wgsl(bench: &Bench) {
    let folder = &bench.wgsl;
    let script = |mut consumer: Consumer| {
        consumer.items.clear();
        let script = consumer.warm();
        median(bench.runs, || script.run_cold())
    };
    let ours = script(Consumer::ours(bench, "ours-wgsl", &["wgsl"], ".wgpu(true)", folder));
    for (name, version, text) in [
        ("wgsl_bindgen", "0.23", include_str!("scripts/wgsl_bindgen.rs")),
        ("wgsl_to_wgpu", "0.19", include_str!("scripts/wgsl_to_wgpu.rs")),
    ] {
        let dependencies = format!("[build-dependencies]\nwalkdir = \"2\"\n{name} = \"{version}\"");
        let peer =
            script(Consumer::new(bench, &format!("{name}-peer"), &dependencies, text, folder));
        row(&format!("Script, {} WGSL files, cold", corpus::files(folder).len()), ours, name, peer);
    }
}

/// Small and large inputs, with `shaderc`.
pub fn scale(bench: &Bench) {
    let at = |name: &str| bench.scratch.join(name);
    for (what, folder, setters) in [
        ("3 shaders", corpus::glsl(&at("few"), 3), ""),
        ("350 shaders", corpus::glsl(&at("some"), 350), ""),
        ("350 shaders, `bytemuck(true)`", at("some"), ".bytemuck(true)"),
        ("3,500 shaders", corpus::glsl(&at("many"), 3500), ""),
        ("3,500 shaders, `ash(true)`", at("many"), ".ash(true)"),
        ("A block of 2,000 members", corpus::wide_block(&at("wide"), 2000), ""),
        ("A 5 MB module", corpus::long_shader(&at("long"), 5), ""),
        ("A 5 MB module, `bytemuck(true)`", at("long"), ".bytemuck(true)"),
    ] {
        let (file, runs) = (some_shader(&folder), bench.runs.min(3));
        let ours = Consumer::ours(bench, "ours-scale", &["shaderc"], setters, &folder);
        let script = ours.warm();
        lone_row(&format!("{what}: script, cold"), median(runs, || script.run_cold()));
        lone_row(&format!("{what}: edit Rust"), after_rust_edit(&ours, runs));
        lone_row(
            &format!("{what}: edit a shader"),
            after_edit(&ours, &file, NEW_CODE, runs, || ours.build()),
        );
    }
}

/// Small and large folders of the other languages. Slang has fewer, as each starts a process.
pub fn languages(bench: &Bench) {
    let folder = bench.scratch.join("language");
    for (language, feature, setters, counts) in [
        ("wgsl", "wgsl", ".wgpu(true)", [3, 350, 3500]),
        ("hlsl", "shaderc", "", [3, 350, 3500]),
        ("slang", "shaderc", "", [3, 35, 350]),
    ] {
        for count in counts {
            let folder = match language {
                "wgsl" => corpus::wgsl(&folder, count),
                _ => corpus::hlsl(&folder, count, language),
            };
            let file = corpus::files(&folder).remove(0);
            let ours = Consumer::ours(bench, "ours-language", &[feature], setters, &folder);
            let (script, what) = (ours.warm(), format!("{count} `.{language}` files"));
            let runs = bench.runs.min(3);
            lone_row(&format!("{what}: script, cold"), script.run_cold());
            lone_row(&format!("{what}: edit Rust"), after_rust_edit(&ours, runs));
            lone_row(
                &format!("{what}: edit a shader"),
                after_edit(&ours, &file, "// {}", runs, || ours.build()),
            );
        }
    }
}

/// `cargo build` with nothing built yet.
pub fn first_build(bench: &Bench) {
    let (compiled, prebuilt) = our_first_builds(bench);
    lone_row("First build", compiled);
    lone_row("First build, `prebuilt` and no features", prebuilt);
}

/// The same, beside a build of shaderc's C++, which takes about ten minutes and needs cmake.
pub fn shaderc_from_source(bench: &Bench) {
    let (compiled, prebuilt) = our_first_builds(bench);
    let few = bench.scratch.join("few");
    let peer = plain_loop(bench, "plain-from-source", "\"build-from-source\"", &few).first_build();
    row("First build", compiled, "shaderc from source", peer);
    row("First build, `prebuilt` and no features", prebuilt, "shaderc from source", peer);
}

fn our_first_builds(bench: &Bench) -> (Sample, Sample) {
    let few = corpus::glsl(&bench.scratch.join("few"), 3);
    let setters = ".prebuilt(\"prebuilt\")";
    let mut ours = Consumer::ours(bench, "ours-first", &["glslang"], "", &few);
    let compiled = ours.first_build();
    let updater = Consumer {
        target: ours.target,
        ..Consumer::ours(bench, "ours-first", &["glslang"], setters, &few)
    };
    time(updater.cargo("build").env("SHADERBIND_UPDATE", "1"));
    let mut library = Consumer::ours(bench, "ours-first", &[], setters, &few);
    (compiled, median(bench.runs.min(3), || library.first_build()))
}
