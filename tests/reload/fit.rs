//! Which edits fit the compiled program, and what is said of the others.

use crate::Session;
use crate::common::Project;

/// Makes each edit of `text` by itself. It must give the difference, or reload if that is empty.
#[track_caller]
fn check(session: &mut Session, path: &str, text: &str, edits: &[(&str, &str, &str)]) {
    for (old, new, expected) in edits {
        assert!(text.contains(old), "there is no `{old}`");
        session.save(path, text.replace(old, new));
        if expected.is_empty() {
            session.reloaded();
        } else {
            let differences = session.incompatible();
            assert!(differences.iter().any(|one| one == expected), "{expected}\n{differences:#?}");
        }
    }
}

#[track_caller]
fn check_alone(path: &str, text: &str, edits: &[(&str, &str, &str)]) {
    check(&mut Session::with(&[(path, text)]), path, text, edits);
}

#[test]
fn members() {
    let text = "#version 450
        struct Light { vec3 color; float range; };
        layout(std140, binding = 0) uniform Scene {
            mat4 view; Light lights[4]; float gain; float spare;
        } scene;
        layout(std430, binding = 1) buffer Out { mat2 turn; float values[]; } result;
        void main() { result.values[0] = scene.lights[1].color.x; }";
    #[rustfmt::skip]
    check_alone("a.comp", text, &[
        ("float gain", "int gain", "`Scene.gain` was `float`, now `int`"),
        ("float gain", "float boost", "`Scene.gain` is now `Scene.boost`"),
        ("float gain; float spare", "float spare; float gain", "`Scene.gain` was at 128, now 132"),
        ("float spare;", "float spare; float more;", "`Scene.more` at 136 is new"),
        ("float range", "uint range", "`Scene.lights[0].range` was `float`, now `uint`"),
        ("float range", "vec4 range", "the stride of `Scene.lights` was 16, now 32"),
        ("lights[4]", "lights[5]", "the length of `Scene.lights` was 4, now 5"),
        ("mat4 view", "layout(row_major) mat4 view", "`Scene.view` was `mat4`, now `row_major mat4`"),
        ("std430", "std140", "the stride of `Out.turn` was 8, now 16"),
        ("values[]", "values[8]", "the length of `Out.values` was unbounded, now 8"),
        ("float spare;", "", ""),
        ("Light ", "Lamp ", ""),
    ]);
}

#[test]
fn bindings() {
    let text = "#version 450
        layout(binding = 0) uniform sampler2D albedo;
        layout(binding = 1) uniform sampler2D spare[2];
        layout(binding = 2, rgba8) uniform writeonly image2D target;
        layout(binding = 3) readonly buffer Data { float x; } data;
        void main() { imageStore(target, ivec2(0), texelFetch(albedo, ivec2(0), 0) * data.x); }";
    #[rustfmt::skip]
    check_alone("a.comp", text, &[
        ("binding = 0", "set = 1, binding = 0", "`albedo` was at set 0, binding 0, now at set 1, binding 0"),
        ("albedo", "normals", "`albedo` at set 0, binding 0 is now `normals`"),
        ("void", "layout(binding = 7) uniform sampler more; void", "`more` at set 0, binding 7 is new to `main`"),
        ("spare[2]", "spare[3]", "the count of `spare` was 2, now 3"),
        ("readonly buffer", "uniform", "the kind of `data` was StorageBuffer, now UniformBuffer"),
        ("readonly buffer", "buffer", "the access of `data` was ReadOnly, now ReadWrite"),
        ("rgba8", "rgba16f", "the image type of `target` was D2 of R8G8B8A8_UNORM, now D2 of R16G16B16A16_SFLOAT"),
        ("sampler2D spare", "isampler2DArray spare", "the image type of `spare` was D2 of float, now D2 array of int"),
        ("layout(binding = 1) uniform sampler2D spare[2];", "", ""),
        ("texelFetch(albedo", "texelFetch(spare[1]", ""),
    ]);
}

