//! Prints what was generated. None of it needs a device.

use crate::passes::PIPELINES;
use crate::scene::Scene;
use crate::shaders::Pipeline;
use crate::shaders::scene::mesh::{Frame, Occluders, Sun};
use ash::vk::ShaderStageFlags;
use std::mem::offset_of;

/// Prints the size of a struct and the offsets of its fields, as rustc laid them out.
macro_rules! show_struct {
    ($name:ident: $($field:ident),*) => {
        println!("struct {}, {} bytes", stringify!($name), size_of::<$name>());
        $(println!("    {:>3}  {}", offset_of!($name, $field), stringify!($field));)*
    };
}

pub fn show(scene: &Scene) {
    for pipeline in PIPELINES {
        show_pipeline(pipeline);
    }
    show_struct!(Frame: view_projection, eye, exposure, sun);
    show_struct!(Sun: direction, color);
    show_struct!(Occluders: count, balls);

    let (sun, balls) = (scene.frame.sun, scene.balls.len());
    println!("\n{sun:.2?} is these bytes, padding included:");
    for row in sun.as_bytes().chunks(16) {
        println!("    {row:02x?}");
    }
    println!("Occluders with {balls} balls takes {} bytes.\n", Occluders::size_for(balls));
}

fn show_pipeline(pipeline: &Pipeline) {
    let paths: Vec<_> = pipeline.stages.iter().map(|shader| shader.path).collect();
    println!("pipeline {}: {}", pipeline.name, paths.join(", "));
    for binding in pipeline.layout.sets.iter().flat_map(|set| set.bindings) {
        let (resource, stages) = (binding.resource, ShaderStageFlags::from(binding.stages));
        let place = format!("set {}, binding {}", resource.set, resource.binding);
        println!("    {place}: {}, {:?}, for {stages:?}", resource.name, resource.kind);
    }
    for range in pipeline.layout.push_ranges {
        let bytes = range.offset..range.offset + range.size;
        println!(
            "    push constants: bytes {bytes:?}, for {:?}",
            ShaderStageFlags::from(range.stages)
        );
    }
    for buffer in pipeline.vertex_buffers {
        let each = if buffer.is_per_instance { "instance" } else { "vertex" };
        let formats: Vec<_> = buffer.attributes.iter().map(|one| one.format.name).collect();
        println!("    {} bytes per {each}: {}", buffer.stride, formats.join(", "));
    }
    println!();
}
