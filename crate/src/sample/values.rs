//! From a need to a value.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Encoding, Kind, Need, pattern, words};
use crate::base::{Str, file_name};
use crate::state::State;
use crate::value::{Type, Value, convert, json};

/// The outermost list has three items, so that there is a first, a middle and a last one to remove.
const LENGTHS: [usize; 3] = [3, 2, 1];
const LONGEST: usize = 100;

/// Where in the whole value a part stands.
#[derive(Clone, Copy)]
struct Spot<'a> {
    name: &'a str,
    /// Differs for each item of the lists around it.
    position: Option<usize>,
    lists: usize,
    is_item: bool,
}

/// A value of the type `ty` for something called `name`.
pub fn sample(name: &str, ty: &Type, need: &Need) -> Value {
    value(Spot { name, position: None, lists: 0, is_item: false }, ty, need)
}

pub fn file_text(path: &str, need: &Need) -> String {
    let name = match file_name(path) {
        name if name.ends_with(".pub") => "public_key",
        name if name.ends_with(".json") => "json",
        name if name.ends_with(".tfstate") => return state_text(need),
        // As a comment, it does no harm in a file that Terraform loads.
        _ if need.content.is_none() => return "# This file was supplied, since the code reads it.\n".into(),
        _ => "",
    };
    text(Spot { name, position: None, lists: 0, is_item: true }, need).trim_end().to_string() + "\n"
}

/// A state with no objects, and the outputs that are read.
fn state_text(outputs: &Need) -> String {
    let mut state = State::default();
    for (name, need) in &outputs.fields {
        state.set_output(name, &sample(name, &Type::Dynamic, need), false);
    }
    state.to_file()
}

fn value(spot: Spot, ty: &Type, need: &Need) -> Value {
    let field =
        |name: &Str, ty: &Type| (name.clone(), value(Spot { name, is_item: false, ..spot }, ty, &need.part(name)));
    match ty {
        Type::Dynamic if !need.fields.is_empty() => {
            let names: BTreeSet<&Str> = need.fields.keys().chain(&need.keys).collect();
            Value::object(names.into_iter().map(|name| field(name, &Type::Dynamic)).collect())
        }
        Type::Dynamic => value(spot, &guess(spot, need), need),
        Type::Object(attributes) => {
            let wanted = attributes.iter().filter(|each| !each.optional || need.fields.contains_key(&each.name));
            Value::object(wanted.map(|attribute| field(&attribute.name, &attribute.ty)).collect())
        }
        Type::Tuple(types) => Value::tuple(types.iter().map(|ty| value(spot, ty, &need.each())).collect()),
        Type::List(element) | Type::Set(element) => {
            let mut items: Vec<Value> = spots(spot, need, 0).map(|spot| value(spot, element, &need.each())).collect();
            items.iter_mut().zip(&need.keys).for_each(|(item, sought)| *item = Value::string(sought));
            let element = items.first().map_or(Type::String, Value::ty);
            match ty {
                _ if items.iter().any(|item| item.ty() != element) => Value::tuple(items),
                Type::Set(_) => Value::set(element, items),
                _ => Value::list(element, items),
            }
        }
        Type::Map(element) => map(spot, element, need),
        Type::Bool => choice(spot, need, ty).unwrap_or_else(|| Value::bool(true)),
        Type::Number => choice(spot, need, ty).unwrap_or_else(|| Value::number(number(spot, need))),
        Type::String if matches!(need.kind, Kind::Bool | Kind::Number) => {
            Value::string(&json::encode(&value(spot, &guess(spot, need), need)))
        }
        Type::String => {
            let usual = Value::string(&text(spot, need));
            if need.choices.len() > 1 && need.choices.contains(&usual) && spot.position.is_none() {
                return usual;
            }
            choice(spot, need, ty).unwrap_or(usual)
        }
    }
}

fn guess(spot: Spot, need: &Need) -> Type {
    let is_simple = |need: Need| need.fields.is_empty() && need.kind <= Kind::Text;
    let is_text_length =
        !need.patterns.is_empty() || !need.choices.is_empty() || need.shortest > 3 || need.longest.is_some();
    match need.kind {
        Kind::Text => Type::String,
        Kind::Bool => Type::Bool,
        Kind::Number => Type::Number,
        Kind::Repeater if is_simple(need.each()) && !words::is_map(spot.name) => Type::set(Type::String),
        Kind::Repeater | Kind::Map => Type::map(Type::Dynamic),
        Kind::Set => Type::set(Type::Dynamic),
        Kind::List => Type::list(Type::Dynamic),
        _ if words::is_map(spot.name) && !spot.is_item => Type::map(Type::Dynamic),
        Kind::Sized if is_text_length && !words::is_plural(spot.name) => Type::String,
        Kind::Iterable | Kind::Sized => Type::list(Type::Dynamic),
        Kind::Any if words::is_switch(spot.name) => Type::Bool,
        Kind::Any if words::is_plural(spot.name) && !spot.is_item => Type::list(Type::Dynamic),
        Kind::Any if words::is_number(spot.name) => Type::Number,
        Kind::Any => Type::String,
    }
}

fn spots<'a>(spot: Spot<'a>, need: &Need, at_least: usize) -> impl Iterator<Item = Spot<'a>> + use<'a> {
    let mut usual = LENGTHS[spot.lists.min(LENGTHS.len() - 1)];
    let choices = need.each().choices.len();
    if choices > 1 {
        usual = usual.min(choices);
    }
    let length = usual.min(need.longest.unwrap_or(LONGEST)).max(need.shortest).max(at_least).min(LONGEST);
    let first = spot.position.unwrap_or(0) * length;
    (first..first + length).map(move |at| Spot { position: Some(at), lists: spot.lists + 1, is_item: true, ..spot })
}

