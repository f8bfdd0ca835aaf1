//! Finds shaders in a folder, and makes them up where none is given.

use std::fs;
use std::path::{Path, PathBuf};

/// Each stage's extension, and its name in vulkano-shaders.
pub const STAGES: [(&str, &str); 14] = [
    ("vert", "vertex"),
    ("frag", "fragment"),
    ("comp", "compute"),
    ("geom", "geometry"),
    ("tesc", "tess_ctrl"),
    ("tese", "tess_eval"),
    ("mesh", "mesh"),
    ("task", "task"),
    ("rgen", "raygen"),
    ("rchit", "closesthit"),
    ("rahit", "anyhit"),
    ("rmiss", "miss"),
    ("rint", "intersection"),
    ("rcall", "callable"),
];

/// The files below `folder`, relative to it and sorted.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|entry| entry.path().strip_prefix(folder).unwrap().into()).collect()
}

/// The GLSL shaders below `folder`, each with its stage's name in vulkano-shaders.
pub fn stages(folder: &Path) -> Vec<(PathBuf, &'static str)> {
    let stage =
        |file: &Path| STAGES.iter().find(|stage| file.extension() == Some(stage.0.as_ref()));
    files(folder).into_iter().filter_map(|file| stage(&file).map(|stage| (file, stage.1))).collect()
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

/// A folder with exactly these files.
pub fn folder(root: &Path, files: impl IntoIterator<Item = (String, String)>) -> PathBuf {
    _ = fs::remove_dir_all(root);
    files.into_iter().for_each(|(path, text)| write(&root.join(path), text));
    root.into()
}

/// Members for the `n`th struct, which no other has.
fn members(n: usize, spell: impl Fn(usize, &str) -> String) -> String {
    let mut rng = fastrand::Rng::with_seed(n as u64);
    (0..rng.usize(2..7)).map(|i| spell(rng.usize(..4), &format!("m{n}_{i}"))).collect()
}

/// Pairs of stages that share a camera, where each pair has a material of its own.
pub fn glsl(root: &Path, count: usize) -> PathBuf {
    let header =
        "layout(set = 0, binding = 0) uniform Camera { mat4 view_proj; vec3 eye; } camera;\n";
    let shaders = (0..count).map(|i| {
        let (n, head) = (i / 2, "#version 450\n#include \"../camera.glsl\"");
        let members = members(n, |ty, name| format!("{} {name}; ", ["float", "vec3", "vec4", "mat4"][ty]));
        let (stage, rest) = match i % 2 {
            0 => ("vert", format!(
                "layout(location = 0) in vec3 position; layout(location = 1) in vec3 normal;
                layout(location = 0) out vec3 facing;
                void main() {{ facing = normal * {n}.0; gl_Position = camera.view_proj * vec4(position, 1.0); }}"
            )),
            _ => ("frag", format!(
                "layout(set = 1, binding = 0) uniform Material {{ vec4 tint; {members}}} material;
                layout(set = 1, binding = 1) uniform sampler2D albedo;
                layout(location = 0) in vec3 facing; layout(location = 0) out vec4 color;
                void main() {{
                    vec3 half_way = normalize(normalize(camera.eye) + vec3(0.0, 1.0, 0.0));
                    float shine = pow(max(dot(normalize(facing), half_way), 0.0), {n}.0);
                    color = texture(albedo, facing.xy) * material.tint + shine;
                }}"
            )),
        };
        (format!("group{}/pass{n}.{stage}", n / 4), format!("{head}\n{rest}\n"))
    });
    folder(root, shaders.chain([("camera.glsl".into(), header.into())]))
}

pub fn wgsl(root: &Path, count: usize) -> PathBuf {
    let shaders = (0..count).map(|n| {
        let members = members(n, |ty, name| format!("{name}: {}, ", ["f32", "vec3f", "vec4f", "mat4x4f"][ty]));
        let text = format!(
            "struct Params {{ view_proj: mat4x4f, {members}}}
            @group(0) @binding(0) var<uniform> params: Params;
            @group(0) @binding(1) var albedo: texture_2d<f32>;
            @group(0) @binding(2) var smooth_sampler: sampler;
            @vertex fn place(@location(0) at: vec3f) -> @builtin(position) vec4f {{ return params.view_proj * vec4(at, 1.0); }}
            @fragment fn paint(@builtin(position) at: vec4f) -> @location(0) vec4f {{
                return textureSample(albedo, smooth_sampler, at.xy * {n}.0);
            }}\n"
        );
        (format!("pass{n}.wgsl"), text)
    });
    folder(root, shaders)
}

/// Compute shaders that are both HLSL and Slang, as files with this extension.
pub fn hlsl(root: &Path, count: usize, extension: &str) -> PathBuf {
    let shaders = (0..count).map(|n| {
        let members = members(n, |ty, name| {
            format!("{} {name}; ", ["float", "float3", "float4", "float4x4"][ty])
        });
        let text = format!(
            "struct Item {{ float4 tint; {members}}};
            RWStructuredBuffer<Item> items : register(u0);
            [numthreads(64, 1, 1)]
            void main(uint3 id : SV_DispatchThreadID) {{ items[id.x].tint *= {n}.5; }}\n"
        );
        (format!("pass{n}.comp.{extension}"), text)
    });
    folder(root, shaders)
}

/// Twenty kernels with fifty variants each, and their list.
pub fn variants(root: &Path) -> (PathBuf, PathBuf) {
    let header = "layout(binding = 0) buffer Data { vec4 data[]; };
        vec4 step_of(vec4 v, uint i) { return fma(v, data[i], sin(v.yzwx)); }\n";
    let kernels = (0..20).map(|n| {
        let text = format!(
            "#version 450\n#extension GL_EXT_control_flow_attributes : require\n#include \"data.glsl\"
            void main() {{
                vec4 sum = vec4({n});
                [[unroll]] for (uint i = 0; i < STEPS; i++) sum += step_of(sum, gl_GlobalInvocationID.x + i);
                data[gl_GlobalInvocationID.x] = sum;
            }}\n"
        );
        (format!("kernel{n}.comp"), text)
    });
    let shaders =
        folder(&root.join("shaders"), kernels.chain([("data.glsl".into(), header.into())]));
    let rows = (0..1000).map(|i| {
        format!("kernel{}.comp\tsteps{steps}\tSTEPS={steps}\n", i / 50, steps = i % 50 + 1)
    });
    write(&root.join("variants.tsv"), rows.collect::<String>());
    (shaders, root.join("variants.tsv"))
}

/// One shader whose block has this many members.
pub fn wide_block(root: &Path, members: usize) -> PathBuf {
    let members: String =
        (0..members).map(|i| format!("{} m{i};\n", ["vec2", "vec3", "mat3"][i % 3])).collect();
    let text = format!(
        "#version 450\nlayout(binding = 0) buffer Wide {{ {members} }} wide;\nvoid main() {{}}\n"
    );
    folder(root, [("wide.comp".into(), text)])
}

/// One shader whose SPIR-V has about this many megabytes.
pub fn long_shader(root: &Path, megabytes: usize) -> PathBuf {
    let lines: String = (0..megabytes * 6800)
        .map(|i| format!("v[{}] = v[{}] * v[7] + 1.0;\n", i % 90, i % 70))
        .collect();
    let text = format!(
        "#version 450\nlayout(binding = 0) buffer Data {{ vec4 v[]; }};\nvoid main() {{\n{lines}}}\n"
    );
    folder(root, [("long.comp".into(), text)])
}
