//! From a configuration and the prior object to the planned one: defaults, computed values and the SDK's habits.

use super::merge::merged;
use super::tidy::{as_the_sdk_reads, is_zero, without_refinements, zero};
use super::{Generic, holds, template};
use crate::address::Mode;
use crate::providers::Context;
use crate::providers::catalogue::{Entry, Members};
use crate::providers::compare::is_alike;
use crate::schema::{AttributeSchema, BlockSchema, NestedBlock, Nesting};
use crate::value::{PathStep, Type, Value, json};

pub fn plan(generic: &Generic, prior: Option<&Value>, config: &Value, context: &Context) -> Value {
    let known = &generic.known;
    let planner = Planner { is_sdk: known.is_sdk, is_read: known.mode != Mode::Managed, fills_blanks: false };
    let planned = planner.object(&known.members, prior, config);
    let derived = |entry: &Entry| {
        let before = prior.and_then(|prior| prior.get(&entry.name));
        if let Some(merge) = entry.merges {
            return Some(merged(merge, &entry.name, (prior, &planned), known.is_sdk, context));
        }
        if entry.only_if.as_ref().is_some_and(|condition| !holds(condition, &planned)) {
            return before.cloned().or_else(|| Some(Value::null(entry.ty()?)));
        }
        let template = entry.planned.as_ref().filter(|_| config.get(&entry.name).is_some_and(Value::is_null))?;
        template::foreseen(template, before, &planned, context)
    };
    let may_be_derived = |entry: &&Entry| entry.merges.is_some() || entry.only_if.is_some() || entry.planned.is_some();
    let changes = known.members.iter().filter(may_be_derived).filter_map(|entry| Some((&*entry.name, derived(entry)?)));
    let changes: Vec<(&str, Value)> = changes.collect();
    planned.map_children(&mut |step, value| {
        let change = changes.iter().find(|(name, _)| matches!(&step, PathStep::Key(key) if **key == **name));
        change.map_or(value, |(_, derived)| derived).clone()
    })
}

/// A data source that waits for apply. The provider is not asked, so there are no defaults.
pub fn deferred(schema: &BlockSchema, config: &Value) -> Value {
    config.map_children(&mut |step, value| {
        let PathStep::Key(name) = step else { return value.clone() };
        match (schema.attribute(&name), schema.nested(&name)) {
            (Some(attribute), _) if attribute.computed && value.is_null() => Value::unknown(attribute.ty.clone()),
            (_, Some(nested)) => nested.map_blocks(value, &mut |_, block| deferred(&nested.block, block)),
            _ => value.clone(),
        }
    })
}

#[derive(Clone, Copy)]
struct Planner {
    is_sdk: bool,
    is_read: bool,
    /// Inside a set, and in the blocks of a data source, the SDK gives absent strings and lists as empty ones.
    fills_blanks: bool,
}

impl Planner {
    fn object(self, members: &Members, prior: Option<&Value>, config: &Value) -> Value {
        let schema = members.schema();
        config.map_children(&mut |step, value| {
            let PathStep::Key(name) = step else { return value.clone() };
            let Some(entry) = members.get(&name) else { return value.clone() };
            let prior = prior.and_then(|prior| prior.get(&name));
            let is_blanked = || entry.blank_unless.as_ref().is_some_and(|flag| !holds(flag, config));
            let attribute = schema.attribute(&name);
            match (attribute, if attribute.is_none() { schema.nested(&name) } else { None }) {
                (Some(attribute), _) if !value.is_null() && is_blanked() => {
                    prior.cloned().unwrap_or_else(|| zero(&attribute.ty))
                }
                (Some(attribute), _) => self.attribute(attribute, entry, prior, value),
                (_, Some(nested)) if value.size() == Some(0) && nested.computed => {
                    prior.cloned().unwrap_or_else(|| Value::unknown(nested.ty()))
                }
                (_, Some(_)) if value.size() == Some(0) && (entry.always_one || entry.kept_if_omitted) => {
                    prior.unwrap_or(value).clone()
                }
                (_, Some(nested)) => self.blocks(nested, entry, prior, value),
                _ => value.clone(),
            }
        })
    }

