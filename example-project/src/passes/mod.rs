//! Draws the scene. No set, binding, offset, vertex format or stage flag is typed in here.

mod pipelines;
mod scene;
mod target;
mod texture;

use crate::gpu::{Gpu, Job};
use crate::scene::Scene;
use crate::shaders::{self, Pipeline, Shader};
use ash::prelude::VkResult;
use target::Target;

pub const PIPELINES: &[&Pipeline] = &[
    &shaders::texture::mosaic::PIPELINE,
    &shaders::scene::mesh::PIPELINE,
    &shaders::scene::sky::PIPELINE,
];

/// Gives the SPIR-V to run for a shader: its own, or other code with the same interface.
pub type Words<'a> = dyn Fn(&Shader) -> &'a [u32] + 'a;

/// The pixels of the picture.
pub fn draw(gpu: &Gpu, scene: &Scene, words: &Words) -> VkResult<Vec<u8>> {
    let mut job = Job::begin(gpu)?;
    let pattern = texture::paint(&mut job, scene, words)?;
    let target = Target::begin(&mut job)?;
    scene::draw(&mut job, scene, pattern, words)?;
    target.finish(job)
}
