//! What the catalogue says of the type or the argument that is written at one place.

use crate::base::{FileId, Span};
use crate::config::ResourceBlock;
use crate::engine::Evaluation;
use crate::providers::documentation_url;
use crate::schema::{BlockSchema, Dynamic, Fidelity, kind_of};
use crate::syntax::Body;

pub struct SchemaFacts {
    /// `string, required, forces replacement`; empty on a block's header.
    pub brief: String,
    pub url: Option<String>,
}

pub fn schema_facts(evaluation: &Evaluation, file: FileId, byte: u32) -> Option<SchemaFacts> {
    let point = Span { file, start: byte, end: byte + 1 };
    let mut blocks = evaluation.graph().places.iter().flat_map(|place| &place.module.resources);
    let ResourceBlock { address, body, span, .. } =
        blocks.find(|block| block.span.contains(point) || block.body.span.contains(point))?;
    let kind =
        evaluation.providers().resource_type(address).filter(|kind| kind.schema().fidelity != Fidelity::Inferred)?;
    let brief = if span.contains(point) { String::new() } else { argument_at(body, &kind.schema().block, point)? };
    Some(SchemaFacts { brief, url: documentation_url(address.mode, &address.kind) })
}

fn argument_at(body: &Body, schema: &BlockSchema, point: Span) -> Option<String> {
    if let Some(written) = body.attributes.iter().find(|written| written.name.span.contains(point)) {
        return schema.attribute(&written.name.text).filter(|known| !known.open).map(|known| known.brief());
    }
    let block = body.blocks.iter().find(|block| block.body.span.contains(point))?;
    let content = Dynamic::of(block).map_or(Some(&block.body), |dynamic| dynamic.content)?;
    argument_at(content, &schema.nested(&kind_of(block).text)?.block, point)
}
