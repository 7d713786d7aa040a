//! `action` blocks, and the `action_trigger` blocks that invoke them.

use super::meta::{keyword, static_list};
use super::reader::Reader;
use super::{Module, ResourceBlock, resource};
use crate::address::{Endpoint, Mode, Resource};
use crate::base::{Diagnostic, Diagnostics};
use crate::msg;
use crate::syntax::{Block, Body, Expr};
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    BeforeCreate,
    AfterCreate,
    BeforeUpdate,
    AfterUpdate,
}

const EVENTS: [(&str, Event); 4] = [
    ("before_create", Event::BeforeCreate),
    ("after_create", Event::AfterCreate),
    ("before_update", Event::BeforeUpdate),
    ("after_update", Event::AfterUpdate),
];

impl Event {
    pub fn is_before(self) -> bool {
        matches!(self, Event::BeforeCreate | Event::BeforeUpdate)
    }
}

#[derive(Debug)]
pub struct ActionTrigger {
    pub events: Vec<Event>,
    pub condition: Option<Expr>,
    /// Each action's block, and its address as written.
    pub actions: Vec<(Resource, Expr)>,
}

/// An action is declared like a resource whose arguments stand in a `config` block.
pub(super) fn action(block: Block, diagnostics: &mut Diagnostics) -> ResourceBlock {
    let header = block.clone();
    let action = resource::read(block, Mode::Action, diagnostics);
    let empty = Body { attributes: Vec::new(), blocks: Vec::new(), ..action.body };
    let mut reader = Reader::new(Block { body: action.body, ..header }, diagnostics);
    let body = reader.block("config").map_or(empty, |config| config.body);
    reader.finish();
    ResourceBlock { body, ..action }
}

pub(super) fn trigger(block: Block, diagnostics: &mut Diagnostics) -> ActionTrigger {
    let mut reader = Reader::new(block, diagnostics);
    let (span, condition) = (reader.header, reader.take("condition").map(|argument| argument.value));
    let lists = ["events", "actions"].map(|name| reader.require(name));
    reader.finish();
    let [events, actions] = lists.map(|list| list.map(|list| static_list(list, diagnostics)).unwrap_or_default());
    let mut trigger = ActionTrigger { events: Vec::new(), condition, actions: Vec::new() };
    let each_once = || {
        msg!("`events` lists some of `before_create`, `after_create`, `before_update` and `after_update`, each once.")
    };
    for written in &events {
        let word = keyword(written).map_or("", |word| word);
        let title = match EVENTS.iter().find(|(name, _)| *name == word) {
            Some((_, event)) if trigger.events.contains(event) => format!("Duplicate \"{word}\" event"),
            Some((_, event)) => {
                trigger.events.push(*event);
                continue;
            }
            None => format!("Invalid \"event\" value {word}"),
        };
        diagnostics.push(Diagnostic::error(&title, each_once()).at(written.span));
    }
    if trigger.events.is_empty() {
        diagnostics.push(Diagnostic::error("No events specified", each_once()).at(span));
    }
    let addresses = || msg!("`actions` lists at least one action of this module, written `action.TYPE.NAME`.");
    let first_span = actions.first().map_or(span, |first| first.span);
    for written in actions {
        let endpoint = Endpoint::with_keys(&written, &mut |_| Ok(Value::number(0_usize)));
        match endpoint.ok().and_then(|endpoint| endpoint.resource).filter(|(action, _)| action.mode == Mode::Action) {
            Some((action, _)) => trigger.actions.push((action, written)),
            None => {
                let title = "Invalid action argument inside action_triggers";
                diagnostics.push(Diagnostic::error(title, addresses()).at(written.span));
            }
        }
    }
    if trigger.actions.is_empty() {
        diagnostics.push(Diagnostic::error("No actions specified", addresses()).at(first_span));
    }
    trigger
}

pub(super) fn check_triggers(module: &Module, diagnostics: &mut Diagnostics) {
    let triggers = module.resources.iter().flat_map(|block| &block.lifecycle.action_triggers);
    for (action, written) in triggers.flat_map(|trigger| &trigger.actions) {
        if module.resources.iter().all(|block| block.address != *action) {
            let detail = msg!("This module does not declare `{name}`.", name = action);
            diagnostics.push(
                Diagnostic::error("action_trigger actions references non-existent action", detail).at(written.span),
            );
        }
    }
}
