//! The state's addresses with their items and planned actions, a window at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;

use super::{Run, Session};
use crate::address::{InstanceAddress, Key, Mode};
use crate::engine::Evaluation;
use crate::explain::shift::{AddressItems, Group, Track, forcing_arguments};
use crate::plan::{Action, Change, Plan, Reason};

/// Rows that tell the same tale are folded into one when there are more than this, but for a few at each end.
const LONGEST_RUN: usize = 7;
const KEPT_AT_ENDS: usize = 2;
/// A plan of more instances than this is large: its changes come first, and what is unchanged folds.
const LARGEST_SMALL_PLAN: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum PlannedAction {
    Keep,
    Move,
    Import,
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
            Action::NoOp if change.importing.is_some() => PlannedAction::Import,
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

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Addresses {
    pub instances: usize,
    /// Of rows, of which one may stand for many instances.
    pub total: usize,
    pub start: usize,
    pub rows: Vec<AddressRow>,
    /// The characters of the longest item's name; zero if no address holds an item.
    pub longest_item: usize,
    pub is_large: bool,
    /// Some instances have no row of their own.
    pub is_folded: bool,
    /// The ephemeral resources that are opened, and the actions that are invoked. Neither is ever in the state.
    pub ephemeral: Vec<String>,
    pub actions: Vec<String>,
}

#[derive(Clone, Copy, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RowKind {
    #[default]
    Instances,
    /// A heading, whose address is that of a module without its keys.
    Module,
    /// Whole blocks in which nothing changes.
    Unchanged,
}

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AddressRow {
    pub kind: RowKind,
    pub address: String,
    /// How many UTF-16 units at the start of the address only repeat the heading above.
    pub headed: usize,
    /// The key of the deposed object that the row is about.
    pub deposed: Option<String>,
    /// How many instances the row stands for, from `address` on.
    pub count: usize,
    /// Absent while there is no plan.
    pub action: Option<PlannedAction>,
    /// The item that it holds now, and the one that it will hold.
    pub before: Option<String>,
    pub after: Option<String>,
    /// The same, without what all long labels of the block share.
    pub short_before: Option<String>,
    pub short_after: Option<String>,
    /// How many rows further down the old item goes, and the new one comes from. Absent for one that leaves or is new.
    pub to: Option<i32>,
    pub from: Option<i32>,
    /// The action at the row that the old item goes to.
    pub action_at_destination: Option<PlannedAction>,
    pub forced_by: Vec<String>,
    pub may_replace: bool,
    pub moved_from: Option<String>,
    /// The id of the object that is imported.
    pub imported: Option<String>,
    #[tsify(type = "\"changed\" | \"deleted\" | undefined")]
    pub drift: Option<&'static str>,
    pub is_tainted: bool,
    /// How many provisioners the change runs.
    pub provisioners: usize,
    #[serde(skip)]
    change: Option<usize>,
    /// On the first row of each block.
    #[tsify(type = "\"exact\" | \"catalogued\" | \"inferred\" | undefined")]
    pub fidelity: Option<&'static str>,
}

/// Which rows there are, and in what order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrangement<'a> {
    /// A row for each instance, causes above their effects.
    Plain,
    /// The same, with runs of like rows folded.
    Runs,
    /// By module, changed blocks first.
    Large { folds: bool },
    /// The instances whose addresses hold this text, which is in lower case.
    Filtered(&'a str),
}

enum Line {
    Module(String),
    Unchanged(usize),
    /// A group, and a place in its layout.
    Instances(usize, usize),
    /// A change, and a place among its deposed objects.
    Deposed(usize, usize),
}

