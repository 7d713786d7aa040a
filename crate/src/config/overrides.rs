//! `override.tf` and `*_override.tf`: their blocks are merged into those of the other files.

use super::meta::quoted_text;
use crate::base::{Diagnostic, Diagnostics, Span};
use crate::msg;
use crate::syntax::{Attribute, Block, Body, ExprKind};

pub(super) fn is_override(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let stem = name.trim_end_matches(".json").trim_end_matches(".tf");
    stem == "override" || stem.ends_with("_override")
}

pub(super) fn apply(base: &mut Vec<Block>, block: Block, diagnostics: &mut Diagnostics) {
    let kind = block.kind.text.clone();
    let missing = match &*kind {
        "locals" => return block.body.attributes.into_iter().for_each(|local| replace_local(base, local, diagnostics)),
        "moved" | "removed" | "import" => {
            return diagnostics.push(refused(&format!("Cannot override '{kind}' blocks"), &kind, block.header));
        }
        "check" => return diagnostics.push(refused("Can't override check blocks", &kind, block.header)),
        "resource" => Some("Missing resource to override"),
        "data" => Some("Missing data resource to override"),
        "ephemeral" => Some("Missing ephemeral resource to override"),
        "variable" => Some("Missing base variable declaration to override"),
        "output" => Some("Missing base output definition to override"),
        "module" => Some("Missing module call to override"),
        "provider" if alias(&block).is_some() => Some("Missing base provider configuration for override"),
        _ => None,
    };
    refuse_parts(&block.body, diagnostics);
    match (base.iter_mut().find(|known| same_header(known, &block)), missing) {
        (Some(known), _) => merge(&mut known.body, block.body),
        (None, Some(title)) => diagnostics.push(nothing_to_override(title, block.header)),
        (None, None) => base.push(block),
    }
}

fn refuse_parts(body: &Body, diagnostics: &mut Diagnostics) {
    if let Some(depends_on) = body.attribute("depends_on")
        && let ExprKind::Tuple(items) = &depends_on.value.kind
        && let Some(first) = items.first()
    {
        diagnostics.push(refused("Unsupported override", "depends_on", first.span));
    }
    for block in &body.blocks {
        match &*block.kind.text {
            "lifecycle" => refuse_parts(&block.body, diagnostics),
            kind @ ("validation" | "precondition" | "postcondition") => {
                diagnostics.push(refused(&format!("Can't override {kind} blocks"), kind, block.header));
            }
            _ => {}
        }
    }
}

fn alias(block: &Block) -> Option<&str> {
    let alias = block.body.attribute("alias").filter(|_| *block.kind.text == *"provider")?;
    quoted_text(&alias.value).map(|alias| &**alias)
}

fn same_header(a: &Block, b: &Block) -> bool {
    a.kind.text == b.kind.text
        && a.labels.iter().map(|label| &label.text).eq(b.labels.iter().map(|label| &label.text))
        && alias(a) == alias(b)
}

/// Arguments replace their namesakes, and nested blocks replace all of their kind.
fn merge(base: &mut Body, over: Body) {
    base.attributes.retain(|attribute| over.attribute(&attribute.name.text).is_none());
    base.attributes.extend(over.attributes);
    let is_merged = |block: &Block| matches!(&*block.kind.text, "lifecycle" | "required_providers");
    base.blocks
        .retain(|old| is_merged(old) || over.blocks.iter().all(|new| generated_kind(new) != generated_kind(old)));
    for block in over.blocks {
        match base.blocks.iter_mut().find(|old| is_merged(old) && same_header(old, &block)) {
            Some(old) => merge(&mut old.body, block.body),
            None => base.blocks.push(block),
        }
    }
}

fn generated_kind(block: &Block) -> &str {
    &block.labels.first().filter(|_| *block.kind.text == *"dynamic").unwrap_or(&block.kind).text
}

fn replace_local(base: &mut [Block], local: Attribute, diagnostics: &mut Diagnostics) {
    let blocks = base.iter_mut().filter(|block| *block.kind.text == *"locals");
    match blocks.flat_map(|block| &mut block.body.attributes).find(|known| known.name.text == local.name.text) {
        Some(known) => *known = local,
        None => diagnostics.push(nothing_to_override("Missing base local value definition to override", local.span())),
    }
}

fn nothing_to_override(title: &str, span: Span) -> Diagnostic {
    let detail = msg!(
        "A file named `override.tf` or `*_override.tf` only changes what other files declare, and none declares this. Rename the file, or move this out of it."
    );
    Diagnostic::error(title, detail).at(span)
}

fn refused(title: &str, name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(title, msg!("`{name}` can't stand in an override file. Move it to an ordinary file.", name))
        .at(span)
}
