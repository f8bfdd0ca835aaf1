//! Which shaders to compile, and where their binaries are kept.

use super::{Build, Options, Variants};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    pub options: Options,
    pub dirs: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
    /// The name and the text of each shader that was made in memory.
    pub sources: Vec<(String, Arc<str>)>,
    pub excludes: Vec<String>,
    /// The glob and the options of each `with`.
    pub layers: Vec<(String, Options)>,
    /// The glob and the axes of each `variants`.
    pub axes: Vec<(String, Variants)>,
    pub listed: Vec<ListedVariant>,
    pub prebuilt: Option<PathBuf>,
    pub cache_dir: Option<PathBuf>,
    pub cache_limit: Option<u64>,
}

/// One call of [`Build::variant`].
#[derive(Clone, Debug)]
pub(crate) struct ListedVariant {
    pub path: String,
    pub name: String,
    pub options: Options,
}

/// The shaders of a build.
impl Build {
    /// Adds every shader in a folder and in the folders below it.
    ///
    /// ```no_run
    /// shaderbind::Build::new().dir("shaders").exclude("experiments/**").compile();
    /// ```
    pub fn dir(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.inputs.dirs.push(path.as_ref().into());
        self
    }

    /// Adds one shader. Its module is named for the file alone.
    pub fn file(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.inputs.files.push(path.as_ref().into());
        self
    }

    /// Adds a shader that was made in memory. `name` gives its module, stage and language as a path
    /// within a `dir` would. Its includes are found as if it lay at `name` in the package.
    ///
    /// ```no_run
    /// let text = format!("#version 450\nlayout(local_size_x = {}) in;\nvoid main() {{}}", 64);
    /// shaderbind::Build::new().source("generated/clear.comp", text).compile();
    /// ```
    pub fn source(&mut self, name: impl AsRef<Path>, text: impl AsRef<str>) -> &mut Self {
        self.inputs.sources.push((as_text(name.as_ref()), text.as_ref().into()));
        self
    }

    /// Leaves out the files that match `glob`. They can still be included.
    ///
    /// Globs match paths relative to their `dir`. `*` stays within a folder and `**` crosses
    /// folders. A glob without `/` matches in any folder, unless it starts with `./`, and the path
    /// of a folder matches all that is below it. A glob that matches nothing is an error.
    pub fn exclude(&mut self, glob: impl AsRef<str>) -> &mut Self {
        self.inputs.excludes.push(glob.as_ref().into());
        self
    }

    /// Sets options for the shaders that match `glob` (see [`exclude`](Self::exclude)). They win
    /// over the build's own, whichever is set first, and a later `with` wins over an earlier one.
    ///
    /// ```no_run
    /// use shaderbind::{Build, Target};
    ///
    /// Build::new()
    ///     .dir("shaders")
    ///     .define("MAX_LIGHTS", 16)
    ///     .with("post/**", |options| options.define("HDR", None).target(Target::Vulkan1_3))
    ///     .compile();
    /// ```
    pub fn with(
        &mut self,
        glob: impl AsRef<str>,
        set: impl FnOnce(&mut Options) -> &mut Options,
    ) -> &mut Self {
        self.inputs.layers.push((glob.as_ref().into(), set(&mut Options::default()).clone()));
        self
    }

    /// Compiles the shaders that match `glob` once for each combination of some axes.
    ///
    /// ```no_run
    /// use shaderbind::{Build, Variants};
    ///
    /// let axes = Variants::new()
    ///     .flag("SHADOWS")
    ///     .values("QUALITY", [("low", 0), ("high", 1)])
    ///     .filter(|variant| !variant.flag("SHADOWS") || variant.value("QUALITY") == "high");
    /// Build::new().dir("shaders").variants("mesh.*", axes).compile();
    /// ```
    pub fn variants(&mut self, glob: impl AsRef<str>, variants: Variants) -> &mut Self {
        self.inputs.axes.push((glob.as_ref().into(), variants));
        self
    }

    /// Adds one variant of the shader at `path`, which is relative to its `dir`. A shader that has
    /// variants is compiled only as those.
    ///
    /// ```no_run
    /// let mut build = shaderbind::Build::new();
    /// build.dir("shaders");
    /// for (name, element) in [("f32", "float"), ("u32", "uint")] {
    ///     build.variant("sum.comp", name, |options| options.define("ELEMENT", element));
    /// }
    /// build.compile();
    /// ```
    pub fn variant(
        &mut self,
        path: impl AsRef<Path>,
        name: impl AsRef<str>,
        set: impl FnOnce(&mut Options) -> &mut Options,
    ) -> &mut Self {
        let options = set(&mut Options::default()).clone();
        let (path, name) = (as_text(path.as_ref()), name.as_ref().into());
        self.inputs.listed.push(ListedVariant { path, name, options });
        self
    }
}

/// Where binaries are kept.
impl Build {
    /// Takes binaries from a committed folder, so that the package builds without a compiler.
    ///
    /// `SHADERBIND_UPDATE=1 cargo build` writes the folder. An entry whose source, includes or
    /// options have changed is never used: it is compiled afresh with a warning, or is an error if
    /// there is no compiler.
    ///
    /// ```no_run
    /// shaderbind::Build::new().dir("shaders").prebuilt("prebuilt").compile();
    /// ```
    pub fn prebuilt(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.inputs.prebuilt = Some(path.as_ref().into());
        self
    }

    /// Keeps the cache in a folder that profiles, worktrees and packages can share, also while they
    /// build at once. The variable `SHADERBIND_CACHE` does the same, and wins over this.
    pub fn cache_dir(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.inputs.cache_dir = Some(path.as_ref().into());
        self
    }

    /// Sets the size at which the cache drops the entries that were used longest ago. Those of this
    /// build always stay. It is 1 GiB for a [shared](Self::cache_dir) cache, and else 16 MiB.
    pub fn cache_limit(&mut self, bytes: u64) -> &mut Self {
        self.inputs.cache_limit = Some(bytes);
        self
    }
}

fn as_text(path: &Path) -> String {
    path.to_string_lossy().into()
}
