//! wgpu takes every module, layout and pipeline, on a device that has only what each asks for.

use crate::gpu::{Gpu, adapter, ready};
use std::collections::BTreeSet;
use std::{env, process};
use wgpu_consumer::{CORPUS_PIPELINES, CORPUS_REFUSED, PIPELINES, corpus, shaders};

#[derive(Default)]
struct Tally {
    devices: Vec<Gpu>,
    shaders: usize,
    pipelines: usize,
    /// What this machine's device has too little for.
    beyond_the_device: Vec<String>,
    failures: Vec<String>,
}

impl Tally {
    /// Whether `create` ran, and with no error but one that `is_expected`.
    fn attempt(
        &mut self,
        name: &str,
        (features, limits): (wgpu::Features, wgpu::Limits),
        is_expected: fn(&str) -> bool,
        create: &dyn Fn(&wgpu::Device),
    ) -> bool {
        // Experimental features take `unsafe` to enable.
        let missing = features - (adapter().features() - wgpu::Features::all_experimental_mask());
        if !missing.is_empty() || !limits.check_limits(&adapter().limits()) {
            self.beyond_the_device.push(format!("{name} needs [{missing}], or higher limits"));
            return false;
        }
        let fits = |gpu: &Gpu| gpu.device.features() == features && gpu.device.limits() == limits;
        let index = self.devices.iter().position(fits).unwrap_or_else(|| {
            self.devices.push(Gpu::new(features, limits.clone()));
            self.devices.len() - 1
        });
        let device = &self.devices[index].device;
        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        create(device);
        let error = ready(scope.pop()).map(|error| error.to_string());
        let error = error.filter(|error| !is_expected(error));
        self.failures.extend(error.iter().map(|error| format!("{name}: {error}")));
        error.is_none()
    }
}

/// A pipeline with only a depth buffer serves a fragment shader with any outputs.
fn create_render_pipeline(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    vertex: wgpu::VertexState,
    fragment: Option<wgpu::FragmentState>,
) {
    _ = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(layout),
        vertex,
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: wgpu::TextureFormat::Depth32Float,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment,
        multiview_mask: None,
        cache: None,
    });
}

/// wgpu checks a stage's bindings before its inputs, which a stage by itself does not get.
fn is_missing_input(error: &str) -> bool {
    error.contains("Input is not provided by the earlier stage")
}

/// Each generated file has support types of its own.
macro_rules! tally {
    ($root:ident, $pipelines:expr) => {{
        use $root::Stage;
        let constants = |shader: &$root::Shader| -> Vec<(&str, f64)> {
            let constants = shader.spec_constants.iter().filter(|one| one.id.is_none());
            constants.map(|one| (one.name, 1.0)).collect()
        };
        let mut tally = Tally::default();
        for shader in $root::ALL {
            let name = format!("{}#{}", shader.path, shader.entry_point);
            let needs = (shader.wgpu_features(), shader.wgpu_limits(Default::default()));
            let is_taken = tally.attempt(&name, needs, is_missing_input, &|device| {
                let (module, layout) = (shader.wgpu_module(device), shader.wgpu_layout(device));
                let constants = constants(shader);
                if shader.stage == Stage::Vertex {
                    let vertex = shader.wgpu_vertex_state(&module, &[], &constants);
                    create_render_pipeline(device, &layout.raw, vertex, None);
                } else if shader.stage == Stage::Fragment {
                    let source = wgpu::ShaderSource::Wgsl(POINT.into());
                    let point = wgpu::ShaderModuleDescriptor { label: None, source };
                    let vertex = wgpu::VertexState {
                        module: &device.create_shader_module(point),
                        entry_point: None,
                        compilation_options: Default::default(),
                        buffers: &[],
                    };
                    let fragment = shader.wgpu_fragment_state(&module, &[], &constants);
                    create_render_pipeline(device, &layout.raw, vertex, Some(fragment));
                }
            });
            tally.shaders += usize::from(is_taken);
        }
        for pipeline in $pipelines {
            let needs = (pipeline.wgpu_features(), pipeline.wgpu_limits(Default::default()));
            let is_taken = tally.attempt(pipeline.name, needs, |_| false, &|device| {
                let parts = pipeline.wgpu_parts(device);
                let [first, last] =
                    [0, pipeline.stages.len() - 1].map(|at| constants(pipeline.stages[at]));
                if pipeline.stages[0].stage == Stage::Compute {
                    _ = parts.compute_pipeline(device, &first);
                } else if pipeline.stages[0].stage == Stage::Vertex {
                    let (vertex, fragment) =
                        (parts.vertex_state(&first), parts.fragment_state(&[], &last));
                    create_render_pipeline(device, &parts.layout.raw, vertex, fragment);
                }
            });
            tally.pipelines += usize::from(is_taken);
        }
        tally
    }};
}

const POINT: &str = "@vertex fn main() -> @builtin(position) vec4f { return vec4f(); }";

#[test]
fn of_this_crate() {
    let tally = tally!(shaders, PIPELINES);
    assert!(tally.failures.is_empty(), "{}", tally.failures.join("\n"));
    // The code for these is compiled everywhere, and runs where the driver has their features.
    let lacking = &tally.beyond_the_device;
    println!("not created: {lacking:#?}");
    assert!(lacking.iter().all(|name| name.starts_with("optional")), "{lacking:?}");
    assert_eq!(
        tally.shaders + tally.pipelines + lacking.len(),
        shaders::ALL.len() + PIPELINES.len()
    );
}

/// `SHADERBIND_CORPUS_REFUSED` is the number of its files that are known not to build.
#[test]
#[ignore = "needs a folder of shaders, by its absolute path, in SHADERBIND_CORPUS"]
fn of_a_corpus() {
    env::var_os("SHADERBIND_CORPUS").expect("SHADERBIND_CORPUS is not set");
    let clippy = process::Command::new(env!("CARGO"))
        .args(["clippy", "--quiet", "--package", env!("CARGO_PKG_NAME"), "--lib", "--no-deps"])
        .status();
    assert!(clippy.unwrap().success());

    let tally = tally!(corpus, CORPUS_PIPELINES);
    for (path, why) in CORPUS_REFUSED {
        println!("refused: {path}: {why}");
    }
    for one in &tally.beyond_the_device {
        println!("not created: {one}");
    }
    let files: BTreeSet<_> = corpus::ALL.iter().map(|shader| shader.path).collect();
    println!("{} files gave shaders, and {} were refused", files.len(), CORPUS_REFUSED.len());
    println!("the device took {} of {} shaders", tally.shaders, corpus::ALL.len());
    println!("the device took {} of {} pipelines", tally.pipelines, CORPUS_PIPELINES.len());
    assert!(tally.failures.is_empty(), "{}", tally.failures.join("\n"));
    let known = env::var("SHADERBIND_CORPUS_REFUSED").map_or(0, |count| count.parse().unwrap());
    assert_eq!(CORPUS_REFUSED.len(), known);
}
