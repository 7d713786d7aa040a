//! Stored objects that the configuration no longer asks for.

use crate::address::{Endpoint, InstanceAddress, Mode};
use crate::base::{Code, Diagnostic};
use crate::config::ResourceBlock;
use crate::engine::moves::Moves;
use crate::engine::planning::Planner;
use crate::engine::removed::is_forgotten;
use crate::engine::walk::Pass;
use crate::engine::{Evaluation, targets};
use crate::graph::{Declaration, Graph, NodeId};
use crate::msg;
use crate::plan::{Action, Change, Reason};
use crate::state::{Object, State};

pub fn prevent_destroy(block: &ResourceBlock, address: &InstanceAddress) -> Result<(), Diagnostic> {
    if !block.lifecycle.prevent_destroy {
        return Ok(());
    }
    let detail = msg!(
        "This plan would destroy `{address}`, and its block sets `prevent_destroy`. Undo the edit that causes it, keep the object with a `moved` block, or take the guard away if you mean it.",
        address
    );
    Err(Diagnostic::error(Code::DestroyPrevented, detail).at(block.span))
}

/// Destroying an object takes the `provider` block that it was made with.
pub fn check_providers_remain(graph: &Graph, state: &State) -> Result<(), Diagnostic> {
    let is_stranded = |(address, object): &(&InstanceAddress, &Object)| {
        object.provider.needs_a_block()
            && address.resource().mode == Mode::Managed
            && graph.declaration_of(&address.block).is_none()
            && graph.stored_provider(object).is_none()
    };
    let Some((address, object)) = state.objects.iter().find(is_stranded) else { return Ok(()) };
    let detail = msg!(
        "Destroying `{address}` takes the provider block that it was made with, `{provider}`, and that is gone too. Put that block back, apply, and remove it afterwards.",
        address,
        provider = object.provider
    );
    Err(Diagnostic::error("Provider configuration not present", detail))
}

impl Planner<'_> {
    /// The objects whose block or module instance is gone.
    pub fn orphans(&mut self, evaluation: &Evaluation, moves: &Moves) {
        let graph = evaluation.graph();
        let mut found = Vec::new();
        let mut living = None;
        for (address, object) in self.walk.state.objects.iter() {
            if living == Some(&address.block) {
                continue;
            }
            let node = graph.declaration_of(&address.block);
            let reason = match node {
                None if crate::engine::black_box::holds(evaluation, address) => continue,
                None if moves.has_moved(address) => Reason::DeleteBecauseNoMoveTarget,
                None => Reason::DeleteBecauseNoResourceConfig,
                Some(_) if is_module_gone(evaluation, address) => Reason::DeleteBecauseNoModule,
                Some(_) => {
                    living = Some(&address.block);
                    continue;
                }
            };
            if is_reached(evaluation, &self.walk.options.targets, self.walk.included.as_deref(), address) {
                let mut change = Change::deletion(address, object, Some(reason));
                if node.is_none() && is_forgotten(graph, address) {
                    (change.action, change.deposed) = (Action::Forget, Vec::new());
                }
                found.push((node.and_then(|node| graph.resource(node)), change));
            }
        }
        found.into_iter().for_each(|(block, change)| self.remove(block, change));
    }

    pub(super) fn remove(&mut self, block: Option<&ResourceBlock>, change: Change) {
        if change.address.resource().mode == Mode::Data {
            self.walk.state.objects.remove(&change.address);
        } else if self.walk.pass != Pass::Refresh {
            let first = self.walk.diagnostics.len();
            self.walk.diagnostics.ok(block.map_or(Ok(()), |block| prevent_destroy(block, &change.address)));
            self.walk.label(first, &|| change.address.to_string());
            self.changes.push(change);
        }
    }
}

/// Whether a run with these targets, which visits the `included` nodes, looks at a stored object.
pub fn is_reached(
    evaluation: &Evaluation,
    targets: &[Endpoint],
    included: Option<&[bool]>,
    address: &InstanceAddress,
) -> bool {
    let graph = evaluation.graph();
    let Some(included) = included.filter(|_| !targets::covers(targets, address)) else { return true };
    let Some(node) = graph.declaration_of(&address.block) else {
        return module_end(graph, address).is_some_and(|node| included[node]);
    };
    // A target's keys pick only among the module instances that are declared.
    included[node] && (!targets::name_block(graph, targets, node) || is_module_gone(evaluation, address))
}

/// What waits for a whole module waits for its leftovers too. This is the end of the nearest one that is still called.
fn module_end(graph: &Graph, address: &InstanceAddress) -> Option<NodeId> {
    let steps = &address.module().0;
    let place =
        (1..=steps.len()).rev().find_map(|depth| graph.descend(0, steps[..depth].iter().map(|step| &*step.name)))?;
    Some(graph.places[place].node(Declaration::Close))
}

/// Only if a call on the way was expanded without the key; a call that failed says nothing.
fn is_module_gone(evaluation: &Evaluation, address: &InstanceAddress) -> bool {
    let mut module = evaluation.root();
    for step in address.module().0.iter() {
        let Some(instances) = evaluation.called(module, &step.name) else { return false };
        match instances.binary_search_by(|instance| instance.each.key.cmp(&step.key)) {
            Ok(at) => module = &instances[at],
            Err(_) => return true,
        }
    }
    false
}
