//! `moved` blocks, and the moves that adding or removing `count` implies. They change the state before planning starts.

mod apply;
mod statement;
mod validate;

use std::collections::BTreeMap;

use crate::address::InstanceAddress;
use crate::graph::Graph;
use crate::plan::Change;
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
        Moves { order: statement::order(&statements), statements, origins: BTreeMap::new() }
    }

    pub fn has_moved(&self, address: &InstanceAddress) -> bool {
        self.origins.contains_key(address)
    }

    pub fn annotate(&self, changes: &mut [Change]) {
        if !self.origins.is_empty() {
            changes.iter_mut().for_each(|change| change.previous_address = self.origins.get(&change.address).cloned());
        }
    }
}
