//! Watches every shader, and prints a line for each that has new words.

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

use shaderbind::reload::{Outcome, Watcher};

fn main() {
    let mut watcher = Watcher::new(".").unwrap();
    for shader in shaders::ALL {
        watcher.watch(shader.recipe).unwrap();
    }
    println!("watching");
    loop {
        for event in watcher.wait(std::time::Duration::MAX) {
            assert!(matches!(event.outcome, Outcome::Reloaded(_)), "{event}");
            println!("{}", event.name);
        }
    }
}