    fn attribute(self, schema: &AttributeSchema, entry: &Entry, prior: Option<&Value>, config: &Value) -> Value {
        if schema.write_only {
            return Value::null(schema.ty.clone());
        }
        // The real provider would convert both to one type.
        if let Some(prior) = prior.filter(|prior| schema.open && is_alike(prior, config)) {
            return prior.clone();
        }
        let is_new_and_empty = prior.is_none() && config.size() == Some(0) && entry.inside.is_empty();
        let is_blank = self.is_sdk && (is_new_and_empty || config.as_str().is_some_and(|text| text.is_empty()));
        let wanted = match &schema.default {
            // The SDK has no defaults for what is computed: such a value is only what a new object starts with.
            Some(default) if config.is_null() && !(self.is_sdk && schema.computed && prior.is_some()) => {
                default.clone()
            }
            None if config.is_null() && entry.starts_null && prior.is_none() => config.clone(),
            _ if schema.computed && (config.is_null() || is_blank) => {
                return prior.cloned().unwrap_or_else(|| Value::unknown(schema.ty.clone()));
            }
            _ if !self.is_sdk => return without_refinements(config),
            _ if entry.inside.is_empty() || !matches!(schema.ty, Type::List(_) | Type::Set(_)) => {
                as_the_sdk_reads(config, entry)
            }
            _ => {
                let nesting = if matches!(schema.ty, Type::Set(_)) { Nesting::Set } else { Nesting::List };
                self.blocks(
                    &NestedBlock::new(schema.name.clone(), nesting, entry.inside.schema().clone()),
                    entry,
                    prior,
                    config,
                )
            }
        };
        let is_collection = schema.ty.element().is_some();
        match prior {
            _ if !self.is_sdk => wanted,
            // A real provider stores text as the cloud gives it back, and compares it in its tidy form.
            Some(prior) if entry.tidy.is_some() && as_the_sdk_reads(prior, entry) == wanted => prior.clone(),
            _ if !is_zero(&wanted) => wanted,
            Some(prior) if is_zero(prior) => prior.clone(),
            Some(_) if is_collection => zero(&schema.ty),
            None if self.fills_blanks && matches!(schema.ty, Type::String | Type::List(_) | Type::Set(_)) => {
                zero(&schema.ty)
            }
            None if is_collection && !schema.computed => Value::null(schema.ty.clone()),
            _ => wanted,
        }
    }

    fn blocks(self, nested: &NestedBlock, entry: &Entry, prior: Option<&Value>, config: &Value) -> Value {
        let prior = prior.filter(|prior| !prior.is_null());
        if nested.nesting != Nesting::Set {
            return nested.map_blocks(&without_refinements(config), &mut |step, block| {
                let prior = step.map_or(prior, |step| prior?.step(&step));
                Planner { fills_blanks: self.fills_blanks || self.is_read, ..self }.object(&entry.inside, prior, block)
            });
        }
        // A block of a set is the same block as before only if it asks for nothing else.
        let planner = Planner { fills_blanks: true, ..self };
        let mut olds: Vec<_> =
            prior.and_then(Value::items).unwrap_or(&[]).iter().map(|old| (identity(&nested.block, old), old)).collect();
        olds.sort_by(|a, b| a.0.cmp(&b.0));
        nested.map_blocks(&without_refinements(config), &mut |_, block| {
            let new = planner.object(&entry.inside, None, block);
            let wanted = identity(&nested.block, &new);
            let alike = olds[olds.partition_point(|(known, _)| *known < wanted)..]
                .iter()
                .take_while(|(known, _)| *known == wanted);
            let mut alike = alike.map(|(_, old)| *old);
            alike
                .find(|old| entry.never_updated || planner.object(&entry.inside, Some(old), block) == **old)
                .cloned()
                .unwrap_or(new)
        })
    }
}

/// The text of a block's required arguments, which narrows down the blocks that it may be.
fn identity(schema: &BlockSchema, block: &Value) -> String {
    let required = schema.attributes.iter().filter(|attribute| attribute.required);
    required
        .filter_map(|attribute| block.get(&attribute.name).filter(|value| value.is_wholly_known()))
        .map(json::encode)
        .collect()
}
