//! Compiles the shaders, and says what they cannot say themselves.

use shaderbind::{Build, Format, Limits};

fn main() {
    Build::new()
        .dir("shaders")
        .ash(true)
        .limits(Limits::VULKAN_1_0)
        .shared_set("frame", 0, ["scene/*"])
        .instance_buffer("Instance", ["placement", "tint"])
        .vertex_format("tint", Format::R8G8B8A8_UNORM)
        .reload(cfg!(feature = "watch"))
        .compile();
}
