//! Generated code. hcl-rs does the quoting, so that users' text stays text.

use hcl::edit::expr::Expression;

use crate::syntax::is_identifier;
use crate::value::{Value, json};

/// Longer lists get a line for each item.
const LINE_WIDTH: usize = 72;

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Native,
    Json,
}

impl Notation {
    pub fn string(self, text: &str) -> String {
        match self {
            Notation::Native => Expression::from(text).to_string(),
            Notation::Json => serde_json::to_string(text).unwrap_or_default(),
        }
    }

    pub fn key(self, name: &str) -> String {
        if self == Notation::Native && is_identifier(name) && name != "for" { name.into() } else { self.string(name) }
    }

    pub fn assignment(self) -> &'static str {
        if self == Notation::Native { " = " } else { ": " }
    }

    /// As `terraform fmt` would lay it out.
    pub fn value(self, value: &Value, on_one_line: bool) -> String {
        let (parts, [open, close]): (Vec<String>, _) = match (value.as_str(), value.items(), value.entries()) {
            (Some(text), ..) => return self.string(text),
            (_, Some(items), _) => (items.iter().map(|item| self.value(item, on_one_line)).collect(), ['[', ']']),
            (_, _, Some(entries)) => {
                let aligned = !on_one_line && self == Notation::Native;
                let keys = entries.iter().map(|(key, _)| self.key(key));
                let width = keys.clone().map(|key| key.chars().count()).max().filter(|_| aligned).unwrap_or(0);
                let entry = |(key, (_, value)): (String, &(_, Value))| {
                    format!("{key:width$}{}{}", self.assignment(), self.value(value, on_one_line))
                };
                (keys.zip(entries).map(entry).collect(), ['{', '}'])
            }
            _ => return json::encode(&value.unmarked()),
        };
        let line = parts.join(", ");
        if parts.is_empty() || (open == '[' && (on_one_line || (line.len() <= LINE_WIDTH && !line.contains('\n')))) {
            return format!("{open}{line}{close}");
        }
        if on_one_line {
            return format!("{open} {line} {close}");
        }
        let (between, after) = match (self, open) {
            (Notation::Json, _) => (",\n", ""),
            (_, '[') => (",\n", ","),
            _ => ("\n", ""),
        };
        format!("{open}\n  {}{after}\n{close}", parts.join(between).replace('\n', "\n  "))
    }
}
