//! Writes the prebuilt folder.
//!
//! Modules are named by their content, so the new ones can be written beside the old. Replacing the
//! index then switches from one set to the other in one step, and only after that is anything removed.

use super::{INDEX, MAGIC, Prebuilt, VERSION, checksum_text, heading, is_module_name, module_name};
use crate::artifact::Artifact;
use crate::diagnostic::Diagnostic;
use crate::record::{self, Read, Recipe, write_line};
use crate::sort::Order;
use crate::{files, threads, words};
use std::collections::HashSet;
use std::fs;

/// A job, what it gave, and what it read.
type Entry<'a> = (Recipe<'a>, &'a Artifact, &'a [Read]);

impl Prebuilt<'_> {
    /// Makes the folder hold exactly these entries. What is right already is not written again.
    pub fn update(&self, entries: &[Entry]) -> Result<(), Box<Diagnostic>> {
        let dir = self.package.root.join(&self.dir);
        let old = self.package.try_bytes(&self.dir.join(INDEX))?.unwrap_or_default();
        let old = String::from_utf8_lossy(&old);
        if !old.is_empty() && !old.contains(MAGIC) {
            let error = Diagnostic::error("this file is not an index that shaderbind wrote");
            return Err(error.in_file(self.dir.join(INDEX)).help("move it out of the way").into());
        }

        let mut index = format!("{MAGIC} {VERSION}\n");
        for text in threads::map(entries, |entry| self.write_entry(entry)) {
            index.extend(["\n", &text?]);
        }
        // A checkout may have changed the line ends, and that is no reason to touch the file.
        if !old.lines().eq(index.lines()) {
            files::replace(&dir.join(INDEX), index.as_bytes())?;
        }

        let (listed, was_listed) = (module_names(&index), module_names(&old));
        for file in fs::read_dir(&dir).into_iter().flatten().flatten() {
            let (path, name) = (file.path(), file.file_name());
            let text = name.to_str().unwrap_or_default();
            // An update that was cut short leaves modules that no index lists.
            let is_ours = || {
                was_listed.contains(text) || fs::read(&path).is_ok_and(|b| module_name(&b) == text)
            };
            if files::is_partial(&name)
                || is_module_name(text) && !listed.contains(text) && is_ours()
            {
                fs::remove_file(&path).map_err(|error| Diagnostic::io("remove", &path, &error))?;
            }
        }
        Ok(())
    }

    /// Writes the modules of an entry, and gives its text.
    fn write_entry(&self, (recipe, artifact, reads): &Entry) -> Result<String, Box<Diagnostic>> {
        let mut text = heading(recipe) + &recipe.settings();
        write_line(&mut text, "  source", &recipe.source.to_string());
        let mut reads: Vec<_> = reads.iter().map(|read| (recipe.spell(&read.0), read.1)).collect();
        reads.order_by(&|a, b| a.0.cmp(&b.0));
        for (path, digest) in reads {
            match digest {
                Some(digest) => write_line(&mut text, "  file", &format!("{path} {digest}")),
                None => write_line(&mut text, "  absent", &path),
            }
        }
        let mut written = Ok(());
        record::write_artifact(&mut text, artifact, recipe, &mut |words| {
            let bytes = words::to_bytes(words);
            let name = module_name(&bytes);
            if written.is_ok() {
                written =
                    files::write_if_changed(&self.package.root.join(&self.dir).join(&name), &bytes);
            }
            format!("{name} {}", checksum_text(&bytes))
        });
        let sum = checksum_text(text.as_bytes());
        write_line(&mut text, "  check", &sum);
        written.map(|()| text)
    }
}

fn module_names(index: &str) -> HashSet<String> {
    let lines = record::read_lines(index);
    let references = lines.iter().filter(|line| matches!(line.0, "binary" | "interface"));
    references.filter_map(|line| Some(line.1.split_once(' ')?.0.into())).collect()
}
