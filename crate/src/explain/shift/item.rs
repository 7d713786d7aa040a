//! The item that one instance holds, and how the items of two evaluations get the same kind of name.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::base::Str;
use crate::explain::label::{JOINT, is_identifying, label_of, naming_among, plain_text, scalar_attributes};
use crate::value::{PathStep, Value};

const LONGEST_LABEL: usize = 80;
/// Past this weight an element is told by its name alone, since many instances may share it.
const HEAVIEST: usize = 500;

/// What an address's key is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    /// The item's name, under `for_each`.
    Name,
    /// `count`.
    Index,
    /// `for_each`, with keys made from positions.
    PositionalKey,
}

#[derive(Clone, Debug)]
pub struct Item {
    /// Safe to show.
    pub label: Str,
    pub(super) name: Str,
    /// Everything but the name.
    pub(super) content: Str,
    pub key_kind: KeyKind,
    /// The instances don't match the list one for one, so an instance that goes needn't mean an item that went.
    pub(super) is_partial: bool,
    /// The list is computed with the help of positions, so an attribute may belong to the place and not to the item.
    pub(super) may_hold_position: bool,
    /// The collections that it was taken from: one, or several for a combination.
    pub(super) collections: Rc<[Value]>,
    pub(super) element: Value,
    /// It is an object in a list, whose name depends on the objects that it is compared with.
    pub(super) is_named_by_attributes: bool,
    /// Its name is only whatever attributes tell it apart, so a new one is an edit and no renaming.
    pub(super) is_nameless: bool,
    pub(super) is_hidden: bool,
}

pub(super) type Slots = Vec<Option<Rc<Item>>>;

impl Item {
    fn new(name: Str, content: Str, element: &Value, is_hidden: bool, key_kind: KeyKind) -> Item {
        Item {
            label: shown(&name, is_hidden),
            name,
            content,
            key_kind,
            is_partial: false,
            may_hold_position: false,
            collections: Rc::default(),
            element: element.clone(),
            is_named_by_attributes: false,
            is_nameless: false,
            is_hidden,
        }
    }

    /// An instance of a `for_each`.
    pub(super) fn keyed(key: &Str, element: &Value) -> Rc<Item> {
        Rc::new(Item::new(key.clone(), content_beside(key, element), element, false, KeyKind::Name))
    }

    /// One for each element. Those of a map go by their keys.
    pub(super) fn all_of(collection: &Value, key_kind: KeyKind) -> Slots {
        let collections: Rc<[Value]> = Rc::new([collection.clone()]);
        let is_hidden = !collection.marks().is_empty();
        let item = |(step, element): (PathStep, &Value)| {
            let item = match step {
                PathStep::Key(key) => {
                    Item::new(key.clone(), content_beside(&key, element), element, is_hidden, key_kind)
                }
                _ if element.entries().is_some() => Item {
                    is_named_by_attributes: true,
                    ..Item::new("".into(), "".into(), element, is_hidden, key_kind)
                },
                _ if !element.is_wholly_known() || element.weight() > HEAVIEST => return None,
                _ => {
                    let name = element.as_str().cloned().unwrap_or_else(|| label_of(element, &[]).into());
                    let content = element.items().map_or_else(String::new, |_| plain_text(element));
                    Item::new(name, content.into(), element, is_hidden || !element.deep_marks().is_empty(), key_kind)
                }
            };
            Some(Rc::new(Item { collections: collections.clone(), ..item }))
        };
        collection.children().map(item).collect()
    }

    /// For an instance that stands for a combination, such as a zone and a tier, or for one of too many or too few items.
    pub(super) fn combined(parts: &[&Rc<Item>]) -> Option<Rc<Item>> {
        let first = Item { is_partial: true, ..Item::clone(parts.first()?) };
        if parts.len() == 1 {
            return Some(Rc::new(first));
        }
        let named: Vec<Item> = parts.iter().map(|part| Naming::of(&[&[part]]).applied_to(part)).collect();
        let join = |part: fn(&Item) -> &str| Str::from(named.iter().map(part).collect::<Vec<_>>().join(JOINT));
        Some(Rc::new(Item {
            label: join(|item| &item.label),
            name: join(|item| &item.name),
            content: join(|item| &item.content),
            collections: parts.iter().flat_map(|part| part.collections.iter().cloned()).collect(),
            is_named_by_attributes: false,
            ..first
        }))
    }

