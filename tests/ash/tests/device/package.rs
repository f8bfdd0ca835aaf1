//! A package that a test writes, with generated code, and builds with Cargo.

use shaderbind::Build;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const LIBRARY: &str = "//! A consumer.\n\
    #![warn(missing_docs, missing_debug_implementations, unsafe_code, clippy::pedantic)]\n\
    /// The shaders.\npub mod shaders { include!(\"../out/shaders.rs\"); }\n";

pub struct Package {
    root: PathBuf,
}

impl Package {
    /// A library whose module `shaders` has what `build` generates with `ash(true)`.
    pub fn new(name: &str, edition: &str, build: &mut Build) -> Self {
        let tests = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let package = Self { root: Path::new(env!("CARGO_TARGET_TMPDIR")).join("ash").join(name) };
        _ = fs::remove_dir_all(&package.root);
        let manifest = format!(
            "[package]\nname = {name:?}\nedition = {edition:?}\n[workspace]\n[profile.dev]\ndebug = false\n\
             [dependencies]\nash = '0.38'\ngpu-harness.path = {:?}\n\
             bytemuck = {{ version = '1', features = ['derive', 'min_const_generics'] }}\n",
            tests.join("gpu")
        );
        package.write("Cargo.toml", &manifest);
        package.write("Cargo.lock", &fs::read_to_string(tests.join("../Cargo.lock")).unwrap());
        package.write("src/lib.rs", LIBRARY);
        build.package_dir(&package.root).out_dir(package.root.join("out")).ash(true);
        build.try_compile().unwrap_or_else(|error| panic!("{error}"));
        package
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn generated(&self) -> String {
        fs::read_to_string(self.root.join("out/shaders.rs")).unwrap()
    }

    /// What the command prints if it succeeds, or else that and its errors.
    pub fn cargo(&self, arguments: &[&str]) -> Result<String, String> {
        let output = Command::new(env!("CARGO"))
            .args(arguments)
            .current_dir(&self.root)
            .env("CARGO_NET_OFFLINE", "true")
            .env("CARGO_TARGET_DIR", self.root.with_file_name("target"))
            .env("RUSTDOCFLAGS", "-Dwarnings")
            .output()
            .unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        if output.status.success() { Ok(out) } else { Err(out + &errors) }
    }

    #[track_caller]
    pub fn assert_no_warnings(&self) {
        for command in [&["clippy", "--", "-Dwarnings"][..], &["doc", "--no-deps", "--lib"]] {
            self.cargo(command).unwrap_or_else(|errors| panic!("{errors}"));
        }
    }
}
