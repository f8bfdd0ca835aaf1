//! Builds the same shaders for each choice of types, with and without bytemuck.

use shaderbind::{Build, Math};

fn main() {
    for (bytemuck, prefix) in [(false, "bare"), (true, "pod")] {
        let build = |name: &str| {
            let mut build = Build::new();
            build.dir("shaders").dir("../cases").exclude("hlsl-*/").exclude("wgsl-*/");
            build.bytemuck(bytemuck).file_name(format!("{prefix}_{name}.rs")).clone()
        };
        build("arrays")
            .derive("*", "serde::Serialize")
            .derive("*", "serde::Deserialize")
            .derive("Cell*", "Eq")
            .derive("Cell*", "Hash")
            .derive("Cell*", "PartialOrd")
            .derive("Cell*", "Ord")
            .compile();
        build("glam").math(Math::Glam).half(true).compile();
        build("nalgebra").math(Math::Nalgebra).compile();
        build("mint").math(Math::Mint).compile();
        build("own")
            .map_type("vec2", "crate::own::Precise", 16, 8)
            .map_type("vec3", "crate::own::Point", 12, 4)
            .map_type("vec4", "crate::own::Color", 16, 16)
            .map_type("mat3x3", "crate::own::Basis", 36, 4)
            .compile();
    }
}
