//! A schema from what is written, stored and read.

use std::rc::Rc;

use crate::base::{Diagnostic, Str, limits};
use crate::msg;
use crate::providers::usage::Use;
use crate::schema::{AttributeSchema, BlockSchema, Dynamic, NestedBlock, Nesting, kind_of};
use crate::syntax::Body;

/// Terraform keeps these names for itself, so they stay errors.
const RESERVED_BLOCKS: [&str; 4] = ["connection", "dynamic", "lifecycle", "provisioner"];

/// Arguments and kinds of block, in one block of a type.
const MOST_NAMES: usize = 500;

/// For a `provider` block, whose own arguments no catalogue lists.
pub fn schema_as_written(body: &Body) -> Result<BlockSchema, Diagnostic> {
    let mut schema = BlockSchema::default();
    add_written(&mut schema, body).map(|()| schema)
}

pub fn add_written(schema: &mut BlockSchema, body: &Body) -> Result<(), Diagnostic> {
    let check = |schema: &BlockSchema| match schema.attributes.len() + schema.blocks.len() {
        ..=MOST_NAMES => Ok(()),
        _ => Err(limits::exceeded(msg!(
            "A type can't have more than {limit} different arguments and blocks.",
            limit = MOST_NAMES
        ))
        .at(body.span)),
    };
    for attribute in &body.attributes {
        check(schema)?;
        attribute_named(schema, &attribute.name.text);
    }
    for block in body.blocks.iter().filter(|block| !RESERVED_BLOCKS.contains(&&*kind_of(block).text)) {
        check(schema)?;
        let (content, has_label) = match Dynamic::of(block) {
            Some(dynamic) => (dynamic.content, dynamic.labels.is_some()),
            None => (Some(&block.body), !block.labels.is_empty()),
        };
        let nested = block_named(schema, &kind_of(block).text, if has_label { Nesting::Map } else { Nesting::List });
        content.into_iter().try_for_each(|content| add_written(Rc::make_mut(&mut nested.block), content))?;
    }
    Ok(())
}

/// What objects were applied with stays in the schema, so that a plan can show its removal.
pub fn add_stored(schema: &mut BlockSchema, stored: &BlockSchema) {
    for attribute in &stored.attributes {
        attribute_named(schema, &attribute.name);
    }
    for nested in &stored.blocks {
        if schema.attribute(&nested.name).is_none() {
            add_stored(Rc::make_mut(&mut block_named(schema, &nested.name, nested.nesting).block), &nested.block);
        }
    }
}

/// Whatever is read is the provider's to fill in, where it is not written.
pub fn add_read(schema: &mut BlockSchema, usage: &Use) {
    for (name, field) in usage.fields() {
        if let Some(nested) = schema.blocks.iter_mut().find(|nested| nested.name == *name) {
            field.element().inspect(|element| add_read(Rc::make_mut(&mut nested.block), element));
        } else if let Some(attribute) = attribute_named(schema, name) {
            attribute.computed = true;
        }
    }
}

/// None if the name is a block's.
pub fn attribute_named<'a>(schema: &'a mut BlockSchema, name: &Str) -> Option<&'a mut AttributeSchema> {
    if schema.nested(name).is_some() {
        return None;
    }
    let at = schema.attributes.partition_point(|attribute| attribute.name < *name);
    if schema.attribute(name).is_none() {
        // By convention, the name of a write-only argument ends like this.
        let write_only = name.ends_with("_wo");
        schema.attributes.insert(at, AttributeSchema { write_only, ..AttributeSchema::open(name.clone()) });
    }
    schema.attributes.get_mut(at)
}

fn block_named<'a>(schema: &'a mut BlockSchema, name: &Str, nesting: Nesting) -> &'a mut NestedBlock {
    let at = schema.blocks.partition_point(|nested| nested.name < *name);
    if schema.nested(name).is_none() {
        schema.attributes.retain(|attribute| attribute.name != *name);
        schema.blocks.insert(at, NestedBlock::new(name.clone(), nesting, Rc::default()));
    }
    &mut schema.blocks[at]
}

pub fn add_forcing(schema: &mut BlockSchema, path: &[Str]) {
    let Some((name, rest)) = path.split_first() else { return };
    if let Some(nested) = schema.blocks.iter_mut().find(|nested| nested.name == *name) {
        nested.forces_replacement |= rest.is_empty();
        add_forcing(Rc::make_mut(&mut nested.block), rest);
    } else if let Some(attribute) = schema.attributes.iter_mut().find(|attribute| attribute.name == *name) {
        attribute.forces_replacement = true;
    }
}
