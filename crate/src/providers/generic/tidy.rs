//! How providers rewrite what they are given.

use crate::providers::catalogue::{Entry, Tidy};
use crate::value::{Data, Type, Value, json};

const PROTOCOLS: [(&str, &str); 5] = [("all", "-1"), ("1", "icmp"), ("6", "tcp"), ("17", "udp"), ("58", "icmpv6")];

/// What the SDK takes an absent value to be.
pub fn zero(ty: &Type) -> Value {
    match ty {
        Type::Bool => Value::bool(false),
        Type::Number => Value::number(0_i64),
        Type::String => Value::string(""),
        Type::List(element) => Value::list((**element).clone(), Vec::new()),
        Type::Set(element) => Value::set((**element).clone(), Vec::new()),
        Type::Map(element) => Value::map((**element).clone(), Vec::new()),
        _ => Value::null(ty.clone()),
    }
}

pub fn is_zero(value: &Value) -> bool {
    match value.data() {
        Data::Null(_) | Data::Bool(false) => true,
        Data::Number(number) => number.signum() == 0,
        Data::String(text) => text.is_empty(),
        _ => value.size() == Some(0),
    }
}

/// What is known about an unknown value does not come back from a provider.
pub fn without_refinements(value: &Value) -> Value {
    match value.data() {
        Data::Unknown(unknown) => Value::unknown(unknown.ty.clone()),
        _ if value.is_wholly_known() => value.clone(),
        _ => value.map_children(&mut |_, child| without_refinements(child)),
    }
}

/// The SDK has no place for a null in a map, nor for an unknown in any collection.
pub fn as_the_sdk_reads(value: &Value, entry: &Entry) -> Value {
    match value.data() {
        _ if !value.is_wholly_known() => Value::unknown(value.ty()),
        Data::Map(entries) if entries.iter().any(|(_, value)| value.is_null()) => {
            let element = value.ty().element().cloned().unwrap_or(Type::String);
            Value::map(element, entries.iter().filter(|(_, value)| !value.is_null()).cloned().collect())
        }
        Data::String(text) => normalized(text, entry).map_or_else(|| value.clone(), |text| Value::string(&text)),
        _ => value.clone(),
    }
}

fn normalized(text: &str, entry: &Entry) -> Option<String> {
    let lower = || text.to_ascii_lowercase();
    Some(match entry.tidy? {
        Tidy::Json => json::encode(&json::decode(text).ok()?),
        Tidy::Lowercase => lower(),
        Tidy::Uppercase => text.to_ascii_uppercase(),
        Tidy::Location => lower().replace(' ', ""),
        Tidy::Domain => lower().trim_end_matches('.').into(),
        Tidy::Protocol => {
            PROTOCOLS.iter().find(|(other, _)| *other == lower()).map_or_else(lower, |(_, usual)| (*usual).into())
        }
    })
}