    /// Whether an object holds, as a word of its own, something of this item that `other` lacks.
    pub(super) fn shows_in(&self, object: &Value, other: &Item) -> bool {
        let (texts, others) = (leaf_texts(object), leaf_texts(&other.element));
        let is_word = |text: &str, word: &str| {
            text.match_indices(word).any(|(at, _)| {
                !text[..at].ends_with(char::is_alphanumeric)
                    && !text[at + word.len()..].starts_with(char::is_alphanumeric)
            })
        };
        leaf_texts(&self.element).difference(&others).any(|word| texts.iter().any(|text| is_word(text, word)))
    }
}

fn leaf_texts(value: &Value) -> BTreeSet<String> {
    match value.size() {
        Some(_) => value.children().flat_map(|(_, child)| leaf_texts(child)).collect(),
        None => BTreeSet::from([plain_text(value)]),
    }
}

pub(super) fn shown(name: &Str, is_hidden: bool) -> Str {
    match name.char_indices().nth(LONGEST_LABEL) {
        _ if is_hidden => "(sensitive value)".into(),
        Some((cut, _)) => format!("{}…", &name[..cut]).into(),
        None if name.is_empty() => "\"\"".into(),
        None => name.clone(),
    }
}

/// An element as text, but for the parts that only repeat its key.
fn content_beside(key: &Str, element: &Value) -> Str {
    let is_key = |value: &Value| value.size().is_none() && plain_text(value) == **key;
    match element.entries() {
        _ if element.weight() > HEAVIEST || is_key(element) => "".into(),
        Some(entries) => {
            plain_text(&Value::object(entries.iter().filter(|(_, part)| !is_key(part)).cloned().collect())).into()
        }
        None => plain_text(element).into(),
    }
}

/// How the objects of one list are named, on both sides of a plan.
pub(super) struct Naming {
    attributes: Vec<Str>,
    /// Those that say nothing about which item it is: unknown on one side, or made from the position.
    ignored: BTreeSet<Str>,
}

impl Naming {
    /// `sides` are the items as applied and as planned.
    pub fn of(sides: &[&[&Rc<Item>]]) -> Naming {
        let objects = |items: &&[&Rc<Item>]| {
            items.iter().filter(|item| item.is_named_by_attributes).map(|item| item.element.clone()).collect()
        };
        let lists: Vec<Vec<Value>> = sides.iter().map(objects).collect();
        let lists: Vec<&[Value]> = lists.iter().map(Vec::as_slice).collect();
        let entries = lists.iter().copied().flatten().flat_map(|object| object.entries().unwrap_or_default());
        let mut ignored: BTreeSet<Str> =
            entries.filter(|(_, value)| !value.is_wholly_known()).map(|(name, _)| name.clone()).collect();
        let mut candidates = scalar_attributes(&lists);
        if let [old, new] = lists[..]
            && old.len() != new.len()
            && sides.iter().copied().flatten().any(|item| item.may_hold_position)
        {
            let stays = |name: &&Str| old.iter().zip(new).all(|(old, new)| old.get(name) == new.get(name));
            if !candidates.iter().all(|name| stays(&name)) {
                ignored.extend(candidates.iter().filter(stays).cloned());
            }
        }
        candidates.retain(|name| !ignored.contains(name));
        Naming { attributes: naming_among(&lists, &candidates), ignored }
    }

    pub fn rename(&self, item: &mut Rc<Item>) {
        if item.is_named_by_attributes {
            *item = Rc::new(self.applied_to(item));
        }
    }

    fn applied_to(&self, item: &Item) -> Item {
        let Some(entries) = item.element.entries().filter(|_| item.is_named_by_attributes) else { return item.clone() };
        let known = Value::object(entries.iter().filter(|(name, _)| !self.ignored.contains(name)).cloned().collect());
        let others = known.entries().into_iter().flatten().filter(|(name, _)| !self.attributes.contains(name));
        let content = match known.weight() > HEAVIEST {
            true => String::new(),
            false => plain_text(&Value::object(others.cloned().collect())),
        };
        let is_marked = |name: &Str| known.get(name).is_some_and(|part| !part.marks().is_empty());
        let is_hidden = item.is_hidden
            || !item.element.marks().is_empty()
            || self.attributes.iter().any(is_marked)
            || (self.attributes.is_empty() && !known.deep_marks().is_empty());
        let name = Str::from(label_of(&known, &self.attributes));
        let is_nameless = !self.attributes.iter().any(|name| is_identifying(name));
        Item { label: shown(&name, is_hidden), name, content: content.into(), is_nameless, ..item.clone() }
    }
}
