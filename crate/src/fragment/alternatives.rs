//! "Before" and "after" in one block: a second item of the same name replaces the first, if a comment sets them apart.

use std::collections::BTreeMap;

use super::Padded;
use super::hosts::Bare;
use super::text::{MOST_LINES, lines, parse};
use crate::base::Str;
use crate::syntax::Body;

const TICKS: [char; 3] = ['✅', '✔', '✓'];

pub(super) fn hide_alternatives(code: &mut Padded) {
    let text = code.text();
    let Some(bodies) = parse(&text).map(|whole| vec![whole]).or_else(|| paragraphs(&text)) else { return };
    // The repeat may be the very mistake that the block is there to show.
    let shows_mistake = ["duplicate", "error:"].iter().any(|word| text.to_lowercase().contains(word));
    let is_heading = |line: &str| line.starts_with(['#', '/']) && (!shows_mistake || line.contains(TICKS));
    let (mut latest, mut replaced) = (BTreeMap::<_, Bare>::new(), Vec::new());
    for body in &bodies {
        for item in body.attributes.iter().map(Bare::Argument).chain(body.blocks.iter().map(Bare::Block)) {
            let Some(earlier) = address(item).and_then(|address| latest.insert(address, item)) else { continue };
            let between = &text[earlier.range().end..item.range().start];
            // The rest of the earlier item's line is a remark on that item.
            if lines(between).skip(1).any(|(_, line)| is_heading(line)) {
                replaced.push(earlier.range());
            }
        }
    }
    code.comment_out(&replaced);
}

/// None for what may be repeated.
fn address<'a>(item: Bare<'a>) -> Option<Vec<&'a Str>> {
    let block = match item {
        Bare::Argument(argument) => return Some(vec![&argument.name.text]),
        Bare::Block(block) => block,
    };
    let names = match &*block.kind.text {
        "backend" => Vec::new(),
        "provider" if block.body.attribute("alias").is_none() => block.labels.iter().collect(),
        "terraform" => {
            let arguments = block.body.attributes.iter().map(|argument| &argument.name);
            arguments.chain(block.body.blocks.iter().map(|inner| &inner.kind)).collect()
        }
        kind if block.subject().is_some() || matches!(kind, "output" | "lifecycle") => block.labels.iter().collect(),
        _ => return None,
    };
    Some([&block.kind].into_iter().chain(names).map(|name| &name.text).collect())
}

/// Text that sets an argument twice parses only in parts, each from one comment at the margin to the next.
fn paragraphs(text: &str) -> Option<Vec<Body>> {
    let ends = text.match_indices("\n#").map(|(at, _)| at + 1).take(MOST_LINES).chain([text.len()]);
    let (mut bodies, mut start) = (Vec::new(), 0);
    for end in ends {
        // The padding keeps each span at its place in the whole text.
        if let Some(body) = parse(&(" ".repeat(start) + &text[start..end])) {
            bodies.push(body);
            start = end;
        }
    }
    (start == text.len()).then_some(bodies)
}
