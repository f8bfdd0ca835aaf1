//! A package in a temporary folder, built in this process, and programs that use what it generates.

#![allow(dead_code, clippy::disallowed_methods)]

use shaderbind::Build;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub struct Project {
    root: tempfile::TempDir,
}

impl Project {
    /// A package with these files in its `shaders` folder.
    pub fn with(shaders: &[(&str, &str)]) -> Self {
        let project = Self { root: tempfile::tempdir().unwrap() };
        for (path, text) in shaders {
            project.write(&format!("shaders/{path}"), text);
        }
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// A build that knows the package and where to write, and has no shaders yet.
    pub fn build(&self) -> Build {
        let mut build = Build::new();
        build.package_dir(self.root.path()).out_dir(self.path("out"));
        build
    }

    pub fn generated(&self) -> String {
        fs::read_to_string(self.path("out/shaders.rs")).unwrap()
    }

    /// Compiles `body` as `main`, beside `mod shaders` and with warnings denied, and runs it.
    #[track_caller]
    pub fn run(&self, body: &str) -> String {
        succeeded(self.rustc(body));
        succeeded(Command::new(self.program()).output().unwrap())
    }

    /// The errors of a `main` that must not compile.
    #[track_caller]
    pub fn refused(&self, body: &str) -> String {
        let output = self.rustc(body);
        assert!(!output.status.success(), "it compiled");
        String::from_utf8_lossy(&output.stderr).into()
    }

    /// Checks the generated file as a `no_std` library, in both editions, with `rustc` or with
    /// `clippy-driver`.
    #[track_caller]
    pub fn lint(&self, driver: &str) {
        let library = "//! A consumer.\n#![no_std]\n\
            #![warn(missing_docs, missing_debug_implementations, unsafe_code, clippy::pedantic)]\n\
            /// The shaders.\npub mod shaders { include!(\"out/shaders.rs\"); }";
        self.write("lib.rs", library);
        for edition in ["--edition=2021", "--edition=2024"] {
            let arguments =
                [edition, "-Dwarnings", "--crate-type=lib", "--emit=metadata", "lib.rs"];
            succeeded(
                Command::new(driver)
                    .args(arguments)
                    .current_dir(self.root.path())
                    .output()
                    .unwrap(),
            );
        }
    }

    pub fn program(&self) -> PathBuf {
        self.path("main").with_extension(std::env::consts::EXE_EXTENSION)
    }

    fn rustc(&self, body: &str) -> Output {
        let main =
            format!("mod shaders {{ include!(\"out/shaders.rs\"); }}\nfn main() {{\n{body}\n}}");
        self.write("main.rs", main);
        Command::new("rustc")
            .args(["--edition=2024", "-Dwarnings", "main.rs"])
            .current_dir(self.root.path())
            .output()
            .unwrap()
    }
}

/// The standard output of a command that must succeed.
#[track_caller]
pub fn succeeded(output: Output) -> String {
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{}\n{stdout}\n{stderr}", output.status);
    stdout.into()
}

/// A path within this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
