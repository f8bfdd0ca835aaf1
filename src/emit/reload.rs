//! Prints the recipes for hot reload. They change with a shader's code, as its binary does.

use super::code::{Code, open, put};
use super::scope::Scope;
use crate::recipe::Recipe;

/// The field of the `Shader` whose words are the static `binary`.
pub(super) fn field(scope: &Scope, binary: &str) -> String {
    format!("recipe: Some({})", scope.private("_recipes", binary))
}

pub(crate) fn print(recipes: &[Recipe]) -> String {
    if recipes.is_empty() {
        return String::new();
    }
    let mut code = Code::default();
    put!(code, "\n#[allow(dead_code, nonstandard_style, unreachable_pub)]");
    open!(code, "mod _recipes {{");
    for Recipe { name, text, interface } in recipes {
        let words = interface.as_ref().map_or(name, |(name, _)| name);
        let parts = [format!("{text:?}"), format!("super::_binaries::{words}")];
        code.list(&format!("pub const {name}: (&str, &[u32]) = ("), &parts, ");");
    }
    code.close("}");
    code.text
}