impl Session {
    pub fn addresses(&self, start: usize, count: usize, unfolded: bool, filter: &str) -> Addresses {
        let filter = filter.trim().to_lowercase();
        if let Some((plan, picture)) = self.shown().and_then(|run| run.plan().zip(self.picture(run))) {
            let arrangement = match plan.changes.len() {
                _ if !filter.is_empty() => Arrangement::Filtered(&filter),
                instances if instances > LARGEST_SMALL_PLAN => Arrangement::Large { folds: !unfolded },
                _ if unfolded || picture.story.is_empty() => Arrangement::Plain,
                _ => Arrangement::Runs,
            };
            let mut addresses = Addresses::window(plan, &picture.groups, arrangement, start, count);
            if let Some(evaluation) = self.shown().and_then(Run::evaluation) {
                addresses.add_side_effects(plan, evaluation);
            }
            return addresses;
        }
        let stored = &self.base().state.objects;
        let shown: Vec<_> = stored.keys().filter(|address| is_wanted(address, &filter)).collect();
        let start = start.min(shown.len().saturating_sub(count));
        let row =
            |address: &&InstanceAddress| AddressRow { address: address.to_string(), count: 1, ..AddressRow::default() };
        let rows = shown.iter().skip(start).take(count).map(row).collect();
        let (instances, is_large) = (stored.len(), stored.len() > LARGEST_SMALL_PLAN);
        Addresses { instances, total: shown.len(), start, rows, is_large, ..Addresses::default() }
    }
}

fn is_wanted(address: &InstanceAddress, filter: &str) -> bool {
    filter.is_empty() || address.to_string().to_lowercase().contains(filter)
}

impl Addresses {
    pub(super) fn window(
        plan: &Plan,
        groups: &[Group],
        arrangement: Arrangement,
        start: usize,
        count: usize,
    ) -> Addresses {
        let folds = |group: &Group| match arrangement {
            Arrangement::Large { folds } => folds && is_changed(plan, group),
            other => other == Arrangement::Runs,
        };
        let layouts: Vec<Vec<Range<usize>>> = groups.iter().map(|group| layout(plan, group, folds(group))).collect();
        let lines = lines(plan, groups, &layouts, arrangement);
        let start = start.min(lines.len().saturating_sub(count));
        let has_headings = matches!(lines.first(), Some(Line::Module(_)));
        let draw = |line: &Line| match *line {
            Line::Module(ref name) => {
                AddressRow { kind: RowKind::Module, address: name.clone(), ..AddressRow::default() }
            }
            Line::Unchanged(count) => AddressRow { kind: RowKind::Unchanged, count, ..AddressRow::default() },
            Line::Instances(group, at) => {
                let module = groups[group].change(plan, layouts[group][at].start).address.module();
                let is_headed = has_headings && module.0.iter().all(|step| step.key == Key::None);
                let headed = if is_headed { module.prefix().encode_utf16().count() } else { 0 };
                AddressRow { headed, ..row(plan, &groups[group], &layouts[group], at) }
            }
            Line::Deposed(change, at) => AddressRow {
                address: plan.changes[change].address.to_string(),
                deposed: Some(plan.changes[change].deposed[at].key.to_string()),
                count: 1,
                action: Some(PlannedAction::Destroy),
                ..AddressRow::default()
            },
        };
        let is_fold = |line: &Line| match *line {
            Line::Instances(group, at) => layouts[group][at].len() > 1,
            _ => matches!(line, Line::Unchanged(_)),
        };
        Addresses {
            instances: plan.changes.len(),
            total: lines.len(),
            start,
            rows: lines.iter().skip(start).take(count).map(draw).collect(),
            // Lines between rows would lead to rows that a filter hides.
            longest_item: if let Arrangement::Filtered(_) = arrangement { 0 } else { longest_item(groups) },
            is_large: plan.changes.len() > LARGEST_SMALL_PLAN,
            is_folded: lines.iter().any(is_fold),
            ..Addresses::default()
        }
    }

    /// What a run does that leaves nothing in the state.
    fn add_side_effects(&mut self, plan: &Plan, evaluation: &Evaluation) {
        let graph = evaluation.graph();
        for row in &mut self.rows {
            let Some(Change { address, action, .. }) = row.change.map(|at| &plan.changes[at]) else { continue };
            let Some(block) = graph.declaration_of(&address.block).and_then(|node| graph.resource(node)) else {
                continue;
            };
            let (creates, destroys) =
                (*action == Action::Create || action.is_replace(), action.destroys() && !row.is_tainted);
            let steps = block.provisioning.steps.iter();
            row.provisioners = steps.filter(|step| if step.at_destroy { destroys } else { creates }).count();
        }
        let is_ephemeral =
            |node: &usize| graph.resource(*node).is_some_and(|block| block.address.mode == Mode::Ephemeral);
        self.ephemeral = (0..graph.nodes.len()).filter(is_ephemeral).map(|node| graph.name(node)).collect();
        let actions: BTreeSet<String> = plan.invocations.iter().map(|each| each.action.block.declaration()).collect();
        self.actions = actions.into_iter().collect();
    }
}

