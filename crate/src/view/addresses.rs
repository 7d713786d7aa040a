//! The state's addresses with their planned actions, a window at a time.

use serde::Serialize;
use tsify::Tsify;

use super::{Run, Session};
use crate::plan::{Action, Change};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum PlannedAction {
    Keep,
    Move,
    Create,
    Read,
    Update,
    Replace,
    ReplaceCreatingFirst,
    Destroy,
    Forget,
}

impl PlannedAction {
    pub fn of(change: &Change) -> PlannedAction {
        match change.action {
            Action::NoOp if change.previous_address.is_some() => PlannedAction::Move,
            Action::NoOp => PlannedAction::Keep,
            Action::Create => PlannedAction::Create,
            Action::Read => PlannedAction::Read,
            Action::Update => PlannedAction::Update,
            Action::DeleteThenCreate => PlannedAction::Replace,
            Action::CreateThenDelete => PlannedAction::ReplaceCreatingFirst,
            Action::Delete => PlannedAction::Destroy,
            Action::Forget => PlannedAction::Forget,
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct Addresses {
    pub total: usize,
    pub start: usize,
    pub rows: Vec<AddressRow>,
}

#[derive(Serialize, Tsify)]
pub struct AddressRow {
    pub address: String,
    /// Absent while there is no plan.
    pub action: Option<PlannedAction>,
    /// The item that it holds now, and the one that it will hold.
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Session {
    pub fn addresses(&self, start: usize, count: usize) -> Addresses {
        let stored = &self.base().state.objects;
        let plan = self.shown().and_then(Run::plan);
        let total = plan.map_or(stored.len(), |plan| plan.changes.len());
        let start = start.min(total.saturating_sub(count));
        let row = |address: &dyn ToString, action| AddressRow {
            address: address.to_string(),
            action,
            before: None,
            after: None,
        };
        let rows = match plan {
            Some(plan) => plan.changes[start..]
                .iter()
                .take(count)
                .map(|change| row(&change.address, Some(PlannedAction::of(change))))
                .collect(),
            None => stored.keys().skip(start).take(count).map(|address| row(address, None)).collect(),
        };
        Addresses { total, start, rows }
    }
}
