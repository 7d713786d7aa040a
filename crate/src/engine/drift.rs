//! Which drift a plan mentions: that of the attributes which its changes are computed from.

use std::collections::{BTreeMap, BTreeSet};

use super::Evaluation;
use super::targets::changed_modules;
use crate::address::{InstanceAddress, Key, ModuleInstance};
use crate::base::Str;
use crate::config::Repetition;
use crate::graph::{Declaration, NodeId, expressions_in};
use crate::plan::{Action, Change, OutputChange};
use crate::syntax::{Expr, ExprKind, Step, StepKind};

/// What is to be followed from a block or an output.
#[derive(Clone, PartialEq)]
struct Lead {
    /// None for all of them.
    attribute: Option<Str>,
    /// What changed and led here. None in the root module, which has only one instance.
    origin: Option<NodeId>,
}

/// A reference counts only if it names its instance outright, so a splat or a computed key finds no drift.
/// It counts in the module instances that have the change, and in those around them.
pub(super) fn relevant(
    evaluation: &Evaluation,
    drift: &[Change],
    changes: &[Change],
    outputs: &[OutputChange],
) -> Vec<(InstanceAddress, Option<Str>)> {
    if drift.is_empty() {
        return Vec::new();
    }
    let (graph, changed) = (evaluation.graph(), changed(evaluation, changes, outputs));
    let mut pending =
        changed.keys().map(|node| (*node, Lead { attribute: None, origin: Some(*node) })).collect::<Vec<_>>();
    let mut followed: Vec<Vec<Lead>> = vec![Vec::new(); graph.nodes.len()];
    let mut found = Vec::new();
    while let Some((from, mut lead)) = pending.pop() {
        let place = graph.nodes[from].place;
        lead.origin = lead.origin.filter(|_| place != 0);
        if followed[from].contains(&lead) {
            continue;
        }
        let (repetition, starts) = match graph.resource(from) {
            Some(block) => {
                let is_wanted = |name: &str| lead.attribute.as_ref().is_none_or(|wanted| **wanted == *name);
                (&block.repetition, expressions_in(&block.body, &is_wanted))
            }
            None => (&Repetition::Single, graph.definition(from).map(|(_, expr)| expr).into_iter().collect::<Vec<_>>()),
        };
        let modules = lead.origin.and_then(|origin| changed.get(&origin));
        let is_around = |module: &ModuleInstance| {
            let holds_change = |all: &BTreeSet<&ModuleInstance>| {
                all.contains(&module) || all.iter().any(|one| one.0.starts_with(&module.0))
            };
            module.is_root() || modules.is_some_and(holds_change)
        };
        for (node, reference) in graph.trail(place, repetition, &starts).resources {
            let (key, attribute) = key_and_attribute(reference.rest);
            let is_named = |Change { address, .. }: &&Change| {
                address.key == key && graph.declaration_of(&address.block) == Some(node) && is_around(address.module())
            };
            found.extend(drift.iter().filter(is_named).map(|each| (each.address.clone(), attribute.clone())));
            pending.push((node, Lead { attribute, origin: lead.origin }));
        }
        followed[from].push(lead);
    }
    found
}

/// The blocks and outputs that change, and where. No state holds a module's outputs, so each that is not null is new.
fn changed<'a>(
    evaluation: &'a Evaluation,
    changes: &'a [Change],
    outputs: &[OutputChange],
) -> BTreeMap<NodeId, BTreeSet<&'a ModuleInstance>> {
    let mut changes = changes.iter().filter(|change| change.action != Action::NoOp);
    let mut changed = changed_modules(evaluation.graph(), &mut changes);
    for module in evaluation.modules() {
        for (index, output) in module.module().outputs.iter().enumerate() {
            let is_changed = match module.parent {
                Some(_) => module.value(Declaration::Output(index)).is_some_and(|value| !value.is_null()),
                None => outputs.iter().any(|change| change.name == output.name && change.action != Action::NoOp),
            };
            if is_changed {
                changed.entry(module.place().node(Declaration::Output(index))).or_default().insert(&module.address);
            }
        }
    }
    changed
}

fn key_and_attribute(steps: &[Step]) -> (Key, Option<Str>) {
    let key = match steps.first().map(|step| &step.kind) {
        Some(StepKind::Index(Expr { kind: ExprKind::Literal(key), .. })) => Key::from_value(key),
        _ => None,
    };
    let attribute = match steps.get(usize::from(key.is_some())).map(|step| &step.kind) {
        Some(StepKind::Attribute(name)) => Some(name.clone()),
        _ => None,
    };
    (key.unwrap_or(Key::None), attribute)
}
