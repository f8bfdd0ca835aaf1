//! Hot reload, from a build through saves to what the program is told.

#![cfg(all(feature = "reload", any(feature = "glslang", feature = "shaderc")))]

#[path = "../common/mod.rs"]
mod common;

mod consumer;
mod edits;
mod fit;
mod languages;
mod options;
mod saves;

use common::Project;
use shaderbind::Build;
use shaderbind::reload::{Code, Event, Outcome, WatchId, Watcher};
use std::collections::VecDeque;
use std::fs;
use std::time::Duration;

/// Far longer than anything takes. It only keeps a broken test from hanging.
const LONG: Duration = Duration::from_secs(120);

/// A compute shader whose code has `number` in it.
fn counter(prelude: &str, number: impl std::fmt::Display) -> String {
    format!(
        "#version 450\n{prelude}\nlayout(binding = 0) buffer Data {{ uint n; }};\n\
         void main() {{ n = {number}; }}\n"
    )
}

/// The words in a file of the generated code.
fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|word| u32::from_ne_bytes(*word)).collect()
}

/// What a program that is compiled with the generated code has as the `recipe` of each shader.
fn recipes(project: &Project) -> Vec<(String, Vec<u32>)> {
    let count = project.run(
        r#"for (i, shader) in shaders::ALL.iter().enumerate() {
            let (text, words) = shader.recipe.unwrap();
            let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_ne_bytes()).collect();
            std::fs::write(format!("{}.{i}.txt", std::env::args().next().unwrap()), text).unwrap();
            std::fs::write(format!("{}.{i}.bin", std::env::args().next().unwrap()), bytes).unwrap();
        }
        print!("{}", shaders::ALL.len());"#,
    );
    let file = |i, extension| format!("{}.{i}.{extension}", project.program().display());
    (0..count.parse::<usize>().unwrap())
        .map(|i| {
            (fs::read_to_string(file(i, "txt")).unwrap(), words(&fs::read(file(i, "bin")).unwrap()))
        })
        .collect()
}

/// A built package, and a program that watches its shaders.
struct Session {
    watcher: Watcher,
    project: Project,
    /// In the order of `ALL`, without the marker's.
    recipes: Vec<(String, Vec<u32>)>,
    ids: Vec<WatchId>,
    marker: WatchId,
    marks: u32,
    unread: VecDeque<Event>,
}

impl Session {
    /// Builds `shaders`, and watches only the marker of [`Self::assert_quiet`].
    fn built(project: Project, configure: impl FnOnce(&mut Build) -> &mut Build) -> Self {
        project.write("marker/~.comp.glsl", counter("", 0));
        let mut build = project.build();
        configure(build.dir("shaders").file("marker/~.comp.glsl").reload(true))
            .try_compile()
            .unwrap();
        let mut recipes = recipes(&project);
        let (text, words) = recipes.pop().unwrap();
        let mut watcher = Watcher::new(project.path("")).unwrap();
        let marker = watcher.watch(Some((&text, &words))).unwrap();
        Self { watcher, project, recipes, ids: Vec::new(), marker, marks: 0, unread: [].into() }
    }

    fn watch_all(&mut self) {
        for (text, words) in &self.recipes {
            self.ids.push(self.watcher.watch(Some((text, words))).unwrap());
        }
    }

    /// Builds and watches, and checks that the watcher makes of each shader what the build did.
    fn configured(project: Project, configure: impl FnOnce(&mut Build) -> &mut Build) -> Self {
        let mut session = Self::built(project, configure);
        session.watch_all();
        session.assert_quiet();
        session
    }

    fn with(shaders: &[(&str, &str)]) -> Self {
        Self::configured(Project::with(shaders), |build| build)
    }

    fn save(&self, path: &str, text: impl AsRef<[u8]>) {
        self.project.write(&format!("shaders/{path}"), text);
    }

    #[track_caller]
    fn replace(&self, path: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.project.path(&format!("shaders/{path}"))).unwrap();
        assert!(text.contains(old), "{path} has no `{old}`");
        self.save(path, text.replace(old, new));
    }

    #[track_caller]
    fn next(&mut self) -> Event {
        if self.unread.is_empty() {
            self.unread.extend(self.watcher.wait(LONG));
        }
        self.unread.pop_front().expect("no event came")
    }

    #[track_caller]
    fn reloaded(&mut self) -> Code {
        match self.next() {
            Event { outcome: Outcome::Reloaded(code), .. } => code,
            event => panic!("{event}"),
        }
    }

    /// The code of the next reload. A save in several steps may first be seen half done.
    #[track_caller]
    fn reloaded_in_the_end(&mut self) -> Code {
        loop {
            if let Outcome::Reloaded(code) = self.next().outcome {
                return code;
            }
        }
    }

    #[track_caller]
    fn incompatible(&mut self) -> Vec<String> {
        match self.next() {
            Event { outcome: Outcome::Incompatible(differences), .. } => differences,
            event => panic!("{event}"),
        }
    }

    #[track_caller]
    fn failed(&mut self) -> String {
        match self.next() {
            event @ Event { outcome: Outcome::Failed(_), .. } => event.to_string(),
            event => panic!("{event}"),
        }
    }

    /// Checks that nothing is to come of the saves so far. Saves are handled in order, so whatever
    /// does comes no later than the news of another save. That takes two, since a compile that was
    /// under way may have seen the first.
    #[track_caller]
    fn assert_quiet(&mut self) {
        for _ in 0..2 {
            self.marks += 1;
            self.project.write("marker/~.comp.glsl", counter("", self.marks));
            let event = self.next();
            assert_eq!(event.id, self.marker, "{event}");
            assert!(self.unread.is_empty(), "{}", self.unread[0]);
        }
    }
}

/// Whether the module has a 32-bit constant of this value.
fn has_constant(code: &Code, value: u32) -> bool {
    code.spirv.windows(4).any(|words| words[0] == 0x0004_002b && words[3] == value)
}
