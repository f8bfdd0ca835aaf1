//! Prints the modules of shaders and pipelines.

use super::code::{Code, Quoted, docs, open, put};
use super::scope::Scope;
use super::tables::Tables;
use super::{allow_lints, binaries, structs};
use crate::build::Codegen;
use crate::ir::{self, Scalar};
use crate::lower::{Enum, Item, Lookup, Lowered, Module, ModuleId, Role};

pub(super) struct Modules<'a> {
    pub lowered: &'a Lowered<'a>,
    pub codegen: &'a Codegen,
    pub tables: Tables,
}

impl Modules<'_> {
    pub fn children(&mut self, code: &mut Code, parent: ModuleId) {
        for (name, &id) in &self.lowered.modules[parent].children {
            let module = &self.lowered.modules[id];
            code.gap();
            self.summary(code, module);
            if module.path.len() == 1 {
                allow_lints(code, self.codegen);
            }
            open!(code, "pub mod {name} {{");
            code.module_body(&Scope::new(self.lowered, self.codegen, module), |code, scope| {
                self.contents(code, scope, id);
            });
            self.children(code, id);
            code.close("}");
        }
    }

    fn summary(&self, code: &mut Code, module: &Module) {
        let unit = || &self.lowered.units[module.units[0]];
        let name = Quoted(module.path.last().map_or("", |name| crate::lower::bare(name)));
        match module.role {
            Role::Folder => docs!(code, "The shaders in {name}."),
            Role::Stem => docs!(code, "The stages of {}.", Quoted(&unit().stem.join("/"))),
            Role::Variants => docs!(code, "The variants of {}.", Quoted(&unit().path)),
            Role::Pipeline => docs!(code, "The pipeline {name}."),
            Role::SharedSet(_) => docs!(code, "A descriptor set that pipelines share."),
            Role::Shader(_) => {
                let unit = unit();
                docs!(code, "The {} shader of {}.", unit.entry.stage, Quoted(&unit.path));
                if !unit.entry.bindings.is_empty() {
                    code.paragraph();
                }
                for ir::Binding { set, binding, name, kind, .. } in &unit.entry.bindings {
                    docs!(code, "- Set {set}, binding {binding}: {} (`{kind:?}`)", Quoted(name));
                }
            }
        }
    }

    fn contents(&mut self, code: &mut Code, scope: &Scope, id: ModuleId) {
        let module = &self.lowered.modules[id];
        let is_home = |name: &String, item: &Item| {
            let (home, home_name) = &self.lowered.homes[item];
            *home == id && home_name == name && !matches!(item, Item::Module(_))
        };
        for (name, item) in module.items.iter().filter(|(name, item)| !is_home(name, item)) {
            let path = scope.home(item);
            match path.rsplit("::").next() == Some(name) {
                true => put!(code, "pub use {path};"),
                false => put!(code, "pub use {path} as {name};"),
            }
        }
        match module.role {
            Role::Shader(unit) => self.shader(code, scope, module, unit),
            Role::SharedSet(set) => {
                let layout = self.tables.set(self.lowered.sets[set].linked);
                put!(code, "pub use {} as LAYOUT;", scope.private("_tables", &layout));
            }
            _ => {}
        }
        self.pipeline(code, scope, module);
        for (name, constant) in &module.constants {
            shared_constant(code, scope, name, constant);
        }
        for choices in &module.enums {
            enumeration(code, choices);
        }
        for lookup in &module.lookups {
            self.lookup(code, scope, lookup);
        }
        for (name, item) in module.items.iter().filter(|(name, item)| is_home(name, item)) {
            code.gap();
            match item {
                Item::Struct(id) => structs::print(code, scope, *id),
                Item::Element(ty) => {
                    docs!(code, "One element of a runtime array. Its size is the array's stride.");
                    put!(code, "pub type {name} = {};", scope.ty(ty));
                }
                Item::Contents(ty) => {
                    docs!(code, "The contents of the buffer of this name.");
                    put!(code, "pub type {name} = {};", scope.ty(ty));
                }
                Item::AshSet(set) => {
                    super::ash::set(code, scope, &mut self.tables, name, &self.lowered.sets[*set])
                }
                Item::WgpuGroup(set) => {
                    super::wgpu::group(code, scope, name, &self.lowered.sets[*set])
                }
                Item::WgpuOverrides(fields) => super::wgpu::overrides(code, scope, name, fields),
                Item::Module(_) => {}
            }
        }
    }

    fn shader(&mut self, code: &mut Code, scope: &Scope, module: &Module, index: usize) {
        let unit = &self.lowered.units[index];
        let binary = binaries::name(&module.path);
        let mut fields = vec![format!("path: {:?}", unit.path)];
        if unit.has_code {
            put!(code, "pub use {} as SPIRV;", scope.private("_binaries", &binary));
            fields.push("spirv: SPIRV".into());
        }
        if let Some(variant) = &unit.variant {
            fields.push(format!("variant: Some({:?})", variant.name));
        }
        if unit.source.is_some() {
            put!(
                code,
                "pub use {} as SOURCE;",
                scope.private("_binaries", &binaries::source_name(&binary))
            );
            fields.push("wgsl: Some(SOURCE)".into());
        }
        fields.extend(self.codegen.reload.then(|| super::reload::field(scope, &binary)));
        fields.push(format!(
            "..{}",
            scope.private(
                "_tables",
                &self.tables.interface(unit, self.lowered.wgpu_shaders.get(index))
            )
        ));
        let shader = scope.support("Shader");
        code.gap();
        match unit.has_code {
            true => docs!(code, "Its binary and its interface."),
            false => {
                docs!(code, "Its interface. It has no SPIR-V until each override has a value.")
            }
        }
        code.list(&format!("pub const SHADER: {shader} = {shader} {{"), &fields, "};");
        if let Some(workgroup) = unit.known_workgroup_size() {
            code.gap();
            docs!(
                code,
                "The size of a workgroup, with specialization constants at their defaults."
            );
            put!(code, "pub const WORKGROUP_SIZE: [u32; 3] = {workgroup:?};");
        }
    }

    fn pipeline(&mut self, code: &mut Code, scope: &Scope, module: &Module) {
        if let Some(layout) = module.layout {
            if matches!(module.role, Role::Shader(_)) {
                code.gap();
            }
            put!(
                code,
                "pub use {} as LAYOUT;",
                scope.private("_tables", &self.tables.layout(layout))
            );
        }
        let Some(pipeline) = &module.pipeline else { return };
        let stages = pipeline.linked.units.iter();
        let stages = stages
            .map(|&unit| format!("&{}", scope.path_to(self.lowered.unit_modules[unit], "SHADER")));
        let fields = [
            format!("name: {:?}", module.path.join("::")),
            format!("stages: {}", super::code::slice(stages)),
            format!("..{}", scope.private("_tables", &self.tables.pipeline(pipeline.linked))),
        ];
        let ty = scope.support("Pipeline");
        code.gap();
        docs!(code, "The stages, checked against each other, and their merged layout.");
        code.list(&format!("pub const PIPELINE: {ty} = {ty} {{"), &fields, "};");
        if self.codegen.ash {
            super::ash::pipeline(code, scope, pipeline);
        }
        if self.codegen.wgpu {
            super::wgpu::pipeline(code, scope, pipeline);
        }
    }

    fn lookup(&self, code: &mut Code, scope: &Scope, lookup: &Lookup) {
        let (function, what, ty, constant) = match lookup.gives_pipeline {
            true => ("pipeline", "pipeline", scope.support("Pipeline"), "PIPELINE"),
            false => ("get", "shader", scope.support("Shader"), "SHADER"),
        };
        let enums = &self.lowered.modules[lookup.enums].enums;
        let enum_path = |index: usize| scope.path_to(lookup.enums, &enums[index].name);
        let parameters = lookup
            .parameters
            .iter()
            .map(|(name, index)| format!("{name}: {}", index.map_or("bool".into(), enum_path)));
        let tuple = |parts: Vec<String>| match &parts[..] {
            [only] => only.clone(),
            _ => format!("({})", parts.join(", ")),
        };
        code.gap();
        let result = if lookup.is_total {
            docs!(code, "The {what} of a variant.");
            format!("&'static {ty}")
        } else {
            docs!(code, "The {what} of a variant, or `None` if the build script left it out.");
            format!("{}<&'static {ty}>", scope.prelude("option::Option"))
        };
        code.list(
            &format!("pub const fn {function}("),
            &parameters.collect::<Vec<_>>(),
            &format!(") -> {result} {{"),
        );
        code.indent();
        open!(
            code,
            "match {} {{",
            tuple(lookup.parameters.iter().map(|(name, _)| name.clone()).collect())
        );
        for (choices, module) in &lookup.arms {
            let pattern =
                lookup.parameters.iter().zip(choices).map(|((_, index), &choice)| match index {
                    Some(index) => {
                        format!("{}::{}", enum_path(*index), enums[*index].values[choice].0)
                    }
                    None => (choice == 1).to_string(),
                });
            let (pattern, found) = (tuple(pattern.collect()), scope.path_to(*module, constant));
            match lookup.is_total {
                true => put!(code, "{pattern} => &{found},"),
                false => put!(code, "{pattern} => Some(&{found}),"),
            }
        }
        if !lookup.is_total {
            put!(code, "_ => None,");
        }
        code.close("}");
        code.close("}");
    }
}

