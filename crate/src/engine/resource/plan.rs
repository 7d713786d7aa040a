//! The change to one managed object.

use super::ignore::{marks_after_ignoring, without_ignored};
use super::{Instance, InstanceVisitor, Shared, prevent_destroy};
use crate::address::{InstanceAddress, Key, Mode};
use crate::config::Repetition;
use crate::engine::planning::Planner;
use crate::engine::walk::{Pass, Walk};
use crate::plan::{Action, Change, Reason};
use crate::providers::Proposal;
use crate::schema::Fidelity;
use crate::state::Object;
use crate::value::{Marks, Type, Value};

impl<'a> InstanceVisitor<'a> for Planner<'a> {
    fn instance(&mut self, instance: &Instance) -> Option<Value> {
        let shared = instance.shared;
        if let Some(id) = self.imports.remove(&instance.address).filter(|_| instance.stored.is_none()) {
            return self.import(instance, id);
        }
        match instance.address.resource().mode {
            Mode::Ephemeral => self.walk.open(instance),
            Mode::Action => self.walk.arguments(instance.site, shared),
            Mode::Data => self.plan_read(instance),
            Mode::Managed if self.is_import_command && instance.stored.is_none() => Some(shared.unknown_object()),
            Mode::Managed if self.walk.pass == Pass::Refresh => {
                self.walk.preconditions(instance.site, shared)?;
                match instance.stored {
                    Some(object) => self.walk.postconditions(instance.site, shared, object.value.clone()),
                    None => self.walk.refuse_missing_self(instance),
                }
            }
            Mode::Managed => self.plan_change(instance),
        }
    }

    fn keeps_surplus(&mut self, shared: &Shared, address: &InstanceAddress, object: &Object) -> bool {
        let is_only_refreshed = self.walk.pass == Pass::Refresh && address.resource().mode == Mode::Managed;
        if is_only_refreshed || !self.walk.covers(shared, address) {
            return true;
        }
        let reason = match (&address.key, &shared.block.repetition) {
            (Key::Index(_), Repetition::Count(_)) => Reason::DeleteBecauseCountIndex,
            (Key::Name(_), Repetition::ForEach(_)) => Reason::DeleteBecauseEachKey,
            _ => Reason::DeleteBecauseWrongRepetition,
        };
        self.remove(Some(shared.block), Change::deletion(address, object, Some(reason)));
        false
    }
}

impl Planner<'_> {
    fn plan_change(&mut self, instance: &Instance) -> Option<Value> {
        let shared = instance.shared;
        let is_triggered = self.is_triggered(instance)?;
        self.walk.preconditions(instance.site, shared)?;
        let config = self.walk.arguments(instance.site, shared)?;
        let prior = instance.stored.filter(|object| !object.tainted).map(|object| &object.value);
        let mut proposal = self.walk.propose(instance, prior, &config)?;

        let reason = match instance.stored {
            None => is_triggered.then_some(Reason::ReplaceByTriggers),
            Some(object) if object.tainted => Some(Reason::ReplaceBecauseTainted),
            Some(_) if is_triggered => Some(Reason::ReplaceByTriggers),
            Some(_) if self.walk.options.replace.contains(&instance.address) => Some(Reason::ReplaceByRequest),
            Some(_) => (!proposal.replace_paths.is_empty()).then_some(Reason::ReplaceBecauseCannotUpdate),
        };
        if reason.is_some() && prior.is_some() {
            // The new object owes nothing to the old one, not even what `ignore_changes` kept.
            proposal.value = self.walk.propose(instance, None, &config)?.value;
        }
        let marks = marks_after_ignoring(shared, prior, &config);
        let after = shared.mark(&proposal.value, &marks);
        // When Terraform plans a replacement, references to it lose the marks that only the schema gives.
        let seen = if reason.is_some() && prior.is_some() { proposal.value.marked_like(&marks) } else { after.clone() };
        let action = match (reason, prior) {
            _ if instance.stored.is_none() => Action::Create,
            (Some(_), _) if self.walk.create_before_destroy[shared.node] => Action::CreateThenDelete,
            (Some(_), _) => Action::DeleteThenCreate,
            (None, Some(prior)) if is_unchanged(prior, &after) => Action::NoOp,
            (None, _) => Action::Update,
        };
        self.changes.push(Change {
            address: instance.address.clone(),
            previous_address: None,
            action,
            reason,
            before: instance.stored.map_or(Value::null(Type::Dynamic), |object| object.value.clone()),
            after,
            replace_paths: proposal.replace_paths,
            may_replace: proposal.may_replace && action == Action::Update,
            schema: shared.kind.schema().clone(),
            importing: None,
            deposed: instance.stored.map(|object| object.deposed.clone()).unwrap_or_default(),
        });
        if action.is_replace() && self.walk.pass == Pass::Plan {
            self.walk.diagnostics.ok(prevent_destroy(shared.block, &instance.address))?;
        }
        self.walk.postconditions(instance.site, shared, seen)
    }
}

impl Walk<'_> {
    /// What the provider would make of the arguments, starting from `prior` if there is one.
    pub(super) fn propose(&mut self, instance: &Instance, prior: Option<&Value>, config: &Value) -> Option<Proposal> {
        let (shared, lifecycle) = (instance.shared, &instance.shared.block.lifecycle);
        let (prior, mut config) = (prior.map(Value::unmarked_deep), config.unmarked_deep());
        if let Some(prior) = &prior {
            if lifecycle.ignore_all_changes {
                return Some(prior.clone().into());
            }
            if instance.stored.is_some_and(|object| object.is_real()) {
                config = crate::engine::black_box::with_stored(instance.site, &shared.block.body, prior, config);
            }
            config = without_ignored(&lifecycle.ignore_changes, prior, config, shared.kind.schema());
        }
        let answer = instance.kind.plan(prior.as_ref(), &config, &self.context(instance));
        let mut proposal = self.answer(shared, answer)?;
        if let Some(prior) = prior.filter(|_| shared.kind.schema().fidelity == Fidelity::Catalogued) {
            // Cloud providers fill in defaults and derived attributes, which `ignore_changes` overrules too.
            proposal.value = super::ignore::restored(&lifecycle.ignore_changes, &prior, proposal.value);
        }
        Some(proposal)
    }
}

/// A value that only becomes or stops being sensitive is an update too.
pub(super) fn is_unchanged(prior: &Value, planned: &Value) -> bool {
    if !planned.is_wholly_known() {
        return false;
    }
    let same_marks = || prior.marked_paths(Marks::SENSITIVE) == planned.marked_paths(Marks::SENSITIVE);
    prior == planned || (prior.unmarked_deep().equals(&planned.unmarked_deep()).as_bool() == Some(true) && same_marks())
}
