//! Real objects beside a module that is absent. What it holds and gives is not known, so it is not compared.

use super::{Evaluation, Site};
use crate::address::{InstanceAddress, references};
use crate::graph::NodeId;
use crate::schema::kind_of;
use crate::syntax::{Body, Expr};
use crate::value::{PathStep, Value};

/// Whether an object lies in an instance of an absent module that the configuration still calls.
pub(super) fn holds(evaluation: &Evaluation, address: &InstanceAddress) -> bool {
    let mut module = evaluation.root();
    address
        .module()
        .0
        .iter()
        .map_while(|step| {
            module = evaluation.called(module, &step.name)?.iter().find(|instance| instance.each.key == step.key)?;
            Some(module)
        })
        .any(|module| module.module().absent.is_some())
}

/// Whether a made-up output reaches the expression, by any way but through a resource.
pub(super) fn feeds(site: Site, expr: &Expr) -> bool {
    let graph = site.evaluation.graph();
    if !graph.places.iter().any(|place| place.module.absent.is_some()) {
        return false;
    }
    let is_resource = |node: NodeId| graph.resource(node).is_some();
    let read = references(expr, &[]).into_iter().flatten().filter_map(|found| graph.target(site.module.place, &found));
    let mut nodes: Vec<NodeId> = read.filter(|node| !is_resource(*node)).collect();
    nodes.extend(graph.ancestors(&nodes, &is_resource));
    nodes.into_iter().any(|node| graph.place_of(node).module.absent.is_some())
}

/// The arguments, with the stored value in place of each that a made-up output reaches.
pub(super) fn with_stored(site: Site, body: &Body, stored: &Value, config: Value) -> Value {
    let arguments =
        body.attributes.iter().filter(|argument| feeds(site, &argument.value)).map(|argument| &argument.name);
    let blocks = body.blocks.iter().filter(|block| is_fed(site, &block.body)).map(kind_of);
    arguments.chain(blocks).fold(config, |config, name| match stored.get(&name.text) {
        Some(kept) => config.changing_at(&[PathStep::Key(name.text.clone())], &|_| kept.clone()),
        None => config,
    })
}

fn is_fed(site: Site, body: &Body) -> bool {
    body.attributes.iter().any(|argument| feeds(site, &argument.value))
        || body.blocks.iter().any(|block| is_fed(site, &block.body))
}
