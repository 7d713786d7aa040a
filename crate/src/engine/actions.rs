//! Which actions a plan's changes trigger. An action may read the resource that triggers it, so this follows the walk.

use std::rc::Rc;

use super::references::Offers;
use super::{Evaluation, Site};
use crate::address::{Endpoint, InstanceAddress, Key, ResourceAddress, references};
use crate::base::{Diagnostic, Diagnostics};
use crate::config::{ActionTrigger, Event, ResourceBlock};
use crate::msg;
use crate::plan::{Action, ActionInvocation, Change};
use crate::syntax::Expr;
use crate::value::{Type, convert};

pub(super) fn check_conditions(site: Site, block: &ResourceBlock, diagnostics: &mut Diagnostics) {
    for condition in block.lifecycle.action_triggers.iter().filter_map(|trigger| trigger.condition.as_ref()) {
        site.check(&references(condition, &[]), Offers::inside(&block.repetition), diagnostics);
    }
}

pub(super) fn triggered(
    evaluation: &Evaluation,
    changes: &[Change],
    diagnostics: &mut Diagnostics,
) -> Vec<ActionInvocation> {
    let (graph, mut found) = (evaluation.graph(), Vec::new());
    for Change { address, action, .. } in changes.iter().filter(|change| change.action.writes()) {
        let block = graph.declaration_of(&address.block).and_then(|node| graph.resource(node));
        let triggers = block.map_or(&[][..], |block| &block.lifecycle.action_triggers);
        let Some(module) = triggers.first().and_then(|_| evaluation.module_at(address.module())) else { continue };
        let site = evaluation.scope(module, module.instance(address.resource(), &address.key));
        let events = match action {
            Action::Update => [Event::BeforeUpdate, Event::AfterUpdate],
            _ => [Event::BeforeCreate, Event::AfterCreate],
        };
        for (event, trigger) in
            events.into_iter().flat_map(|event| triggers.iter().map(move |trigger| (event, trigger)))
        {
            if trigger.events.contains(&event) && is_on(site, trigger, diagnostics) {
                found.extend(
                    trigger
                        .actions
                        .iter()
                        .filter_map(|(_, written)| diagnostics.ok(invocation(site, written, address, event))),
                );
            }
        }
    }
    found
}

fn is_on(site: Site, trigger: &ActionTrigger, diagnostics: &mut Diagnostics) -> bool {
    let Some(condition) = &trigger.condition else { return true };
    let value = convert(&site.evaluator().evaluate(condition, diagnostics), &Type::Bool);
    let detail =
        || msg!("The plan lists the actions that will run, so this must be `true` or `false` already while planning.");
    let verdict = value.ok().and_then(|value| value.as_bool());
    diagnostics.ok(verdict.ok_or_else(|| Diagnostic::error("Condition must be known", detail()).at(condition.span)))
        == Some(true)
}

fn invocation(
    site: Site,
    written: &Expr,
    trigger: &InstanceAddress,
    event: Event,
) -> Result<ActionInvocation, Diagnostic> {
    let endpoint =
        Endpoint::with_keys(written, &mut |key| Ok(site.evaluator().evaluate(key, &mut Diagnostics::default())))?;
    let found = endpoint.resource.clone().and_then(|(resource, key)| {
        site.module.instance(&resource, &key)?;
        let all = site.module.resource(&resource)?;
        let config = match &key {
            Key::None => all,
            Key::Index(index) => all.items()?.get(*index)?,
            Key::Name(name) => all.get(name)?,
        };
        let schema = site.evaluation.providers().resource_type(&resource)?.schema().clone();
        let action =
            InstanceAddress { block: Rc::new(ResourceAddress { module: trigger.module().clone(), resource }), key };
        Some(ActionInvocation { trigger: trigger.clone(), event, action, config: config.clone(), schema })
    });
    let detail = || msg!("The configuration declares no instance `{address}`.", address = endpoint);
    found.ok_or_else(|| Diagnostic::error("Reference to non-existent action instance", detail()).at(written.span))
}
