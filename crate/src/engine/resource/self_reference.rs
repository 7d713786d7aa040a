//! Blocks that read themselves. Validation lets them pass, since it has no instances.

use std::rc::Rc;

use super::{Instance, Shared};
use crate::address::{InstanceAddress, Key, Reference, ResourceAddress, Subject, references};
use crate::base::{Code, Diagnostic};
use crate::engine::Site;
use crate::engine::walk::Walk;
use crate::expand::Each;
use crate::graph::body_references;
use crate::msg;
use crate::syntax::{Expr, ExprKind, StepKind};
use crate::value::Value;

impl Walk<'_> {
    pub(super) fn refuse_own_repetition(&mut self, shared: &Shared) -> Option<()> {
        let found = shared.block.repetition.expression().map(|expr| references(expr, &[])).unwrap_or_default();
        self.refuse(shared, &own(shared, found))
    }

    /// Several instances that all read the block wait for one another, which is a cycle. Those that the run
    /// destroys count, and those that its targets leave out don't.
    pub(super) fn refuse_own_instances(
        &mut self,
        site: Site,
        shared: &Shared,
        block: &Rc<ResourceAddress>,
        instances: &[Each],
    ) -> Option<()> {
        if !site.evaluation.graph().reads_itself(shared.node) {
            return Some(());
        }
        let is_covered = |key: &Key| self.covers(shared, &InstanceAddress { block: block.clone(), key: key.clone() });
        let mut touched = instances.iter().map(|each| each.key.clone()).filter(is_covered).collect::<Vec<_>>();
        let evaluates_body = !touched.is_empty();
        let stored = self.state.instances_of(block).map(|(address, _)| address.key.clone());
        touched.extend(
            stored.filter(|key| is_covered(key) && instances.binary_search_by(|each| each.key.cmp(key)).is_err()),
        );
        let in_body = own(shared, body_references(shared.block, site.evaluation.providers()));
        let waited_for = shared.block.depends_on.iter().chain(&shared.block.lifecycle.replace_triggered_by);
        let waited_for = own(shared, waited_for.flat_map(|expr| references(expr, &[])).collect());
        let read_key = |reference: &Reference| match &reference.rest.first()?.kind {
            StepKind::Index(Expr { kind: ExprKind::Literal(key), .. }) => {
                Key::from_value(key).filter(|key| touched.contains(key))
            }
            _ => None,
        };
        let keys: Vec<Option<Key>> = in_body.iter().chain(&waited_for).map(read_key).collect();
        if touched.len() > 1 && keys.iter().any(|key| key.is_none() || *key != keys[0]) {
            let title = format!("Cycle: {block}{}, {block}{}", touched[0], touched[1]);
            self.diagnostics.push(explain(&title, shared));
            return None;
        }
        self.refuse(shared, if evaluates_body { &in_body } else { &[] })
    }

    /// Terraform finds `self` by indexing the block, which fails for a key that is not in the state.
    pub(super) fn refuse_missing_self(&mut self, instance: &Instance) -> Option<Value> {
        let rules = instance.shared.block.lifecycle.postconditions.iter().filter(|_| instance.address.key != Key::None);
        let found = rules.flat_map(|rule| references(&rule.condition, &[])).flatten();
        for own in found.filter(|reference| reference.subject == Subject::SelfObject) {
            let detail = msg!(
                "`{address}` doesn't exist yet, so `-refresh-only` has no `self` to check. Apply it first, or leave out `-refresh-only`.",
                address = instance.address
            );
            self.diagnostics.push(Diagnostic::error(Code::InvalidIndex, detail).at(own.subject_span));
        }
        None
    }

    fn refuse(&mut self, shared: &Shared, own: &[Reference]) -> Option<()> {
        own.iter()
            .for_each(|reference| self.diagnostics.push(explain("Self-referential block", shared).at(reference.span)));
        own.is_empty().then_some(())
    }
}

fn own<'a>(shared: &Shared, found: Vec<Result<Reference<'a>, Diagnostic>>) -> Vec<Reference<'a>> {
    found
        .into_iter()
        .flatten()
        .filter(
            |reference| matches!(&reference.subject, Subject::Resource(resource) if *resource == shared.block.address),
        )
        .collect()
}

fn explain(title: &str, shared: &Shared) -> Diagnostic {
    let detail = msg!(
        "`{address}` can't read itself, not even another of its own instances. Put the shared value in a local, or give the first instance a block of its own.",
        address = shared.block.address
    );
    Diagnostic::error(title, detail)
}
