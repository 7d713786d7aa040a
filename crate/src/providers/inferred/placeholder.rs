//! Stand-ins for what only the real provider could tell.

use super::usage::{Need, UsageId, Usages};
use crate::providers::chance::Chance;
use crate::value::{Type, Value};

const LIST_LENGTH: usize = 3;
const LONGEST_LIST: usize = 16;

/// The placeholders of one object. Each names itself, and ends in a tag that tells it from those of other objects.
pub struct Placeholders<'a> {
    usages: &'a Usages,
    suffix: String,
}

impl<'a> Placeholders<'a> {
    pub fn new(usages: &'a Usages, id: Option<&Value>) -> Self {
        let id = id.and_then(Value::as_str).map_or("", |id| id);
        Placeholders { usages, suffix: format!("-placeholder-{}", Chance::from_text(0, id).hex(6)) }
    }

    /// A value with the shape that `usage` asks for.
    pub fn make(&self, name: &str, usage: Option<UsageId>) -> Value {
        self.make_within(name, usage, 0)
    }

    /// Only the two outermost lists have several elements, so that the whole stays small.
    fn make_within(&self, name: &str, usage: Option<UsageId>, lists: usize) -> Value {
        let text = || Value::string(&format!("{name}{}", self.suffix));
        let Some(usage) = usage.map(|usage| &self.usages[usage]) else { return text() };
        if !usage.fields.is_empty() {
            let fields = usage.fields.iter().map(|(field, inner)| {
                (field.clone(), self.make_within(&format!("{name}-{field}"), Some(*inner), lists))
            });
            return Value::object(fields.collect());
        }
        let Some(element) = usage.element else { return fixed(usage.need).unwrap_or_else(text) };
        let length = if lists < 2 { usage.last_index.saturating_add(1).clamp(LIST_LENGTH, LONGEST_LIST) } else { 1 };
        let items = (0..length).map(|index| self.make_within(&format!("{name}-{index}"), Some(element), lists + 1));
        let items = items.collect::<Vec<_>>();
        let ty = items.first().map_or(Type::String, Value::ty);
        if usage.need == Need::Set { Value::set(ty, items) } else { Value::list(ty, items) }
    }

    /// Whether `value` is one of this object's placeholders, of whatever shape.
    pub fn is_tagged(&self, value: &Value) -> bool {
        value.as_str().is_some_and(|text| text.ends_with(&self.suffix))
            || value.children().any(|(_, child)| self.is_tagged(child))
    }
}

/// Where text that names itself would not do.
fn fixed(need: Need) -> Option<Value> {
    match need {
        Need::Text | Need::Set => None,
        Need::Number => Some(Value::number(1_i64)),
        Need::Bool => Some(Value::bool(true)),
        Need::Network => Some(Value::string("10.0.0.0/16")),
        Need::Json => Some(Value::string("{}")),
        Need::Base64 => Some(Value::string("cGxhY2Vob2xkZXI=")),
    }
}
