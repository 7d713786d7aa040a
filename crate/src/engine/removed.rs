//! `removed` blocks.

use crate::address::{Endpoint, InstanceAddress};
use crate::base::{Diagnostic, Diagnostics};
use crate::config::{Module, Removed};
use crate::graph::Graph;
use crate::msg;

pub(super) fn still_declared(graph: &Graph, diagnostics: &mut Diagnostics) {
    for (id, place) in graph.places.iter().enumerate() {
        for from in place.module.removed.iter().map(|removed| &removed.from) {
            let Some(inner) = graph.descend(id, from.module.0.iter().map(|step| &*step.name)) else { continue };
            let (title, span) = match &from.resource {
                Some((resource, _)) => (
                    "Removed resource still exists",
                    graph.resource_in(inner, resource).and_then(|node| graph.span(node)),
                ),
                None => ("Removed module still exists", graph.places[inner].call().map(|call| call.span)),
            };
            if let Some(span) = span {
                let detail = msg!(
                    "A `removed` block says that `{from}` is gone, but it is still declared here. Delete one of the two.",
                    from
                );
                diagnostics.push(Diagnostic::error(title, detail).at(span));
            }
        }
    }
}

/// The `removed` blocks that name the object, in any module on the way to it.
pub(super) fn blocks_about<'a, 'b>(
    graph: &'a Graph,
    address: &'b InstanceAddress,
) -> impl Iterator<Item = (&'a Module, &'a Removed)> + use<'a, 'b> {
    let steps = &address.module().0;
    (0..=steps.len()).flat_map(move |depth| {
        let (above, below) = steps.split_at(depth);
        let names = move |from: &Endpoint| {
            let inside =
                from.module.0.len() <= below.len() && from.module.0.iter().zip(below).all(|(a, b)| a.name == b.name);
            inside
                && from
                    .resource
                    .as_ref()
                    .is_none_or(|(resource, _)| resource == address.resource() && from.module.0.len() == below.len())
        };
        let module = graph.descend(0, above.iter().map(|step| &*step.name)).map(|place| &*graph.places[place].module);
        let blocks = module.into_iter().flat_map(|module| module.removed.iter().map(move |removed| (module, removed)));
        blocks.filter(move |(_, removed)| names(&removed.from))
    })
}

pub(super) fn is_forgotten(graph: &Graph, address: &InstanceAddress) -> bool {
    blocks_about(graph, address).any(|(_, removed)| !removed.destroy)
}