#[test]
fn a_layout_for_wgpu_depends_on_how_each_binding_is_used() {
    let text = "#version 450
        layout(binding = 0) uniform texture2D albedo;
        layout(binding = 1) uniform texture2D spare;
        layout(binding = 2) uniform sampler linear;
        layout(binding = 3) buffer Data { vec4 x; };
        void main() { x = texelFetch(sampler2D(albedo, linear), ivec2(0), 0); }";
    let mut session = Session::configured(Project::with(&[("a.comp", text)]), |build| build);
    // The generated code for wgpu needs that crate, so this stands in for a build with it.
    let (recipe, words) = &session.recipes[0];
    session.watcher.watch(Some((&format!("{recipe}\nwgpu\ttrue"), words))).unwrap();
    let expected = "`spare` at set 0, binding 1 was unused, and the layout relies on it";
    check(&mut session, "a.comp", text, &[("(albedo", "(spare", expected)]);
}

#[test]
fn push_constants() {
    let text = "#version 450
        layout(push_constant) uniform Push { layout(offset = 16) float a; float b; } push;
        void main() { gl_Position = vec4(push.a); }";
    #[rustfmt::skip]
    check_alone("a.vert", text, &[
        ("offset = 16", "offset = 0", "the range of the push constants was 16..24, now 0..8"),
        ("float b", "vec2 b", "`Push.b` was at 20, now 24"),
        ("float b;", "", ""),
        (text, "#version 450\nvoid main() {}", ""),
    ]);
    check_alone(
        "a.vert",
        "#version 450\nvoid main() {}",
        &[("#version 450\nvoid main() {}", text, "the push constants `push` are new")],
    );
}

#[test]
fn buffer_references() {
    let text = "#version 450
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Node;
        layout(buffer_reference) buffer Leaf { float weight; uint flags; };
        layout(buffer_reference) buffer Node { Node next; Leaf leaf; };
        layout(buffer_reference) buffer Raw { uint low; uint high; };
        layout(push_constant) uniform Push { Node root; };
        void main() { root.next.leaf.weight = 1.0; Raw(root).low = 1; }";
    #[rustfmt::skip]
    check_alone("a.comp", text, &[
        ("uint flags", "int flags", "`Leaf.flags` was `uint`, now `int`"),
        ("uint low; uint high", "uint high; uint low", "`Raw.low` was at 0, now 4"),
        ("1.0", "2.0", ""),
    ]);
}

#[test]
fn inputs_and_outputs() {
    let vert = "#version 450
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec3 normal;
        layout(location = 0) out vec2 uv;
        void main() { gl_Position = position.xxxx; }";
    let frag = "#version 450
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 color;
        void main() {}";
    let mut session = Session::with(&[("a.vert", vert), ("a.frag", frag)]);
    #[rustfmt::skip]
    check(&mut session, "a.vert", vert, &[
        ("location = 1", "location = 2", "the input `normal` was at location 1, now at location 2"),
        ("vec3 normal", "ivec3 normal", "the input `normal` was `vec3`, now `ivec3`"),
        ("normal", "tangent", "the input `normal` is now `tangent`"),
        ("void", "layout(location = 2) in float w; void", "the input `w` at location 2 is new"),
        ("vec2 uv", "float uv", "the output `uv` was `vec2`, now `float`"),
        ("layout(location = 0) out vec2 uv;", "", "the output `uv` at location 0 is gone"),
        ("layout(location = 1) in vec3 normal;", "", ""),
        ("vec2 uv;", "vec2 st; layout(location = 1) out float more;", ""),
    ]);
    #[rustfmt::skip]
    check(&mut session, "a.frag", frag, &[
        ("void", "layout(location = 1) in float more; void", "the input `more` at location 1 is new"),
        ("vec2 uv", "vec3 uv", "the input `uv` was `vec2`, now `vec3`"),
        ("void", "layout(location = 1) out vec4 glow; void", "the output `glow` at location 1 is new"),
        ("vec4 color", "uvec4 color", "the output `color` was `vec4`, now `uvec4`"),
        ("layout(location = 0) in vec2 uv;", "", ""),
    ]);
}

