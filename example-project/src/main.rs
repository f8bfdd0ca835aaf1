//! Shows the layouts that shaderbind generated, then draws a scene with them to `scene.png`.

mod gpu;
mod layouts;
mod math;
mod memory;
mod meshes;
mod passes;
mod picture;
mod scene;
#[cfg(feature = "watch")]
mod watch;

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

use gpu::Gpu;
use scene::Scene;
use std::error::Error;

const OUTPUT: &str = "scene.png";

fn main() -> Result<(), Box<dyn Error>> {
    let is_watching = std::env::args().any(|argument| argument == "--watch");
    if is_watching && !cfg!(feature = "watch") {
        eprintln!("To watch, run: cargo run -p example-project --features watch -- --watch");
        std::process::exit(2);
    }
    let scene = Scene::new();
    layouts::show(&scene);

    let gpu = match Gpu::new(passes::PIPELINES) {
        Ok(gpu) => gpu,
        Err(reason) => {
            println!("Nothing is drawn, since that takes a Vulkan 1.3 driver: {reason}.");
            println!("Install the one for your GPU, or Mesa's lavapipe, which needs no GPU:");
            println!("    sudo apt install mesa-vulkan-drivers    # Debian, Ubuntu");
            println!("    sudo dnf install mesa-vulkan-drivers    # Fedora");
            return Ok(());
        }
    };
    let pixels = passes::draw(&gpu, &scene, &|shader| shader.spirv)?;
    picture::save(OUTPUT, &pixels)?;
    println!("Drew {OUTPUT} on {}.", gpu.name);
    #[cfg(feature = "watch")]
    if is_watching {
        watch::run(&gpu, &scene)?;
    }
    Ok(())
}
