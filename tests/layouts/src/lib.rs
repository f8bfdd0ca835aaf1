//! The round trip: Rust fills each generated struct by name, a shader copies every number out by
//! name and puts another in its place, and Rust reads those by name.

#![cfg(test)]

#[macro_use]
mod walk;
mod trip;

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

#[allow(unused_mut)]
mod table {
    use crate::shaders;
    use crate::trip::{Block, Home, Trip};
    use crate::walk::{self, Visit, Walk, Way};

    include!(concat!(env!("OUT_DIR"), "/trips.rs"));
}

use gpu_harness::Gpu;
use trip::Trip;

fn trips(language: &str) -> Vec<&'static Trip> {
    let trips: Vec<_> = table::TRIPS.iter().filter(|trip| trip.language == language).collect();
    assert!(!trips.is_empty());
    trips
}

fn round_trip(language: &str) {
    let (gpu, trips) = (Gpu::new(), trips(language));
    let wrong: Vec<_> = trips.iter().flat_map(|trip| trip.run(&gpu, trip.shader.spirv)).collect();
    assert!(wrong.is_empty(), "in {}:\n{}", env!("OUT_DIR"), wrong.join("\n"));
    let blocks = trips.iter().flat_map(|trip| trip.blocks);
    let leaves: usize = blocks.clone().map(|block| block.leaves.split(' ').count()).sum();
    println!("{language}: {} blocks, {leaves} numbers", blocks.count());
}

#[test]
fn glsl() {
    round_trip("Glsl");
}

#[test]
#[cfg(feature = "wgsl")]
fn wgsl() {
    round_trip("Wgsl");
}

#[test]
#[cfg(feature = "hlsl")]
fn hlsl() {
    round_trip("Hlsl");
}

#[test]
#[cfg(feature = "slang")]
fn slang() {
    round_trip("Slang");
}

/// Doubles the stride of each runtime array of elements wider than those of `addresses`.
fn with_broken_strides(words: &[u32]) -> Vec<u32> {
    const RUNTIME_ARRAY: u32 = 3 << 16 | 29;
    const DECORATE: u32 = 4 << 16 | 71;
    const ARRAY_STRIDE: u32 = 6;
    let starts = std::iter::successors(Some(5), |&at| {
        Some(at + (words[at] >> 16) as usize).filter(|&next| next < words.len())
    });
    let arrays = starts.clone().filter(|&at| words[at] == RUNTIME_ARRAY);
    let arrays: Vec<u32> = arrays.map(|at| words[at + 1]).collect();
    let mut broken = words.to_vec();
    for at in starts {
        if let [DECORATE, id, ARRAY_STRIDE, stride @ (9..), ..] = words[at..]
            && arrays.contains(&id)
        {
            broken[at + 3] = 2 * stride;
        }
    }
    broken
}

#[test]
fn a_broken_stride_is_noticed_both_ways() {
    let mut broken = trips("Glsl").into_iter().map(|t| (t, with_broken_strides(t.shader.spirv)));
    let (trip, words) = broken.find(|(trip, words)| trip.shader.spirv != words).unwrap();
    let wrong = trip.run(&Gpu::new(), &words).join("\n");
    assert!(wrong.contains("the shader read") && wrong.contains("the shader wrote"), "{wrong}");
}
