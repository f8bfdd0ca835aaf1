//! How one shader is compiled.

use std::path::PathBuf;

/// The Vulkan version to compile for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Target {
    /// SPIR-V 1.0.
    Vulkan1_0,
    /// SPIR-V 1.3.
    Vulkan1_1,
    /// SPIR-V 1.5. The lowest that takes every stage.
    #[default]
    Vulkan1_2,
    /// SPIR-V 1.6.
    Vulkan1_3,
    /// SPIR-V 1.6.
    Vulkan1_4,
}

impl Target {
    /// The minor version of Vulkan.
    pub(crate) fn minor(self) -> u8 {
        self as u8
    }

    /// The minor version of the highest SPIR-V that it takes.
    pub(crate) fn spirv_minor(self) -> u8 {
        [0, 3, 5, 6, 6][self as usize]
    }
}

/// The language of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// GLSL for Vulkan.
    Glsl,
    /// HLSL.
    Hlsl,
    /// Slang.
    Slang,
    /// WGSL.
    Wgsl,
    /// A binary that is compiled already.
    Spirv,
}

/// What the optimizer aims for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Optimize {
    /// It does not run.
    #[default]
    None,
    /// Fast code.
    Performance,
    /// A small binary.
    Size,
}

/// Which compiler takes HLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HlslCompiler {
    /// An installed `dxc`.
    Dxc,
    /// The library behind the feature `shaderc`.
    Shaderc,
}

/// Compile options. Those that are not set come from the level above, or have their default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// Each name once.
    pub(crate) defines: Vec<(String, String)>,
    /// Relative to the package, or absolute.
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) target: Option<Target>,
    pub(crate) optimize: Option<Optimize>,
    pub(crate) debug_info: Option<bool>,
    pub(crate) deny_warnings: Option<bool>,
    pub(crate) language: Option<Language>,
    pub(crate) entry_point: Option<String>,
    /// The name and the expression of each constant that the host is to see.
    pub(crate) constants: Vec<(String, String)>,
    pub(crate) hlsl_compiler: Option<HlslCompiler>,
    /// What is added to the numbers of `b`, `t`, `s` and `u` registers.
    pub(crate) register_shifts: Option<[u32; 4]>,
    /// Extra arguments for `dxc` or `slangc`.
    pub(crate) compiler_args: Vec<String>,
    /// The name or id of a WGSL override, and the bits of its value as an `f64`.
    pub(crate) overrides: Vec<(String, u64)>,
    /// Whether the SPIR-V of a WGSL shader negates the Y of its position.
    pub(crate) flip_y: Option<bool>,
}
