//! What went wrong in a pass, and what has to be skipped for it.

use std::collections::BTreeSet;

use super::Evaluation;
use crate::address::{InstanceAddress, Key};
use crate::graph::{NodeId, keyed_reads};
use crate::plan::{Action, Plan};

#[derive(Default)]
pub(super) struct Failures {
    /// Those that failed, and those that were skipped.
    nodes: BTreeSet<NodeId>,
    /// The instances that failed during apply.
    instances: BTreeSet<InstanceAddress>,
    /// Their blocks, whose other instances were applied all the same.
    partial: BTreeSet<NodeId>,
}

impl Failures {
    pub fn add(&mut self, node: NodeId) {
        self.nodes.insert(node);
    }

    pub fn add_instance(&mut self, node: NodeId, address: &InstanceAddress) {
        self.partial.insert(node);
        self.instances.insert(address.clone());
    }

    /// Its block, if it still has one, goes on with the other instances, and holds up what reads it.
    pub fn add_undestroyed(&mut self, node: Option<NodeId>, address: &InstanceAddress) {
        self.nodes.extend(node);
        self.instances.insert(address.clone());
    }

    pub fn has(&self, node: NodeId) -> bool {
        self.nodes.contains(&node)
    }

    pub fn has_instance(&self, address: &InstanceAddress) -> bool {
        self.instances.contains(address)
    }

    /// During apply, a reference with a literal key waits for that instance alone, if that one changes.
    pub fn hold_up(&self, evaluation: &Evaluation, plan: Option<&Plan>, node: NodeId) -> bool {
        let graph = evaluation.graph();
        let is_spared = |block: NodeId, key: &Key| {
            let changes = plan.iter().flat_map(|plan| &plan.changes);
            let mut named = changes
                .filter(|change| change.address.key == *key && change.action != Action::NoOp)
                .filter(|change| graph.declaration_of(&change.address.block) == Some(block))
                .peekable();
            named.peek().is_some() && named.all(|change| !self.has_instance(&change.address))
        };
        let is_bypassed = |block: NodeId| {
            let reads = keyed_reads(graph, node, evaluation.providers());
            let mut keys = reads.iter().filter(|(read, _)| *read == block).peekable();
            keys.peek().is_some() && keys.all(|(_, key)| key.as_ref().is_some_and(|key| is_spared(block, key)))
        };
        let mut failed = graph.dependencies[node].iter().filter(|dependency| self.has(**dependency));
        failed.any(|block| !(self.partial.contains(block) && is_bypassed(*block)))
    }
}
