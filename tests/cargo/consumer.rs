//! A crate that calls shaderbind from its build script, and prints the shaders that it got.

#![allow(dead_code, clippy::disallowed_methods)]

use crate::common::{repository, succeeded};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::SystemTime;

/// It starts from an empty `OUT_DIR`, whatever an earlier test run left there, and logs each run.
const SCRIPT: &str = r#"
fn main() {
    use std::{env, fs, io::Write};
    let out_dir = env::var("OUT_DIR").unwrap();
    if !fs::exists(".runs").unwrap() {
        fs::remove_dir_all(&out_dir).and_then(|()| fs::create_dir(&out_dir)).unwrap();
    }
    let mut runs = fs::File::options().create(true).append(true).open(".runs").unwrap();
    let line = format!("{out_dir}\t{}\n", env::current_exe().unwrap().display());
    _ = runs.write_all(line.as_bytes());
    let mut build = shaderbind::Build::new();
    SETTERS;
    build.compile();
}
"#;

const MAIN: &str = r#"
mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }
fn main() {
    let show = |shader: &&shaders::Shader| format!("{}={}", shader.path, shader.workgroup_size.unwrap_or_default()[0]);
    let mut all: Vec<_> = shaders::ALL.iter().map(show).collect();
    all.sort();
    print!("{}", all.join(" "));
}
"#;

/// The same profile as the tests', so that the compiler's C++ is not built a second time.
const MANIFEST: &str = r#"
[workspace]
[profile.dev]
debug = false
[profile.dev.package.glslang-sys]
opt-level = 1
debug = false
"#;

pub struct Consumer {
    name: String,
    root: PathBuf,
    pub target_dir: PathBuf,
}

/// What one `cargo build` did.
pub struct Run {
    pub script_ran: bool,
    /// The names of the shaders that a compiler was run for.
    pub compiled: String,
    /// What the program prints: the path and the workgroup width of each shader.
    pub shaders: String,
    pub stderr: String,
}

/// A compute shader that can be told by `name` in its binary.
pub fn shader(name: &str, includes: &str, width: &str) -> String {
    format!(
        "#version 450\n{includes}\nlayout(local_size_x = {width}) in;\nint name_{name}_;\nvoid main() {{}}\n"
    )
}

impl Consumer {
    /// A consumer with the compiler of this test run. `setters` are statements on `build`.
    pub fn new(name: &str, setters: &str) -> Self {
        let feature = if cfg!(feature = "shaderc") { "\"shaderc\"" } else { "\"glslang\"" };
        Self::with_features(name, feature, setters)
    }

    pub fn with_features(name: &str, features: &str, setters: &str) -> Self {
        let temporary = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let name = format!("consumer-{name}");
        let root = temporary.join(&name);
        let _ = fs::remove_dir_all(&root);
        let consumer = Self { name, root, target_dir: temporary.parent().unwrap().into() };
        let manifest = format!(
            "[package]\nname = {:?}\nedition = \"2024\"\n[build-dependencies]\n\
             shaderbind = {{ path = {:?}, default-features = false, features = [{features}] }}\n{MANIFEST}",
            consumer.name,
            repository(""),
        );
        consumer.write("Cargo.toml", manifest);
        consumer.write("Cargo.lock", fs::read(repository("Cargo.lock")).unwrap());
        consumer.write("build.rs", SCRIPT.replace("SETTERS", setters));
        consumer.write("src/main.rs", MAIN);
        consumer
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.path(path)).unwrap();
    }

    pub fn cargo(&self) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.args(["build", "--offline", "--color=never", "--target-dir"]).arg(&self.target_dir);
        command
            .current_dir(&self.root)
            .env_remove("SHADERBIND_CACHE")
            .env_remove("SHADERBIND_UPDATE");
        command
    }

    #[track_caller]
    pub fn build(&self) -> Run {
        self.build_with(&mut self.cargo())
    }

    #[track_caller]
    pub fn build_with(&self, cargo: &mut Command) -> Run {
        let (runs, entries) = (self.runs().len(), self.cache());
        let output = cargo.output().unwrap();
        let stderr = text(&output);
        succeeded(output);
        let mut compiled = Vec::new();
        for (path, _) in self.cache().iter().filter(|(path, time)| entries.get(*path) != Some(time))
        {
            let entry = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
            compiled.extend(
                entry
                    .split("name_")
                    .nth(1)
                    .and_then(|rest| rest.split('_').next())
                    .map(String::from),
            );
        }
        compiled.sort();
        let program = Command::new(self.target_dir.join("debug").join(&self.name)).output();
        let shaders = succeeded(program.unwrap());
        Run { script_ran: self.runs().len() > runs, compiled: compiled.join(" "), shaders, stderr }
    }

    /// What Cargo says of a build that must fail.
    #[track_caller]
    pub fn failure(&self, cargo: &mut Command) -> String {
        let output = cargo.output().unwrap();
        assert!(!output.status.success(), "the build passed");
        text(&output)
    }

    #[track_caller]
    pub fn assert_fresh(&self) {
        assert!(!self.build().script_ran, "the script ran with no change");
    }

    pub fn out_dir(&self) -> PathBuf {
        self.runs().swap_remove(0).0
    }

    /// The built script as Cargo would run it, for tests that run it many times or kill it.
    pub fn script(&self, out_dir: &Path) -> Command {
        let mut command = Command::new(&self.runs()[0].1);
        command.current_dir(&self.root).env("CARGO_MANIFEST_DIR", &self.root);
        command.env("OUT_DIR", out_dir).env("NUM_JOBS", "2").env_remove("CARGO_MAKEFLAGS");
        command.env_remove("SHADERBIND_CACHE").env_remove("SHADERBIND_UPDATE");
        command
    }

    /// The `OUT_DIR` and the program of each run of the script.
    fn runs(&self) -> Vec<(PathBuf, PathBuf)> {
        let log = fs::read_to_string(self.path(".runs")).unwrap_or_default();
        let runs = log.lines().filter_map(|line| line.split_once('\t'));
        runs.map(|(out_dir, script)| (out_dir.into(), script.into())).collect()
    }

    /// The entries of the cache, in `OUT_DIR` or in the package's `cache`.
    pub fn cache(&self) -> BTreeMap<PathBuf, SystemTime> {
        let own = self.runs().pop().map(|run| run.0.join("shaders.d/cache"));
        let paths = own.into_iter().chain([self.path("cache")]).flat_map(|dir| files(&dir));
        paths.map(|path| (path.clone(), path.metadata().unwrap().modified().unwrap())).collect()
    }
}

/// Every file below a folder, sorted.
pub fn files(dir: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(dir).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

fn text(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}
