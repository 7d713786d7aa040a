//! Comparing values: along a type where a schema gives one, and as plain JSON where it doesn't.

use super::pair::{Pair, Side};
use super::{Diff, Edit, Link, Members, Shape};
use crate::base::Str;
use crate::value::{Data, Marks, Type, Value};

/// For a value that stands alone, such as an output.
pub fn compare_typed<'a>(before: &'a Value, after: &'a Value, ty: &'a Type) -> Diff<'a> {
    let mut pair = Pair::new(Some(before), Some(after), &[]);
    pair.keeps_empty_text = *ty == Type::Dynamic;
    typed(pair, ty)
}

pub fn compare_untyped<'a>(before: Option<&'a Value>, after: Option<&'a Value>) -> Diff<'a> {
    untyped(Pair::new(before, after, &[]))
}

pub(super) fn typed<'a>(mut pair: Pair<'a>, ty: &'a Type) -> Diff<'a> {
    if !pair.keeps_empty_text {
        for side in [&mut pair.before, &mut pair.after] {
            side.value = side.value.filter(|value| value.as_str().is_none_or(|text| !text.is_empty()));
        }
    }
    if let Some((edit, secrecy)) = pair.secrecy(&|bare| typed(bare, ty)) {
        return pair.diff(edit, Shape::Sensitive(secrecy));
    }
    if pair.after.unknown {
        pair.after.present = true;
        let before = pair.before.value.map(|_| Box::new(typed(pair.only_before(), ty)));
        return pair.diff(pair.edit(), Shape::Unknown(before));
    }
    let shape = match ty {
        Type::Dynamic => return untyped(pair),
        Type::String => text(&pair),
        Type::Bool | Type::Number => Shape::Scalar(pair.before.value, pair.after.value),
        Type::List(element) => {
            let links = pair.list_links(&|_| matches!(**element, Type::Object(_)));
            Shape::List(items(&pair, links, &|item| typed(item, element)))
        }
        Type::Set(element) => Shape::Set(items(&pair, pair.set_links(), &|item| typed(item, element))),
        Type::Tuple(elements) => {
            let elements = elements.iter().enumerate();
            Shape::List(elements.map(|(at, element)| typed(pair.item((Some(at), Some(at))), element)).collect())
        }
        Type::Map(element) => Shape::Map(entries(&pair, &|entry| typed(entry, element))),
        Type::Object(fields) => {
            Shape::Object(attributes(&pair, &mut fields.iter().map(|field| (&*field.name, &field.ty))))
        }
    };
    pair.diff(edit_of(&pair, &shape), shape)
}

/// The attributes that a type or schema declares, in order. One that is null and stays so is not worth a line.
pub(super) fn attributes<'a>(
    parent: &Pair<'a>,
    declared: &mut dyn Iterator<Item = (&'a str, &'a Type)>,
) -> Members<'a> {
    let (mut old, mut new) = (parent.before.entries(), parent.after.entries());
    let mut members = Vec::with_capacity(old.len().max(new.len()));
    for (name, ty) in declared {
        let pair = parent.keyed(name, take(&mut old, name), take(&mut new, name)).nulls_as_absent();
        if !pair.is_null() || pair.after.unknown {
            members.push((name, typed(pair, ty)));
        }
    }
    members
}

/// Both lists are sorted, so the entry is at or near the front.
fn take<'a>(entries: &mut &'a [(Str, Value)], name: &str) -> Option<&'a Value> {
    let mut rest = *entries;
    while let [(key, value), others @ ..] = rest {
        rest = others;
        if **key == *name {
            *entries = rest;
            return Some(value);
        }
    }
    None
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Null,
    Bool,
    Number,
    Text,
    Array,
    Object,
}

/// None where there is nothing, not even a null.
fn kind(side: Side) -> Option<Kind> {
    let Some(value) = side.value else { return side.present.then_some(Kind::Null) };
    Some(match value.data() {
        Data::Null(_) | Data::Unknown(_) => Kind::Null,
        Data::Bool(_) => Kind::Bool,
        Data::String(_) if !value.marks().has(Marks::NUMERAL) => Kind::Text,
        Data::Number(_) | Data::String(_) => Kind::Number,
        Data::List(_) | Data::Set(_) | Data::Tuple(_) => Kind::Array,
        Data::Map(_) | Data::Object(_) => Kind::Object,
    })
}

/// Without a type, Terraform never says what forces replacement.
fn untyped(pair: Pair) -> Diff {
    let diff = |edit, shape| Diff { edit, forces_replacement: pair.is_inferred && pair.forces_replacement(), shape };
    if let Some((edit, secrecy)) = pair.secrecy(&untyped) {
        return diff(edit, Shape::Sensitive(secrecy));
    }
    if pair.after.unknown {
        let before = pair.before.value.map(|_| Box::new(untyped(pair.only_before())));
        return diff(if before.is_some() { Edit::Alter } else { Edit::Add }, Shape::Unknown(before));
    }
    let (old, new) = (kind(pair.before), kind(pair.after));
    if old.zip(new).is_some_and(|(old, new)| old != new) {
        return diff(Edit::Alter, Shape::Retyped(Box::new([untyped(pair.only_before()), untyped(pair.only_after())])));
    }
    let shape = match old.or(new) {
        Some(Kind::Text) => text(&pair),
        Some(Kind::Array) => Shape::List(items(&pair, pair.list_links(&|item| item.entries().is_some()), &untyped)),
        Some(Kind::Object) => Shape::Object(entries(&pair, &untyped)),
        _ => Shape::Scalar(pair.before.value, pair.after.value),
    };
    diff(edit_of(&pair, &shape), shape)
}

fn text<'a>(pair: &Pair<'a>) -> Shape<'a> {
    let text = |side: Side<'a>| if let Data::String(text) = side.value?.data() { Some(&**text) } else { None };
    Shape::Text(text(pair.before), text(pair.after))
}

fn items<'a>(pair: &Pair<'a>, links: Vec<Link>, compare: &dyn Fn(Pair<'a>) -> Diff<'a>) -> Vec<Diff<'a>> {
    links.into_iter().map(|link| compare(pair.item(link))).collect()
}

fn entries<'a>(pair: &Pair<'a>, compare: &dyn Fn(Pair<'a>) -> Diff<'a>) -> Members<'a> {
    pair.keys().into_iter().map(|key| (key, compare(pair.entry(key)))).collect()
}

fn edit_of(pair: &Pair, shape: &Shape) -> Edit {
    match shape {
        Shape::List(items) | Shape::Set(items) => pair.edit_of(&mut items.iter().map(|item| item.edit)),
        Shape::Map(members) | Shape::Object(members) => pair.edit_of(&mut members.iter().map(|(_, diff)| diff.edit)),
        _ => pair.edit(),
    }
}
