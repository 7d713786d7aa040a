//! What a body refers to and where its parts are, found without evaluating it.

use super::BlockSchema;
use super::blocks::{Dynamic, kind_of};
use crate::address::{Reference, references};
use crate::base::{Diagnostic, Span, Str};
use crate::syntax::{Body, Expr, ExprKind};
use crate::value::PathStep;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Argument,
    /// The `for_each` or `labels` of a `dynamic` block.
    Repeater,
    /// An argument inside the `content` of one.
    Generated,
}

/// Is given an expression, and the iterators of the `dynamic` blocks around it.
type Visitor<'a, 'v> = &'v mut dyn FnMut(&'a Expr, Role, &[Str]);

/// The references in the arguments and blocks that the schema knows. The iterator of a `dynamic` block is not one.
pub fn body_references<'a>(body: &'a Body, schema: &BlockSchema) -> Vec<Result<Reference<'a>, Diagnostic>> {
    let mut found = Vec::new();
    body_expressions(body, schema, &mut |expr, _, iterators| found.extend(references(expr, iterators)));
    found
}

pub fn body_expressions<'a>(body: &'a Body, schema: &BlockSchema, visit: Visitor<'a, '_>) {
    walk(body, schema, &mut Vec::new(), visit);
}

fn walk<'a>(body: &'a Body, schema: &BlockSchema, iterators: &mut Vec<Str>, visit: Visitor<'a, '_>) {
    let outer = iterators.len();
    let role = if outer == 0 { Role::Argument } else { Role::Generated };
    for attribute in &body.attributes {
        let name = &attribute.name.text;
        if schema.attribute(name).is_some() {
            visit(&attribute.value, role, iterators);
        } else if body.is_json && schema.nested(name).is_some() {
            json_iterators(name, &attribute.value, iterators);
            visit(&attribute.value, role, iterators);
            iterators.truncate(outer);
        }
    }
    for block in &body.blocks {
        let mut content = Some(&block.body);
        if let Some(dynamic) = Dynamic::of(block) {
            dynamic.for_each.inspect(|for_each| visit(for_each, Role::Repeater, iterators));
            iterators.push(dynamic.iterator);
            dynamic.labels.inspect(|labels| visit(labels, Role::Repeater, iterators));
            content = dynamic.content;
        }
        let name = &kind_of(block).text;
        let as_blocks = schema.attribute(name).and_then(|attribute| attribute.as_blocks());
        if let Some((content, inner)) =
            content.zip(schema.nested(name).map(|nested| &*nested.block).or(as_blocks.as_ref()))
        {
            walk(content, inner, iterators, visit);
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
/// Like Terraform, it does not look into `dynamic` blocks.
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
    let block = body.blocks.iter().filter(|block| block.kind.text == *name).nth(index)?;
    span_of(&block.body, rest).or(Some(block.header))
}
