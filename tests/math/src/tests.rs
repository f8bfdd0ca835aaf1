//! Every choice of types gives the same bytes.

// Values are copied, never computed. One macro converts arrays to every type, arrays included.
#![allow(clippy::float_cmp, clippy::useless_conversion)]

extern crate std;

use crate::{bare, own, pod};
use std::vec::Vec;

const VIEW: [[f32; 4]; 4] =
    [[1., 2., 3., 4.], [5., 6., 7., 8.], [9., 10., 11., 12.], [13., 14., 15., 16.]];
const COLOR: [f32; 4] = [21., 22., 23., 24.];
const EYE: [f32; 3] = [31., 32., 33.];
const BASIS: [[f32; 3]; 3] = [[41., 42., 43.], [44., 45., 46.], [47., 48., 49.]];
const WIDE: [[f32; 2]; 3] = [[51., 52.], [53., 54.], [55., 56.]];
const STEPS: [[f32; 2]; 2] = [[61., 62.], [63., 64.]];

fn bytes(parts: &[&[f32]]) -> Vec<u8> {
    parts.concat().into_iter().flat_map(f32::to_ne_bytes).collect()
}

fn loose_bytes() -> Vec<u8> {
    bytes(&[
        VIEW.as_flattened(),
        &COLOR,
        &[31., 32., 33., 0.],
        &[41., 42., 43., 0., 44., 45., 46., 0., 47., 48., 49., 0.],
        &[51., 53., 55., 0., 52., 54., 56., 0.],
        &[61., 62., 0., 0., 63., 64., 0., 0.],
        &[7., 0., 0., 0., 31., 32., 33., 0.],
    ])
}

fn tight_bytes() -> Vec<u8> {
    bytes(&[&[7.], &EYE, &[8.], &COLOR, VIEW.as_flattened(), BASIS.as_flattened(), &EYE, &EYE])
}

macro_rules! same_bytes {
    ($($name:ident: $view:expr, $basis:expr;)*) => {$(
        #[test]
        fn $name() {
            same_bytes!(in bare::$name, $view, $basis);
            same_bytes!(in pod::$name, $view, $basis);
        }
    )*};
    (in $kind:ident::$name:ident, $view:expr, $basis:expr) => {{
        use $kind::$name::scene::{LightInLoose, Loose, Tight};
        let (light, steps) = (LightInLoose::new(7., EYE.into()), STEPS.map(Into::into));
        let loose = Loose::new($view, COLOR.into(), EYE.into(), $basis, WIDE.into(), steps, light);
        assert_eq!(loose.as_bytes(), loose_bytes());
        assert_eq!((loose.basis(), loose.steps()), ($basis, steps));
        assert_eq!(<[[f32; 2]; 3]>::from(loose.wide()), WIDE);

        let tight = Tight::new(light.into(), 8., COLOR.into(), $view, $basis);
        let (points, mut buffer) = ([EYE.into(); 2], [0; Tight::size_for(2)]);
        tight.write_to(&points, &mut buffer).unwrap();
        assert_eq!(buffer[..], tight_bytes());
        let (head, elements) = Tight::read_from(&buffer).unwrap();
        assert!(head == tight && elements.eq(points));
    }};
}

same_bytes! {
    arrays: VIEW, BASIS;
    glam: glam::Mat4::from_cols_array_2d(&VIEW), glam::Mat3::from_cols_array_2d(&BASIS);
    nalgebra: VIEW.into(), nalgebra::Matrix3::from_fn(|row, column| BASIS[column][row]);
    mint: VIEW.into(), mint::ColumnMatrix3::from(BASIS);
    own: VIEW, own::Basis(BASIS);
}

