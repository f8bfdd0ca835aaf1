//! What is drawn, in the generated structs. Nothing here knows an offset or types any padding.

use crate::shaders::scene::mesh::{Ball, Frame, Instance, Material, Sun, Vertex};
use crate::shaders::texture::mosaic::{Palette, Specialization};
use crate::{math, meshes, picture};

/// The X and Z of each ball on the platform, its radius and its colour.
const BALLS: [(f32, f32, f32, [u8; 4]); 6] = [
    (0.0, -0.4, 1.15, [16, 118, 138, 255]),
    (-2.1, 0.5, 0.7, [206, 62, 44, 255]),
    (2.15, -0.6, 0.8, [232, 158, 36, 255]),
    (1.2, 1.6, 0.45, [92, 66, 168, 255]),
    (-0.7, 2.0, 0.33, [56, 140, 76, 255]),
    (-1.9, -1.9, 0.5, [44, 48, 62, 255]),
];

pub struct Scene {
    pub frame: Frame,
    pub palette: Palette,
    pub mosaic: Specialization,
    pub models: [Model; 2],
    /// What casts shadows.
    pub balls: Vec<Ball>,
}

/// Copies of one shape.
pub struct Model {
    pub vertices: Vec<Vertex>,
    pub instances: Vec<Instance>,
    pub material: Material,
}

impl Scene {
    pub fn new() -> Self {
        let (eye, aspect) = ([0.0, 4.4, 9.0], picture::WIDTH as f32 / picture::HEIGHT as f32);
        let view_projection = math::view_projection(eye, [0.0, -0.12, 0.3], 3.3, aspect);
        let sun = Sun::new(math::normalize([-0.65, 0.62, 0.35]), [2.3, 1.9, 1.45]);
        let stones = [[0.86, 0.82, 0.75], [0.2, 0.42, 0.52], [0.78, 0.44, 0.3]];

        let platform = Model {
            vertices: meshes::platform(),
            instances: vec![Instance::new([0.0, 0.0, 0.0, 4.0], [255; 4])],
            material: Material::new(12.0, 0.0),
        };
        let marbles = Model {
            vertices: meshes::ball(),
            instances: BALLS.map(|(x, z, r, tint)| Instance::new([x, r, z, r], tint)).into(),
            material: Material::new(160.0, 1.0),
        };
        Self {
            frame: Frame::new(view_projection, eye, 1.1, sun),
            palette: Palette::new(stones, [0.3, 0.28, 0.27]),
            mosaic: Specialization { rings: 14 },
            models: [platform, marbles],
            balls: BALLS.map(|(x, z, r, _)| Ball::new([x, r, z], r)).into(),
        }
    }
}
