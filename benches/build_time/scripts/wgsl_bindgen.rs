// Generates code for each WGSL file, and passes over those that wgsl_bindgen refuses.

use wgsl_bindgen::{RustWgslTypeMap, WgslBindgenOptionBuilder, WgslTypeSerializeStrategy};

fn main() {
    let out = std::env::var("OUT_DIR").unwrap();
    for (i, entry) in walkdir::WalkDir::new("shaders").into_iter().enumerate() {
        let path = entry.unwrap().into_path();
        if path.extension() == Some("wgsl".as_ref()) {
            _ = std::panic::catch_unwind(|| {
                let mut options = WgslBindgenOptionBuilder::default();
                options
                    .workspace_root("shaders")
                    .add_entry_point(path.to_str().unwrap())
                    .serialization_strategy(WgslTypeSerializeStrategy::Bytemuck)
                    .type_map(RustWgslTypeMap)
                    .output(format!("{out}/{i}.rs"));
                options.build().map(|generator| generator.generate().is_ok()).is_ok()
            });
        }
    }
}
