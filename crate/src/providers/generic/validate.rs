//! What a provider itself refuses in a configuration, under the titles that its library gives.

use std::net::Ipv4Addr;

use super::Generic;
use crate::base::{CollectVec, Diagnostic, Message};
use crate::msg;
use crate::providers::Problem;
use crate::providers::catalogue::Entry;
use crate::value::{Data, Path, PathStep, Quoted, Value, json};

pub fn validate(generic: &Generic, config: &Value) -> Vec<Problem> {
    let mut check = Check { is_sdk: generic.is_sdk(), path: Vec::new(), set_depth: None, problems: Vec::new() };
    check.object(&generic.entry, config);
    check.problems
}

struct Check {
    is_sdk: bool,
    path: Path,
    /// How much of the path leads to the outermost set. Terraform can't point inside one.
    set_depth: Option<usize>,
    problems: Vec<Problem>,
}

fn is_set(value: Option<&Value>, entry: Option<&Entry>) -> bool {
    let is_blocks = entry.is_some_and(|entry| entry.nesting().is_some());
    value.is_some_and(|value| !(value.is_null() || is_blocks && value.size() == Some(0)))
}

impl Check {
    fn report(&mut self, diagnostic: Diagnostic) {
        let path = self.path[..self.set_depth.unwrap_or(self.path.len())].to_vec();
        self.problems.push(Problem { path, ..diagnostic.into() });
    }

    fn refuse(&mut self, sdk_title: &str, framework_title: &str, detail: Message) {
        self.report(Diagnostic::error(if self.is_sdk { sdk_title } else { framework_title }, detail));
    }

    fn object(&mut self, parent: &Entry, object: &Value) {
        for (step, value) in object.children() {
            let PathStep::Key(name) = &step else { continue };
            let Some(entry) = parent.child(name) else { continue };
            self.path.push(step);
            if is_set(Some(value), Some(entry)) {
                self.given(entry, value);
            } else if entry.has("required") {
                let detail = msg!("`{name}` is required, so it can't be null or left out.", name = entry.name);
                self.refuse("Missing required argument", "Missing Configuration for Required Attribute", detail);
            }
            self.company(entry, value, parent, object);
            self.path.pop();
        }
    }

    /// Rules between the arguments of one block. An unknown one may yet be null, so it breaks none.
    fn company(&mut self, entry: &Entry, value: &Value, parent: &Entry, object: &Value) {
        let (name, is_given) = (entry.name, is_set(Some(value), Some(entry)));
        let is_other_given = |other: &str| is_set(object.get(other), parent.child(other));
        let clashes = |other: &&str| {
            is_given && value.is_known() && is_other_given(other) && object.get(other).is_some_and(Value::is_known)
        };
        let only_one = |other| msg!("Set only one of `{name}` and `{other}`.", name, other);
        let at_least = |other| msg!("Set `{name}` or `{other}`.", name, other);
        let error = if let Some(other) = entry.options("conflicts").find(clashes) {
            Diagnostic::error("Conflicting configuration arguments", only_one(other))
        } else if let Some(other) = entry.option("either").filter(clashes) {
            Diagnostic::error("Invalid combination of arguments", only_one(other))
        } else if let Some(other) = entry.option("either").filter(|other| !is_given && !is_other_given(other)) {
            Diagnostic::error("Invalid combination of arguments", at_least(other))
        } else if let Some(other) = entry.option("needs").filter(|other| !is_given && !is_other_given(other)) {
            Diagnostic::error("Missing required argument", at_least(other))
        } else {
            return;
        };
        self.report(error);
    }

