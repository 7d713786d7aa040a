//! The applied state as `terraform.tfstate`, a window at a time, and the secrets that lie in it.

use std::collections::BTreeSet;

use serde::Serialize;
use tsify::Tsify;

use super::variables::path_text;
use super::{Base, Session};
use crate::state::State;
use crate::value::{Data, Marks, Path, Type, Value};

const MOST_SECRETS: usize = 50;
/// A shorter secret would be found inside unrelated text.
const SHORTEST_PART: usize = 4;
/// Stands, with a number, in place of each secret when the file is written a second time to find their lines.
const MARKER: &str = "\u{e000}secret ";

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StateLines {
    /// Zero if there is no state.
    pub total: usize,
    pub start: usize,
    pub lines: Vec<StateLine>,
    pub instances: usize,
    pub secret_count: usize,
    /// The first few, in the order of their lines.
    pub secrets: Vec<Secret>,
}

#[derive(Serialize, Tsify)]
pub struct StateLine {
    /// The indentation and the key.
    pub head: String,
    pub value: String,
    pub tail: &'static str,
    #[tsify(type = "\"plain\" | \"text\" | \"literal\" | \"key\" | \"secret\"")]
    pub kind: &'static str,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Secret {
    /// Such as `random_password.db.result` or `output.token`.
    pub place: String,
    /// Counts from 0.
    pub line: usize,
    /// Terraform does not know this one to be sensitive, so plans show it too.
    pub unmarked: bool,
}

pub struct StateFile {
    text: String,
    line_starts: Vec<usize>,
    secrets: Vec<Secret>,
}

impl Session {
    /// Empty if there is no state.
    pub fn state_text(&self) -> &str {
        &self.state_file().text
    }

    pub fn state_lines(&self, start: usize, count: usize) -> StateLines {
        let StateFile { text, line_starts, secrets } = self.state_file();
        let start = start.min(line_starts.len().saturating_sub(count));
        let lines = text[line_starts.get(start).copied().unwrap_or(0)..].lines().take(count);
        let is_secret = |at| secrets.binary_search_by(|secret| secret.line.cmp(&at)).is_ok();
        StateLines {
            total: line_starts.len(),
            start,
            lines: lines.zip(start..).map(|(line, at)| StateLine::new(line, is_secret(at))).collect(),
            instances: self.base().state.objects.len(),
            secret_count: secrets.len(),
            secrets: secrets.iter().take(MOST_SECRETS).cloned().collect(),
        }
    }

    fn state_file(&self) -> &StateFile {
        self.state_file.get_or_init(|| {
            let state = &self.base().state;
            let text = if state.serial > 0 { state.to_file() } else { String::new() };
            let starts =
                text.split_inclusive('\n').scan(0, |end, line| Some(std::mem::replace(end, *end + line.len())));
            StateFile { line_starts: starts.collect(), secrets: Finder::new(self.base()).secrets(state), text }
        })
    }
}

impl StateLine {
    fn new(line: &str, is_secret: bool) -> StateLine {
        let (line, tail) = line.strip_suffix(',').map_or((line, ""), |line| (line, ","));
        let indent = line.len() - line.trim_start().len();
        let ends_key = |(at, _): &(usize, &str)| crate::value::json::decode(&line[indent..=*at]).is_ok();
        let (head, value) =
            line.split_at(line.match_indices("\": ").take(2).find(ends_key).map_or(indent, |(at, _)| at + 3));
        let kind = match value.as_bytes().first() {
            _ if is_secret => "secret",
            _ if head.trim() == "\"index_key\":" => "key",
            Some(b'"') => "text",
            Some(b'{' | b'}' | b'[' | b']') => "plain",
            _ => "literal",
        };
        StateLine { head: head.into(), value: value.into(), tail, kind }
    }
}

#[derive(Default)]
struct Finder {
    /// Every sensitive string and number, as text.
    known: BTreeSet<String>,
    /// Those of the root variables, which are also looked for inside longer strings.
    parts: Vec<String>,
    found: Vec<Secret>,
}

impl Finder {
    fn new(base: &Base) -> Finder {
        let mut finder = Finder::default();
        if let Some(root) = base.run.as_ref().and_then(|run| Some(run.evaluation()?.root())) {
            let values = root.module().variables.iter().filter_map(|variable| root.variable(&variable.name));
            values.for_each(|value| finder.learn(value, false));
        }
        finder.parts =
            finder.known.iter().filter(|text| text.len() >= SHORTEST_PART).take(MOST_SECRETS).cloned().collect();
        base.state.objects.values().for_each(|object| finder.learn(&object.value, false));
        finder
    }

    fn learn(&mut self, value: &Value, is_inside_secret: bool) {
        let is_secret = is_inside_secret || value.is_sensitive();
        if is_secret || value.inner_marks().has(Marks::SENSITIVE) {
            self.known.extend(telling_text(value));
            value.children().for_each(|(_, child)| self.learn(child, is_secret));
        }
    }

    fn secrets(mut self, state: &State) -> Vec<Secret> {
        let mut marked = state.clone();
        for (address, object) in marked.objects.iter_mut() {
            if !self.known.is_empty() || object.value.deep_marks().has(Marks::SENSITIVE) {
                let value = self.mark(&object.value, address, &mut Vec::new(), false);
                (object.changed, object.value) = (object.changes_with(&value), value);
            }
        }
        for (name, output) in marked.outputs.iter_mut() {
            output.value = self.mark(&output.value, &format_args!("output.{name}"), &mut Vec::new(), output.sensitive);
        }
        if self.found.is_empty() {
            return Vec::new();
        }
        let secret_on = |(line, text): (usize, &str)| {
            let number: usize = text.split_once(MARKER)?.1.split('"').next()?.parse().ok()?;
            Some(Secret { line, ..self.found.get(number)?.clone() })
        };
        marked.to_file().lines().enumerate().filter_map(secret_on).collect()
    }

    /// A value that is written on as many lines, with a marker for each secret. Sets become lists, to keep their order.
    fn mark(&mut self, value: &Value, owner: &dyn std::fmt::Display, path: &mut Path, is_inside_secret: bool) -> Value {
        let is_secret = is_inside_secret || value.is_sensitive();
        if value.size().is_some() {
            let value = match (value.data(), value.ty()) {
                (Data::Set(items), Type::Set(element)) => {
                    Value::list((*element).clone(), items.to_vec()).marked(value.marks())
                }
                _ => value.clone(),
            };
            return value.map_children(&mut |step, child| {
                path.push(step);
                let marked = self.mark(child, owner, path, is_secret);
                path.pop();
                marked
            });
        }
        let is_copy = |text: String| self.known.contains(&text) || self.parts.iter().any(|part| text.contains(part));
        if value.is_null() || !(is_secret || telling_text(value).is_some_and(is_copy)) {
            return value.clone();
        }
        self.found.push(Secret { place: path_text(&owner.to_string(), path), line: 0, unmarked: !is_secret });
        Value::string(&format!("{MARKER}{}", self.found.len() - 1)).marked(value.marks())
    }
}

/// The text of a string or a number, unless it is so short that it would turn up by chance.
fn telling_text(value: &Value) -> Option<String> {
    let text =
        value.as_str().map(|text| text.to_string()).or_else(|| value.as_number().map(|number| number.to_string()));
    text.filter(|text| text.len() > 2)
}
