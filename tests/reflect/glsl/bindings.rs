//! Descriptors: their kind, shape, access and use.

use super::{compile, entry};
use crate::binding;
use shaderbind::Target;
use shaderbind::ir::{Access::*, DescriptorKind::*, Dimension, Format, Scalar, StorageClass};

#[test]
fn every_kind_in_every_version() {
    let text = "layout(binding = 0) uniform A { float x; } a[2];
        layout(binding = 1) buffer B { float x; } b[3];
        layout(binding = 2) uniform sampler c;
        layout(binding = 3) uniform sampler2D d;
        layout(binding = 4) uniform texture2D e;
        layout(binding = 5, r8) uniform image2D f;
        layout(binding = 6) uniform samplerBuffer g;
        layout(binding = 7, r8) uniform imageBuffer h;
        layout(binding = 8, input_attachment_index = 2) uniform subpassInput i;
        void main() {}";
    let expected = [
        UniformBuffer,
        StorageBuffer,
        Sampler,
        CombinedImageSampler,
        SampledImage,
        StorageImage,
        UniformTexelBuffer,
        StorageTexelBuffer,
        InputAttachment,
    ];
    for target in [Target::Vulkan1_0, Target::Vulkan1_3] {
        let shader = compile(target, "frag", "", text);
        let entry = &shader.reflection().entry_points[0];
        assert_eq!(Vec::from_iter(entry.bindings.iter().map(|it| it.kind)), expected);
        assert!(entry.bindings.iter().all(|binding| !binding.is_used));
        assert_eq!(binding(entry, "b").count, Some(3));
        assert_eq!(binding(entry, "i").input_attachment_index, Some(2));
        let b = entry.variables.iter().find(|variable| variable.name == "b").unwrap();
        assert_eq!(b.class, StorageClass::StorageBuffer);
    }
}

#[test]
fn counts() {
    let text = "layout(constant_id = 0) const int N = 3;
        layout(binding = 0) uniform sampler one[1];
        layout(binding = 1) uniform sampler some[N * 2];
        layout(binding = 2) uniform sampler2D many[];
        void main() { textureLod(many[gl_WorkGroupID.x], vec2(0), 0); }";
    let entry = entry("comp", "EXT_nonuniform_qualifier", text);
    let counts = entry.bindings.iter().map(|it| (it.count, it.is_array, it.count_is_specialized));
    let expected = [(Some(1), true, false), (Some(6), true, true), (None, true, false)];
    assert_eq!(counts.collect::<Vec<_>>(), expected);
}

#[test]
fn image_shapes() {
    let text = "layout(binding = 0) uniform isampler2DMSArray a;
        layout(binding = 1, rgb10_a2ui) uniform uimageCube b;
        void main() {}";
    let entry = entry("frag", "", text);
    let [a, b] = ["a", "b"].map(|name| binding(&entry, name).image.unwrap());
    assert_eq!((a.dimension, a.arrayed, a.multisampled), (Dimension::D2, true, true));
    assert_eq!((a.sampled_type, a.format, a.depth), (Scalar::I32, None, false));
    assert_eq!((b.dimension, b.sampled_type), (Dimension::Cube, Scalar::U32));
    assert_eq!(b.format, Some(Format::A2B10G10R10_UINT_PACK32));
}

#[test]
fn access() {
    let text = "layout(binding = 0) readonly buffer A { float a; };
        layout(binding = 1) writeonly buffer B { float b; };
        layout(binding = 2) buffer C { readonly float c; float d; };
        layout(binding = 3) buffer D { readonly float e; readonly float f; };
        layout(binding = 4) writeonly uniform image2D g;
        layout(binding = 5) uniform E { float h; };
        void main() {}";
    let access = Vec::from_iter(entry("comp", "", text).bindings.iter().map(|it| it.access));
    assert_eq!(access, [ReadOnly, WriteOnly, ReadWrite, ReadOnly, WriteOnly, ReadOnly]);
}

#[test]
fn use_counts_atomics_lengths_and_arguments() {
    let text = "layout(binding = 0) buffer A { uint a; };
        layout(binding = 1) buffer B { uint b[]; };
        layout(binding = 2, r32ui) uniform uimage2D c;
        layout(binding = 3) uniform sampler2D d;
        layout(binding = 4) buffer E { uint e; };
        void ignore(sampler2D unread) {}
        void never() { e = 1; }
        void main() { atomicAdd(a, b.length()); imageAtomicAdd(c, ivec2(0), 1); ignore(d); }";
    let used = Vec::from_iter(entry("comp", "", text).bindings.iter().map(|it| it.is_used));
    assert_eq!(used, [true, true, true, true, false]);
}

#[test]
fn comparison_and_sampling_are_found_through_calls_and_arrays() {
    let text = "layout(binding = 0) uniform sampler compares[2];
        layout(binding = 1) uniform sampler filters;
        layout(binding = 2) uniform texture2D shadow;
        layout(binding = 3) uniform texture2D colour;
        layout(binding = 4) uniform texture2D fetched;
        layout(binding = 5) uniform sampler2DShadow idle;
        float inner(texture2D t, sampler s) { return texture(sampler2DShadow(t, s), vec3(0)); }
        float outer(texture2D t, sampler s[2]) { return inner(t, s[1]); }
        void main() {
            outer(shadow, compares);
            texture(sampler2D(colour, filters), vec2(0));
            texelFetch(sampler2D(fetched, filters), ivec2(0), 0);
        }";
    let entry = entry("frag", "", text);
    let those = |has: fn(&shaderbind::ir::Binding) -> bool| {
        entry.bindings.iter().filter(|it| has(it)).map(|it| &it.name[..]).collect::<Vec<_>>()
    };
    assert_eq!(those(|it| it.is_comparison), ["compares", "idle"]);
    assert_eq!(those(|it| it.is_sampled), ["shadow", "colour"]);
    assert_eq!(those(|it| it.image.is_some_and(|image| image.depth)), ["shadow", "idle"]);
}
