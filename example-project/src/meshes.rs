//! Shapes of radius 1, as lists of triangles.

use crate::shaders::scene::mesh::Vertex;
use std::f32::consts::{PI, TAU};

/// A point of an outline and its normal, each as the distance from the axis and the height.
type Point = ([f32; 2], [f32; 2]);

pub fn ball() -> Vec<Vertex> {
    let outline = (0..=48_u8).map(|step| {
        let point = (f32::from(step) / 48.0 * PI).sin_cos().into();
        (point, point)
    });
    revolve(&outline.collect::<Vec<_>>())
}

/// A disc with a bevelled edge, whose top is at height 0.
pub fn platform() -> Vec<Vertex> {
    let (up, out) = ([0.0, 1.0], [1.0, 0.0]);
    revolve(&[([0.0, 0.0], up), ([0.99, 0.0], up), ([1.0, -0.01], out), ([1.0, -0.08], out)])
}

/// Turns an outline around the Y axis.
fn revolve(outline: &[Point]) -> Vec<Vertex> {
    const STEPS: u8 = 128;
    let vertex = |(position, normal): Point, step: u8| {
        let (sin, cos) = (f32::from(step) / f32::from(STEPS) * TAU).sin_cos();
        let turn = |[away, height]: [f32; 2]| [away * cos, height, away * sin];
        Vertex::new(turn(position), turn(normal))
    };
    let mut vertices = Vec::new();
    for edge in outline.windows(2) {
        for step in 0..STEPS {
            let corners = [(0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1)];
            vertices.extend(corners.map(|(end, next)| vertex(edge[end], step + next)));
        }
    }
    vertices
}
