use std::cell::OnceCell;
use std::rc::Rc;

use super::summary::Summary;
use super::{AttributeType, Marks, Number, PathStep, Type, Unknown};
use crate::base::Str;

/// Up to this many, testing each key for equality is faster than a search, since most differ in length.
const FEW_ENTRIES: usize = 8;

/// Immutable and cheap to clone. `==` asks whether two values are the same in every respect, marks and unknowns
/// included; it is not the language's `==`.
#[derive(Clone, Debug)]
pub struct Value(Rc<Marked>);

/// Behind one pointer, so that a value moves in a register. Values move in most functions, and that adds up.
#[derive(Clone, Debug, PartialEq)]
struct Marked {
    data: Data,
    marks: Marks,
}

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Null(Type),
    Unknown(Rc<Unknown>),
    Bool(bool),
    Number(Number),
    String(Str),
    List(Items),
    /// In Terraform's order, without duplicates; the elements carry no marks.
    Set(Items),
    Tuple(Items),
    Map(Entries),
    Object(Entries),
}

pub type Items = Rc<Children<Value>>;
/// Sorted by key.
pub type Entries = Rc<Children<(Str, Value)>>;

/// The contents of a collection, with facts about all depths that would otherwise need a walk.
#[derive(Debug)]
pub struct Children<T> {
    list: Vec<T>,
    /// Of the whole collection. Tuples and objects work theirs out when asked.
    ty: OnceCell<Type>,
    summary: Summary,
}

impl<T> std::ops::Deref for Children<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.list
    }
}

impl<T: PartialEq> PartialEq for Children<T> {
    fn eq(&self, other: &Self) -> bool {
        let same_type = || self.ty.get().zip(other.ty.get()).is_none_or(|(a, b)| a == b);
        std::ptr::eq(self, other) || (self.list == other.list && same_type())
    }
}

// Every collection is built by one of these two, so they loop: the build inlines too little for a fold to be fast.
fn items(list: Vec<Value>, ty: Option<Type>) -> Items {
    let mut summary = Summary::default();
    for item in &list {
        summary.include(item);
    }
    Rc::new(Children { list, ty: ty.map(OnceCell::from).unwrap_or_default(), summary })
}

fn entries(list: Vec<(Str, Value)>, ty: Option<Type>) -> Entries {
    let list = sorted_by_key(list);
    let mut summary = Summary::default();
    for (_, value) in &list {
        summary.include(value);
    }
    Rc::new(Children { list, ty: ty.map(OnceCell::from).unwrap_or_default(), summary })
}

/// Of two entries with one key, the later stays.
pub(super) fn sorted_by_key<T>(mut list: Vec<(Str, T)>) -> Vec<(Str, T)> {
    if !list.is_sorted_by(|a, b| a.0 < b.0) {
        list.reverse();
        list.sort_by(|a, b| a.0.cmp(&b.0));
        list.dedup_by(|a, b| a.0 == b.0);
    }
    list
}

/// Constructors. The elements of a list, set or map must already have the type `element`.
impl Value {
    fn of(data: Data) -> Value {
        Value(Rc::new(Marked { data, marks: Marks::NONE }))
    }

    pub fn null(ty: Type) -> Value {
        Value::of(Data::Null(ty))
    }

    pub fn unknown(ty: Type) -> Value {
        Value::of(Data::Unknown(Rc::new(Unknown::of(ty))))
    }

    /// Unknown, and of unknown type. It also stands in for whatever failed to evaluate.
    pub fn dynamic() -> Value {
        Value::unknown(Type::Dynamic)
    }

    /// An unknown with facts. Nothing is ever known about a value of unknown type.
    pub fn refined(facts: Unknown) -> Value {
        if facts.ty == Type::Dynamic {
            return Value::dynamic();
        }
        facts.pinned_down().unwrap_or_else(|| Value::of(Data::Unknown(Rc::new(facts))))
    }

    pub fn unknown_not_null(ty: Type) -> Value {
        Value::refined(Unknown { not_null: true, ..Unknown::of(ty) })
    }

    pub fn bool(value: bool) -> Value {
        Value::of(Data::Bool(value))
    }

    pub fn number(value: impl Into<Number>) -> Value {
        Value::of(Data::Number(value.into()))
    }

