//! Which files the functions see, while providers are writing some.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::Evaluation;
use crate::base::Files;
use crate::graph::NodeId;
use crate::providers::writes_files;

pub(super) struct WrittenFiles {
    /// What providers read and write.
    pub current: RefCell<Files>,
    untouched: Files,
    /// The nodes that write a file, and those that depend on one of them.
    writers: BTreeSet<NodeId>,
}

impl WrittenFiles {
    pub fn new(files: &Files) -> Self {
        WrittenFiles { current: RefCell::new(files.clone()), untouched: files.clone(), writers: BTreeSet::new() }
    }

    /// Terraform evaluates what doesn't depend on a writer at the start, long before a provider has written a file.
    pub fn show_to(&mut self, node: NodeId, evaluation: &mut Evaluation) {
        let graph = evaluation.graph();
        let follows_writer = graph.dependencies[node].iter().any(|at| self.writers.contains(at));
        if follows_writer || graph.resource(node).is_some_and(|block| writes_files(&block.address)) {
            self.writers.insert(node);
        }
        let current = self.current.borrow();
        evaluation.host_mut().show_files(if follows_writer { &current } else { &self.untouched });
    }

    /// The files that are new or differ.
    pub fn changed(&self) -> Files {
        self.current.borrow().changed_since(&self.untouched)
    }
}
