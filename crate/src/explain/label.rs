//! What an item is called. An object goes by the attribute that best tells it from its neighbours.

use crate::base::Str;
use crate::value::{Value, json};

/// The attributes that hold a different string or number in each object, the most name-like first.
pub fn unique_attributes(items: &[Value]) -> Vec<Str> {
    let is_unique = |name: &Str| {
        let key =
            |item: &Value| item.get(name).filter(|key| key.as_str().is_some() || key.as_number().is_some()).cloned();
        let keys: Option<Vec<Value>> = items.iter().map(key).collect();
        let named = |key: &Value| (Str::from(plain_text(key)), key.clone());
        keys.is_some_and(|keys| Value::object(keys.iter().map(named).collect()).size() == Some(items.len()))
    };
    ranked_attributes(items).into_iter().filter(is_unique).collect()
}

fn ranked_attributes(items: &[Value]) -> Vec<Str> {
    let rank = |(name, value): &(Str, Value)| match &*name.to_ascii_lowercase() {
        "name" => 0,
        "key" | "id" => 1,
        name if name.ends_with("name") => 2,
        _ if value.as_str().is_some() => 3,
        _ if value.as_number().is_some() => 4,
        _ => 5,
    };
    let entries = items.first().and_then(Value::entries).unwrap_or_default();
    (0..5)
        .flat_map(|wanted| entries.iter().filter(move |entry| rank(entry) == wanted))
        .map(|(name, _)| name.clone())
        .collect()
}

pub fn naming_attribute(items: &[Value]) -> Option<Str> {
    // A `name` stays the label even while two items share one, as they may in the middle of an edit.
    let best = ranked_attributes(items).into_iter().next()?;
    if best.eq_ignore_ascii_case("name") {
        Some(best)
    } else {
        unique_attributes(items).into_iter().next().or(Some(best))
    }
}

pub fn plain_text(value: &Value) -> String {
    value.as_str().map_or_else(|| json::encode(&value.unmarked_deep()), |text| text.to_string())
}

/// The keys of a map, or a label for each item of a list or set.
pub fn labels_of(collection: &Value) -> Vec<String> {
    if let Some(entries) = collection.entries() {
        return entries.iter().map(|(key, _)| key.to_string()).collect();
    }
    let items = collection.items().unwrap_or_default();
    let naming = naming_attribute(items);
    items.iter().map(|item| plain_text(naming.as_ref().and_then(|name| item.get(name)).unwrap_or(item))).collect()
}
