//! Visiting every declaration after those that it depends on.

use std::rc::Rc;

use super::failures::Failures;
use super::references::Offers;
use super::resource::{self, Shared};
use super::written_files::WrittenFiles;
use super::{Evaluation, PlanOptions, Site, deprecation};
use crate::address::{ModuleInstance, ResourceAddress};
use crate::base::{Diagnostic, Diagnostics, Files, Phase, Span, Str, limits};
use crate::config::{Repetition, RootValues};
use crate::expand::{Each, expand, too_many_instances};
use crate::graph::{Declaration, Graph, Node, NodeId, PlaceId};
use crate::msg;
use crate::plan::Verdict;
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

/// What every pass works with. Each pass has a type of its own around this, which is a `Visitor`.
pub(super) struct Walk<'a> {
    pub pass: Pass,
    pub values: &'a RootValues,
    pub options: &'a PlanOptions,
    /// The nodes to visit; all if there is no list.
    pub included: Option<Vec<bool>>,
    pub state: State,
    pub files: WrittenFiles,
    pub failures: Failures,
    pub diagnostics: Diagnostics,
    pub verdicts: Vec<Verdict>,
    pub create_before_destroy: Vec<bool>,
    /// The `check` blocks whose data source could not be read, each with its module instance.
    pub unread_checks: Vec<(ModuleInstance, Str)>,
    instances: usize,
}

/// What differs from one pass to another.
pub(super) trait Visitor<'a>: Sized {
    fn walk(&mut self) -> &mut Walk<'a>;

    /// Prepares for a node, and says whether it can be visited. What depends on a failed declaration is skipped, so
    /// that one mistake gives one error.
    fn enter(&mut self, evaluation: &mut Evaluation, node: NodeId) -> bool {
        !self.walk().failures.hold_up(evaluation, None, node)
    }

    /// The value of a resource block in one module instance; nothing if it failed.
    fn block(&mut self, site: Site, shared: &Shared, address: &Rc<ResourceAddress>) -> Option<Value>;

    fn output(&mut self, site: Site, index: usize) {
        self.walk().output(site, index, None);
    }

    fn visit_all(&mut self, evaluation: &mut Evaluation) {
        for node in self.walk().order(evaluation.graph()) {
            let errors = self.walk().diagnostics.errors();
            let is_open = !self.walk().must_stop(evaluation) && self.enter(evaluation, node);
            if is_open {
                visit(self, evaluation, node);
            }
            if !is_open || self.walk().diagnostics.errors() > errors {
                self.walk().failures.add(node);
            }
        }
    }
}

fn visit<'a>(visitor: &mut impl Visitor<'a>, evaluation: &mut Evaluation, node: NodeId) {
    let Node { place, declaration } = evaluation.graph().nodes[node];
    match declaration {
        Declaration::Expand => return visitor.walk().expand_module(evaluation, place),
        Declaration::Resource(_) => return resource::visit(visitor, evaluation, node),
        Declaration::Close => return,
        _ => {}
    }
    for module in evaluation.modules_in(place) {
        let (site, walk) = (evaluation.scope(module, None), visitor.walk());
        let first = walk.diagnostics.len();
        match declaration {
            _ if walk.stands_in_for(module, declaration) => {}
            Declaration::Variable(index) => walk.variable(site, index),
            Declaration::Local(index) => walk.local(site, index),
            Declaration::Provider(index) => walk.provider(site, index),
            Declaration::Check(index) => walk.check_block(site, index),
            Declaration::Output(index) => visitor.output(site, index),
            Declaration::Expand | Declaration::Resource(_) | Declaration::Close => {}
        }
        let address = || module.address.prefix() + &evaluation.graph().name(node)[module.place().prefix().len()..];
        visitor.walk().label(first, &address);
        if visitor.walk().must_stop(evaluation) {
            return;
        }
    }
}

impl<'a> Walk<'a> {
    pub fn new(pass: Pass, values: &'a RootValues, options: &'a PlanOptions, state: State, files: &Files) -> Self {
        Walk {
            pass,
            values,
            options,
            included: None,
            state,
            files: WrittenFiles::new(files),
            failures: Failures::default(),
            diagnostics: Diagnostics::default(),
            verdicts: Vec::new(),
            create_before_destroy: Vec::new(),
            unread_checks: Vec::new(),
            instances: 0,
        }
    }

    /// The nodes to visit; none if they form a cycle.
    fn order(&mut self, graph: &Graph) -> Vec<NodeId> {
        let mut order = graph.order().unwrap_or_else(|cycles| {
            cycles.into_iter().for_each(|cycle| self.diagnostics.push(cycle));
            Vec::new()
        });
        order.retain(|node| self.included.as_ref().is_none_or(|included| included[*node]));
        self.create_before_destroy = resource::spread_create_before_destroy(graph, &order);
        order
    }

    pub fn must_stop(&self, evaluation: &Evaluation) -> bool {
        self.diagnostics.has_errors()
            && (self.diagnostics.errors() >= MOST_ERRORS
                || evaluation.host().budget.is_spent()
                || self.instances > limits::INSTANCES)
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
        let count = instances.as_ref()?.len();
        let funded = count.min(limits::INSTANCES_WITH_STEPS.saturating_sub(self.instances));
        site.evaluation.host().budget.add(funded as u64 * limits::STEPS_PER_INSTANCE);
        self.instances += count;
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