    /// Normalises to NFC.
    pub fn string(text: &str) -> Value {
        Value::normal_string((*super::normal::normalized(text)).into())
    }

    /// For text that is already NFC, such as a key of a map.
    pub fn normal_string(text: Str) -> Value {
        Value::of(Data::String(text))
    }

    pub fn list(element: Type, values: Vec<Value>) -> Value {
        Value::of(Data::List(items(values, Some(Type::list(element)))))
    }

    /// Sorts, drops duplicates, and lifts the elements' marks onto the set.
    pub fn set(element: Type, values: Vec<Value>) -> Value {
        let marks = values.iter().fold(Marks::NONE, |marks, value| marks | value.deep_marks());
        let values = if marks.is_empty() { values } else { values.iter().map(Value::unmarked_deep).collect() };
        Value::of(Data::Set(items(super::order::set_order(values), Some(Type::set(element))))).marked(marks)
    }

    pub fn tuple(values: Vec<Value>) -> Value {
        Value::of(Data::Tuple(items(values, None)))
    }

    /// Keys may come in any order; of two that are equal, the later wins.
    pub fn map(element: Type, values: Vec<(Str, Value)>) -> Value {
        Value::of(Data::Map(entries(values, Some(Type::map(element)))))
    }

    pub fn object(values: Vec<(Str, Value)>) -> Value {
        Value::of(Data::Object(entries(values, None)))
    }
}

/// Questions. None of them looks at marks unless it says so.
impl Value {
    pub fn data(&self) -> &Data {
        &self.0.data
    }

    pub fn ty(&self) -> Type {
        match &self.0.data {
            Data::Null(ty) => ty.clone(),
            Data::Unknown(unknown) => unknown.ty.clone(),
            Data::Bool(_) => Type::Bool,
            Data::Number(_) => Type::Number,
            Data::String(_) => Type::String,
            Data::List(items) | Data::Set(items) | Data::Tuple(items) => {
                items.ty.get_or_init(|| Type::Tuple(items.iter().map(Value::ty).collect::<Vec<_>>().into())).clone()
            }
            Data::Map(entries) | Data::Object(entries) => {
                let typed = |(name, value): &(Str, Value)| AttributeType {
                    name: name.clone(),
                    ty: value.ty(),
                    optional: false,
                };
                entries.ty.get_or_init(|| Type::Object(entries.iter().map(typed).collect::<Vec<_>>().into())).clone()
            }
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.0.data, Data::Null(_))
    }

    /// A known collection may still hold unknown elements.
    pub fn is_known(&self) -> bool {
        !matches!(self.0.data, Data::Unknown(_))
    }

    pub fn is_wholly_known(&self) -> bool {
        !self.summary().has_unknown
    }

    /// Elements at every depth, plus some for long text and vast numbers: what printing or comparing it costs.
    pub fn weight(&self) -> usize {
        self.summary().weight as usize
    }

    pub(super) fn summary(&self) -> Summary {
        match &self.0.data {
            Data::List(items) | Data::Set(items) | Data::Tuple(items) => items.summary,
            Data::Map(entries) | Data::Object(entries) => entries.summary,
            Data::Unknown(_) => Summary { has_unknown: true, ..Summary::default() },
            Data::Number(number) => {
                Summary { weight: number.weight(), has_special_number: number.is_special(), ..Summary::default() }
            }
            Data::String(text) => Summary { weight: (text.len() / 64) as u32, ..Summary::default() },
            _ => Summary::default(),
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Data::Bool(value) = self.0.data { Some(value) } else { None }
    }

    pub fn as_number(&self) -> Option<&Number> {
        if let Data::Number(number) = &self.0.data { Some(number) } else { None }
    }

    pub fn as_str(&self) -> Option<&Str> {
        if let Data::String(text) = &self.0.data { Some(text) } else { None }
    }

    pub fn as_unknown(&self) -> Option<&Unknown> {
        if let Data::Unknown(unknown) = &self.0.data { Some(unknown) } else { None }
    }

    /// The elements of a list, set or tuple.
    pub fn items(&self) -> Option<&[Value]> {
        match &self.0.data {
            Data::List(items) | Data::Set(items) | Data::Tuple(items) => Some(items),
            _ => None,
        }
    }

    /// The entries of a map or object.
    pub fn entries(&self) -> Option<&[(Str, Value)]> {
        match &self.0.data {
            Data::Map(entries) | Data::Object(entries) => Some(entries),
            _ => None,
        }
    }

    /// An entry of a map or object, without the marks of the whole.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let entries = self.entries()?;
        if entries.len() <= FEW_ENTRIES {
            return entries.iter().find(|(name, _)| **name == *key).map(|(_, value)| value);
        }
        entries.binary_search_by(|(name, _)| (**name).cmp(key)).ok().map(|at| &entries[at].1)
    }

