//! The graphics pass, which draws the models and then the sky behind them.

use super::Words;
use crate::gpu::Job;
use crate::scene::{Model, Scene};
use crate::shaders::scene::{mesh, sky};
use crate::shaders::{
    CombinedImageSampler, PipelineLayout, StorageBuffer, UniformBuffer, as_bytes, frame,
};
use ash::prelude::VkResult;
use ash::vk::BufferUsageFlags as Usage;

pub fn draw(
    job: &mut Job,
    scene: &Scene,
    pattern: CombinedImageSampler,
    words: &Words,
) -> VkResult<()> {
    let (device, commands) = (&job.gpu.device, job.commands);
    let uniforms = job.buffer(scene.frame.as_bytes(), Usage::UNIFORM_BUFFER)?;
    let head = mesh::Occluders::new(scene.balls.len() as u32);
    let occluders = [head.as_bytes(), as_bytes(&scene.balls)].concat();
    let occluders = StorageBuffer::whole(job.buffer(&occluders, Usage::STORAGE_BUFFER)?.raw);

    let mesh_layout = job.layout(&mesh::PIPELINE, &[])?;
    let frame_layout = *mesh_layout.set(frame::Set::LAYOUT);
    let sky_layout = job.layout(&sky::PIPELINE, &[frame_layout])?;
    let pool = job.pool(&mesh_layout)?;

    // SAFETY: the job is recording, and holds all that the commands use.
    unsafe {
        let frame_set = frame_layout.allocate(device, pool)?;
        frame::Set { frame: UniformBuffer::whole(uniforms.raw) }.write(device, frame_set);
        let mesh_set = mesh_layout.set(mesh::Set1::LAYOUT).allocate(device, pool)?;
        mesh::Set1 { pattern, occluders }.write(device, mesh_set);

        job.use_graphics(&mesh::PIPELINE, &mesh_layout, words)?;
        frame::Set::bind(device, commands, &mesh_layout, frame_set);
        mesh::Set1::bind(device, commands, &mesh_layout, mesh_set);
        for model in &scene.models {
            draw_model(job, &mesh_layout, model)?;
        }

        job.use_graphics(&sky::PIPELINE, &sky_layout, words)?;
        frame::Set::bind(device, commands, &sky_layout, frame_set);
        device.cmd_draw(commands, 3, 1, 0, 0);
    }
    Ok(())
}

fn draw_model(job: &mut Job, layout: &PipelineLayout, model: &Model) -> VkResult<()> {
    let (device, commands) = (&job.gpu.device, job.commands);
    let vertices = job.buffer(as_bytes(&model.vertices), Usage::VERTEX_BUFFER)?;
    let instances = job.buffer(as_bytes(&model.instances), Usage::VERTEX_BUFFER)?;
    // SAFETY: as in `draw`.
    unsafe {
        mesh::PIPELINE.bind_vertex_buffers(
            device,
            commands,
            [(vertices.raw, 0), (instances.raw, 0)],
        );
        mesh::push(device, commands, layout, &model.material);
        device.cmd_draw(commands, model.vertices.len() as u32, model.instances.len() as u32, 0, 0);
    }
    Ok(())
}
