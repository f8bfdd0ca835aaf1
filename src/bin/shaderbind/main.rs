//! `shaderbind inspect` shows what a shader asks of the host, and why each block is the size it is.

mod arguments;
mod byte_map;
mod report;

use arguments::{Command, Inspect, USAGE};
use shaderbind::Compiled;
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let succeeded = match arguments::parse() {
        Ok(Command::Help) => writeln!(out, "{USAGE}").map(|()| true),
        Ok(Command::Version) => writeln!(out, "{}", env!("CARGO_PKG_VERSION")).map(|()| true),
        Ok(Command::Inspect(inspect)) => run(&inspect, &mut out),
        Err(error) => {
            eprintln!("error: {error}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    match succeeded.and_then(|succeeded| out.flush().map(|()| succeeded)) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: cannot write the output: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Returns whether every file was read. One that fails does not stop the others.
fn run(inspect: &Inspect, out: &mut dyn Write) -> io::Result<bool> {
    let mut shaders = Vec::new();
    for file in &inspect.files {
        match inspect.compiler.compile_file(file) {
            Ok(shader) => {
                shader.warnings().iter().for_each(|warning| eprintln!("{warning}\n"));
                shaders.push(shader);
            }
            Err(error) => eprint!("{error}"),
        }
    }
    match inspect.json {
        true => json(&shaders, out)?,
        false => shaders.iter().try_for_each(|shader| report::write(shader, out))?,
    }
    Ok(shaders.len() == inspect.files.len())
}

/// An array, with one object for each SPIR-V module.
fn json(shaders: &[Compiled], out: &mut dyn Write) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Module<'a> {
        path: String,
        reflection: &'a shaderbind::ir::Reflection,
    }
    let mut modules = Vec::new();
    for shader in shaders {
        for module in shader.modules() {
            let path = shader.path().display().to_string();
            modules.push(Module { path, reflection: &module.reflection });
        }
    }
    serde_json::to_writer_pretty(&mut *out, &modules)?;
    writeln!(out)
}
