//! What wgpu would refuse at run time fails the build, with the remedy.

use shaderbind::{Build, Format, Target};

/// Builds the files, which must be fine for Vulkan, and gives what `wgpu(true)` says of them.
#[track_caller]
fn verdict(files: &[(&str, &str)], options: fn(&mut Build) -> &mut Build) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let mut build = Build::new();
    options(build.package_dir(folder.path()).out_dir(folder.path()));
    for (name, text) in files {
        let version = if name.ends_with(".wgsl") { "" } else { "#version 460\n" };
        build.source(name, format!("{version}{text}"));
    }
    build.try_compile().unwrap_or_else(|error| panic!("{error}"));
    let first = build.wgpu(true).try_compile().err().map(|error| error.to_string());
    let cached = build.try_compile().err().map(|error| error.to_string());
    assert_eq!(first, cached);
    first
}

#[track_caller]
fn assert_refused_with(
    files: &[(&str, &str)],
    options: fn(&mut Build) -> &mut Build,
    [cause, remedy]: [&str; 2],
) {
    let message = verdict(files, options).expect("it was not refused");
    let help = message.split_once("help:").map_or("", |(_, help)| help);
    assert!(message.contains(cause) && help.contains(remedy), "{message}");
    assert!(files.iter().any(|(name, _)| message.contains(name)), "{message}");
    assert_eq!(message.matches("wgpu cannot run").count(), 1, "{message}");
}

#[track_caller]
fn assert_refused(name: &str, text: &str, expected: [&str; 2]) {
    assert_refused_with(&[(name, text)], |build| build, expected);
}

#[test]
fn a_combined_image_sampler() {
    let text = "layout(set = 1, binding = 2) uniform sampler2D albedo;\n\
        layout(location = 0) out vec4 color;\n\
        void main() { color = texture(albedo, vec2(0)); }";
    let message = verdict(&[("a.frag", text)], |build| build).unwrap();
    let lines = [
        "error: wgpu cannot run this shader: `albedo` at set 1, binding 2 is a combined image sampler",
        " --> a.frag",
        "  = note: if the shader is not for wgpu, `exclude` it from this build",
        "  = help: declare a `texture2D` and a `sampler` on bindings of their own, and sample with \
         `texture(sampler2D(image, image_sampler), uv)`",
    ];
    assert_eq!(message.trim_end(), lines.join("\n"));
}

#[test]
fn descriptors_that_wgpu_lacks() {
    for (declaration, cause, remedy) in [
        ("input_attachment_index = 0) uniform subpassInput x", "input attachment", "texelFetch"),
        ("set = 0) uniform samplerBuffer x", "texel buffer", "storage buffer"),
        ("r32f) uniform imageBuffer x", "texel buffer", "storage buffer"),
        ("set = 0) writeonly uniform image2D x", "no format", "layout(rgba8)"),
        ("r32f) uniform imageCube x", "cube or multisampled", "image2DArray"),
        ("set = 0) uniform texture1DArray x", "with layers", "2D texture"),
        ("set = 0) writeonly buffer B { int i; } x", "write-only buffer", "drop `writeonly`"),
        ("set = 0) uniform texture2D x[]", "array with no length", "b.count(n)"),
        ("set = 8) uniform sampler x", "past the 8 groups", "from 0"),
    ] {
        let text = format!(
            "#extension GL_EXT_nonuniform_qualifier : require\n\
             layout(binding = 0, {declaration};\nlayout(location = 0) flat in int i;\n\
             void main() {{ {} }}",
            if declaration.ends_with("[]") { "x[i];" } else { "" }
        );
        assert_refused("a.frag", &text, [cause, remedy]);
    }
}

#[test]
fn layouts_that_wgpu_would_misread() {
    for (block, cause, remedy) in [
        ("std140) uniform B { mat2 m; }", "`b.m` is a `mat2` with a stride of 16", "four rows"),
        ("std140) uniform B { mat2 m[2]; }", "`b.m` is a `mat2` with a stride of 16", "four rows"),
        ("row_major) uniform B { mat4x3 m; }", "`b.m` is not square", "majority"),
        ("scalar) buffer B { float f; vec3 v; }", "`b.v` is at offset 4", "std430"),
        ("std430) buffer B { float f[N]; }", "whose length is a specialization", "variants"),
    ] {
        let text = format!(
            "#extension GL_EXT_scalar_block_layout : require\n\
             layout(constant_id = 0) const int N = 2;\n\
             layout(binding = 0, {block} b;\nvoid main() {{}}"
        );
        assert_refused("a.comp", &text, [cause, remedy]);
    }
    let text = "layout(push_constant) uniform B { vec4 v[17]; } b;\nvoid main() {}";
    assert_refused("a.comp", text, ["take 272 bytes", "uniform buffer"]);
}

