//! Gives structs the derives that the user asks for.

use super::model::Struct;
use super::structs::inner_structs;
use crate::build::Codegen;
use crate::diagnostic::Diagnostic;

pub(super) fn add(structs: &mut [Struct], codegen: &Codegen, errors: &mut Vec<Diagnostic>) {
    for (glob, path) in &codegen.derives {
        let pattern = match crate::pattern::parse(glob, glob) {
            Ok(pattern) => pattern,
            Err(error) => return errors.push(*error),
        };
        if let Err((fault, help)) = add_one(structs, &pattern, path, codegen.bytemuck) {
            let message = format!("`derive({glob:?}, {path:?})` {fault}");
            errors.push(Diagnostic::error(message).help(help));
        }
    }
}

/// An error is what is wrong with the call, and the remedy.
fn add_one(
    structs: &mut [Struct],
    pattern: &glob::Pattern,
    path: &str,
    has_bytemuck: bool,
) -> Result<(), (String, &'static str)> {
    let mut wants: Vec<bool> = structs.iter().map(|ty| pattern.matches(&ty.spelling)).collect();
    if !wants.contains(&true) {
        let help = "match the name that the struct or block has in the shader";
        return Err(("matches no struct".into(), help));
    }
    match path.rsplit("::").next().unwrap_or(path) {
        "" => return Err(("names no derive".into(), "give a path such as `serde::Serialize`")),
        "Pod" | "Zeroable" if !has_bytemuck => {
            return Err(("cannot cover the padding types".into(), "call `bytemuck(true)` instead"));
        }
        "Clone" | "Copy" | "Debug" | "Default" | "PartialEq" | "Pod" | "Zeroable" => return Ok(()),
        _ => {}
    }
    // A struct comes after those within it.
    for (id, ty) in structs.iter_mut().enumerate().rev() {
        if wants[id] && !ty.derives.iter().any(|known| known == path) {
            ty.derives.push(path.into());
            inner_structs(ty).for_each(|inner| wants[inner] = true);
        }
    }
    Ok(())
}
