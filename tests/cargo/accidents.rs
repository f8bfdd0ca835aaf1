//! Builds that are killed, that race, that find a damaged cache, or that run out of room.

use crate::common::succeeded;
use crate::consumer::{Consumer, files, shader};
use std::fs;
use std::process::Stdio;
use std::time::Instant;

const SHADERS: usize = 24;

fn consumer(name: &str, setters: &str) -> Consumer {
    let consumer = Consumer::new(name, setters);
    for index in 0..SHADERS {
        let text = shader(&format!("s{index}"), "#include \"n.h\"", &format!("N + {index}"));
        consumer.write(&format!("shaders/s{index:02}.comp"), text);
    }
    consumer.write("shaders/n.h", "#define N 1");
    consumer
}

fn expected(n: usize) -> String {
    (0..SHADERS)
        .map(|index| format!("s{index:02}.comp={}", n + index))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn after_a_kill_at_any_point_the_next_build_is_right() {
    let consumer = consumer("killed", r#"build.dir("shaders").prebuilt("prebuilt")"#);
    consumer.build();
    let mut script = consumer.script(&consumer.out_dir());
    script.env("SHADERBIND_UPDATE", "1").stdout(Stdio::null());
    consumer.write("shaders/n.h", "#define N 2");
    let start = Instant::now();
    succeeded(script.output().unwrap());
    let (whole_run, mut random) = (start.elapsed(), fastrand::Rng::with_seed(7));

    for n in 3..15 {
        consumer.write("shaders/n.h", format!("#define N {n}"));
        let mut child = script.spawn().unwrap();
        // The writing is in the last part.
        std::thread::sleep(whole_run.mul_f32(0.5 + 0.6 * random.f32()));
        child.kill().unwrap();
        child.wait().unwrap();

        let index = fs::read_to_string(consumer.path("prebuilt/shaderbind.index")).unwrap();
        let modules: Vec<_> = index.split(' ').filter(|word| word.ends_with(".spv")).collect();
        assert_eq!(modules.len(), SHADERS);
        assert!(modules.iter().all(|name| consumer.path(&format!("prebuilt/{name}")).exists()));
        if n % 4 == 0 {
            assert_eq!(consumer.build().shaders, expected(n));
        }
    }
    succeeded(script.output().unwrap());
    assert_eq!(files(&consumer.path("prebuilt")).len(), SHADERS + 1);
}

#[test]
fn builds_that_share_a_small_cache_at_once_all_get_their_own_result() {
    let setters = r#"build.dir("shaders").cache_dir("cache").cache_limit(8000);
        build.define("OWN", env::var("OWN").unwrap_or("1".into()))"#;
    let consumer = consumer("racing", setters);
    consumer.write("shaders/n.h", "#define N OWN");
    consumer.build();
    let start = |out: &str, own: usize, cache: &str| {
        let mut script = consumer.script(&consumer.path(out));
        script.env("OWN", own.to_string()).env("SHADERBIND_CACHE", cache);
        script.stdout(Stdio::piped()).spawn().unwrap()
    };
    let output = |out: &str| {
        files(&consumer.path(out)).iter().map(|path| fs::read(path).unwrap()).collect::<Vec<_>>()
    };
    let racers: Vec<_> =
        (0..6).map(|index| start(&format!("out{index}"), 2 + index % 2, "cache")).collect();
    for racer in racers {
        assert!(!succeeded(racer.wait_with_output().unwrap()).contains("cargo:warning"));
    }
    for own in 0..2 {
        succeeded(start("alone", 2 + own, &format!("cache{own}")).wait_with_output().unwrap());
        assert!((own..6).step_by(2).all(|index| output(&format!("out{index}")) == output("alone")));
    }
}

#[test]
fn damaged_entries_are_compiled_again() {
    let consumer = consumer("damaged", r#"build.dir("shaders")"#);
    consumer.build();
    for (index, path) in consumer.cache().keys().enumerate() {
        let mut bytes = fs::read(path).unwrap();
        let middle = bytes.len() / 2;
        if index % 2 == 0 {
            bytes.truncate(middle)
        } else {
            bytes[middle] ^= 4
        }
        fs::write(path, bytes).unwrap();
    }
    consumer.write("shaders/n.h", "#define N 1");
    let run = consumer.build();
    assert_eq!((run.compiled.split(' ').count(), run.shaders), (SHADERS, expected(1)));
}

/// The script, with writes that fail as on a full disk once a file has `blocks` of 512 bytes.
#[cfg(unix)]
fn short_of_room(consumer: &Consumer, blocks: u32) -> std::process::Command {
    let script = consumer.script(&consumer.out_dir());
    let mut limited = std::process::Command::new("sh");
    let line = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\"");
    limited.args(["-c", &line]).arg(script.get_program()).current_dir(consumer.path(""));
    for (name, value) in script.get_envs() {
        match value {
            Some(value) => limited.env(name, value),
            None => limited.env_remove(name),
        };
    }
    limited
}

#[test]
#[cfg(unix)]
fn an_update_that_runs_out_of_room_leaves_the_old_folder() {
    let consumer = consumer("full-update", r#"build.dir("shaders").prebuilt("prebuilt")"#);
    consumer.build_with(consumer.cargo().env("SHADERBIND_UPDATE", "1"));
    consumer.write("shaders/n.h", "#define N 100");
    // First there is no room for a module, then none for the index.
    for (blocks, file) in [(0, ".spv`"), (4, "shaderbind.index`")] {
        let output = short_of_room(&consumer, blocks).env("SHADERBIND_UPDATE", "1").output();
        let stderr = String::from_utf8(output.unwrap().stderr).unwrap();
        assert!(stderr.starts_with("error: cannot write `") && stderr.contains(file), "{stderr}");
    }
    consumer.write("shaders/n.h", "#define N 1");
    let run = consumer.build();
    assert!(
        run.shaders == expected(1) && !run.stderr.contains("prebuilt folder"),
        "{}",
        run.stderr
    );
    consumer.build_with(consumer.cargo().env("SHADERBIND_UPDATE", "1"));
    assert_eq!(files(&consumer.path("prebuilt")).len(), SHADERS + 1);
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_reported_and_leaves_nothing_half_written() {
    let consumer = consumer("full", r#"build.dir("shaders")"#);
    consumer.build();
    let (out_dir, before) = (consumer.out_dir(), consumer.cache().len());
    let generated = fs::read(out_dir.join("shaders.rs")).unwrap();
    consumer.write("shaders/n.h", "#define N 2");

    let output = short_of_room(&consumer, 0).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("cache cannot be written"));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: cannot write `"));
    assert_eq!(
        (consumer.cache().len(), fs::read(out_dir.join("shaders.rs")).unwrap()),
        (before, generated)
    );
    assert_eq!(consumer.build().shaders, expected(2));
}

#[test]
fn a_shader_that_never_finishes_is_named() {
    let consumer = Consumer::new("endless", r#"build.dir("shaders")"#);
    let doubling = (1..64).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1));
    let macros = format!("#define M0\n{}M63", doubling.collect::<String>());
    consumer.write("shaders/a.comp", shader("a", &macros, "1"));
    let stderr = consumer.failure(consumer.cargo().env("SHADERBIND_TIMEOUT", "1"));
    assert!(stderr.contains("did not compile within 1 s") && stderr.contains("a.comp"), "{stderr}");
    let stderr = consumer.failure(consumer.cargo().env("SHADERBIND_TIMEOUT", "soon"));
    assert!(stderr.contains("`SHADERBIND_TIMEOUT` is \"soon\""), "{stderr}");
}