fn enumeration(code: &mut Code, choices: &Enum) {
    code.gap();
    match &choices.axis {
        Some(axis) => docs!(code, "The values of {}.", Quoted(axis)),
        None => docs!(code, "The variants that the build script lists."),
    }
    put!(code, "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]");
    open!(code, "pub enum {} {{", choices.name);
    for (identifier, spelling) in &choices.values {
        docs!(code, "{}", Quoted(spelling));
        put!(code, "{identifier},");
    }
    code.close("}");
}

fn shared_constant(code: &mut Code, scope: &Scope, name: &str, constant: &ir::Constant) {
    let mut ty = match constant.values.first().map_or(Scalar::U32, |value| value.scalar) {
        Scalar::Bool => "bool".into(),
        scalar => scope.scalar(scalar),
    };
    let mut values: Vec<String> = constant.values.iter().map(|&value| scope.value(value)).collect();
    for &len in constant.shape.iter().rev() {
        ty = format!("[{ty}; {len}]");
        values = values
            .chunks(len.max(1) as usize)
            .map(|chunk| format!("[{}]", chunk.join(", ")))
            .collect();
    }
    code.gap();
    docs!(code, "The shader's {}.", Quoted(&constant.name));
    put!(code, "pub const {name}: {ty} = {};", values.join(""));
}
