//! What the AWS provider refuses by the values of several arguments together.

use std::collections::BTreeSet;

use crate::msg;
use crate::providers::Problem;
use crate::providers::arguments::{flag, items, text, whole};
use crate::providers::generic::Behaviour;
use crate::value::{Quoted, Value};

pub enum Aws {
    Queue,
    Repository,
    Table,
    Volume,
}

impl Behaviour for Aws {
    fn validate(&self, config: &Value) -> Vec<Problem> {
        if matches!(self, Aws::Table) { table_settings(config) } else { Vec::new() }
    }

    fn check_plan(&self, planned: &Value, is_new: bool) -> Option<Problem> {
        match self {
            Aws::Queue => queue(planned),
            Aws::Repository => repository(planned),
            Aws::Table => table(planned).filter(|_| is_new),
            Aws::Volume => volume(planned).filter(|_| is_new),
        }
    }
}

fn only_with(title: &str, name: &str, setting: &str) -> Option<Problem> {
    Some(Problem::error(title, msg!("`{name}` works only with `{setting}`. Set that, or remove it.", name, setting)))
}

/// The provider can't tell zero from an absent number.
fn is_counted(object: &Value, name: &str) -> bool {
    whole(object, name).is_some_and(|number| number != 0)
}

fn queue(planned: &Value) -> Option<Problem> {
    let (name, is_fifo) = (text(planned, "name"), flag(planned, "fifo_queue") == Some(true));
    let stem = if is_fifo { name.strip_suffix(".fifo").unwrap_or("") } else { name };
    let is_plain = stem.chars().all(|character| character.is_ascii_alphanumeric() || "_-".contains(character));
    if !name.is_empty() && (stem.is_empty() || !is_plain || name.len() > 80) {
        let detail = msg!(
            "A queue's name has up to 80 ASCII letters, digits, `_` and `-`. It ends with `.fifo` if `fifo_queue` is true, and only then."
        );
        return Some(Problem::error(&format!("invalid queue name: {name}"), detail));
    }
    let (name, title) = ("content_based_deduplication", "content-based deduplication can only be set for FIFO queue");
    if flag(planned, name)? && !is_fifo { only_with(title, name, "fifo_queue = true") } else { None }
}

fn repository(planned: &Value) -> Option<Problem> {
    let name = "image_tag_mutability_exclusion_filter";
    if items(planned, name).is_empty() || planned.get("image_tag_mutability")?.as_str()?.ends_with("_WITH_EXCLUSION") {
        return None;
    }
    let title = format!(
        "{name} can only be used when image_tag_mutability is set to IMMUTABLE_WITH_EXCLUSION or MUTABLE_WITH_EXCLUSION"
    );
    only_with(&title, name, "image_tag_mutability = \"IMMUTABLE_WITH_EXCLUSION\"")
}

fn table_settings(config: &Value) -> Vec<Problem> {
    let is_null = |name| config.get(name).is_some_and(Value::is_null);
    let is_provisioned = |name| text(config, "billing_mode") == "PAY_PER_REQUEST" && is_counted(config, name);
    let rules = [
        ("read_capacity", is_provisioned("read_capacity"), "billing_mode = \"PROVISIONED\""),
        ("write_capacity", is_provisioned("write_capacity"), "billing_mode = \"PROVISIONED\""),
        (
            "stream_enabled",
            flag(config, "stream_enabled") == Some(true) && is_null("stream_view_type"),
            "stream_view_type",
        ),
        (
            "stream_view_type",
            !text(config, "stream_view_type").is_empty() && is_null("stream_enabled"),
            "stream_enabled = true",
        ),
    ];
    let broken = rules.iter().filter(|(_, is_broken, _)| *is_broken);
    broken
        .filter_map(|(name, _, setting)| Some(only_with("Invalid Attribute Combination", name, setting)?.at(name)))
        .collect()
}

fn table(planned: &Value) -> Option<Problem> {
    let indexes = items(planned, "global_secondary_index").iter().chain(items(planned, "local_secondary_index"));
    let mut keys = BTreeSet::new();
    for index in indexes.chain([planned]) {
        keys.extend(items(index, "key_schema").iter().map(|key| text(key, "attribute_name")));
        keys.extend([text(index, "hash_key"), text(index, "range_key")]);
    }
    let mut declared = BTreeSet::new();
    declared.extend(items(planned, "attribute").iter().map(|attribute| text(attribute, "name")));
    let lacking = |names: &BTreeSet<&str>, among: &BTreeSet<&str>| {
        let lacking = names.iter().filter(|name| !name.is_empty() && !among.contains(*name));
        Some(lacking.map(|name| Quoted(name).to_string()).collect::<Vec<_>>()).filter(|names| !names.is_empty())
    };
    if let Some(names) = lacking(&declared, &keys) {
        let detail = msg!(
            "An `attribute` block declares only a key of the table or of an index. Remove those of {names}: items may hold them anyway.",
            names = names.join(", ")
        );
        return Some(Problem::error(
            &format!("all attributes must be indexed. Unused attributes: [{}]", names.join(" ")),
            detail,
        ));
    }
    let names = lacking(&keys, &declared)?;
    let detail = msg!(
        "Each key needs an `attribute` block with its name and type. Add one for {names}.",
        names = names.join(", ")
    );
    Some(Problem::error(
        &format!("all indexes must match a defined attribute. Unmatched indexes: [{}]", names.join(" ")),
        detail,
    ))
}

fn volume(planned: &Value) -> Option<Problem> {
    let (kind, is_set) = (text(planned, "type"), |name| is_counted(planned, name));
    let is_provisioned = matches!(kind, "io1" | "io2");
    let refuse = |name, setting| only_with(&format!("'{name}' must not be set when 'type' is '{kind}'"), name, setting);
    if is_provisioned && !is_set("iops") {
        let detail = msg!("A volume of this type needs `iops`, as a number that is known while planning.");
        Some(Problem::error(&format!("'iops' must be set when 'type' is '{kind}'"), detail))
    } else if is_set("iops") && !is_provisioned && kind != "gp3" {
        refuse("iops", "type = \"gp3\"")
    } else if flag(planned, "multi_attach_enabled") == Some(true) && !is_provisioned {
        refuse("multi_attach_enabled", "type = \"io2\"")
    } else if is_set("throughput") && kind != "gp3" {
        refuse("throughput", "type = \"gp3\"")
    } else {
        None
    }
}
