//! `replace_triggered_by`

use std::rc::Rc;

use super::Instance;
use crate::address::{InstanceAddress, Key, Resource, ResourceAddress, Subject, references};
use crate::base::{Diagnostic, Diagnostics};
use crate::engine::planning::Planner;
use crate::engine::references::Offers;
use crate::eval::static_step;
use crate::msg;
use crate::plan::{Action, Change};
use crate::syntax::{Expr, ExprKind, Step, StepKind};
use crate::value::Value;

impl Planner<'_> {
    /// Nothing after an error.
    pub(super) fn is_triggered(&mut self, instance: &Instance) -> Option<bool> {
        for entry in &instance.shared.block.lifecycle.replace_triggered_by {
            let mut diagnostics = Diagnostics::default();
            let fired = self.fires(instance, entry, &mut diagnostics);
            self.walk.diagnostics.append(diagnostics);
            if fired? {
                return Some(true);
            }
        }
        Some(false)
    }

    fn fires(&self, instance: &Instance, entry: &Expr, diagnostics: &mut Diagnostics) -> Option<bool> {
        let (site, found) = (instance.site, references(entry, &[]));
        let (Some(Ok(reference)), ExprKind::Traversal(_, steps)) = (found.first(), &entry.kind) else {
            return Some(false);
        };
        let Subject::Resource(resource) = &reference.subject else { return Some(false) };
        let Some(node) = site.evaluation.graph().resource_in(site.module.place, resource) else {
            site.check(&found[..1], Offers::NOTHING, diagnostics);
            return None;
        };
        let steps = &steps[steps.partition_point(|step| reference.subject_span.contains(step.span))..];
        let (key, attributes) = match steps {
            [Step { kind: StepKind::Index(key), .. }, rest @ ..] => {
                site.check(&found[1..], Offers::inside(&instance.shared.block.repetition), diagnostics).then_some(())?;
                (Key::from_value(&site.evaluator().evaluate(key, diagnostics)).unwrap_or(Key::None), rest)
            }
            _ => (Key::None, steps),
        };
        let block = Rc::new(ResourceAddress { module: site.module.address.clone(), resource: resource.clone() });
        let changes = self.changes_of(node);
        let is_changed = |change: &Change| change.action == Action::Update || change.action.is_replace();
        if steps.is_empty() {
            let start = changes.partition_point(|change| change.address.block < block);
            let mut own = changes[start..].iter().take_while(|change| change.address.block == block).peekable();
            return match own.peek() {
                Some(_) => Some(own.any(is_changed)),
                None => diagnostics.ok(Err(nothing_planned(instance, resource, &key))),
            };
        }
        let address = InstanceAddress { block, key };
        let at = changes.binary_search_by(|change| change.address.cmp(&address));
        let change = &changes[diagnostics.ok(at.map_err(|_| nothing_planned(instance, resource, &address.key)))?];
        let part = |object: &Value| {
            attributes.iter().try_fold(object.unmarked_deep(), |value, step| static_step(&value, step)).ok()
        };
        Some(is_changed(change) && (attributes.is_empty() || part(&change.before) != part(&change.after)))
    }
}

fn nothing_planned(instance: &Instance, resource: &Resource, key: &Key) -> Diagnostic {
    let module = instance.address.module();
    let place = if module.is_root() { "the root module".into() } else { module.to_string() };
    let detail = msg!(
        "`replace_triggered_by` in `{address}` names an instance that this plan doesn't have. Name one that exists, with its key if the block is repeated.",
        address = instance.address
    );
    Diagnostic::error(&format!("no change found for {resource}{key} in {place}"), detail)
}
