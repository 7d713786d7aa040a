//! Visiting every declaration after those that it depends on.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

use super::failures::Failures;
use super::references::Offers;
use super::{Evaluation, PlanOptions, Site, deprecation};
use crate::address::{InstanceAddress, ModuleInstance};
use crate::base::{Diagnostic, Diagnostics, Files, Phase, Span, Str, limits};
use crate::config::{Repetition, RootValues};
use crate::expand::{Each, expand, too_many_instances};
use crate::graph::{Declaration, NodeId, PlaceId};
use crate::msg;
use crate::plan::{Change, OutputChange, Plan, Progress, Report, Verdict};
use crate::providers::writes_files;
use crate::state::State;
use crate::value::Value;

/// A mistake in a repeated block comes once per instance; nobody reads more than this many.
const MOST_ERRORS: usize = 500;
/// Values are shared in memory, but each one that goes into the state is compared and printed element by element.
pub(super) const STEPS_TO_STORE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Validate,
    Inspect,
    Plan,
    /// Plans no change to any object: `-refresh-only`.
    Refresh,
    /// A plan made only to bring the state up to date before all of it is destroyed.
    BeforeDestroy,
    Apply,
}

impl Pass {
    pub fn phase(self) -> Phase {
        match self {
            Pass::Validate => Phase::Validate,
            Pass::Apply => Phase::Apply,
            _ => Phase::Plan,
        }
    }

    pub fn checks_references(self) -> bool {
        matches!(self, Pass::Validate | Pass::Inspect)
    }

    /// Whether a failed condition is only a warning.
    pub fn is_lenient(self) -> bool {
        matches!(self, Pass::Refresh | Pass::BeforeDestroy)
    }
}

/// What a pass takes, and what it has produced so far.
pub(super) struct Walk<'a> {
    pub pass: Pass,
    pub values: &'a RootValues,
    pub options: &'a PlanOptions,
    /// What apply carries out.
    pub plan: Option<&'a Plan>,
    /// The nodes to visit; all if there is no list.
    pub included: Option<Vec<bool>>,
    pub state: State,
    pub files: RefCell<Files>,
    /// The files before this pass wrote or removed any.
    untouched: Files,
    pub failures: Failures,
    pub diagnostics: Diagnostics,
    pub changes: Vec<Change>,
    /// For each node, its part of `changes`, which is in address order.
    pub changes_of: Vec<Range<usize>>,
    pub outputs: Vec<OutputChange>,
    pub reports: Vec<Report>,
    pub verdicts: Vec<Verdict>,
    /// The ids of the objects that are to be imported into the block being visited.
    pub imports: BTreeMap<InstanceAddress, Str>,
    pub create_before_destroy: Vec<bool>,
    /// The `check` blocks whose data source could not be read, each with its module instance.
    pub unread_checks: Vec<(ModuleInstance, Str)>,
    instances: usize,
}

impl<'a> Walk<'a> {
    pub fn new(pass: Pass, values: &'a RootValues, options: &'a PlanOptions, state: State, files: &Files) -> Self {
        Walk {
            pass,
            values,
            options,
            plan: None,
            included: None,
            state,
            files: RefCell::new(files.clone()),
            untouched: files.clone(),
            failures: Failures::default(),
            diagnostics: Diagnostics::default(),
            changes: Vec::new(),
            changes_of: Vec::new(),
            outputs: Vec::new(),
            reports: Vec::new(),
            verdicts: Vec::new(),
            imports: BTreeMap::new(),
            create_before_destroy: Vec::new(),
            unread_checks: Vec::new(),
            instances: 0,
        }
    }

    /// What depends on a failed declaration is skipped, so one mistake gives one error.
    pub fn walk(&mut self, evaluation: &mut Evaluation) {
        let graph = evaluation.graph().clone();
        let mut order = match graph.order() {
            Ok(order) => order,
            Err(cycles) => return cycles.into_iter().for_each(|cycle| self.diagnostics.push(cycle)),
        };
        order.retain(|node| self.includes(*node));
        self.changes_of = vec![0..0; graph.nodes.len()];
        self.create_before_destroy = super::resource::spread_create_before_destroy(&graph, &order);
        let mut follows_writer = vec![false; graph.nodes.len()];
        for node in order {
            if self.must_stop(evaluation) || self.failures.hold_up(evaluation, self.plan, node) {
                self.failures.add(node);
                continue;
            }
            if self.pass == Pass::Apply {
                // Terraform evaluates everything else at the start, long before a provider has written a file.
                let writes = |node: NodeId| graph.resource(node).is_some_and(|block| writes_files(&block.address));
                follows_writer[node] = graph.dependencies[node].iter().any(|at| follows_writer[*at] || writes(*at));
                let written = self.files.borrow();
                evaluation.host_mut().show_files(if follows_writer[node] { &written } else { &self.untouched });
            }
            let (errors, changes) = (self.diagnostics.errors(), self.changes.len());
            self.visit(evaluation, node);
            if self.diagnostics.errors() > errors {
                self.failures.add(node);
            }
            self.changes_of[node] = changes..self.changes.len();
        }
    }

