//! Draws the picture again whenever a shader is saved.

use crate::gpu::Gpu;
use crate::scene::Scene;
use crate::{OUTPUT, passes, picture, shaders};
use shaderbind::reload::{Outcome, Watcher};
use std::collections::HashMap;
use std::error::Error;
use std::time::Duration;

/// Runs until the process is ended.
pub fn run(gpu: &Gpu, scene: &Scene) -> Result<(), Box<dyn Error>> {
    // `cargo run` sets this. `env!` would do too, but would put the path into the binary.
    #[allow(clippy::disallowed_methods)]
    let package = std::env::var_os("CARGO_MANIFEST_DIR").ok_or("start this with `cargo run`")?;
    let mut watcher = Watcher::new(package)?;
    let mut paths = HashMap::new();
    for shader in shaders::ALL {
        paths.insert(watcher.watch(shader.recipe)?, shader.path);
    }
    println!("Watching example-project/shaders. Edit one, or press Ctrl+C to stop.");

    let mut reloaded = HashMap::new();
    loop {
        let mut is_changed = false;
        for event in watcher.wait(Duration::MAX) {
            println!("{event}");
            // After any other outcome, the last good version of that shader stays.
            if let Outcome::Reloaded(code) = event.outcome {
                reloaded.insert(paths[&event.id], code.spirv);
                is_changed = true;
            }
        }
        if is_changed {
            let pixels = passes::draw(gpu, scene, &|shader| {
                reloaded.get(shader.path).map_or(shader.spirv, Vec::as_slice)
            })?;
            picture::save(OUTPUT, &pixels)?;
            println!("Drew {OUTPUT} again.");
        }
    }
}
