//! Decides which units may be a pipeline: those that the user declared, and those that share a stem.

use super::report::{MAX_PROBLEMS, Report, label, list};
use super::variants::{self, Source};
use super::{BindPoint, Home, stages};
use crate::build::{PipelineRule, Rules};
use crate::diagnostic::Diagnostic;
use crate::ir::Stage;
use crate::sort::Order;
use crate::unit::Unit;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Component, Path};

/// Units whose stages can be a pipeline, and whose interfaces are yet to be checked.
pub(super) struct Group<'a> {
    pub origin: Origin,
    pub variant: Option<&'a str>,
    pub units: Vec<usize>,
}

/// Why units were put together, which decides what happens if they do not fit.
#[derive(Clone)]
pub(super) struct Origin {
    pub home: Home,
    /// What a scope calls it.
    pub name: String,
    /// Whether they only share a stem, and a declared pipeline shows what the user meant instead.
    is_superseded: bool,
}

impl Origin {
    /// Reports why `members` are no pipeline.
    pub fn refuse<'a>(
        &self,
        members: &[&Unit],
        problems: Vec<Diagnostic>,
        variant: Option<&'a str>,
        report: &mut Report<'a>,
    ) {
        match self.home {
            Home::Stem(_) if self.is_superseded => {}
            Home::Stem(_) => report.add(self.warning(members, problems), variant),
            Home::Unit => report.add_all(problems, variant),
            Home::Declared(_) => {
                let note = format!("in the pipeline `{}`", self.name);
                report.add_all(problems.into_iter().map(|p| p.note(&note)).collect(), variant);
            }
        }
    }

    fn warning(&self, members: &[&Unit], mut problems: Vec<Diagnostic>) -> Diagnostic {
        problems.truncate(MAX_PROBLEMS);
        let first = problems.remove(0);
        let message = format!("`{}` gets no pipeline layout: {}", self.name, first.message);
        let mut warning = Diagnostic::warning(message).in_file(&members[0].shown);
        warning.notes = first.notes;
        for problem in problems {
            warning.notes.push(format!("also, {}", problem.message));
            warning.notes.extend(problem.notes);
        }
        let declare = format!(
            "name the stages that run together in build.rs: `.pipeline(\"name\", [{:?}, ...])`",
            pick(members[0])
        );
        warning.help(match first.help {
            Some(help) => format!("{help}; or, if these files only share a stem, {declare}"),
            None => declare,
        })
    }
}

/// Every group, and for each unit whether a declared pipeline has it.
pub(super) fn form<'a>(
    units: &'a [Unit],
    rules: &Rules,
    report: &mut Report<'a>,
) -> (Vec<Group<'a>>, Vec<bool>) {
    let mut former =
        Former { units, report, groups: Vec::new(), is_declared: vec![false; units.len()] };
    let names = former.declared(&rules.pipelines);
    former.stems(&names);
    for (index, unit) in units.iter().enumerate() {
        if unit.entry.stage == Stage::Compute {
            let origin = Origin { home: Home::Unit, name: pick(unit), is_superseded: false };
            former.groups.push(Group { origin, variant: variants::name(unit), units: vec![index] });
        }
    }
    (former.groups, former.is_declared)
}

struct Former<'a, 'r> {
    units: &'a [Unit],
    report: &'r mut Report<'a>,
    groups: Vec<Group<'a>>,
    is_declared: Vec<bool>,
}

