//! What a struct offers, and the layouts that need more than plain fields.

use crate::{built, compute};

#[test]
fn a_struct_is_made_compared_and_shown_without_its_padding() {
    let shader = compute("layout(binding = 0) uniform Light { float power; vec3 dir; } light;");
    let shown = built(&[("a.comp", &shader)]).run(
        r#"
        use shaders::a::Light;
        const LIGHT: Light = Light::new(2.0, [0.0, 1.0, 0.0]);
        assert_eq!(LIGHT, Light { dir: [0.0, 1.0, 0.0], power: 2.0, ..Light::default() });
        assert_ne!(LIGHT, Light::default());
        assert_eq!(Light::default().as_bytes(), [0; 32]);
        assert_eq!(LIGHT.as_bytes(), shaders::as_bytes(&[2.0_f32, 0., 0., 0., 0., 1., 0., 0.]));
        let dirty = shaders::as_bytes(&[2.0_f32, 7., 7., 7., 0., 1., 0., 7.]);
        assert_eq!(shaders::from_bytes(dirty), Ok(LIGHT));
        assert!(shaders::from_bytes::<Light>(&dirty[1..]).is_err());
        print!("{LIGHT:?}");"#,
    );
    assert_eq!(shown, "Light { power: 2.0, dir: [0.0, 1.0, 0.0] }");
}

#[test]
fn matrices_are_set_from_columns() {
    let shader = compute(
        "layout(binding = 0) uniform Turn { mat3 basis; layout(row_major) mat3x2 wide; } t;",
    );
    built(&[("a.comp", &shader)]).run(
        "
        let basis = [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]];
        let wide = [[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]];
        let mut turn = shaders::a::Turn::new(basis, wide);
        let floats = [1_f32, 2., 3., 0., 4., 5., 6., 0., 7., 8., 9., 0., 1., 3., 5., 0., 2., 4., 6., 0.];
        assert_eq!(turn.as_bytes(), shaders::as_bytes(&floats));
        assert_eq!((turn.basis(), turn.wide()), (basis, wide));
        turn.set_wide([[0.0; 2]; 3]);
        *turn.basis[1] = [0.5; 3];
        assert_eq!((turn.basis()[1], turn.wide()), ([0.5; 3], [[0.0; 2]; 3]));",
    );
}

#[test]
fn a_head_and_its_elements_go_into_a_buffer_and_back() {
    let shader =
        compute("layout(binding = 0, std430) buffer Trail { uint written; vec3 points[]; } trail;");
    built(&[("a.comp", &shader)]).run(
        "
        use shaders::a::{Trail, TrailElement};
        assert_eq!((size_of::<Trail>(), size_of::<TrailElement>(), Trail::size_for(2)), (16, 16, 48));
        let points = [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]];
        let mut buffer = [9; 50];
        assert_eq!(Trail::new(2).write_to(&points, &mut buffer[1..]), Ok(48));
        assert_eq!(buffer[33..37], 4_f32.to_ne_bytes());
        let (head, elements) = Trail::read_from(&buffer[1..]).unwrap();
        assert_eq!((head.written, elements.collect::<Vec<_>>()), (2, points.to_vec()));
        let error = head.write_to(&points, &mut [0; 47]).unwrap_err();
        assert_eq!((error.len, error.needed), (47, 48));",
    );
}

#[test]
fn scalar_layout_can_put_a_member_in_the_tail_of_a_struct_or_an_array() {
    let shader = compute(
        "struct Pair { double wide; float narrow; };
        layout(binding = 0, scalar) buffer Tails { Pair one; float a; Pair many[2]; float b; double c; uint d; uint rest[]; } t;",
    );
    built(&[("a.comp", &shader)]).run(
        "
        use core::mem::offset_of;
        use shaders::a::{Pair, Tails};
        assert_eq!([offset_of!(Tails, a), offset_of!(Tails, b), offset_of!(Tails, rest)], [12, 44, 60]);
        assert_eq!(size_of::<Tails>(), 60);
        let many = [Pair::new(1.0, 2.0), Pair::new(3.0, 4.0)];
        let tails = Tails::new(many[0], 5.0, many, 6.0, 7.0, 8);
        assert_eq!(tails.many(), many);
        assert_eq!(tails.as_bytes()[40..48], *shaders::as_bytes(&[4_f32, 6.0]));",
    );
}

#[test]
fn push_constants_give_the_bytes_of_their_range() {
    let shader = compute(
        "layout(push_constant) uniform Late { layout(offset = 16) uint64_t wide; uint last; } p;",
    );
    built(&[("a.comp", &shader)]).run(
        "
        let range = shaders::a::comp::SHADER.push_constants.unwrap();
        assert_eq!((range.offset, range.size), (16, 12));
        let late = shaders::a::Late::new(u64::MAX, 0);
        assert_eq!(late.push_bytes(), shaders::as_bytes(&[u32::MAX, u32::MAX, 0]));",
    );
}

#[test]
fn an_address_knows_what_it_points_to() {
    let shader = compute(
        "layout(buffer_reference) buffer Node;
        layout(buffer_reference, std430) buffer Leaf { float weight; };
        layout(buffer_reference, std430) buffer Node { Node next; Leaf leaf; };
        layout(push_constant) uniform Root { Node first; } root;",
    );
    let project = built(&[("a.comp", &shader)]);
    project.run(
        "let node: shaders::Address<shaders::a::Node> = 64.into();
        assert_eq!(shaders::a::Node::new(node, shaders::Address::NULL).next.get(), 64);",
    );
    let refusal = project.refused("shaders::a::Root::new(shaders::a::Node::default().leaf);");
    assert!(refusal.contains("mismatched types"), "{refusal}");
}

#[test]
fn specialization_starts_from_the_shaders_defaults() {
    let shader = compute(
        "layout(local_size_x = 8, local_size_x_id = 5) in;
        layout(constant_id = 0) const bool FAST = true;
        layout(constant_id = 2) const double GAIN = -1.5;",
    );
    built(&[("a.comp", &shader)]).run(
        "
        use shaders::a::Specialization;
        assert_eq!(Specialization::default(), Specialization::new(true, -1.5, 8));
        let entries: Vec<_> = Specialization::ENTRIES.iter().map(|e| (e.id, e.offset, e.size)).collect();
        assert_eq!(entries, [(0, 0, 4), (2, 8, 8), (5, 16, 4)]);
        assert_eq!(Specialization::default().local_size_x, 8);",
    );
}

#[test]
fn a_block_of_two_thousand_members_compiles() {
    let members: String = (0..1000).map(|i| format!("float a{i}; vec3 b{i};")).collect();
    let shader = compute(&format!("layout(binding = 0) buffer Big {{ {members} }} big;"));
    built(&[("a.comp", &shader)])
        .run("assert_eq!(core::mem::offset_of!(shaders::a::Big, b999), 1000 * 16);");
}
