//! The simulated list edit: one item of a variable is removed, inserted, renamed or moved, where the value is written.

mod layout;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use crate::explain::label::{labels_of, plain_text, unique_attributes};

use super::text::{Splice, appended, fitted, indentation, line_start, splice, spliced};
use super::write::Notation;
use crate::base::{Diagnostics, Message, SourceFile, Sources, Span, Str};
use crate::eval::constant;
use crate::explain::label::naming_attribute;
use crate::msg;
use crate::syntax::{Expr, ExprKind, is_json, parse_expression, parse_values};
use crate::value::{Number, Type, Value};
use layout::Layout;

/// Where a variable's value comes from.
pub enum Written<'a> {
    /// A values file that sets it.
    InFile { path: &'a str, text: &'a str },
    /// What follows the `=` of a `-var` option or a `TF_VAR_` variable.
    Expression(&'a str),
    /// The declaration's default. Edits add it to `text`, a `.tfvars` file that may be empty.
    Default { text: &'a str, default: Option<(&'a SourceFile, Span)> },
}

/// Positions are in the order of the text.
#[derive(Clone, Debug)]
pub enum ListEdit {
    Remove {
        at: usize,
    },
    /// In a map or a list of objects, a copy of the neighbour under a new name.
    Insert {
        at: usize,
        name: String,
    },
    Rename {
        at: usize,
        name: String,
    },
    Move {
        from: usize,
        to: usize,
    },
    /// Puts back a whole item; in a map, under `key`.
    Restore {
        at: usize,
        key: Option<Str>,
        value: Value,
    },
}

/// A list, set or map, as it is written.
pub struct List {
    text: String,
    notation: Notation,
    span: Span,
    /// In a map, with their keys.
    items: Vec<(Option<Expr>, Expr)>,
    /// The keys of a map, or the items of a list.
    names: Vec<Value>,
    element: Type,
}

impl List {
    /// `value` is the variable's own. It is written out if the text holds no plain list or map to edit.
    pub fn open(written: Written, name: &str, value: &Value) -> Result<List, Message> {
        let (path, mut text) = match written {
            Written::InFile { path, text } => (Some(path), text.to_string()),
            Written::Expression(text) => (None, text.to_string()),
            Written::Default { text, default } => {
                let code = default.and_then(|(file, span)| default_code(file, span));
                let code = code.unwrap_or_else(|| Notation::Native.value(value, false));
                (Some(""), appended(text, &format!("{name} = {code}"), false))
            }
        };
        let notation = if path.is_some_and(is_json) { Notation::Json } else { Notation::Native };
        let mut expr = find(path, &text, name)?;
        if !matches!(expr.kind, ExprKind::Tuple(_) | ExprKind::Object(_)) {
            let code = match (value.is_null(), value.ty()) {
                (true, Type::Map(_)) => "{}".into(),
                (true, _) => "[]".into(),
                _ => fitted(&notation.value(value, path.is_none()), &text, expr.span.start as usize),
            };
            text.replace_range(expr.span.range(), &code);
            expr = find(path, &text, name)?;
        }
        let items: Vec<_> = match expr.kind {
            ExprKind::Tuple(items) => items.into_iter().map(|item| (None, item)).collect(),
            ExprKind::Object(entries) => entries.into_iter().map(|(key, item)| (Some(key), item)).collect(),
            _ => return Err(msg!("`{name}` is not a list, a set or a map.", name)),
        };
        let names =
            items.iter().map(|(key, item)| constant(key.as_ref().unwrap_or(item), None, &mut Diagnostics::default()));
        let element = value.ty().element().cloned().unwrap_or(Type::Dynamic);
        Ok(List { text, notation, span: expr.span, names: names.collect(), items, element })
    }

    pub fn is_map(&self) -> bool {
        self.text[self.span.range()].starts_with('{')
    }

    pub fn labels(&self) -> Vec<String> {
        labels_of(&Value::tuple(self.names.clone()))
    }

