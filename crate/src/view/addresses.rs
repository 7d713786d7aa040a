//! The state's addresses with their items and planned actions, a window at a time.

use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;

use super::Session;
use crate::explain::shift::{Group, AddressItems, Track, forcing_arguments};
use crate::plan::{Action, Change, Plan};

/// Rows that tell the same tale are folded into one when there are more than this, but for a few at each end.
const LONGEST_RUN: usize = 7;
const KEPT_AT_ENDS: usize = 2;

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
#[serde(rename_all = "camelCase")]
pub struct Addresses {
    pub instances: usize,
    /// Of rows, of which one may stand for many instances.
    pub total: usize,
    pub start: usize,
    pub rows: Vec<AddressRow>,
    /// The characters of the longest item's name; zero if no address holds an item.
    pub longest_item: usize,
}

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AddressRow {
    pub address: String,
    /// How many instances the row stands for, from `address` on.
    pub count: usize,
    /// Absent while there is no plan.
    pub action: Option<PlannedAction>,
    /// The item that it holds now, and the one that it will hold.
    pub before: Option<String>,
    pub after: Option<String>,
    /// How many rows further down the old item goes, and the new one comes from. Absent for one that leaves or is new.
    pub to: Option<i32>,
    pub from: Option<i32>,
    /// The action at the row that the old item goes to.
    pub action_at_destination: Option<PlannedAction>,
    pub forced_by: Vec<String>,
    pub may_replace: bool,
    pub moved_from: Option<String>,
    /// On the first row of each block.
    #[tsify(type = "\"exact\" | \"catalogued\" | \"inferred\" | undefined")]
    pub fidelity: Option<&'static str>,
}

impl Session {
    pub fn addresses(&self, start: usize, count: usize, unfolded: bool) -> Addresses {
        if let Some((plan, picture)) = self.shown().and_then(|run| run.plan().zip(self.picture(run))) {
            return Addresses::window(plan, &picture.groups, start, count, !unfolded && !picture.story.is_empty());
        }
        let stored = &self.base().state.objects;
        let start = start.min(stored.len().saturating_sub(count));
        let row =
            |address: &dyn ToString| AddressRow { address: address.to_string(), count: 1, ..AddressRow::default() };
        let rows = stored.keys().skip(start).take(count).map(|address| row(address)).collect::<Vec<_>>();
        Addresses { instances: stored.len(), total: stored.len(), start, rows, longest_item: 0 }
    }
}

impl Addresses {
    pub(super) fn window(plan: &Plan, groups: &[Group], start: usize, count: usize, folds: bool) -> Addresses {
        let layouts: Vec<Vec<Range<usize>>> = groups.iter().map(|group| layout(plan, group, folds)).collect();
        let total: usize = layouts.iter().map(Vec::len).sum();
        let start = start.min(total.saturating_sub(count));
        let places = groups
            .iter()
            .zip(&layouts)
            .flat_map(|(group, layout)| (0..layout.len()).map(move |at| (group, layout, at)));
        let rows =
            places.skip(start).take(count).map(|(group, layout, at)| row(plan, group, layout, at)).collect::<Vec<_>>();
        let held =
            groups.iter().flat_map(|group| &group.tracks).flat_map(|track| track.before.iter().chain(&track.after));
        let longest_item = held.map(|held| held.label_length()).max().unwrap_or(0);
        Addresses { instances: plan.changes.len(), total, start, rows, longest_item }
    }
}

/// The instances that each row stands for.
fn layout(plan: &Plan, group: &Group, folds: bool) -> Vec<Range<usize>> {
    let tale = |at: usize| {
        let Track { to, from, .. } = group.tracks[at];
        (PlannedAction::of(group.change(plan, at)), [to, from].map(|other| other.map(|other| other.wrapping_sub(at))))
    };
    let all: Vec<usize> = group.rows().collect();
    let mut rows = Vec::new();
    for run in all.chunk_by(|a, b| folds && tale(*a) == tale(*b)) {
        let (start, end) = (run[0], run[0] + run.len());
        let fold = if run.len() > LONGEST_RUN { start + KEPT_AT_ENDS..end - KEPT_AT_ENDS } else { start..start + 1 };
        rows.extend((start..fold.start).map(|at| at..at + 1));
        rows.push(fold.clone());
        rows.extend((fold.end..end).map(|at| at..at + 1));
    }
    rows
}

fn row(plan: &Plan, group: &Group, layout: &[Range<usize>], at: usize) -> AddressRow {
    let instances = &layout[at];
    let (change, track) = (group.change(plan, instances.start), &group.tracks[instances.start]);
    let distance = |other: usize| layout.partition_point(|row| row.end <= other) as i32 - at as i32;
    // Of the lines that leave a fold, the one that gets furthest stands for all.
    let ends = [track, &group.tracks[instances.end - 1]];
    let furthest = |end: fn(&Track) -> Option<usize>| {
        ends.iter().filter_map(|track| end(track)).max_by_key(|other| distance(*other).abs())
    };
    let fidelity = change.schema.fidelity.name();
    AddressRow {
        address: change.address.to_string(),
        count: instances.len(),
        action: Some(PlannedAction::of(change)),
        before: track.before.as_ref().map(AddressItems::label),
        after: track.after.as_ref().map(AddressItems::label),
        to: furthest(|track| track.to).map(distance),
        from: furthest(|track| track.from).map(distance),
        action_at_destination: furthest(|track| track.to).map(|to| PlannedAction::of(group.change(plan, to))),
        forced_by: forcing_arguments(change).iter().map(|name| name.to_string()).collect(),
        may_replace: change.may_replace,
        moved_from: change.previous_address.as_ref().map(ToString::to_string),
        fidelity: (at == 0).then_some(fidelity),
    }
}
