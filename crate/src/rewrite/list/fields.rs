//! The parts of an item that a form can fill in, and values for a new item that no other has.

use std::collections::BTreeSet;

use super::{Format, WrittenList};
use crate::address::references;
use crate::base::{Message, Str};
use crate::explain::label::{naming_attributes, plain_text};
use crate::msg;
use crate::rewrite::text::{Splice, splice};
use crate::rewrite::write::Notation;
use crate::syntax::{Expr, ExprKind, is_identifier};
use crate::value::{Number, Type, Value};

/// An item's attribute, its key in a map, or all of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Empty unless it is an attribute.
    pub name: String,
    pub text: String,
}

impl WrittenList {
    /// Of the item at `at`; for an empty list, those of its declared type.
    pub fn fields(&self, at: usize) -> Vec<Field> {
        if let Some(written) = self.written_out() {
            return written.fields(at);
        }
        if at >= self.items.len() {
            let names = match &self.element {
                Type::Object(attributes) if !self.is_map => {
                    attributes.iter().filter(|each| each.ty.is_primitive()).map(|each| each.name.to_string()).collect()
                }
                _ => vec![String::new()],
            };
            return names.into_iter().map(|name| Field { name, text: String::new() }).collect();
        }
        let text = |leaf: &Expr| match &leaf.kind {
            ExprKind::Literal(value) => plain_text(value),
            _ => self.text[leaf.span.range()].into(),
        };
        self.leaves(at).into_iter().map(|(name, leaf)| Field { name, text: text(leaf) }).collect()
    }

    /// The last item's fields, with new values in those that at least `distinct` items differ in.
    pub fn fresh_fields(&self, distinct: usize) -> Vec<Field> {
        let all: Vec<Vec<Field>> = (0..self.size()).map(|at| self.fields(at)).collect();
        let mut fields = self.fields(self.size().saturating_sub(1));
        for field in &mut fields {
            let namesakes = all.iter().flatten().filter(|other| other.name == field.name);
            let taken: BTreeSet<&str> = namesakes.map(|other| other.text.as_str()).collect();
            let is_free = |text: &String| !taken.contains(text.as_str());
            if taken.len() >= distinct && !matches!(field.text.as_str(), "true" | "false") {
                field.text = (1..).map(|step| successor(&field.text, step)).find(is_free).unwrap_or_default();
            }
        }
        fields
    }

    /// Whether the last item has nothing beside its fields that could be its key: no map's value, and no reference.
    pub fn has_only_fields(&self) -> bool {
        !self.is_map && self.items.last().is_none_or(|item| references(&item.value, &[]).is_empty())
    }

    fn leaves(&self, at: usize) -> Vec<(String, &Expr)> {
        let item = &self.items[at];
        let mut leaves: Vec<(String, &Expr)> = match (&item.key, &item.value.kind) {
            (Some(key), _) => return vec![(String::new(), key)],
            (_, ExprKind::Object(entries)) => plain_attributes(entries),
            (_, ExprKind::Tuple(elements)) => (0..)
                .zip(elements)
                .filter(|(_, value)| is_plain(value))
                .map(|(at, value)| (format!("[{at}]"), value))
                .collect(),
            _ => vec![(String::new(), &item.value)],
        };
        let naming = self.naming.get_or_init(|| naming_attributes(&[&self.values]));
        leaves.sort_by_key(|(name, _)| !naming.contains(&Str::from(name.as_str())));
        leaves
    }

    /// Writes into an item those of `fields` that it has, and that differ from its own.
    pub(super) fn fill(&self, at: usize, fields: &[Field]) -> Result<Vec<Splice>, Message> {
        let mut splices = Vec::new();
        for ((name, leaf), old) in self.leaves(at).into_iter().zip(self.fields(at)) {
            match fields.iter().find(|field| field.name == name && field.text != old.text) {
                Some(field) if self.is_map => splices.push(self.rename_key(leaf, &field.text)),
                Some(field) => splices.push(splice(leaf.span.range(), self.code_for(leaf, &field.text)?)),
                None => {}
            }
        }
        Ok(splices)
    }

    pub(super) fn notation(&self) -> Notation {
        if let Format::Brackets(notation) = self.format { notation } else { Notation::Json }
    }

    /// `text` as code that can take the place of `leaf`, and is of its kind.
    fn code_for(&self, leaf: &Expr, text: &str) -> Result<String, Message> {
        if let Format::Separated(separator) = &self.format {
            let is_special = text.contains(['"', '\'', '\\', '\n', '\r', '{']) || text.contains(separator.as_str());
            let splits_row = matches!(self.items[0].value.kind, ExprKind::Object(_)) && text.contains(',');
            return match is_special || splits_row {
                true => {
                    Err(msg!("`{text}` can't be a part of this text, since it holds a separator or a quote.", text))
                }
                false => Ok(text.into()),
            };
        }
        let is_text = leaf.literal_text().is_some() || self.element == Type::String;
        let is_unquoted_yaml = leaf.literal_text().is_some_and(|old| **old == self.text[leaf.span.range()]);
        let is_bare = match is_text {
            true => is_unquoted_yaml && is_plain_yaml(text),
            false => matches!(text, "true" | "false") || is_plain_number(text),
        };
        Ok(if is_bare { text.into() } else { self.notation().string(text) })
    }

