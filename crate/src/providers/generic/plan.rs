//! From a configuration and the prior object to the planned one: defaults, computed values and the SDK's habits.

use super::tidy::{as_the_sdk_reads, is_zero, without_refinements, zero};
use super::{Generic, Results, holds, template, with};
use crate::address::Mode;
use crate::providers::Context;
use crate::providers::catalogue::Entry;
use crate::schema::{AttributeSchema, BlockSchema, NestedBlock, Nesting};
use crate::value::{PathStep, Type, Value, json};

pub fn plan(generic: &Generic, prior: Option<&Value>, config: &Value, context: &Context) -> Value {
    let planner = Planner { is_sdk: generic.is_sdk(), is_read: generic.mode == Mode::Data, fills_blanks: false };
    let planned = planner.object(&generic.schema.block, &generic.entry, prior, config);
    let mut changes = Results::new();
    for entry in &generic.entry.children {
        let before = prior.and_then(|prior| prior.get(entry.name));
        let changed = entry.words.iter().find_map(|(word, condition)| match *word {
            "from-provider" if config.get(entry.name)?.is_null() => Some(template::setting(entry.template?, context)),
            "all-tags" => Some(planner.all_tags(before, planned.get("tags")?, context)),
            "only-if" if !holds(condition, &planned) => before.cloned().or_else(|| Some(Value::null(entry.ty()?))),
            _ => None,
        });
        changes.extend(changed.map(|value| (entry.name, value)));
    }
    with(&planned, changes)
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
    fn object(self, schema: &BlockSchema, entry: &Entry, prior: Option<&Value>, config: &Value) -> Value {
        config.map_children(&mut |step, value| {
            let PathStep::Key(name) = step else { return value.clone() };
            let (prior, entry) = (prior.and_then(|prior| prior.get(&name)), entry.child(&name).unwrap_or(entry));
            match (schema.attribute(&name), schema.nested(&name)) {
                (Some(attribute), _)
                    if !value.is_null() && entry.option("blank-unless").is_some_and(|flag| !holds(flag, config)) =>
                {
                    prior.cloned().unwrap_or_else(|| zero(&attribute.ty))
                }
                (Some(attribute), _) => self.attribute(attribute, entry, prior, value),
                (_, Some(nested)) if value.size() == Some(0) && (nested.computed || entry.has("one")) => {
                    let unwritten = || if nested.computed { Value::unknown(nested.ty()) } else { value.clone() };
                    prior.cloned().unwrap_or_else(unwritten)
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
        let is_new_and_empty = prior.is_none() && config.size() == Some(0) && entry.children.is_empty();
        let is_blank = self.is_sdk && (is_new_and_empty || config.as_str().is_some_and(|text| text.is_empty()));
        let wanted = match &schema.default {
            Some(default) if config.is_null() => default.clone(),
            _ if schema.computed && (config.is_null() || is_blank) => {
                return prior.cloned().unwrap_or_else(|| Value::unknown(schema.ty.clone()));
            }
            _ if !self.is_sdk => return without_refinements(config),
            _ if entry.children.is_empty() => as_the_sdk_reads(config, entry),
            _ => {
                let nesting = if matches!(schema.ty, Type::Set(_)) { Nesting::Set } else { Nesting::List };
                self.blocks(&NestedBlock::new(schema.name.clone(), nesting, entry.block_schema()), entry, prior, config)
            }
        };
        let is_collection = schema.ty.element().is_some();
        match prior {
            _ if !self.is_sdk || !is_zero(&wanted) => wanted,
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
                Planner { fills_blanks: self.fills_blanks || self.is_read, ..self }.object(
                    &nested.block,
                    entry,
                    prior,
                    block,
                )
            });
        }
        // A block of a set is the same block as before only if it asks for nothing else.
        let planner = Planner { fills_blanks: true, ..self };
        let mut olds: Vec<_> =
            prior.and_then(Value::items).unwrap_or(&[]).iter().map(|old| (identity(&nested.block, old), old)).collect();
        olds.sort_by(|a, b| a.0.cmp(&b.0));
        nested.map_blocks(&without_refinements(config), &mut |_, block| {
            let new = planner.object(&nested.block, entry, None, block);
            let wanted = identity(&nested.block, &new);
            let alike = olds[olds.partition_point(|(known, _)| *known < wanted)..]
                .iter()
                .take_while(|(known, _)| *known == wanted);
            let mut alike = alike.map(|(_, old)| *old);
            alike
                .find(|old| {
                    entry.has("never-updated") || planner.object(&nested.block, entry, Some(old), block) == **old
                })
                .cloned()
                .unwrap_or(new)
        })
    }

    /// The provider's `default_tags` under the resource's own.
    fn all_tags(self, prior: Option<&Value>, tags: &Value, context: &Context) -> Value {
        let unknown = Value::unknown(Type::map(Type::String));
        let defaults = context.settings.and_then(|settings| settings.get("default_tags"));
        let defaults = defaults.and_then(|blocks| blocks.items().map_or(Some(blocks), <[_]>::first)?.get("tags"));
        let mut all = Vec::new();
        for tags in defaults.into_iter().chain([tags]) {
            match crate::value::convert(&tags.unmarked_deep(), &Type::map(Type::String)) {
                Ok(tags) if tags.is_wholly_known() => all.extend_from_slice(tags.entries().unwrap_or(&[])),
                _ => return unknown,
            }
        }
        all.retain(|(_, value)| !value.is_null());
        let all = Value::map(Type::String, all);
        let has_blank = all.children().any(|(_, value)| is_zero(value));
        let is_lost = self.is_sdk && prior != Some(&all) && (has_blank || (prior.is_none() && is_zero(&all)));
        if is_lost { unknown } else { all }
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
