//! From `count` to `for_each`. A conversion is offered only once its plan shows that it spares what stays.

mod code;
mod family;
mod keying;
mod references;
mod slots;

use super::Situation;
use super::patch::Repair;
use super::rename::{Rename, renames};
use crate::address::Key;
use crate::base::{Message, Str};
use crate::msg;
use crate::plan::{Action, Change, Plan, Reason};
use crate::value::PathStep;
use family::{Family, families};
use keying::KeyFrom;
use references::Lookups;
use slots::{Evidence, Keyed};

pub struct Conversion {
    pub repair: Repair,
    /// The blocks that now use `for_each`.
    pub blocks: Vec<String>,
    /// For a list of objects: the attribute that is the key, and all that could be.
    pub key: Option<Str>,
    pub keys: Vec<Str>,
}

/// One address for each list that blocks count over, those that the plan harms most first.
pub fn counted_blocks(situation: &Situation) -> Vec<String> {
    let harmed = || situation.plan.changes.iter().filter(|change| is_harmed(change));
    let harm = |family: &Family| harmed().filter(|change| family.locate(&change.address).is_some()).count();
    let mut ranked: Vec<_> =
        families(situation.evaluation).iter().map(|each| ((each.list.is_some(), harm(each)), each.address())).collect();
    ranked.sort_by_key(|entry| std::cmp::Reverse(entry.0));
    ranked.into_iter().map(|(_, address)| address).collect()
}

fn is_harmed(change: &Change) -> bool {
    change.action == Action::Update || change.action.destroys()
}

/// Converts the block at `address` and those that count with it; or says what stands in the way.
pub fn convert(situation: &Situation, address: &str, key: Option<&str>) -> Result<Conversion, Message> {
    let all = families(situation.evaluation);
    let holds = |family: &&Family| {
        family.sites.iter().any(|site| {
            family.members.iter().any(|each| each.endpoint(&site.address, Key::None).to_string() == address)
        })
    };
    let asked = all.iter().find(holds).ok_or_else(|| msg!("`{address}` does not use `count`.", address))?;
    let is_within = |rename: &Rename| {
        let mut created = situation.plan.changes.iter().map(|change| &change.address);
        created.any(|address| rename.to.contains(address) && asked.locate(address).is_some())
    };
    let has_objects = situation.plan.prior.objects.keys().any(|address| asked.locate(address).is_some());
    if !has_objects && let Some(Rename { from, to }) = renames(situation.plan).into_iter().find(is_within) {
        return Err(msg!(
            "`{from}` seems to be renamed to `{to}`. Add its `moved` block first, or its objects are destroyed.",
            from,
            to
        ));
    }
    let attempt = |evidence| convert_with_followers(situation, &all, asked, key, evidence);
    attempt(Evidence::AppliedList).or_else(|obstacle| match situation.applied {
        Some(_) => attempt(Evidence::StoredValues).map_err(|_| obstacle),
        None => Err(obstacle),
    })
}

/// Takes in other counted blocks for as long as the plan shows that they still shift.
fn convert_with_followers<'a>(
    situation: &Situation,
    all: &'a [Family<'a>],
    asked: &'a Family<'a>,
    key: Option<&str>,
    evidence: Evidence,
) -> Result<Conversion, Message> {
    let mut chosen = vec![Keyed::new(situation, asked, key, evidence)?];
    loop {
        let repair = gentlest(situation, &chosen)?;
        let Some(lost) = repair.plan.changes.iter().find(|change| is_collateral(situation, &chosen, change)) else {
            let Keyed { keying, .. } = &chosen[0];
            let key = if let KeyFrom::Attribute(name) = &keying.from { Some(name.clone()) } else { None };
            let addresses = |family: &'a Family| {
                family.members.iter().map(|each| each.endpoint(&family.sites[0].address, Key::None).to_string())
            };
            let blocks = chosen.iter().flat_map(|keyed| addresses(keyed.family)).collect::<Vec<_>>();
            return Ok(Conversion { repair, blocks, key, keys: keying.choices.clone() });
        };
        let is_new = |family: &&Family| !chosen.iter().any(|keyed| std::ptr::eq(keyed.family, *family));
        let next =
            all.iter().filter(is_new).find(|family| family.list.is_some() && family.locate(&lost.address).is_some());
        let next = next.ok_or_else(|| still_lost(lost))?;
        chosen.push(Keyed::new(situation, next, key, evidence).map_err(|reason| still_lost(lost).then(reason))?);
    }
}

/// Of the ways to read a second list by index, the first that changes least.
fn gentlest(situation: &Situation, chosen: &[Keyed]) -> Result<Repair, Message> {
    let cost = |plan: &Plan| {
        let count = |test: fn(Action) -> bool| plan.changes.iter().filter(|change| test(change.action)).count();
        (count(Action::is_replace), count(|action| action == Action::Update))
    };
    let mut patch = code::patch(situation, chosen, Lookups::Kept);
    let mut best = patch.as_ref().map_err(Message::clone).and_then(|patch| patch.planned(situation));
    for lookups in [Lookups::Parallel, Lookups::AllParallel] {
        let least = best.as_ref().map_or((usize::MAX, 0), |repair| cost(&repair.plan));
        if least == (0, 0) {
            break;
        }
        let last = std::mem::replace(&mut patch, code::patch(situation, chosen, lookups));
        if let (Ok(patch), true) = (&patch, patch != last)
            && let Ok(repair) = patch.planned(situation)
            && cost(&repair.plan) < least
        {
            best = Ok(repair);
        }
    }
    best
}

/// Whether an object is lost that the user did not remove, taint or ask to replace.
fn is_collateral(situation: &Situation, chosen: &[Keyed], change: &Change) -> bool {
    if change.action != Action::Delete {
        let is_asked = matches!(change.reason, Some(Reason::ReplaceByRequest | Reason::ReplaceBecauseTainted));
        return change.action.is_replace() && !is_asked;
    }
    let is_removed = |keyed: &Keyed| match keyed.family.locate(&change.address) {
        Some((site, _, Key::Name(key))) => !keyed.slots[site].listed.contains(key),
        Some((site, _, Key::Index(index))) => !keyed.slots[site].stored.values().any(|stored| stored == index),
        _ => false,
    };
    // Such as the instances of a deleted block, or of one that is switched off.
    let old = change.previous_address.as_ref().unwrap_or(&change.address);
    let goes_anyway = situation.plan.change(old).is_some_and(|before| before.action == Action::Delete);
    !chosen.iter().any(is_removed) && !goes_anyway
}

pub(super) fn still_lost(change: &Change) -> Message {
    let address = &change.address;
    match change.replace_paths.first().and_then(|path| path.first()) {
        _ if change.action == Action::Delete => msg!("`{address}` would still be destroyed.", address),
        Some(PathStep::Key(name)) => {
            msg!("`{address}` would still be replaced, because its `{name}` changes.", address, name)
        }
        _ => msg!("`{address}` would still be replaced.", address),
    }
}
