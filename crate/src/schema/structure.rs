//! Whether a body holds the arguments and blocks that its schema asks for, and no others.

use super::blocks::kind_of;
use super::{BlockSchema, NestedBlock, Nesting};
use crate::base::{Diagnostic, Diagnostics, Span};
use crate::msg;
use crate::syntax::{Block, Body, Name};

/// A body may hold any number of names that its schema lacks, and each gets a search for the nearest.
const MOST_ERRORS: usize = 100;

/// Gives the blocks that the schema has a place for.
pub fn check_body<'a>(
    body: &Body,
    blocks: &'a [Block],
    schema: &BlockSchema,
    diagnostics: &mut Diagnostics,
) -> Vec<&'a Block> {
    let most = diagnostics.errors() + MOST_ERRORS;
    let has_blocks = |name: &str| blocks.iter().any(|block| *kind_of(block).text == *name);
    for wanted in schema.attributes.iter().filter(|attribute| attribute.required) {
        if body.attribute(&wanted.name).is_none() && !(has_blocks(&wanted.name) && wanted.as_blocks().is_some()) {
            diagnostics.push(missing_argument(&wanted.name, body));
        }
    }
    for Name { text: name, span } in body.attributes.iter().map(|attribute| &attribute.name) {
        let is_block = schema.nested(name).is_some();
        // JSON may repeat a property only for blocks.
        let is_single = body.is_json && schema.attribute(name).is_some_and(|wanted| wanted.as_blocks().is_none());
        if is_single && body.attribute(name).is_some_and(|first| first.name.span != *span) {
            let detail = msg!("`{name}` is given twice. Keep only one of the two.", name);
            diagnostics.push(Diagnostic::error("Duplicate argument", detail).at(*span));
        }
        if schema.attribute(name).is_some() || (body.is_json && is_block) || diagnostics.errors() > most {
            continue;
        }
        let settable = schema.attributes.iter().filter(|attribute| attribute.is_settable());
        let names = settable.map(|attribute| &*attribute.name).collect::<Vec<_>>();
        let mut error = unsupported_argument(&Name { text: name.clone(), span: *span }, &names);
        if is_block {
            error.replacement = None;
            error.detail = msg!("`{name}` is a block, not an argument. Write `{name} { ... }`, without `=`.", name);
        } else if body.is_json {
            error.summary = "Extraneous JSON object property".into();
        }
        diagnostics.push(error);
    }
    blocks
        .iter()
        .filter(|block| diagnostics.errors() <= most && diagnostics.ok(check_block(block, body, schema)).is_some())
        .collect()
}

fn check_block(block: &Block, body: &Body, schema: &BlockSchema) -> Result<(), Diagnostic> {
    if *block.kind.text == *"dynamic" {
        check_labels(block, Some("type"))?;
    }
    let kind = kind_of(block);
    let name = &kind.text;
    let mut error = match schema.attribute(name) {
        None if schema.nested(name).is_some() => return Ok(()),
        None => {
            let as_blocks = schema.attributes.iter().filter(|attribute| attribute.as_blocks().is_some());
            let names = schema.blocks.iter().map(|nested| &*nested.name).chain(as_blocks.map(|found| &*found.name));
            return Err(unsupported_block(kind, &names.collect::<Vec<_>>()));
        }
        Some(attribute) if attribute.as_blocks().is_some() && body.attribute(name).is_none() => return Ok(()),
        Some(_) => unsupported_block(kind, &[]),
    };
    error.detail = match body.attribute(name) {
        Some(_) => msg!("`{name}` is already set with `=`, so it can't also be written as blocks.", name),
        None => msg!("`{name}` is an argument, not a block. Write `{name} = ...`.", name),
    };
    Err(error)
}

/// `bodies` are those of the blocks of one type that `parent` has.
pub fn check_count(nested: &NestedBlock, bodies: &[Span], parent: &Body) -> Result<(), Diagnostic> {
    let (name, is_single) = (&nested.name, nested.nesting == Nesting::Single);
    let most = if is_single { Some(1) } else { nested.max_items };
    if let Some((limit, extra)) = most.and_then(|most| Some((most, bodies.get(most)?))) {
        let summary = if is_single { format!("Duplicate {name} block") } else { format!("Too many {name} blocks") };
        let detail = msg!("There are too many `{name}` blocks here: the limit is {limit}.", name, limit);
        return Err(Diagnostic::error(&summary, detail).at(*extra));
    }
    if bodies.len() < nested.min_items {
        let summary = if is_single { format!("Missing {name} block") } else { format!("Insufficient {name} blocks") };
        let detail =
            msg!("There are too few `{name}` blocks here: it takes at least {least}.", name, least = nested.min_items);
        return Err(Diagnostic::error(&summary, detail).at(parent.opening()));
    }
    Ok(())
}

/// `label` says what the block's one label is for, if it takes one.
pub fn check_labels(block: &Block, label: Option<&str>) -> Result<(), Diagnostic> {
    let kind = &block.kind.text;
    let detail = || match label {
        Some(_) => msg!("This block takes one label: `{kind} \"name\" { ... }`.", kind),
        None => msg!("This block takes no label: `{kind} { ... }`.", kind),
    };
    match (block.labels.get(usize::from(label.is_some())), label) {
        (Some(extra), _) => Err(Diagnostic::error(&format!("Extraneous label for {kind}"), detail()).at(extra.span)),
        (_, Some(label)) if block.labels.is_empty() => {
            Err(Diagnostic::error(&format!("Missing {label} for {kind}"), detail()).at(block.body.opening()))
        }
        _ => Ok(()),
    }
}

pub fn missing_argument(name: &str, body: &Body) -> Diagnostic {
    let detail = msg!("This block needs the argument `{name}`. Add a line `{name} = ...`.", name);
    Diagnostic::error("Missing required argument", detail).at(body.opening())
}

pub fn unsupported_argument(name: &Name, known: &[&str]) -> Diagnostic {
    let detail = msg!("This block has no argument called `{name}`.", name = name.text);
    let error = Diagnostic::error("Unsupported argument", detail).at(name.span);
    error.suggesting(&name.text, name.span, known.iter().copied())
}

pub fn unsupported_block(kind: &Name, known: &[&str]) -> Diagnostic {
    let detail = msg!("A `{kind}` block can't go here.", kind = kind.text);
    // The label of a `dynamic` block has quotes, which a correction must keep.
    let quote = u32::from(kind.span.range().len() == kind.text.len() + 2);
    let bare = Span { start: kind.span.start + quote, end: kind.span.end - quote, ..kind.span };
    Diagnostic::error("Unsupported block type", detail).at(kind.span).suggesting(
        &kind.text,
        bare,
        known.iter().copied(),
    )
}
