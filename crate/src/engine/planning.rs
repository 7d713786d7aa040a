//! From a state and a configuration to a plan: validate, move, refresh, walk, and deal with what is left over.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::imports::{self, Requests};
use super::moves::Moves;
use super::removed::still_declared;
use super::resource::{InstanceVisitor, Shared, check_providers_remain, prevent_destroy};
use super::walk::{Pass, Visitor, Walk};
use super::{Evaluation, Outcome, PlanOptions, Site, World, outputs, targets, validation};
use crate::address::{InstanceAddress, Key, Mode, ModuleInstance, ResourceAddress};
use crate::base::{Diagnostic, Diagnostics, Str};
use crate::config::{Config, RootValues};
use crate::graph::{Graph, NodeId};
use crate::msg;
use crate::plan::{Action, Change, OutputChange, Plan, PlanMode};
use crate::state::{Object, Output, State};
use crate::value::{Type, Value};

const LONGEST_LISTING: usize = 10;

pub fn plan(config: &Config, values: &RootValues, state: &State, options: &PlanOptions, world: World) -> Outcome {
    let Outcome { mut diagnostics, evaluation, .. } = validation(config, state, options.generates_config, world);
    if !diagnostics.has_errors() && options.mode != PlanMode::Normal && !options.replace.is_empty() {
        let detail = msg!("`-replace` works only in an ordinary plan, not when destroying or only refreshing.");
        diagnostics.push(Diagnostic::error("Unsupported plan mode", detail));
    }
    if diagnostics.has_errors() {
        return Outcome { plan: None, diagnostics, evaluation };
    }

    let pass = match options.mode {
        PlanMode::Normal => Pass::Plan,
        PlanMode::RefreshOnly => Pass::Refresh,
        PlanMode::Destroy => Pass::BeforeDestroy,
    };
    let mut evaluation = evaluation.next(pass);
    let mut planner = Planner::new(Walk::new(pass, values, options, state.clone(), &config.files));
    let plan = planner.plan(&mut evaluation);
    if !options.targets.is_empty() {
        diagnostics.push(targets::plan_warning());
    }
    // Warnings about objects that are about to go would only be noise.
    if pass != Pass::BeforeDestroy || planner.walk.diagnostics.has_errors() {
        merge(&mut diagnostics, planner.walk.diagnostics);
    }
    Outcome { plan, diagnostics, evaluation }
}

/// A warning that validation or another instance has given already is not repeated.
pub(super) fn merge(all: &mut Diagnostics, more: Diagnostics) {
    for diagnostic in more {
        if diagnostic.is_error()
            || !all.iter().any(|known| known.span == diagnostic.span && known.summary == diagnostic.summary)
        {
            all.push(diagnostic);
        }
    }
}

pub(super) struct Planner<'a> {
    pub walk: Walk<'a>,
    pub changes: Vec<Change>,
    /// For each node, its part of `changes`, which is in address order.
    changes_of: BTreeMap<NodeId, Range<usize>>,
    pub outputs: Vec<OutputChange>,
    /// Those that have not been carried out yet.
    pub imports: Requests,
    /// To that command, an instance that is not in the state is unknown. To `-refresh-only` it is absent.
    pub is_import_command: bool,
}

impl<'a> Visitor<'a> for Planner<'a> {
    fn walk(&mut self) -> &mut Walk<'a> {
        &mut self.walk
    }

    fn enter(&mut self, evaluation: &mut Evaluation, node: NodeId) -> bool {
        self.walk.files.show_to(node, evaluation);
        let is_open = !self.walk.failures.hold_up(evaluation, None, node);
        if is_open && self.walk.pass == Pass::Plan && !self.walk.options.is_for_refresh {
            self.imports.extend(imports::into_block(evaluation, node, &mut self.walk.diagnostics));
        }
        is_open
    }

    fn block(&mut self, site: Site, shared: &Shared, address: &Rc<ResourceAddress>) -> Option<Value> {
        let start = self.changes.len();
        let value = self.instances(site, shared, address);
        self.changes_of.entry(shared.node).or_insert(start..start).end = self.changes.len();
        value
    }

    fn output(&mut self, site: Site, index: usize) {
        let Some(after) = self.walk.output(site, index, None) else { return };
        let (output, state) = (&site.module.module().outputs[index], &mut self.walk.state);
        // A destroy plan starts from what the outputs would be now, where that is known.
        if self.walk.pass == Pass::BeforeDestroy && after.is_wholly_known() {
            state.set_output(&output.name, &after, output.sensitive);
        } else {
            self.outputs.push(outputs::change(output, state.outputs.get(&output.name), after));
        }
    }
}

impl<'a> Planner<'a> {
    pub fn new(walk: Walk<'a>) -> Self {
        Planner {
            walk,
            changes: Vec::new(),
            changes_of: BTreeMap::new(),
            outputs: Vec::new(),
            imports: Requests::new(),
            is_import_command: false,
        }
    }

