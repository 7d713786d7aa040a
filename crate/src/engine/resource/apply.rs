//! Creating, updating or reading one object.

use super::Instance;
use super::ignore::marks_after_ignoring;
use super::plan::is_unchanged;
use crate::engine::walk::Walk;
use crate::plan::Action;
use crate::state::{Deposed, Object};
use crate::value::Value;

impl Walk<'_> {
    /// An object that fails its postcondition exists all the same, and stays in the state.
    pub(super) fn apply_instance(&mut self, instance: &Instance) -> Option<Value> {
        let shared = instance.shared;
        let change = self.plan?.change(&instance.address)?;
        self.preconditions(instance.site, shared)?;
        if change.action == Action::NoOp {
            self.store(instance, change.after.clone(), instance.stored);
            return self.postconditions(instance.site, shared, change.after.clone());
        }
        let config = self.arguments(instance.site, shared)?;
        let value = match change.action {
            Action::Read => {
                let value = self.read(instance, &config)?;
                self.done.push((instance.address.clone(), Action::Read));
                value
            }
            Action::Update => self.write(instance, Some(&change.before), &config)?,
            _ => self.write(instance, None, &config)?,
        };
        if change.action == Action::CreateThenDelete {
            let key = format!("{:08x}", instance.site.evaluation.host().seed >> 32).into();
            let object = Object { deposed: Vec::new(), ..instance.stored?.clone() };
            self.state.objects.get_mut(&instance.address)?.deposed.push(Deposed { key, object });
        }
        self.postconditions(instance.site, shared, value)
    }

    fn write(&mut self, instance: &Instance, prior: Option<&Value>, config: &Value) -> Option<Value> {
        let shared = instance.shared;
        let planned = self.propose(instance, prior, config)?.value;
        let config = &marks_after_ignoring(shared, prior, config);
        // An update planned for an unknown value may turn out to be nothing.
        if let Some(prior) = prior.filter(|prior| is_unchanged(prior, &shared.mark(&planned, config))) {
            return Some(prior.clone());
        }
        let bare = prior.map(Value::unmarked_deep);
        let answer = match bare {
            Some(bare) if bare == planned => Ok(bare),
            _ => shared.kind.apply(bare.as_ref(), &planned, &self.context(instance)),
        };
        let value = shared.mark(&self.answer(shared, answer)?.unknown_as_null(), config);
        self.store(instance, value.clone(), instance.stored.filter(|_| prior.is_some()));
        self.done.push((instance.address.clone(), if prior.is_some() { Action::Update } else { Action::Create }));
        Some(value)
    }

    /// `earlier` is the same object as it was before, if it is not a new one.
    pub(super) fn store(&mut self, instance: &Instance, value: Value, earlier: Option<&Object>) {
        let shared = instance.shared;
        let object = Object {
            as_read: earlier.and_then(|earlier| earlier.as_read.clone()),
            changed: earlier.map(|earlier| earlier.changes_with(&value)).unwrap_or_default(),
            value,
            schema: shared.kind.schema().clone(),
            dependencies: shared.dependencies.clone(),
            create_before_destroy: self.create_before_destroy[shared.node],
            tainted: false,
            provider: shared.provider.clone(),
            deposed: instance.stored.map(|object| object.deposed.clone()).unwrap_or_default(),
        };
        self.state.objects.insert(instance.address.clone(), object);
    }
}
