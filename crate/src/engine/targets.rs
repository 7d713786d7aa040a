//! What `-target` leaves in.

use std::collections::{BTreeMap, BTreeSet};

use super::Evaluation;
use crate::address::{Endpoint, InstanceAddress, Key, ModuleInstance};
use crate::base::{Code, Diagnostic};
use crate::graph::{Declaration, Graph, NodeId, keyed_reads};
use crate::msg;
use crate::plan::{Action, Change, Plan, PlanMode};
use crate::state::Object;

/// Whether a target names the resource block, or a module around it, whatever the keys.
pub(super) fn name_block(graph: &Graph, targets: &[Endpoint], node: NodeId) -> bool {
    let Some(block) = graph.resource(node) else { return false };
    let path = &graph.place_of(node).path;
    targets.iter().any(|Endpoint { module, resource, .. }| {
        let is_inside =
            module.0.len() <= path.len() && module.0.iter().zip(path).all(|(step, name)| step.name == *name);
        is_inside
            && resource.as_ref().is_none_or(|(resource, _)| *resource == block.address && module.0.len() == path.len())
    })
}

pub(super) fn covers(targets: &[Endpoint], address: &InstanceAddress) -> bool {
    targets.is_empty() || targets.iter().any(|target| target.contains(address))
}

/// The targeted blocks, all that they depend on, and the root outputs that read nothing else. None without targets.
pub(super) fn included(graph: &Graph, targets: &[Endpoint]) -> Option<Vec<bool>> {
    if targets.is_empty() {
        return None;
    }
    let mut included = vec![false; graph.nodes.len()];
    let named = (0..graph.nodes.len()).filter(|node| name_block(graph, targets, *node));
    include(graph, &mut included, &named.collect::<Vec<_>>());

    let triggered = (0..graph.nodes.len()).filter(|node| included[*node]).flat_map(|node| {
        let triggers = graph.resource(node).into_iter().flat_map(|block| &block.lifecycle.action_triggers);
        triggers
            .flat_map(|trigger| &trigger.actions)
            .filter_map(move |(action, _)| graph.resource_in(graph.nodes[node].place, action))
    });
    let triggered: Vec<NodeId> = triggered.collect();
    include(graph, &mut included, &triggered);

    let root = &graph.places[0];
    let outputs = (0..root.module.outputs.len()).map(|index| root.node(Declaration::Output(index)));
    let follows_targets = |output: &NodeId| {
        let ancestors = graph.ancestors(&[*output], &|_| false);
        let mut resources = ancestors.into_iter().filter(|node| graph.resource(*node).is_some()).peekable();
        resources.peek().is_some() && resources.all(|node| included[node])
    };
    let outputs: Vec<NodeId> = outputs.filter(follows_targets).collect();
    include(graph, &mut included, &outputs);
    Some(included)
}

fn include(graph: &Graph, included: &mut [bool], nodes: &[NodeId]) {
    graph.ancestors(nodes, &|_| false).iter().chain(nodes).for_each(|node| included[*node] = true);
}

/// For each block, the module instances in which it has one of these changes.
pub(super) fn changed_modules<'a>(
    graph: &Graph,
    changes: &mut dyn Iterator<Item = &'a Change>,
) -> BTreeMap<NodeId, BTreeSet<&'a ModuleInstance>> {
    let mut modules: BTreeMap<NodeId, BTreeSet<&ModuleInstance>> = BTreeMap::new();
    for Change { address, .. } in changes {
        graph.declaration_of(&address.block).map(|node| modules.entry(node).or_default().insert(address.module()));
    }
    modules
}

/// Apply picks by the targets once more. It leaves a planned deletion undone unless a target names the object, or
/// something that is created, updated or read has to wait for it.
pub(super) fn reaches_deletion<'a>(
    graph: &'a Graph,
    targets: &'a [Endpoint],
    plan: &'a Plan,
) -> impl Fn(&Change) -> bool + use<'a> {
    let takes_all = targets.is_empty() || plan.mode == PlanMode::Destroy;
    let can_wait = |change: &&Change| !takes_all && (change.action.writes() || change.action == Action::Read);
    let writers = changed_modules(graph, &mut plan.changes.iter().filter(can_wait));
    let writers = writers
        .into_iter()
        .map(|(node, modules)| (node, modules, graph.ancestors(&[node], &|_| false)))
        .collect::<Vec<_>>();
    move |change| {
        let (own, module) = (graph.declaration_of(&change.address.block), change.address.module());
        let holds_up = |object: &Object| {
            let waits = |(node, modules, needed): &(NodeId, BTreeSet<&ModuleInstance>, Vec<NodeId>)| {
                // Instances of one module don't wait for each other's objects.
                let is_in_siblings = graph.place_of(*node).path.iter().eq(module.0.iter().map(|step| &step.name))
                    && !modules.contains(&module);
                !is_in_siblings
                    && (own.is_some_and(|own| needed.contains(&own))
                        || object.dependencies.contains(&graph.name(*node).into()))
            };
            !object.create_before_destroy && writers.iter().any(waits)
        };
        takes_all || covers(targets, &change.address) || plan.prior.objects.get(&change.address).is_some_and(holds_up)
    }
}

pub(super) fn plan_warning() -> Diagnostic {
    let detail = msg!(
        "With `-target`, this plan covers only the named objects and what they need, so other changes may be waiting. Keep it for getting out of trouble."
    );
    Diagnostic::warning("Resource targeting is in effect", detail)
}

pub(super) fn apply_warning() -> Diagnostic {
    let detail = msg!("Only what `-target` named was applied. Run `terraform plan` without it to see what is left.");
    Diagnostic::warning("Applied changes may be incomplete", detail)
}

/// Terraform's apply follows a literal key to that instance alone, if that one changes.
pub(super) fn unread_warning(evaluation: &Evaluation, targets: &[Endpoint], plan: &Plan) -> Option<Diagnostic> {
    let graph = evaluation.graph();
    let included = included(graph, targets)?;
    let is_root_output =
        |node: NodeId| graph.nodes[node].place == 0 && matches!(graph.nodes[node].declaration, Declaration::Output(_));
    let mut keys_read: BTreeMap<NodeId, Vec<Option<Key>>> = BTreeMap::new();
    for reader in (0..graph.nodes.len()).filter(|node| included[*node] && !is_root_output(*node)) {
        for (block, key) in keyed_reads(graph, reader, evaluation.providers()) {
            keys_read.entry(block).or_default().push(key);
        }
    }
    let is_unread = |InstanceAddress { block, key: own }: &InstanceAddress| {
        let is_other_change = |key: &Key| {
            key != own
                && plan
                    .change(&InstanceAddress { block: block.clone(), key: key.clone() })
                    .is_some_and(|other| other.action.writes())
        };
        // What waits for a whole module waits for every instance in it.
        let is_awaited = |node: &NodeId| included[graph.place_of(*node).node(Declaration::Close)];
        let keys = graph.declaration_of(block).filter(|node| !is_awaited(node)).and_then(|node| keys_read.get(&node));
        keys.is_some_and(|keys| keys.iter().all(|key| key.as_ref().is_some_and(is_other_change)))
    };
    let mut written = plan.changes.iter().filter(|change| change.action.writes()).map(|change| &change.address);
    let address = written.find(|address| !covers(targets, address) && is_unread(address))?;
    let detail = msg!(
        "The targets name other instances of the block of `{address}` by their keys, but not this one, so Terraform may plan its change and then leave it undone. The playground has made it.",
        address
    );
    Some(Diagnostic::warning(Code::NotSimulated, detail))
}
