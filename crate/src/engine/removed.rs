//! `removed` blocks.

use crate::address::{Endpoint, InstanceAddress};
use crate::base::{Diagnostic, Diagnostics};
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

/// Whether a `removed` block with `destroy = false` names the object, in any module on the way to it.
pub(super) fn is_forgotten(graph: &Graph, address: &InstanceAddress) -> bool {
    let steps = &address.module().0;
    (0..=steps.len()).any(|depth| {
        let (above, below) = steps.split_at(depth);
        let names = |from: &Endpoint| {
            let inside =
                from.module.0.len() <= below.len() && from.module.0.iter().zip(below).all(|(a, b)| a.name == b.name);
            inside
                && from
                    .resource
                    .as_ref()
                    .is_none_or(|(resource, _)| resource == address.resource() && from.module.0.len() == below.len())
        };
        let place = graph.descend(0, above.iter().map(|step| &*step.name));
        place.is_some_and(|place| {
            graph.places[place].module.removed.iter().any(|removed| !removed.destroy && names(&removed.from))
        })
    })
}
