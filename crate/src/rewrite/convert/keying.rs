//! How a list's items become keys, as values and as code.

use std::collections::BTreeMap;

use crate::base::{Message, Str};
use crate::msg;
use crate::rewrite::list::{plain_text, unique_attributes};
use crate::rewrite::write::Notation;
use crate::syntax::is_identifier;
use crate::value::{Data, Value};

#[derive(Clone, PartialEq)]
pub enum KeyFrom {
    Text,
    /// A number or a bool.
    Item,
    Attribute(Str),
    /// The list is a map already.
    MapKey,
}

pub struct Keying {
    /// The list, as code.
    pub list: String,
    pub from: KeyFrom,
    is_set: bool,
    /// The attributes that could be the key.
    pub choices: Vec<Str>,
}

impl Keying {
    /// `values` are what the list is in each instance of its module, now and as it was applied.
    pub fn choose(list: String, values: &[&Value], wanted: Option<&str>) -> Result<Keying, Message> {
        let is_set = values.iter().any(|value| matches!(value.data(), Data::Set(_)));
        let lists: Vec<&[Value]> =
            values.iter().filter_map(|value| value.items()).filter(|items| !items.is_empty()).collect();
        let all = |test: fn(&Value) -> bool| lists.iter().all(|items| items.iter().all(test));
        let mut choices = Vec::new();
        let from = if values.iter().any(|value| value.entries().is_some()) {
            KeyFrom::MapKey
        } else if lists.is_empty() {
            return Err(msg!("`{list}` has no items to take keys from.", list));
        } else if all(|item| item.as_str().is_some()) {
            KeyFrom::Text
        } else if all(|item| item.ty().is_primitive() && !item.is_null()) {
            KeyFrom::Item
        } else {
            choices = unique_attributes(lists[0]);
            for others in lists[1..].iter().map(|items| unique_attributes(items)) {
                choices.retain(|name| others.contains(name));
            }
            let chosen = choices.iter().find(|name| Some(&***name) == wanted).or(choices.first());
            KeyFrom::Attribute(chosen.cloned().ok_or_else(|| {
                msg!("No attribute is different in every item of `{list}`. Give each item a `name` of its own, to be its key.", list)
            })?)
        };
        Ok(Keying { list, from, is_set, choices })
    }

    /// In the order of the list.
    pub fn keys(&self, value: &Value) -> Result<Vec<Str>, Message> {
        let list = &self.list;
        if let Some(entries) = value.entries() {
            return Ok(entries.iter().map(|(key, _)| key.clone()).collect());
        }
        let (mut keys, mut seen) = (Vec::new(), BTreeMap::new());
        for item in value.items().unwrap_or_default() {
            let key = if let KeyFrom::Attribute(name) = &self.from { item.get(name).unwrap_or(item) } else { item };
            if key.is_sensitive() || item.is_sensitive() {
                return Err(sensitive(list));
            }
            if !key.is_known() {
                return Err(unknown(list));
            }
            let key = Str::from(plain_text(key));
            if seen.insert(key.clone(), keys.len()).is_some() {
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

    /// The argument of `for_each`. `item` is a free name.
    pub fn collection(&self, item: &str) -> String {
        match &self.from {
            KeyFrom::Text if !self.is_set => format!("toset({})", self.list),
            KeyFrom::Text | KeyFrom::MapKey => self.list.clone(),
            _ => format!("{{ for {item} in {} : {item}{} => {item} }}", self.list, self.key_step()),
        }
    }

    pub fn empty(&self) -> &'static str {
        if self.from == KeyFrom::Text { "toset([])" } else { "{}" }
    }

    /// A list in the order that `count` gave the instances. `key_step` leads from an item of it to its key.
    pub fn ordered(&self) -> String {
        match self.from {
            KeyFrom::MapKey => format!("keys({})", self.list),
            _ if self.is_set => format!("tolist({})", self.list),
            _ => self.list.clone(),
        }
    }

    pub fn key_step(&self) -> String {
        match &self.from {
            KeyFrom::Attribute(name) if is_identifier(name) => format!(".{name}"),
            KeyFrom::Attribute(name) => format!("[{}]", Notation::Native.string(name)),
            _ => String::new(),
        }
    }

    /// Where an instance's item is in the list now.
    pub fn current_position(&self) -> String {
        format!("index({}, each.{})", self.ordered(), if self.from == KeyFrom::MapKey { "key" } else { "value" })
    }

    /// What to write for the item at `count.index` of `code`, if that is this list. `code` has no spaces.
    pub fn item_of(&self, code: &str) -> Option<&'static str> {
        let list: String = self.list.split_whitespace().collect();
        let list = list.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(&list);
        match (code.strip_suffix(')').and_then(|call| call.strip_suffix(list)), &self.from) {
            _ if code == list => Some("each.value"),
            (Some("tolist(" | "("), _) | (Some("values("), KeyFrom::MapKey) => Some("each.value"),
            (Some("sort("), KeyFrom::Text) if self.is_set => Some("each.value"),
            (Some("keys("), KeyFrom::MapKey) => Some("each.key"),
            _ => None,
        }
    }
}

pub fn sensitive(list: &str) -> Message {
    msg!("`{list}` is sensitive, and `for_each` refuses sensitive keys because addresses show them.", list)
}

pub fn unknown(list: &str) -> Message {
    msg!("The items of `{list}` are not known until apply, and `for_each` needs its keys to plan.", list)
}
