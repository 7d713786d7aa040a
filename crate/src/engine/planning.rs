//! From a state and a configuration to a plan: validate, move, refresh, walk, and deal with what is left over.

use std::rc::Rc;

use super::moves::Moves;
use super::removed::still_declared;
use super::resource::{check_providers_remain, prevent_destroy};
use super::walk::{Pass, Walk};
use super::{Evaluation, Outcome, PlanOptions, World, targets};
use crate::address::{InstanceAddress, Key, Mode, ModuleInstance, ResourceAddress};
use crate::base::{Diagnostic, Diagnostics, Str};
use crate::config::{Config, RootValues};
use crate::graph::Graph;
use crate::msg;
use crate::plan::{Action, Change, OutputChange, Plan, PlanMode};
use crate::state::{Object, Output, State};
use crate::value::{Type, Value};

const LONGEST_LISTING: usize = 10;

pub fn plan(config: &Config, values: &RootValues, state: &State, options: &PlanOptions, world: World) -> Outcome {
    let (no_values, no_options) = (RootValues::new(), PlanOptions::default());
    let mut validation = Walk::new(Pass::Validate, &no_values, &no_options, State::default(), &config.files);
    let mut evaluation = Evaluation::new(config, state, Pass::Validate, world, &mut validation.diagnostics);
    validation.walk(&mut evaluation);
    validation.leftover_imports(&evaluation, options.generates_config);
    let mut diagnostics = validation.diagnostics;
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
    let mut run = Walk::new(pass, values, options, state.clone(), &config.files);
    let plan = run.plan(&mut evaluation);
    if !options.targets.is_empty() {
        diagnostics.push(targets::plan_warning());
    }
    // Warnings about objects that are about to go would only be noise.
    if pass != Pass::BeforeDestroy || run.diagnostics.has_errors() {
        merge(&mut diagnostics, run.diagnostics);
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

impl Walk<'_> {
    fn plan(&mut self, evaluation: &mut Evaluation) -> Option<Plan> {
        let graph = evaluation.graph().clone();
        let mut moves = Moves::new(&graph);
        moves.apply(evaluation, &mut self.state, &self.options.targets, &mut self.diagnostics);
        self.diagnostics.ok(check_providers_remain(&graph, &self.state));
        if self.diagnostics.has_errors() {
            return None;
        }
        self.included = targets::included(&graph, &self.options.targets);
        let mut drift = Vec::new();
        self.refresh(evaluation, &mut drift);
        if self.diagnostics.has_errors() {
            return None;
        }
        let is_blank = self.state.objects.is_empty() && self.state.outputs.is_empty();
        // With nothing to refresh, a destroy plan evaluates nothing, not even the variables.
        if self.pass != Pass::BeforeDestroy || !(is_blank || self.options.skip_refresh) {
            self.walk(evaluation);
        }
        // Targets also reach into module instances that are gone, and only the walk shows which those are.
        if self.included.is_some() {
            self.refresh(evaluation, &mut drift);
        }
        let mut refusals = moves.validate(evaluation);
        if self.options.mode != PlanMode::RefreshOnly {
            still_declared(&graph, &mut refusals);
        }
        if refusals.has_errors() {
            // Whatever else went wrong may follow from the bad moves.
            self.diagnostics = refusals;
            return None;
        }
        match self.options.mode {
            PlanMode::Destroy if self.diagnostics.has_errors() => return None,
            PlanMode::Destroy => self.destroy_all(&graph),
            _ => self.leftovers(evaluation, &moves),
        }
        if self.pass == Pass::Plan && !self.options.is_for_refresh {
            self.leftover_imports(evaluation, self.options.generates_config);
        }
        let mut changes = std::mem::take(&mut self.changes);
        if !changes.is_sorted_by(|a, b| a.address <= b.address) {
            changes.sort_by(|a, b| a.address.cmp(&b.address));
        }
        // The refresh before a destroy plan has made the moves already.
        if self.options.mode != PlanMode::Destroy || self.options.skip_refresh {
            moves.annotate(&mut changes);
        }
        // A targeted apply leaves out the steps that could be in the way.
        if !self.diagnostics.has_errors() && self.options.targets.is_empty() {
            self.diagnostics.ok(super::sequence::check(&graph, &changes, &self.state));
        }
        self.warn_of_forgotten(&changes);
        self.warn_of_unmatched_replacements(evaluation);
        let relevant = match self.options.mode {
            PlanMode::Destroy => Vec::new(),
            _ => super::drift::relevant(evaluation, &drift, &changes, &self.outputs),
        };
        if self.options.mode == PlanMode::RefreshOnly {
            drift.extend(moves.as_changes(&self.state));
        }
        drift.sort_by(|a, b| a.address.cmp(&b.address));
        self.outputs.sort_by(|a, b| a.name.cmp(&b.name));
        Some(Plan {
            mode: self.options.mode,
            invocations: match self.diagnostics.has_errors() {
                true => Vec::new(),
                false => super::actions::triggered(evaluation, &changes, &mut self.diagnostics),
            },
            verdicts: std::mem::take(&mut self.verdicts),
            changes,
            outputs: std::mem::take(&mut self.outputs),
            drift,
            relevant,
            variables: recorded_variables(evaluation.config(), self.values),
            made_up: made_up(&self.state),
            prior: std::mem::take(&mut self.state),
            readings: evaluation.host().readings.clone(),
            errored: self.diagnostics.has_errors(),
        })
    }

    /// Objects and outputs that no block accounts for.
    fn leftovers(&mut self, evaluation: &Evaluation, moves: &Moves) {
        self.orphans(evaluation, moves);
        if self.options.targets.is_empty() {
            let root = evaluation.root().place();
            let gone = self.state.outputs.iter().filter(|(name, _)| root.output(name).is_none());
            self.outputs.extend(gone.map(output_deletion));
        }
    }

    /// Targets take with them whatever depends on them.
    fn destroy_all(&mut self, graph: &Graph) {
        let targets = &self.options.targets;
        let mut targeted: Vec<(&Rc<ResourceAddress>, Str)> = Vec::new();
        for address in
            self.state.objects.keys().filter(|address| !targets.is_empty() && targets::covers(targets, address))
        {
            if targeted.last().is_none_or(|(last, _)| **last != address.block) {
                targeted.push((&address.block, address.block.declaration().into()));
            }
        }
        // Instances of one module don't depend on each other's objects.
        let is_sibling = |a: &ModuleInstance, b: &ModuleInstance| a != b && a.path() == b.path();
        self.changes.clear();
        for (address, object) in
            self.state.objects.iter().filter(|(address, _)| address.resource().mode == Mode::Managed)
        {
            let needs = |(block, name): &(&Rc<ResourceAddress>, Str)| {
                object.dependencies.contains(name) && !is_sibling(&block.module, address.module())
            };
            if targets::covers(targets, address) || targeted.iter().any(needs) {
                let block = graph.declaration_of(&address.block).and_then(|node| graph.resource(node));
                self.diagnostics.ok(block.map_or(Ok(()), |block| prevent_destroy(block, address)));
                self.changes.push(Change::deletion(address, object, None));
            }
        }
        self.outputs = self.state.outputs.iter().filter(|_| targets.is_empty()).map(output_deletion).collect();
    }

    fn warn_of_forgotten(&mut self, changes: &[Change]) {
        let mut forgotten =
            changes.iter().filter(|change| change.action == Action::Forget).map(|change| &change.address).peekable();
        if forgotten.peek().is_some() {
            let detail = msg!(
                "These leave the state but go on existing, and only an import brings them back: `{addresses}`.",
                addresses = listing(&mut forgotten)
            );
            self.diagnostics.push(Diagnostic::warning("Some objects will no longer be managed by Terraform", detail));
        }
    }

    fn warn_of_unmatched_replacements(&mut self, evaluation: &Evaluation) {
        for address in self.options.replace.iter().filter(|address| address.key == Key::None) {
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
            self.diagnostics.push(Diagnostic::warning("Incompletely-matched force-replace resource instance", detail));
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