#[test]
fn constants_workgroups_and_the_device() {
    let text = "#version 450
        #extension GL_KHR_shader_subgroup_ballot : enable
        #define TILE 8
        layout(local_size_x = 64) in;
        layout(constant_id = 1) const int STEPS = 4;
        layout(binding = 0) buffer Data { float x; };
        shared float cache[64];
        void main() { cache[0] = x * STEPS; x = cache[1]; }";
    let project = Project::with(&[("a.comp", text)]);
    let mut session = Session::configured(project, |build| build.constant("TILE"));
    #[rustfmt::skip]
    check(&mut session, "a.comp", text, &[
        ("TILE 8", "TILE 16", "the constant `TILE` was `int(8)`, now `int(16)`"),
        ("x = 64", "x = 32", "the workgroup size was [64, 1, 1], now [32, 1, 1]"),
        ("x = 64", "x = 64, local_size_x_id = 5", "`local_size_x_id` was none, now 5"),
        ("id = 1", "id = 2", "the id of the specialization constant `STEPS` was 1, now 2"),
        ("STEPS = 4", "STEPS = 5", "the specialization constant `STEPS` was `int(4)`, now `int(5)`"),
        ("layout(constant_id = 1)", "", "the specialization constant `STEPS` is gone"),
        ("STEPS", "PASSES", "the specialization constant `PASSES` is new"),
        ("cache[64]", "cache[8192]", "shared memory was 256 bytes, now 32768, which a device may not have"),
        ("cache[1]", "float(double(x) / 3.0lf)", "the device now needs the feature `shaderFloat64`"),
        ("cache[1]", "subgroupBroadcastFirst(x)",
            "the device now needs `VK_SUBGROUP_FEATURE_BALLOT_BIT` in `subgroupSupportedOperations`"),
        ("cache[64]", "cache[128]", ""),
    ]);
}

#[test]
fn a_wide_block_gives_a_short_list() {
    let members: String = (0..2000).map(|i| format!("float m{i};")).collect();
    let text =
        format!("#version 450\nlayout(binding = 0) buffer B {{ {members} }};\nvoid main() {{}}");
    let mut session = Session::with(&[("a.comp", &text)]);
    session.replace("a.comp", "float m0;", "float first; float m0;");
    assert_eq!(session.incompatible().len(), 20);
}

/// Whatever is done to the members, the shader reloads just if each that is left is as it was.
#[test]
fn random_edits_of_a_block_pass_just_if_no_member_is_new_or_changed() {
    const TYPES: [&str; 6] = ["float", "uint", "vec2", "vec3", "mat2", "float[2]"];
    let shader = |members: &[(usize, usize)], round: usize| {
        let list: String = members.iter().map(|(ty, i)| format!("{} m{i};", TYPES[*ty])).collect();
        crate::counter(&format!("layout(binding = 1) buffer B {{ {list} }};"), round)
    };
    let layout = |text: &str| {
        let compiled = shaderbind::Compiler::new().compile_source("a.comp", text).unwrap();
        match &compiled.reflection().entry_points[0].bindings[1].contents {
            Some(shaderbind::ir::Type::Struct(block)) => block.members.clone(),
            other => panic!("{other:?}"),
        }
    };
    let mut random = fastrand::Rng::with_seed(6);
    let original: Vec<_> = (0..5).map(|i| (random.usize(..6), i)).collect();
    let built = layout(&shader(&original, 0));
    let mut session = Session::with(&[("a.comp", &shader(&original, 0))]);
    for round in 1..40 {
        let (mut members, at) = (original.clone(), random.usize(..5));
        match random.u8(..4) {
            0 => _ = members.remove(at),
            1 => members.swap(at, random.usize(..5)),
            2 => members[at].0 = random.usize(..6),
            _ => members.insert(at, (random.usize(..6), 9)),
        }
        let text = shader(&members, round);
        session.save("a.comp", &text);
        if layout(&text).iter().all(|member| built.contains(member)) {
            session.reloaded();
        } else {
            session.incompatible();
            session.save("a.comp", shader(&original, round));
            session.reloaded();
        }
    }
}
