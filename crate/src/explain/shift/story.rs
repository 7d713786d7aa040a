//! What was asked for, told apart from what comes with it.

use std::collections::BTreeSet;

use super::damage::{Damage, damage, is_due_to_move};
use super::item::shown;
use super::{AddressItems, BlockShift, Group, Item, KeyKind, Side, Track, blocks, ignores_changes, stored_at};
use crate::address::Key;
use crate::base::Str;
use crate::explain::label::ListMatch;
use crate::plan::{Action, Plan};
use crate::render::common_subsequence;
use crate::syntax::ExprKind;
use crate::value::Value;

/// Items without repeats, in the order met.
#[derive(Debug, Default)]
pub struct Names {
    pub labels: Vec<Str>,
    seen: BTreeSet<Str>,
}

impl Names {
    pub(super) fn add(&mut self, item: &Item) -> bool {
        self.add_named(&item.name, &item.label)
    }

    fn add_named(&mut self, name: &Str, label: &Str) -> bool {
        let is_new = self.seen.insert(name.clone());
        self.labels.extend(is_new.then(|| label.clone()));
        is_new
    }

    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Both,
    /// Between `count` and `for_each`.
    OtherKeys,
}

#[derive(Debug, Default)]
pub struct Story {
    pub removed: Names,
    pub added: Names,
    pub edited: Names,
    pub reordered: Names,
    /// Under their old names, with the new ones in `new_names`.
    pub renamed: Names,
    pub new_names: Vec<Str>,
    /// A renamed item has its name in its address, and no `moved` block says so.
    pub loses_object_to_new_key: bool,

    /// Items that only changed their place: made anew, or written over the object of a neighbour.
    pub rebuilt: Names,
    pub overwriting: Names,
    /// The object that the first of `overwriting` takes over was made for this item.
    pub overwritten: Option<String>,
    /// `ignore_changes` hides that they moved, so other objects go or come than were meant to.
    pub hidden: Names,
    pub wrongly_destroyed: Names,
    pub made_twice: Names,
    pub direction: Option<Direction>,
    /// Some of `rebuilt` would be rebuilt where they were, too.
    pub has_other_cause: bool,
    pub is_keyed_by_position: bool,

    pub damage: Vec<Damage>,
    pub blocks: Vec<BlockShift>,
    /// The plan touches only the items that were asked for.
    pub is_contained: bool,
}

impl Story {
    pub fn new(plan: &Plan, groups: &[Group], applied: Side, planned: Side) -> Story {
        let mut story = Story { is_contained: true, ..Story::default() };
        let is_busy = |group: &&Group| {
            group.rows().any(|row| group.change(plan, row).action != Action::NoOp || group.shifted_from(row).is_some())
        };
        let busy: Vec<&Group> = groups.iter().filter(is_busy).collect();
        for group in &busy {
            let address = &group.change(plan, 0).address;
            let is_new = |row: usize| {
                let (now, then) = (&group.tracks[row].after, applied.items_at(&group.change(plan, row).address));
                now.as_ref().zip(then).is_none_or(|(now, then)| !now.has_name_of(&then))
            };
            // A block that comes or goes whole is no edit of a list, nor is one that goes from `count` to unrelated keys.
            let repetitions =
                [applied, planned].map(|side| Some(std::mem::discriminant(&side.block(address)?.repetition)));
            let keeps_an_item = group.rows().any(|row| {
                group.tracks[row].to.is_some() && applied.items_at(stored_at(group.change(plan, row))).is_some()
            });
            // Nor is one that a condition may have switched on or off.
            let has_condition = planned
                .block(address)
                .and_then(|block| block.repetition.expression())
                .is_some_and(|expr| matches!(expr.kind, ExprKind::Conditional(_) | ExprKind::Binary(..)));
            let is_empty =
                |side: fn(&Track) -> &Option<AddressItems>| group.tracks.iter().all(|track| side(track).is_none());
            let is_switched = has_condition && (is_empty(|track| &track.before) || is_empty(|track| &track.after));
            if !is_switched && !repetitions.contains(&None) && (repetitions[0] == repetitions[1] || keeps_an_item) {
                story.ask(&group.tracks, &is_new);
            }
            story.follow(plan, group, planned);
        }
        story.blocks = blocks::shifts(&mut story, plan, &busy, applied, planned);
        if !story.is_empty() {
            story.damage = damage(plan, &busy, planned, !story.removed.is_empty() || !story.added.is_empty());
        }
        story
    }

    pub fn is_empty(&self) -> bool {
        let Story { removed, added, edited, reordered, renamed, rebuilt, overwriting, hidden, .. } = self;
        [removed, added, edited, reordered, renamed, rebuilt, overwriting, hidden].iter().all(|names| names.is_empty())
    }

