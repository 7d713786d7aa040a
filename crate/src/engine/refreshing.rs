//! `terraform refresh`: an ordinary plan, of which only the state that it started from is kept.

use super::applying::next_serial;
use super::resource::is_reached;
use super::{Evaluation, targets};
use crate::address::{Endpoint, InstanceAddress};
use crate::plan::Plan;
use crate::state::State;
use crate::value::Value;

/// With the outputs that the plan knows. Any other stays as it was, even one that is no longer declared.
pub fn refreshed_state(evaluation: &Evaluation, plan: &Plan, before: &State) -> State {
    let (mut state, root) = (plan.prior.clone(), evaluation.root().place());
    for change in plan.outputs.iter().filter(|change| change.after.is_wholly_known()) {
        if let Some(index) = root.output(&change.name) {
            state.set_output(&change.name, &change.after, root.module.outputs[index].sensitive);
        }
    }
    state.serial = next_serial(before, &state, false);
    state
}

/// The objects that providers were asked about, each after those that it depends on.
pub fn consulted<'a>(
    evaluation: &Evaluation,
    plan: &'a Plan,
    targets: &[Endpoint],
) -> Vec<(&'a InstanceAddress, &'a Value)> {
    let graph = evaluation.graph();
    let included = targets::included(graph, targets);
    let mut turns = vec![0; graph.nodes.len()];
    graph.order().unwrap_or_default().into_iter().enumerate().for_each(|(turn, node)| turns[node] = turn);
    let kept = plan.prior.objects.iter().map(|(address, object)| (address, &object.value));
    let mut objects = kept.chain(plan.drift.iter().map(|gone| (&gone.address, &gone.before))).collect::<Vec<_>>();
    objects.retain(|(address, _)| is_reached(evaluation, targets, included.as_deref(), address));
    let turn = |address: &InstanceAddress| graph.declaration_of(&address.block).map(|node| turns[node]);
    objects.sort_by_key(|(a, _)| turn(a));
    objects
}
