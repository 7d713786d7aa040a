//! Whether a plan's steps can be put in any order. A stored object remembers what it depended on and whether it is
//! destroyed last, and once the configuration says otherwise the two can contradict each other.

use std::rc::Rc;

use super::dependencies::Dependencies;
use crate::base::{Diagnostic, Str};
use crate::graph::{Graph, topological_order};
use crate::msg;
use crate::plan::{Action, Change};
use crate::state::State;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Write,
    DestroyFirst,
    DestroyLast,
}

/// What happens alike to some instances of a block.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    block: Str,
    kind: Kind,
    is_replacement: bool,
    /// The blocks that it depends on in the configuration, if it is a write, and in the state.
    configured: Rc<[Str]>,
    stored: Rc<[Str]>,
}

pub(super) fn check(graph: &Graph, changes: &[Change], state: &State) -> Result<(), Diagnostic> {
    let is_destroyed_last = |change: &Change| match change.action {
        Action::Delete => state.objects.get(&change.address).is_some_and(|object| object.create_before_destroy),
        action => action == Action::CreateThenDelete,
    };
    if !changes.iter().any(is_destroyed_last) {
        return Ok(());
    }
    let (dependencies, mut steps) = (Dependencies::new(graph, changes)?, Vec::new());
    for alike in changes.chunk_by(|a, b| a.address.block == b.address.block && a.action == b.action) {
        let change = &alike[0];
        let stored = state.objects.get(&change.address).map(|object| object.dependencies.clone()).unwrap_or_default();
        let mut add = |kind, configured| {
            let (block, is_replacement) = (change.address.block.declaration().into(), change.action.is_replace());
            steps.push(Step { block, kind, is_replacement, configured, stored: stored.clone() });
        };
        if let Some(node) = graph.declaration_of(&change.address.block).filter(|_| change.action.writes()) {
            add(Kind::Write, dependencies.of(node));
        }
        if change.action.destroys() {
            add(if is_destroyed_last(change) { Kind::DestroyLast } else { Kind::DestroyFirst }, Rc::default());
        }
    }
    steps.sort();
    steps.dedup();
    let earlier = |step: &Step| (0..steps.len()).filter(|other| step.waits_for(&steps[*other])).collect::<Vec<_>>();
    let Err(cycles) = topological_order(&steps.iter().map(earlier).collect::<Vec<_>>()) else { return Ok(()) };
    let members: Vec<String> = cycles[0].iter().map(|at| steps[*at].label()).collect();
    let detail = msg!(
        "Each of these steps has to wait for the next. The state still has `create_before_destroy` or a dependency that the configuration has dropped, or lacks one that it has gained. Apply that edit by itself first, then the one that destroys or replaces."
    );
    Err(Diagnostic::error(&format!("Cycle: {}", members.join(", ")), detail))
}

impl Step {
    fn needs(&self, other: &Step) -> bool {
        [&self.configured, &self.stored].iter().any(|blocks| blocks.binary_search(&other.block).is_ok())
    }

    fn waits_for(&self, other: &Step) -> bool {
        let is_related = || {
            self.needs(other)
                || other.needs(self)
                || (self.block == other.block && self.is_replacement && other.is_replacement)
        };
        match (self.kind, other.kind) {
            (Kind::Write, Kind::Write) => self.configured.binary_search(&other.block).is_ok(),
            (Kind::Write, Kind::DestroyFirst) | (Kind::DestroyLast, Kind::Write) => is_related(),
            (Kind::Write, _) | (_, Kind::Write) => false,
            _ => self.block != other.block && other.needs(self),
        }
    }

    fn label(&self) -> String {
        format!("{}{}", self.block, if self.kind == Kind::Write { "" } else { " (destroy)" })
    }
}