#[test]
fn code_that_wgpu_cannot_read() {
    let buffer = "layout(binding = 0) buffer B { int i; } b;\n";
    let constant = "layout(constant_id = 0) const int N = 2;\n";
    let text = format!("{buffer}{constant}void main() {{ b.i = N * 2; }}");
    assert_refused("a.comp", &text, ["computes a constant", "not `const`"]);
    let text = "layout(local_size_x_id = 0) in;\nvoid main() {}";
    assert_refused("a.comp", text, ["workgroup size from specialization", "variants"]);
    let text = "layout(binding = 0, r32i) uniform iimage2D x;\n\
        void main() { imageAtomicAdd(x, ivec2(0), 1); }";
    assert_refused("a.comp", text, ["atomic on an image", "WGSL"]);
    let text = "void main() { gl_Position = vec4(gl_BaseVertex); }";
    assert_refused("a.vert", text, ["capability `DrawParameters`", "push constants"]);
    let text = "void main() { gl_FragDepth = gl_ViewportIndex; }";
    assert_refused("a.frag", text, ["capability `MultiViewport`", "do without"]);
    let text = "layout(location = 0) in mat4 model;\nvoid main() { gl_Position = model[0]; }";
    assert_refused("a.vert", text, ["`model` is a `mat4`", "a vector for each column"]);
    let text = "layout(location = 0) out int id;\nvoid main() { gl_Position = vec4(id = 0); }";
    assert_refused("a.vert", text, ["`id` is an integer that is not `flat`", "`flat out`"]);
    let text = "layout(location = 0) in B { float z; } b;\nvoid main() { gl_FragDepth = b.z; }";
    assert_refused("a.frag", text, ["`b.z` is in an input block", "input of its own"]);
}

#[test]
fn the_remedy_for_arithmetic_on_a_constant_works() {
    let text = "layout(binding = 0) buffer B { int i; } b;\n\
        layout(constant_id = 0) const int N = 2;\nvoid main() { int n = N; b.i = n * 2; }";
    assert_eq!(verdict(&[("a.comp", text)], |build| build), None);
}

#[test]
fn options_whose_output_wgpu_cannot_read() {
    let files = [("a.frag", "void main() { discard; }")];
    assert_eq!(verdict(&files, |build| build), None);
    assert_refused_with(&files, |b| b.target(Target::Vulkan1_3), ["`discard`", "Vulkan1_2"]);
    let text = "struct S { int i; };\nlayout(binding = 0) buffer B { S s; } b;\n\
        void main() { S copy = b.s; b.s.i = copy.i + 1; }";
    assert_refused("a.comp", text, ["copies a struct", "Vulkan1_1"]);
    assert_eq!(verdict(&[("a.comp", text)], |b| b.target(Target::Vulkan1_1)), None);
    let files = [("a.comp", "layout(local_size_x_id = 0) in;\nvoid main() {}")];
    assert_refused_with(&files, |b| b.target(Target::Vulkan1_3), ["workgroup size", "variants"]);
}

