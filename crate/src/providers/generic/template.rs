//! Making up results, from templates such as `arn:aws:ec2:{region}:123456789012:vpc/{id}`.

use serde_json::Value as Json;

use super::fill;
use super::tidy::{is_zero, zero};
use crate::address::Mode;
use crate::functions::Instant;
use crate::providers::Context;
use crate::providers::catalogue::{Entry, KnownType, Members, provider_name, rules};
use crate::providers::chance::Chance;
use crate::providers::usage::{Placeholders, Use};
use crate::value::{Type, Value, convert, json};

/// Templates that name each other are followed this far, in case they go round in a circle.
const DEPTH: usize = 6;
/// How many items a made-up list of a lookup has.
const LOOKUP_ITEMS: usize = 3;

/// The templates of one block, which may also name the attributes of the blocks around it.
pub struct Templates<'a> {
    pub known: &'a KnownType,
    pub members: &'a Members,
    pub object: &'a Value,
    pub prior: Option<&'a Value>,
    pub outer: Option<&'a Templates<'a>>,
    pub usage: Option<Use>,
    pub seed: u64,
    pub context: &'a Context<'a>,
}

/// The attribute that a template is being filled in for.
struct Making<'a> {
    name: &'a str,
    chance: Chance,
    depth: usize,
}

