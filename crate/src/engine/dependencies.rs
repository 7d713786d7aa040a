//! The blocks that each object depends on, directly or not, as the state records them.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::base::{Diagnostic, Str, limits};
use crate::graph::{Graph, NodeId};
use crate::msg;
use crate::plan::Change;

#[derive(Default)]
pub(super) struct Dependencies(BTreeMap<NodeId, Rc<[Str]>>);

impl Dependencies {
    /// A chain of blocks makes lists whose total grows with the square of its length, so there is a limit.
    pub fn new(graph: &Graph, changes: &[Change]) -> Result<Self, Diagnostic> {
        let name = |node| graph.resource(node).map(|_| Str::from(graph.name(node)));
        let names: Vec<Option<Str>> = (0..graph.nodes.len()).map(name).collect();
        let (mut lists, mut total) = (BTreeMap::new(), 0);
        for changes in changes.chunk_by(|a, b| a.address.block == b.address.block) {
            let Some(node) = graph.declaration_of(&changes[0].address.block) else { continue };
            let list: &mut Rc<[Str]> = lists.entry(node).or_insert_with(|| {
                let ancestors = graph.ancestors(&[node], &|_| false).into_iter();
                let mut list: Vec<Str> = ancestors.filter_map(|node| names[node].clone()).collect();
                list.sort();
                list.into()
            });
            total += list.len() * changes.len();
            if total > limits::DEPENDENCIES {
                return Err(limits::exceeded(msg!(
                    "The state would list more than {limit} dependencies. Use shorter chains of references.",
                    limit = limits::DEPENDENCIES
                )));
            }
        }
        Ok(Dependencies(lists))
    }

    pub fn of(&self, node: NodeId) -> Rc<[Str]> {
        self.0.get(&node).cloned().unwrap_or_default()
    }
}
