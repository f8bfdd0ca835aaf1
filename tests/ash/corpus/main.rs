//! The program of the package that is made from `SHADERBIND_CORPUS`. For each pipeline it makes a
//! device with just what the pipeline needs, and on it the layouts, the sets and the modules.

use corpus::shaders::{ALL, BindPoint, DeviceNeeds, Pipeline, PoolPlan};
use gpu_harness::{Gpu, Instance};
use std::collections::BTreeSet;

fn main() {
    let pipelines: &[&Pipeline] = &include!("pipelines.rs");
    let (mut seen, mut created, mut unfit, mut faulty) = (BTreeSet::new(), 0, 0, 0);
    for pipeline in pipelines {
        // A compute shader can be the pipeline of two modules.
        let stages = pipeline.stages.iter().map(|one| (one.path, one.entry_point, one.variant));
        if !seen.insert(stages.collect::<Vec<_>>()) {
            continue;
        }
        let (instance, pipelines) = (Instance::new(), [*pipeline]);
        let needs = DeviceNeeds::of(&pipelines);
        if let Err(lacks) = unsafe { needs.check(&instance.raw, instance.physical) } {
            println!("{}: {lacks}", pipeline.name);
            unfit += 1;
            continue;
        }
        let gpu = unsafe { needs.enable(Default::default(), |info| Gpu::with(instance, info)) };
        let messages = unsafe { create_all(&gpu.unwrap(), pipeline) };
        messages.iter().for_each(|message| println!("{}: {message}", pipeline.name));
        *if messages.is_empty() { &mut created } else { &mut faulty } += 1;
    }
    let (shaders, pipelines) = (ALL.len(), seen.len());
    println!(
        "{shaders} shaders, {pipelines} pipelines: {created} created, {unfit} beyond the device"
    );
    assert!(created > 0 && faulty == 0, "the validation layer objects to {faulty}");
}

/// Gives what the validation layer says.
unsafe fn create_all(gpu: &Gpu, pipeline: &Pipeline) -> Vec<String> {
    let device = &gpu.device;
    unsafe {
        let sets = pipeline.layout.sets.iter().map(|set| {
            let unbounded = set.bindings.iter().filter(|one| one.resource.count.is_none());
            set.create(device, &vec![4; unbounded.count()], &[]).unwrap()
        });
        let sets: Vec<_> = sets.collect();
        let layout = pipeline.create_layout(device, &sets).unwrap();
        let pool = PoolPlan::default().with(&sets, 1).create(device).unwrap();
        for set in sets.iter().filter(|set| !set.table.bindings.is_empty()) {
            set.allocate(device, pool).unwrap();
        }
        let modules = pipeline.create_modules(device).unwrap();
        if pipeline.bind_point == BindPoint::Compute {
            gpu.compute_pipeline(modules.stage_infos(None)[0], layout.raw);
        }
        modules.destroy(device);
        device.destroy_descriptor_pool(pool, None);
        layout.destroy(device);
        sets.iter().for_each(|set| set.destroy(device));
    }
    gpu.instance.take_messages()
}
