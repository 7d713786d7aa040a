//! Carrying out a plan.

use std::rc::Rc;

use super::dependencies::Dependencies;
use super::planning::merge;
use super::resource::{InstanceVisitor, Shared};
use super::walk::{Pass, Visitor, Walk};
use super::{Applied, Evaluation, PlanOptions, Site, World, targets};
use crate::address::{InstanceAddress, Mode, ResourceAddress};
use crate::base::{Diagnostics, Files};
use crate::config::{Config, RootValues};
use crate::graph::NodeId;
use crate::plan::{Action, Change, Counts, Plan, PlanMode, Progress, Report};
use crate::state::State;
use crate::value::Value;

/// Each instance is evaluated and planned again, now with known values, before it is changed.
pub fn apply(
    config: &Config,
    values: &RootValues,
    plan: &Plan,
    options: &PlanOptions,
    files: &Files,
    world: World,
) -> Applied {
    let mut evaluation = Evaluation::new(config, &plan.prior, Pass::Apply, world, &mut Diagnostics::default());
    evaluation.host_mut().readings = plan.readings.clone();
    let mut files = files.clone();
    files.write_all(&plan.written);
    let mut walk = Walk::new(Pass::Apply, values, options, plan.prior.clone(), &files);
    walk.included = targets::included(evaluation.graph(), &options.targets);
    let mut reports = Vec::new();
    if let Some(dependencies) = walk.diagnostics.ok(Dependencies::new(evaluation.graph(), &plan.changes)) {
        let mut applier = Applier { walk, plan, dependencies, reports };
        applier.apply(&mut evaluation);
        Applier { walk, reports, .. } = applier;
    }

    let mut diagnostics = Diagnostics::default();
    merge(&mut diagnostics, walk.diagnostics);
    if !options.targets.is_empty() {
        diagnostics.push(targets::apply_warning());
        targets::unread_warning(&evaluation, &options.targets, plan)
            .into_iter()
            .for_each(|warning| diagnostics.push(warning));
    }
    let mut counts = Counts::default();
    for Report { progress, .. } in &reports {
        match progress {
            Progress::Completed(action, _) => counts.count(*action),
            Progress::Imported(_) => counts.import += 1,
            Progress::Invoked(_) => counts.invoke += 1,
            Progress::Started(..) | Progress::Provisioned(..) => {}
        }
    }
    walk.state.serial = next_serial(&plan.prior, &walk.state, plan.has_changes() || !plan.drift.is_empty());
    Applied { state: walk.state, files: walk.files.current.into_inner(), counts, reports, diagnostics, evaluation }
}

/// It goes up only if the state is new or differs.
pub(super) fn next_serial(before: &State, after: &State, is_changed: bool) -> u64 {
    let is_same = !is_changed
        && before.outputs == after.outputs
        && before.objects.len() == after.objects.len()
        && before.objects.iter().zip(after.objects.iter()).all(|((a, old), (b, new))| a == b && old.value == new.value);
    before.serial + u64::from(before.serial == 0 || !is_same)
}

pub(super) struct Applier<'a> {
    pub walk: Walk<'a>,
    pub plan: &'a Plan,
    pub dependencies: Dependencies,
    reports: Vec<Report>,
}

impl<'a> Visitor<'a> for Applier<'a> {
    fn walk(&mut self) -> &mut Walk<'a> {
        &mut self.walk
    }

    fn enter(&mut self, evaluation: &mut Evaluation, node: NodeId) -> bool {
        self.walk.files.show_to(node, evaluation);
        !self.walk.failures.hold_up(evaluation, Some(self.plan), node)
    }

    fn block(&mut self, site: Site, shared: &Shared, address: &Rc<ResourceAddress>) -> Option<Value> {
        self.instances(site, shared, address)
    }

    fn output(&mut self, site: Site, index: usize) {
        let (output, changes) = (&site.module.module().outputs[index], &self.plan.outputs);
        // An output of the root module is not evaluated again if the plan knew all of it.
        let position = changes.binary_search_by(|change| change.name.cmp(&output.name)).ok();
        let planned = position.filter(|_| site.module.parent.is_none()).map(|at| changes[at].after.clone());
        if let Some(value) = self.walk.output(site, index, planned.filter(Value::is_wholly_known)) {
            self.walk.state.set_output(&output.name, &value, output.sensitive);
        }
    }
}

impl Applier<'_> {
    fn apply(&mut self, evaluation: &mut Evaluation) {
        for Change { address, importing, .. } in &self.plan.changes {
            importing.iter().for_each(|importing| self.report(address, Progress::Imported(importing.id.clone())));
        }
        self.destroy_first(evaluation);
        for output in self.plan.outputs.iter().filter(|output| output.action == Action::Delete) {
            self.walk.state.outputs.remove(&output.name);
        }
        if self.plan.mode == PlanMode::Destroy {
            let (targets, objects) = (&self.walk.options.targets, &mut self.walk.state.objects);
            objects.retain(|address, _| address.resource().mode == Mode::Managed || !targets::covers(targets, address));
        } else {
            self.visit_all(evaluation);
        }
        self.destroy_last(evaluation);
    }

    pub fn report(&mut self, address: &InstanceAddress, progress: Progress) {
        self.reports.push(Report { address: address.clone(), progress });
    }
}
