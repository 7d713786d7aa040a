//! Data sources: read while planning, unless that could give an answer that apply would outdate.

use std::rc::Rc;

use super::Instance;
use crate::address::{Mode, references};
use crate::base::{Severity, Str};
use crate::engine::planning::Planner;
use crate::engine::walk::{Pass, Walk};
use crate::graph::{Graph, NodeId};
use crate::plan::{Action, Change, Reason};
use crate::providers::is_made_up;
use crate::value::{Type, Value};

impl Planner<'_> {
    pub(super) fn plan_read(&mut self, instance: &Instance) -> Option<Value> {
        let shared = instance.shared;
        self.walk.preconditions(instance.site, shared)?;
        let config = self.walk.decoded(instance.site, shared)?;
        let reason = match config.is_wholly_known() {
            false => Some(Reason::ReadBecauseConfigUnknown),
            true => self.waits_for_changes(instance).then_some(Reason::ReadBecauseDependencyPending),
        };
        // The provider is not asked about a read that waits for apply.
        let config = self.walk.accepted(shared, config, reason.is_none())?;
        let errors = self.walk.diagnostics.errors();
        let answer = if reason.is_none() { self.walk.read(instance, &config, Rc::default()) } else { None };
        let value = match answer {
            Some(value) => value,
            None if self.walk.diagnostics.errors() > errors => return None,
            None => {
                self.walk.state.objects.remove(&instance.address);
                if self.walk.pass == Pass::Refresh {
                    return None;
                }
                shared.mark(&self.walk.propose(instance, None, &config)?.value, &config)
            }
        };
        // A `check` block asks again after apply.
        let reason = reason.or(shared.block.check.as_ref().map(|_| Reason::ReadBecauseCheckNested));
        if reason.is_some() && self.walk.pass == Pass::Plan {
            self.changes.push(Change {
                address: instance.address.clone(),
                previous_address: None,
                action: Action::Read,
                reason,
                before: Value::null(Type::Dynamic),
                after: value.clone(),
                replace_paths: Vec::new(),
                may_replace: false,
                schema: shared.kind.schema().clone(),
                deposed: Vec::new(),
                importing: None,
            });
        }
        self.walk.postconditions(instance.site, shared, value)
    }

    fn waits_for_changes(&self, instance: &Instance) -> bool {
        let graph = instance.site.evaluation.graph();
        let (own_place, own_module) = (instance.site.module.place, instance.address.module());
        let is_pending = |change: &Change| change.action != Action::NoOp;
        let has_changes = |node: &NodeId| self.changes_of(*node).iter().any(is_pending);
        let shared = instance.shared;
        let awaited =
            shared.awaited.get_or_init(|| awaited(graph, shared.node).into_iter().filter(has_changes).collect());
        awaited.iter().any(|&node| {
            let mut changes = self.changes_of(node);
            if graph.nodes[node].place == own_place {
                // Other instances of the same module are no concern of this one.
                changes = &changes[changes.partition_point(|change| change.address.module() < own_module)..];
                changes = &changes[..changes.partition_point(|change| change.address.module() == own_module)];
            }
            changes.iter().any(is_pending)
        })
    }
}

impl Walk<'_> {
    pub(super) fn read(&mut self, instance: &Instance, config: &Value, dependencies: Rc<[Str]>) -> Option<Value> {
        let shared = instance.shared;
        // No cloud can be asked again, so what a real one answered is the best there is.
        let stored = instance.stored.filter(|object| object.is_real() && is_made_up(&shared.block.address, object));
        let answered = stored.map(|object| object.value.unmarked_deep());
        let mut answer = instance.kind.apply(answered.as_ref(), &config.unmarked_deep(), &self.context(instance));
        if let (Err(problem), Some(check)) = (&mut answer, &shared.block.check) {
            self.unread_checks.push((instance.address.module().clone(), check.clone()));
            problem.diagnostic.severity = Severity::Warning;
        }
        let value = shared.mark(&self.answer(shared, answer)?, config);
        self.store(instance, value.clone(), instance.stored.filter(|object| object.is_real()), dependencies);
        Some(value)
    }
}

/// The managed resources that a data source names itself, and all that `depends_on` leads to, its modules' included.
/// One that has conditions waits for everything that it reads, however indirectly.
fn awaited(graph: &Graph, node: NodeId) -> Vec<NodeId> {
    let is_resource = |node: NodeId| graph.resource(node).is_some();
    let Some(block) = graph.resource(node) else { return Vec::new() };
    let mut awaited = graph.dependencies[node].clone();
    let mut explicit = Vec::new();
    let mut level = Some((graph.nodes[node].place, &block.depends_on));
    while let Some((place, entries)) = level {
        explicit.extend(
            entries
                .iter()
                .flat_map(|entry| references(entry, &[]))
                .flatten()
                .filter_map(|found| graph.target(place, &found)),
        );
        let place = &graph.places[place];
        level = place.caller.as_ref().zip(place.call()).map(|(caller, call)| (caller.place, &call.depends_on));
    }
    awaited.extend(&explicit);
    explicit.retain(|node| !is_resource(*node));
    if !(block.lifecycle.preconditions.is_empty() && block.lifecycle.postconditions.is_empty()) {
        explicit.push(node);
    }
    awaited.extend(graph.ancestors(&explicit, &|_| false));
    awaited.retain(|node| graph.resource(*node).is_some_and(|block| block.address.mode == Mode::Managed));
    awaited
}
