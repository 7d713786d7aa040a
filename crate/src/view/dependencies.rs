//! The dependency graph, with the instances that each block expands into.

use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use super::{Location, PlannedAction, Run, Session};
use crate::address::{InstanceAddress, Key, ModuleInstance, ResourceAddress};
use crate::config::Repetition;
use crate::engine::Evaluation;
use crate::graph::{Declaration, NodeId, topological_order};

const MOST_NODES: usize = 2000;
const SHOWN_INSTANCES: usize = 6;

#[derive(Default, Serialize, Tsify)]
pub struct DependencyGraph {
    /// Empty if there are too many.
    pub nodes: Vec<GraphNode>,
    pub total: usize,
    /// The text can't be loaded, so this is of the last that had a plan.
    pub stale: bool,
}

#[derive(Serialize, Tsify)]
pub struct GraphNode {
    /// `module.web.var.size`
    pub name: String,
    /// `module.web`; a call's own two nodes count as inside it.
    pub module: String,
    #[tsify(type = r#""module" | "variable" | "local" | "provider" | "resource" | "output" | "check" | "close""#)]
    pub kind: &'static str,
    /// Absent for the root module's own two nodes.
    pub location: Option<Location>,
    /// Positions in the list of nodes.
    pub needs: Vec<usize>,
    pub cyclic: bool,
    #[tsify(type = r#""count" | "for_each" | undefined"#)]
    pub repetition: Option<&'static str>,
    /// Of a resource or a call, once planning has expanded it.
    pub count: Option<usize>,
    /// The first few.
    pub instances: Vec<GraphInstance>,
}

#[derive(Serialize, Tsify)]
pub struct GraphInstance {
    pub address: String,
    /// Those of its modules, then its own: `["a"][0]`.
    pub keys: String,
    pub action: Option<PlannedAction>,
}

impl Session {
    pub fn dependency_graph(&self) -> DependencyGraph {
        let stale = self.latest().evaluation().is_none();
        let run = if stale { self.shown() } else { Some(self.latest()) };
        let Some((run, evaluation)) = run.and_then(|run| Some((run, run.evaluation()?))) else {
            return DependencyGraph { stale, ..DependencyGraph::default() };
        };
        let graph = evaluation.graph();
        let (total, mut nodes) = (graph.nodes.len(), Vec::new());
        if total <= MOST_NODES {
            nodes.extend((0..total).map(|node| describe(run, evaluation, node)));
            for node in topological_order(&graph.dependencies).err().into_iter().flatten().flatten() {
                nodes[node].cyclic = true;
            }
        }
        DependencyGraph { nodes, total, stale }
    }
}

fn describe(run: &Run, evaluation: &Evaluation, node: NodeId) -> GraphNode {
    let graph = evaluation.graph();
    let place = graph.place_of(node);
    let (kind, repetition) = match graph.nodes[node].declaration {
        Declaration::Expand => ("module", place.call().map(|call| &call.repetition)),
        Declaration::Variable(_) => ("variable", None),
        Declaration::Local(_) => ("local", None),
        Declaration::Provider(_) => ("provider", None),
        Declaration::Resource(index) => ("resource", Some(&place.module.resources[index].repetition)),
        Declaration::Output(_) => ("output", None),
        Declaration::Check(_) => ("check", None),
        Declaration::Close => ("close", None),
    };
    let mut instances = Vec::new();
    let mut count = None;
    if repetition.is_some() && !run.is_unplanned() {
        count = expand(run, evaluation, node, &mut instances);
    }
    // A variable's validation may read the variable, and the root module is its own expansion.
    let reads_itself = graph.reads_itself(node) && !matches!(kind, "variable" | "module");
    GraphNode {
        name: graph.name(node),
        module: graph.name(place.node(Declaration::Expand)),
        kind,
        location: graph.span(node).map(|span| Location::new(span, &run.sources)),
        needs: graph.dependencies[node].iter().copied().chain(reads_itself.then_some(node)).collect(),
        cyclic: reads_itself && run.diagnostics.has_errors(),
        repetition: match repetition {
            Some(Repetition::Count(_)) => Some("count"),
            Some(Repetition::ForEach(_)) => Some("for_each"),
            _ => None,
        },
        count,
        instances,
    }
}

/// How many instances a block has; none if an error kept it, or a call above it, from being expanded.
fn expand(run: &Run, evaluation: &Evaluation, node: NodeId, shown: &mut Vec<GraphInstance>) -> Option<usize> {
    let graph = evaluation.graph();
    let mut place = graph.place_of(node);
    while let Some((caller, call)) = place.caller.as_ref().zip(place.call()) {
        for module in evaluation.modules_in(caller.place) {
            evaluation.called(module, &call.name)?;
        }
        place = &graph.places[caller.place];
    }
    let keys = |module: &ModuleInstance, last: &Key| -> String {
        module.0.iter().map(|step| &step.key).chain([last]).map(Key::to_string).collect()
    };
    let modules = evaluation.modules_in(graph.nodes[node].place);
    let Some(block) = graph.resource(node) else {
        for module in modules.iter().take(SHOWN_INSTANCES) {
            let (address, keys) = (module.address.to_string(), keys(&module.address, &Key::None));
            shown.push(GraphInstance { address, keys, action: None });
        }
        return Some(modules.len());
    };
    let changes = run.plan().map_or(&[][..], |plan| &plan.changes);
    let mut count = 0;
    for module in modules {
        let all = module.expansion(&block.address)?;
        count += all.len();
        for each in all.iter().take(SHOWN_INSTANCES - shown.len()) {
            let block = Rc::new(ResourceAddress { module: module.address.clone(), resource: block.address.clone() });
            let address = InstanceAddress { block, key: each.key.clone() };
            let change = changes.binary_search_by(|change| change.address.cmp(&address)).ok();
            let action = change.map(|at| PlannedAction::of(&changes[at]));
            shown.push(GraphInstance { address: address.to_string(), keys: keys(&module.address, &each.key), action });
        }
    }
    Some(count)
}