impl<'a> Former<'a, '_> {
    /// Adds the declared pipelines, and returns their names.
    fn declared<'n>(&mut self, rules: &'n [PipelineRule]) -> HashSet<&'n str> {
        let mut names = HashSet::new();
        if rules.is_empty() {
            return names;
        }
        let files = Files::new(self.units);
        for rule in rules {
            let name = &rule.name;
            let mut problems = Vec::new();
            if name.split('/').any(str::is_empty) {
                let error = Diagnostic::error("the name of a pipeline, or a part of it, is empty");
                problems.push(error.help("give it a name such as `bloom` or `post/bloom`"));
            } else if !names.insert(name.as_str()) {
                let error = Diagnostic::error("two pipelines have the same name");
                problems.push(error.help("rename one of them"));
            }
            if rule.paths.is_empty() {
                let error = Diagnostic::error("a pipeline has no stages");
                problems.push(error.help("list the paths of its shaders"));
            }
            let (mut sources, mut seen) = (Vec::new(), HashSet::new());
            for path in &rule.paths {
                match files.resolve(&slashed(path)) {
                    Ok(found) => {
                        sources.extend(found.into_iter().filter(|s| seen.insert(s.units[0])))
                    }
                    Err(problem) => problems.push(*problem),
                }
            }
            for &index in sources.iter().flat_map(|source| &source.units) {
                self.is_declared[index] = true;
            }
            let home = Home::Declared(name.clone());
            let origin = Origin { home, name: name.clone(), is_superseded: false };
            if !problems.is_empty() {
                origin.refuse(&[], problems, None, self.report);
                continue;
            }
            // The order of ray-tracing stages is that of the user's shader binding table.
            if BindPoint::of(self.first(&sources[0]).entry.stage) != BindPoint::RayTracing {
                sources.order_by_key(|source| self.units[source.units[0]].entry.stage);
            }
            self.add(&origin, &sources);
        }
        names
    }

    fn stems(&mut self, declared: &HashSet<&str>) {
        let units = self.units;
        let mut stems: BTreeMap<&[String], [Vec<usize>; 2]> = BTreeMap::new();
        for (index, unit) in units.iter().enumerate() {
            match BindPoint::of(unit.entry.stage) {
                BindPoint::Graphics => stems.entry(&unit.stem).or_default()[0].push(index),
                BindPoint::RayTracing => stems.entry(&unit.stem).or_default()[1].push(index),
                BindPoint::Compute => {}
            }
        }
        for (stem, families) in stems {
            let name = stem.join("/");
            if declared.contains(name.as_str()) {
                continue;
            }
            let mut is_taken = false;
            for mut family in families {
                family.order_by_key(|&index| units[index].entry.stage);
                let sources = variants::sources(units, &family, false);
                let members: Vec<_> = sources.iter().map(|source| self.first(source)).collect();
                if stages::is_only_a_part(&members) {
                    continue;
                }
                let is_superseded = family.iter().any(|&index| self.is_declared[index]);
                let home = Home::Stem(stem.to_vec());
                let origin = Origin { home, name: name.clone(), is_superseded };
                if is_taken {
                    let problem = "its ray-tracing stages have the stem of a graphics pipeline";
                    origin.refuse(&members, vec![Diagnostic::error(problem)], None, self.report);
                } else {
                    is_taken = self.add(&origin, &sources);
                }
            }
        }
    }

    /// Adds one group for each variant, and says whether there was any.
    fn add(&mut self, origin: &Origin, sources: &[Source]) -> bool {
        let members: Vec<_> = sources.iter().map(|source| self.first(source)).collect();
        if let Some(mut problem) = stages::check(&members) {
            if matches!(origin.home, Home::Stem(_)) {
                // For a stem the only remedy is to declare the pipeline, which the warning says.
                problem.help = None;
            }
            origin.refuse(&members, vec![problem], None, self.report);
            return false;
        }
        let before = self.groups.len();
        for (variant, paired) in variants::pair(self.units, sources) {
            match paired {
                Ok(units) => self.groups.push(Group { origin: origin.clone(), variant, units }),
                Err(problem) => origin.refuse(&members, vec![*problem], variant, self.report),
            }
        }
        self.groups.len() > before
    }

    fn first(&self, source: &Source) -> &'a Unit {
        &self.units[source.units[0]]
    }
}

/// The units of each file, by the paths that the user may give.
struct Files<'a> {
    units: &'a [Unit],
    in_dir: HashMap<&'a str, Vec<usize>>,
    in_package: HashMap<String, Vec<usize>>,
}

impl<'a> Files<'a> {
    fn new(units: &'a [Unit]) -> Self {
        let mut files = Self { units, in_dir: HashMap::new(), in_package: HashMap::new() };
        for (index, unit) in units.iter().enumerate() {
            files.in_dir.entry(&unit.path).or_default().push(index);
            files.in_package.entry(slashed(&unit.shown)).or_default().push(index);
        }
        files
    }

    /// The sources that `file`, `file#name` or `file#entry#variant` stands for.
    fn resolve(&self, path: &str) -> Result<Vec<Source>, Box<Diagnostic>> {
        let (mut file, mut picks) = (path, Vec::new());
        let all = loop {
            if let Some(all) = self.in_dir.get(file).or_else(|| self.in_package.get(file)) {
                break all;
            }
            let Some((rest, pick)) = file.rsplit_once('#') else { return Err(self.unknown(file)) };
            file = rest;
            picks.push(pick);
        };
        let (mut chosen, mut is_picked) = (all.clone(), false);
        for pick in picks.into_iter().rev() {
            let is_entry = |&index: &usize| self.units[index].entry.name == pick;
            if chosen.iter().any(is_entry) {
                chosen.retain(is_entry);
            } else {
                chosen.retain(|&index| variants::name(&self.units[index]) == Some(pick));
                is_picked = true;
            }
            if chosen.is_empty() {
                let units = || all.iter().map(|&index| &self.units[index]);
                let entries = units().map(|unit| unit.entry.name.as_str());
                let mut names: Vec<_> = entries.chain(units().filter_map(variants::name)).collect();
                names.order();
                names.dedup();
                let message = format!("`{file}` has no entry point or variant called `{pick}`");
                let error = Diagnostic::error(message).in_file(&self.units[all[0]].shown);
                return Err(error.help(format!("it has {}", list(names))).into());
            }
        }
        Ok(variants::sources(self.units, &chosen, is_picked))
    }

    fn unknown(&self, file: &str) -> Box<Diagnostic> {
        let name = Path::new(file).file_name();
        let help = match self.units.iter().find(|unit| unit.shown.file_name() == name) {
            Some(unit) => format!("{} is called `{}` here", label(unit), unit.path),
            None => "give the path of a shader, relative to its `dir` or to the package".into(),
        };
        Diagnostic::error(format!("`{file}` is not a shader of this build")).help(help).into()
    }
}

/// The shortest path that picks the entry point of `unit`.
pub(super) fn pick(unit: &Unit) -> String {
    match unit.is_named_by_entry {
        true => format!("{}#{}", unit.path, unit.entry.name),
        false => unit.path.clone(),
    }
}

/// A path with forward slashes and no `./`.
pub(super) fn slashed(path: &Path) -> String {
    let parts = path.components().filter(|part| *part != Component::CurDir);
    let parts = parts.map(|part| match part {
        Component::RootDir => "".into(),
        _ => part.as_os_str().to_string_lossy(),
    });
    parts.collect::<Vec<_>>().join("/")
}
