//! Each folder of `tests/cases` gives its `expected.json`, in compiled Rust.

use crate::common::{Project, repository};
use serde_json::Value;
use shaderbind::Target;
use std::fmt::Write;
use std::fs;

const HELPERS: &str = r#"
    use core::mem::offset_of;
    trait Stride { const BYTES: usize; }
    impl<T, const N: usize> Stride for [T; N] { const BYTES: usize = size_of::<T>(); }
    impl<T: Stride> Stride for shaders::RowMajor<T> { const BYTES: usize = T::BYTES; }
    impl<T: Stride, L> Stride for shaders::TightArray<T, L> { const BYTES: usize = T::BYTES; }
    fn stride<S, T: Stride>(_: fn(S) -> T) -> usize { T::BYTES }
    fn listed(stem: &str, rows: impl Fn(&shaders::Shader) -> Vec<String>) -> Vec<String> {
        let shaders = shaders::ALL.iter().filter(|shader| shader.path.starts_with(stem));
        let mut rows: Vec<String> = shaders.flat_map(|shader| rows(shader)).collect();
        rows.sort();
        rows.dedup();
        rows
    }
    fn number(value: shaders::Value) -> String {
        let text = format!("{value:?}");
        text[text.find('(').unwrap() + 1..text.len() - 1].into()
    }
"#;

/// The Rust names that are not the shader's own, by case and by name in `expected.json`.
fn renamed<'a>(stem: &str, name: &'a str, members: &Value) -> &'a str {
    match (stem, name) {
        ("one_struct_two_layouts", "Band") if members["gains"] == 4 => "BandInHistory",
        ("one_struct_two_layouts", "Band") => "BandInPreset",
        ("names_shadow_generated_code", "f32") => "F32",
        ("hlsl_append_counter", "visible") => "Visible",
        ("hlsl_append_counter", "visible@count") => "VisibleCount",
        (_, "@data") => "data",
        (_, "@count") => "count",
        (_, "impl") => "Impl",
        (_, "Self") => "Self_",
        (_, "self") => "self_",
        (_, "crate") => "crate_",
        (_, "super") => "super_",
        (_, "_") => "__",
        _ => name,
    }
}

fn checks(stem: &str, expected: &Value) -> String {
    let mut code = String::new();
    let each = |key: &str| expected[key].as_array().into_iter().flatten();
    for ty in each("structs") {
        let path = format!(
            "shaders::{stem}::{}",
            renamed(stem, ty["name"].as_str().unwrap(), &ty["members"])
        );
        for (member, offset) in ty["members"].as_object().unwrap() {
            let field = format!("r#{}", renamed(stem, member, &Value::Null));
            writeln!(code, "assert_eq!(offset_of!({path}, {field}), {offset}, {stem:?});").unwrap();
            if let Some(stride) = ty["strides"].get(member) {
                writeln!(code, "assert_eq!(stride(|s: {path}| s.{field}), {stride}, {stem:?});")
                    .unwrap();
            }
        }
    }
    let mut compare = |rows: &str, mut expected: Vec<String>| {
        expected.sort();
        let expected = format!("Vec::<&str>::from({expected:?})");
        writeln!(
            code,
            "assert_eq!(listed(\"{stem}.\", |s| {rows}.collect()), {expected}, {stem:?});"
        )
        .unwrap();
    };
    // These two record registers that collide. The languages' own tests hold their numbers.
    let has_numbers = !["hlsl_append_counter", "hlsl_register_spaces"].contains(&stem);
    let bindings = each("bindings").map(|b| {
        let kind = b["kind"].as_str().unwrap().replace('_', "");
        let number = if has_numbers { b["binding"].to_string() } else { "0".into() };
        format!("{} {number} {} {kind} {:?}", b["set"], b["name"], b["count"].as_u64())
    });
    let number = if has_numbers { "b.binding" } else { "0" };
    compare(
        &format!(
            r#"s.bindings.iter().map(|b| format!("{{}} {{}} {{:?}} {{}} {{:?}}",
                b.set, {number}, b.name, format!("{{:?}}", b.kind).to_lowercase(), b.count))"#
        ),
        bindings.collect(),
    );
    compare(
        r#"s.spec_constants.iter().map(|c| format!("{} {:?} {}", c.id.unwrap(), c.name, number(c.default)))"#,
        each("spec_constants")
            .map(|c| format!("{} {} {}", c["id"], c["name"], c["default"]))
            .collect(),
    );
    compare(
        r#"s.vertex_inputs.iter().map(|i| format!("{} {:?} {}", i.location, i.name, i.locations))"#,
        each("vertex_inputs")
            .map(|i| format!("{} {} {}", i["location"], i["name"], i["locations"]))
            .collect(),
    );
    compare(
        r#"s.push_constants.iter().map(|p| format!("{} {}", p.offset, p.size))"#,
        expected
            .get("push_constants")
            .iter()
            .map(|p| format!("{} {}", p["offset"], p["size"]))
            .collect(),
    );
    compare(
        r#"s.workgroup_size.iter().map(|[x, y, z]| format!("[{x},{y},{z}]"))"#,
        expected.get("workgroup_size").iter().map(ToString::to_string).collect(),
    );
    code
}

/// Checks the cases whose folders are `wanted`, and gives their number.
fn check(wanted: impl Fn(&str) -> bool, target: Target) -> usize {
    let project = Project::with(&[]);
    let (mut body, mut count) = (HELPERS.to_string(), 0);
    for folder in fs::read_dir(repository("tests/cases")).unwrap().map(Result::unwrap) {
        let name = folder.file_name().into_string().unwrap();
        if !wanted(&name) || !folder.path().is_dir() {
            continue;
        }
        for file in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
            let bytes = fs::read(file.path()).unwrap();
            match file.file_name().to_str().unwrap() {
                "expected.json" => {
                    body +=
                        &checks(&name.replace('-', "_"), &serde_json::from_slice(&bytes).unwrap())
                }
                shader => project.write(&format!("shaders/{shader}"), bytes),
            }
        }
        count += 1;
    }
    project.build().dir("shaders").target(target).try_compile().unwrap();
    project.run(&body);
    count
}

#[test]
fn glsl() {
    let is_glsl = |name: &str| !name.starts_with("hlsl-") && !name.starts_with("wgsl-");
    assert_eq!(check(is_glsl, Target::Vulkan1_2), 34);
}

#[test]
fn glsl_for_other_targets() {
    assert_eq!(check(|name| name == "storage-buffer-array-versions", Target::Vulkan1_0), 1);
    assert_eq!(check(|name| name.starts_with("local-size-"), Target::Vulkan1_3), 2);
}

#[test]
#[cfg(feature = "shaderc")]
fn hlsl() {
    assert_eq!(check(|name| name.starts_with("hlsl-"), Target::Vulkan1_2), 4);
}

#[test]
#[cfg(feature = "wgsl")]
fn wgsl() {
    assert_eq!(check(|name| name.starts_with("wgsl-"), Target::Vulkan1_2), 4);
}
