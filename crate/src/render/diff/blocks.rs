//! Comparing the objects of a resource along its schema.

use super::pair::Pair;
use super::values::attributes;
use super::{BlockGroup, Diff, Edit, Link, Secrecy, Shape};
use crate::schema::{BlockSchema, Fidelity, NestedBlock, Nesting, Schema};
use crate::value::{Path, Type, Value};

pub fn compare_objects<'a>(before: &'a Value, after: &'a Value, schema: &'a Schema, forcing: &'a [Path]) -> Diff<'a> {
    let mut pair = Pair::new(Some(before), Some(after), forcing);
    pair.is_inferred = schema.fidelity == Fidelity::Inferred;
    block(pair, &schema.block)
}

fn block<'a>(mut pair: Pair<'a>, schema: &'a BlockSchema) -> Diff<'a> {
    if let Some((edit, secrecy)) = pair.secrecy(&|bare| block(bare, schema)) {
        return pair.diff(edit, Shape::SensitiveBlock(secrecy));
    }
    if pair.after.unknown {
        pair.after.present = true;
        let before = pair.before.value.map(|_| Box::new(block(pair.only_before(), schema)));
        return pair.diff(pair.edit(), Shape::Unknown(before));
    }
    pair.keeps_empty_text |= is_beyond_the_older_sdk(schema);
    let stored = schema.attributes.iter().filter(|field| !field.write_only);
    let mut attributes = attributes(&pair, &mut stored.map(|field| (&*field.name, &field.ty)));
    let mut edit = pair.edit_of(&mut attributes.iter().map(|(_, diff)| diff.edit));
    let mut groups = Vec::new();
    let mut unknown_groups = Vec::new();
    for nested in &schema.blocks {
        let whole = pair.entry(&nested.name);
        if whole.is_null() && !whole.after.unknown {
            continue;
        }
        let (group_edit, group) = group(&whole, nested);
        edit = edit.with(group_edit);
        if whole.after.unknown && nested.nesting != Nesting::Single {
            unknown_groups.push(groups.len());
        }
        groups.push(group);
    }
    // Blocks that are not yet known take the sign of the block around them.
    for at in unknown_groups {
        groups[at].blocks.insert(0, (None, Diff { edit, forces_replacement: false, shape: Shape::Unknown(None) }));
    }
    for field in schema.attributes.iter().filter(|field| field.write_only) {
        let diff = pair.diff(if edit == Edit::Alter { Edit::Keep } else { edit }, Shape::WriteOnly);
        attributes.insert(attributes.partition_point(|(name, _)| *name < &*field.name), (&field.name, diff));
    }
    pair.diff(edit, Shape::Block(attributes, groups))
}

fn group<'a>(whole: &Pair<'a>, nested: &'a NestedBlock) -> (Edit, BlockGroup<'a>) {
    let (name, schema) = (&*nested.name, &nested.block);
    let linked =
        |links: Vec<Link>| links.into_iter().map(|link| (None, block(whole.item(link), schema))).collect::<Vec<_>>();
    let mut blocks: Vec<(Option<&str>, Diff)> = match nested.nesting {
        Nesting::Single => {
            let diff = block(whole.clone().nulls_as_absent(), schema);
            return (diff.edit, BlockGroup { name, blocks: vec![(None, diff)] });
        }
        Nesting::List => linked(whole.links_by_position()),
        Nesting::Set => linked(whole.set_links()),
        Nesting::Map => whole.keys().into_iter().map(|key| (Some(key), block(whole.entry(key), schema))).collect(),
    };
    let edit = whole.edit_of(&mut blocks.iter().map(|(_, diff)| diff.edit));
    for (_, diff) in &mut blocks {
        diff.forces_replacement |= whole.forces_replacement();
        conceal(diff, whole.before.sensitive, whole.after.sensitive);
    }
    (edit, BlockGroup { name, blocks })
}

/// Hides a block of a collection that is sensitive as a whole, on a side where the block exists.
fn conceal(diff: &mut Diff, before: bool, after: bool) {
    if (before && diff.edit != Edit::Add) || (after && diff.edit != Edit::Remove) {
        diff.shape = Shape::SensitiveBlock(Secrecy { before, after, content: diff.edit });
        if diff.edit == Edit::Keep && before != after {
            diff.edit = Edit::Alter;
        }
    }
}

/// Terraform guesses from a schema's shapes which SDK made it.
fn is_beyond_the_older_sdk(schema: &BlockSchema) -> bool {
    let is_deep = |ty: &Type| ty.element().and_then(Type::element).is_some_and(|inner| !inner.is_primitive());
    let is_newer = |ty: &Type| matches!(ty, Type::Object(_) | Type::Tuple(_)) || ty.has_dynamic() || is_deep(ty);
    schema.attributes.iter().any(|attribute| is_newer(&attribute.ty))
        || schema.blocks.iter().any(|nested| nested.nesting == Nesting::Map)
}