    /// Works out the edit from where the items went. `is_new` rules out an item whose object merely went missing.
    pub(super) fn ask(&mut self, tracks: &[Track], is_new: &dyn Fn(usize) -> bool) {
        let last_items = |side: fn(&Track) -> &Option<AddressItems>| {
            tracks.iter().flat_map(side).filter_map(|held| held.items().last())
        };
        let (old_items, new_items) = (last_items(|track| &track.before), last_items(|track| &track.after));
        if old_items.clone().chain(new_items.clone()).any(|item| item.is_partial) {
            // The instances don't stand for the items one for one, so only the lists themselves can say what was done.
            if let Some((old, new)) = old_items.zip(new_items).next()
                && old.collections.len() == new.collections.len()
            {
                old.collections.iter().zip(&*new.collections).for_each(|(old, new)| self.compare(old, new));
            }
            return;
        }
        let is_nested =
            tracks.iter().any(|track| track.before.iter().chain(&track.after).any(|held| held.levels.len() > 1));
        let names = |side: fn(&Track) -> &Option<AddressItems>| {
            let mut names = Names::default();
            tracks
                .iter()
                .filter(|_| is_nested)
                .flat_map(side)
                .flat_map(AddressItems::items)
                .for_each(|item| _ = names.add(item));
            names
        };
        let (old_names, new_names) = (names(|track| &track.before), names(|track| &track.after));
        let anything_moved = tracks.iter().enumerate().any(|(at, track)| track.to.is_some_and(|to| to != at));
        // Of a chain of items, the outermost that the other side lacks is the one that came or went.
        let odd = |held: &AddressItems, other: &Names| {
            let lacking = held.items().find(|item| !other.seen.contains(&item.name));
            lacking.or(held.levels.last().and_then(|last| last.item.as_ref())).cloned()
        };
        for (at, track) in tracks.iter().enumerate() {
            match (&track.before, track.to.and_then(|to| tracks[to].after.as_ref())) {
                (Some(before), None) => {
                    odd(before, &new_names).inspect(|item| _ = self.removed.add(item));
                }
                (Some(before), Some(after)) if !before.has_name_of(after) => {
                    let mut pairs = before.items().zip(after.items());
                    let pair =
                        pairs.find(|(old, new)| old.name != new.name).filter(|(old, new)| old.key_kind == new.key_kind);
                    if let Some((old, _)) = pair.filter(|(old, _)| old.is_nameless) {
                        self.edited.add(old);
                    } else if let Some((_, new)) = pair.filter(|(old, _)| self.renamed.add(old)) {
                        self.new_names.push(new.label.clone());
                    }
                    self.loses_object_to_new_key |= track.to != Some(at);
                }
                (Some(before), Some(after)) if is_edited(before, after) => {
                    before.items().last().inspect(|old| _ = self.edited.add(old));
                }
                _ => {}
            }
            if let (Some(after), None) = (&track.after, track.from)
                && is_new(at)
            {
                odd(after, &old_names).inspect(|item| _ = self.added.add(item));
            }
        }
        if anything_moved {
            self.find_reordered(tracks);
        }
    }

    /// Works out the edit from two versions of a list.
    fn compare(&mut self, old: &Value, new: &Value) {
        let is_hidden = !(old.deep_marks() | new.deep_marks()).is_empty();
        let Some((old, new)) = old.items().zip(new.items().filter(|_| new.is_wholly_known())) else { return };
        let ListMatch { old_labels, new_labels, places } = ListMatch::new(old, new);
        // With nothing in common, they may well be two different lists.
        if old.len().min(new.len()) > 1 && places.iter().all(Option::is_none) {
            return;
        }
        let add = |names: &mut Names, label: &str| _ = names.add_named(&label.into(), &shown(&label.into(), is_hidden));
        for (at, place) in places.iter().enumerate() {
            match place {
                None => add(&mut self.removed, &old_labels[at]),
                Some(place) if old[at] != new[*place] => add(&mut self.edited, &old_labels[at]),
                Some(_) => {}
            }
        }
        let kept: BTreeSet<usize> = places.into_iter().flatten().collect();
        (0..new.len()).filter(|at| !kept.contains(at)).for_each(|at| add(&mut self.added, &new_labels[at]));
    }

