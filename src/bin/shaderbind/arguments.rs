//! The command line.

use lexopt::prelude::*;
use shaderbind::{Compiler, Target};
use std::path::PathBuf;

pub const USAGE: &str = "\
Usage: shaderbind inspect [OPTIONS] FILE...

Shows the bindings, blocks and requirements of shader sources and .spv files.

Options:
  -D NAME[=VALUE]       Define a macro, as 1 if no value is given
  -I FOLDER             Look for included files in FOLDER
      --target VERSION  Compile for Vulkan 1.0, 1.1, 1.2 (the default), 1.3 or 1.4
      --json            Print the whole reflection as JSON
  -h, --help            Print this text
  -V, --version         Print the version";

pub enum Command {
    Help,
    Version,
    Inspect(Box<Inspect>),
}

#[derive(Default)]
pub struct Inspect {
    pub files: Vec<PathBuf>,
    pub compiler: Compiler,
    pub json: bool,
}

pub fn parse() -> Result<Command, lexopt::Error> {
    let mut parser = lexopt::Parser::from_env();
    let mut inspect = Inspect::default();
    let mut has_command = false;
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Command::Help),
            Short('V') | Long("version") => return Ok(Command::Version),
            Long("json") => inspect.json = true,
            Short('D') => {
                let definition = parser.value()?.string()?;
                let (name, value) = definition.split_once('=').unwrap_or((&definition, "1"));
                inspect.compiler.define(name, value);
            }
            Short('I') => {
                inspect.compiler.include_dir(PathBuf::from(parser.value()?));
            }
            Long("target") => {
                inspect.compiler.target(parser.value()?.parse_with(target)?);
            }
            Value(file) if has_command => inspect.files.push(file.into()),
            Value(command) if command == "inspect" => has_command = true,
            _ => return Err(argument.unexpected()),
        }
    }
    match inspect.files.is_empty() {
        true => Err("name at least one file to inspect".into()),
        false => Ok(Command::Inspect(inspect.into())),
    }
}

/// It also takes glslc's spelling, `vulkan1.3`.
fn target(version: &str) -> Result<Target, &'static str> {
    Ok(match version.trim_start_matches("vulkan") {
        "1.0" => Target::Vulkan1_0,
        "1.1" => Target::Vulkan1_1,
        "1.2" => Target::Vulkan1_2,
        "1.3" => Target::Vulkan1_3,
        "1.4" => Target::Vulkan1_4,
        _ => return Err("the target is one of 1.0, 1.1, 1.2, 1.3 and 1.4"),
    })
}
