//! The index shift: which item each address holds before and after a plan, and what that costs.

mod blocks;
mod damage;
mod item;
mod items;
mod reader;
mod reads;
mod story;
mod track;
mod twin;

use std::cmp::Ordering;
use std::ops::Range;

pub use blocks::BlockShift;
pub use damage::{Damage, forcing_arguments};
pub use item::{Item, KeyKind};
pub use items::{Items, Level};
pub use reader::Reader;
pub use reads::{Read, instance_mentions, leading, mentions_position, nested_reads, reads};
pub use story::{Direction, Names, Story};
pub use track::{AddressItems, Track};
pub use twin::CountedTwin;

use crate::address::{InstanceAddress, Key, Mode};
use crate::config::ResourceBlock;
use crate::engine::Evaluation;
use crate::explain::label::Abbreviation;
use crate::graph::Graph;
use crate::plan::{Action, Change, Plan};

/// An evaluation with its items.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub evaluation: &'a Evaluation,
    pub items: &'a Items,
}

impl<'a> Side<'a> {
    pub fn items_at(self, address: &InstanceAddress) -> Option<AddressItems> {
        let levels = self.items.levels(self.evaluation, address).filter(|_| address.resource().mode == Mode::Managed);
        levels.and_then(AddressItems::new)
    }

    fn block(self, address: &InstanceAddress) -> Option<&'a ResourceBlock> {
        let graph = self.evaluation.graph();
        graph.resource(graph.declaration_of(&address.block)?)
    }
}

/// The changes of one declaration, in every module instance. A track's `to` and `from` count within the group.
#[derive(Debug)]
pub struct Group {
    /// Indexes into the plan's changes.
    pub changes: Vec<usize>,
    /// One for each change.
    pub tracks: Vec<Track>,
    pub abbreviation: Option<Abbreviation>,
}

/// `applied` is the evaluation that made the state, if there is one.
pub fn groups(plan: &Plan, applied: Option<Side>, planned: Side) -> Vec<Group> {
    grouped(&plan.changes, planned.evaluation.graph(), &|change| {
        let after = planned.items_at(&change.address).filter(|_| !change.after.is_null());
        let mut before = applied.and_then(|applied| applied.items_at(stored_at(change)));
        // The state may have been rearranged by hand. An object that needs no change then knows better what it holds.
        let [old, new] = [&before, &after].map(|held| held.as_ref().and_then(|held| held.items().last()));
        if change.action == Action::NoOp
            && old.zip(new).is_some_and(|(old, new)| old.element != new.element && new.shows_in(&change.before, old))
            && !planned.block(&change.address).is_some_and(ignores_changes)
        {
            before = after.clone();
        }
        // A move from an index to a key may give the same item another kind of name.
        let is_rekeyed = matches!((&stored_at(change).key, &change.address.key), (Key::Index(_), Key::Name(_)));
        if is_rekeyed && change.action == Action::NoOp {
            before = after.clone();
        }
        // An object that stays, with an item known on only one side, is taken to keep what it has.
        if !change.after.is_null() && before.is_some() != after.is_some() {
            before = after.clone();
        }
        Track { before: before.filter(|_| !change.before.is_null()), after, ..Track::default() }
    })
}

/// A block comes after those that it depends on, so that a cause stands above its effects.
fn grouped(changes: &[Change], graph: &Graph, track_of: &dyn Fn(&Change) -> Track) -> Vec<Group> {
    let compare = |a: &usize, b: &usize| compare_declarations(&changes[*a].address, &changes[*b].address);
    let mut order: Vec<usize> = (0..changes.len()).collect();
    if !order.is_sorted_by(|a, b| compare(a, b).is_le()) {
        order.sort_by(compare);
    }
    let group = |members: &[usize]| {
        let mut tracks: Vec<Track> = members.iter().map(|at| track_of(&changes[*at])).collect();
        track::link(&mut tracks);
        let held = tracks.iter().flat_map(|track| track.before.iter().chain(&track.after));
        let abbreviation = Abbreviation::of(held.filter_map(|held| held.items().next()).map(|item| &*item.label));
        Group { changes: members.to_vec(), tracks, abbreviation }
    };
    let mut groups: Vec<Group> = order.chunk_by(|a, b| compare(a, b).is_eq()).map(group).collect();
    let depths = depths(graph);
    let depth =
        |group: &Group| graph.declaration_of(&changes[group.changes[0]].address.block).map_or(0, |node| depths[node]);
    groups.sort_by_cached_key(depth);
    groups
}

/// For each node, the most resources on any chain of dependencies that leads to it.
fn depths(graph: &Graph) -> Vec<usize> {
    let mut depths = vec![0; graph.nodes.len()];
    for node in graph.order().unwrap_or_default() {
        let through = |other: &usize| depths[*other] + usize::from(graph.resource(*other).is_some());
        depths[node] = graph.dependencies[node].iter().map(through).max().unwrap_or(0);
    }
    depths
}

fn compare_declarations(a: &InstanceAddress, b: &InstanceAddress) -> Ordering {
    if std::rc::Rc::ptr_eq(&a.block, &b.block) {
        return Ordering::Equal;
    }
    let [a_path, b_path] = [a, b].map(|address| address.module().0.iter().map(|step| &step.name));
    a_path.cmp(b_path).then_with(|| a.resource().cmp(b.resource()))
}

fn stored_at(change: &Change) -> &InstanceAddress {
    change.previous_address.as_ref().unwrap_or(&change.address)
}

fn ignores_changes(block: &ResourceBlock) -> bool {
    block.lifecycle.ignore_all_changes || !block.lifecycle.ignore_changes.is_empty()
}

impl Group {
    pub fn rows(&self) -> Range<usize> {
        0..self.changes.len()
    }

    pub fn change<'a>(&self, plan: &'a Plan, row: usize) -> &'a Change {
        &plan.changes[self.changes[row]]
    }

    /// Where the row's new item comes from, if that is another address and nothing else about the item changed.
    pub fn shifted_from(&self, row: usize) -> Option<usize> {
        let from = self.tracks[row].from.filter(|from| *from != row)?;
        let (before, after) = (self.tracks[from].before.as_ref()?, self.tracks[row].after.as_ref()?);
        (before.has_name_of(after) && !story::is_edited(before, after)).then_some(from)
    }
}