    pub fn report(&mut self, address: &InstanceAddress, progress: Progress) {
        self.reports.push(Report { address: address.clone(), progress });
    }

    pub fn includes(&self, node: NodeId) -> bool {
        self.included.as_ref().is_none_or(|included| included[node])
    }

    pub fn must_stop(&self, evaluation: &Evaluation) -> bool {
        self.diagnostics.has_errors()
            && (self.diagnostics.errors() >= MOST_ERRORS
                || evaluation.host().budget.is_spent()
                || self.instances > limits::INSTANCES)
    }

    fn visit(&mut self, evaluation: &mut Evaluation, node: NodeId) {
        let crate::graph::Node { place, declaration } = evaluation.graph().nodes[node];
        match declaration {
            Declaration::Expand => return self.expand_module(evaluation, place),
            Declaration::Close => return,
            _ => {}
        }
        let evaluation = &*evaluation;
        if let Declaration::Resource(_) = declaration {
            return self.resource(evaluation, node);
        }
        for module in evaluation.modules_in(place) {
            let (site, first) = (evaluation.scope(module, None), self.diagnostics.len());
            match declaration {
                _ if self.stands_in_for(module, declaration) => {}
                Declaration::Variable(index) => self.variable(site, index),
                Declaration::Local(index) => self.local(site, index),
                Declaration::Provider(index) => self.provider(site, index),
                Declaration::Output(index) => self.output(site, index),
                Declaration::Check(index) => self.check_block(site, index),
                Declaration::Expand | Declaration::Resource(_) | Declaration::Close => {}
            }
            self.label(first, &|| {
                module.address.prefix() + &evaluation.graph().name(node)[module.place().prefix().len()..]
            });
            if self.must_stop(evaluation) {
                return;
            }
        }
    }

    fn expand_module(&mut self, evaluation: &mut Evaluation, id: PlaceId) {
        let graph = evaluation.graph().clone();
        let (Some(caller), Some(call)) = (&graph.places[id].caller, graph.places[id].call()) else { return };
        for parent in evaluation.positions_in(caller.place) {
            let (site, first) = (evaluation.scope(&evaluation.modules()[parent], None), self.diagnostics.len());
            if self.options.mocks.of_module(&site.module.address).is_some() {
                continue;
            }
            if self.pass == Pass::Validate {
                site.check_depends_on(&call.depends_on, &mut self.diagnostics);
            }
            let instances = self.expand(site, &call.repetition);
            self.label(first, &|| format!("{}module.{}", site.module.address.prefix(), call.name));
            if self.must_stop(evaluation) {
                return;
            }
            if let Some(instances) = instances {
                evaluation.add_instances(id, parent, instances);
            }
        }
    }

    /// Validation checks the argument, then goes on with one stand-in instance, whatever it found.
    pub fn expand(&mut self, site: Site, repetition: &Repetition) -> Option<Vec<Each>> {
        let instances = match repetition.expression() {
            None => Some(vec![Each::SINGLE]),
            Some(expr) => {
                let errors = self.diagnostics.errors();
                let value = site.value(expr, Offers::NOTHING, &mut self.diagnostics);
                let value = deprecation::pass_on(site, expr, value, &mut self.diagnostics);
                let may_be_unknown = self.pass.checks_references();
                let expanded = (self.diagnostics.errors() == errors)
                    .then(|| expand(repetition, &value, may_be_unknown, &site.evaluator()));
                expanded.and_then(|expanded| self.diagnostics.ok(expanded)).flatten()
            }
        };
        if self.pass == Pass::Validate {
            return Some(vec![Each::SINGLE]);
        }
        self.instances += instances.as_ref()?.len();
        if self.instances > limits::INSTANCES {
            let mut error = too_many_instances();
            error.span = repetition.expression().map(|expr| expr.span);
            self.diagnostics.push(error);
            return None;
        }
        instances
    }

    /// The value as a plan holds it, or a state, which keeps the sign of zero.
    pub fn storable(&mut self, value: Value, span: Span) -> Option<Value> {
        if self.pass.checks_references() {
            return Some(value);
        }
        let planned = self.diagnostics.ok(value.as_planned().ok_or_else(|| {
            let detail = msg!("This holds an infinite number, which can't be stored. Look for a division by zero.");
            Diagnostic::error("Failed to marshal plan to json", detail).at(span)
        }))?;
        Some(if self.pass == Pass::Apply { value } else { planned })
    }

    /// Says whether the pass could afford the work.
    pub fn spend(&mut self, site: Site, steps: usize, span: Span) -> bool {
        self.diagnostics.ok(site.evaluation.host().budget.spend(steps).map_err(|limit| limit.at(span))).is_some()
    }

    /// Notes, on each diagnostic from `first` on, the pass and what it was working on.
    pub fn label(&mut self, first: usize, address: &dyn Fn() -> String) {
        if self.diagnostics.len() == first {
            return;
        }
        for mut diagnostic in self.diagnostics.split_off(first) {
            diagnostic.phase = Some(self.pass.phase());
            diagnostic.address.get_or_insert_with(address);
            self.diagnostics.push(diagnostic);
        }
    }
}
