//! How a list's items become keys, as values and as code.

use std::collections::BTreeSet;

use super::member::Limit;
use super::parts::{Form, Part};
use crate::base::{Message, Str};
use crate::msg;
use crate::value::{Path, PathStep, Value};

/// The first that no part of a key holds goes between the parts.
const SEPARATORS: [char; 4] = ['-', ':', '/', '|'];

#[derive(Clone, Copy, PartialEq)]
pub enum Collection {
    /// A list of strings, which are the keys.
    Strings,
    Map,
    Other,
}

/// An entry is an item of the list, or a key of the map.
#[derive(Clone)]
pub struct Keying {
    /// As code.
    pub list: String,
    pub collection: Collection,
    pub is_set: bool,
    /// Of an entry's key.
    pub parts: Vec<Part>,
    pub separator: char,
    /// For a list of pairs, the keyings of the two lists.
    pub factors: Vec<Keying>,
    /// For objects: the attributes that could be the key, the chosen ones first.
    pub choices: Vec<String>,
    /// For objects: one of them, and the parts that are not in the key.
    pub unkeyed: Option<(Value, Vec<Path>)>,
    /// See `Family::columns`.
    pub columns: Vec<(String, Str)>,
}

pub fn entries_of(collection: &Value) -> Vec<Value> {
    let keys = collection.entries().into_iter().flatten().map(|(key, _)| Value::normal_string(key.clone()));
    keys.chain(collection.items().into_iter().flatten().cloned()).collect()
}

impl Keying {
    pub fn new(list: String, collection: Collection, parts: Vec<Part>, entries: &[&[Value]]) -> Keying {
        let joined = entries.iter().copied().flatten().filter(|_| parts.len() > 1);
        let texts: Vec<String> = joined.flat_map(|entry| parts.iter().map(|part| part.text_in(entry))).collect();
        let is_unused = |separator: &char| texts.iter().all(|text| !text.contains(*separator));
        let separator = SEPARATORS.into_iter().find(is_unused).unwrap_or('|');
        let (factors, choices, unkeyed, columns) = Default::default();
        Keying { list, collection, is_set: false, parts, separator, factors, choices, unkeyed, columns }
    }

    pub fn of_pairs(factors: Vec<Keying>, entries: &[&[Value]]) -> Keying {
        let list = format!("setproduct({}, {})", factors[0].ordered(), factors[1].ordered());
        let within = |(at, factor): (usize, &Keying)| {
            let inside = |part: &Part| Part { path: [&[PathStep::Index(at)], &part.path[..]].concat(), ..*part };
            factor.parts.iter().map(inside).collect::<Vec<_>>()
        };
        let parts = factors.iter().enumerate().flat_map(within).collect();
        Keying { factors, ..Keying::new(list, Collection::Other, parts, entries) }
    }

    /// In the order of the entries.
    pub fn keys(&self, entries: &[Value]) -> Result<Vec<Str>, Message> {
        let (list, mut keys, mut seen) = (&self.list, Vec::new(), BTreeSet::new());
        for entry in entries {
            let parts: Vec<&Value> = self.parts.iter().filter_map(|part| entry.at(&part.path)).collect();
            if entry.is_sensitive() || parts.iter().any(|part| part.is_sensitive()) {
                return Err(sensitive(list));
            }
            if !parts.iter().all(|part| part.is_known()) {
                return Err(unknown(list));
            }
            let texts: Vec<String> = self.parts.iter().map(|part| part.text_in(entry)).collect();
            let key = Str::from(texts.join(&self.separator.to_string()));
            if !seen.insert(key.clone()) {
                return Err(msg!(
                    "`{list}` holds `{key}` twice, and keys must differ. Rename one of the two, apply, then convert.",
                    list,
                    key
                ));
            }
            keys.push(key);
        }
        Ok(keys)
    }

