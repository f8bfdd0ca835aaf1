//! Fills each pipeline's module with its vertex, specialization and descriptor types.

use super::layout::{Layouts, Registry};
use super::model::{Item, ModuleId, Pipeline, Purpose, ROOT, Role, Set};
use super::names::{Case, Namer, Wanted, bare, module_name};
use super::placement::{Placed, taken};
use super::pushes::pushes;
use super::shapes::Shapes;
use super::sizes::Sizes;
use super::stage::{StageTypes, misfit_error};
use super::tree::{Tree, agreed};
use super::variants::{add_pipeline_lookup, type_namer};
use crate::build::{Codegen, Language};
use crate::diagnostic::Diagnostic;
use crate::ir::{self, Type};
use crate::link::{self, Linked};
use crate::unit::Unit;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

type Items = Vec<(String, Item)>;

pub(super) struct Pipelines<'a, 'b> {
    pub units: &'a [Unit],
    pub stages: &'b [StageTypes],
    pub codegen: &'b Codegen,
    pub tree: &'b mut Tree<'a>,
    pub shapes: &'b mut Shapes,
    pub registry: &'b mut Registry,
    pub sets: Vec<Set<'a>>,
    pub set_ids: HashMap<&'a link::Set, usize>,
}

impl<'a> Pipelines<'a, '_> {
    pub fn add_shared_sets(&mut self, linked: &'a Linked, errors: &mut Vec<Diagnostic>) {
        for shared in &linked.shared_sets {
            let id = self.tree.descend(ROOT, &shared.name.split('/').collect::<Vec<_>>());
            if self.tree.modules[id].role != Role::Folder {
                let wanter = format!("the shared set `{}`", shared.name);
                let error = taken(&wanter, &self.tree.modules[id], self.units);
                errors.push(error.help("give the shared set another name"));
                continue;
            }
            self.tree.modules[id].role = Role::SharedSet(self.set_id(&shared.set));
            let items = self.set_items(&shared.set, "", &mut type_namer(&self.tree.modules[id]));
            self.tree.modules[id].items.extend(items);
        }
    }

    pub fn add(&mut self, placed: &[Placed<'a>]) -> Result<(), Box<Diagnostic>> {
        let mut families: BTreeMap<ModuleId, Vec<(&Placed, Items)>> = BTreeMap::new();
        for one in placed {
            let items = self.own_items(one)?;
            let pushes = pushes(one.linked, self.units, self.stages);
            let pipeline = Pipeline { linked: one.linked, pushes };
            let module = &mut self.tree.modules[one.module];
            module.items.extend(items.iter().cloned());
            (module.pipeline, module.layout) = (Some(pipeline), Some(&one.linked.layout));
            if let Some(family) = one.family {
                families.entry(family).or_default().push((one, items));
            }
        }
        for (id, variants) in families {
            let layout = &variants[0].0.linked.layout;
            let is_one_layout = variants.iter().all(|(one, _)| one.linked.layout == *layout);
            let mut items = agreed(variants.iter().map(|(_, items)| &items[..]));
            let module = &mut self.tree.modules[id];
            let mut namer = type_namer(module);
            items.retain(|(name, item)| {
                let is_common = match item {
                    Item::AshSet(_) | Item::WgpuGroup(_) => is_one_layout,
                    _ => !matches!(item, Item::Module(_)),
                };
                is_common && namer.name(name, "") == *name
            });
            module.items.extend(items);
            module.layout = Some(layout).filter(|_| is_one_layout);
            let pipelines = variants.iter().map(|(one, _)| (one.module, &one.linked.units[..]));
            add_pipeline_lookup(self.tree, id, &pipelines.collect::<Vec<_>>());
        }
        Ok(())
    }

    /// What a pipeline's module has besides the types of its shaders, to whose names it gives way.
    fn own_items(&mut self, placed: &Placed<'a>) -> Result<Items, Box<Diagnostic>> {
        let pipeline = placed.linked;
        let mut namer = type_namer(&self.tree.modules[placed.module]);
        let mut items = self.stage_modules(placed);
        for buffer in &pipeline.vertex_buffers {
            let members = buffer.fields.iter().map(|field| ir::Member {
                name: field.name.clone(),
                offset: field.offset,
                ty: field.ty.clone(),
            });
            let ty = ir::Struct {
                name: buffer.name.clone(),
                members: members.collect(),
                fixed_size: buffer.stride,
            };
            items.push((
                namer.name(&buffer.name, "input"),
                self.own_struct(pipeline, ty, Purpose::Vertex)?,
            ));
        }
        let constants = self.specialized(pipeline);
        if !constants.is_empty() {
            let item = self.own_struct(
                pipeline,
                specialization(&constants),
                Purpose::Specialization(constants),
            )?;
            items.push((namer.name("Specialization", "constants"), item));
        }
        for set in pipeline.layout.sets.iter().filter(|set| !set.slots.is_empty()) {
            items.extend(self.set_items(set, &set.number.to_string(), &mut namer));
        }
        Ok(items)
    }

    /// The stages that are not below the pipeline's module already.
    fn stage_modules(&self, placed: &Placed) -> Vec<(String, Item)> {
        let module = &self.tree.modules[placed.module];
        let units = &placed.linked.units;
        let mut namer =
            Namer::new(Case::Snake, &[]).beside(module.children.keys().map(String::as_str));
        let stages = units.iter().filter_map(|&index| {
            let (unit, own) = (&self.units[index], self.tree.unit_modules[index]);
            if own == placed.module || module.children.values().any(|&child| child == own) {
                return None;
            }
            let (stage, extension) = (unit.entry.stage, unit.entry.stage.extension());
            let is_only =
                units.iter().filter(|&&other| self.units[other].entry.stage == stage).count() == 1;
            let name = match is_only && !module.children.contains_key(extension) {
                true => extension.into(),
                false => {
                    let path = self.tree.modules[own].path.iter().skip(unit.stem.len() - 1);
                    module_name(&path.map(|name| bare(name)).collect::<Vec<_>>().join("_"))
                }
            };
            Some((namer.name(bare(&name), &unit.stem.join("_")), Item::Module(own)))
        });
        stages.collect()
    }

    /// The constants that Vulkan can set. The overrides of WGSL are fixed in its SPIR-V.
    fn specialized(&self, pipeline: &link::Pipeline) -> Vec<ir::SpecConstant> {
        let units = pipeline.units.iter().map(|&unit| &self.units[unit]);
        let declared = units
            .filter(|unit| unit.language != Language::Wgsl)
            .flat_map(|unit| &unit.entry.spec_constants);
        let ids: BTreeSet<u32> = declared.filter_map(|constant| constant.id).collect();
        let is_settable =
            |constant: &&ir::SpecConstant| constant.id.is_some_and(|id| ids.contains(&id));
        pipeline.spec_constants.iter().filter(is_settable).cloned().collect()
    }

    fn own_struct(
        &mut self,
        pipeline: &link::Pipeline,
        ty: ir::Struct,
        purpose: Purpose,
    ) -> Result<Item, Box<Diagnostic>> {
        let ty = Arc::new(ty);
        let survey = self.shapes.survey([Type::Struct(ty.clone())].iter(), &[]);
        let sizes = Sizes { shapes: self.shapes, survey: &survey };
        Layouts::new(self.registry, self.codegen, sizes)
            .block(&ty, ty.fixed_size.into(), purpose)
            .map(Item::Struct)
            .map_err(|misfit| misfit_error(&self.units[pipeline.units[0]], &ty.name, misfit))
    }

    fn set_items(
        &mut self,
        set: &'a link::Set,
        suffix: &str,
        namer: &mut Namer,
    ) -> Vec<(String, Item)> {
        let mut items = Vec::new();
        if self.codegen.ash {
            items.push((
                namer.name(&format!("Set{suffix}"), "descriptors"),
                Item::AshSet(self.set_id(set)),
            ));
        }
        if self.codegen.wgpu {
            items.push((
                namer.name(&format!("Group{suffix}"), "resources"),
                Item::WgpuGroup(self.set_id(set)),
            ));
        }
        items
    }

    fn set_id(&mut self, set: &'a link::Set) -> usize {
        *self.set_ids.entry(set).or_insert_with(|| {
            let wanted = set.slots.iter().map(|slot| Wanted {
                spelling: slot.binding.name.clone(),
                hint: format!("binding_{}", slot.binding.binding),
            });
            let fields = Namer::new(Case::Snake, &[]).name_all(&wanted.collect::<Vec<_>>());
            self.sets.push(Set { linked: set, fields });
            self.sets.len() - 1
        })
    }
}

/// A struct of the constants, each at its own alignment.
fn specialization(constants: &[ir::SpecConstant]) -> ir::Struct {
    let (mut end, mut align) = (0_u32, 1);
    let members = constants.iter().map(|constant| {
        let size = constant.default.scalar.size();
        let offset = end.next_multiple_of(size);
        (end, align) = (offset + size, align.max(size));
        let name = match (constant.name.as_str(), constant.id) {
            ("", Some(id)) => format!("constant_{id}"),
            (name, _) => name.into(),
        };
        ir::Member { name, offset, ty: Type::Scalar(constant.default.scalar) }
    });
    let members = members.collect();
    ir::Struct { name: "Specialization".into(), members, fixed_size: end.next_multiple_of(align) }
}
