//! A list that feeds a `dynamic` block: the nested blocks shift while the resource stays.

use super::item::Item;
use super::reader::{Reader, ScopedExpr};
use super::track::link;
use super::{AddressItems, Group, KeyKind, Level, Names, Side, Story, Track};
use crate::address::{InstanceAddress, Key};
use crate::base::Str;
use crate::plan::{Action, Change, Plan};
use crate::schema::{BlockSchema, Dynamic, Nesting, kind_of};
use crate::syntax::Body;
use crate::value::Type;

/// The instances of a block mostly tell the same tale, so only the first few are looked at.
const MOST_INSTANCES: usize = 20;
const MOST_SHIFTS: usize = 5;

#[derive(Debug)]
pub struct BlockShift {
    pub address: InstanceAddress,
    /// The nested block's type.
    pub kind: Str,
    /// Whether the provider tells these blocks apart by position. Otherwise they form a set.
    pub is_ordered: bool,
    /// The items whose place changed.
    pub moved: Names,
}

/// Also adds the edit behind each shift to `story`.
pub(super) fn shifts(story: &mut Story, plan: &Plan, busy: &[&Group], applied: Side, planned: Side) -> Vec<BlockShift> {
    let readers = [applied, planned].map(|side| (side, Reader::new(side.evaluation)));
    let mut found = Vec::new();
    for group in busy {
        let updates = group.rows().filter(|row| group.shifted_from(*row).is_none()).map(|row| group.change(plan, row));
        for change in updates.filter(|change| change.action == Action::Update).take(MOST_INSTANCES) {
            let Some(block) = planned.block(&change.address).filter(|_| found.len() < MOST_SHIFTS) else { break };
            let known = found.len();
            for (path, _) in dynamics(&block.body) {
                let Some(is_ordered) = is_ordered(&change.schema.block, &path) else { continue };
                let Some(tracks) = tracks(change, &path, &readers) else { continue };
                let mut moved = Names::default();
                let is_moved = |(at, track): &(usize, &Track)| track.from.is_some_and(|from| from != *at);
                let held = tracks.iter().enumerate().filter(is_moved).flat_map(|(_, track)| &track.after);
                held.flat_map(AddressItems::items).for_each(|item| _ = moved.add(item));
                if change.before.get(path[0]) != change.after.get(path[0]) {
                    story.ask(&tracks, &|_| true);
                    let shift = BlockShift {
                        address: change.address.clone(),
                        kind: path[path.len() - 1].clone(),
                        is_ordered,
                        moved,
                    };
                    found.extend(Some(shift).filter(|shift| !shift.moved.is_empty()));
                }
            }
            if found.len() > known {
                break;
            }
        }
    }
    found
}

/// The outermost `dynamic` blocks, each with the types of block that lead to it.
fn dynamics(body: &Body) -> Vec<(Vec<&Str>, Dynamic<'_>)> {
    let mut found = Vec::new();
    for block in &body.blocks {
        let inner = Dynamic::of(block).map_or_else(|| dynamics(&block.body), |dynamic| vec![(Vec::new(), dynamic)]);
        found.extend(inner.into_iter().map(|(path, dynamic)| ([vec![&kind_of(block).text], path].concat(), dynamic)));
    }
    found
}

fn is_ordered(schema: &BlockSchema, path: &[&Str]) -> Option<bool> {
    match (schema.nested(path[0]), &path[1..]) {
        (Some(nested), []) => Some(nested.nesting == Nesting::List),
        (Some(nested), rest) => is_ordered(&nested.block, rest),
        (None, _) => matches!(schema.attribute(path[0])?.ty, Type::Set(_)).then_some(false),
    }
}

/// A track for each generated block, by position.
fn tracks(change: &Change, path: &[&Str], [applied, planned]: &[(Side, Reader); 2]) -> Option<Vec<Track>> {
    let items = |(side, reader): &(Side, Reader), address: &InstanceAddress| {
        let module = side.evaluation.module_at(address.module())?;
        let (_, dynamic) = dynamics(&side.block(address)?.body).into_iter().find(|(other, _)| other == path)?;
        let each = module.instance(address.resource(), &address.key);
        let collection = reader.value(ScopedExpr { module, each, expr: dynamic.for_each? })?;
        Item::all_of(&collection, KeyKind::Index).into_iter().collect::<Option<Vec<_>>>()
    };
    let old = items(applied, super::stored_at(change))?;
    let new = items(planned, &change.address)?;
    let track = |at: usize| {
        let [before, after] = [&old, &new]
            .map(|items| AddressItems::new(vec![Level { key: Key::Index(at), item: items.get(at).cloned() }]));
        Track { before, after, ..Track::default() }
    };
    let mut tracks: Vec<Track> = (0..old.len().max(new.len())).map(track).collect();
    link(&mut tracks);
    Some(tracks)
}
