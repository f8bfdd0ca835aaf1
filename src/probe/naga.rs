//! Reads SPIR-V with naga, as wgpu will when the module is created.

use super::{Findings, Refusal};
use crate::artifact::Artifact;
use crate::digest::Digest;
use crate::discover::Job;
use crate::{threads, words};
use naga::front::spv;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::{fs, panic};

/// Lists the digests of the modules that naga accepted in the last build, since reading one takes
/// as long as compiling it.
const ACCEPTED: &str = concat!("accepted-by-naga-", env!("CARGO_PKG_VERSION"));

pub(super) fn add_verdicts(
    compiled: &[(Job, Artifact)],
    findings: &mut [Vec<Findings>],
    workspace: &Path,
) {
    let mut modules = Vec::new();
    for (job, (_, artifact)) in compiled.iter().enumerate() {
        for (index, binary) in artifact.binaries.iter().enumerate() {
            if artifact.source.is_none() && findings[job][index].refusals.is_empty() {
                modules.push((job, index, &binary.code));
            }
        }
    }
    let path = workspace.join(ACCEPTED);
    let before = fs::read_to_string(&path).unwrap_or_default();
    let known: BTreeSet<&str> = before.lines().collect();
    let verdicts = threads::map(&modules, |(_, _, code)| {
        let digest = Digest::of(&words::to_bytes(code)).to_string();
        if known.contains(digest.as_str()) { Ok(digest) } else { read(code).map(|()| digest) }
    });
    let mut accepted = String::new();
    for ((job, index, _), verdict) in modules.into_iter().zip(verdicts) {
        match verdict {
            Ok(digest) => accepted += &(digest + "\n"),
            Err(cause) => findings[job][index].refusals.push(Refusal {
                cause: format!("naga, which reads shaders for wgpu, says: {cause}"),
                help: "rewrite that part of the shader, or write the shader in WGSL",
            }),
        }
    }
    if accepted != before {
        // Without the list, the next build is slower and no less right.
        _ = fs::create_dir_all(workspace).and_then(|()| fs::write(path, accepted));
    }
}

fn read(code: &[u32]) -> Result<(), String> {
    let options = spv::Options {
        adjust_coordinate_space: false,
        strict_capabilities: true,
        block_ctx_dump_prefix: None,
    };
    let read = || {
        let module = spv::Frontend::new(code.iter().copied(), &options).parse();
        let module = module.map_err(|error| causes(&error))?;
        // No feature of wgpu turns cull distances on.
        let capabilities = Capabilities::all() - Capabilities::CULL_DISTANCE;
        let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module);
        info.map(drop).map_err(|error| causes(error.as_inner()))
    };
    // The reader panics at some valid modules, and would take the user's program with it.
    panic::catch_unwind(read).unwrap_or_else(|_| Err("it panicked".into()))
}

fn causes(error: &dyn Error) -> String {
    let chain = std::iter::successors(Some(error), |&cause| cause.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
