//! The maps that a provider derives from a resource's tags, labels or annotations and from its own defaults.

use super::tidy::is_zero;
use crate::base::Str;
use crate::providers::Context;
use crate::providers::catalogue::Merge;
use crate::value::{Type, Value, convert};

/// Google's provider adds this label to what it creates.
const ATTRIBUTION: &str = "goog-terraform-provisioned";

type Pairs = Vec<(Str, Value)>;

/// The planned value of the attribute `name`.
pub fn merged(merge: Merge, name: &str, objects: (Option<&Value>, &Value), is_sdk: bool, context: &Context) -> Value {
    let (prior, planned) = objects;
    let before = prior.and_then(|prior| prior.get(name));
    let setting = |name| context.settings.and_then(|settings| settings.get(name));
    let found = match merge {
        Merge::Tags => {
            let defaults = setting("default_tags").and_then(|blocks| blocks.items().map_or(Some(blocks), <[_]>::first));
            tags(before, [defaults.and_then(|block| block.get("tags")), planned.get("tags")], is_sdk)
        }
        Merge::Labels => {
            let is_attributed = match before {
                Some(before) => before.get(ATTRIBUTION).is_some(),
                None => setting("add_terraform_attribution_label").and_then(Value::as_bool) != Some(false),
            };
            let own = Value::object(vec![(ATTRIBUTION.into(), Value::string("true"))]);
            let maps = [is_attributed.then_some(&own), setting("default_labels"), planned.get("labels")];
            over_foreign(before, prior.and_then(|prior| prior.get("terraform_labels")), &maps)
        }
        Merge::Annotations => {
            over_foreign(before, prior.and_then(|prior| prior.get("annotations")), &[planned.get("annotations")])
        }
    };
    found.unwrap_or_else(|| Value::unknown(Type::map(Type::String)))
}

/// None if any part is unknown. A later map wins.
fn pairs(maps: &[Option<&Value>]) -> Option<Pairs> {
    let mut all = Vec::new();
    for map in maps.iter().flatten() {
        let map = convert(&map.unmarked_deep(), &Type::map(Type::String)).ok().filter(Value::is_wholly_known)?;
        all.extend(map.entries().unwrap_or(&[]).iter().filter(|(_, value)| !value.is_null()).cloned());
    }
    Some(all)
}

/// The SDK loses track of an empty tag, and of an empty map in a new object.
fn tags(before: Option<&Value>, maps: [Option<&Value>; 2], is_sdk: bool) -> Option<Value> {
    let all = Value::map(Type::String, pairs(&maps)?);
    if is_zero(&all) && before.is_some_and(is_zero) {
        return before.cloned();
    }
    let has_blank = all.children().any(|(_, value)| is_zero(value));
    let is_lost = is_sdk && before != Some(&all) && (has_blank || (before.is_none() && is_zero(&all)));
    (!is_lost).then_some(all)
}

/// Entries that the cloud added stay. Those that were `managed` before go, unless `maps` still have them.
fn over_foreign(before: Option<&Value>, managed: Option<&Value>, maps: &[Option<&Value>]) -> Option<Value> {
    let mut all = pairs(&[before])?;
    all.retain(|(key, _)| managed.is_none_or(|managed| managed.get(key).is_none()));
    all.extend(pairs(maps)?);
    match before {
        None if all.is_empty() => None,
        Some(before) if all.is_empty() && is_zero(before) => Some(before.clone()),
        _ => Some(Value::map(Type::String, all)),
    }
}
