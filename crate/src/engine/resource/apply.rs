//! Creating, updating or reading one object.

use std::rc::Rc;

use super::ignore::marks_after_ignoring;
use super::plan::is_unchanged;
use super::{Instance, InstanceVisitor, Shared};
use crate::address::{InstanceAddress, Mode};
use crate::base::Str;
use crate::engine::Site;
use crate::engine::applying::Applier;
use crate::engine::provisioning::Provisioned;
use crate::engine::site::gather;
use crate::engine::walk::Walk;
use crate::plan::{Action, Progress, shown_id};
use crate::state::{Deposed, Object};
use crate::value::Value;

impl<'a> InstanceVisitor<'a> for Applier<'a> {
    fn instance(&mut self, instance: &Instance) -> Option<Value> {
        let errors = self.walk.diagnostics.errors();
        let value = match instance.address.resource().mode {
            Mode::Ephemeral => self.walk.open(instance),
            Mode::Action => self.walk.arguments(instance.site, instance.shared),
            Mode::Managed | Mode::Data => self.apply_change(instance),
        };
        if self.walk.diagnostics.errors() > errors {
            self.walk.failures.add_instance(instance.shared.node, &instance.address);
        }
        value
    }

    fn keeps_surplus(&mut self, _: &Shared, address: &InstanceAddress, _: &Object) -> bool {
        self.plan.change(address).is_none()
    }
}

impl Applier<'_> {
    /// An object that fails its postcondition exists all the same, and stays in the state.
    fn apply_change(&mut self, instance: &Instance) -> Option<Value> {
        let shared = instance.shared;
        let change = self.plan.change(&instance.address)?;
        // The object that was to go first could not be destroyed.
        if change.action == Action::DeleteThenCreate && instance.stored.is_some() {
            return None;
        }
        self.walk.preconditions(instance.site, shared)?;
        if change.action == Action::NoOp {
            self.walk.store(instance, change.after.clone(), instance.stored, self.dependencies.of(shared.node));
            return self.walk.postconditions(instance.site, shared, change.after.clone());
        }
        let config = self.walk.arguments(instance.site, shared)?;
        self.invoke_actions(instance, true);
        let value = match change.action {
            Action::Read => {
                self.report(&instance.address, Progress::Started(Action::Read, None));
                let value = self.walk.read(instance, &config, self.dependencies.of(shared.node))?;
                self.report(&instance.address, Progress::Completed(Action::Read, shown_id(&value)));
                value
            }
            Action::Update => self.update(instance, &change.before, &config)?,
            _ => self.create(instance, &config)?,
        };
        self.invoke_actions(instance, false);
        self.walk.postconditions(instance.site, shared, value)
    }

    /// An object whose provisioner fails stays in the state, tainted.
    fn create(&mut self, instance: &Instance, config: &Value) -> Option<Value> {
        let (shared, address) = (instance.shared, &instance.address);
        let planned = self.walk.propose(instance, None, config)?.value;
        self.report(address, Progress::Started(Action::Create, None));
        let value = self.write(instance, None, &planned, config)?;
        if let Some(replaced) = instance.stored {
            let key = format!("{:08x}", instance.site.evaluation.host().seed >> 32).into();
            let object = Object { deposed: Vec::new(), ..replaced.clone() };
            self.walk.state.objects.get_mut(address)?.deposed.push(Deposed { key, object });
        }
        let reads_block =
            !shared.block.provisioning.steps.is_empty() && instance.site.evaluation.graph().reads_itself(shared.node);
        let mut existing =
            self.walk.state.instances_of(&address.block).map(|(address, object)| (&address.key, object.value.clone()));
        let block = reads_block.then(|| gather(&shared.block.repetition, None, &mut existing));
        drop(existing);
        let site = Site { self_object: Some(&value), ..instance.site };
        let scope = Provisioned { site, address, block, module_path: &site.module.module().path };
        if self.provision(&shared.block.provisioning, false, &scope).is_none() {
            self.walk.state.objects.get_mut(address)?.tainted = true;
            return None;
        }
        self.report(address, Progress::Completed(Action::Create, shown_id(&value)));
        Some(value)
    }

    fn update(&mut self, instance: &Instance, prior: &Value, config: &Value) -> Option<Value> {
        let planned = self.walk.propose(instance, Some(prior), config)?.value;
        let marks = &marks_after_ignoring(instance.shared, Some(prior), config);
        // An update planned for an unknown value may turn out to be nothing.
        if is_unchanged(prior, &instance.shared.mark(&planned, marks)) {
            return Some(prior.clone());
        }
        self.report(&instance.address, Progress::Started(Action::Update, shown_id(prior)));
        let value = self.write(instance, Some(prior), &planned, marks)?;
        self.report(&instance.address, Progress::Completed(Action::Update, shown_id(&value)));
        Some(value)
    }

    fn write(&mut self, instance: &Instance, prior: Option<&Value>, planned: &Value, marks: &Value) -> Option<Value> {
        let answer = match prior.map(Value::unmarked_deep) {
            Some(bare) if bare == *planned => Ok(bare),
            bare => instance.kind.apply(bare.as_ref(), planned, &self.walk.context(instance)),
        };
        let value = instance.shared.mark(&self.walk.answer(instance.shared, answer)?.unknown_as_null(), marks);
        self.walk.store(
            instance,
            value.clone(),
            instance.stored.filter(|_| prior.is_some()),
            self.dependencies.of(instance.shared.node),
        );
        Some(value)
    }

    fn invoke_actions(&mut self, instance: &Instance, is_before: bool) {
        for invocation in &self.plan.invocations {
            if invocation.trigger == instance.address && invocation.event.is_before() == is_before {
                self.report(&invocation.action, Progress::Invoked(instance.address.clone()));
            }
        }
    }
}

impl Walk<'_> {
    /// `earlier` is the same object as it was before, if it is not a new one.
    pub(super) fn store(
        &mut self,
        instance: &Instance,
        value: Value,
        earlier: Option<&Object>,
        dependencies: Rc<[Str]>,
    ) {
        let shared = instance.shared;
        let object = Object {
            as_read: earlier.and_then(|earlier| earlier.as_read.clone()),
            changed: earlier.map(|earlier| earlier.changes_with(&value)).unwrap_or_default(),
            drift: earlier.and_then(|earlier| earlier.drift.clone()),
            value,
            schema: shared.kind.schema().clone(),
            dependencies,
            create_before_destroy: self.create_before_destroy[shared.node],
            tainted: false,
            provider: shared.provider.clone(),
            deposed: instance.stored.map(|object| object.deposed.clone()).unwrap_or_default(),
        };
        self.state.objects.insert(instance.address.clone(), object);
    }
}
