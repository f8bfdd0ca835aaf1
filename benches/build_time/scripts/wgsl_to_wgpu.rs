// Generates code for each WGSL file, and passes over those that wgsl_to_wgpu refuses.

fn main() {
    let out = std::env::var("OUT_DIR").unwrap();
    for (i, entry) in walkdir::WalkDir::new("shaders").into_iter().enumerate() {
        let path = entry.unwrap().into_path();
        if path.extension() == Some("wgsl".as_ref()) {
            let text = std::fs::read_to_string(&path).unwrap();
            let generate = || wgsl_to_wgpu::create_shader_module(&text, path.to_str().unwrap(), Default::default()).ok();
            if let Ok(Some(code)) = std::panic::catch_unwind(generate) {
                std::fs::write(format!("{out}/{i}.rs"), code).unwrap();
            }
        }
    }
}
