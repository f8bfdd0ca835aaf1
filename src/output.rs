//! Writes what changed into `OUT_DIR`, and removes what is stale.

use crate::artifact::Artifact;
use crate::diagnostic::{Diagnostic, Error};
use crate::digest::checksum;
use crate::discover::Job;
use crate::emit::{self, Contents, Embedded, Interface};
use crate::files::write_if_changed;
use crate::recipe::Recipe;
use crate::{cargo, words};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// The generated file, and the folder beside it that holds everything else of one build.
pub(crate) struct Output {
    out_dir: PathBuf,
    file: String,
    folder: String,
    is_big_endian: bool,
}

impl Output {
    pub fn new(out_dir: &Path, file_name: Option<&str>) -> Result<Self, Error> {
        let file = file_name.unwrap_or("shaders.rs");
        match file.strip_suffix(".rs").filter(|stem| !stem.contains(['/', '\\'])) {
            Some(stem) => Ok(Self {
                out_dir: out_dir.into(),
                file: file.into(),
                folder: format!("{stem}.d"),
                is_big_endian: cargo::target_is_big_endian(),
            }),
            None => Err(Diagnostic::error(format!(
                "`file_name` is `{file}`, which is no name of a Rust file"
            ))
            .help("give a name without a folder, such as `shaders.rs`")
            .into()),
        }
    }

    /// The folder for the cache.
    pub fn workspace(&self) -> PathBuf {
        self.out_dir.join(&self.folder)
    }

    pub fn write(
        &self,
        interface: Interface,
        compiled: &[(Job, Artifact)],
        recipes: &[Recipe],
    ) -> Result<(), Error> {
        let folder = self.workspace().join("embedded");
        fs::create_dir_all(&folder).map_err(|error| Diagnostic::io("create", &folder, &error))?;
        let mut files = Files { output: self, first: BTreeMap::new(), kept: BTreeSet::new() };
        let mut statics = Vec::new();
        for (name, origin) in interface.statics {
            let artifact = &compiled[origin.job].1;
            if let Some(source) = &artifact.source {
                let name = emit::source_name(&name);
                statics.push(files.embed(
                    name,
                    "wgsl",
                    source.as_bytes().into(),
                    Contents::Text,
                )?);
            }
            statics.push(files.embed_words(name, &artifact.binaries[origin.binary].code)?);
        }
        for (name, words) in recipes.iter().filter_map(|recipe| recipe.interface.clone()) {
            statics.push(files.embed_words(name, words)?);
        }
        let text = interface.text + &emit::binaries(&statics) + &emit::recipes(recipes);
        write_if_changed(&self.out_dir.join(&self.file), text.as_bytes())?;

        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            if !files.kept.contains(&entry.file_name()) {
                fs::remove_file(entry.path())
                    .map_err(|error| Diagnostic::io("remove", &entry.path(), &error))?;
            }
        }
        Ok(())
    }
}

/// The files that the generated code includes.
struct Files<'a> {
    output: &'a Output,
    /// The first static with each extension and contents.
    first: BTreeMap<(&'static str, Cow<'a, [u8]>), String>,
    kept: BTreeSet<OsString>,
}

impl<'a> Files<'a> {
    fn embed_words(&mut self, name: String, code: &'a [u32]) -> Result<Embedded, Error> {
        let bytes = match self.output.is_big_endian {
            true => code.iter().flat_map(|word| word.to_be_bytes()).collect(),
            false => words::to_bytes(code),
        };
        self.embed(name, "spv", bytes, |file| Contents::Words(file, code.len()))
    }

    fn embed(
        &mut self,
        name: String,
        extension: &'static str,
        bytes: Cow<'a, [u8]>,
        contents: impl FnOnce(String) -> Contents,
    ) -> Result<Embedded, Error> {
        let key = (extension, bytes);
        if let Some(first) = self.first.get(&key) {
            return Ok(Embedded { name, contents: Contents::Same(first.clone()) });
        }
        // The name stays the same across edits, and is one that every file system takes.
        let plain = name
            .bytes()
            .filter(u8::is_ascii)
            .take(80)
            .map(|byte| char::from(byte.to_ascii_lowercase()));
        let file =
            format!("{}-{:016x}.{extension}", plain.collect::<String>(), checksum(name.as_bytes()));
        let path = format!("{}/embedded/{file}", self.output.folder);
        write_if_changed(&self.output.out_dir.join(&path), &key.1)?;
        self.kept.insert(file.into());
        self.first.insert(key, name.clone());
        Ok(Embedded { name, contents: contents(path) })
    }
}
