//! `moved` blocks, and the moves that adding or removing `count` implies. They change the state before planning starts.

mod apply;
mod order;
mod statement;
mod validate;

use std::collections::BTreeMap;

use crate::address::InstanceAddress;
use crate::graph::Graph;
use crate::plan::{Action, Change};
use crate::state::State;
use statement::Statement;

pub(super) struct Moves {
    statements: Vec<Statement>,
    /// The order in which the statements take effect; none if they form a circle.
    order: Option<Vec<usize>>,
    /// For each object that has moved, where it was at first.
    origins: BTreeMap<InstanceAddress, InstanceAddress>,
}

impl Moves {
    pub fn new(graph: &Graph) -> Moves {
        let statements = statement::collect(graph);
        Moves { order: order::order(&statements), statements, origins: BTreeMap::new() }
    }

    pub fn has_moved(&self, address: &InstanceAddress) -> bool {
        self.origins.contains_key(address)
    }

    /// For a plan that changes no object, and so has nothing else to show its moves on.
    pub fn as_changes(&self, state: &State) -> Vec<Change> {
        let change = |(to, from): (&InstanceAddress, &InstanceAddress)| {
            let object = state.objects.get(to)?;
            let (previous_address, after) = (Some(from.clone()), object.value.clone());
            Some(Change {
                action: Action::NoOp,
                previous_address,
                after,
                deposed: Vec::new(),
                ..Change::deletion(to, object, None)
            })
        };
        self.origins.iter().filter_map(change).collect()
    }

    pub fn annotate(&self, changes: &mut [Change]) {
        if !self.origins.is_empty() {
            changes.iter_mut().for_each(|change| change.previous_address = self.origins.get(&change.address).cloned());
        }
    }
}
