//! Apply: every unknown of a planned object gets a plausible value.

use super::template::Templates;
use super::tidy::zero;
use super::{Generic, with};
use crate::address::Mode;
use crate::providers::Context;
use crate::providers::catalogue::Entry;
use crate::providers::chance::Chance;
use crate::schema::{BlockSchema, NestedBlock};
use crate::value::{PathStep, Value};

pub fn fill(generic: &Generic, prior: Option<&Value>, planned: &Value, context: &Context) -> Value {
    let derived = generic.entry.children.iter().filter(|entry| entry.has("derived"));
    let mut reset = derived.filter_map(|entry| Some((entry.name, Value::unknown(entry.ty()?)))).collect::<Vec<_>>();
    // The SDK reads back no tags as an empty map.
    let tags = planned.get("tags").filter(|tags| generic.is_sdk() && generic.mode == Mode::Managed && tags.is_null());
    reset.extend(tags.map(|tags| ("tags", zero(&tags.ty()))));
    let planned = with(planned, reset);
    let templates = Templates {
        entry: &generic.entry,
        object: &planned,
        prior,
        outer: None,
        seed: Chance::new(context).next(),
        context,
    };
    object(&generic.schema.block, &templates)
}

fn object(schema: &BlockSchema, templates: &Templates) -> Value {
    templates.object.map_children(&mut |step, value| {
        let PathStep::Key(name) = step else { return value.clone() };
        match schema.nested(&name).zip(templates.entry.child(&name)) {
            Some((nested, entry)) => blocks(nested, entry, value, templates),
            None => templates.attribute(&name).unwrap_or_else(|| value.clone()),
        }
    })
}

fn blocks(nested: &NestedBlock, entry: &Entry, planned: &Value, outer: &Templates) -> Value {
    let planned = match planned.size() {
        None | Some(0) if entry.has("one") => nested.collect(vec![(Default::default(), unwritten(&nested.block))]),
        None if !planned.is_known() => return nested.collect(Vec::new()),
        _ => planned.clone(),
    };
    let mut chance = Chance::from_text(outer.seed, entry.name);
    nested.map_blocks(&planned, &mut |_, block| {
        let inner = Templates { entry, object: block, prior: None, outer: Some(outer), seed: chance.next(), ..*outer };
        object(&nested.block, &inner)
    })
}

/// A block that the cloud reports although nobody wrote it.
fn unwritten(schema: &BlockSchema) -> Value {
    let attributes = schema.attributes.iter().map(|attribute| {
        (attribute.name.clone(), attribute.default.clone().unwrap_or_else(|| Value::unknown(attribute.ty.clone())))
    });
    let blocks = schema.blocks.iter().map(|nested| (nested.name.clone(), nested.collect(Vec::new())));
    Value::object(attributes.chain(blocks).collect())
}
