//! What the generated code is made for.

use super::Build;

/// A crate of vector and matrix types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Math {
    /// `glam`. It has no types for matrices that are not square, which stay arrays.
    Glam,
    /// `nalgebra`.
    Nalgebra,
    /// `mint`. Its types are not `Pod`, so under `bytemuck(true)` they are converted, not stored.
    Mint,
}

/// A type of the user's own, for a vector or a matrix.
#[derive(Clone, Debug, Hash)]
pub(crate) struct UserType {
    pub shader_type: String,
    pub path: String,
    pub size: u32,
    pub align: u32,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Codegen {
    pub bytemuck: bool,
    pub ash: bool,
    pub wgpu: bool,
    pub half: bool,
    pub reload: bool,
    pub math: Option<Math>,
    pub user_types: Vec<UserType>,
    /// A glob on the names of structs, and the derive that they get.
    pub derives: Vec<(String, String)>,
}

impl Build {
    /// Derives `Pod` and `Zeroable` for every struct, and leaves no `unsafe` in their code.
    ///
    /// Your crate needs `bytemuck` with the features `derive` and `min_const_generics`, and the
    /// `bytemuck` feature of any crate that you named with [`math`](Self::math) or
    /// [`half`](Self::half). With its feature `must_cast` too, large binaries compile much sooner.
    pub fn bytemuck(&mut self, enable: bool) -> &mut Self {
        self.codegen.bytemuck = enable;
        self
    }

    /// Adds code for your crate's own `ash` 0.38: layouts, descriptor writes, pushes and a check of
    /// the device.
    pub fn ash(&mut self, enable: bool) -> &mut Self {
        self.codegen.ash = enable;
        self
    }

    /// Adds code for your crate's own `wgpu` 31: shader modules, bind groups and layouts. A shader
    /// that wgpu would refuse then fails the build.
    ///
    /// wgpu needs its feature `wgsl` for shaders in WGSL, and `spirv` for all others.
    pub fn wgpu(&mut self, enable: bool) -> &mut Self {
        self.codegen.wgpu = enable;
        self
    }

    /// Gives each generated `Shader` a `recipe`, with which the `Watcher` of the feature `reload`
    /// compiles it again in the running program. The build script does not need that feature.
    ///
    /// A recipe holds the shader's options and, if it is optimized, its binary from before the
    /// optimizer, with all its names. So tie this to a feature of your own, and ship without it.
    ///
    /// ```no_run
    /// shaderbind::Build::new().dir("shaders").reload(cfg!(feature = "watch")).compile();
    /// ```
    pub fn reload(&mut self, enable: bool) -> &mut Self {
        self.codegen.reload = enable;
        self
    }

    /// Uses the vectors and matrices of a math crate that your crate depends on, not arrays.
    ///
    /// A field has such a type where its size and alignment fit the shader's layout. Elsewhere the
    /// struct's `new` and a setter take the type and convert it.
    ///
    /// ```no_run
    /// shaderbind::Build::new().dir("shaders").math(shaderbind::Math::Glam).compile();
    /// ```
    pub fn math(&mut self, math: Math) -> &mut Self {
        self.codegen.math = Some(math);
        self
    }

    /// Uses `half::f16` and `half::bf16` for 16-bit floats. Your crate needs `half`.
    pub fn half(&mut self, enable: bool) -> &mut Self {
        self.codegen.half = enable;
        self
    }

    /// Uses a type of your own for a vector or matrix type, which is named as in GLSL.
    ///
    /// `size` and `align` are those of your type, and are checked when your crate compiles. It
    /// must be `Copy`, `Debug` and `PartialEq`, and convert with `From` to and from an array of
    /// components, or of columns. If it has that array's size it must be that array in memory, as
    /// a `#[repr(C)]` struct of the components is: its bytes are what the shader reads.
    ///
    /// ```no_run
    /// shaderbind::Build::new().dir("shaders").map_type("vec3", "crate::Vec3", 12, 4).compile();
    /// ```
    pub fn map_type(
        &mut self,
        shader_type: impl AsRef<str>,
        path: impl AsRef<str>,
        size: u32,
        align: u32,
    ) -> &mut Self {
        let (shader_type, path) = (shader_type.as_ref().into(), path.as_ref().into());
        self.codegen.user_types.push(UserType { shader_type, path, size, align });
        self
    }

    /// Adds a derive to the structs whose names in the shader match `glob`, and to those in them.
    ///
    /// The padding and wrapper types support serde's derives and those of the standard library.
    ///
    /// ```no_run
    /// shaderbind::Build::new()
    ///     .dir("shaders")
    ///     .derive("*", "serde::Serialize")
    ///     .derive("Cell*", "Eq")
    ///     .compile();
    /// ```
    pub fn derive(&mut self, glob: impl AsRef<str>, path: impl AsRef<str>) -> &mut Self {
        self.codegen.derives.push((glob.as_ref().into(), path.as_ref().into()));
        self
    }
}
