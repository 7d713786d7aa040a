//! The arguments and blocks that a schema asks for, and a body lacks.

use std::collections::BTreeSet;

use crate::base::{Sources, Str, closest};
use crate::rewrite::Notation;
use crate::sample::{Need, sample};
use crate::schema::{AttributeSchema, BlockSchema, kind_of};
use crate::syntax::{Block, Body};

/// The inside of a block, which is written as `terraform fmt` would.
#[derive(Default)]
pub(super) struct Lines {
    pub arguments: Vec<(Str, String)>,
    pub blocks: Vec<String>,
}

impl Lines {
    pub fn is_empty(&self) -> bool {
        self.arguments.is_empty() && self.blocks.is_empty()
    }

    pub fn set(&mut self, name: &str, value: String) {
        self.arguments.push((name.into(), value));
    }

    fn text(&self) -> String {
        let aligned =
            self.arguments.chunk_by(|(_, first), (_, second)| !first.contains('\n') && !second.contains('\n'));
        let lines = aligned.flat_map(|group| {
            let width = group.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
            group.iter().map(move |(name, value)| format!("{name:width$} = {value}"))
        });
        let arguments = lines.collect::<Vec<_>>().join("\n");
        let parts = [arguments].into_iter().filter(|text| !text.is_empty()).chain(self.blocks.iter().cloned());
        parts.collect::<Vec<_>>().join("\n\n")
    }

    pub fn in_block(&self, header: &str) -> String {
        let indented = |line: &str| if line.is_empty() { "\n".into() } else { format!("  {line}\n") };
        match self.is_empty() {
            true => format!("{header} {{}}"),
            false => format!("{header} {{\n{}}}", self.text().lines().map(indented).collect::<String>()),
        }
    }
}

/// What `bodies` lack between them: all that is required, and what is `also` wanted. `read` is what others ask of it.
pub(super) fn lacking(schema: &BlockSchema, bodies: &[&Body], also: &BTreeSet<Str>, read: &Need) -> Lines {
    let arguments = bodies.iter().flat_map(|body| &body.attributes).map(|argument| &argument.name);
    let blocks = bodies.iter().flat_map(|body| &body.blocks).map(kind_of);
    let written: Vec<&str> = arguments.chain(blocks).map(|name| &*name.text).collect();
    let unknown =
        written.iter().copied().filter(|name| schema.attribute(name).is_none() && schema.nested(name).is_none());
    let is_absent = |name: &str| !written.contains(&name) && closest(name, unknown.clone()).is_none();

    let mut lines = Lines::default();
    for attribute in schema.attributes.iter().filter(|attribute| is_absent(&attribute.name)) {
        if attribute.required || (attribute.is_settable() && also.contains(&attribute.name)) {
            lines.set(&attribute.name, value_of(attribute, read));
        }
    }
    for nested in &schema.blocks {
        if is_absent(&nested.name) && (nested.min_items > 0 || also.contains(&nested.name)) {
            let read = read.part(&nested.name).each();
            let inside = lacking(&nested.block, &[], &inputs_read(&nested.block, &read), &read);
            lines.blocks.extend(std::iter::repeat_n(inside.in_block(&nested.name), nested.min_items.max(1)));
        }
    }
    lines
}

/// The arguments and nested blocks that are read, and that would be null or empty unless they were written.
pub(super) fn inputs_read(schema: &BlockSchema, read: &Need) -> BTreeSet<Str> {
    let is_input = |found: &AttributeSchema| !found.computed || matches!(&*found.name, "name" | "cidr_block");
    let is_wanted = |name: &&Str| schema.attribute(name).is_some_and(is_input) || schema.nested(name).is_some();
    read.fields.keys().filter(is_wanted).cloned().collect()
}

/// An override replaces all the nested blocks of one type, so those that lack something are written out again whole.
pub(super) fn mended_blocks(schema: &BlockSchema, body: &Body, sources: &Sources) -> Vec<String> {
    let mended: Vec<(&Block, Vec<(usize, String)>)> =
        body.blocks.iter().map(|block| (block, additions(schema, block))).collect();
    let needs_mending =
        |kind: &Str| mended.iter().any(|(block, additions)| kind_of(block).text == *kind && !additions.is_empty());
    let rewritten = |(block, additions): &(&Block, Vec<(usize, String)>)| {
        let span = block.header.to(block.body.span);
        let mut text = super::Padded::new(&sources.text(span));
        text.insert(additions.iter().map(|(at, addition)| (at - span.start as usize, addition.clone())).collect());
        text.text()
    };
    mended.iter().filter(|(block, _)| needs_mending(&kind_of(block).text)).map(rewritten).collect()
}

fn additions(parent: &BlockSchema, block: &Block) -> Vec<(usize, String)> {
    let is_dynamic = *block.kind.text == *"dynamic";
    let body = if is_dynamic { block.body.blocks.first().map(|content| &content.body) } else { Some(&block.body) };
    let Some((nested, body)) = parent.nested(&kind_of(block).text).zip(body) else { return Vec::new() };
    let mut found: Vec<(usize, String)> =
        body.blocks.iter().flat_map(|inner| additions(&nested.block, inner)).collect();
    let lines = lacking(&nested.block, &[body], &BTreeSet::new(), &Need::default());
    if !lines.is_empty() {
        found.extend([
            (body.span.start as usize + 1, format!("\n{}\n", lines.text())),
            (body.span.end as usize - 1, "\n".into()),
        ]);
    }
    found
}

fn value_of(attribute @ AttributeSchema { name, ty, .. }: &AttributeSchema, read: &Need) -> String {
    let need = Need::of_attribute(attribute).and(read.fields.get(name).cloned().unwrap_or_default());
    Notation::Native.value(&sample(name, ty, &Need { longest: ty.element().map(|_| 1), ..need }), false)
}
