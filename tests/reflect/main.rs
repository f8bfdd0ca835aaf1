//! The reflection API, and the inspector that shows it.

mod assembler;
mod broken;
mod dialects;
#[cfg(any(feature = "glslang", feature = "shaderc"))]
mod glsl;
#[cfg(feature = "cli")]
mod inspect;
mod mutations;
mod spirv_reflect;
mod unusual;
mod vk_xml;

use shaderbind::ir::{Binding, EntryPoint, Requirements, Type};

#[track_caller]
fn binding<'a>(entry: &'a EntryPoint, name: &str) -> &'a Binding {
    entry.bindings.iter().find(|binding| binding.name == name).expect(name)
}

/// A struct as `Name { type name @offset, … }`.
fn outline(ty: &Type) -> String {
    let Type::Struct(inner) = ty else { return ty.to_string() };
    let members = inner.members.iter().map(|it| format!("{} {} @{}", it.ty, it.name, it.offset));
    format!("{ty} {{ {} }}", members.collect::<Vec<_>>().join(", "))
}

/// The version, extensions, features and properties, in one line.
fn needs(needed: &Requirements) -> String {
    let mut words = vec![format!("{}.{}", needed.api_version.0, needed.api_version.1)];
    words.extend_from_slice(&needed.extensions);
    words.extend(needed.features.iter().map(|feature| feature.name.clone()));
    words.extend(needed.properties.iter().map(|it| format!("{}={}", it.name, it.value)));
    words.join(" ")
}

/// The path that an ignored test takes from the environment.
#[allow(clippy::disallowed_methods)]
fn path_from(variable: &str) -> std::path::PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("set {variable}")).into()
}
