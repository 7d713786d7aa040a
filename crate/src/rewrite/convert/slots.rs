//! Which index of the state holds which item. The edited list can't say: its items have shifted.

use std::collections::{BTreeMap, BTreeSet};

use super::family::{Family, families, operand_code};
use super::keying::{self, Keying};
use crate::address::Key;
use crate::base::{Diagnostics, Message, Str};
use crate::engine::Evaluation;
use crate::msg;
use crate::rewrite::Situation;
use crate::rewrite::list::plain_text;
use crate::state::State;
use crate::value::Value;

/// A longer text is no name.
const NAME_BYTES: usize = 128;

/// A family in one instance of its module.
pub struct Slots {
    /// In the order of the list now.
    pub keys: Vec<Str>,
    pub listed: BTreeSet<Str>,
    /// By key, the index in the state; removed items too.
    pub stored: BTreeMap<Str, usize>,
}

/// A family with all that is needed to rewrite it.
pub struct Keyed<'a> {
    pub family: &'a Family<'a>,
    pub keying: Keying,
    /// By site.
    pub slots: Vec<Slots>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    /// The list as it was applied.
    AppliedList,
    /// The names that the stored objects hold, for a state that was imported or rearranged.
    StoredValues,
}

impl<'a> Keyed<'a> {
    pub fn new(
        situation: &Situation,
        family: &'a Family<'a>,
        key: Option<&str>,
        evidence: Evidence,
    ) -> Result<Self, Message> {
        let address = family.address();
        let Some(list) = &family.list else {
            return Err(msg!(
                "The `count` of `{address}` does not come from a list, so there is nothing to take keys from. Write the items as a list, and count it with `length()`.",
                address
            ));
        };
        let code = operand_code(&situation.evaluation.config().sources, list);
        let evaluate = |site| situation.evaluation.evaluate(site, None, list, &mut Diagnostics::default());
        let now: Vec<Value> = family.sites.iter().copied().map(evaluate).collect();
        if now.iter().any(Value::is_sensitive) {
            return Err(keying::sensitive(&code));
        }
        if !now.iter().all(Value::is_known) {
            return Err(keying::unknown(&code));
        }
        let before = situation.applied.map(|applied| applied_lists(applied, family)).unwrap_or_default();
        let keying = Keying::choose(code, &now.iter().chain(before.iter().flatten()).collect::<Vec<_>>(), key)?;
        let objects = stored_objects(&situation.plan.prior, family);
        let mut slots = Vec::new();
        for (site, objects) in objects.iter().enumerate() {
            let keys = keying.keys(&now[site])?;
            let applied = before.get(site).and_then(Option::as_ref).map(|list| keying.keys(list)).transpose()?;
            let is_stored = |(_, index): &(Str, usize)| objects.contains_key(index);
            let mut stored: BTreeMap<Str, usize> =
                applied.iter().flatten().cloned().zip(0..).filter(is_stored).collect();
            if evidence == Evidence::StoredValues || applied.is_none() {
                let named = named_in(objects, &keys);
                let loses_one = keys.iter().any(|key| stored.contains_key(key) && !named.contains_key(key));
                if loses_one || (named.is_empty() && !objects.is_empty() && !keys.is_empty()) {
                    return Err(msg!(
                        "The state does not show which item each instance of `{address}` holds. Apply, then convert.",
                        address
                    ));
                }
                stored = named;
            }
            slots.push(Slots { listed: keys.iter().cloned().collect(), keys, stored });
        }
        Ok(Keyed { family, keying, slots })
    }