    /// The whole text after the edit.
    pub fn edit(&self, edit: &ListEdit) -> Result<String, Message> {
        let (layout, count) = (self.layout(), self.items.len());
        let splices = match *edit {
            ListEdit::Remove { at } if at < count => layout.remove(at),
            ListEdit::Move { from, to } if from.max(to) < count => layout.reorder(from, to),
            ListEdit::Rename { at, ref name } if at < count => {
                self.refuse_taken_key(name, Some(at))?;
                vec![self.rename(&layout, at, name)]
            }
            ListEdit::Insert { at, ref name } if count == 0 => {
                let value = if self.is_map() { sample(&self.element, None) } else { sample(&self.element, Some(name)) };
                return self.edit(&ListEdit::Restore { at, key: Some(name.as_str().into()), value });
            }
            ListEdit::Insert { at, ref name } if at <= count => {
                self.refuse_taken_key(name, None)?;
                let model = at.saturating_sub(1);
                let (range, mut renamed) = (layout.items[model].clone(), self.rename(&layout, model, name));
                renamed.range = renamed.range.start - range.start..renamed.range.end - range.start;
                layout.insert(at, &spliced(&self.text[range], vec![renamed]))
            }
            ListEdit::Restore { at, ref key, ref value } => {
                let key = key.as_deref().filter(|_| self.is_map());
                key.map_or(Ok(()), |key| self.refuse_taken_key(key, None))?;
                layout.insert(at.min(count), &self.write_item(&layout, key, value))
            }
            _ => return Err(msg!("That item is no longer in the list.")),
        };
        Ok(spliced(&self.text, splices))
    }

    fn layout(&self) -> Layout<'_> {
        let range = |(key, item): &(Option<Expr>, Expr)| key.as_ref().unwrap_or(item).span.to(item.span).range();
        let Range { start, end } = self.span.range();
        Layout {
            text: &self.text,
            notation: self.notation,
            inside: start + 1..end - 1,
            items: self.items.iter().map(range).collect(),
        }
    }

    fn refuse_taken_key(&self, name: &str, own: Option<usize>) -> Result<(), Message> {
        let name = plain_text(&Value::string(name));
        let is_taken = |(at, key): (usize, &Value)| Some(at) != own && plain_text(key) == name;
        match self.is_map() && self.names.iter().enumerate().any(is_taken) {
            true => Err(msg!("The map already has the key `{name}`.", name)),
            false => Ok(()),
        }
    }

    fn rename(&self, layout: &Layout, at: usize, name: &str) -> Splice {
        let (key, item) = &self.items[at];
        if let Some(key) = key {
            return self.rename_key(layout, key, name);
        }
        let naming = naming_attribute(&self.names);
        let leaf = naming_leaf(item, naming.as_deref());
        let was_text = matches!(&leaf.kind, ExprKind::Literal(value) if value.as_str().is_some());
        let is_bare =
            !was_text && self.element != Type::String && (matches!(name, "true" | "false") || is_plain_number(name));
        splice(leaf.span.range(), if is_bare { name.into() } else { self.notation.string(name) })
    }

    /// Keeps the key's quotes, and its `=` in line with the others.
    fn rename_key(&self, layout: &Layout, key: &Expr, name: &str) -> Splice {
        let old = &self.text[key.span.range()];
        let new = if old.starts_with('"') { self.notation.string(name) } else { self.notation.key(name) };
        let padded = |key: &Expr| {
            let after = &self.text[key.span.end as usize..];
            &self.text[key.span.start as usize..self.text.len() - after.trim_start_matches(' ').len()]
        };
        let width = padded(key).chars().count();
        let mut keys = self.items.iter().filter_map(|(key, _)| key.as_ref());
        let is_aligned = self.items.len() > 1 && keys.all(|key| padded(key).chars().count() == width);
        if !is_aligned || !layout.has_own_lines(0) || padded(key) == old {
            return splice(key.span.range(), new);
        }
        let start = key.span.start as usize;
        splice(start..start + padded(key).len(), format!("{new:0$} ", width - 1))
    }

    fn write_item(&self, layout: &Layout, key: Option<&str>, value: &Value) -> String {
        let first = layout.items.first();
        let spreads = first.map_or(layout.has_own_lines(0), |first| self.text[first.clone()].contains('\n'));
        let code = self.notation.value(value, !spreads);
        let code = fitted(&code, &self.text, first.unwrap_or(&layout.inside).start);
        let quoted = first.is_some_and(|first| self.text[first.clone()].starts_with('"'));
        let key = key.map(|key| if quoted { self.notation.string(key) } else { self.notation.key(key) });
        key.map_or(String::new(), |key| key + self.notation.assignment()) + &code
    }
}

