//! The HLSL and WGSL folders of `tests/cases`, against their `expected.json`.

use crate::common::repository;
use crate::entry_points;
use serde_json::{Value, json};
use shaderbind::ir::Type;
use shaderbind::{Compiler, HlslCompiler};
use std::fs;

/// `moved` gives the bindings that differ from the file's, which records glslc's collisions.
fn check(case: &str, extension: &str, moved: &[(&str, u32)]) {
    let folder = repository("tests/cases").join(case);
    let expected: Value =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let source = folder.join(format!("{}.{extension}", case.replace('-', "_")));
    let shader = Compiler::new().hlsl_compiler(HlslCompiler::Shaderc).compile_file(source).unwrap();
    let list = |key| expected[key].as_array().cloned().unwrap_or_default();
    let first = entry_points(&shader).next().unwrap();
    let bindings: Vec<_> = entry_points(&shader).flat_map(|entry| &entry.bindings).collect();

    assert_eq!(bindings.len(), list("bindings").len(), "{case}");
    for mut wanted in list("bindings") {
        let found = bindings.iter().find(|binding| wanted["name"] == binding.name).unwrap();
        if let Some((_, number)) = moved.iter().find(|(name, _)| *name == found.name) {
            wanted["binding"] = json!(number);
        }
        wanted["kind"] = json!(wanted["kind"].as_str().unwrap().replace('_', ""));
        let kind = format!("{:?}", found.kind).to_lowercase();
        let found = json!({"set": found.set, "binding": found.binding, "name": found.name, "kind": kind, "count": found.count});
        assert_eq!(found, wanted);
    }
    for wanted in list("structs") {
        let found = bindings.iter().find_map(|binding| match &binding.contents {
            Some(Type::Struct(block)) if wanted["name"] == block.name => Some(block),
            _ => None,
        });
        let members = &found.unwrap_or_else(|| panic!("{wanted} is not in {bindings:?}")).members;
        assert_eq!(members.len(), wanted["members"].as_object().unwrap().len());
        for member in members {
            let stride = match &member.ty {
                Type::Array(array) => array.stride,
                Type::Matrix(matrix) => matrix.stride,
                _ => None,
            };
            assert_eq!(wanted["members"][&member.name], member.offset, "{member:?}");
            assert_eq!(wanted["strides"][&member.name], json!(stride), "{member:?}");
        }
    }
    assert_eq!(json!(first.workgroup_size.map(|size| size.size)), expected["workgroup_size"]);
    let inputs = first.inputs.iter().filter(|_| expected.get("vertex_inputs").is_some());
    let inputs = inputs
        .map(|v| json!({"location": v.location, "name": v.name, "locations": v.ty.locations()}));
    assert_eq!(inputs.collect::<Vec<_>>(), list("vertex_inputs"));
    let constants = first.spec_constants.iter().map(|constant| {
        let default: Value = constant.default.to_string().parse().unwrap();
        json!({"id": constant.id, "name": constant.name, "default": default})
    });
    assert_eq!(constants.collect::<Vec<_>>(), list("spec_constants"));
}

#[test]
#[cfg(feature = "wgsl")]
fn wgsl() {
    check("wgsl-builtin-in-vertex-struct", "wgsl", &[]);
    check("wgsl-override-workgroup-size", "wgsl", &[]);
    check("wgsl-several-entry-points", "wgsl", &[]);
    check("wgsl-two-row-matrix-uniform", "wgsl", &[]);
}

#[test]
#[cfg(feature = "shaderc")]
fn hlsl() {
    check(
        "hlsl-append-counter",
        "comp.hlsl",
        &[("flags", 102), ("visible", 300), ("visible@count", 400)],
    );
    check("hlsl-cbuffer-packing", "frag.hlsl", &[]);
    check("hlsl-member-in-array-tail", "frag.hlsl", &[]);
    check(
        "hlsl-register-spaces",
        "frag.hlsl",
        &[("canvas", 100), ("nearest", 200), ("stamps", 104)],
    );
}
