//! From a body to the object that it describes.

use super::blocks::{expand_block, kind_of, nested_blocks};
use super::structure::{check_body, check_count};
use super::{AttributeSchema, BlockSchema, NestedBlock, Nesting};
use crate::base::{Diagnostic, Diagnostics, Span, Str};
use crate::eval::Evaluator;
use crate::msg;
use crate::syntax::{Block, Body, Expr};
use crate::value::{Marks, Type, Value, convert};

/// The configuration as an object with every attribute and block of the schema. Marks are kept.
pub fn decode(body: &Body, schema: &BlockSchema, evaluator: &mut Evaluator, diagnostics: &mut Diagnostics) -> Value {
    decode_body(body, schema, Provenance::default(), evaluator, diagnostics)
}

/// What a body inherits from the `dynamic` block that generated it.
#[derive(Clone, Copy, Default)]
struct Provenance {
    marks: Marks,
    is_placeholder: bool,
}

/// The blocks of one type.
#[derive(Default)]
struct Decoded {
    /// Each with its label, which is empty unless they form a map.
    objects: Vec<(Str, Value)>,
    bodies: Vec<Span>,
    has_placeholder: bool,
}

fn decode_body(
    body: &Body,
    schema: &BlockSchema,
    origin: Provenance,
    evaluator: &mut Evaluator,
    diagnostics: &mut Diagnostics,
) -> Value {
    let labels = |name: &str| schema.nested(name).map(|nested| usize::from(nested.nesting == Nesting::Map));
    let blocks = nested_blocks(body, &labels, diagnostics);
    let blocks = check_body(body, &blocks, schema, diagnostics);
    let width = schema.attributes.len() + schema.blocks.len();
    evaluator.spend(width, body.span, diagnostics);
    let mut entries = Vec::with_capacity(width);
    for attribute in &schema.attributes {
        let value = match body.attribute(&attribute.name) {
            Some(_) if origin.is_placeholder => Value::unknown(attribute.ty.clone()),
            Some(written) => argument(&written.value, attribute, evaluator, diagnostics).marked(origin.marks),
            None if blocks.iter().any(|block| kind_of(block).text == attribute.name) => {
                argument_from_blocks(&blocks, attribute, origin, evaluator, diagnostics)
            }
            None => Value::null(attribute.ty.clone()),
        };
        entries.push((attribute.name.clone(), value));
    }
    for nested in &schema.blocks {
        let Decoded { objects, bodies, has_placeholder } =
            decode_blocks(&blocks, nested, origin, evaluator, diagnostics);
        let value = if has_placeholder && nested.nesting != Nesting::Single {
            Value::unknown(nested.ty())
        } else {
            diagnostics.ok(check_count(nested, &bodies, body));
            nested.collect(objects)
        };
        // Both lists are sorted, and an object that is built in order needs no sorting.
        entries.insert(entries.partition_point(|(name, _)| *name < nested.name), (nested.name.clone(), value));
    }
    Value::object(entries)
}

fn argument(expr: &Expr, schema: &AttributeSchema, evaluator: &mut Evaluator, diagnostics: &mut Diagnostics) -> Value {
    let value = evaluator.evaluate(expr, diagnostics);
    if schema.ty == Type::Dynamic {
        return value;
    }
    convert(&value, schema.constraint.as_ref().unwrap_or(&schema.ty)).unwrap_or_else(|mismatch| {
        let detail =
            msg!("This value doesn't suit the argument `{name}`.", name = schema.name).then(mismatch.message());
        let error = Diagnostic::error("Incorrect attribute value type", detail);
        // Terraform describes the values from outside any `dynamic` block, where its iterator is not in scope.
        let mut values = evaluator.annotations(expr);
        values.retain(|value| !value.traversal.split(['.', '[']).next().is_some_and(|root| evaluator.is_bound(root)));
        diagnostics.push(error.at(expr.span).with_values(values));
        Value::unknown(schema.ty.clone())
    })
}

/// Unlike true blocks, these stay null when there are none, and keep the placeholder of an unknown collection.
fn argument_from_blocks(
    blocks: &[&Block],
    attribute: &AttributeSchema,
    origin: Provenance,
    evaluator: &mut Evaluator,
    diagnostics: &mut Diagnostics,
) -> Value {
    let nesting = if matches!(attribute.ty, Type::Set(_)) { Nesting::Set } else { Nesting::List };
    let nested = NestedBlock::new(attribute.name.clone(), nesting, attribute.as_blocks().unwrap_or_default().into());
    let objects = decode_blocks(blocks, &nested, origin, evaluator, diagnostics).objects;
    if objects.is_empty() { Value::null(attribute.ty.clone()) } else { nested.collect(objects) }
}

fn decode_blocks(
    blocks: &[&Block],
    nested: &NestedBlock,
    outer: Provenance,
    evaluator: &mut Evaluator,
    diagnostics: &mut Diagnostics,
) -> Decoded {
    let mut decoded = Decoded::default();
    let has_label = nested.nesting == Nesting::Map;
    for block in blocks.iter().filter(|block| kind_of(block).text == nested.name) {
        expand_block(block, has_label, evaluator, diagnostics, &mut |generated, evaluator, diagnostics| {
            let is_placeholder = outer.is_placeholder || generated.is_placeholder;
            let origin = Provenance { marks: generated.marks, is_placeholder };
            let object = decode_body(generated.body, &nested.block, origin, evaluator, diagnostics);
            decoded.objects.push((generated.label.unwrap_or_default(), object));
            decoded.bodies.push(if nested.nesting == Nesting::Single { block.header } else { generated.body.span });
            decoded.has_placeholder |= is_placeholder;
        });
    }
    if has_label {
        diagnostics.ok(check_unique_labels(&nested.name, &decoded));
    }
    decoded
}

fn check_unique_labels(name: &str, decoded: &Decoded) -> Result<(), Diagnostic> {
    let mut labels = decoded.objects.iter().map(|(label, _)| label).zip(&decoded.bodies).collect::<Vec<_>>();
    labels.sort_by(|a, b| a.0.cmp(b.0));
    let Some([_, (label, span)]) = labels.windows(2).find(|pair| pair[0].0 == pair[1].0) else { return Ok(()) };
    let detail = msg!("Two `{name}` blocks have the label `{label}`. Each needs its own.", name, label);
    Err(Diagnostic::error(&format!("Duplicate {name} block"), detail).at(**span))
}
