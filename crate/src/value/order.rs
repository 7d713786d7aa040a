//! The order in which a set lists its elements.

use std::cmp::Ordering;
use std::fmt::Write;

use super::{Data, Value};

/// Known elements first, then unknown ones, then null. Unknowns may all differ, so none counts as a duplicate.
pub(super) fn set_order(values: Vec<Value>) -> Vec<Value> {
    let mut keyed: Vec<(String, Value)> = values.into_iter().map(|value| (sort_text(&value), value)).collect();
    keyed.sort_by(|(a_text, a), (b_text, b)| compare(a, b).then_with(|| a_text.cmp(b_text)));
    let mut kept: Vec<(String, Value)> = Vec::with_capacity(keyed.len());
    for (text, value) in keyed {
        let mut ties =
            kept.iter().rev().take_while(|(other_text, other)| *other_text == text && compare(other, &value).is_eq());
        let same_number = value.as_number().is_some() && kept.last().is_some_and(|(_, last)| *last == value);
        if !(value.is_wholly_known() && (same_number || ties.any(|(_, other)| *other == value))) {
            kept.push((text, value));
        }
    }
    kept.into_iter().map(|(_, value)| value).collect()
}

fn compare(a: &Value, b: &Value) -> Ordering {
    let rank = |value: &Value| (value.is_null(), !value.is_known());
    match (a.data(), b.data()) {
        (Data::String(a), Data::String(b)) => a.cmp(b),
        (Data::Number(a), Data::Number(b)) => a.compare(b),
        (Data::Bool(a), Data::Bool(b)) => a.cmp(b),
        _ => rank(a).cmp(&rank(b)),
    }
}

/// Collections sort by a text form, which is why ports in objects come out as 22, 443, 8080, 80.
fn sort_text(value: &Value) -> String {
    let mut text = String::new();
    if value.size().is_some() {
        write_sort_text(value, &mut text);
    }
    text
}

fn write_sort_text(value: &Value, out: &mut String) {
    let (open, close) = match value.data() {
        Data::Unknown(_) => return out.push('?'),
        Data::Null(_) => return out.push('~'),
        Data::Bool(value) => return out.push(if *value { 'T' } else { 'F' }),
        Data::Number(number) => return out.push_str(&number.to_general(10)),
        Data::String(text) => return write_quoted(text, out),
        Data::List(_) | Data::Set(_) => ('[', ']'),
        Data::Map(_) => ('{', '}'),
        Data::Tuple(_) | Data::Object(_) => ('<', '>'),
    };
    out.push(open);
    for (step, child) in value.children() {
        if let (Data::Map(_), super::PathStep::Key(key)) = (value.data(), step) {
            write_quoted(&key, out);
            out.push(':');
        }
        write_sort_text(child, out);
        out.push(';');
    }
    out.push(close);
}

fn write_quoted(text: &str, out: &mut String) {
    let _ = write!(out, "{}", super::Quoted(text));
}