fn longest_item(groups: &[Group]) -> usize {
    let longest = |group: &Group| {
        let held = group.tracks.iter().flat_map(|track| track.before.iter().chain(&track.after));
        let longest = held.max_by_key(|held| held.label_length())?;
        Some(shortened(group, longest).map_or(longest.label_length(), |short| short.chars().count()))
    };
    groups.iter().filter_map(longest).max().unwrap_or(0)
}

fn shortened(group: &Group, held: &AddressItems) -> Option<String> {
    group.abbreviation.as_ref()?.apply(&held.label())
}

fn is_changed(plan: &Plan, group: &Group) -> bool {
    let changes = |row| {
        PlannedAction::of(group.change(plan, row)) != PlannedAction::Keep || !group.change(plan, row).deposed.is_empty()
    };
    group.rows().any(changes)
}

fn lines(plan: &Plan, groups: &[Group], layouts: &[Vec<Range<usize>>], arrangement: Arrangement) -> Vec<Line> {
    let filter = if let Arrangement::Filtered(filter) = arrangement { filter } else { "" };
    let lines_of = |at: usize| {
        let group = &groups[at];
        let is_shown = move |row: usize| is_wanted(&group.change(plan, row).address, filter);
        let rows = (0..layouts[at].len()).filter(move |place| is_shown(layouts[at][*place].start));
        let deposed = group.rows().filter(move |row| !group.change(plan, *row).deposed.is_empty() && is_shown(*row));
        let deposed = deposed.flat_map(|row| (0..group.change(plan, row).deposed.len()).map(move |old| (row, old)));
        rows.map(move |place| Line::Instances(at, place))
            .chain(deposed.map(|(row, old)| Line::Deposed(group.changes[row], old)))
    };
    let Arrangement::Large { folds } = arrangement else { return (0..groups.len()).flat_map(lines_of).collect() };
    let mut by_module: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (at, group) in groups.iter().enumerate() {
        let module = group.change(plan, 0).address.module().path();
        by_module.entry((!is_changed(plan, group), module)).or_default().push(at);
    }
    let has_modules = by_module.keys().any(|(_, module)| !module.is_empty());
    let folds = folds && by_module.keys().any(|(is_unchanged, _)| !is_unchanged);
    let (mut lines, mut folded) = (Vec::new(), 0);
    for ((is_unchanged, module), members) in by_module {
        if is_unchanged && folds {
            folded += members.iter().map(|at| groups[*at].changes.len()).sum::<usize>();
            continue;
        }
        let names: Vec<String> = module.iter().map(|name| format!("module.{name}")).collect();
        lines.extend(has_modules.then(|| Line::Module(names.join("."))));
        lines.extend(members.into_iter().flat_map(lines_of));
    }
    lines.extend((folded > 0).then_some(Line::Unchanged(folded)));
    lines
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
        short_before: track.before.as_ref().and_then(|held| shortened(group, held)),
        short_after: track.after.as_ref().and_then(|held| shortened(group, held)),
        to: furthest(|track| track.to).map(distance),
        from: furthest(|track| track.from).map(distance),
        action_at_destination: furthest(|track| track.to).map(|to| PlannedAction::of(group.change(plan, to))),
        forced_by: forcing_arguments(change).iter().map(|name| name.to_string()).collect(),
        may_replace: change.may_replace,
        moved_from: change.previous_address.as_ref().map(ToString::to_string),
        imported: change.importing.as_ref().map(|importing| importing.id.to_string()),
        drift: plan
            .drift
            .binary_search_by(|found| found.address.cmp(&change.address))
            .ok()
            .map(|at| if plan.drift[at].action == Action::Delete { "deleted" } else { "changed" }),
        is_tainted: change.reason == Some(Reason::ReplaceBecauseTainted),
        change: Some(group.changes[instances.start]),
        fidelity: (at == 0).then_some(fidelity),
        ..AddressRow::default()
    }
}
