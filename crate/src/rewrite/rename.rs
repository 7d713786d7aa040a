//! A key or a block that was renamed looks to Terraform like one object destroyed and another created.

use std::collections::BTreeMap;

use super::Situation;
use super::convert::harm;
use super::patch::{Patch, Repair};
use super::write::{moved_blocks, path_beside};
use crate::address::{Endpoint, InstanceAddress, Key, ModuleInstance};
use crate::base::{Message, Span};
use crate::msg;
use crate::plan::{Action, Change, Plan, Reason};
use crate::value::Value;

/// Past this many pairs of a destroyed and a created object of one type, only those with the same key are compared.
const PAIRS: usize = 40_000;
/// In one offer.
const RENAMES: usize = 200;

#[derive(Clone, PartialEq)]
pub struct Rename {
    pub from: Endpoint,
    pub to: Endpoint,
}

/// What seems to be renamed, each at the widest address that fits: a module, a block, or one instance.
pub fn renames(plan: &Plan) -> Vec<Rename> {
    let mut by_kind: BTreeMap<&str, [Vec<&Change>; 2]> = BTreeMap::new();
    for change in plan.changes.iter().filter(|change| change.previous_address.is_none()) {
        // A count that shrank is no rename.
        let is_gone = change.action == Action::Delete && change.reason != Some(Reason::DeleteBecauseCountIndex);
        if is_gone || change.action == Action::Create {
            by_kind.entry(&change.address.resource().kind).or_default()[usize::from(!is_gone)].push(change);
        }
    }
    let pairs = by_kind.values().flat_map(|[gone, new]| pair_up(gone, new)).collect::<Vec<_>>();
    let (mut found, mut misfits): (Vec<Rename>, Vec<Rename>) = Default::default();
    for (from, to) in &pairs {
        if found.len() == RENAMES || found.iter().any(|rename| rename.from.contains(from)) {
            continue;
        }
        for rename in widenings(from, to) {
            if !misfits.contains(&rename) && fits(&rename, plan, &pairs) {
                found.push(rename);
                break;
            }
            misfits.push(rename);
        }
    }
    found
}

type Pair<'a> = (&'a InstanceAddress, &'a InstanceAddress);

/// Pairs the objects that are each other's single closest match.
fn pair_up<'a>(gone: &[&'a Change], new: &[&'a Change]) -> Vec<Pair<'a>> {
    if gone.len() * new.len() > PAIRS {
        let mut by_keys: BTreeMap<_, Vec<&InstanceAddress>> = BTreeMap::new();
        new.iter().for_each(|change| {
            by_keys.entry((module_keys(&change.address), &change.address.key)).or_default().push(&change.address)
        });
        let pair = |old: &&'a Change| match &by_keys.get(&(module_keys(&old.address), &old.address.key))?[..] {
            [only] => Some((&old.address, *only)),
            several => Some((&old.address, *several.iter().find(|new| new.resource() == old.address.resource())?)),
        };
        return gone.iter().filter_map(pair).collect();
    }
    let likeness = |old: &Change, new: &Change| {
        let (from, to) = (&old.address, &new.address);
        let shared = [
            from.resource() == to.resource(),
            from.module() == to.module(),
            from.key == to.key,
            module_keys(from) == module_keys(to),
        ];
        (shared_leaves(&old.before, &new.after), shared.into_iter().filter(|same| *same).count())
    };
    let scores: Vec<Vec<_>> = gone.iter().map(|old| new.iter().map(|new| likeness(old, new)).collect()).collect();
    let pair = |(row, old): (usize, &&'a Change)| {
        let column = single_best(&scores[row])?;
        let rivals = scores.iter().map(|scores| scores[column]).collect::<Vec<_>>();
        (single_best(&rivals) == Some(row)).then(|| (&old.address, &new[column].address))
    };
    gone.iter().enumerate().filter_map(pair).collect()
}

fn module_keys(address: &InstanceAddress) -> Vec<&Key> {
    address.module().0.iter().map(|step| &step.key).collect()
}

fn single_best(scores: &[(usize, usize)]) -> Option<usize> {
    let best = scores.iter().max()?;
    let first = scores.iter().position(|score| score == best);
    first.filter(|_| first == scores.iter().rposition(|score| score == best))
}

fn shared_leaves(before: &Value, after: &Value) -> usize {
    match (before.entries(), before.items().zip(after.items())) {
        (Some(entries), _) => entries.iter().filter_map(|(name, old)| Some(shared_leaves(old, after.get(name)?))).sum(),
        (_, Some((old, new))) => old.iter().zip(new).map(|(old, new)| shared_leaves(old, new)).sum(),
        _ => usize::from(!before.is_null() && before.data() == after.data()),
    }
}

