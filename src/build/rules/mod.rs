//! What the user says about pipelines.

mod binding;
mod limits;

pub use binding::BindingOptions;
pub use limits::Limits;

use super::Build;
use crate::ir::Format;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub pipelines: Vec<PipelineRule>,
    pub limits: Limits,
    pub bindings: Vec<(String, BindingOptions)>,
    /// A set number, and a glob on pipelines.
    pub push_sets: Vec<(u32, String)>,
    pub shared_sets: Vec<SharedSetRule>,
    pub vertex_formats: Vec<(String, Format)>,
    pub vertex_buffers: Vec<VertexBufferRule>,
}

#[derive(Clone, Debug)]
pub(crate) struct PipelineRule {
    pub name: String,
    pub paths: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub(crate) struct SharedSetRule {
    pub name: String,
    pub number: u32,
    pub pipelines: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct VertexBufferRule {
    pub name: String,
    pub is_per_instance: bool,
    pub inputs: Vec<String>,
}

impl Build {
    /// Names stages that run together, which then must fit each other for the build to pass.
    ///
    /// Stages that share a file stem form a pipeline without this. A path is relative to a `dir` or
    /// to the package, and stands for every entry point and variant of its file. `file#name` picks
    /// one entry point or variant, and `file#entry#variant` both. A `/` in `name` nests modules.
    ///
    /// ```no_run
    /// shaderbind::Build::new()
    ///     .dir("shaders")
    ///     .pipeline("post/bloom", ["fullscreen.vert", "post/bloom.frag"])
    ///     .pipeline("outline", ["scene.wgsl#vs_main", "scene.wgsl#fs_outline"])
    ///     .compile();
    /// ```
    pub fn pipeline(
        &mut self,
        name: impl AsRef<str>,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> &mut Self {
        let paths = paths.into_iter().map(|path| path.as_ref().into()).collect();
        self.rules.pipelines.push(PipelineRule { name: name.as_ref().into(), paths });
        self
    }

    /// Fails the build if a shader or a pipeline needs more than `limits`. By default there are none.
    ///
    /// ```no_run
    /// use shaderbind::{Build, Limits};
    ///
    /// let limits = Limits { max_push_constants_size: Some(256), ..Limits::VULKAN_1_0 };
    /// Build::new().dir("shaders").limits(limits).compile();
    /// ```
    pub fn limits(&mut self, limits: Limits) -> &mut Self {
        self.rules.limits = limits;
        self
    }

    /// Says of some bindings what SPIR-V cannot.
    ///
    /// `pattern` is a glob on the name of the binding, or its numbers as in `0.2`. It holds in every
    /// pipeline, unless it starts with a scope and a colon. The scope is a glob on the name of a
    /// pipeline or on the path of one of its files. Where several calls match, all of them apply,
    /// and the last `count` or `filtering` wins.
    ///
    /// ```no_run
    /// shaderbind::Build::new()
    ///     .dir("shaders")
    ///     .binding("object", |b| b.dynamic())
    ///     .binding("terrain/*:textures", |b| b.count(1024).partially_bound())
    ///     .compile();
    /// ```
    pub fn binding(
        &mut self,
        pattern: impl AsRef<str>,
        set: impl FnOnce(&mut BindingOptions) -> &mut BindingOptions,
    ) -> &mut Self {
        let mut options = BindingOptions::default();
        set(&mut options);
        self.rules.bindings.push((pattern.as_ref().into(), options));
        self
    }

    /// Makes set number `set` one that is written with `vkCmdPushDescriptorSet`.
    ///
    /// Each of `pipelines` is a glob on the name of a pipeline or on the path of one of its files.
    ///
    /// ```no_run
    /// shaderbind::Build::new().dir("shaders").push_descriptors(1, ["post/*"]).compile();
    /// ```
    pub fn push_descriptors(
        &mut self,
        set: u32,
        pipelines: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> &mut Self {
        self.rules.push_sets.extend(strings(pipelines).into_iter().map(|glob| (set, glob)));
        self
    }

    /// Gives set number `set` one layout in all of `pipelines`, so that one descriptor set serves
    /// them all. The layout has every binding that any of them declares, and they must agree on each.
    ///
    /// Each of `pipelines` is a glob on the name of a pipeline or on the path of one of its files.
    ///
    /// ```no_run
    /// shaderbind::Build::new().dir("shaders").shared_set("frame", 0, ["mesh", "sky"]).compile();
    /// ```
    pub fn shared_set(
        &mut self,
        name: impl AsRef<str>,
        set: u32,
        pipelines: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> &mut Self {
        let pipelines = strings(pipelines);
        self.rules.shared_sets.push(SharedSetRule {
            name: name.as_ref().into(),
            number: set,
            pipelines,
        });
        self
    }

    /// Stores some vertex inputs in `format`, and not in the type that the shader reads.
    ///
    /// `pattern` is a glob on the name of the input, or its location, with an optional scope as in
    /// [`binding`](Self::binding). Where several calls match, the last wins.
    ///
    /// ```no_run
    /// use shaderbind::{Build, Format};
    ///
    /// Build::new().dir("shaders").vertex_format("ui:color", Format::R8G8B8A8_UNORM).compile();
    /// ```
    pub fn vertex_format(&mut self, pattern: impl AsRef<str>, format: Format) -> &mut Self {
        self.rules.vertex_formats.push((pattern.as_ref().into(), format));
        self
    }

    /// Moves some vertex inputs to a buffer of their own, whose struct is called `name`.
    ///
    /// Each of `inputs` is a pattern as in [`vertex_format`](Self::vertex_format). The inputs that
    /// no call names stay in `Vertex`, which is bound first. The others follow in the order of the calls.
    ///
    /// ```no_run
    /// shaderbind::Build::new().dir("shaders").vertex_buffer("Skin", ["joints", "weights"]).compile();
    /// ```
    pub fn vertex_buffer(
        &mut self,
        name: impl AsRef<str>,
        inputs: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> &mut Self {
        self.add_vertex_buffer(name.as_ref(), false, strings(inputs))
    }

    /// As [`vertex_buffer`](Self::vertex_buffer), for a buffer with one element per instance.
    ///
    /// ```no_run
    /// shaderbind::Build::new().dir("shaders").instance_buffer("Instance", ["rock:model"]).compile();
    /// ```
    pub fn instance_buffer(
        &mut self,
        name: impl AsRef<str>,
        inputs: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> &mut Self {
        self.add_vertex_buffer(name.as_ref(), true, strings(inputs))
    }

    fn add_vertex_buffer(
        &mut self,
        name: &str,
        is_per_instance: bool,
        inputs: Vec<String>,
    ) -> &mut Self {
        let rule = VertexBufferRule { name: name.into(), is_per_instance, inputs };
        self.rules.vertex_buffers.push(rule);
        self
    }
}

fn strings(items: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    items.into_iter().map(|item| item.as_ref().into()).collect()
}