    /// The number that `count.index` keeps for each key. New items get numbers that were never in use.
    pub fn positions(&self) -> Result<Vec<(Str, Value)>, Message> {
        let mut positions: BTreeMap<Str, usize> = BTreeMap::new();
        for (key, index) in self.slots.iter().flat_map(|slots| &slots.stored) {
            if positions.insert(key.clone(), *index).is_some_and(|other| other != *index) {
                return Err(msg!(
                    "`{address}` uses `count.index` as a value, and `{key}` has another index in another instance of its module. Add the number to each item first.",
                    address = self.family.address(),
                    key
                ));
            }
        }
        let mut free = positions.values().max().map_or(0, |last| last + 1);
        for key in self.slots.iter().flat_map(|slots| &slots.keys) {
            if !positions.contains_key(key) {
                positions.insert(key.clone(), free);
                free += 1;
            }
        }
        let mut positions = positions.into_iter().collect::<Vec<_>>();
        positions.sort_by_key(|left| left.1);
        Ok(positions.into_iter().map(|(key, index)| (key, Value::number(index))).collect())
    }

    /// The key for a literal index: that of the object which it has meant so far, if that stays.
    pub fn pinned(&self, index: usize) -> Option<&Str> {
        let [slots] = &self.slots[..] else { return None };
        slots.keys.iter().find(|key| slots.stored.get(*key) == Some(&index)).or(slots.keys.get(index))
    }
}

/// By site. The list may have been written differently then.
fn applied_lists(applied: &Evaluation, family: &Family) -> Vec<Option<Value>> {
    let is_same = |old: &Family| {
        old.module.folder == family.module.folder
            && old.members.iter().any(|old| old.subject == family.members[0].subject)
    };
    let list = families(applied).into_iter().find(is_same).and_then(|old| old.list).or(family.list.clone());
    let value = |site| {
        let value = applied.evaluate(applied.module_at(site)?, None, list.as_ref()?, &mut Diagnostics::default());
        value.size().map(|_| value)
    };
    family.sites.iter().map(|site| value(&site.address)).collect()
}

/// By site and index, the objects of all members.
fn stored_objects<'a>(state: &'a State, family: &Family) -> Vec<BTreeMap<usize, Vec<&'a Value>>> {
    let mut objects: Vec<BTreeMap<usize, Vec<&Value>>> = vec![BTreeMap::new(); family.sites.len()];
    for (address, object) in &state.objects {
        if let Some((site, _, Key::Index(index))) = family.locate(address) {
            objects[site].entry(*index).or_default().push(&object.value);
        }
    }
    objects
}

/// Gives each key the index whose objects name it most plainly, alone or as words of a longer name.
fn named_in(objects: &BTreeMap<usize, Vec<&Value>>, keys: &[Str]) -> BTreeMap<Str, usize> {
    // The length of the text that names it, and the index, unless two do equally well.
    let mut best: BTreeMap<&str, (usize, Option<usize>)> =
        keys.iter().map(|key| (&**key, (usize::MAX, None))).collect();
    for (index, values) in objects {
        let mut texts = Vec::new();
        values.iter().for_each(|value| gather_texts(value, &mut texts));
        for text in texts.iter().filter(|text| text.len() <= NAME_BYTES) {
            let breaks = text.match_indices(|sign: char| !sign.is_alphanumeric()).collect::<Vec<_>>();
            for start in [0].into_iter().chain(breaks.iter().map(|(at, sign)| at + sign.len())) {
                for end in breaks.iter().map(|(at, _)| *at).chain([text.len()]).filter(|end| *end > start) {
                    match best.get_mut(&text[start..end]) {
                        Some(found) if text.len() < found.0 => *found = (text.len(), Some(*index)),
                        Some(found) if text.len() == found.0 && found.1 != Some(*index) => found.1 = None,
                        _ => {}
                    }
                }
            }
        }
    }
    // An index that two keys claim, as `web` and `web-2` may, goes to the longer.
    let mut owners: BTreeMap<usize, &str> = BTreeMap::new();
    for (key, index) in best.into_iter().filter_map(|(key, (_, index))| Some((key, index?))) {
        let owner = owners.entry(index).or_insert_with(|| key);
        *owner = if key.len() > owner.len() { key } else { owner };
    }
    owners.into_iter().map(|(index, key)| (key.into(), index)).collect()
}

fn gather_texts(value: &Value, texts: &mut Vec<String>) {
    if value.as_str().is_some() || value.as_number().is_some() {
        texts.push(plain_text(value));
    }
    value.children().for_each(|(_, child)| gather_texts(child, texts));
}
