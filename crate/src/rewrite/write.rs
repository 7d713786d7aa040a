//! Generated code. hcl-rs does the quoting, so that users' text stays text.

use hcl::edit::expr::{Expression, Traversal, TraversalOperator};
use hcl::edit::structure::{Attribute, Block, Body};
use hcl::edit::{Decorate, Decorated, Ident};

use crate::address::{Endpoint, Key};
use crate::base::{Sources, Span, Str};
use crate::syntax::{is_identifier, is_json};
use crate::value::{Value, json};

/// Longer lists get a line for each item.
const LINE_WIDTH: usize = 72;

#[derive(Clone, Copy, Debug, PartialEq)]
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

/// A map whose entries keep their order.
pub fn ordered_map(entries: &[(Str, Value)]) -> String {
    let keys: Vec<String> = entries.iter().map(|(key, _)| Notation::Native.key(key)).collect();
    let width = keys.iter().map(|key| key.chars().count()).max().unwrap_or(0);
    let line = |(key, (_, value)): (&String, &(Str, Value))| {
        format!("  {key:width$} = {}\n", Notation::Native.value(value, true))
    };
    format!("{{\n{}}}", keys.iter().zip(entries).map(line).collect::<String>())
}

pub fn moved_blocks(moves: &[(Endpoint, Endpoint)]) -> String {
    let mut body = Body::new();
    for (from, to) in moves {
        let mut block = Block::new(Ident::new_unchecked("moved"));
        for (name, padding, endpoint) in [("from", " ", from), ("to", "   ", to)] {
            let mut attribute = Attribute::new(Ident::new_unchecked(name), address(endpoint));
            attribute.decor_mut().set_prefix("  ");
            attribute.key.decor_mut().set_suffix(padding);
            block.body.push(attribute);
        }
        block.decor_mut().set_prefix("\n");
        body.push(block);
    }
    body.to_string().trim().into()
}

fn address(endpoint: &Endpoint) -> Expression {
    let calls = endpoint.module.0.iter().map(|step| ("module", &step.name, &step.key));
    let resource = endpoint.resource.iter().map(|(resource, key)| (&*resource.kind, &resource.name, key));
    let attribute = |name: &str| TraversalOperator::GetAttr(Decorated::new(Ident::new_unchecked(name)));
    let (mut root, mut steps) = (None, Vec::new());
    for (kind, name, key) in calls.chain(resource) {
        match root {
            None => root = Some(kind),
            Some(_) => steps.push(attribute(kind)),
        }
        steps.push(attribute(name));
        match key {
            Key::None => {}
            Key::Index(index) => steps.push(TraversalOperator::Index((*index as u64).into())),
            Key::Name(name) => steps.push(TraversalOperator::Index(Expression::from(&**name))),
        }
    }
    Traversal::new(Ident::new_unchecked(root.unwrap_or_default()), steps.into_iter().map(Decorated::new).collect())
        .into()
}

/// The file for blocks that belong with the root module's block at `span`.
pub fn path_beside(sources: &Sources, span: Span) -> Str {
    let path = sources.file(span.file).name.clone();
    if is_json(&path) { "moved.tf".into() } else { path }
}
