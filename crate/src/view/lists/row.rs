//! A list, or several that are edited together, beside what was applied of it.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use crate::config::is_from_elsewhere;
use crate::explain::label::{ListMatch, plain_text};
use crate::rewrite::{ListFinder, ListGroup, Pairing, WrittenList, list_groups};
use crate::view::{Run, Session};

pub struct Row {
    pub group: ListGroup,
    /// The one whose items are shown, now and as it was applied.
    pub leader: Rc<WrittenList>,
    pub applied: Option<Rc<WrittenList>>,
}

impl Run {
    pub(super) fn can_read_lists(&self) -> bool {
        self.config.is_some() && !self.diagnostics.iter().any(|diagnostic| diagnostic.syntax)
    }

    pub(super) fn list_groups(&self) -> &[ListGroup] {
        self.lists.get_or_init(|| {
            let mut groups = list_groups(&ListFinder::new(&self.planned), Pairing::SameLength);
            let is_out_of_reach =
                |list: &Rc<WrittenList>| list.is_derived || list.path().is_some_and(is_from_elsewhere);
            groups.retain(|group| !group.lists.iter().any(is_out_of_reach));
            // A module's defaults for blocks that are switched off would crowd out the user's own lists.
            groups.retain(|group| group.is_repeated_over || !group.lists.iter().all(|list| list.is_module_default));
            groups
        })
    }

    pub(super) fn list_named(&self, name: &str) -> Option<&Rc<WrittenList>> {
        self.list_groups().iter().flat_map(|group| &group.lists).find(|list| list.name == name)
    }
}

impl Session {
    pub(super) fn rows(&self, run: &Run) -> Vec<Row> {
        let applied = self.base().run.as_ref();
        let row = |group: ListGroup| {
            let leader = group.leader().clone();
            let applied =
                applied.and_then(|applied| applied.list_named(&leader.name)).filter(|list| !list.is_sensitive);
            Row { applied: applied.cloned(), leader, group }
        };
        regrouped(run.list_groups(), applied.map_or(&[], Run::list_groups)).into_iter().map(row).collect()
    }

    pub(super) fn row(&self, name: &str) -> Option<Row> {
        self.rows(self.latest()).into_iter().find(|row| row.group.holds(name) && !row.leader.is_sensitive)
    }
}

/// An edit can make two lists equally long by chance, or too short to show that they belong together. So those that
/// were applied keep the grouping that they had then.
fn regrouped(now: &[ListGroup], applied: &[ListGroup]) -> Vec<ListGroup> {
    let place = |groups: &[ListGroup], list: &WrittenList| groups.iter().position(|group| group.holds(&list.name));
    let belong_together = |one: &WrittenList, other: &WrittenList| {
        let is_together_now = place(now, one) == place(now, other);
        match place(applied, one).zip(place(applied, other)) {
            Some((first, second)) => first == second && (is_together_now || one.size() == other.size()),
            None => is_together_now,
        }
    };
    let mut groups: Vec<ListGroup> = Vec::new();
    for (group, list) in now.iter().flat_map(|group| group.lists.iter().map(move |list| (group, list))) {
        match groups.iter_mut().find(|known| belong_together(&known.lists[0], list)) {
            Some(known) => known.lists.push(list.clone()),
            None => groups.push(ListGroup { lists: vec![list.clone()], ..group.clone() }),
        }
    }
    groups
}

impl Row {
    pub fn matched(&self) -> ListMatch {
        ListMatch::new(self.applied.as_ref().map_or(&[], |applied| &applied.values), &self.leader.values)
    }
}

/// For each item, a name that stays with it wherever it moves: its whole value, and which of its equals it is.
pub fn item_ids(list: &WrittenList) -> Vec<String> {
    let mut seen: HashMap<u64, usize> = HashMap::new();
    let id = |value| {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(plain_text(value));
        format!("{hash:x}-{}", seen.entry(hash).and_modify(|count| *count += 1).or_default())
    };
    list.values.iter().map(id).collect()
}

/// Where an old item that is gone would go back: after the nearest of those before it that are still there.
pub fn place_to_return_to(matched: &ListMatch, was_at: usize) -> usize {
    matched.places[..was_at].iter().rev().flatten().next().map_or(0, |neighbour| neighbour + 1)
}
