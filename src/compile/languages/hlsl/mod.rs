//! HLSL: chooses the compiler, and holds both to the same rules.

mod bindings;
mod dxc;
#[cfg(feature = "shaderc")]
mod shaderc;

pub(super) use bindings::Numbering;

use super::Request;
use super::outside::{DXC, Installed};
use crate::artifact::Artifact;
use crate::build::{HlslCompiler, Options};
use crate::diagnostic::Diagnostic;

enum Compiler {
    Dxc(&'static Installed),
    #[cfg(feature = "shaderc")]
    Shaderc,
}

fn choose(options: &Options) -> Result<Compiler, Box<Diagnostic>> {
    let dxc = match options.hlsl_compiler {
        Some(HlslCompiler::Dxc) => Some(DXC.require()?),
        Some(HlslCompiler::Shaderc) => None,
        None => DXC.find()?,
    };
    match dxc {
        Some(dxc) => Ok(Compiler::Dxc(dxc)),
        #[cfg(feature = "shaderc")]
        None => Ok(Compiler::Shaderc),
        #[cfg(not(feature = "shaderc"))]
        None => {
            let error = match options.hlsl_compiler {
                Some(_) => Diagnostic::error("`HlslCompiler::Shaderc` needs the feature `shaderc`")
                    .help("enable it for shaderbind in `[build-dependencies]`"),
                None => {
                    Diagnostic::error("HLSL needs an installed `dxc`, or the feature `shaderc`")
                        .help(DXC.remedy())
                }
            };
            Err(Box::new(error.note("the feature `glslang` cannot make valid SPIR-V from HLSL")))
        }
    }
}

pub(super) fn identity(options: &Options) -> Result<String, Box<Diagnostic>> {
    Ok(match choose(options)? {
        Compiler::Dxc(dxc) => dxc.identity.clone(),
        #[cfg(feature = "shaderc")]
        Compiler::Shaderc => crate::compile::shaderc::identity(options)?,
    })
}

pub(super) fn compile(request: &Request) -> Result<Artifact, Vec<Diagnostic>> {
    let Some(stage) = request.stage else {
        let error = Diagnostic::error("the stage of this HLSL source is not known");
        return Err(vec![error.in_file(request.path).help("name it like `blur.comp.hlsl`")]);
    };
    match choose(request.options)? {
        Compiler::Dxc(dxc) => dxc::compile(request, stage, dxc),
        #[cfg(feature = "shaderc")]
        Compiler::Shaderc => shaderc::compile(request),
    }
}

fn entry_point(options: &Options) -> &str {
    options.entry_point.as_deref().unwrap_or("main")
}
