//! Values and types as the console and `terraform output` print them.

use std::collections::BTreeMap;

use super::writer::Writer;
use crate::base::{Diagnostic, Str};
use crate::msg;
use crate::state::Output;
use crate::syntax::is_identifier;
use crate::value::{Data, Marks, PathStep, Type, Value};

/// Without a final line break.
pub fn value_text(value: &Value) -> String {
    let mut out = Writer::default();
    write_value(&mut out, value, 0);
    out.note_if_full();
    out.into_text()
}

/// A `name = value` line for each.
pub fn outputs_text(outputs: &BTreeMap<Str, Output>) -> String {
    let mut out = Writer::default();
    for (name, output) in outputs {
        out.key(name, true, 0);
        if output.sensitive {
            out.put("<sensitive>")
        } else {
            write_value(&mut out, &output.value, 0)
        }
        out.put("\n");
    }
    out.note_if_full();
    out.into_text()
}

pub fn output_raw(value: &Value) -> Result<String, Diagnostic> {
    match value.data() {
        Data::String(text) => Ok(text.to_string()),
        Data::Number(number) => Ok(number.to_string()),
        Data::Bool(value) => Ok(value.to_string()),
        _ => Err(Diagnostic::error(
            "Unsupported value for raw output",
            msg!(
                "`-raw` prints only a string, a number or a bool, and this output is `{value}`. Use `-json` instead.",
                value = brief(value, 40)
            ),
        )),
    }
}

/// What stands in for a value that can't or mustn't be shown.
fn stand_in(value: &Value) -> Option<&'static str> {
    match value.marks() {
        _ if !value.is_known() => Some("(known after apply)"),
        marks if marks.has(Marks::SENSITIVE) => Some("(sensitive value)"),
        marks if marks.has(Marks::EPHEMERAL) => Some("(ephemeral value)"),
        _ => None,
    }
}

fn write_value(out: &mut Writer, value: &Value, indent: usize) {
    if let Some(words) = stand_in(value) {
        return out.put(words);
    }
    let (open, close) = match value.data() {
        Data::Null(ty) => return write_null(out, ty),
        Data::Unknown(_) => return,
        Data::Bool(value) => return out.show(value),
        Data::Number(number) => return out.show(number),
        Data::String(text) => return write_string(out, text, indent),
        Data::List(_) => ("tolist([", "])"),
        Data::Set(_) => ("toset([", "])"),
        Data::Tuple(_) => ("[", "]"),
        Data::Map(_) => ("tomap({", "})"),
        Data::Object(_) => ("{", "}"),
    };
    out.put(open);
    for (step, child) in value.children() {
        if out.is_full() {
            return;
        }
        out.break_line(indent + 2);
        if let PathStep::Key(key) = &step {
            write_string(out, key, indent + 2);
            out.put(" = ");
        }
        write_value(out, child, indent + 2);
        out.put(if matches!(step, PathStep::Index(_)) { "," } else { "" });
    }
    if value.size() != Some(0) {
        out.break_line(indent);
    }
    out.put(close);
}

fn write_null(out: &mut Writer, ty: &Type) {
    let (function, element) = match ty {
        Type::Dynamic => return out.put("null"),
        Type::Bool | Type::Number | Type::String => return out.show(&format_args!("to{ty}(null)")),
        Type::Tuple(_) | Type::Object(_) => return out.show(&format_args!("null /* {} */", ty.friendly_name())),
        Type::List(element) => ("tolist", element),
        Type::Set(element) => ("toset", element),
        Type::Map(element) => ("tomap", element),
    };
    out.show(&format_args!("{function}(null) /* of {} */", element.friendly_name()));
}

fn write_string(out: &mut Writer, text: &str, indent: usize) {
    if !text.contains('\n') {
        return out.quoted(text);
    }
    let lookalikes: Vec<&str> = text.split('\n').map(str::trim).filter(|line| line.starts_with("EOT")).collect();
    let mut marker = String::from("EOT");
    while lookalikes.contains(&marker.as_str()) {
        marker.push('_');
    }
    out.put(if indent == 0 { "<<" } else { "<<-" });
    out.put(&marker);
    for line in text.split('\n').chain([marker.as_str()]) {
        if !out.is_full() {
            out.break_line(indent);
            out.put(line);
        }
    }
}

/// On one line, as it would be typed, cut to `most` characters. It shows nothing that is sensitive.
pub fn brief(value: &Value, most: usize) -> String {
    let mut out = Writer::default();
    write_brief(&mut out, value, most);
    let text = out.into_text();
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most.saturating_sub(1)).chain(['…']).collect(),
        None => text,
    }
}

fn write_brief(out: &mut Writer, value: &Value, most: usize) {
    if let Some(words) = stand_in(value) {
        return out.put(words);
    }
    let (open, close) = match value.data() {
        Data::Null(_) => return out.put("null"),
        Data::String(text) => return out.quoted(&text[..text.ceil_char_boundary(most.saturating_mul(4))]),
        Data::List(_) | Data::Set(_) | Data::Tuple(_) => ("[", "]"),
        Data::Map(entries) | Data::Object(entries) if entries.is_empty() => ("{", "}"),
        Data::Map(_) | Data::Object(_) => ("{ ", " }"),
        _ => return write_value(out, value, 0),
    };
    out.put(open);
    for (at, (step, child)) in value.children().enumerate() {
        if out.len() > most.saturating_mul(4) {
            return;
        }
        out.put(if at == 0 { "" } else { ", " });
        if let PathStep::Key(key) = step {
            out.key(&key, is_identifier(&key), 0);
        }
        write_brief(out, child, most);
    }
    out.put(close);
}

/// As the console's `type()` prints it.
pub fn type_text(ty: &Type) -> String {
    let mut out = Writer::default();
    write_type(&mut out, ty, 0);
    out.into_text()
}

fn write_type(out: &mut Writer, ty: &Type, indent: usize) {
    let (open, close, parts): (&str, &str, Vec<(Option<&str>, &Type)>) = match ty {
        Type::Object(fields) => {
            ("object({", "})", fields.iter().map(|field| (Some(&*field.name), &field.ty)).collect::<Vec<_>>())
        }
        Type::Tuple(elements) => ("tuple([", "])", elements.iter().map(|element| (None, element)).collect()),
        Type::List(element) => ("list(", ")", vec![(None, element)]),
        Type::Set(element) => ("set(", ")", vec![(None, element)]),
        Type::Map(element) => ("map(", ")", vec![(None, element)]),
        _ => return out.put(&ty.friendly_name()),
    };
    out.put(open);
    if let Some(element) = ty.element().filter(|element| !matches!(element, Type::Object(_) | Type::Tuple(_))) {
        write_type(out, element, indent);
    } else if !parts.is_empty() && !out.is_full() {
        for (name, part) in parts {
            out.break_line(indent + 4);
            name.inspect(|name| out.show(&format_args!("{name}: ")));
            write_type(out, part, indent + 4);
            out.put(",");
        }
        out.break_line(indent);
    }
    out.put(close);
}
