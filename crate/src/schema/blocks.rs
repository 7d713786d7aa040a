//! The blocks that a body stands for, once `dynamic` has generated its own.

use std::borrow::Cow;

use super::structure::{check_labels, missing_argument, unsupported_argument, unsupported_block};
use crate::base::{Diagnostic, Diagnostics, Span, Str};
use crate::eval::Evaluator;
use crate::msg;
use crate::syntax::{Block, Body, Expr, ExprKind, Name, json_blocks};
use crate::value::{Data, Marks, Type, Value, convert};

/// One mistake in a `content` block is reported for each element, but not without end.
const REPEATED_ERRORS: usize = 100;
/// What a generated block costs of the budget, beside its expressions.
const BLOCK_STEPS: usize = 50;

/// One block, written out or generated.
pub struct Generated<'a> {
    pub body: &'a Body,
    pub label: Option<Str>,
    /// The element's key, if a `dynamic` block generated it.
    pub key: Option<Value>,
    /// Those of the collection that it came from.
    pub marks: Marks,
    /// It stands for any number of blocks, since the collection is not known yet.
    pub is_placeholder: bool,
}

/// The type of block that `block` is, or that it generates.
pub fn kind_of(block: &Block) -> &Name {
    match block.labels.first() {
        Some(label) if *block.kind.text == *"dynamic" => label,
        _ => &block.kind,
    }
}

/// The blocks of a body. JSON writes them like arguments, so `labels` says which names are blocks, and of how many labels.
pub fn nested_blocks<'a>(
    body: &'a Body,
    labels: &dyn Fn(&str) -> Option<usize>,
    diagnostics: &mut Diagnostics,
) -> Cow<'a, [Block]> {
    let mut blocks = Cow::Borrowed(&body.blocks[..]);
    for attribute in body.attributes.iter().filter(|_| body.is_json) {
        let count = labels(&attribute.name.text);
        if let Some(found) = count.and_then(|count| diagnostics.ok(json_blocks(attribute, count))) {
            blocks.to_mut().extend(found);
        }
    }
    if let Cow::Owned(mixed) = &mut blocks {
        mixed.sort_by_key(|a| a.body.span);
    }
    blocks
}

/// The parts of a `dynamic` block, as far as it has them.
pub struct Dynamic<'a> {
    pub iterator: Str,
    pub for_each: Option<&'a Expr>,
    pub labels: Option<&'a Expr>,
    pub content: Option<&'a Body>,
}

impl<'a> Dynamic<'a> {
    pub fn of(block: &'a Block) -> Option<Self> {
        if *block.kind.text != *"dynamic" {
            return None;
        }
        let argument = |name| block.body.attribute(name).map(|attribute| &attribute.value);
        Some(Dynamic {
            iterator: argument("iterator").and_then(root_name).unwrap_or(&kind_of(block).text).clone(),
            for_each: argument("for_each"),
            labels: argument("labels"),
            content: contents(block).next().map(|content| &content.body),
        })
    }
}

fn contents(block: &Block) -> impl Iterator<Item = &Block> {
    block.body.blocks.iter().filter(|inner| *inner.kind.text == *"content")
}

fn root_name(expr: &Expr) -> Option<&Str> {
    match &expr.kind {
        ExprKind::Variable(name) => Some(name),
        ExprKind::Traversal(root, _) => root_name(root),
        _ => None,
    }
}

/// Calls `visit` for each block that `block` stands for, with the iterator in scope.
pub fn expand_block(
    block: &Block,
    has_label: bool,
    evaluator: &mut Evaluator,
    diagnostics: &mut Diagnostics,
    visit: &mut dyn FnMut(Generated, &mut Evaluator, &mut Diagnostics),
) {
    let Some(dynamic) = Dynamic::of(block) else {
        if diagnostics.ok(check_labels(block, has_label.then_some("key"))).is_some() {
            let label = block.labels.first().map(|label| label.text.clone());
            let written = Generated { body: &block.body, label, key: None, marks: Marks::NONE, is_placeholder: false };
            visit(written, evaluator, diagnostics);
        }
        return;
    };
    let errors = diagnostics.errors();
    check_dynamic(block, has_label, diagnostics);
    let Some(for_each) = dynamic.for_each.filter(|_| diagnostics.errors() == errors) else { return };
    let collection = evaluator.evaluate(for_each, diagnostics);
    if diagnostics.errors() > errors {
        return;
    }
    let checked = elements(&collection)
        .map_err(|error| error.at(for_each.span).with_values(evaluator.annotations(for_each)))
        .and_then(|elements| Ok((elements, label_expression(&dynamic)?, only_content(block)?)));
    let Some((elements, label, body)) = diagnostics.ok(checked) else { return };
    for (key, value) in elements {
        if diagnostics.errors() > errors + REPEATED_ERRORS || !evaluator.spend(BLOCK_STEPS, for_each.span, diagnostics)
        {
            return;
        }
        let iterator = Value::object(vec![("key".into(), key.clone()), ("value".into(), value)]);
        evaluator.with_binding(dynamic.iterator.clone(), iterator, |evaluator| {
            let label = match label {
                Some(label) => Some(evaluate_label(label, evaluator, diagnostics)?),
                None => None,
            };
            let (marks, is_placeholder) = (collection.marks(), !collection.is_known());
            visit(Generated { body, label, key: Some(key), marks, is_placeholder }, evaluator, diagnostics);
            Some(())
        });
    }
}

