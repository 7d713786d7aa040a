//! A state without its secrets.
//!
//! A state also holds what was computed from secrets, such as a hash. Applying the project twice, with the secrets
//! and with their stand-ins, shows those values and what to put in their place.

use std::collections::{BTreeMap, BTreeSet};

use super::StandIns;
use super::patterns::is_credential;
use super::stand_in::{Maker, Scrubber, Style};
use crate::base::{Content, Files, Str};
use crate::state::State;
use crate::value::json_document::indented;
use crate::value::{PathStep, Value, json};

/// What applying a project to an empty state gives.
pub struct Replay<'a> {
    pub state: &'a State,
    pub written: &'a Files,
}

pub struct StateRedaction<'a> {
    real: Replay<'a>,
    redacted: Replay<'a>,
    /// By the text of a string or a number.
    swaps: BTreeMap<Str, Str>,
    scrubber: Scrubber,
}

impl<'a> StateRedaction<'a> {
    /// The random values of a state that was not `imported` are made up, and so no secret.
    pub fn new(state: &State, real: Replay<'a>, redacted: Replay<'a>, stand_ins: &StandIns, imported: bool) -> Self {
        let harmless: BTreeSet<Str> = values(redacted.state).flat_map(|(_, value)| leaves(value, true)).collect();
        let mut swaps = stand_ins.of.clone();
        swaps.extend(differences(real.state, redacted.state, &harmless));

        let random =
            state.objects.iter().filter(|(address, _)| !imported && address.resource().kind.starts_with("random_"));
        let made_up: Vec<Str> = random.flat_map(|(_, object)| leaves(&object.value, false)).collect();
        let mut maker = Maker::avoiding(swaps.values().cloned());
        for leaf in marked_leaves(state).filter(|leaf| !leaf.is_empty() && !made_up.contains(leaf)) {
            swaps.entry(leaf).or_insert_with_key(|leaf| maker.make(leaf, Style::Plain, &[]));
        }
        swaps.retain(|leaf, _| !harmless.contains(leaf));
        StateRedaction { real, redacted, scrubber: Scrubber::new(swaps.iter()), swaps }
    }

    pub fn state_file(&self, text: &str) -> String {
        let Ok(file) = json::decode(text.trim_start_matches('\u{feff}')) else { return self.scrubber.scrubbed(text) };
        let redacted = self.within(&file);
        if redacted == file { text.into() } else { indented(&json::encode(&redacted)) }
    }

    /// The files that resources wrote.
    pub fn written(&self, written: &Files) -> Files {
        let mut redacted = Files::default();
        for (path, content) in written.iter() {
            let twin = self.redacted.written.content(path).filter(|_| self.real.written.content(path) == Some(content));
            let swapped = || content.utf8().map_or(Content::Unread, |text| self.text(&text).into());
            redacted.write(path, twin.cloned().unwrap_or_else(swapped));
        }
        redacted
    }

    /// Leaves alone the fields that give the file its structure.
    fn within(&self, part: &Value) -> Value {
        part.map_children(&mut |step, child| match &step {
            PathStep::Key(key) if matches!(&**key, "attributes" | "attributes_flat" | "identity" | "value") => {
                self.value(child)
            }
            PathStep::Key(key) if **key == *"index_key" && child.as_str().is_some() => self.value(child),
            PathStep::Key(key) if **key == *"private" && child.as_str().is_some() => Value::string(""),
            _ => self.within(child),
        })
    }

    fn value(&self, value: &Value) -> Value {
        if let Some(text) = value.as_str() {
            return Value::string(&self.text(text));
        }
        let number = value.as_number().and_then(|_| self.swaps.get(&*json::encode(value)));
        number
            .and_then(|text| json::decode(text).ok())
            .unwrap_or_else(|| value.map_children(&mut |_, child| self.value(child)))
    }

    fn text(&self, text: &str) -> Str {
        self.swaps.get(text).cloned().unwrap_or_else(|| self.scrubber.scrubbed(text).into())
    }
}

/// Every object and output, with a name that is the same in another state.
fn values(state: &State) -> impl Iterator<Item = (String, &Value)> {
    let objects = state.objects.iter().map(|(address, object)| (address.to_string(), &object.value));
    objects.chain(state.outputs.iter().map(|(name, output)| (name.to_string(), &output.value)))
}

/// Each leaf that only the real state has, with its counterpart in the redacted one.
fn differences(real: &State, redacted: &State, harmless: &BTreeSet<Str>) -> Vec<(Str, Str)> {
    let twins: BTreeMap<String, &Value> = values(redacted).collect();
    let mut pairs = Vec::new();
    for (name, value) in values(real) {
        let own = leaves(value, true);
        let mut new = twins.get(&name).map(|twin| leaves(twin, true)).unwrap_or_default();
        new.retain(|leaf| !own.contains(leaf));
        pairs.extend(own.into_iter().filter(|leaf| !harmless.contains(leaf)).zip(new));
    }
    pairs
}

fn marked_leaves(state: &State) -> impl Iterator<Item = Str> {
    let outputs = state.outputs.values().flat_map(|output| leaves(&output.value, output.sensitive));
    state.with_deposed().into_iter().flat_map(|(_, object, _)| leaves(&object.value, false)).chain(outputs)
}

/// The strings and numbers in a value: `all` of them, or those that are sensitive by their mark, name or look.
fn leaves(value: &Value, all: bool) -> Vec<Str> {
    let all = all || value.is_sensitive();
    match value.as_str() {
        Some(text) if all || text.contains("PRIVATE KEY-----") => vec![text.clone()],
        None if all && value.as_number().is_some() => vec![json::encode(&value.unmarked()).into()],
        _ => {
            let is_named = |step: &PathStep| matches!(step, PathStep::Key(name) if is_credential(name));
            value.children().flat_map(|(step, child)| leaves(child, all || is_named(&step))).collect()
        }
    }
}
