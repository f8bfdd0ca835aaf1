//! How one shader is compiled.

use std::borrow::Cow;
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
#[non_exhaustive]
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
#[non_exhaustive]
pub enum HlslCompiler {
    /// An installed `dxc`.
    Dxc,
    /// The library behind the feature `shaderc`.
    Shaderc,
}

/// Compile options. Those that are not set come from the level above, or have their default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// Each name once, sorted.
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

impl Options {
    /// Puts the options that `layer` sets over these.
    pub(crate) fn apply(&mut self, layer: &Self) {
        let Self {
            defines,
            include_dirs,
            target,
            optimize,
            debug_info,
            deny_warnings,
            language,
            entry_point,
            constants,
            hlsl_compiler,
            register_shifts,
            compiler_args,
            overrides,
            flip_y,
        } = layer.clone();
        defines.into_iter().for_each(|(name, value)| set(&mut self.defines, name, value));
        constants.into_iter().for_each(|(name, value)| set(&mut self.constants, name, value));
        overrides.into_iter().for_each(|(name, value)| set(&mut self.overrides, name, value));
        self.include_dirs.splice(..0, include_dirs);
        self.compiler_args.extend(compiler_args);
        self.target = target.or(self.target);
        self.optimize = optimize.or(self.optimize);
        self.debug_info = debug_info.or(self.debug_info);
        self.deny_warnings = deny_warnings.or(self.deny_warnings);
        self.language = language.or(self.language);
        self.entry_point = entry_point.or(self.entry_point.take());
        self.hlsl_compiler = hlsl_compiler.or(self.hlsl_compiler);
        self.register_shifts = register_shifts.or(self.register_shifts);
        self.flip_y = flip_y.or(self.flip_y);
    }
}

/// Sets a value in a list that is sorted by name, so that the order of the calls leaves no trace.
pub(super) fn set<T>(list: &mut Vec<(String, T)>, name: String, value: T) {
    match list.binary_search_by(|entry| entry.0.cmp(&name)) {
        Ok(index) => list[index].1 = value,
        Err(index) => list.insert(index, (name, value)),
    }
}

/// What a macro can be defined as: text, a number, a `bool` (1 or 0), or an `Option<&str>`, where
/// `None` is 1.
pub trait MacroValue {
    /// The text that the macro stands for.
    fn macro_text(&self) -> String;
}

macro_rules! macro_values {
    ($format:literal: $($type:ty),*) => {$(
        impl MacroValue for $type {
            fn macro_text(&self) -> String {
                format!($format, self)
            }
        }
    )*};
}

macro_values!("{}": str, String, Cow<'_, str>, i8, u8, i16, u16, i32, u32, i64, u64, isize, usize);
// `Display` would write 1.0 as an integer.
macro_values!("{:?}": f32, f64);

impl MacroValue for bool {
    fn macro_text(&self) -> String {
        u8::from(*self).to_string()
    }
}

impl MacroValue for Option<&str> {
    fn macro_text(&self) -> String {
        self.unwrap_or("1").into()
    }
}

impl<T: MacroValue + ?Sized> MacroValue for &T {
    fn macro_text(&self) -> String {
        T::macro_text(self)
    }
}