fn check_dynamic(block: &Block, has_label: bool, diagnostics: &mut Diagnostics) {
    let allowed = &["for_each", "iterator", "labels"][..2 + usize::from(has_label)];
    for name in allowed.iter().filter(|name| **name != "iterator" && block.body.attribute(name).is_none()) {
        diagnostics.push(missing_argument(name, &block.body));
    }
    for attribute in block.body.attributes.iter().filter(|attribute| !allowed.contains(&&*attribute.name.text)) {
        let hint = msg!("The arguments of the generated blocks go inside `content { ... }`.");
        diagnostics.push(unsupported_argument(&attribute.name, allowed).adding(hint));
    }
    for inner in &block.body.blocks {
        let checked = match &*inner.kind.text {
            "content" => check_labels(inner, None),
            _ => Err(unsupported_block(&inner.kind, &["content"])),
        };
        diagnostics.ok(checked);
    }
    let Some(iterator) = block.body.attribute("iterator").map(|attribute| &attribute.value) else { return };
    if !matches!(iterator.kind, ExprKind::Variable(_)) {
        let summary =
            if root_name(iterator).is_some() { "Invalid dynamic iterator name" } else { "Invalid expression" };
        let detail = msg!("`iterator` takes one bare name, without quotes or dots, such as `iterator = rule`.");
        diagnostics.push(Diagnostic::error(summary, detail).at(iterator.span));
    }
}

/// Each key and value. An unknown collection has one of each, both unknown.
fn elements(collection: &Value) -> Result<Vec<(Value, Value)>, Diagnostic> {
    let refused = |detail| Err(Diagnostic::error("Invalid dynamic for_each value", detail));
    Ok(match collection.data() {
        Data::List(items) | Data::Tuple(items) => {
            items.iter().enumerate().map(|(index, item)| (Value::number(index as i64), item.clone())).collect()
        }
        Data::Set(items) => items.iter().map(|item| (item.clone(), item.clone())).collect(),
        Data::Map(entries) | Data::Object(entries) => {
            entries.iter().map(|(key, value)| (Value::normal_string(key.clone()), value.clone())).collect()
        }
        Data::Null(_) => {
            return refused(msg!("The `for_each` of a `dynamic` block is null. To generate no blocks, give it `[]`."));
        }
        Data::Unknown(unknown) if !unknown.ty.is_primitive() => vec![(Value::dynamic(), Value::dynamic())],
        _ => {
            return refused(msg!(
                "The `for_each` of a `dynamic` block needs a list, a set or a map, not a value of type `{kind}`. For one block, write `[value]`; for a number of blocks, `range(n)`.",
                kind = collection.ty().friendly_name()
            ));
        }
    })
}

fn only_content(block: &Block) -> Result<&Body, Diagnostic> {
    let mut contents = contents(block);
    let refused = |summary, span: Span| {
        let detail = msg!(
            "A `dynamic` block needs exactly one `content { ... }` block: the body of each block that it generates."
        );
        Err(Diagnostic::error(summary, detail).at(span))
    };
    match (contents.next(), contents.next()) {
        (Some(content), None) => Ok(&content.body),
        (_, Some(second)) => refused("Extraneous dynamic content block", second.header),
        _ => refused("Missing dynamic content block", block.body.opening()),
    }
}

fn label_expression<'a>(dynamic: &Dynamic<'a>) -> Result<Option<&'a Expr>, Diagnostic> {
    let Some(labels) = dynamic.labels else { return Ok(None) };
    let summary = match &labels.kind {
        ExprKind::Tuple(items) if items.len() == 1 => return Ok(items.first()),
        ExprKind::Tuple(items) if items.is_empty() => "Insufficient dynamic block labels",
        ExprKind::Tuple(_) => "Extraneous dynamic block label",
        _ => "Invalid expression",
    };
    let detail = msg!("These blocks take one label, so write `labels` as a list of one item: `labels = [\"name\"]`.");
    Err(Diagnostic::error(summary, detail).at(labels.span))
}

fn evaluate_label(label: &Expr, evaluator: &mut Evaluator, diagnostics: &mut Diagnostics) -> Option<Str> {
    let errors = diagnostics.errors();
    let value = convert(&evaluator.evaluate(label, diagnostics), &Type::String).ok();
    let text = value.filter(|value| value.marks().is_empty()).and_then(|value| value.as_str().cloned());
    if text.is_none() && diagnostics.errors() == errors {
        let detail = msg!("A block's label must be a string that is already known, and neither null nor sensitive.");
        let error = Diagnostic::error("Invalid dynamic block label", detail);
        diagnostics.push(error.at(label.span).with_values(evaluator.annotations(label)));
    }
    text
}
