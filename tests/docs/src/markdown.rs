//! The pages of the manual. The build script and the tests each use a part of this.

#![allow(dead_code)]

use std::fs;
use std::path::{Path, PathBuf};

pub struct Page {
    pub path: PathBuf,
    pub text: String,
}

/// The README, and every page of `docs`.
pub fn pages() -> Vec<Page> {
    let docs = fs::read_dir("../../docs").unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = docs.filter(|path| path.extension() == Some("md".as_ref())).collect();
    paths.push("../../README.md".into());
    paths.sort();
    paths.iter().map(|path| Page::read(path)).collect()
}

impl Page {
    pub fn read(path: &Path) -> Self {
        Self { path: path.into(), text: fs::read_to_string(path).unwrap() }
    }

    /// The first line, the language and the text of each block of code.
    pub fn fences(&self) -> Vec<(usize, &str, String)> {
        let mut lines = (1..).zip(self.text.lines());
        let mut fences = Vec::new();
        while let Some((number, line)) = lines.next() {
            if let Some(language) = fence(line) {
                let inside = lines.by_ref().take_while(|(_, line)| fence(line).is_none());
                fences.push((
                    number,
                    language,
                    inside.flat_map(|(_, line)| [line, "\n"]).collect(),
                ));
            }
        }
        fences
    }

    /// The lines outside blocks of code.
    pub fn prose(&self) -> impl Iterator<Item = &str> {
        let mut is_code = false;
        self.text.lines().filter(move |line| {
            is_code ^= fence(line).is_some();
            !is_code && fence(line).is_none()
        })
    }
}

fn fence(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("```")
}
