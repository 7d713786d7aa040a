//! A family with its keys, and which index of the state holds which of them.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::KeyChooser;
use super::counts::Axis;
use super::family::Family;
use super::keying::{self, Keying, entries_of};
use crate::address::Key;
use crate::base::{Message, Str};
use crate::config::is_from_elsewhere;
use crate::engine::{Evaluation, ModuleValues};
use crate::explain::shift::Reader;
use crate::msg;
use crate::rewrite::Situation;
use crate::value::{Type, Value, convert};

/// No factor of a count can be larger, since the plan would have refused so many instances.
const LARGEST_RANGE: i64 = crate::base::limits::INSTANCES as i64;

/// A family in one instance of its module.
#[derive(Clone)]
pub struct Slots {
    /// In the order of the list now.
    pub keys: Vec<Str>,
    /// In the order of the list as it was applied, if that is known.
    pub applied: Option<Vec<Str>>,
    /// The keys whose items differ from the applied ones in something else.
    pub edited: BTreeSet<Str>,
    /// The indexes that have objects.
    pub in_state: BTreeSet<usize>,
    /// By key, the index in the state.
    pub stored: BTreeMap<Str, usize>,
}

impl Slots {
    pub fn is_in_applied_order(&self) -> bool {
        match &self.applied {
            Some(applied) => *applied == self.keys,
            None => self.keys.iter().enumerate().all(|(at, key)| self.stored.get(key) == Some(&at)),
        }
    }

    /// Takes each index to hold the key at that place of `order`.
    pub fn assume(&mut self, order: &[Str]) {
        self.stored = order.iter().cloned().zip(0..).filter(|(_, index)| self.in_state.contains(index)).collect();
    }
}

/// A family with all that is needed to rewrite it.
#[derive(Clone)]
pub struct Keyed<'a> {
    pub family: Family<'a>,
    pub keying: Keying,
    /// By site.
    pub slots: Vec<Slots>,
    /// Its objects were too alike to tell which key each holds, which matters only if any then changes.
    pub is_placed_by_order: bool,
}

impl<'a> Keyed<'a> {
    /// `applied` is the family as it was applied, when its list was written differently then.
    pub fn new(
        situation: &Situation,
        chooser: &KeyChooser,
        family: Family<'a>,
        applied: Option<&[Axis]>,
        wanted: Option<&str>,
    ) -> Result<Self, Message> {
        let count = &family.members[0].count.value;
        if family.axes.is_empty() && situation.planned.sources.text(count.span).contains("length(") {
            return Err(msg!(
                "The `count` of `{address}` is worked out from the lengths of lists, so an index does not stand for one item. Put the items in one list, in a local value, and count that with `length()`.",
                address = family.address()
            ));
        }
        if family.axes.is_empty() {
            return Err(msg!(
                "The `count` of `{address}` does not come from a list, so there is nothing to take keys from. Write the items as a list, and count it with `length()`.",
                address = family.address()
            ));
        }
        if is_from_elsewhere(&family.module.folder) {
            return Err(msg!(
                "`{address}` is in a module from elsewhere, so a change to this copy would be lost. Put the module in your own repository first.",
                address = family.address()
            ));
        }
        let now = values_now(situation, &family)?;
        let before = values_before(situation.applied_evaluation(), &family, applied.unwrap_or(&family.axes));
        let factor = |(at, axis)| {
            let values: Vec<Value> =
                now.iter().chain(before.iter().flatten()).map(|axes: &Vec<Value>| Value::clone(&axes[at])).collect();
            chooser.keying(&family, axis, &values, wanted)
        };
        let mut factors = family.axes.iter().enumerate().map(factor).collect::<Result<Vec<_>, _>>()?;
        let now: Vec<Vec<Value>> = now.iter().map(|axes| combinations(axes)).collect();
        let keying = match factors.len() {
            1 => factors.remove(0),
            _ => Keying::of_pairs(factors, &now.iter().map(Vec::as_slice).collect::<Vec<_>>()),
        };
        let mut slots = Vec::new();
        for (entries, before) in now.iter().zip(before) {
            let (keys, before) = (keying.keys(entries)?, before.map(|axes| combinations(&axes)));
            let applied = before.as_ref().map(|entries| keying.keys(entries)).transpose()?;
            let old: BTreeMap<&Str, &Value> = applied.iter().flatten().zip(before.iter().flatten()).collect();
            let is_edited = |(key, entry): &(&Str, &Value)| old.get(key).is_some_and(|old| old.data() != entry.data());
            let edited = keys.iter().zip(entries).filter(is_edited).map(|(key, _)| key.clone()).collect();
            slots.push(Slots { keys, applied, edited, in_state: BTreeSet::new(), stored: BTreeMap::new() });
        }
        for address in situation
            .plan
            .prior
            .objects
            .keys()
            .filter(|address| address.resource().mode == crate::address::Mode::Managed)
        {
            if let Some((site, _, Key::Index(index))) = family.locate(address) {
                slots[site].in_state.insert(*index);
            }
        }
        Ok(Keyed { family, keying, slots, is_placed_by_order: false })
    }

