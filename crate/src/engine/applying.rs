//! Carrying out a plan.

use super::planning::merge;
use super::walk::{Pass, Run};
use super::{Applied, Evaluation, PlanOptions, World, targets};
use crate::address::Mode;
use crate::base::{CollectVec, Diagnostics, Files, sort_by};
use crate::config::{Config, RootValues};

use crate::plan::{Action, Change, Counts, Plan, PlanMode};
use crate::providers::Context;
use crate::state::State;

/// Each instance is evaluated and planned again, now with known values, before it is changed.
pub fn apply(
    config: &Config,
    values: &RootValues,
    plan: &Plan,
    options: &PlanOptions,
    files: &Files,
    world: World,
) -> Applied {
    let mut run = Run::new(Pass::Apply, values, options, plan.prior.clone(), files);
    run.plan = Some(plan);
    let mut evaluation = Evaluation::new(config, &plan.prior, Pass::Apply, world, &mut Diagnostics::default());
    run.included = targets::included(evaluation.graph(), &options.targets);

    run.destroy(&evaluation, plan);
    for output in plan.outputs.iter().filter(|output| output.action == Action::Delete) {
        run.state.outputs.remove(&output.name);
    }
    match plan.mode {
        PlanMode::Destroy => run.drop_data_sources(),
        _ => run.walk(&mut evaluation),
    }

    let mut diagnostics = Diagnostics::default();
    merge(&mut diagnostics, run.diagnostics);
    if !options.targets.is_empty() {
        diagnostics.push(targets::apply_warning());
        let deposed = targets::deposed_warning(&options.targets, plan);
        let unread = targets::unread_warning(&evaluation, &options.targets, plan);
        deposed.into_iter().chain(unread).for_each(|warning| diagnostics.push(warning));
    }
    let mut counts = Counts::default();
    run.done.iter().for_each(|(_, action)| counts.count(*action));
    if plan.prior.serial == 0 || plan.has_changes() || !plan.drift.is_empty() || !same_values(&plan.prior, &run.state) {
        run.state.serial += 1;
    }
    Applied { state: run.state, files: run.files.into_inner(), counts, done: run.done, diagnostics, evaluation }
}

fn same_values(a: &State, b: &State) -> bool {
    a.outputs == b.outputs
        && a.objects.values().map(|object| &object.value).eq(b.objects.values().map(|object| &object.value))
}

impl Run<'_> {
    /// What is destroyed waits for nothing that is created, so it goes first, dependents before their dependencies.
    fn destroy(&mut self, evaluation: &Evaluation, plan: &Plan) {
        let is_reached = targets::reaches_deletion(evaluation.graph(), &self.options.targets, plan);
        let goes_first = |change: &&Change| match change.action {
            Action::Delete => is_reached(change),
            action => matches!(action, Action::DeleteThenCreate | Action::Forget),
        };
        let depth =
            |change: &Change| plan.prior.objects.get(&change.address).map_or(0, |object| object.dependencies.len());
        let mut leaving: Vec<(usize, &Change)> =
            plan.changes.iter().filter(goes_first).map(|change| (depth(change), change)).collect_vec();
        sort_by(&mut leaving, |a, b| b.0.cmp(&a.0));
        for (_, change) in leaving {
            self.state.objects.remove(&change.address);
            match change.action {
                Action::Forget => self.done.push((change.address.clone(), Action::Forget)),
                _ => self.destroy_object(evaluation, change),
            }
        }
    }

    pub fn destroy_object(&mut self, evaluation: &Evaluation, change: &Change) {
        if let Some(kind) = evaluation.providers().resource_type(change.address.resource()) {
            let context =
                Context { address: &change.address, seed: evaluation.host().seed, files: &self.files, settings: None };
            kind.destroy(&change.before.unmarked_deep(), &context);
        }
        self.done.push((change.address.clone(), Action::Delete));
    }

    fn drop_data_sources(&mut self) {
        let targets = &self.options.targets;
        self.state
            .objects
            .retain(|address, _| address.resource().mode == Mode::Managed || !targets::covers(targets, address));
    }
}
