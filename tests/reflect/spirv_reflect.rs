//! Compares with the results that KhronosGroup/SPIRV-Reflect records for its test modules.
//! `docs/reflection.md` lists the differences that are allowed for here.

use shaderbind::ir::{DescriptorKind, EntryPoint, Reflection, Type, Varying};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use yaml_rust2::{Yaml, YamlLoader};

#[test]
#[ignore = "needs SPIRV_REFLECT_DIR, the tests folder of KhronosGroup/SPIRV-Reflect"]
fn agrees_with_spirv_reflect() {
    let modules = modules(&crate::path_from("SPIRV_REFLECT_DIR"));
    assert!(!modules.is_empty());
    let mut tally = Tally::default();
    for path in &modules {
        let bytes = std::fs::read(path).unwrap();
        let words = bytes.chunks(4).map(|word| u32::from_le_bytes(word.try_into().unwrap()));
        let ours = shaderbind::reflect(&words.collect::<Vec<_>>());
        let ours = ours.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let text = std::fs::read_to_string(path.with_extension("spv.yaml")).unwrap();
        let theirs = YamlLoader::load_from_str(&text);
        let theirs = theirs.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        Comparison { path, ours: &ours, tally: &mut tally }.module(&theirs[0]["module"]);
    }
    println!("{} modules, {} values, {:#?}", modules.len(), tally.compared, tally.explained);
    assert!(tally.differences.is_empty(), "{}", tally.differences.join("\n"));
}

fn modules(folder: &Path) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = files.map(|entry| entry.unwrap().into_path());
    let has_result = |path: &PathBuf| path.with_extension("spv.yaml").exists();
    paths.filter(|path| path.extension() == Some("spv".as_ref()) && has_result(path)).collect()
}

fn number(yaml: &Yaml) -> u32 {
    yaml.as_i64().unwrap() as u32
}

fn list(yaml: &Yaml) -> &[Yaml] {
    yaml.as_vec().map_or(&[], Vec::as_slice)
}

#[derive(Default)]
struct Tally {
    compared: usize,
    /// How often each known difference came up.
    explained: BTreeMap<&'static str, usize>,
    differences: Vec<String>,
}

struct Comparison<'a> {
    path: &'a Path,
    ours: &'a Reflection,
    tally: &'a mut Tally,
}

