//! A crate that uses shaders, built by Cargo with its default profiles.

use crate::measure::{Sample, time};
use crate::{Bench, corpus};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::atomic::{AtomicU32, Ordering};

pub const INCLUDE: &str = r#"mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }"#;

pub struct Consumer {
    pub root: PathBuf,
    pub target: PathBuf,
    /// What `main.rs` has besides `main`.
    pub items: String,
}

/// The line of a manifest for this checkout, with only these features.
pub fn shaderbind(features: &[&str]) -> String {
    let path = env!("CARGO_MANIFEST_DIR");
    format!("shaderbind = {{ path = {path:?}, default-features = false, features = {features:?} }}")
}

/// A number that no edit has used.
fn fresh_number() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Consumer {
    /// `dependencies` is the rest of the manifest. The crate has a copy of `shaders`.
    pub fn new(
        bench: &Bench,
        name: &str,
        dependencies: &str,
        script: &str,
        shaders: &Path,
    ) -> Self {
        eprintln!("setting up {name}");
        let root = bench.scratch.join(name);
        _ = fs::remove_dir_all(root.join("shaders"));
        for file in corpus::files(shaders) {
            corpus::write(
                &root.join("shaders").join(&file),
                fs::read(shaders.join(&file)).unwrap(),
            );
        }
        let package = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n[workspace]");
        corpus::write(&root.join("Cargo.toml"), format!("{package}\n{dependencies}\n"));
        corpus::write(&root.join("build.rs"), script);
        Self { root, target: bench.scratch.join("target"), items: INCLUDE.into() }
    }

    /// A consumer whose script is `Build::new().dir("shaders")`, then `setters`.
    pub fn ours(
        bench: &Bench,
        name: &str,
        features: &[&str],
        setters: &str,
        shaders: &Path,
    ) -> Self {
        let script = format!(
            "fn main() {{ shaderbind::Build::new().dir(\"shaders\"){setters}.compile(); }}"
        );
        let glue =
            [("ash(true)", "ash = \"0.38\""), ("wgpu(true)", WGPU), ("bytemuck(true)", BYTEMUCK)];
        let glue: Vec<&str> =
            glue.iter().filter(|one| setters.contains(one.0)).map(|one| one.1).collect();
        let dependencies = format!(
            "[dependencies]\n{}\n[build-dependencies]\n{}",
            glue.join("\n"),
            shaderbind(features)
        );
        Self::new(bench, name, &dependencies, &script, shaders)
    }

    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.arg(subcommand).current_dir(&self.root).env("CARGO_TARGET_DIR", &self.target);
        command.env_remove("SHADERBIND_CACHE");
        command
    }

    pub fn edit_rust(&self) {
        let main = format!("{}\nfn main() {{ println!(\"{}\"); }}\n", self.items, fresh_number());
        corpus::write(&self.root.join("src/main.rs"), main);
    }

    /// Puts `line` at the end of a shader, in place of the last such line. `{}` is a new number.
    pub fn edit_shader(&self, file: &Path, line: &str) {
        const MARK: &str = "\n// edited\n";
        let path = self.root.join("shaders").join(file);
        let text = fs::read_to_string(&path).unwrap();
        let original = text.split(MARK).next().unwrap();
        let line = line.replace("{}", &fresh_number().to_string());
        fs::write(path, format!("{original}{MARK}{line}\n")).unwrap();
    }

    /// Builds it, untimed, with Cargo's messages as JSON.
    pub fn try_build(&self) -> (Output, Vec<Value>) {
        self.edit_rust();
        let output = self.cargo("build").arg("--message-format=json").output().unwrap();
        let lines = String::from_utf8_lossy(&output.stdout);
        let messages = lines.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        (output, messages)
    }

    /// Builds it, untimed, and gives its build script.
    pub fn warm(&self) -> Script {
        let (output, messages) = self.try_build();
        let rendered =
            messages.iter().filter_map(|message| message["message"]["rendered"].as_str());
        assert!(
            output.status.success(),
            "{}{}",
            rendered.collect::<String>(),
            String::from_utf8_lossy(&output.stderr)
        );
        let manifest = self.root.join("Cargo.toml");
        let script = messages.iter().find(|message| {
            message["manifest_path"].as_str() == manifest.to_str()
                && message["target"]["kind"][0] == "custom-build"
        });
        let script = Script {
            program: script.unwrap()["filenames"][0].as_str().unwrap().into(),
            root: self.root.clone(),
        };
        script.clear();
        script
    }

    pub fn build(&self) -> Sample {
        time(&mut self.cargo("build"))
    }

    /// A build with nothing built yet, and everything downloaded.
    pub fn first_build(&mut self) -> Sample {
        self.target = self.root.join("fresh-target");
        _ = fs::remove_dir_all(&self.target);
        self.edit_rust();
        time(&mut self.cargo("fetch"));
        self.build()
    }
}

const WGPU: &str =
    r#"wgpu = { version = "31", default-features = false, features = ["std", "wgsl"] }"#;
const BYTEMUCK: &str =
    r#"bytemuck = { version = "1", features = ["derive", "min_const_generics", "must_cast"] }"#;

/// A build script, to be run by itself, with an `OUT_DIR` of its own.
pub struct Script {
    program: PathBuf,
    root: PathBuf,
}

impl Script {
    pub fn out_dir(&self) -> PathBuf {
        self.root.join("out")
    }

    fn clear(&self) {
        _ = fs::remove_dir_all(self.out_dir());
        fs::create_dir_all(self.out_dir()).unwrap();
    }

    pub fn run(&self) -> Sample {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.root).env_remove("SHADERBIND_CACHE");
        command
            .env("CARGO_MANIFEST_DIR", &self.root)
            .env("OUT_DIR", self.out_dir())
            .env("NUM_JOBS", "2");
        time(&mut command)
    }

    pub fn run_cold(&self) -> Sample {
        self.clear();
        self.run()
    }
}
