//! The deletions of an apply. Most come before anything is created; those under `create_before_destroy` come after.

use std::collections::BTreeSet;

use super::resource::{context, dependency_names};
use super::walk::Walk;
use super::{Evaluation, targets};
use crate::address::InstanceAddress;
use crate::base::Str;
use crate::plan::{Action, Change, Plan, PlanMode};
use crate::state::Object;

impl Walk<'_> {
    pub(super) fn destroy_first(&mut self, evaluation: &Evaluation, plan: &Plan) {
        let is_reached = targets::reaches_deletion(evaluation.graph(), &self.options.targets, plan);
        let goes_first = |change: &Change| match change.action {
            Action::Delete => is_reached(change) && !is_deleted_last(plan, change),
            action => matches!(action, Action::DeleteThenCreate | Action::Forget),
        };
        for Change { address, action, .. } in dependents_first(plan, &goes_first) {
            match (self.state.objects.remove(address), action) {
                (_, Action::Forget) => self.done.push((address.clone(), Action::Forget)),
                (Some(object), _) => self.destroy(evaluation, address, &object),
                (None, _) => {}
            }
        }
    }

    /// Each waits for the changes of what it depends on, and of what depends on it. If one failed, it stays.
    pub(super) fn destroy_last(&mut self, evaluation: &Evaluation, plan: &Plan) {
        let goes_last = |change: &Change| {
            is_deleted_last(plan, change) || change.action == Action::CreateThenDelete || !change.deposed.is_empty()
        };
        let (unfinished, needed) = self.unfinished_blocks(evaluation, plan);
        for change @ Change { address, .. } in dependents_first(plan, &goes_last) {
            let Some(object) = self.state.objects.get_mut(address) else { continue };
            let stays = !(plan.mode == PlanMode::Destroy || targets::covers(&self.options.targets, address))
                || self.failures.has_instance(address)
                || needed.contains(address.block.declaration().as_str())
                || object.dependencies.iter().any(|block| unfinished.contains(block));
            let leaving: Vec<_> = match change.action {
                _ if stays => continue,
                Action::Delete => self.state.objects.remove(address).into_iter().collect(),
                _ => object.deposed.drain(..).map(|old| old.object).collect(),
            };
            leaving.iter().for_each(|object| self.destroy(evaluation, address, object));
        }
    }

    /// The blocks with a change that failed or was skipped, and those that they depend on or did.
    fn unfinished_blocks(&self, evaluation: &Evaluation, plan: &Plan) -> (BTreeSet<Str>, BTreeSet<Str>) {
        let (graph, mut unfinished, mut needed) = (evaluation.graph(), BTreeSet::new(), BTreeSet::new());
        for change in plan.changes.iter().filter(|change| self.diagnostics.has_errors() && change.action.writes()) {
            if let Some(node) = graph.declaration_of(&change.address.block).filter(|node| self.failures.has(*node))
                && unfinished.insert(graph.name(node).into())
            {
                let stored = plan.prior.objects.get(&change.address).map_or(&[][..], |object| &object.dependencies);
                needed.extend(dependency_names(graph, node).iter().chain(stored).cloned());
            }
        }
        (unfinished, needed)
    }

    fn destroy(&mut self, evaluation: &Evaluation, address: &InstanceAddress, object: &Object) {
        if let Some(kind) = evaluation.providers().resource_type(address.resource()) {
            kind.destroy(&object.value.unmarked_deep(), &context(evaluation, address, &self.files));
        }
        self.done.push((address.clone(), Action::Delete));
        object.deposed.iter().for_each(|old| self.destroy(evaluation, address, &old.object));
    }
}

fn is_deleted_last(plan: &Plan, change: &Change) -> bool {
    change.action == Action::Delete
        && plan.mode != PlanMode::Destroy
        && plan.prior.objects.get(&change.address).is_some_and(|object| object.create_before_destroy)
}

fn dependents_first<'a>(plan: &'a Plan, is_wanted: &dyn Fn(&Change) -> bool) -> Vec<&'a Change> {
    let depth = |change: &Change| plan.prior.objects.get(&change.address).map_or(0, |object| object.dependencies.len());
    let wanted = plan.changes.iter().filter(|change| is_wanted(change));
    let mut ranked: Vec<(usize, &Change)> = wanted.map(|change| (depth(change), change)).collect();
    ranked.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
    ranked.into_iter().map(|(_, change)| change).collect()
}