    pub fn changes_of(&self, node: NodeId) -> &[Change] {
        self.changes_of.get(&node).map_or(&[], |range| &self.changes[range.clone()])
    }

    fn plan(&mut self, evaluation: &mut Evaluation) -> Option<Plan> {
        let graph = evaluation.graph().clone();
        let mut moves = Moves::new(&graph);
        moves.apply(evaluation, &mut self.walk.state, &self.walk.options.targets, &mut self.walk.diagnostics);
        self.walk.diagnostics.ok(check_providers_remain(&graph, &self.walk.state));
        if self.walk.diagnostics.has_errors() {
            return None;
        }
        self.walk.included = targets::included(&graph, &self.walk.options.targets);
        let mut drift = Vec::new();
        self.walk.refresh(evaluation, &mut drift);
        if self.walk.diagnostics.has_errors() {
            return None;
        }
        let is_blank = self.walk.state.objects.is_empty() && self.walk.state.outputs.is_empty();
        // With nothing to refresh, a destroy plan evaluates nothing, not even the variables.
        if self.walk.pass != Pass::BeforeDestroy || !(is_blank || self.walk.options.skip_refresh) {
            self.visit_all(evaluation);
        }
        // Targets also reach into module instances that are gone, and only the walk shows which those are.
        if self.walk.included.is_some() {
            self.walk.refresh(evaluation, &mut drift);
        }
        let mut refusals = moves.validate(evaluation);
        if self.walk.options.mode != PlanMode::RefreshOnly {
            still_declared(&graph, &mut refusals);
        }
        if refusals.has_errors() {
            // Whatever else went wrong may follow from the bad moves.
            self.walk.diagnostics = refusals;
            return None;
        }
        match self.walk.options.mode {
            PlanMode::Destroy if self.walk.diagnostics.has_errors() => return None,
            PlanMode::Destroy => {
                // Terraform plans a second time after the refresh, and shows only the moves that are still left then.
                if !self.walk.options.skip_refresh {
                    moves = Moves::new(&graph);
                    moves.apply(evaluation, &mut self.walk.state, &[], &mut Diagnostics::default());
                }
                self.destroy_all(&graph);
            }
            _ => self.leftovers(evaluation, &moves),
        }
        if self.walk.pass == Pass::Plan && !self.walk.options.is_for_refresh {
            self.leftover_imports(evaluation);
        }
        let mut changes = std::mem::take(&mut self.changes);
        if !changes.is_sorted_by(|a, b| a.address <= b.address) {
            changes.sort_by(|a, b| a.address.cmp(&b.address));
        }
        if self.walk.pass != Pass::Refresh {
            self.add_stranded(&mut changes);
        }
        moves.annotate(&mut changes);
        // A targeted apply leaves out the steps that could be in the way.
        if !self.walk.diagnostics.has_errors() && self.walk.options.targets.is_empty() {
            self.walk.diagnostics.ok(super::sequence::check(&graph, &changes, &self.walk.state));
        }
        self.warn_of_forgotten(&changes);
        self.warn_of_unmatched_replacements(evaluation);
        let relevant = match self.walk.options.mode {
            PlanMode::Destroy => Vec::new(),
            _ => super::drift::relevant(evaluation, &drift, &changes, &self.outputs),
        };
        if self.walk.options.mode == PlanMode::RefreshOnly {
            drift.extend(moves.as_changes(&self.walk.state));
        }
        drift.sort_by(|a, b| a.address.cmp(&b.address));
        self.outputs.sort_by(|a, b| a.name.cmp(&b.name));
        Some(Plan {
            mode: self.walk.options.mode,
            invocations: match self.walk.diagnostics.has_errors() {
                true => Vec::new(),
                false => super::actions::triggered(evaluation, &changes, &mut self.walk.diagnostics),
            },
            verdicts: std::mem::take(&mut self.walk.verdicts),
            changes,
            outputs: std::mem::take(&mut self.outputs),
            drift,
            relevant,
            variables: recorded_variables(evaluation.config(), self.walk.values),
            made_up: made_up(&self.walk.state),
            prior: std::mem::take(&mut self.walk.state),
            readings: evaluation.host().readings.clone(),
            written: self.walk.files.changed(),
            errored: self.walk.diagnostics.has_errors(),
        })
    }

    fn add_stranded(&self, changes: &mut Vec<Change>) {
        let stranded = self.walk.state.stranded.iter();
        for (address, deposed) in stranded.filter(|(address, _)| targets::covers(&self.walk.options.targets, address)) {
            let at = changes.partition_point(|change| change.address < *address);
            if changes.get(at).is_none_or(|change| change.address != *address) {
                changes.insert(at, Change::only_deposed(address, &deposed[0].object));
            }
            changes[at].deposed = deposed.clone();
        }
    }

