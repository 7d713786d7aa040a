//! `output`, `check`, `moved` and `removed` blocks.

use super::meta::{self, rules};
use super::reader::{Reader, identifier};
use super::{Check, Constraint, Moved, Output, Provisioner, Removed, ResourceBlock, provisioners, resource};
use crate::address::{Endpoint, Key, Mode};
use crate::base::{Diagnostic, Diagnostics, Span};
use crate::msg;
use crate::syntax::Block;

pub(super) fn output(block: Block, diagnostics: &mut Diagnostics) -> Option<Output> {
    let name = identifier(&block.labels[0], "Invalid output name", diagnostics);
    let mut reader = Reader::new(block, diagnostics);
    let description = reader.text("description").map(|(text, _)| text);
    for refused in reader.blocks("postcondition", &[]) {
        let detail = msg!("An output takes only `precondition` blocks. Rename this one.");
        let refusal = Diagnostic::error("Postconditions are not allowed", detail).at(refused.kind.span);
        reader.diagnostics.push(refusal.with_replacement(refused.kind.span, "precondition"));
    }
    let (deprecated, deprecated_span) = reader.text("deprecated").unzip();
    let constraint = reader.take("type").and_then(|ty| Constraint::read(&ty.value, reader.diagnostics));
    let sensitive = reader.flag("sensitive").unwrap_or(false);
    let ephemeral = reader.flag("ephemeral").unwrap_or(false);
    let depends_on = meta::depends_on(&mut reader);
    let preconditions = rules(&mut reader, "precondition");
    let (value, span) = (reader.require("value"), reader.header);
    reader.finish();
    let value = value?;
    Some(Output {
        name,
        span,
        value,
        description,
        constraint,
        sensitive,
        ephemeral,
        deprecated,
        deprecated_span,
        depends_on,
        preconditions,
    })
}

/// With the data source that it holds, if any.
pub(super) fn check(block: Block, diagnostics: &mut Diagnostics) -> (Check, Option<ResourceBlock>) {
    let name = identifier(&block.labels[0], "Invalid check block name", diagnostics);
    let span = block.header;
    let mut reader = Reader::new(block, diagnostics);
    let mut assertions = Vec::new();
    for assertion in reader.blocks("assert", &[]) {
        let errors = reader.diagnostics.errors();
        let rule = meta::rule(assertion, "assert", reader.diagnostics);
        assertions.extend(rule.filter(|_| reader.diagnostics.errors() == errors));
    }
    if assertions.is_empty() {
        let detail = msg!("A `check` block needs at least one valid `assert` block.");
        reader.diagnostics.push(Diagnostic::error("Zero assert blocks", detail).at(span));
    }
    let mut sources = reader.blocks("data", &["type", "name"]).into_iter();
    reader.finish();
    let source = sources.next().map(|source| {
        refuse_in_check(&source, diagnostics);
        ResourceBlock { check: Some(name.clone()), ..resource::read(source, Mode::Data, diagnostics) }
    });
    for extra in sources {
        let detail = msg!("A `check` block holds one data source at most. Move this one to a check of its own.");
        diagnostics.push(Diagnostic::error("Multiple data resource blocks", detail).at(extra.header));
    }
    (Check { name, span, assertions }, source)
}

fn refuse_in_check(source: &Block, diagnostics: &mut Diagnostics) {
    let mut refuse = |title: &str, name: &str, span| {
        diagnostics
            .push(Diagnostic::error(title, msg!("A data source inside `check` can't have `{name}`.", name)).at(span));
    };
    for name in ["count", "for_each"] {
        if let Some(argument) = source.body.attribute(name) {
            refuse(&format!("Invalid \"{name}\" attribute"), name, argument.name.span);
        }
    }
    for lifecycle in source.body.blocks.iter().filter(|block| *block.kind.text == *"lifecycle") {
        refuse("Invalid lifecycle block", "lifecycle", lifecycle.header);
    }
}

pub(super) fn moved(block: Block, diagnostics: &mut Diagnostics) -> Option<Moved> {
    let span = block.header;
    let mut reader = Reader::new(block, diagnostics);
    let (from, to) = (endpoint(&mut reader, "from"), endpoint(&mut reader, "to"));
    reader.finish();
    let ((from, _), (to, _)) = (from?, to?);
    if from.resource.is_some() != to.resource.is_some() {
        let detail = msg!("The source and the destination must both name resources, or both name modules.");
        diagnostics.push(Diagnostic::error("Invalid \"moved\" addresses", detail).at(span));
    }
    Some(Moved { span, from, to })
}

pub(super) fn removed(block: Block, diagnostics: &mut Diagnostics) -> Option<Removed> {
    let mut reader = Reader::new(block, diagnostics);
    let from = endpoint(&mut reader, "from");
    let mut destroy = true;
    for lifecycle in reader.blocks("lifecycle", &[]) {
        let mut lifecycle = Reader::new(lifecycle, reader.diagnostics);
        destroy = lifecycle.flag("destroy").unwrap_or(destroy);
        lifecycle.finish();
    }
    let provisioning = provisioners::read(&mut reader);
    for Provisioner { span, .. } in provisioning.steps.iter().filter(|step| !step.at_destroy) {
        let detail = msg!("A `removed` block creates nothing, so its provisioners need `when = destroy`.");
        reader.diagnostics.push(Diagnostic::error("Invalid provisioner block", detail).at(*span));
    }
    reader.finish();
    let (from, from_span) = from?;
    diagnostics.ok(check_removable(&from).map_err(|refusal| refusal.at(from_span)))?;
    Some(Removed { from, destroy, provisioning })
}

fn check_removable(from: &Endpoint) -> Result<(), Diagnostic> {
    let no_keys = |title| {
        let detail = msg!(
            "A `removed` block is about all the instances of a block, so its address has no keys. To drop one instance, first give it a name of its own with `moved`."
        );
        Err(Diagnostic::error(title, detail))
    };
    match &from.resource {
        _ if from.module.0.iter().any(|step| step.key != Key::None) => no_keys("Module instance keys not allowed"),
        Some((_, key)) if *key != Key::None => no_keys("Resource instance keys not allowed"),
        Some((resource, _)) if resource.mode == Mode::Data => {
            let detail =
                msg!("A data source is never destroyed, so it needs no `removed` block. Just delete its `data` block.");
            Err(Diagnostic::error("Data source address not allowed", detail))
        }
        _ => Ok(()),
    }
}

fn endpoint(reader: &mut Reader, name: &'static str) -> Option<(Endpoint, Span)> {
    let expr = reader.require(name)?;
    Some((reader.diagnostics.ok(Endpoint::parse(&expr))?, expr.span))
}
