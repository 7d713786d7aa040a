//! Carrying out a plan.

use super::planning::merge;
use super::walk::{Pass, Walk};
use super::{Applied, Evaluation, PlanOptions, World, targets};
use crate::address::Mode;
use crate::base::{Diagnostics, Files};
use crate::config::{Config, RootValues};
use crate::plan::{Action, Change, Counts, Plan, PlanMode, Progress, Report};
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
    let mut run = Walk::new(Pass::Apply, values, options, plan.prior.clone(), files);
    run.plan = Some(plan);
    let mut evaluation = Evaluation::new(config, &plan.prior, Pass::Apply, world, &mut Diagnostics::default());
    run.included = targets::included(evaluation.graph(), &options.targets);
    evaluation.host_mut().readings = plan.readings.clone();

    for Change { address, importing, .. } in &plan.changes {
        importing.iter().for_each(|importing| run.report(address, Progress::Imported(importing.id.clone())));
    }
    run.destroy_first(&evaluation, plan);
    for output in plan.outputs.iter().filter(|output| output.action == Action::Delete) {
        run.state.outputs.remove(&output.name);
    }
    match plan.mode {
        PlanMode::Destroy => run.drop_data_sources(),
        _ => run.walk(&mut evaluation),
    }
    run.destroy_last(&evaluation, plan);

    let mut diagnostics = Diagnostics::default();
    merge(&mut diagnostics, run.diagnostics);
    if !options.targets.is_empty() {
        diagnostics.push(targets::apply_warning());
        targets::unread_warning(&evaluation, &options.targets, plan)
            .into_iter()
            .for_each(|warning| diagnostics.push(warning));
    }
    let mut counts = Counts::default();
    for Report { progress, .. } in &run.reports {
        match progress {
            Progress::Completed(action, _) => counts.count(*action),
            Progress::Imported(_) => counts.import += 1,
            Progress::Invoked(_) => counts.invoke += 1,
            Progress::Started(..) | Progress::Provisioned(..) => {}
        }
    }
    run.state.serial = next_serial(&plan.prior, &run.state, plan.has_changes() || !plan.drift.is_empty());
    Applied { state: run.state, files: run.files.into_inner(), counts, reports: run.reports, diagnostics, evaluation }
}

/// It goes up only if the state is new or differs.
pub(super) fn next_serial(before: &State, after: &State, is_changed: bool) -> u64 {
    let is_same = !is_changed
        && before.outputs == after.outputs
        && before.objects.len() == after.objects.len()
        && before.objects.iter().zip(after.objects.iter()).all(|((a, old), (b, new))| a == b && old.value == new.value);
    before.serial + u64::from(before.serial == 0 || !is_same)
}

impl Walk<'_> {
    fn drop_data_sources(&mut self) {
        let targets = &self.options.targets;
        self.state
            .objects
            .retain(|address, _| address.resource().mode == Mode::Managed || !targets::covers(targets, address));
    }
}
