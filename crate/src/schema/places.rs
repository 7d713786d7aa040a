//! What a body refers to and where its parts are, found without evaluating it.

use super::BlockSchema;
use super::blocks::{Dynamic, kind_of};
use crate::address::{Reference, references};
use crate::base::{Diagnostic, Span, Str};
use crate::syntax::{Body, Expr, ExprKind};
use crate::value::PathStep;

type Found<'a> = Vec<Result<Reference<'a>, Diagnostic>>;

/// The references in the arguments and blocks that the schema knows. The iterator of a `dynamic` block is not one.
pub fn body_references<'a>(body: &'a Body, schema: &BlockSchema) -> Found<'a> {
    let mut found = Vec::new();
    collect(body, schema, &mut Vec::new(), &mut found);
    found
}

fn collect<'a>(body: &'a Body, schema: &BlockSchema, iterators: &mut Vec<Str>, found: &mut Found<'a>) {
    let outer = iterators.len();
    for attribute in &body.attributes {
        let name = &attribute.name.text;
        if schema.attribute(name).is_some() {
            found.extend(references(&attribute.value, iterators));
        } else if body.is_json && schema.nested(name).is_some() {
            json_iterators(name, &attribute.value, iterators);
            found.extend(references(&attribute.value, iterators));
            iterators.truncate(outer);
        }
    }
    for block in &body.blocks {
        let mut content = Some(&block.body);
        if let Some(dynamic) = Dynamic::of(block) {
            found.extend(dynamic.for_each.into_iter().flat_map(|for_each| references(for_each, iterators)));
            iterators.push(dynamic.iterator);
            found.extend(dynamic.labels.into_iter().flat_map(|labels| references(labels, iterators)));
            content = dynamic.content;
        }
        let name = &kind_of(block).text;
        let as_blocks = schema.attribute(name).and_then(|attribute| attribute.as_blocks());
        if let Some((content, inner)) =
            content.zip(schema.nested(name).map(|nested| &nested.block).or(as_blocks.as_ref()))
        {
            collect(content, inner, iterators, found);
        }
        iterators.truncate(outer);
    }
}

/// The iterators of the `dynamic` blocks anywhere in the JSON property `name`.
fn json_iterators(name: &str, value: &Expr, iterators: &mut Vec<Str>) {
    let text = |expr: &Expr| if let ExprKind::Literal(value) = &expr.kind { value.as_str().cloned() } else { None };
    match &value.kind {
        ExprKind::Tuple(items) => items.iter().for_each(|item| json_iterators(name, item, iterators)),
        ExprKind::Object(properties) => {
            for (key, inner) in properties.iter().filter_map(|(key, inner)| Some((text(key)?, inner))) {
                json_iterators(&key, inner, iterators);
                iterators.extend((name == "dynamic").then_some(key));
            }
        }
        _ => iterators.extend(text(value).filter(|_| name == "iterator")),
    }
}

/// The expression of the argument at `path`, or else the header of the innermost single block on the way to it.
pub fn span_of(body: &Body, path: &[PathStep]) -> Option<Span> {
    let (PathStep::Key(name), rest) = path.split_first()? else { return None };
    if let Some(attribute) = body.attribute(name) {
        return Some(attribute.value.span);
    }
    let (index, rest) = match rest {
        [] => return None,
        [PathStep::Index(index), rest @ ..] => (*index, rest),
        _ => (0, rest),
    };
    let block = body.blocks.iter().filter(|block| kind_of(block).text == *name).take(index + 1).last()?;
    let content = Dynamic::of(block).map_or(Some(&block.body), |dynamic| dynamic.content);
    content.and_then(|content| span_of(content, rest)).or(Some(block.header))
}
