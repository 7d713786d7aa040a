//! Stand-ins for what only the real provider could tell.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::parts::{Need, Use};
use crate::providers::chance::Chance;
use crate::value::{Type, Value, convert, json};

const LIST_LENGTH: usize = 3;

/// Whether the text is a placeholder, or was built from one.
pub fn is_placeholder(text: &str) -> bool {
    text.contains("placeholder-")
}

/// The placeholders of one object. Each names itself, and ends in a tag that tells it from those of other objects.
pub struct Placeholders {
    suffix: String,
}

impl Placeholders {
    pub fn new(id: Option<&Value>) -> Self {
        let id = id.and_then(Value::as_str).map_or("", |id| id);
        Placeholders { suffix: format!("-placeholder-{}", Chance::from_text(0, id).hex(6)) }
    }

    pub fn tagged(seed: u64) -> Self {
        Placeholders { suffix: format!("-placeholder-{}", Chance::from_text(seed, "").hex(6)) }
    }

    /// A value with the shape that `usage` asks for.
    pub fn make(&self, name: &str, usage: Option<&Use>) -> Value {
        self.make_within(name, usage, 0)
    }

    /// For an attribute of a known type, a value if its use asks for more than the type says.
    pub fn shaped(&self, name: &str, usage: &Use, ty: &Type) -> Option<Value> {
        let asks_for_more = match ty {
            Type::String => !matches!(usage.need(), Need::Text | Need::Set | Need::One),
            Type::Map(_) => usage.fields().next().is_some(),
            _ => *ty == Type::Dynamic,
        };
        asks_for_more.then(|| convert(&self.make(name, Some(usage)), ty).ok()).flatten()
    }

    /// Only the two outermost lists have several elements, so that the whole stays small.
    fn make_within(&self, name: &str, usage: Option<&Use>, lists: usize) -> Value {
        let text = || Value::string(&format!("{name}{}", self.suffix));
        let Some(usage) = usage else { return text() };
        if usage.fields().next().is_some() {
            let field = |(field, inner): (&_, Use)| {
                (Clone::clone(field), self.make_within(&format!("{name}-{field}"), Some(&inner), lists))
            };
            return Value::object(usage.fields().map(field).collect());
        }
        if let Some(element) = usage.element() {
            let length = if lists < 2 { usage.length(LIST_LENGTH) } else { 1 };
            let item = |index| self.make_within(&format!("{name}-{index}"), Some(&element), lists + 1);
            let items: Vec<Value> = (0..length).map(item).collect();
            let ty = items.first().map_or(Type::String, Value::ty);
            return if usage.need() == Need::Set { Value::set(ty, items) } else { Value::list(ty, items) };
        }
        let decoded = || self.make_within(name, usage.decoded().as_ref(), lists);
        match usage.need() {
            // A use that only hands a value on says nothing of its shape, and this name always means several.
            Need::Text | Need::Set | Need::One if name == "ids" => Value::list(
                Type::String,
                (0..LIST_LENGTH).map(|index| self.make(&format!("id-{index}"), None)).collect(),
            ),
            Need::Text | Need::Set | Need::One => text(),
            Need::Number => Value::number(1_i64),
            Need::Bool => Value::bool(true),
            Need::Network => Value::string("10.0.0.0/16"),
            Need::Json => Value::string(
                &Some(decoded())
                    .filter(|whole| whole.size().is_some())
                    .map_or("{}".into(), |whole| json::encode(&whole)),
            ),
            Need::Base64 => Value::string(&STANDARD.encode(decoded().as_str().map_or("placeholder", |text| text))),
        }
    }

    /// Whether `value` is one of this object's placeholders, of whatever shape.
    pub fn is_tagged(&self, value: &Value) -> bool {
        value.as_str().is_some_and(|text| text.contains(&self.suffix))
            || value.children().any(|(_, child)| self.is_tagged(child))
    }
}
