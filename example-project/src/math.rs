//! Just enough for a camera. With `Build::math`, the generated structs take glam's types instead.

pub type Vec3 = [f32; 3];

fn dot(a: Vec3, b: Vec3) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vec3, b: Vec3) -> Vec3 {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub fn normalize(vector: Vec3) -> Vec3 {
    vector.map(|part| part / dot(vector, vector).sqrt())
}

/// The columns of the matrix from a world where Y is up to Vulkan's clip space, where it is down.
pub fn view_projection(eye: Vec3, target: Vec3, zoom: f32, aspect: f32) -> [[f32; 4]; 4] {
    const NEAR: f32 = 1.0;
    const FAR: f32 = 50.0;
    let forward = normalize([0, 1, 2].map(|i| target[i] - eye[i]));
    let right = normalize(cross(forward, [0.0, 1.0, 0.0]));
    let along = |axis: Vec3, scale: f32, shift: f32| {
        [axis[0], axis[1], axis[2], shift - dot(axis, eye)].map(|part| part * scale)
    };
    let rows = [
        along(right, zoom / aspect, 0.0),
        along(cross(forward, right), zoom, 0.0),
        along(forward, FAR / (FAR - NEAR), -NEAR),
        along(forward, 1.0, 0.0),
    ];
    [0, 1, 2, 3].map(|column| rows.map(|row| row[column]))
}
