//! Has the GLSL compiler evaluate the shared constants.
//!
//! A second compile replaces `main` with a function that prints each expression. Its module gives
//! their types and values, and is then thrown away.

use super::{Request, backend};
use crate::build::Options;
use crate::diagnostic::Diagnostic;
use crate::ir::Constant;
use crate::reflect::{Unshareable, printed};

/// The name and the expression of a constant.
type Asked<'a> = &'a (String, String);

/// The constants whose names a shader knows. The shader compiles as it is.
pub(super) fn evaluate(request: &Request) -> Result<Vec<Constant>, Vec<Diagnostic>> {
    let mut asked: Vec<Asked> = request.options.constants.iter().collect();
    while !asked.is_empty() {
        let errors = match probe(request, &asked) {
            Ok(words) => return read(request, &asked, &words).map_err(Vec::from),
            Err(errors) => errors,
        };
        let is_about = |error: &Diagnostic, constant: Asked| {
            error.is_error()
                && error.path.as_ref().is_some_and(|p| *p.as_os_str() == *label(constant))
        };
        let is_unknown = |error: &&Diagnostic| {
            let says = |text| error.message.contains(text);
            says("undeclared identifier") || says("no matching overloaded function")
        };
        let before = asked.len();
        asked.retain(|constant| !errors.iter().filter(is_unknown).any(|e| is_about(e, constant)));
        if asked.len() == before {
            let blamed = errors.iter().find_map(|error| {
                let constant = asked.iter().find(|constant| is_about(error, constant))?;
                Some(refusal(request, constant, &error.message))
            });
            return Err(blamed.map_or(errors, |error| vec![error]));
        }
    }
    Ok(Vec::new())
}

fn probe(request: &Request, asked: &[Asked]) -> Result<Vec<u32>, Vec<Diagnostic>> {
    let mut text = format!("{}\n\n#undef main\n", request.text);
    text += "#extension GL_EXT_debug_printf : enable\nvoid main() {\n";
    for constant in asked {
        // The compiler's errors then say which constant they are about.
        text += &format!("#line 1 \"{}\"\n", label(constant));
        text += &format!("{{ debugPrintfEXT(\"value\", ({}\n)); }}\n", constant.1);
    }
    text += "}\n";
    let mut options = Options { optimize: None, debug_info: None, ..request.options.clone() };
    options.define("main", "shaderbind_main");
    let mut artifact =
        backend::compile_glsl(&Request { text: &text, options: &options, ..*request })?;
    Ok(artifact.binaries.swap_remove(0).code)
}

fn read(
    request: &Request,
    asked: &[Asked],
    words: &[u32],
) -> Result<Vec<Constant>, Box<Diagnostic>> {
    let cannot_read = |reason: &dyn std::fmt::Display| {
        Diagnostic::error(format!("cannot read the shared constants: {reason}"))
            .in_file(request.path)
    };
    let values = printed(words).map_err(|error| cannot_read(&error))?;
    if values.len() != asked.len() {
        return Err(cannot_read(&"one of them is not a single expression").into());
    }
    let name = |(value, constant): (Result<Constant, Unshareable>, &Asked)| {
        let reason = match value {
            Ok(value) => return Ok(Constant { name: constant.0.clone(), ..value }),
            Err(Unshareable::NotConstant) => "its value is not known when the shader is compiled",
            Err(Unshareable::Specialized) => "it depends on a specialization constant",
            Err(Unshareable::NotNumeric) => "it is not a scalar, vector, matrix or array of those",
        };
        Err(refusal(request, constant, reason).into())
    };
    values.into_iter().zip(asked).map(name).collect()
}

fn label(constant: Asked) -> String {
    format!("<constant {}>", constant.0)
}

fn refusal(request: &Request, (name, expression): Asked, reason: &str) -> Diagnostic {
    let mut error = Diagnostic::error(format!("cannot share the constant `{name}`: {reason}"));
    if name != expression {
        error = error.note(format!("its expression is `{expression}`"));
    }
    error.in_file(request.path).help("if it is meant for other shaders, ask for it inside a `with`")
}
