//! Whether a running program can compile its shaders again.

use super::Build;

impl Build {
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
}
