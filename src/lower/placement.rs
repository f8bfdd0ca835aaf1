//! Finds the module of each pipeline.

use super::model::{Module, ModuleId, ROOT, Role};
use super::tree::Tree;
use crate::diagnostic::Diagnostic;
use crate::link::{self, Home, Linked};
use crate::sort::Order;
use crate::unit::Unit;
use std::collections::{BTreeMap, BTreeSet};

/// A pipeline, and the modules that it is in.
pub(super) struct Placed<'a> {
    pub linked: &'a link::Pipeline,
    pub module: ModuleId,
    /// The module above it, if it is one of several variants.
    pub family: Option<ModuleId>,
}

/// Makes the modules of pipelines, so that they gather the types of their stages.
pub(super) fn place<'a>(
    tree: &mut Tree,
    units: &[Unit],
    linked: &'a Linked,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Placed<'a>> {
    // A declared pipeline takes the place of a stem's.
    let mut pipelines: Vec<&link::Pipeline> = linked.pipelines.iter().collect();
    pipelines.order_by_key(|pipeline| !matches!(pipeline.home, Home::Declared(_)));
    let mut owners: BTreeMap<ModuleId, &Home> = BTreeMap::new();
    let mut placed = Vec::new();
    for pipeline in pipelines {
        let first = pipeline.units[0];
        let (home, name) = match &pipeline.home {
            Home::Declared(name) => {
                (tree.descend(ROOT, &name.split('/').collect::<Vec<_>>()), Some(name.clone()))
            }
            Home::Stem(stem) => (tree.stem_modules[first], Some(stem.join("/"))),
            Home::Unit => (tree.entry_modules[first], None),
        };
        let is_taken = **owners.entry(home).or_insert(&pipeline.home) != pipeline.home;
        if is_taken && matches!(pipeline.home, Home::Stem(_)) {
            continue;
        }
        let module = pipeline.variant.as_ref().map_or(home, |variant| tree.child(home, variant));
        // The modules of a compute shader are its own already.
        if let Some(name) = name {
            let role = tree.modules[home].role;
            if is_taken || !matches!(role, Role::Folder | Role::Stem | Role::Pipeline) {
                let error = taken(&format!("the pipeline `{name}`"), &tree.modules[home], units);
                errors.push(error.help("give the pipeline another name"));
                continue;
            }
            if let Some(variant) = &pipeline.variant
                && tree.modules[module].role != Role::Folder
            {
                let wanter = format!("the variant `{variant}` of the pipeline `{name}`");
                let help = "rename one of them, or declare the pipeline under another name";
                errors.push(taken(&wanter, &tree.modules[module], units).help(help));
                continue;
            }
            owners.insert(module, &pipeline.home);
            for id in BTreeSet::from([home, module]) {
                let module = &mut tree.modules[id];
                module.units.extend(&pipeline.units);
                if module.role == Role::Folder {
                    module.role = Role::Pipeline;
                }
            }
        }
        let family = Some(home).filter(|&home| home != module);
        placed.push(Placed { linked: pipeline, module, family });
    }
    // A compute shader that is alone with its stem is that stem's pipeline too.
    for index in 0..placed.len() {
        let pipeline = placed[index].linked;
        let stem = tree.stem_modules[pipeline.units[0]];
        let is_alone = tree.modules[stem].units.len() == 1 && !owners.contains_key(&stem);
        if pipeline.home == Home::Unit && pipeline.variant.is_none() && is_alone {
            placed.push(Placed { linked: pipeline, module: stem, family: None });
        }
    }
    placed
}

/// The error for `wanter`, whose name leads to a module that something else has.
pub(super) fn taken(wanter: &str, module: &Module, units: &[Unit]) -> Diagnostic {
    let file = module.units.first().map(|&unit| units[unit].shown.display());
    let holder = match (module.role, file) {
        (Role::Pipeline, Some(file)) => format!("another pipeline, which has `{file}`,"),
        (_, Some(file)) => format!("`{file}`"),
        (_, None) => "another name in build.rs".into(),
    };
    let path = module.path.join("::");
    Diagnostic::error(format!("{wanter} and {holder} would both be the module `{path}`"))
}