    fn given(&mut self, entry: &Entry, value: &Value) {
        let name = entry.name;
        let result = || msg!("`{name}` is one of this resource's results, so it can't be set. Remove it.", name);
        if entry.has("computed") && !entry.has("optional") && entry.nesting().is_none() {
            return self.refuse(
                "Value for unconfigurable attribute",
                "Invalid Configuration for Read-Only Attribute",
                result(),
            );
        }
        if name == "id" && self.path.len() == 1 && value.is_known() {
            return self.report(Diagnostic::error("Invalid or unknown key", result()));
        }
        if entry.has("deprecated") && value.is_known() {
            let title = if self.is_sdk { "Argument is deprecated" } else { "Attribute Deprecated" };
            self.report(Diagnostic::warning(
                title,
                msg!("The provider still accepts `{name}`, but plans to drop it.", name),
            ));
        }
        match value.data() {
            Data::Object(_) => self.object(entry, value),
            Data::List(_) | Data::Set(_) => {
                let outer = self.set_depth;
                if matches!(value.data(), Data::Set(_)) {
                    self.set_depth = outer.or(Some(self.path.len() - 1));
                }
                for (step, item) in value.children() {
                    self.path.push(step);
                    self.object(entry, item);
                    self.single(entry, item);
                    self.path.pop();
                }
                self.set_depth = outer;
            }
            _ => self.single(entry, value),
        }
    }

    fn single(&mut self, entry: &Entry, value: &Value) {
        if entry.has("whole") && value.as_number().is_some_and(|number| number.to_i64().is_none()) {
            let detail = msg!("`{name}` takes a whole number that fits in 64 bits.", name = entry.name);
            return self.report(Diagnostic::error("Configuration Read Error", detail));
        }
        let Some(text) = value.as_str() else { return };
        if let Some(detail) = (entry.has("json") && !text.is_empty()).then(|| json::decode(text).err()).flatten() {
            self.report(Diagnostic::error(&format!("\"{}\" contains an invalid JSON policy", entry.name), detail));
        }
        if entry.has("values") && !entry.options("values").any(|known| known == &**text) {
            let known = entry.options("values").map(|known| Quoted(known).to_string()).collect_vec();
            let title = format!("expected {} to be one of [{}], got {text}", self.dotted_path(), known.join(" "));
            let detail = msg!("`{name}` takes one of these: {values}.", name = entry.name, values = known.join(", "));
            self.report(Diagnostic::error(&title, detail));
        }
        if let Some(title) = entry.option("network").and_then(|style| network_fault(text, style, entry.name)) {
            let detail = msg!(
                "Write a network as its first address and a prefix length, such as `10.0.1.0/24`. For `aws_vpc` the length is from 16 to 28."
            );
            self.report(Diagnostic::error(&title, detail));
        }
    }

    fn dotted_path(&self) -> String {
        let step = |step: &PathStep| match step {
            PathStep::Key(name) => name.to_string(),
            PathStep::Index(index) => index.to_string(),
        };
        self.path.iter().map(step).collect_vec().join(".")
    }
}

/// The title of the error, if `text` is not an IPv4 network. The AWS provider has three validators for this.
fn network_fault(text: &str, style: &str, name: &str) -> Option<String> {
    let parsed = text.split_once('/').and_then(|(address, length)| {
        Some((address.parse::<Ipv4Addr>().ok()?, length.parse::<u32>().ok().filter(|length| *length <= 32)?))
    });
    let (quoted, is_vpc) = (Quoted(text), style == "vpc");
    let Some((address, length)) = parsed else {
        return match is_vpc {
            true => Some(format!(
                "expected {name} to contain a valid Value, got: {text} with err: invalid CIDR address: {text}"
            )),
            false if text.contains(':') => None,
            false => Some(format!("{quoted} is not a valid CIDR block: invalid CIDR address: {text}")),
        };
    };
    let first = Ipv4Addr::from_bits(address.to_bits() & u32::MAX.checked_shl(32 - length).unwrap_or(0));
    if first != address {
        return Some(match style {
            "vpc" => format!("expected {name} to contain a valid network Value, expected {first}/{length}, got {text}"),
            "IPv4" => format!("{quoted} is not a valid IPv4 CIDR block; did you mean \"{first}/{length}\"?"),
            _ => format!("{quoted} is not a valid CIDR block; did you mean \"{first}/{length}\"?"),
        });
    }
    (is_vpc && !(16..=28).contains(&length)).then(|| {
        format!("expected \"{name}\" to contain a network Value with between 16 and 28 significant bits, got: {length}")
    })
}