    /// Keeps the key's quotes, and its `=` in line with the others.
    fn rename_key(&self, key: &Expr, name: &str) -> Splice {
        let (old, notation) = (&self.text[key.span.range()], self.notation());
        let new = match notation {
            _ if old.starts_with('"') => notation.string(name),
            Notation::Json if is_plain_yaml(name) => name.into(),
            _ => notation.key(name),
        };
        let padded = |key: &Expr| {
            let after = &self.text[key.span.end as usize..];
            &self.text[key.span.start as usize..self.text.len() - after.trim_start_matches(' ').len()]
        };
        let width = padded(key).chars().count();
        let mut keys = self.items.iter().filter_map(|item| item.key.as_ref());
        let is_aligned = self.items.len() > 1 && keys.all(|key| padded(key).chars().count() == width);
        if !is_aligned || padded(key) == old || !self.text[self.range.clone()].contains('\n') {
            return splice(key.span.range(), new);
        }
        let start = key.span.start as usize;
        splice(start..start + padded(key).len(), format!("{new:0$} ", width - 1))
    }
}

fn is_plain(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Literal(value) if !value.is_null())
}

/// Those of objects inside too, with names such as `tags.team`.
fn plain_attributes(entries: &[(Expr, Expr)]) -> Vec<(String, &Expr)> {
    let mut found = Vec::new();
    for (name, value) in entries.iter().filter_map(|(key, value)| Some((key.literal_text()?, value))) {
        match &value.kind {
            ExprKind::Object(inner) => {
                found.extend(plain_attributes(inner).into_iter().map(|(path, leaf)| (format!("{name}.{path}"), leaf)));
            }
            _ => found.extend(is_plain(value).then(|| (name.to_string(), value))),
        }
    }
    found
}

/// Whether YAML reads it, without quotes, as this very string.
fn is_plain_yaml(text: &str) -> bool {
    const WORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    is_identifier(text) && !WORDS.contains(&text.to_ascii_lowercase().as_str())
}

/// Whether every notation reads it as a number, and as this very text.
fn is_plain_number(text: &str) -> bool {
    Number::parse(text).is_ok_and(|number| !number.is_infinite() && number.to_string() == text)
}

/// A text of the same form, `step` further on, so that it is likely to be valid wherever `text` is.
fn successor(text: &str, step: u32) -> String {
    let zone = text.strip_suffix(|last: char| last.is_ascii_lowercase()).filter(|region| {
        region.contains('-') && region.ends_with(|last: char| last.is_ascii_digit() || last == '-') && step < 26
    });
    if let Some(region) = zone {
        let letter = (u32::from(text.as_bytes()[region.len()] - b'a') + step) % 26;
        return format!("{region}{}", char::from(b'a' + letter as u8));
    }
    // In a network's address, the number to raise is the last that its prefix covers.
    let octets = text.split_once('/').and_then(|(_, prefix)| prefix.parse::<usize>().ok()).map(|bits| bits / 8);
    let end = octets.and_then(|octets| text.match_indices(['.', '/']).nth(octets.max(1) - 1)).map(|(at, _)| at);
    let end = end.or_else(|| text.rfind(|sign: char| sign.is_ascii_digit()).map(|at| at + 1)).unwrap_or(0);
    let start = text[..end].trim_end_matches(|sign: char| sign.is_ascii_digit()).len();
    match (text[start..end].parse::<u32>(), text.find('@')) {
        (Ok(number), _) => format!("{}{}{}", &text[..start], u64::from(number) + u64::from(step), &text[end..]),
        (_, Some(at)) => format!("{}{}{}", &text[..at], step + 1, &text[at..]),
        _ => format!("{text}{}", step + 1),
    }
}

/// A first item for an empty collection: empty in every part, but for `fields`. `name` is the part's own.
pub(super) fn sample(ty: &Type, name: &str, fields: &[Field]) -> Value {
    let text = fields.iter().find(|field| field.name == name).map(|field| field.text.as_str());
    match (ty, text) {
        (Type::Number, Some(text)) if is_plain_number(text) => {
            Number::parse(text).map_or(Value::string(text), Value::number)
        }
        (Type::Number, None | Some("")) => Value::number(0_usize),
        (Type::Bool, None | Some("" | "true" | "false")) => Value::bool(text == Some("true")),
        (Type::List(element) | Type::Set(element), _) => {
            Value::tuple(text.iter().map(|_| sample(element, name, fields)).collect())
        }
        (Type::Tuple(types), _) => Value::tuple(types.iter().map(|ty| sample(ty, name, fields)).collect()),
        (Type::Map(element), _) => {
            Value::object(text.iter().map(|_| ("name".into(), sample(element, name, fields))).collect())
        }
        (Type::Object(attributes), _) => Value::object(
            attributes.iter().map(|each| (each.name.clone(), sample(&each.ty, &each.name, fields))).collect(),
        ),
        _ => Value::string(text.unwrap_or("")),
    }
}
