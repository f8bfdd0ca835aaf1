//! Pipelines: how they are formed, checked and laid out.

#![cfg(any(feature = "glslang", feature = "shaderc"))]

#[path = "../common/mod.rs"]
mod common;

mod bindings;
mod constants;
mod corpus;
mod grouping;
mod layouts;
mod limits;
mod options;
mod variants;
mod varyings;
mod vertex;

use common::Project;
use shaderbind::Build;

/// Some shaders, and a build of them.
struct Case {
    project: Project,
    build: Build,
}

impl Case {
    /// Each GLSL source gets a `#version`, and an empty `main` unless it has one.
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Project::with(&[]);
        for (path, text) in files {
            let main = if text.contains("main(") { "" } else { "void main() {}" };
            let source = match path.ends_with(".wgsl") || path.ends_with(".hlsl") {
                true => text.to_string(),
                false => format!("#version 460\n{text}\n{main}\n"),
            };
            project.write(&format!("shaders/{path}"), source);
        }
        let mut build = project.build();
        build.dir("shaders");
        Self { project, build }
    }

    /// These files as the declared pipeline `p`.
    fn declared(files: &[(&str, &str)]) -> Self {
        Self::new(files).with(|build| build.pipeline("p", files.iter().map(|file| file.0)))
    }

    fn pair(vert: &str, frag: &str) -> Self {
        Self::declared(&[("a.vert", vert), ("b.frag", frag)])
    }

    fn with(mut self, set: impl FnOnce(&mut Build) -> &mut Build) -> Self {
        set(&mut self.build);
        self
    }

    #[track_caller]
    fn warnings(&self) -> Vec<String> {
        self.build.try_compile().unwrap().warnings().iter().map(ToString::to_string).collect()
    }

    #[track_caller]
    fn passes(self) -> Self {
        assert_eq!(self.warnings(), [""; 0]);
        self
    }

    /// The build passes with one warning, which has all of `parts`.
    #[track_caller]
    fn warns(self, parts: &[&str]) -> Self {
        let warnings = self.warnings();
        assert_eq!(warnings.len(), 1, "{warnings:#?}");
        has_all(&warnings[0], parts);
        self
    }

    /// The build fails with one error, which has a remedy and all of `parts`.
    #[track_caller]
    fn fails(self, parts: &[&str]) {
        let Err(error) = self.build.try_compile() else { panic!("the build passed") };
        assert_eq!(error.diagnostics().len(), 1, "{error}");
        assert!(error.diagnostics()[0].help.is_some(), "{error}");
        has_all(&error.to_string(), parts);
    }
}

#[track_caller]
fn has_all(text: &str, parts: &[&str]) {
    let text = text.replace('\\', "/");
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
