// The script that people write by hand: it compiles every shader in turn and embeds the binaries.
// With a `variants.tsv`, it compiles and optimizes what that lists.

use shaderc::{CompileOptions, Compiler, EnvVersion, OptimizationLevel, ShaderKind, TargetEnv};
use std::{env, fs, path::Path};

fn kind(path: &Path) -> Option<ShaderKind> {
    Some(match path.extension()?.to_str()? {
        "vert" => ShaderKind::Vertex,
        "frag" => ShaderKind::Fragment,
        "comp" => ShaderKind::Compute,
        "geom" => ShaderKind::Geometry,
        "tesc" => ShaderKind::TessControl,
        "tese" => ShaderKind::TessEvaluation,
        "mesh" => ShaderKind::Mesh,
        "task" => ShaderKind::Task,
        "rgen" => ShaderKind::RayGeneration,
        "rchit" => ShaderKind::ClosestHit,
        "rahit" => ShaderKind::AnyHit,
        "rmiss" => ShaderKind::Miss,
        "rint" => ShaderKind::Intersection,
        "rcall" => ShaderKind::Callable,
        _ => return None,
    })
}

fn main() {
    println!("cargo:rerun-if-changed=shaders");
    let out = env::var("OUT_DIR").unwrap();
    let list = fs::read_to_string("variants.tsv").ok();
    let rows: Vec<String> = match &list {
        Some(list) => list.lines().map(|row| format!("shaders/{row}")).collect(),
        None => {
            let entries = walkdir::WalkDir::new("shaders").sort_by_file_name().into_iter();
            entries.map(|entry| entry.unwrap().path().display().to_string()).collect()
        }
    };
    let compiler = Compiler::new().unwrap();
    let mut code = String::new();
    for (i, row) in rows.iter().enumerate() {
        let mut cells = row.split('\t');
        let path = cells.next().unwrap();
        let Some(kind) = kind(Path::new(path)) else { continue };
        let mut options = CompileOptions::new().unwrap();
        options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_2 as u32);
        if list.is_some() {
            options.set_optimization_level(OptimizationLevel::Performance);
        }
        for (name, value) in cells.skip(1).filter_map(|define| define.split_once('=')) {
            options.add_macro_definition(name, Some(value));
        }
        options.set_include_callback(|name, _, from, _| {
            let path = Path::new(from).with_file_name("").join(name);
            let content = fs::read_to_string(&path).map_err(|error| error.to_string())?;
            Ok(shaderc::ResolvedInclude { resolved_name: path.display().to_string(), content })
        });
        let text = fs::read_to_string(path).unwrap();
        let binary = compiler.compile_into_spirv(&text, kind, path, "main", Some(&options)).unwrap();
        fs::write(format!("{out}/{i}.spv"), binary.as_binary_u8()).unwrap();
        code += &format!("#[allow(dead_code)] pub const S{i}: &[u8] = include_bytes!(\"{i}.spv\");\n");
    }
    fs::write(format!("{out}/shaders.rs"), code).unwrap();
}
