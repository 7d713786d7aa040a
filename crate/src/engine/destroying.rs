//! The deletions of an apply. Most come before anything is created; those under `create_before_destroy` come after.

use std::collections::BTreeSet;

use super::applying::Applier;
use super::provisioning::{Provisioned, declared_for};
use super::resource::context;
use super::{Each, Evaluation, Site, targets};
use crate::address::InstanceAddress;
use crate::base::Str;
use crate::plan::{Action, Change, Plan, PlanMode, Progress, shown_id};
use crate::state::Object;

impl Applier<'_> {
    pub(super) fn destroy_first(&mut self, evaluation: &Evaluation) {
        let plan = self.plan;
        let is_reached = targets::reaches_deletion(evaluation.graph(), &self.walk.options.targets, plan);
        let goes_first = |change: &Change| match change.action {
            Action::Delete => is_reached(change) && !is_deleted_last(plan, change),
            action => matches!(action, Action::DeleteThenCreate | Action::Forget),
        };
        // What an object that could not be destroyed depends on has to stay too.
        let mut needed = BTreeSet::new();
        for Change { address, action, .. } in dependents_first(plan, &goes_first) {
            let Some(object) = self.walk.state.objects.remove(address).filter(|_| *action != Action::Forget) else {
                continue;
            };
            let is_needed = !needed.is_empty() && needed.contains(address.block.declaration().as_str());
            if is_needed || self.destroy(evaluation, address, &object).is_none() {
                needed.extend(object.dependencies.iter().cloned());
                self.walk.state.objects.insert(address.clone(), object);
                self.walk.failures.add_undestroyed(evaluation.graph().declaration_of(&address.block), address);
            }
        }
    }

    /// Each waits for the changes of what it depends on, and of what depends on it. If one failed, it stays.
    pub(super) fn destroy_last(&mut self, evaluation: &Evaluation) {
        let plan = self.plan;
        let goes_last = |change: &Change| {
            is_deleted_last(plan, change) || change.action == Action::CreateThenDelete || !change.deposed.is_empty()
        };
        let (unfinished, needed) = self.unfinished_blocks(evaluation);
        for change @ Change { address, .. } in dependents_first(plan, &goes_last) {
            let stranded = self.walk.state.stranded.remove(address).unwrap_or_default();
            stranded.iter().for_each(|old| self.discard(evaluation, address, &old.object));
            let Some(object) = self.walk.state.objects.get_mut(address) else { continue };
            let stays = !(plan.mode == PlanMode::Destroy || targets::covers(&self.walk.options.targets, address))
                || self.walk.failures.has_instance(address)
                || needed.contains(address.block.declaration().as_str())
                || object.dependencies.iter().any(|block| unfinished.contains(block));
            match change.action {
                _ if stays => {}
                Action::Delete => {
                    let object = object.clone();
                    self.destroy(evaluation, address, &object)
                        .inspect(|()| drop(self.walk.state.objects.remove(address)));
                }
                _ => std::mem::take(&mut object.deposed)
                    .iter()
                    .for_each(|old| self.discard(evaluation, address, &old.object)),
            }
        }
    }

    /// The blocks with a change that failed or was skipped, and those that they depend on or did.
    fn unfinished_blocks(&self, evaluation: &Evaluation) -> (BTreeSet<Str>, BTreeSet<Str>) {
        let plan = self.plan;
        let (graph, mut unfinished, mut needed) = (evaluation.graph(), BTreeSet::new(), BTreeSet::new());
        for change in plan.changes.iter().filter(|change| self.walk.diagnostics.has_errors() && change.action.writes())
        {
            if let Some(node) = graph.declaration_of(&change.address.block).filter(|node| self.walk.failures.has(*node))
                && unfinished.insert(graph.name(node).into())
            {
                let stored = plan.prior.objects.get(&change.address).map_or(&[][..], |object| &object.dependencies);
                needed.extend(self.dependencies.of(node).iter().chain(stored).cloned());
            }
        }
        (unfinished, needed)
    }

    /// Nothing if a provisioner failed. None runs for a tainted object, which was never set up in full.
    fn destroy(&mut self, evaluation: &Evaluation, address: &InstanceAddress, object: &Object) -> Option<()> {
        self.report(address, Progress::Started(Action::Delete, shown_id(&object.value)));
        if let Some((provisioning, module_path)) = declared_for(evaluation, address).filter(|_| !object.tainted) {
            let each = Each { key: address.key.clone(), value: None };
            let site = Site { self_object: Some(&object.value), ..evaluation.scope(evaluation.root(), Some(&each)) };
            let first = self.walk.diagnostics.len();
            let outcome = self.provision(provisioning, true, &Provisioned { site, address, block: None, module_path });
            self.walk.label(first, &|| address.to_string());
            outcome?;
        }
        self.finish_destroying(evaluation, address, object);
        object.deposed.iter().for_each(|old| self.discard(evaluation, address, &old.object));
        Some(())
    }

    /// No provisioner runs for a deposed object.
    fn discard(&mut self, evaluation: &Evaluation, address: &InstanceAddress, deposed: &Object) {
        self.report(address, Progress::Started(Action::Delete, shown_id(&deposed.value)));
        self.finish_destroying(evaluation, address, deposed);
    }

    fn finish_destroying(&mut self, evaluation: &Evaluation, address: &InstanceAddress, object: &Object) {
        if let Some(real) = evaluation.providers().resource_type(address.resource()) {
            let kind = self.walk.options.mocks.around(real, evaluation, address);
            kind.destroy(&object.value.unmarked_deep(), &context(evaluation, address, &self.walk.files.current));
        }
        self.report(address, Progress::Completed(Action::Delete, None));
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
