//! One struct is one type, and two layouts of it are two.

use crate::{built, compute};

const LIGHT: &str = "struct Light { float power; float range; };";

#[test]
fn a_struct_is_the_same_type_in_every_shader() {
    let alone = compute(&format!(
        "{LIGHT} layout(binding = 0) uniform One {{ Light sun; float fog; }} one;"
    ));
    let listed =
        compute(&format!("{LIGHT} layout(binding = 3) uniform Many {{ Light lamps[4]; }} many;"));
    built(&[("a.comp", &alone), ("deep/b.comp", &listed)]).run(
        "
        let light: shaders::a::Light = shaders::deep::b::Light::new(1.0, 2.0);
        let lamps: [shaders::a::Light; 4] = shaders::deep::b::Many::new([light; 4]).lamps;
        assert_eq!((size_of_val(&lamps), shaders::a::One::new(light, 0.0).sun), (64, light));",
    );
}

#[test]
fn two_layouts_are_two_types_with_from_between_them() {
    let shader = |layout: &str| {
        compute(&format!(
            "struct Inner {{ float a; vec3 b; }};
            struct Outer {{ Inner pair[2]; mat3 turn; }};
            layout(binding = 0, {layout}) buffer Data {{ Outer outer; }} data;"
        ))
    };
    built(&[("loose.comp", &shader("std430")), ("tight.comp", &shader("scalar"))]).run(
        "
        use core::mem::offset_of;
        use shaders::{loose, tight};
        assert_eq!([offset_of!(loose::Inner, b), offset_of!(tight::Inner, b)], [16, 4]);
        let turn = [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]];
        let outer = loose::Outer::new([loose::Inner::new(1.0, [2.0; 3]); 2], turn);
        let packed = tight::Outer::from(outer);
        assert_eq!((packed.pair[1].b, packed.turn), ([2.0; 3], turn));
        assert_eq!(loose::Outer::from(packed), outer);",
    );
}

#[test]
fn an_array_keeps_its_stride_whatever_other_shaders_do() {
    let shader = |layout: &str| {
        compute(&format!(
            "{LIGHT} layout(binding = 0, {layout}) buffer All {{ Light all[]; }} all;"
        ))
    };
    built(&[("a.comp", &shader("std140")), ("b.comp", &shader("std430"))]).run(
        "assert_eq!([size_of::<shaders::a::Light>(), size_of::<shaders::b::Light>()], [16, 8]);",
    );
}

#[test]
fn pointees_of_one_name_stay_apart() {
    let shader = |member: &str| {
        compute(&format!(
            "layout(buffer_reference, std430) buffer Data {{ {member} value; }};
            layout(push_constant) uniform Root {{ Data data; }} root;"
        ))
    };
    let project = built(&[
        ("a.comp", &shader("float")),
        ("b.comp", &shader("uvec2")),
        ("c.comp", &shader("float")),
    ]);
    project.run(
        "let _: shaders::Address<shaders::b::Data> = shaders::b::Root::default().data;
        let _: shaders::a::Root = shaders::c::Root::default();",
    );
}

#[test]
fn a_name_with_two_meanings_stays_in_its_stages() {
    let stage = |binding: u32, member: &str| {
        format!(
            "#version 450\nlayout(binding = {binding}) uniform Ubo {{ {member} x; }} ubo; void main() {{}}"
        )
    };
    let project = built(&[("a.vert", &stage(0, "float")), ("a.frag", &stage(1, "uint"))]);
    project.run("let _ = (shaders::a::vert::Ubo::new(1.0), shaders::a::frag::Ubo::new(1));");
    assert!(project.refused("let _ = shaders::a::Ubo::default();").contains("`Ubo`"));
}

#[test]
fn derives_reach_the_structs_within() {
    let shader = compute(
        "struct Key { uint id; uvec2 cell; }; layout(binding = 0) uniform Table { Key keys[2]; uint flags[2]; } t;",
    );
    let project = crate::Project::with(&[("a.comp", &shader)]);
    project
        .build()
        .dir("shaders")
        .derive("Table", "Eq")
        .derive("Tab*", "Hash")
        .try_compile()
        .unwrap();
    project.run(
        "let tables = std::collections::HashSet::from([shaders::a::Table::default(); 2]);
        assert_eq!(tables.len(), 1);",
    );
    let error = project.build().dir("shaders").derive("Chair", "Eq").try_compile().unwrap_err();
    assert!(error.to_string().contains("matches no struct"), "{error}");
}

#[test]
fn an_array_in_another_shader_does_not_split_a_struct() {
    let structs = "struct Inner { float a; }; struct Outer { Inner inner; };";
    let tight = "layout(binding = 0, std430) buffer Tight { Outer many[2]; Inner one; } t;";
    let loose = "layout(binding = 0, std140) uniform Loose { Inner many[2]; } l;";
    let [tight, loose] = [tight, loose].map(|block| compute(&format!("{structs} {block}")));
    built(&[("a.comp", &tight), ("b.comp", &loose)]).run(
        "let inner = shaders::a::Inner::new(1.0);
        let tight = shaders::a::Tight::new([shaders::a::Outer::new(inner); 2], inner);
        assert_eq!(shaders::b::Inner::from(tight.one).a, 1.0);",
    );
}
