//! Reading the arguments of an object whose schema is known.

use crate::value::Value;

/// Empty if it is null or unknown.
pub fn text<'a>(object: &'a Value, name: &str) -> &'a str {
    object.get(name).and_then(Value::as_str).map_or("", |text| text)
}

pub fn whole(object: &Value, name: &str) -> Option<i64> {
    object.get(name)?.as_number()?.to_i64()
}

pub fn flag(object: &Value, name: &str) -> Option<bool> {
    object.get(name)?.as_bool()
}

/// Empty if it is null or unknown.
pub fn items<'a>(object: &'a Value, name: &str) -> &'a [Value] {
    object.get(name).and_then(Value::items).unwrap_or(&[])
}
