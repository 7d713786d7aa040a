//! How closely each resource is simulated, and declaring what replaces one where that is not known.

use serde::Serialize;
use tsify::Tsify;

use super::{Run, Session};
use crate::address::{InstanceAddress, Mode, ModuleInstance};
use crate::base::Str;
use crate::config::ResourceBlock;
use crate::engine::Evaluation;
use crate::plan::{Change, Plan};
use crate::render::brief;
use crate::rewrite::declare_replacement;
use crate::schema::{BlockSchema, Dynamic, kind_of};
use crate::syntax::Body;

/// More blocks than this are not listed.
const MOST: usize = 200;

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Resources {
    pub blocks: Vec<ResourceFacts>,
    /// The types that have an update which might really be a replacement.
    pub doubts: Vec<Doubt>,
    pub has_dynamic: bool,
    pub made_up: Vec<MadeUp>,
}

/// A data source whose results come from the made-up cloud.
#[derive(Serialize, Tsify)]
pub struct MadeUp {
    pub address: String,
    /// The attributes that the configuration reads, each with its value in brief.
    pub values: Vec<(Str, String)>,
}

#[derive(Serialize, Tsify)]
pub struct ResourceFacts {
    /// Without instance keys.
    pub address: String,
    #[tsify(type = "\"exact\" | \"catalogued\" | \"inferred\"")]
    pub fidelity: &'static str,
}

#[derive(Serialize, Tsify)]
pub struct Doubt {
    pub kind: Str,
    pub updates: usize,
    /// The arguments and blocks that those updates change.
    pub changed: Vec<Str>,
    /// The others that the configuration writes.
    pub unchanged: Vec<Str>,
    /// Those that are known to force replacement. A declaration lists all that do, so it must keep them.
    pub forcing: Vec<String>,
}

/// A file with a declaration added; nothing if no block of the type can hold a comment.
#[derive(Serialize, Tsify)]
pub struct Declared {
    pub path: Option<Str>,
    pub text: String,
}

impl Session {
    pub fn resources(&self) -> Resources {
        let Some((run, evaluation)) = self.shown().and_then(|run| Some((run, run.evaluation()?))) else {
            return Resources::default();
        };
        let facts = blocks(evaluation).filter_map(|(module, block)| {
            let calls = module.0.iter().flat_map(|step| ["module.", &step.name, "."]);
            Some(ResourceFacts {
                address: calls.collect::<String>() + &block.address.to_string(),
                fidelity: evaluation.providers().resource_type(&block.address)?.schema().fidelity.name(),
            })
        });
        Resources {
            blocks: facts.take(MOST).collect(),
            doubts: doubts(run, evaluation),
            made_up: run.plan().map(|plan| made_up(plan, evaluation)).unwrap_or_default(),
            has_dynamic: blocks(evaluation).any(|(_, block)| has_dynamic(&block.body)),
        }
    }

    pub fn declare_replacement(&self, kind: &str, arguments: &[String]) -> Declared {
        let run = self.latest();
        let mut candidates = run.evaluation().into_iter().flat_map(|evaluation| blocks_of_kind(evaluation, kind));
        let edited = candidates.find_map(|block| declare_replacement(block, arguments, &run.sources));
        let (path, text) = edited.unzip();
        Declared { path, text: text.unwrap_or_default() }
    }
}

/// Each block once for each place in the module tree, with the first instance of its module.
fn blocks(evaluation: &Evaluation) -> impl Iterator<Item = (&ModuleInstance, &ResourceBlock)> {
    let modules = (0..evaluation.graph().places.len()).filter_map(|place| evaluation.modules_in(place).first());
    modules.flat_map(|module| module.module().resources.iter().map(|block| (&module.address, block)))
}

fn blocks_of_kind<'a>(evaluation: &'a Evaluation, kind: &'a str) -> impl Iterator<Item = &'a ResourceBlock> {
    let all = blocks(evaluation).map(|(_, block)| block);
    all.filter(move |block| block.address.mode == Mode::Managed && *block.address.kind == *kind)
}

pub(super) fn has_dynamic(body: &Body) -> bool {
    body.blocks.iter().any(|block| Dynamic::of(block).is_some() || has_dynamic(&block.body))
}

fn doubts(run: &Run, evaluation: &Evaluation) -> Vec<Doubt> {
    let mut doubts: Vec<Doubt> = Vec::new();
    for change in run.plan().into_iter().flat_map(|plan| &plan.changes).filter(|change| change.may_replace) {
        let kind = &change.address.resource().kind;
        let at = doubts.iter().position(|doubt| doubt.kind == *kind).unwrap_or_else(|| {
            let bodies = blocks_of_kind(evaluation, kind).map(|block| &block.body);
            let mut forcing: Vec<String> = bodies.flat_map(|body| forcing_paths(body, &change.schema.block)).collect();
            forcing.sort();
            forcing.dedup();
            doubts.push(Doubt { kind: kind.clone(), updates: 0, changed: Vec::new(), unchanged: Vec::new(), forcing });
            doubts.len() - 1
        });
        doubts[at].updates += 1;
        changed_names(change).for_each(|name| add_new(&mut doubts[at].changed, name));
    }
    for Doubt { kind, changed, unchanged, forcing, .. } in &mut doubts {
        for Body { attributes, blocks, .. } in blocks_of_kind(evaluation, kind).map(|block| &block.body) {
            let names = attributes.iter().map(|attribute| &attribute.name).chain(blocks.iter().map(kind_of));
            let is_listed =
                |name: &str| changed.iter().any(|one| **one == *name) || forcing.iter().any(|one| one == name);
            names.filter(|name| !is_listed(&name.text)).for_each(|name| add_new(unchanged, &name.text));
        }
    }
    doubts
}

fn forcing_paths(body: &Body, schema: &BlockSchema) -> Vec<String> {
    let arguments = body.attributes.iter().filter_map(|written| schema.attribute(&written.name.text));
    let mut paths: Vec<String> =
        arguments.filter(|each| each.forces_replacement).map(|each| each.name.to_string()).collect();
    for block in &body.blocks {
        let content = Dynamic::of(block).map_or(Some(&block.body), |dynamic| dynamic.content);
        let Some((nested, content)) = schema.nested(&kind_of(block).text).zip(content) else { continue };
        paths.extend(forcing_paths(content, &nested.block).into_iter().map(|inner| format!("{}.{inner}", nested.name)));
    }
    paths
}

fn made_up(plan: &Plan, evaluation: &Evaluation) -> Vec<MadeUp> {
    let of = |address: &InstanceAddress| {
        let object = &plan.prior.objects.get(address)?.value;
        let names = evaluation.providers().attributes_read(address.resource()).into_iter();
        let values = names.filter_map(|name| Some((name.clone(), brief(object.get(&name)?, 120))));
        Some(MadeUp { address: address.to_string(), values: values.collect() })
    };
    plan.made_up.iter().take(MOST).filter_map(of).collect()
}

fn changed_names(change: &Change) -> impl Iterator<Item = &Str> {
    let entries = change.after.entries().unwrap_or(&[]).iter();
    entries.filter(|(name, after)| change.before.get(name) != Some(after)).map(|(name, _)| name)
}

fn add_new(names: &mut Vec<Str>, name: &Str) {
    if !names.contains(name) {
        names.push(name.clone());
    }
}
