//! One click on a row of items.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Collection;
use crate::base::{Content, Message};
use crate::msg;
use crate::plan::Action;
use crate::rewrite::ListEdit;
use crate::view::{Baseline, Project, Run, Session};

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ListChangeKind {
    Remove,
    Rename,
    Move,
    Insert,
    Restore,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ListChange {
    pub variable: String,
    pub kind: ListChangeKind,
    /// The item's place and label as the page last saw them; an earlier click may have moved it since.
    /// For an insertion, the new item's.
    pub at: usize,
    pub label: String,
    /// The new name, or how many places it moves to the right.
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub by: i32,
    /// Whether the project may be applied first, if the plan would not show the edit otherwise.
    pub may_apply: bool,
}

#[derive(Default, Serialize, Tsify)]
pub struct ListEdited {
    pub project: Option<Project>,
    /// The file that was written to.
    pub path: Option<String>,
    /// Present if the project was applied first.
    pub baseline: Option<Baseline>,
    /// Why there is no project.
    pub problem: Option<Message>,
}

impl Session {
    pub fn edit_list(&self, change: ListChange) -> ListEdited {
        self.try_edit(change).unwrap_or_else(|problem| ListEdited { problem: Some(problem), ..ListEdited::default() })
    }

    fn try_edit(
        &self,
        ListChange { variable, kind, at, label, name, by, may_apply }: ListChange,
    ) -> Result<ListEdited, Message> {
        let run = self.latest();
        let list = Collection::named(run, &variable).filter(|_| Collection::can_read(run));
        let list = list.ok_or_else(|| msg!("The list can't be edited until the errors in the text are fixed."))?;
        let gone = || msg!("That item is no longer in the list.");
        let place = || match list.labels.get(at) {
            Some(there) if *there == label => Ok(at),
            _ => list.labels.iter().position(|other| *other == label).ok_or_else(gone),
        };
        let edit = match kind {
            ListChangeKind::Remove => ListEdit::Remove { at: place()? },
            ListChangeKind::Rename => ListEdit::Rename { at: place()?, name },
            ListChangeKind::Move => {
                let from = place()?;
                ListEdit::Move { from, to: from.saturating_add_signed(by as isize).min(list.labels.len() - 1) }
            }
            ListChangeKind::Insert => ListEdit::Insert { at: at.min(list.labels.len()), name: label },
            ListChangeKind::Restore if list.labels.contains(&label) => return Ok(ListEdited::default()),
            ListChangeKind::Restore => {
                let (key, value) =
                    self.applied_collection(&variable).and_then(|applied| applied.item(&label)).ok_or_else(gone)?;
                ListEdit::Restore { at, key, value }
            }
        };
        let project = list.edited(&edit)?;
        let applies = may_apply && kind != ListChangeKind::Restore && self.would_drown_edit(&list);
        let applied = applies.then(|| self.apply()).filter(|applied| applied.headline.is_some());
        let baseline = applied.and_then(|applied| applied.baseline);
        Ok(ListEdited { project: Some(project), path: list.path(), baseline, problem: None })
    }

    /// Whether the plan is already about something else than this list: a pasted project, say.
    pub(super) fn would_drown_edit(&self, list: &Collection) -> bool {
        let run = self.latest();
        let Some(plan) = run.good_plan().filter(|plan| plan.has_changes()) else { return false };
        let (Some(base), Some(applied)) = (&self.base().run, self.applied_collection(&list.variable.name)) else {
            return true;
        };
        let kept: BTreeSet<&str> = applied.labels.iter().map(String::as_str).collect();
        let is_other_list = !list.labels.is_empty() && !list.labels.iter().any(|label| kept.contains(label.as_str()));
        // Someone who writes `moved` blocks is working against the state, and knows it.
        let moves = plan.changes.iter().any(|change| change.previous_address.is_some());
        let is_new_block = |block| plan.prior.instances_of(block).next().is_none();
        let adds_block =
            || plan.changes.iter().any(|change| change.action == Action::Create && is_new_block(&change.address.block));
        let is_other_config =
            !configuration(run).eq(configuration(base)) && (list.labels == applied.labels || adds_block());
        !moves && (is_other_list || is_other_config)
    }
}

fn configuration(run: &Run) -> impl Iterator<Item = (&str, &Content)> {
    run.project.files.iter().filter(|(path, _)| path.ends_with(".tf") || path.ends_with(".tf.json"))
}