/// The moves that would take `from` to `to`, the widest first.
fn widenings(from: &InstanceAddress, to: &InstanceAddress) -> Vec<Rename> {
    let mut found = Vec::new();
    let (old, new) = (&from.module().0, &to.module().0);
    let same_tail = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    if from.resource() == to.resource() && from.key == to.key && same_tail < old.len().min(new.len()) {
        let [mut old, mut new] = [old, new].map(|steps| steps[..steps.len() - same_tail].to_vec());
        let call = |steps: &[_]| Endpoint { module: ModuleInstance(steps.into()), resource: None };
        found.push(Rename { from: call(&old), to: call(&new) });
        if let (Some(old_step), Some(new_step)) = (old.last_mut(), new.last_mut())
            && old_step.key == new_step.key
        {
            (old_step.key, new_step.key) = (Key::None, Key::None);
            found.insert(0, Rename { from: call(&old), to: call(&new) });
        }
    }
    let block = |address: &InstanceAddress, key: &Key| Endpoint {
        module: address.module().clone(),
        resource: Some((address.resource().clone(), key.clone())),
    };
    if from.key == to.key {
        found.push(Rename { from: block(from, &Key::None), to: block(to, &Key::None) });
    }
    found.push(Rename { from: block(from, &from.key), to: block(to, &to.key) });
    found
}

/// Whether all that lies at `from` is going, nothing is at `to` yet, and the pairs agree.
fn fits(rename: &Rename, plan: &Plan, pairs: &[Pair]) -> bool {
    let is_one_object =
        rename.from.resource.is_some() && (*rename.from.key() != Key::None || *rename.to.key() != Key::None);
    let is_free = |change: &Change| match change.action {
        Action::Create | Action::Read => !rename.from.contains(&change.address) || rename.to.contains(&change.address),
        Action::Delete => !rename.to.contains(&change.address) || rename.from.contains(&change.address),
        _ => !rename.from.contains(&change.address) && !rename.to.contains(&change.address),
    };
    let agrees = |(from, to): &Pair| !rename.from.contains(from) || (rename.to.contains(to) && from.key == to.key);
    is_one_object || (plan.changes.iter().all(is_free) && pairs.iter().all(agrees))
}

/// Adds a `moved` block for each rename that saves an object, or says why none does; nothing if none is seen.
pub fn move_renamed(situation: &Situation) -> Option<Result<(Repair, Vec<Rename>), Message>> {
    let renames = renames(situation.plan);
    (!renames.is_empty()).then(|| move_useful(situation, renames))
}

fn move_useful(situation: &Situation, mut renames: Vec<Rename>) -> Result<(Repair, Vec<Rename>), Message> {
    let repair = with_moves(situation, &renames)?;
    let moved = || repair.plan.changes.iter().filter(|change| change.previous_address.is_some());
    let proposed = renames.len();
    let useless =
        msg!("A `moved` block from `{from}` to `{to}` would save nothing.", from = renames[0].from, to = renames[0].to);
    renames.retain(|rename| moved().any(|change| rename.to.contains(&change.address) && !change.action.destroys()));
    match renames.len() {
        0 => Err(moved()
            .find(|change| change.action.destroys())
            .map_or(useless.clone(), |lost| useless.then(harm(lost)))),
        kept if kept == proposed => Ok((repair, renames)),
        _ => Ok((with_moves(situation, &renames)?, renames)),
    }
}

fn with_moves(situation: &Situation, renames: &[Rename]) -> Result<Repair, Message> {
    let (config, mut patch) = (situation.evaluation.config(), Patch::default());
    if let Some(span) = renames.first().and_then(|first| declaration(situation, &first.to)) {
        let moves = renames.iter().map(|rename| (rename.from.clone(), rename.to.clone())).collect::<Vec<_>>();
        patch.append(&config.files, &path_beside(&config.sources, span), &moved_blocks(&moves));
    }
    patch.planned(situation)
}

/// The root module's block that `endpoint` is, or lies in.
fn declaration(situation: &Situation, endpoint: &Endpoint) -> Option<Span> {
    let root = &situation.evaluation.config().root;
    match (endpoint.module.0.first(), &endpoint.resource) {
        (Some(step), _) => root.calls.iter().find(|call| call.name == step.name).map(|call| call.span),
        (None, resource) => root
            .resources
            .iter()
            .find(|block| Some(&block.address) == resource.as_ref().map(|(it, _)| it))
            .map(|block| block.span),
    }
}