/// Not every compiler writes a line number before a function, so this module is spelled out.
#[test]
fn line_numbers_outside_functions() {
    let main = u32::from_le_bytes(*b"main");
    let instructions: [(u32, &[u32]); 12] = [
        (17, &[1]),             // OpCapability Shader
        (14, &[0, 1]),          // OpMemoryModel Logical GLSL450
        (15, &[0, 1, main, 0]), // OpEntryPoint Vertex
        (7, &[2, main, 0]),     // OpString
        (5, &[1, main, 0]),     // OpName
        (19, &[3]),             // OpTypeVoid
        (33, &[4, 3]),          // OpTypeFunction
        (8, &[2, 1, 1]),        // OpLine
        (54, &[3, 1, 0, 4]),    // OpFunction
        (248, &[5]),            // OpLabel
        (253, &[]),             // OpReturn
        (56, &[]),              // OpFunctionEnd
    ];
    let mut words = vec![0x0723_0203, 0x0001_0000, 0, 6, 0];
    for (op, operands) in instructions {
        words.push((operands.len() as u32 + 1) << 16 | op);
        words.extend(operands);
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.vert.spv"), bytemuck::cast_slice(&words)).unwrap();
    let mut build = Build::new();
    build.package_dir(folder.path()).out_dir(folder.path().join("out")).file("a.vert.spv");
    let message = build.wgpu(true).try_compile().unwrap_err().to_string();
    assert!(message.contains("line numbers") && message.contains("debug_info(false)"), "{message}");
}

#[test]
fn what_only_naga_knows() {
    let text = "void main() { gl_Position = vec4(0); gl_CullDistance[0] = 1; }";
    assert_refused("a.vert", text, ["naga, which reads shaders for wgpu, says", "WGSL"]);
}

#[test]
fn stages_that_wgpu_lacks() {
    let text = "layout(points) in;\nlayout(points, max_vertices = 1) out;\nvoid main() {}";
    assert_refused("a.geom", text, ["no geometry stage", "compute shader"]);
    let text = "#extension GL_EXT_ray_tracing : require\nvoid main() {}";
    assert_refused("a.rgen", text, ["ray generation stage takes only WGSL", "WGSL"]);
}

#[test]
fn stages_that_disagree() {
    let refused = |vertex: &str, fragment: &str, expected| {
        assert_refused_with(&[("a.vert", vertex), ("a.frag", fragment)], |build| build, expected);
    };
    let reader = "layout(binding = 0) readonly buffer B { vec4 v; } b;\n";
    let writer = "layout(binding = 0) buffer B { vec4 v; } b;\nvoid main() { b.v = vec4(1); }";
    let vertex = format!("{reader}void main() {{ gl_Position = b.v; }}");
    refused(&vertex, writer, ["read-only in one stage and writable in another", "same access"]);
    let unused = format!("{reader}void main() {{ gl_Position = vec4(0); }}");
    assert_eq!(verdict(&[("a.vert", &unused), ("a.frag", writer)], |build| build), None);

    refused(
        "layout(binding = 0, r32f) readonly uniform image2D x;\n\
         void main() { gl_Position = imageLoad(x, ivec2(0)); }",
        "layout(binding = 0, rgba8) readonly uniform image2D x;\n\
         void main() { gl_FragDepth = imageLoad(x, ivec2(0)).r; }",
        ["two types", "one format"],
    );
    let vertex = "layout(location = 0) out vec4 v;\nvoid main() { gl_Position = v = vec4(0); }";
    let body = "void main() { gl_FragDepth = v.x; }";
    let fragment = format!("layout(location = 0) flat in vec4 v;\n{body}");
    refused(vertex, &fragment, ["is `flat`, and the vertex shader's output is `smooth`", "alike"]);
    let fragment = format!("layout(location = 0) in vec2 v;\n{body}");
    refused(vertex, &fragment, ["is a `vec2`, and the vertex shader gives a `vec4`", "alike"]);
}

#[test]
fn options_that_wgpu_cannot_follow() {
    let text = "layout(location = 0) in vec3 n;\nvoid main() { gl_Position = n.xyzz; }";
    let expected = ["`n` has the format `R8G8B8_SNORM`", "1, 2 or 4"];
    assert_refused_with(
        &[("a.vert", text)],
        |b| b.vertex_format("n", Format::R8G8B8_SNORM),
        expected,
    );

    let text = "@group(0) @binding(0) var ids: texture_2d<u32>;\n\
        @group(0) @binding(1) var s: sampler;\n\
        @compute @workgroup_size(1) fn main() { _ = textureGather(0, ids, s, vec2f()); }";
    let files = [("a.wgsl", text)];
    let expected = ["`ids` at set 0, binding 0 is an integer", "drop `filtering(true)`"];
    assert_refused_with(&files, |b| b.binding("ids", |b| b.filtering(true)), expected);
    let expected = ["`s` at set 0, binding 1 filters a texture that cannot", "sampler of its own"];
    assert_refused_with(&files, |b| b.binding("s", |b| b.filtering(true)), expected);
}

#[test]
fn bindings_that_cannot_be_together() {
    let text = "layout(binding = 0) uniform B { int i; } b;\n\
        layout(binding = 1) uniform texture2D tiles[2];\nvoid main() {}";
    assert_refused("a.comp", text, ["`tiles` at set 0, binding 1 is an array", "set of its own"]);
    let text = "layout(binding = 0) buffer A { int i; } a;\n\
        layout(binding = 0) buffer B { float f; } b;\nvoid main() { b.f = a.i; }";
    assert_refused("a.comp", text, ["shares its binding with `a`", "binding of its own"]);
}
