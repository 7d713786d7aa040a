//! Apply: every unknown of a planned object gets a plausible value.

use super::Generic;
use super::template::Templates;
use super::tidy::zero;
use crate::address::Mode;
use crate::providers::Context;
use crate::providers::catalogue::Entry;
use crate::providers::chance::Chance;
use crate::schema::{BlockSchema, NestedBlock};
use crate::value::{PathStep, Value};

pub fn fill(generic: &Generic, prior: Option<&Value>, planned: &Value, context: &Context) -> Value {
    let known = &*generic.known;
    let planned = planned.map_children(&mut |step, value| match &step {
        PathStep::Key(name) if known.members.get(name).is_some_and(|entry| entry.derived) => Value::unknown(value.ty()),
        // The SDK reads back no tags as an empty map.
        PathStep::Key(name) if **name == *"tags" && known.is_sdk && known.mode == Mode::Managed && value.is_null() => {
            zero(&value.ty())
        }
        _ => value.clone(),
    });
    let mut chance = match known.mode {
        Mode::Data => Chance::of_question(&known.kind, &planned),
        _ => Chance::new(context),
    };
    object(&Templates {
        known,
        members: &known.members,
        object: &planned,
        prior,
        outer: None,
        usage: generic.usage.clone(),
        seed: chance.next(),
        context,
    })
}

pub(super) fn object(templates: &Templates) -> Value {
    let members = templates.members;
    templates.object.map_children(&mut |step, value| {
        let PathStep::Key(name) = step else { return value.clone() };
        match members.schema().nested(&name).zip(members.get(&name)) {
            Some((nested, entry)) => blocks(nested, entry, value, templates),
            None => templates.attribute(&name, 0).unwrap_or_else(|| value.clone()),
        }
    })
}

fn blocks(nested: &NestedBlock, entry: &Entry, planned: &Value, outer: &Templates) -> Value {
    let usage = outer.usage.as_ref().and_then(|usage| usage.field(&entry.name));
    let is_read = usage.is_some() && !planned.is_known();
    let planned = match planned.size() {
        None | Some(0) if entry.always_one || is_read => {
            nested.collect(vec![(Default::default(), unwritten(&nested.block))])
        }
        None if !planned.is_known() => return nested.collect(Vec::new()),
        _ => planned.clone(),
    };
    let usage = usage.map(|usage| usage.element().unwrap_or(usage));
    let mut chance = Chance::from_text(outer.seed, &entry.name);
    nested.map_blocks(&planned, &mut |_, block| object(&outer.inner(entry, block, usage.clone(), chance.next())))
}

/// A block that the cloud reports although nobody wrote it.
pub(super) fn unwritten(schema: &BlockSchema) -> Value {
    let attributes = schema.attributes.iter().map(|attribute| {
        (attribute.name.clone(), attribute.default.clone().unwrap_or_else(|| Value::unknown(attribute.ty.clone())))
    });
    let blocks = schema.blocks.iter().map(|nested| (nested.name.clone(), nested.collect(Vec::new())));
    Value::object(attributes.chain(blocks).collect())
}