    /// The parts that a key was joined from.
    pub fn words<'k>(&self, key: &'k str) -> Vec<&'k str> {
        key.splitn(self.parts.len(), self.separator).collect()
    }

    /// The argument of `for_each`. `entry` is a free name.
    pub fn for_each(&self, entry: &str, limit: Option<&Limit>) -> String {
        let list = &self.list;
        let taken = limit.map(|Limit { code, is_lenient }| match is_lenient {
            true => format!("slice({}, 0, min({code}, length({list})))", self.ordered()),
            false => format!("slice({}, 0, {code})", self.ordered()),
        });
        match (self.collection, taken) {
            (Collection::Strings, None) if self.is_set => list.clone(),
            (Collection::Strings, taken) => format!("toset({})", taken.as_ref().unwrap_or(list)),
            (Collection::Map, None) => list.clone(),
            (Collection::Map, Some(taken)) => format!("{{ for {entry} in {taken} : {entry} => {list}[{entry}] }}"),
            (Collection::Other, taken) => {
                format!("{{ for {entry} in {} : {} => {entry} }}", taken.as_ref().unwrap_or(list), self.key_code(entry))
            }
        }
    }

    pub fn empty(&self) -> &'static str {
        if self.collection == Collection::Strings { "toset([])" } else { "{}" }
    }

    /// The entries in the order that `count` gave the instances.
    pub fn ordered(&self) -> String {
        match self.collection {
            Collection::Map => format!("keys({})", self.list),
            _ if self.is_set => format!("tolist({})", self.list),
            _ => self.list.clone(),
        }
    }

    /// The key of the entry that `entry` gives. It is a number where the one part is.
    pub fn key_code(&self, entry: &str) -> String {
        let parts: Vec<String> = self.parts.iter().map(|part| part.code_in(entry)).collect();
        match &parts[..] {
            [only] => only.clone(),
            _ => format!("\"${{{}}}\"", parts.join(&format!("}}{}${{", self.separator))),
        }
    }

    /// Whether the code of a key is that of its entry, and then some steps.
    pub fn is_key_within_entry(&self) -> bool {
        matches!(self.parts[..], [Part { form: Form::Plain, .. }])
    }

    pub fn is_made_of_pieces(&self) -> bool {
        self.parts.iter().any(|part| matches!(part.form, Form::Piece(..)))
    }

    /// The keying of one axis, and the code for the instance's entry of it.
    pub fn axis(&self, axis: usize) -> (&Keying, String) {
        match self.factors.get(axis) {
            Some(factor) => (factor, format!("each.value[{axis}]")),
            None if self.collection == Collection::Map => (self, "each.key".into()),
            None => (self, "each.value".into()),
        }
    }

    /// Where `entry` is in the list now.
    pub fn position_code(&self, entry: &str) -> String {
        format!("index({}, {entry})", self.ordered())
    }

    /// What to write for the element of `code` at the position of `entry`, if that is this list. `code` has no spaces.
    pub fn element_code(&self, code: &str, entry: &str) -> Option<String> {
        if let Some((_, attribute)) = self.columns.iter().find(|(column, _)| column == code) {
            return Some(format!("{entry}.{attribute}"));
        }
        let list: String = self.list.split_whitespace().collect();
        let list = list.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(&list);
        match (code.strip_suffix(')').and_then(|call| call.strip_suffix(list)), self.collection) {
            (Some("values("), Collection::Map) if entry == "each.key" => Some("each.value".into()),
            (Some("values("), Collection::Map) => Some(format!("{}[{entry}]", self.list)),
            (Some("keys("), Collection::Map) => Some(entry.into()),
            (_, Collection::Map) => None,
            (Some("tolist(" | "("), _) => Some(entry.into()),
            (Some("sort("), Collection::Strings) if self.is_set => Some(entry.into()),
            // Padding keeps `element` from failing on an empty list, and no instance reads it.
            _ if code == format!("concat({list},[\"\"])") => Some(entry.into()),
            _ => (code == list).then(|| entry.into()),
        }
    }
}

pub fn sensitive(list: &str) -> Message {
    msg!("`{list}` is sensitive, and `for_each` refuses sensitive keys because addresses show them.", list)
}

pub fn unknown(list: &str) -> Message {
    msg!("The items of `{list}` are not known until apply, and `for_each` needs its keys to plan.", list)
}

/// A loop variable that `code` does not use as the start of a reference, or bind.
pub fn free_name(keying: &Keying, code: &str) -> String {
    let wanted = match keying.collection {
        _ if !keying.factors.is_empty() => "pair",
        Collection::Other => "item",
        _ => "key",
    };
    let is_bound = |name: &str| {
        let forms = ["for _ ", "for _,", ", _ in", "\"_\" {", "= _"];
        forms.iter().any(|form| code.contains(&form.replace('_', name)))
    };
    (0..).map(|extra| format!("{wanted}{}", "_".repeat(extra))).find(|name| !is_bound(name)).unwrap_or_default()
}
