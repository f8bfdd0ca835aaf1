//! Blocks, pointees, constants and memory.

use super::entry;
use crate::{binding, outline};
use shaderbind::Target;
use shaderbind::ir::{StorageClass, Type};

#[test]
fn sizes_of_a_block_with_a_runtime_array() {
    let text = "layout(binding = 0) buffer Trail { uint n; vec3 points[]; }; void main() {}";
    let entry = entry("comp", "", text);
    let trail = binding(&entry, "Trail");
    let contents = trail.contents.as_ref().unwrap();
    assert_eq!(outline(contents), "Trail { uint n @0, vec3[] points @16 }");
    assert_eq!((contents.size(), contents.is_sized(), trail.min_size()), (None, false, Some(32)));
}

#[test]
fn matrix_layout_reaches_through_arrays() {
    let text = "layout(binding = 0) buffer B {
            layout(row_major) mat2x3 rows[2][2];
            mat2x3 columns[2];
        };
        void main() {}";
    let contents = entry("comp", "", text).bindings.remove(0).contents.unwrap();
    let expected = "B { row_major mat2x3[2][2] rows @0, mat2x3[2] columns @96 }";
    assert_eq!((outline(&contents).as_str(), contents.size()), (expected, Some(96 + 32 + 16 + 12)));
}

#[test]
fn the_push_range_is_in_whole_words() {
    let text = "layout(push_constant) uniform P {
            layout(offset = 24) uint16_t last;
            layout(offset = 18) uint16_t first;
        } p;
        void main() {}";
    let push = entry("comp", "EXT_shader_explicit_arithmetic_types", text).push_constants.unwrap();
    assert_eq!((push.name.as_str(), push.offset, push.size), ("p", 16, 12));
}

#[test]
fn pointees_that_are_recursive_or_only_cast_to() {
    let text = "layout(buffer_reference) buffer Node;
        layout(buffer_reference) buffer Node { Node next; float weight; };
        layout(buffer_reference) buffer Tally { mat2 hits; };
        layout(push_constant) uniform P { Node root; uvec2 address; };
        void main() { Tally(address).hits[0].x = root.next.weight; }";
    let extensions = "EXT_buffer_reference EXT_buffer_reference_uvec2";
    let shader = super::compile(Target::default(), "comp", extensions, text);
    let pointees = &shader.reflection().pointees;
    let expected = ["Node { Node* next @0, float weight @8 }", "Tally { mat2 hits @0 }"];
    assert_eq!(pointees.iter().map(outline).collect::<Vec<_>>(), expected);
    let Type::Struct(node) = &pointees[0] else { panic!() };
    assert!(matches!(&node.members[0].ty, Type::Pointer(next) if next.pointee == 0));
}

#[test]
fn a_shader_record() {
    let text = "layout(shaderRecordEXT) buffer R { float a; vec3 b; }; void main() {}";
    let entry = entry("rchit", "EXT_ray_tracing", text);
    assert_eq!(entry.bindings, []);
    let record = Type::Struct(entry.shader_record.unwrap());
    assert_eq!(outline(&record), "R { float a @0, vec3 b @16 }");
}

#[test]
fn specialization_constants() {
    let text = "layout(local_size_x_id = 4) in;
        layout(constant_id = 4) const uint WIDTH = 8;
        layout(constant_id = 3) const int16_t SMALL = -3s;
        layout(constant_id = 2) const double EXACT = 1.5;
        layout(constant_id = 1) const bool WIDE = true;
        layout(binding = 0) buffer B { float x[WIDE ? 4 : 2]; };
        shared float tile[WIDTH];
        void main() {}";
    let constants = entry("comp", "EXT_shader_explicit_arithmetic_types", text).spec_constants;
    let shown = constants.iter().map(|it| {
        let (ty, id) = (it.default.scalar, it.id.unwrap());
        format!("{id} {ty} {} {} {}", it.name, it.default, it.sizes_host_array)
    });
    let expected = [
        "1 bool WIDE true true",
        "2 double EXACT 1.5 false",
        "3 int16_t SMALL -3 false",
        "4 uint WIDTH 8 false",
    ];
    assert_eq!(shown.collect::<Vec<_>>(), expected);
}

#[test]
fn memory_by_address_space() {
    let text = "layout(local_size_x = 4, local_size_x_id = 0) in;
        layout(binding = 0) buffer A { vec4 a[]; };
        layout(binding = 0) buffer Alias { float b[]; };
        layout(binding = 1) uniform B { vec2 c; } pair[2];
        shared vec2 tile[gl_WorkGroupSize.x * 2];
        mat2 kept;
        void helper() { float inner[3]; inner[0] = 1; }
        void main() { int outer = 1; helper(); }";
    let entry = entry("comp", "", text);
    let [global, local, register] =
        [entry.memory.global, entry.memory.local, entry.memory.register]
            .map(|amount| (amount.bytes, amount.is_specialized));
    assert_eq!([global, local, register], [(32, false), (64, true), (32, false)]);
    let class = |name| entry.variables.iter().find(|it| it.name == name).unwrap().class;
    let expected = [StorageClass::Workgroup, StorageClass::Private, StorageClass::Function];
    assert_eq!(["tile", "kept", "inner"].map(class), expected);
}