    /// The fewest items whose moving explains the new order.
    fn find_reordered(&mut self, tracks: &[Track]) {
        let is_counted =
            |held: &Option<AddressItems>| held.as_ref().is_some_and(|held| held.has_key_kind(KeyKind::Index));
        let stays = |from: &usize| {
            tracks[*from].to.is_some_and(|to| is_counted(&tracks[to].after)) && is_counted(&tracks[*from].before)
        };
        let old: Vec<usize> = (0..tracks.len()).filter(stays).collect();
        let ranks = tracks.iter().filter_map(|track| old.binary_search(&track.from?).ok());
        let mut is_in_order = vec![false; old.len()];
        let in_order = common_subsequence(&(0..old.len()).collect::<Vec<_>>(), &ranks.collect::<Vec<_>>());
        in_order.into_iter().for_each(|(rank, _)| is_in_order[rank] = true);
        for (from, _) in old.into_iter().zip(is_in_order).filter(|(_, is_in_order)| !is_in_order) {
            let pair = tracks[from].before.as_ref().zip(tracks[from].to.and_then(|to| tracks[to].after.as_ref()));
            if let Some((item, ..)) = pair.and_then(|(before, after)| step_between(before, after)) {
                self.reordered.add(item);
            }
        }
    }

    /// Sorts the items that changed place by what becomes of them.
    fn follow(&mut self, plan: &Plan, group: &Group, planned: Side) {
        let block = planned.block(&group.change(plan, 0).address);
        let shifts = || group.rows().filter_map(|row| Some((group.shifted_from(row)?, row)));
        let is_hiding = block.is_some_and(ignores_changes)
            && shifts().any(|(_, row)| group.change(plan, row).action == Action::NoOp);
        let has_cause = block.map(is_due_to_move);
        for (from, row) in shifts() {
            let (source, change) = (group.change(plan, from), group.change(plan, row));
            let (before, after) = (group.tracks[from].before.as_ref(), group.tracks[row].after.as_ref());
            let Some((item, old_key, new_key)) =
                before.zip(after).and_then(|(before, after)| step_between(before, after))
            else {
                continue;
            };
            match change.action {
                Action::NoOp if is_hiding => self.hidden.add(item),
                Action::NoOp => continue,
                Action::Create if is_hiding => self.made_twice.add(item),
                Action::Update => {
                    self.overwritten =
                        self.overwritten.take().or_else(|| group.tracks[row].before.as_ref().map(AddressItems::label));
                    self.overwriting.add(item)
                }
                _ => {
                    self.has_other_cause |= has_cause.as_ref().is_some_and(|is_due| !is_due(source, change));
                    self.rebuilt.add(item)
                }
            };
            if is_hiding && source.action == Action::Delete {
                self.wrongly_destroyed.add(item);
            }
            let direction = direction(old_key, new_key);
            self.direction =
                Some(self.direction.filter(|known| *known != direction).map_or(direction, |_| Direction::Both));
            self.is_keyed_by_position |= item.key_kind == KeyKind::PositionalKey && direction != Direction::OtherKeys;
            self.is_contained = false;
        }
        let is_asked = |row: usize| {
            let Track { before, after, to, .. } = &group.tracks[row];
            let is_same = |(before, after): (&AddressItems, &AddressItems)| {
                before.has_name_of(after) && !is_edited(before, after)
            };
            let source =
                group.tracks[row].from.filter(|from| *from != row).and_then(|from| group.tracks[from].before.as_ref());
            let is_edited_and_shifted = source.zip(after.as_ref()).is_some_and(|(old, new)| old.has_name_of(new));
            (before.is_some() || after.is_some())
                && !is_edited_and_shifted
                && !(*to == Some(row) && before.as_ref().zip(after.as_ref()).is_some_and(is_same))
        };
        self.is_contained &= group.rows().all(|row| group.change(plan, row).action == Action::NoOp || is_asked(row));
    }
}

/// Only the innermost item counts, since an outer one holds the inner list. An element that holds its own position
/// differs in every place, and one that holds an id differs once its object is replaced: neither is an edit.
pub(super) fn is_edited(before: &AddressItems, after: &AddressItems) -> bool {
    before.items().last().zip(after.items().last()).is_some_and(|(old, new)| {
        let is_known = new.is_named_by_attributes || new.element.is_wholly_known();
        old.content != new.content && is_known && old.key_kind == new.key_kind && old.key_kind != KeyKind::PositionalKey
    })
}

/// The item at the first key that differs, with both keys.
fn step_between<'a>(before: &'a AddressItems, after: &'a AddressItems) -> Option<(&'a Item, &'a Key, &'a Key)> {
    let (old, new) = before.levels.iter().zip(&after.levels).find(|(old, new)| old.key != new.key)?;
    Some((new.item.as_deref()?, &old.key, &new.key))
}

fn direction(old: &Key, new: &Key) -> Direction {
    let number = |key: &str| key.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse::<usize>().ok());
    let is_up = match (old, new) {
        (Key::Index(old), Key::Index(new)) => new < old,
        (Key::Name(old), Key::Name(new)) => match number(old).zip(number(new)) {
            Some((old, new)) => new < old,
            None => return Direction::OtherKeys,
        },
        _ => return Direction::OtherKeys,
    };
    if is_up { Direction::Up } else { Direction::Down }
}