fn find(path: Option<&str>, text: &str, name: &str) -> Result<Expr, Message> {
    let file = Sources::default().add(path.unwrap_or(""), text.into());
    let found = match path {
        None => parse_expression(&file).map(Some),
        Some(_) => parse_values(&file)
            .map(|body| body.attributes.into_iter().find(|each| *each.name.text == *name).map(|each| each.value)),
    };
    found.map_err(|error| error.detail.clone())?.ok_or_else(|| msg!("`{name}` is not a list, a set or a map.", name))
}

/// The default as its author wrote it, comments and all, moved to the left margin.
fn default_code(file: &SourceFile, span: Span) -> Option<String> {
    let code = file.text.get(span.range()).filter(|code| !is_json(&file.name) && !code.contains("<<"))?;
    let margin = indentation(&file.text, line_start(&file.text, span.start as usize));
    Some(code.replace(&format!("\n{margin}"), "\n"))
}

/// The part of an item that holds its name.
fn naming_leaf<'a>(item: &'a Expr, attribute: Option<&str>) -> &'a Expr {
    let is_named =
        |key: &Expr| matches!(&key.kind, ExprKind::Literal(key) if key.as_str().map(|key| &**key) == attribute);
    let inner = match &item.kind {
        ExprKind::Tuple(items) => items.first(),
        ExprKind::Object(entries) => {
            entries.iter().rfind(|(key, _)| is_named(key)).or(entries.first()).map(|(_, value)| value)
        }
        _ => None,
    };
    inner.map_or(item, |inner| naming_leaf(inner, None))
}

/// Whether both notations read it as a number, and as this very text.
fn is_plain_number(text: &str) -> bool {
    Number::parse(text).is_ok_and(|number| !number.is_infinite() && number.to_string() == text)
}

/// A first item for an empty collection: empty in every part, but for its name.
fn sample(ty: &Type, name: Option<&str>) -> Value {
    match (ty, name) {
        (Type::Number, Some(name))
            if let Ok(number) = Number::parse(name)
                && !number.is_infinite() =>
        {
            Value::number(number)
        }
        (Type::Number, None) => Value::number(0_usize),
        (Type::Bool, None | Some("true" | "false")) => Value::bool(name == Some("true")),
        (Type::List(element) | Type::Set(element), _) => {
            Value::tuple(name.iter().map(|name| sample(element, Some(name))).collect())
        }
        (Type::Tuple(types), _) => {
            Value::tuple(types.iter().enumerate().map(|(at, ty)| sample(ty, name.filter(|_| at == 0))).collect())
        }
        (Type::Map(element), _) => {
            Value::object(name.iter().map(|name| ("name".into(), sample(element, Some(name)))).collect())
        }
        (Type::Object(attributes), _) => {
            let object = |naming: Option<&Str>| {
                let named =
                    |each: &crate::value::AttributeType| sample(&each.ty, name.filter(|_| Some(&each.name) == naming));
                Value::object(attributes.iter().map(|each| (each.name.clone(), named(each))).collect())
            };
            object(naming_attribute(&[object(None)]).as_ref())
        }
        _ => Value::string(name.unwrap_or("")),
    }
}
