//! One click on a row of items.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::ItemField;
use super::row::{Row, item_ids, place_to_return_to};
use crate::base::Message;
use crate::explain::label::ListMatch;
use crate::msg;
use crate::plan::Action;
use crate::rewrite::{Field, ListEdit, Simulation, WrittenList, edited};
use crate::view::{Baseline, Project, ProjectOptions, Run, Session};

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ListChangeKind {
    Remove,
    Change,
    Move,
    Insert,
    InsertFirst,
    Restore,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ListChange {
    pub list: String,
    pub kind: ListChangeKind,
    /// The item, wherever earlier clicks or typing have moved it. An insertion goes before it, or without one last.
    #[serde(default)]
    pub id: Option<String>,
    #[serde(default)]
    pub fields: Vec<ItemField>,
    /// How many places it moves to the right.
    #[serde(default)]
    pub by: i32,
    /// Whether a project that has nothing in the state may be applied first.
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

/// By list and applied item, the project just before a click removed the item, and where the item was in it.
#[derive(Default)]
pub struct Removals(RefCell<BTreeMap<(String, String), (Project, usize)>>);

impl Session {
    pub fn edit_list(&self, change: ListChange) -> ListEdited {
        self.try_edit(&change).unwrap_or_else(|problem| ListEdited { problem: Some(problem), ..ListEdited::default() })
    }

    fn try_edit(&self, change: &ListChange) -> Result<ListEdited, Message> {
        let row = self.row(&change.list).filter(|_| self.latest().can_read_lists());
        let row = row.ok_or_else(|| msg!("The list can't be edited until the errors in the text are fixed."))?;
        let place = || place_of(&row.leader, change.id.as_deref().unwrap_or_default());
        let fields = |list: &WrittenList| {
            let own = change.fields.iter().filter(|field| field.list == list.name);
            own.map(|field| Field { name: field.name.clone(), text: field.text.clone() }).collect()
        };
        let project = match change.kind {
            ListChangeKind::Remove => {
                let at = place()?;
                self.remember(&row, at);
                self.without(&row, at)?
            }
            ListChangeKind::Change => {
                let at = place()?;
                self.edited_row(&row, &|list| {
                    (at < list.size()).then(|| ListEdit::Change { at, fields: fields(list) })
                })?
            }
            ListChangeKind::Move => {
                let from = place()?;
                let to = from.saturating_add_signed(change.by as isize).min(row.leader.size() - 1);
                self.edited_row(&row, &|_| Some(ListEdit::Move { from, to }))?
            }
            ListChangeKind::Insert => {
                let at = if change.id.is_some() { place()? } else { row.leader.size() };
                self.edited_row(&row, &|list| Some(ListEdit::Insert { at, fields: fields(list) }))?
            }
            ListChangeKind::InsertFirst => {
                self.edited_row(&row, &|list| Some(ListEdit::Insert { at: 0, fields: fields(list) }))?
            }
            ListChangeKind::Restore => match self.restored(&row, change.id.as_deref().unwrap_or_default())? {
                Some(project) => project,
                None => return Ok(ListEdited::default()),
            },
        };
        let applies = change.may_apply && change.kind != ListChangeKind::Restore && self.is_unapplied_project();
        let applied = applies.then(|| self.apply()).filter(|applied| applied.headline.is_some());
        let baseline = applied.and_then(|applied| applied.baseline);
        Ok(ListEdited { project: Some(project), path: row.leader.path().map(String::from), baseline, problem: None })
    }

    pub(super) fn without(&self, row: &Row, at: usize) -> Result<Project, Message> {
        self.edited_row(row, &|list| (at < list.size()).then_some(ListEdit::Remove { at }))
    }

    /// The project with an edit to each list of the row. A new item gets a number in any map of old indexes.
    fn edited_row<'e>(
        &self,
        row: &Row,
        edit: &dyn Fn(&WrittenList) -> Option<ListEdit<'e>>,
    ) -> Result<Project, Message> {
        let run = self.latest();
        let edits: Vec<_> = row.group.lists.iter().filter_map(|list| Some((&**list, edit(list)?))).collect();
        let (mut files, inputs) = edited(&run.workspace.files, &run.inputs, &edits)?;
        if !edits.iter().all(|(_, edit)| matches!(edit, ListEdit::Remove { .. } | ListEdit::Move { .. })) {
            files = Simulation::numbered(&run.workspace, files, &inputs).workspace.files;
        }
        let mut project = run.project_with(&files);
        if inputs != run.inputs {
            project.options = ProjectOptions::new(&inputs, project.options.working());
        }
        Ok(project)
    }

    fn remember(&self, row: &Row, at: usize) {
        let was_at = row.matched().places.iter().position(|place| *place == Some(at));
        if let Some((applied, was_at)) = row.applied.as_ref().zip(was_at) {
            let item = (row.leader.name.clone(), item_ids(applied).swap_remove(was_at));
            self.removals.0.borrow_mut().insert(item, (self.latest().project.clone(), at));
        }
    }

    /// With the item's text as it was when a click removed it, or else as it was applied. None if it is back already.
    fn restored(&self, row: &Row, id: &str) -> Result<Option<Project>, Message> {
        let (base, applied) = self.base().run.as_ref().zip(row.applied.as_ref()).ok_or_else(gone)?;
        let applied_at = place_of(applied, id)?;
        if row.matched().places[applied_at].is_some() {
            return Ok(None);
        }
        let remembered = self.removals.0.borrow_mut().remove(&(row.leader.name.clone(), id.into()));
        let remembered = remembered.map(|(project, at)| (self.try_project(project), at));
        let (earlier, was_at): (&Run, usize) = remembered.as_ref().map_or((base, applied_at), |(run, at)| (run, *at));
        let leader = earlier.list_named(&row.leader.name).ok_or_else(gone)?;
        let since = ListMatch::new(&leader.values, &row.leader.values);
        let mut at = place_to_return_to(&since, was_at);
        // Items that were put back meanwhile were not there to show its place, so the applied order does.
        let before_it = &row.matched().places[..applied_at];
        while before_it.contains(&Some(at)) && !since.places.contains(&Some(at)) {
            at += 1;
        }
        let restore =
            |list: &WrittenList| Some(ListEdit::Restore { at, earlier: earlier.list_named(&list.name)?, was_at });
        self.edited_row(row, &restore).map(Some)
    }

    /// Whether the state holds nothing of this project, as after pasting one. An edit of a list would then show only
    /// creations, so the project is applied first. That can't apply an earlier edit, since there was none.
    pub(super) fn is_unapplied_project(&self) -> bool {
        let run = self.latest();
        let Some((plan, evaluation)) = run.good_plan().filter(|plan| plan.has_changes()).zip(run.evaluation()) else {
            return false;
        };
        let is_unrelated = plan.changes.iter().all(|change| match change.action {
            Action::Create | Action::Read => true,
            Action::Delete => evaluation.graph().declaration_of(&change.address.block).is_none(),
            _ => false,
        });
        let is_edited = |list: &std::rc::Rc<WrittenList>| {
            let Some(applied) = self.base().run.as_ref().and_then(|base| base.list_named(&list.name)) else {
                return false;
            };
            let has_common_item = applied.size() == 0 || list.values.iter().any(|item| applied.values.contains(item));
            applied.values != list.values && has_common_item
        };
        is_unrelated && !run.list_groups().iter().flat_map(|group| &group.lists).any(is_edited)
    }
}

pub(super) fn place_of(list: &WrittenList, id: &str) -> Result<usize, Message> {
    item_ids(list).iter().position(|other| other == id).ok_or_else(gone)
}

fn gone() -> Message {
    msg!("That item is no longer in the list.")
}