    /// Whether an item is at another place in the list than in the state.
    pub fn has_shifted(&self) -> bool {
        let has_moved = |slots: &Slots| {
            slots.keys.iter().enumerate().any(|(at, key)| slots.stored.get(key).is_some_and(|index| *index != at))
        };
        self.slots.iter().any(has_moved)
    }

    /// The number that `count.index` keeps for each key. New items get numbers that were never in use.
    pub fn numbers(&self) -> Result<Vec<(Str, Value)>, Message> {
        let mut numbers: BTreeMap<Str, usize> = BTreeMap::new();
        for (key, index) in self.slots.iter().flat_map(|slots| &slots.stored) {
            if numbers.insert(key.clone(), *index).is_some_and(|other| other != *index) {
                return Err(msg!(
                    "`{address}` uses `count.index` as a value, and `{key}` has another index in another instance of its module. Add the number to each item first.",
                    address = self.family.address(),
                    key
                ));
            }
        }
        for slots in &self.slots {
            let used = slots.keys.iter().filter_map(|key| numbers.get(key)).chain(&slots.in_state);
            let mut free = used.max().map_or(0, |last| last + 1)..;
            for key in &slots.keys {
                numbers.entry(key.clone()).or_insert_with(|| free.next().unwrap_or_default());
            }
        }
        let mut numbers = numbers.into_iter().collect::<Vec<_>>();
        numbers.sort_by_key(|(_, number)| *number);
        Ok(numbers.into_iter().map(|(key, index)| (key, Value::number(index))).collect())
    }
}

/// By site and axis.
fn values_now(situation: &Situation, family: &Family) -> Result<Vec<Vec<Value>>, Message> {
    let reader = Reader::new(situation.evaluation);
    let value = |site: &ModuleValues, axis: &Axis| {
        let code = || situation.planned.sources.text(axis.expr().span);
        let is_off = family.members.iter().all(|member| member.instances(situation.evaluation, site) == 0);
        match value_of(&reader, site, axis) {
            Some(value) if value.is_sensitive() => Err(keying::sensitive(&code())),
            Some(value) => Ok(value),
            None if is_off => Ok(Value::tuple(Vec::new())),
            None => Err(keying::unknown(&code())),
        }
    };
    family.sites.iter().map(|site| family.axes.iter().map(|axis| value(site, axis)).collect()).collect()
}

fn values_before(applied: Option<&Evaluation>, family: &Family, axes: &[Axis]) -> Vec<Option<Vec<Value>>> {
    let reader = applied.map(Reader::new);
    let values = |site: &&ModuleValues| {
        let reader = reader.as_ref()?;
        let site = reader.evaluation.module_at(&site.address)?;
        axes.iter().map(|axis| value_of(reader, site, axis)).collect()
    };
    family.sites.iter().map(values).collect()
}

fn value_of(reader: &Reader, site: &ModuleValues, axis: &Axis) -> Option<Value> {
    let value = reader.evaluate(site, axis.expr())?;
    if axis.list().is_some() {
        return value.size().map(|_| value);
    }
    let end = convert(&value, &Type::Number).ok()?.as_number()?.to_i64()?;
    Some(Value::tuple((0..end.min(LARGEST_RANGE)).map(Value::number).collect()))
}

/// The entries of one axis, or the pairs of two.
fn combinations(axes: &[Value]) -> Vec<Value> {
    let [first, second] = axes else { return axes.iter().flat_map(entries_of).collect() };
    let second = entries_of(second);
    let pairs = |first: Value| second.iter().map(move |second| Value::tuple(vec![first.clone(), second.clone()]));
    entries_of(first).into_iter().flat_map(pairs).collect()
}