    /// Objects and outputs that no block accounts for.
    fn leftovers(&mut self, evaluation: &Evaluation, moves: &Moves) {
        self.orphans(evaluation, moves);
        if self.walk.options.targets.is_empty() {
            let root = evaluation.root().place();
            let gone = self.walk.state.outputs.iter().filter(|(name, _)| root.output(name).is_none());
            self.outputs.extend(gone.map(output_deletion));
        }
    }

    /// Targets take with them whatever depends on them.
    fn destroy_all(&mut self, graph: &Graph) {
        let targets = &self.walk.options.targets;
        let mut targeted: Vec<(&Rc<ResourceAddress>, Str)> = Vec::new();
        for address in
            self.walk.state.objects.keys().filter(|address| !targets.is_empty() && targets::covers(targets, address))
        {
            if targeted.last().is_none_or(|(last, _)| **last != address.block) {
                targeted.push((&address.block, address.block.declaration().into()));
            }
        }
        // Instances of one module don't depend on each other's objects.
        let is_sibling = |a: &ModuleInstance, b: &ModuleInstance| a != b && a.path() == b.path();
        self.changes.clear();
        for (address, object) in
            self.walk.state.objects.iter().filter(|(address, _)| address.resource().mode == Mode::Managed)
        {
            let needs = |(block, name): &(&Rc<ResourceAddress>, Str)| {
                object.dependencies.contains(name) && !is_sibling(&block.module, address.module())
            };
            if targets::covers(targets, address) || targeted.iter().any(needs) {
                let block = graph.declaration_of(&address.block).and_then(|node| graph.resource(node));
                self.walk.diagnostics.ok(block.map_or(Ok(()), |block| prevent_destroy(block, address)));
                self.changes.push(Change::deletion(address, object, None));
            }
        }
        self.outputs = self.walk.state.outputs.iter().filter(|_| targets.is_empty()).map(output_deletion).collect();
    }

    fn warn_of_forgotten(&mut self, changes: &[Change]) {
        let mut forgotten =
            changes.iter().filter(|change| change.action == Action::Forget).map(|change| &change.address).peekable();
        if forgotten.peek().is_some() {
            let detail = msg!(
                "These leave the state but go on existing, and only an import brings them back: `{addresses}`.",
                addresses = listing(&mut forgotten)
            );
            self.walk
                .diagnostics
                .push(Diagnostic::warning("Some objects will no longer be managed by Terraform", detail));
        }
    }

    fn warn_of_unmatched_replacements(&mut self, evaluation: &Evaluation) {
        for address in self.walk.options.replace.iter().filter(|address| address.key == Key::None) {
            // Terraform looks at the block in every module instance, whichever one the address names.
            let mut expansions = evaluation.modules().iter().filter_map(|module| module.expansion(address.resource()));
            let instances = expansions.find(|instances| instances.first().is_none_or(|first| first.key != Key::None));
            let detail = match instances {
                Some([]) => msg!("`{address}` has no instances, so there is nothing to replace.", address),
                Some([first, ..]) => {
                    msg!(
                        "`-replace` names one instance, so this replaces nothing. Add a key: `-replace='{address}{key}'`.",
                        address,
                        key = first.key
                    )
                }
                None => continue,
            };
            self.walk
                .diagnostics
                .push(Diagnostic::warning("Incompletely-matched force-replace resource instance", detail));
        }
    }
}

pub(super) fn listing(addresses: &mut dyn Iterator<Item = &InstanceAddress>) -> String {
    let mut shown: Vec<String> = addresses.take(LONGEST_LISTING).map(ToString::to_string).collect();
    shown.extend(addresses.next().map(|_| "…".into()));
    shown.join(", ")
}

fn made_up(state: &State) -> Vec<InstanceAddress> {
    let is_made_up = |(address, object): &(&InstanceAddress, &Object)| {
        address.resource().mode == Mode::Data
            && crate::providers::is_made_up(address.resource(), object)
            && !object.is_real()
    };
    state.objects.iter().filter(is_made_up).map(|(address, _)| address.clone()).collect()
}

fn output_deletion((name, stored): (&Str, &Output)) -> OutputChange {
    let (before, after) = (stored.value.clone(), Value::null(Type::Dynamic));
    OutputChange { name: name.clone(), action: Action::Delete, before, after, sensitive: stored.sensitive }
}

fn recorded_variables(config: &Config, values: &RootValues) -> Vec<(Str, Value)> {
    let with_value = config.root.variables.iter().filter_map(|variable| {
        let given = values.get(&variable.name).filter(|_| !variable.ephemeral).map(|given| &given.value);
        Some((variable.name.clone(), given.or(variable.default.as_ref().map(|(default, _)| default))?.clone()))
    });
    with_value.collect()
}