fn map(spot: Spot, element: &Type, need: &Need) -> Value {
    let named: BTreeSet<&Str> = need.keys.iter().chain(need.fields.keys()).collect();
    let is_tags = words::is_map(spot.name);
    let others = (0..).map(|at| match ["Environment", "Owner", "Project"].get(at).filter(|_| is_tags) {
        Some(tag) => Str::from(*tag),
        None => words::word(Some(at)).into(),
    });
    let keys = named.iter().map(|key| (*key).clone()).chain(others.filter(|key| !named.contains(key)));
    // A value that is looked up by its key needs no neighbours.
    let length = if named.is_empty() || need.is_indexed { LONGEST } else { named.len() };
    let entry = |(key, spot): (Str, Spot)| {
        let spot = Spot { name: if is_tags { &key } else { spot.name }, ..spot };
        let item = value(spot, element, &need.part(&key));
        (key, item)
    };
    let entries: Vec<(Str, Value)> = keys.zip(spots(spot, need, named.len())).take(length).map(entry).collect();
    let element = entries.first().map_or(Type::String, |(_, item)| item.ty());
    if entries.iter().all(|(_, item)| item.ty() == element) {
        Value::map(element, entries)
    } else {
        Value::object(entries)
    }
}

/// Items that are compared with a single value take it in turns with others, so that a filter has something to do.
fn choice(spot: Spot, need: &Need, ty: &Type) -> Option<Value> {
    let at = spot.position.unwrap_or(0);
    if need.choices.len() == 1 && at > 0 && !need.only_choices {
        return None;
    }
    convert(need.choices.iter().cycle().nth(at)?, ty).ok()
}

fn number(spot: Spot, need: &Need) -> i64 {
    let named = [Some(spot.name), need.role.as_deref()]
        .into_iter()
        .flatten()
        .find_map(|name| words::number(name, spot.position));
    let usual = named.unwrap_or_else(|| spot.position.map_or(3, |at| at as i64 + 1));
    usual.min(need.most.unwrap_or(i64::MAX)).max(need.least.unwrap_or(i64::MIN))
}

fn text(spot: Spot, need: &Need) -> String {
    if let Some((encoding, content)) = &need.content {
        return encoded(spot, *encoding, content);
    }
    // A subnet's argument is called `cidr_block` too, so a name that says "whole network" goes first.
    let names = match words::text(spot.name, None).filter(|text| text.ends_with("/16")) {
        Some(_) => [Some(spot.name), None],
        None => [need.role.as_deref(), Some(spot.name)],
    };
    let named = names.into_iter().flatten().filter_map(|name| words::text(name, spot.position));
    let plain = words::word(spot.position);
    let usual: Vec<String> = named.chain([plain.clone()]).collect();
    let examples = |stretch| {
        let each =
            need.patterns.iter().filter_map(move |rule| pattern::example(rule, stretch, spot.position.unwrap_or(0)));
        each.collect::<Vec<_>>()
    };
    let joined = |parts: Vec<String>| {
        parts.iter().flat_map(|part| [format!("{part}{plain}"), format!("{plain}{part}")]).collect::<Vec<_>>()
    };
    let generated = [
        joined(examples(0)),
        examples(2),
        examples(0),
        examples(8),
        vec![examples(0).concat(), examples(0).join(&plain)],
    ];
    let candidates = usual.iter().cloned().chain(generated.into_iter().flatten());
    let fits = |text: &String| need.patterns.iter().all(|rule| pattern::is_match(rule, text));
    let mut resized = candidates.map(|text| resized(text, need));
    resized.find(fits).unwrap_or_else(|| usual[0].clone())
}

fn resized(text: String, need: &Need) -> String {
    let length = text.chars().count().max(need.shortest).min(need.longest.unwrap_or(usize::MAX)).min(4 * LONGEST);
    text.chars().chain(std::iter::repeat('a')).take(length).collect()
}

fn encoded(spot: Spot, encoding: Encoding, content: &Need) -> String {
    let cell = |value: &Value| value.as_str().map_or_else(|| json::encode(value), ToString::to_string);
    let rows = || value(spot, &Type::list(Type::Dynamic), content).items().unwrap_or_default().to_vec();
    match encoding {
        Encoding::Base64 => BASE64_STANDARD.encode(text(spot, content)),
        Encoding::Commas => rows().iter().map(cell).collect::<Vec<_>>().join(","),
        Encoding::Json => {
            let ty = if content.kind == Kind::Any && content.fields.is_empty() {
                Type::map(Type::String)
            } else {
                Type::Dynamic
            };
            json::encode(&value(spot, &ty, content))
        }
        Encoding::Csv => {
            let columns = content.each().and(Need::field("name", Need::default()));
            let line = |cells: Vec<String>| cells.join(",") + "\n";
            let row =
                |spot| line(value(spot, &Type::Dynamic, &columns).children().map(|(_, value)| cell(value)).collect());
            let header = line(columns.fields.keys().map(ToString::to_string).collect());
            std::iter::once(header).chain(spots(spot, content, 0).map(row)).collect()
        }
        Encoding::Template => {
            let members = content.fields.keys().filter(|name| crate::syntax::is_identifier(name));
            let members: Vec<String> = members.map(|name| format!("  \"{name}\": ${{jsonencode({name})}}")).collect();
            format!("{{\n{}\n}}", members.join(",\n"))
        }
    }
}
