//! What the fuzz targets share.

use shaderbind::Build;
use std::path::{Path, PathBuf};

/// The package that this process builds again and again. The last input's output stays in `out`.
pub fn package() -> PathBuf {
    std::env::temp_dir().join(format!("shaderbind-fuzz-{}", std::process::id()))
}

/// Runs a build with the code generation that the low bits of `choice` ask for. It may pass or
/// fail, but not panic or hang, and neither may the rendering of its error.
pub fn run(build: &mut Build, package: &Path, choice: u8) {
    let is_on = |bit: u8| choice >> bit & 1 == 1;
    build.ash(is_on(0)).wgpu(is_on(1)).bytemuck(is_on(2)).half(is_on(3));
    if is_on(4) {
        build.math(shaderbind::Math::Glam);
    }
    if let Err(error) = build.package_dir(package).out_dir(package.join("out")).try_compile() {
        assert!(error.to_string().contains("error"));
    }
}
