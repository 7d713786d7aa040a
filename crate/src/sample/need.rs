//! What a value must be like for its uses to work.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::Str;
use crate::schema::AttributeSchema;
use crate::syntax::Block;
use crate::value::{Type, Value};

/// Values that feed each other would ask for ever deeper shapes.
const DEPTH: usize = 8;

/// Where two uses disagree, the later kind wins, since it says more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    #[default]
    Any,
    /// A string or a collection, as `length` takes.
    Sized,
    Text,
    Bool,
    Number,
    Iterable,
    /// What `for_each` takes: a map, or a set of strings.
    Repeater,
    Set,
    List,
    Map,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    Json,
    Csv,
    Base64,
    Commas,
    Template,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Need {
    pub kind: Kind,
    pub element: Option<Box<Need>>,
    /// The attributes that are read.
    pub fields: BTreeMap<Str, Need>,
    /// The keys that are looked up.
    pub keys: BTreeSet<Str>,
    /// Whether it is also indexed by something that is not known.
    pub is_indexed: bool,
    /// Bounds of a number.
    pub least: Option<i64>,
    pub most: Option<i64>,
    /// Bounds of the length of a string or a collection.
    pub shortest: usize,
    pub longest: Option<usize>,
    /// The values that it is compared with.
    pub choices: Vec<Value>,
    /// Whether a validation allows no others.
    pub only_choices: bool,
    /// Regular expressions that it must match.
    pub patterns: Vec<Str>,
    /// The name of an argument that it is given to, such as `cidr_block`.
    pub role: Option<Str>,
    /// For text that is decoded: how, and what must come out.
    pub content: Option<(Encoding, Box<Need>)>,
}

impl Need {
    pub fn of(kind: Kind) -> Need {
        Need { kind, ..Need::default() }
    }

    pub fn collection(kind: Kind, element: Need) -> Need {
        Need { kind, element: Some(Box::new(element)), ..Need::default() }
    }

    pub fn field(name: &str, inner: Need) -> Need {
        Need { fields: BTreeMap::from([(name.into(), inner)]), ..Need::default() }
    }

    pub fn text_for(role: &str) -> Need {
        Need { role: Some(role.into()), ..Need::of(Kind::Text) }
    }

    pub fn encoded(encoding: Encoding, content: Need) -> Need {
        Need { content: Some((encoding, Box::new(content))), ..Need::of(Kind::Text) }
    }

    /// What the argument `name` of this type asks of its value.
    pub fn of_argument(name: &Str, ty: &Type) -> Need {
        let need = match ty {
            Type::Dynamic => return Need::default(),
            Type::String => Need::of(Kind::Text),
            Type::Number => Need::of(Kind::Number),
            Type::Bool => Need::of(Kind::Bool),
            Type::List(element) | Type::Set(element) => Need::collection(Kind::List, Need::of_argument(name, element)),
            Type::Map(element) => Need::collection(Kind::Map, Need::of_argument(name, element)),
            Type::Tuple(_) => Need::of(Kind::List),
            Type::Object(attributes) => {
                let required = attributes.iter().filter(|attribute| !attribute.optional);
                let fields = required.map(|field| (field.name.clone(), Need::of_argument(&field.name, &field.ty)));
                Need { fields: fields.collect(), ..Need::default() }
            }
        };
        Need { role: Some(name.clone()), ..need }
    }

    /// As [`Need::of_argument`], with the words that the provider takes.
    pub fn of_attribute(AttributeSchema { name, ty, allowed, .. }: &AttributeSchema) -> Need {
        let words = Need { choices: allowed.iter().map(|word| Value::string(word)).collect(), ..Need::default() };
        let inside = if ty.element().is_some() { Need::collection(Kind::Any, words) } else { words };
        Need::of_argument(name, ty).and(inside)
    }

    pub fn each(&self) -> Need {
        self.element.as_deref().cloned().unwrap_or_default()
    }

    /// What is asked of one instance of the block that `blocks` declare.
    pub fn of_instance(&self, blocks: &[&Block]) -> Need {
        let is_repeated = |block: &&Block| block.body.attribute("count").or(block.body.attribute("for_each")).is_some();
        if blocks.iter().any(is_repeated) { self.each() } else { self.clone() }
    }

    /// What is asked of the part under `name`, whether that is read as an attribute or as an element.
    pub fn part(&self, name: &str) -> Need {
        self.each().and(self.fields.get(name).cloned().unwrap_or_default())
    }

    pub fn and(mut self, other: Need) -> Need {
        self.add(other);
        self
    }

    pub fn add(&mut self, other: Need) {
        self.merge(other, DEPTH);
    }

    fn merge(&mut self, other: Need, depth: usize) {
        let Some(depth) = depth.checked_sub(1) else { return };
        self.kind = self.kind.max(other.kind);
        if let Some(element) = other.element {
            self.element.get_or_insert_default().merge(*element, depth);
        }
        for (name, inner) in other.fields {
            self.fields.entry(name).or_default().merge(inner, depth);
        }
        if let Some((encoding, content)) = other.content {
            self.content.get_or_insert((encoding, Box::default())).1.merge(*content, depth);
        }
        self.keys.extend(other.keys);
        self.is_indexed |= other.is_indexed;
        self.only_choices |= other.only_choices;
        self.least = self.least.max(other.least);
        self.most = self.most.into_iter().chain(other.most).min();
        self.shortest = self.shortest.max(other.shortest);
        self.longest = self.longest.into_iter().chain(other.longest).min();
        self.role = self.role.take().or(other.role);
        add_new(&mut self.choices, other.choices);
        add_new(&mut self.patterns, other.patterns);
    }
}

fn add_new<T: PartialEq>(known: &mut Vec<T>, more: Vec<T>) {
    for item in more {
        if !known.contains(&item) {
            known.push(item);
        }
    }
}