impl Comparison<'_> {
    fn same<T: PartialEq + std::fmt::Debug>(&mut self, what: &str, ours: T, theirs: T) {
        self.tally.compared += 1;
        if ours != theirs {
            let path = self.path.display();
            self.tally.differences.push(format!("{path}: {what}: {ours:?}, not {theirs:?}"));
        }
    }

    /// Like `same`, but takes any of the values that a known difference predicts.
    fn same_or(
        &mut self,
        what: &str,
        ours: u32,
        theirs: u32,
        known: &[(&'static str, Option<u32>)],
    ) {
        match known.iter().find(|known| ours != theirs && known.1 == Some(theirs)) {
            Some(known) => self.explain(known.0),
            None => self.same(what, ours, theirs),
        }
    }

    fn explain(&mut self, difference: &'static str) {
        self.tally.compared += 1;
        *self.tally.explained.entry(difference).or_default() += 1;
    }

    fn module(&mut self, theirs: &Yaml) {
        let entries = &self.ours.entry_points;
        self.bindings(list(&theirs["descriptor_bindings"]));
        let mut blocks: Vec<_> = entries.iter().flat_map(|entry| &entry.push_constants).collect();
        blocks.dedup();
        self.same("push-constant blocks", blocks.len(), list(&theirs["push_constants"]).len());
        for (ours, theirs) in blocks.iter().zip(list(&theirs["push_constants"])) {
            self.same("push offset", ours.offset, number(&theirs["offset"]));
            self.same("push end", ours.offset + ours.size, padded_size(&ours.contents, false));
            self.size("push constants", &ours.contents, theirs);
            self.block(&ours.contents, theirs);
        }
        let EntryPoint { inputs, outputs, .. } = &entries[0];
        self.locations("inputs", inputs, &theirs["input_variables"]);
        self.locations("outputs", outputs, &theirs["output_variables"]);
    }

    fn bindings(&mut self, theirs: &[Yaml]) {
        let mut ours: Vec<_> = self.ours.entry_points.iter().flat_map(|it| &it.bindings).collect();
        ours.sort_by_key(|binding| (binding.set, binding.binding, &binding.name));
        ours.dedup_by_key(|binding| (binding.set, binding.binding, &binding.name));
        self.same("bindings", ours.len(), theirs.len());
        for theirs in theirs {
            let slot = (number(&theirs["set"]), number(&theirs["binding"]));
            let name = theirs["name"].as_str().unwrap_or_default();
            let aliases = ours.iter().filter(|binding| (binding.set, binding.binding) == slot);
            let Some(ours) = aliases.min_by_key(|binding| binding.name != name) else {
                self.same("binding", None, Some(slot));
                continue;
            };
            self.same(name, vk_descriptor_type(ours.kind), number(&theirs["descriptor_type"]));
            let count = list(&theirs["array"]["dims"]).iter().map(number).product();
            self.same(&format!("{name} count"), ours.count.unwrap_or(0), count);
            if self.ours.entry_points.len() == 1 {
                self.same(&format!("{name} use"), ours.is_used, number(&theirs["accessed"]) != 0);
            }
            if let Some(contents) = &ours.contents {
                match (ours.kind, number(&theirs["block"]["size"])) {
                    (DescriptorKind::StorageBuffer, 0) => {
                        self.explain("a storage buffer has no size")
                    }
                    _ => self.size(name, contents, &theirs["block"]),
                }
                self.block(contents, &theirs["block"]);
            }
        }
    }

    fn block(&mut self, ours: &Type, theirs: &Yaml) {
        self.members(ours, theirs, &mut Vec::new());
    }

    /// `followed` has the pointees above this one, which it may lead back to.
    fn members(&mut self, ours: &Type, theirs: &Yaml, followed: &mut Vec<usize>) {
        let members = list(&theirs["members"]);
        match ours {
            Type::Array(array) => self.members(&array.element, theirs, followed),
            Type::Pointer(pointer) if !followed.contains(&pointer.pointee) => {
                followed.push(pointer.pointee);
                self.members(&self.ours.pointees[pointer.pointee], theirs, followed);
                followed.pop();
            }
            Type::Struct(ty) => {
                // DXC's block around one struct is that struct here.
                if let [only] = members
                    && let Some(name) = only["name"].as_str()
                    && ty.members.first().is_some_and(|first| first.name != name)
                    && !name.is_empty()
                    && !list(&only["members"]).is_empty()
                    && ty.runtime_array().is_none()
                {
                    self.explain("a block around one struct");
                    self.same("wrapper offset", 0, number(&only["offset"]));
                    return self.members(ours, only, followed);
                }
                self.same(&format!("members of {ours}"), ty.members.len(), members.len());
                for (member, theirs) in ty.members.iter().zip(members) {
                    // It stands for a member that is listed further up.
                    if theirs[0].as_str() == Some("recursive") {
                        continue;
                    }
                    let what = format!("{ours}.{} ({})", member.name, member.ty);
                    self.same(&format!("{what} offset"), member.offset, number(&theirs["offset"]));
                    self.size(&what, &member.ty, theirs);
                    self.members(&member.ty, theirs, followed);
                }
            }
            _ => {}
        }
    }

    fn size(&mut self, what: &str, ours: &Type, theirs: &Yaml) {
        let padded = |rounded| Some(padded_size(ours, rounded));
        let mut element = ours;
        while let Type::Array(array) = element {
            element = &array.element;
        }
        let is_runtime = matches!(ours, Type::Array(array) if array.len.is_none());
        let known = [
            ("padding after an array or matrix", padded(false)),
            ("a struct rounded up to 16", padded(true)),
            ("a runtime array", is_runtime.then(|| padded_size(element, false))),
            ("an array of references", holds_reference_array(ours).then_some(0)),
        ];
        self.same_or(
            &format!("{what} size"),
            ours.size().unwrap_or(0),
            number(&theirs["size"]),
            &known,
        );
    }

    fn locations(&mut self, what: &str, ours: &[Varying], theirs: &Yaml) {
        let mut expected = Vec::new();
        for variable in list(theirs).iter().filter(|variable| !is_built_in(variable)) {
            if variable["name"].as_str() == Some("gl_in") {
                self.explain("the members of gl_in have locations");
                continue;
            }
            let members = list(&variable["members"]);
            let stated: Vec<_> = members.iter().map(|member| number(&member["location"])).collect();
            match number(&variable["location"]) {
                u32::MAX => expected.extend(stated),
                location if members.is_empty() => expected.push(location),
                first => {
                    self.explain("members that follow their variable's location");
                    let name = variable["name"].as_str().unwrap();
                    let is_part = |it: &&Varying| it.name.split(['.', '[']).next() == Some(name);
                    ours.iter().filter(is_part).fold(first, |location, part| {
                        expected.push(location);
                        location + part.ty.locations()
                    });
                    assert!(expected.contains(&first), "{name}");
                }
            }
        }
        expected.sort_unstable();
        self.same(what, ours.iter().map(|varying| varying.location).collect(), expected);
    }
}

fn is_built_in(variable: &Yaml) -> bool {
    number(&variable["decoration_flags"]) & 0x10 != 0
}

fn holds_reference_array(ty: &Type) -> bool {
    match ty {
        Type::Array(array) => matches!(*array.element, Type::Pointer(_)),
        Type::Struct(ty) => ty.members.iter().any(|member| holds_reference_array(&member.ty)),
        _ => false,
    }
}

/// The size with whole strides, and with structs rounded up to 16 bytes if `rounded`.
fn padded_size(ty: &Type, rounded: bool) -> u32 {
    match ty {
        Type::Array(array) => array.len.unwrap_or(0) * array.stride.unwrap(),
        Type::Matrix(matrix) => matrix.stored_vectors().0 * matrix.stride.unwrap(),
        Type::Struct(ty) => {
            let ends = ty.members.iter().map(|it| it.offset + padded_size(&it.ty, rounded));
            ends.max().unwrap_or(0).next_multiple_of(if rounded { 16 } else { 1 })
        }
        other => other.min_size(),
    }
}

fn vk_descriptor_type(kind: DescriptorKind) -> u32 {
    match kind {
        DescriptorKind::Sampler => 0,
        DescriptorKind::CombinedImageSampler => 1,
        DescriptorKind::SampledImage => 2,
        DescriptorKind::StorageImage => 3,
        DescriptorKind::UniformTexelBuffer => 4,
        DescriptorKind::StorageTexelBuffer => 5,
        DescriptorKind::UniformBuffer => 6,
        DescriptorKind::StorageBuffer => 7,
        DescriptorKind::InputAttachment => 10,
        DescriptorKind::AccelerationStructure => 1_000_150_000,
        DescriptorKind::Tensor => 1_000_460_000,
    }
}
