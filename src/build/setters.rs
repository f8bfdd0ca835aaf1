//! The setters of the compile options, which `Build`, `Options` and `Compiler` share.

use super::options::set;
use super::{Build, HlslCompiler, Language, MacroValue, Optimize, Options, Target};
use crate::Compiler;
use std::path::Path;

macro_rules! option_setters {
    ($type:ty $(, $field:ident)*) => {
        /// Compile options.
        impl $type {
            /// Defines a macro, as text, a number or a `bool`. `None` defines it as 1.
            pub fn define(&mut self, name: impl AsRef<str>, value: impl MacroValue) -> &mut Self {
                set(&mut self$(.$field)*.defines, name.as_ref().into(), value.macro_text());
                self
            }

            /// Adds a folder to search for `#include`. A name in quotes is first looked for beside
            /// the file that has it. The folders of a `with` come before those of the build.
            pub fn include_dir(&mut self, path: impl AsRef<Path>) -> &mut Self {
                self$(.$field)*.include_dirs.push(path.as_ref().into());
                self
            }

            /// Sets the Vulkan version to compile for. It is 1.2 by default.
            pub fn target(&mut self, target: Target) -> &mut Self {
                self$(.$field)*.target = Some(target);
                self
            }

            /// Runs the optimizer, which for GLSL needs the feature `shaderc`. Names, bindings and
            /// layouts stay those of the source.
            pub fn optimize(&mut self, goal: Optimize) -> &mut Self {
                self$(.$field)*.optimize = Some(goal);
                self
            }

            /// Puts the source text and line numbers into the binary, for a debugger.
            pub fn debug_info(&mut self, on: bool) -> &mut Self {
                self$(.$field)*.debug_info = Some(on);
                self
            }

            /// Turns the compiler's warnings into errors.
            pub fn deny_warnings(&mut self, on: bool) -> &mut Self {
                self$(.$field)*.deny_warnings = Some(on);
                self
            }

            /// Sets the language of the files whose extension names none, such as `mesh.vert`. It
            /// is GLSL by default.
            pub fn language(&mut self, language: Language) -> &mut Self {
                self$(.$field)*.language = Some(language);
                self
            }

            /// Names the function to compile. In GLSL that is always `main`, and in HLSL `main` by
            /// default. A WGSL or Slang file that has it loses its other entry points.
            pub fn entry_point(&mut self, name: impl AsRef<str>) -> &mut Self {
                self$(.$field)*.entry_point = Some(name.as_ref().into());
                self
            }

            /// Shares a `const` or a `#define` with Rust, from each shader that knows the name.
            pub fn constant(&mut self, name: impl AsRef<str>) -> &mut Self {
                self.constant_expr(name.as_ref(), name.as_ref())
            }

            /// Shares the value of a constant expression, such as `TILE * 2`, under `name`. The
            /// compiler evaluates it at the end of each shader that knows the names in it.
            pub fn constant_expr(
                &mut self,
                name: impl AsRef<str>,
                expression: impl AsRef<str>,
            ) -> &mut Self {
                let (name, expression) = (name.as_ref().into(), expression.as_ref().into());
                set(&mut self$(.$field)*.constants, name, expression);
                self
            }

            /// Chooses the compiler for HLSL. By default it is `dxc` if that is installed, and
            /// else shaderc.
            pub fn hlsl_compiler(&mut self, compiler: HlslCompiler) -> &mut Self {
                self$(.$field)*.hlsl_compiler = Some(compiler);
                self
            }

            /// Sets what is added to the number of each kind of HLSL register to give its binding,
            /// so that `b0`, `t0`, `s0` and `u0` do not collide. For HLSL they are 0, 100, 200 and
            /// 300 by default. Slang numbers its resources itself unless this is called.
            pub fn register_shifts(&mut self, b: u32, t: u32, s: u32, u: u32) -> &mut Self {
                self$(.$field)*.register_shifts = Some([b, t, s, u]);
                self
            }

            /// Adds an argument to the end of the command line of `dxc` or `slangc`.
            pub fn compiler_arg(&mut self, argument: impl AsRef<str>) -> &mut Self {
                self$(.$field)*.compiler_args.push(argument.as_ref().into());
                self
            }

            /// Fixes the value of a WGSL `override`, given by its name or its `@id`.
            pub fn override_value(
                &mut self,
                name: impl AsRef<str>,
                value: impl Into<f64>,
            ) -> &mut Self {
                let bits = value.into().to_bits();
                set(&mut self$(.$field)*.overrides, name.as_ref().into(), bits);
                self
            }

            /// Sets whether the SPIR-V of a WGSL shader negates the Y of its position. By default it
            /// does, so that Vulkan with a positive viewport draws what wgpu draws.
            pub fn flip_y(&mut self, on: bool) -> &mut Self {
                self$(.$field)*.flip_y = Some(on);
                self
            }
        }
    };
}

option_setters!(Options);
option_setters!(Build, inputs, options);
option_setters!(Compiler, options);
