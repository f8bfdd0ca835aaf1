//! Remembers the interface that the last run generated.
//!
//! Most edits change a shader's code and nothing that the host sees. Then only the edited shaders
//! are reflected, and linking, lowering and printing are skipped.

use crate::artifact::{Artifact, Binary};
use crate::diagnostic::Diagnostic;
use crate::digest::{Checksum, checksum};
use crate::discover::Job;
use crate::emit::Interface;
use crate::record::{read_lines, read_warning, write_line, write_warning};
use crate::unit::{Origin, Unit, interface_sum};
use crate::{files, threads, words};
use std::fmt::Debug;
use std::fs;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

/// What is known of one binary.
#[derive(Clone, Copy, PartialEq)]
struct Print {
    /// The checksum of what is reflected.
    words: u64,
    /// The checksum of the reflection.
    interface: u64,
}

/// What one run made of its binaries.
pub(crate) struct Generated {
    pub interface: Interface,
    pub warnings: Vec<Diagnostic>,
}

pub(crate) struct Memo<'a> {
    path: PathBuf,
    /// The checksum of all that decides the interface, other than the binaries.
    settings: u64,
    /// Each binary, with the checksum of what is reflected of it.
    binaries: Vec<(&'a Binary, u64)>,
}

impl<'a> Memo<'a> {
    /// `settings` must show all else that the generated code depends on.
    pub fn new(folder: &Path, settings: &dyn Debug, compiled: &'a [(Job, Artifact)]) -> Self {
        // A version would not tell two commits of a git dependency apart. The script's file does.
        let program = std::env::current_exe().and_then(fs::metadata).ok();
        let mut bytes = Checksum::default();
        program.map(|file| (file.len(), file.modified().ok())).hash(&mut bytes);
        format!("{} {settings:?}", env!("CARGO_PKG_VERSION")).hash(&mut bytes);
        let mut binaries = Vec::new();
        for (job, artifact) in compiled {
            (&job.path, job.shown.as_os_str(), &job.stem, job.language, &job.variant)
                .hash(&mut bytes);
            (&artifact.constants, artifact.source.is_some(), artifact.binaries.len())
                .hash(&mut bytes);
            for binary in &artifact.binaries {
                binary.code.is_empty().hash(&mut bytes);
                binaries.push(binary);
            }
        }
        let sums = threads::map(&binaries, |binary| {
            let words = words::to_bytes(binary.reflected_words());
            checksum(&words) ^ checksum(binary.notes.as_bytes())
        });
        let binaries = binaries.into_iter().zip(sums).collect();
        Self { path: folder.join("interface"), settings: bytes.finish(), binaries }
    }

    /// What the last run generated, if this one would generate the same.
    pub fn recall(&self) -> Option<Generated> {
        let (prints, generated) = self.read()?;
        let pairs = self.binaries.iter().zip(&prints);
        let edited: Vec<_> = pairs.filter(|((_, words), print)| *words != print.words).collect();
        if edited.is_empty() {
            return Some(generated);
        }
        let is_same = threads::map(&edited, |((binary, _), print)| {
            binary
                .reflect(Path::new(""))
                .is_ok_and(|mut new| interface_sum(&mut new) == print.interface)
        });
        if is_same.contains(&false) {
            return None;
        }
        self.write(&generated, prints.iter().map(|print| print.interface));
        Some(generated)
    }

    pub fn remember(&self, generated: &Generated, units: &[Unit]) {
        let binaries = units.chunk_by(|a, b| a.origin == b.origin);
        self.write(generated, binaries.map(|units| units[0].interface_sum));
    }

    /// `interfaces` has the [`interface_sum`] of each binary.
    fn write(&self, generated: &Generated, interfaces: impl Iterator<Item = u64>) {
        let mut lines = String::new();
        for (name, Origin { job, binary }) in &generated.interface.statics {
            write_line(&mut lines, "static", &format!("{job} {binary} {name}"));
        }
        for warning in &generated.warnings {
            write_warning(&mut lines, warning, &|path| path.to_string_lossy().into());
        }
        let mut bytes = self.settings.to_le_bytes().to_vec();
        for ((_, words), interface) in self.binaries.iter().zip(interfaces) {
            bytes.extend_from_slice(&words.to_le_bytes());
            bytes.extend_from_slice(&interface.to_le_bytes());
        }
        bytes.extend_from_slice(&(lines.len() as u64).to_le_bytes());
        bytes.extend_from_slice(lines.as_bytes());
        bytes.extend_from_slice(generated.interface.text.as_bytes());
        bytes.extend_from_slice(&checksum(&bytes).to_le_bytes());
        // Without it the next run is slower, and no less right.
        _ = files::replace(&self.path, &bytes);
    }

    fn read(&self) -> Option<(Vec<Print>, Generated)> {
        let bytes = fs::read(&self.path).ok()?;
        let (mut rest, sum) = bytes.split_last_chunk()?;
        if checksum(rest).to_le_bytes() != *sum {
            return None;
        }
        let mut number = || Some(u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?));
        number().filter(|&settings| settings == self.settings)?;
        let prints =
            self.binaries.iter().map(|_| Some(Print { words: number()?, interface: number()? }));
        let prints = prints.collect::<Option<_>>()?;
        let len = number()?.try_into().ok()?;
        let (lines, text) = str::from_utf8(rest).ok()?.split_at_checked(len)?;

        let (mut statics, mut warnings) = (Vec::new(), Vec::new());
        for line in read_lines(lines) {
            if line.0 == "static" {
                let mut parts = line.1.split(' ');
                let origin = Origin {
                    job: parts.next()?.parse().ok()?,
                    binary: parts.next()?.parse().ok()?,
                };
                statics.push((parts.next()?.into(), origin));
            } else {
                read_warning(&mut warnings, &line, &|path| Some(path.into()))?;
            }
        }
        Some((prints, Generated { interface: Interface { text: text.into(), statics }, warnings }))
    }
}