    /// How many elements or entries a known collection holds.
    pub fn size(&self) -> Option<usize> {
        self.items().map(<[_]>::len).or_else(|| self.entries().map(<[_]>::len))
    }

    pub fn children(&self) -> impl Iterator<Item = (PathStep, &Value)> {
        let items = self.items().unwrap_or(&[]).iter().enumerate().map(|(at, item)| (PathStep::Index(at), item));
        items.chain(self.entries().unwrap_or(&[]).iter().map(|(key, value)| (PathStep::Key(key.clone()), value)))
    }

    /// The same kind of collection, with the same marks, and each child changed.
    pub fn map_children(&self, change: &mut dyn FnMut(PathStep, &Value) -> Value) -> Value {
        let element = |first: Option<&Value>| first.map_or(Type::Dynamic, Value::ty);
        let changed = match &self.0.data {
            Data::List(old) | Data::Set(old) | Data::Tuple(old) if !old.is_empty() => {
                let new =
                    old.iter().enumerate().map(|(at, item)| change(PathStep::Index(at), item)).collect::<Vec<_>>();
                match self.0.data {
                    Data::List(_) => Value::list(element(new.first()), new),
                    Data::Set(_) => Value::set(element(new.first()), new),
                    _ => Value::tuple(new),
                }
            }
            Data::Map(old) | Data::Object(old) if !old.is_empty() => {
                let entry = |(key, value): &(Str, Value)| (key.clone(), change(PathStep::Key(key.clone()), value));
                let new = old.iter().map(entry).collect::<Vec<_>>();
                // Most passes over a resource's object leave all of it as it is.
                if new.iter().zip(old.iter()).all(|((_, new), (_, old))| Rc::ptr_eq(&new.0, &old.0)) {
                    return self.clone();
                }
                match self.0.data {
                    Data::Map(_) => Value::map(element(new.first().map(|(_, value)| value)), new),
                    _ => Value::object(new),
                }
            }
            _ => return self.clone(),
        };
        changed.marked(self.0.marks)
    }
}

/// Marks.
impl Value {
    /// The marks of the value itself, not of its parts.
    pub fn marks(&self) -> Marks {
        self.0.marks
    }

    pub fn inner_marks(&self) -> Marks {
        // Not through `summary`, which would also weigh every number and string.
        match &self.0.data {
            Data::List(items) | Data::Set(items) | Data::Tuple(items) => items.summary.marks,
            Data::Map(entries) | Data::Object(entries) => entries.summary.marks,
            _ => Marks::NONE,
        }
    }

    pub fn deep_marks(&self) -> Marks {
        self.0.marks | self.inner_marks()
    }

    pub fn is_sensitive(&self) -> bool {
        self.0.marks.has(Marks::SENSITIVE)
    }

    pub fn marked(self, marks: Marks) -> Value {
        let marks = self.marks() | marks;
        self.with_marks(marks)
    }

    fn with_marks(mut self, marks: Marks) -> Value {
        if marks != self.marks() {
            Rc::make_mut(&mut self.0).marks = marks;
        }
        self
    }

    pub fn unmarked(&self) -> Value {
        self.clone().with_marks(Marks::NONE)
    }

    pub fn unmarked_deep(&self) -> Value {
        self.without_marks(self.deep_marks())
    }

    /// Removes `marks` at every depth.
    pub fn without_marks(&self, marks: Marks) -> Value {
        let cleared = match self.inner_marks().has(marks) {
            true => self.map_children(&mut |_, child| child.without_marks(marks)),
            false => self.clone(),
        };
        cleared.with_marks(self.0.marks.without(marks))
    }
}
