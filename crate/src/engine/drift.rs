//! Which drift a plan mentions: that of the attributes which its changes are computed from.

use super::targets::changed_modules;
use crate::address::{InstanceAddress, Key};
use crate::base::{CollectVec, Str};
use crate::config::Repetition;
use crate::graph::{Graph, NodeId, expressions_in};
use crate::plan::{Action, Change, OutputChange};
use crate::syntax::{Expr, ExprKind, Step, StepKind};

/// What is to be followed from a block.
#[derive(Clone, PartialEq)]
struct Lead {
    /// None for all of them.
    attribute: Option<Str>,
    /// The changed block that led here, if it is in the same module. Only its own module instances then count.
    origin: Option<NodeId>,
}

/// A reference counts only if it names its instance outright, so a splat or a computed key finds no drift.
pub(super) fn relevant(
    graph: &Graph,
    drift: &[Change],
    changes: &[Change],
    outputs: &[OutputChange],
) -> Vec<(InstanceAddress, Option<Str>)> {
    if drift.is_empty() {
        return Vec::new();
    }
    let root = &graph.places[0];
    let changed = outputs.iter().filter(|output| output.action != Action::NoOp);
    let values: Vec<&Expr> =
        changed.filter_map(|output| Some(&root.module.outputs[root.output(&output.name)?].value)).collect_vec();
    let mut references = graph.trail(0, &Repetition::Single, &values).resources;

    let changed = changed_modules(graph, &mut changes.iter().filter(|change| change.action != Action::NoOp));
    let mut pending = changed.keys().map(|node| (*node, Lead { attribute: None, origin: Some(*node) })).collect_vec();
    let mut followed: Vec<Vec<Lead>> = vec![Vec::new(); graph.nodes.len()];
    let (mut found, mut origin) = (Vec::new(), None);
    loop {
        for (node, reference) in references.drain(..) {
            let (key, attribute) = key_and_attribute(reference.rest);
            let origin = origin.filter(|origin: &NodeId| graph.nodes[*origin].place == graph.nodes[node].place);
            let modules = origin.and_then(|origin| changed.get(&origin));
            let is_named = |Change { address, .. }: &&Change| {
                address.key == key
                    && graph.declaration_of(&address.block) == Some(node)
                    && modules.is_none_or(|modules| modules.contains(&address.module()))
            };
            found.extend(drift.iter().filter(is_named).map(|each| (each.address.clone(), attribute.clone())));
            pending.push((node, Lead { attribute, origin }));
        }
        let Some((node, lead)) = pending.pop() else { return found };
        if let Some(block) = graph.resource(node).filter(|_| !followed[node].contains(&lead)) {
            let starts =
                expressions_in(&block.body, &|name| lead.attribute.as_ref().is_none_or(|wanted| **wanted == *name));
            references = graph.trail(graph.nodes[node].place, &block.repetition, &starts).resources;
            origin = lead.origin;
            followed[node].push(lead);
        }
    }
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
