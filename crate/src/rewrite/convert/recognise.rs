//! Tells from the state alone which item each index holds. The edited list can't say, since its items have shifted.
//!
//! A probe plans the converted blocks without `moved` blocks, with all that depends on a position left unknown. What is
//! still known of each new object is its item's doing, and is looked for among the stored objects.

use std::collections::{BTreeMap, BTreeSet};

use super::slots::Keyed;
use crate::address::{InstanceAddress, Key, Mode};
use crate::base::Str;
use crate::explain::label::plain_text;
use crate::plan::{Action, Plan};
use crate::state::State;
use crate::value::{Data, Value};

/// The known values of one instance's objects, by where they are in them.
type Traits = BTreeMap<String, String>;

pub struct Recognised {
    /// By site and key, the index.
    pub stored: Vec<BTreeMap<Str, usize>>,
    /// Some objects were alike in all that the probe knew, and were paired off in order.
    pub is_by_order: bool,
    /// And there were more or fewer of them than keys, so another pairing would keep other objects.
    pub is_arbitrary: bool,
}

/// None if the state leaves it in doubt.
pub fn recognise(keyed: &Keyed, state: &State, probe: &Plan) -> Option<Recognised> {
    let stored = state.objects.iter().map(|(address, object)| (address, &object.value));
    let created = probe.changes.iter().filter(|change| change.action == Action::Create);
    let old = traits(keyed, stored);
    let new = traits(keyed, created.map(|change| (&change.address, &change.after)));
    let mut recognised = Recognised { stored: Vec::new(), is_by_order: false, is_arbitrary: false };
    for ((slots, old), mut new) in keyed.slots.iter().zip(old).zip(new) {
        let index = |(key, traits)| if let Key::Index(index) = key { Some((index, traits)) } else { None };
        let named = |key: &Str| Some((key.clone(), new.remove(&Key::Name(key.clone()))?));
        let old: Vec<_> = old.into_iter().filter_map(index).collect();
        let new: Vec<_> = slots.keys.iter().filter_map(named).collect();
        let stored = pair_off(&old, &new, &mut recognised)?;
        // Where a new object shows nothing of its key, it may be a stored one of which only a setting was edited.
        let is_nameless = |(key, traits): &(Str, Traits)| {
            !keyed.keying.words(key).iter().all(|word| traits.values().any(|text| spells(text, word)))
        };
        if stored.len() < old.len() && new.iter().filter(|(key, _)| !stored.contains_key(key)).any(is_nameless) {
            return None;
        }
        recognised.stored.push(stored);
    }
    Some(recognised)
}

/// Whether `word` stands in `text` with no letter next to it, in any case.
fn spells(text: &str, word: &str) -> bool {
    let text = text.to_lowercase();
    let stands_alone = |(at, found): (usize, &str)| {
        !text[..at].ends_with(char::is_alphabetic) && !text[at + found.len()..].starts_with(char::is_alphabetic)
    };
    text.match_indices(&word.to_lowercase()).any(stands_alone)
}

/// By site and instance key.
fn traits<'a>(
    keyed: &Keyed,
    objects: impl Iterator<Item = (&'a InstanceAddress, &'a Value)>,
) -> Vec<BTreeMap<Key, Traits>> {
    let mut all = vec![BTreeMap::<Key, Traits>::new(); keyed.slots.len()];
    for (address, value) in objects.filter(|(address, _)| address.resource().mode == Mode::Managed) {
        if let Some((site, member, key)) = keyed.family.locate(address) {
            // Inside a counted module, the rest of the address tells its objects apart.
            let outer = keyed.family.members[member].endpoint(&keyed.family.sites[site].address, key.clone());
            let place = format!("{member}{}", address.to_string().get(outer.to_string().len()..).unwrap_or_default());
            gather(value, place, all[site].entry(key.clone()).or_default());
        }
    }
    all
}

fn gather(value: &Value, place: String, traits: &mut Traits) {
    if value.size().is_some() && !matches!(value.data(), Data::Set(_)) {
        for (step, child) in value.children() {
            gather(child, format!("{place}.{}", plain_text(&step.to_value())), traits);
        }
    } else if value.is_wholly_known() && !value.is_null() {
        traits.insert(place, plain_text(value));
    }
}

fn pair_off(
    old: &[(usize, Traits)],
    new: &[(Str, Traits)],
    recognised: &mut Recognised,
) -> Option<BTreeMap<Str, usize>> {
    let (old_traits, new_traits) = (old.iter().map(|(_, traits)| traits), new.iter().map(|(_, traits)| traits));
    let places: BTreeSet<&String> = new_traits.clone().flat_map(Traits::keys).collect();
    let shows_key =
        |place: &String| new.iter().any(|(key, traits)| traits.get(place).is_some_and(|text| text.contains(&**key)));
    let is_telling = |place: &&String| {
        let [old, new]: [BTreeSet<_>; 2] = [
            old_traits.clone().filter_map(|traits| traits.get(*place)).collect(),
            new_traits.clone().filter_map(|traits| traits.get(*place)).collect(),
        ];
        old.len() > 1 || (old.len() == 1 && (new.len() > 1 || shows_key(place)))
    };
    let places: Vec<&String> = places.into_iter().filter(is_telling).collect();
    let signature = |traits: &Traits| places.iter().map(|place| traits.get(*place).cloned()).collect::<Vec<_>>();
    let mut alike: BTreeMap<_, (Vec<usize>, Vec<&Str>)> = BTreeMap::new();
    old.iter().for_each(|(index, traits)| alike.entry(signature(traits)).or_default().0.push(*index));
    new.iter().for_each(|(key, traits)| alike.entry(signature(traits)).or_default().1.push(key));

    let mut stored = BTreeMap::new();
    for (indexes, keys) in alike.values().filter(|(indexes, keys)| !indexes.is_empty() && !keys.is_empty()) {
        recognised.is_by_order |= indexes.len() + keys.len() > 2;
        recognised.is_arbitrary |= indexes.len() != keys.len();
        stored.extend(keys.iter().map(|key| (*key).clone()).zip(indexes.iter().copied()));
    }
    // An object that is left over, yet has something of a new key that no other object has, may well be that key's.
    let unmatched = |is_old: bool| {
        alike.iter().filter(move |(_, (indexes, keys))| if is_old { keys.is_empty() } else { indexes.is_empty() })
    };
    let is_unique = |at: usize, value: &Option<String>| {
        value.is_some() && old_traits.clone().filter(|traits| traits.get(places[at]) == value.as_ref()).count() == 1
    };
    let is_doubtful = unmatched(true).any(|(old, _)| {
        unmatched(false).any(|(new, _)| (0..places.len()).any(|at| old[at] == new[at] && is_unique(at, &old[at])))
    });
    let is_unrelated = stored.is_empty() && old.len() > 1 && !new.is_empty();
    (!is_doubtful && !is_unrelated).then_some(stored)
}