impl<'a> Templates<'a> {
    pub fn inner(&'a self, entry: &'a Entry, object: &'a Value, usage: Option<Use>, seed: u64) -> Templates<'a> {
        Templates { members: &entry.inside, object, prior: None, outer: Some(self), usage, seed, ..*self }
    }

    /// Each attribute has a chance of its own, so asking twice gives one answer.
    pub fn attribute(&self, name: &str, depth: usize) -> Option<Value> {
        let (Some(planned), Some(entry)) = (self.object.get(name), self.members.get(name)) else {
            return self.outer?.attribute(name, depth);
        };
        if planned.is_known() || depth > DEPTH {
            return Some(if planned.is_wholly_known() { planned.clone() } else { zeroed(planned) });
        }
        let making = &mut Making { name, chance: Chance::from_text(self.seed, name), depth };
        let ty = planned.ty();
        let before = self.prior.and_then(|prior| prior.get(name)).filter(|before| !before.is_null());
        let made = match (&entry.template, before) {
            (Some(template), _) => self.typed(template, &ty, making),
            (None, Some(before)) => Some(before.clone()),
            (None, None) => self.guess(entry, &ty, making),
        };
        Some(made.unwrap_or_else(|| zero(&ty)))
    }

    /// A value for a result that has no template. None leaves it empty, as a cloud leaves what it has no use for.
    fn guess(&self, entry: &Entry, ty: &Type, making: &mut Making) -> Option<Value> {
        let usage = self.usage.as_ref().and_then(|usage| usage.field(&entry.name));
        let is_lookup = self.known.mode != Mode::Managed;
        let placeholders = Placeholders::tagged(self.seed);
        if let Some(shaped) = usage.as_ref().and_then(|usage| placeholders.shaped(&entry.name, usage, ty)) {
            return Some(shaped);
        }
        let is_wanted = is_lookup || usage.is_some() || entry.required || (!entry.optional && !self.known.is_checked);
        let Some(element) = ty.element() else { return self.single(entry, ty, usage, is_wanted, making) };
        if !is_wanted || matches!(ty, Type::Map(_)) {
            return None;
        }
        let usual = if is_lookup && element.is_primitive() { LOOKUP_ITEMS } else { 1 };
        let count = usage.as_ref().map_or(usual, |usage| usage.length(usual));
        let usage = usage.and_then(|usage| usage.element());
        let items = (0..count).filter_map(|_| self.single(entry, element, usage.clone(), true, making));
        convert(&Value::tuple(items.collect()), ty).ok()
    }

    fn single(
        &self,
        entry: &Entry,
        ty: &Type,
        usage: Option<Use>,
        is_wanted: bool,
        making: &mut Making,
    ) -> Option<Value> {
        if let Type::Object(_) = ty {
            let blank = fill::unwritten(entry.inside.schema());
            return is_wanted.then(|| fill::object(&self.inner(entry, &blank, usage, making.chance.next())));
        }
        // The items of `subnet_ids` look like a `subnet_id`.
        let is_item = entry.ty().is_some_and(|whole| whole != *ty);
        let name = entry.name.strip_suffix('s').filter(|_| is_item).unwrap_or(&entry.name);
        let suits = |patterns: &str| match is_wanted {
            true => rules::suits(patterns, name),
            false => patterns.split(' ').any(|pattern| pattern == name) && self.outer.is_none(),
        };
        let guesses = rules::of(provider_name(&self.known.kind)).into_iter().flat_map(|rules| &rules.guesses);
        let mut guesses = guesses.filter(|(patterns, _)| suits(patterns) && (is_wanted || !self.known.is_checked));
        // Those that repeat another attribute would give a list of equal items.
        let is_varied = |template: &Json| {
            !is_item || ["{hex", "{uuid", "{byte"].iter().any(|hole| template.to_string().contains(hole))
        };
        if let Some(made) =
            guesses.find_map(|(_, template)| is_varied(template).then(|| self.typed(template, ty, making))?)
        {
            return Some(made);
        }
        match ty {
            _ if !is_wanted => None,
            Type::String | Type::Dynamic => Some(match entry.values.first() {
                Some(word) => Value::string(word),
                None => Value::string(&format!("{}-placeholder-{}", name.replace('_', "-"), making.chance.hex(6))),
            }),
            Type::Number => Some(Value::number(1_i64)),
            _ => None,
        }
    }

    /// One text stands for a list of one, and an object for its JSON where text is needed.
    fn typed(&self, template: &Json, ty: &Type, making: &mut Making) -> Option<Value> {
        let value = match self.filled(template, making) {
            value if *ty == Type::String && value.size().is_some() => Value::string(&json::encode(&value)),
            value if ty.element().is_some() && value.size().is_none() => {
                Value::tuple(Some(value).filter(|value| !is_zero(value)).into_iter().collect())
            }
            value => value,
        };
        convert(&value, ty).ok()
    }

    fn filled(&self, template: &Json, making: &mut Making) -> Value {
        match template {
            Json::String(text) => Value::string(&with_holes(text, &mut |hole| self.hole(hole, making))),
            Json::Array(items) => Value::tuple(items.iter().map(|item| self.filled(item, making)).collect()),
            Json::Object(fields) => Value::object(
                fields.iter().map(|(key, field)| (key.as_str().into(), self.filled(field, making))).collect(),
            ),
            other => Value::string(&other.to_string()),
        }
    }

    fn hole(&self, hole: &str, making: &mut Making) -> String {
        let depth = making.depth + 1;
        let named = |name: &str| text_of(self.attribute(name, depth).as_ref());
        let (main, fallback) = hole.split_once('|').unwrap_or((hole, ""));
        let (kind, argument) = main.split_once([':', '=']).unwrap_or((main, ""));
        let (count, chance) = (argument.parse().unwrap_or(0), &mut making.chance);
        let mut words = self.known.kind.split('_').skip(1);
        let text = match (kind, argument.split_once('?')) {
            ("hex", _) => chance.hex(count),
            ("digits", _) => chance.text(b"123456789", count),
            ("letters", _) => chance.text(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", count),
            ("byte", _) => (4 + chance.next() % 250).to_string(),
            ("uuid", _) => chance.uuid(),
            ("dashed", _) => named(argument).replace('.', "-"),
            ("setting", _) => setting(argument, self.context),
            ("stable", _) => Chance::from_text(0, &format!("{argument} {}", named("region"))).hex(17),
            ("now", _) => Instant::utc(self.context.now).to_string(),
            ("kind", _) if argument == "first" => words.next().unwrap_or_default().into(),
            ("kind", _) => words.last().unwrap_or_default().into(),
            ("own", _) => {
                making.name.trim_end_matches('s').trim_end_matches("_id").rsplit('_').next().unwrap_or("").into()
            }
            ("next", _) => {
                (text_of(self.prior.and_then(|prior| prior.get(making.name))).parse().unwrap_or(0u32) + 1).to_string()
            }
            (name, Some((value, then))) => if named(name) == value { then } else { "" }.into(),
            (name, None) if name == making.name && self.outer.is_none() => String::new(),
            (name, None) => named(name),
        };
        match fallback.strip_prefix('@') {
            _ if !text.is_empty() => text,
            Some(other) => self.hole(other, making),
            None => fallback.into(),
        }
    }
}

fn with_holes(template: &str, fill: &mut dyn FnMut(&str) -> String) -> String {
    let pieces = template.split(['{', '}']).enumerate();
    pieces.map(|(position, piece)| if position % 2 == 0 { piece.into() } else { fill(piece) }).collect()
}

/// A result that is known while planning. `before` stays where the provider block gives no reason to change it.
pub fn foreseen(template: &str, before: Option<&Value>, planned: &Value, context: &Context) -> Option<Value> {
    let (mut is_known, mut is_given) = (true, false);
    let text = with_holes(template, &mut |hole| match hole.strip_prefix("setting:") {
        Some(name) => {
            let given = given_setting(name, context);
            is_known &= given.as_ref().is_none_or(Value::is_known);
            is_given |= given.is_some();
            setting(name, context)
        }
        None => {
            is_known &= planned.get(hole).is_some_and(Value::is_known);
            text_of(planned.get(hole))
        }
    });
    let is_plain_setting = template.starts_with("{setting:") && template.matches('{').count() == 1;
    match before {
        Some(before) if !(is_plain_setting && is_given) || is_zero(before) => Some(before.clone()),
        _ => Some(if is_known { Value::string(&text) } else { Value::unknown(Type::String) }),
    }
}

fn given_setting(name: &str, context: &Context) -> Option<Value> {
    convert(&context.settings?.get(name)?.unmarked_deep(), &Type::String).ok().filter(|given| !given.is_null())
}

/// An argument of the provider block, or else what the made-up cloud has for it.
pub fn setting(name: &str, context: &Context) -> String {
    let given = |name| Some(text_of(given_setting(name, context).as_ref())).filter(|text| !text.is_empty());
    let provider = provider_name(&context.address.resource().kind);
    // Google's provider takes its region from its zone.
    let implied = || match name {
        "region" if provider == "google" => Some(given("zone")?.rsplit_once('-')?.0.into()),
        "zone" if provider == "google" => Some(format!("{}-b", given("region")?)),
        _ => None,
    };
    let usual = || rules::of(provider)[0].settings.get(name).cloned();
    given(name).or_else(implied).or_else(usual).unwrap_or_default()
}

fn text_of(value: Option<&Value>) -> String {
    let text = value.and_then(|value| convert(value, &Type::String).ok());
    text.and_then(|text| text.as_str().map(|text| text.to_string())).unwrap_or_default()
}

fn zeroed(value: &Value) -> Value {
    if value.is_known() { value.map_children(&mut |_, child| zeroed(child)) } else { zero(&value.ty()) }
}