#[test]
fn a_field_has_the_type_where_it_fits() {
    let (loose, tight) = (pod::glam::scene::Loose::default(), pod::glam::scene::Tight::default());
    assert_eq!((loose.view, loose.color), (glam::Mat4::ZERO, glam::Vec4::ZERO));
    assert_eq!((tight.basis, tight.color), (glam::Mat3::ZERO, [0.; 4]));
    assert_eq!((loose.basis(), tight.color()), (glam::Mat3::ZERO, glam::Vec4::ZERO));

    let (loose, tight) = (bare::own::scene::Loose::default(), bare::own::scene::Tight::default());
    assert_eq!((loose.eye, loose.color), (own::Point([0.; 3]), own::Color([0.; 4])));
    assert_eq!((tight.basis, tight.color), (own::Basis([[0.; 3]; 3]), [0.; 4]));
    assert_eq!((*loose.steps[0], loose.steps()[0]), ([0.; 2], own::Precise([0.; 2])));

    assert_eq!(pod::nalgebra::scene::Tight::default().view, nalgebra::Matrix4::zeros());
    assert_eq!(bare::mint::scene::Tight::default().color, mint::Vector4::from([0.; 4]));
    assert_eq!(pod::mint::scene::Tight::default().color, [0.; 4]);
}

#[test]
fn glam_keeps_new_const() {
    use glam::{Mat3, Mat4, Vec3, Vec4};
    use pod::glam::scene::{LightInTight, Tight};
    const TIGHT: Tight =
        Tight::new(LightInTight::new(1., Vec3::X), 2., Vec4::W, Mat4::IDENTITY, Mat3::IDENTITY);
    assert_eq!(TIGHT.view(), Mat4::IDENTITY);
}

#[test]
fn halves_are_numbers_or_bits() {
    let (one, bits) = (half::f16::ONE, bare::arrays::F16(0x3c00));
    let expected = bare::arrays::scene::Small::new(bits, [bits; 3]);
    assert_eq!(bare::glam::scene::Small::new(one, [one; 3]).as_bytes(), expected.as_bytes());
    assert_eq!(pod::glam::scene::Small::new(one, [one; 3]).as_bytes(), expected.as_bytes());
}

#[test]
fn bytemuck_casts_the_structs() {
    let loose: pod::arrays::scene::Loose = bytemuck::pod_read_unaligned(&loose_bytes());
    assert_eq!((loose.eye, loose.wide()), (EYE, WIDE));
    assert_eq!(bytemuck::cast_slice::<_, u8>(&[loose]), loose_bytes());
}

macro_rules! derives {
    ($($kind:ident)*) => {$(mod $kind {
        use super::{WIDE, loose_bytes};
        use crate::$kind::arrays::{Address, from_bytes, scene::{Cell, Loose, Pair, Tails}};

        #[test]
        fn serde_sees_no_padding() {
            let loose: Loose = from_bytes(&loose_bytes()).unwrap();
            let json = serde_json::to_value(loose).unwrap();
            assert_eq!(json["steps"], serde_json::json!([[61., 62.], [63., 64.]]));
            assert_eq!(json["light"], serde_json::json!({ "power": 7., "dir": [31., 32., 33.] }));
            let back: Loose = serde_json::from_value(json).unwrap();
            assert_eq!((back.as_bytes(), back.wide()), (loose.as_bytes(), WIDE));

            let tails = Tails::new([Pair::new(1., 2.), Pair::new(3., 4.)], 5.);
            let json = serde_json::to_value(tails).unwrap();
            assert_eq!(serde_json::from_value::<Tails>(json).unwrap(), tails);
        }

        #[test]
        fn order_and_hash_see_no_padding() {
            let cell = Cell::new([1, 2], Address::new(64));
            let mut bytes = cell.as_bytes().to_vec();
            bytes[4] = 9;
            let cells = [cell, from_bytes(&bytes).unwrap(), Cell::new([1, 2], Address::NULL)];
            assert_eq!(super::std::collections::HashSet::from(cells).len(), 2);
            assert!(cells[0].cmp(&cells[1]).is_eq() && cells[2] < cells[0]);
        }
    })*};
}

mod derived {
    use super::{WIDE, loose_bytes, std};

    derives!(bare pod);
}
