//! Puts bare blocks, arguments and expressions inside the blocks that they need.

use std::ops::Range;

use super::Padded;
use super::alternatives::hide_alternatives;
use super::expressions::frame_expressions;
use super::hosts::{self, Bare, Surroundings};
use super::omissions::{has_gap, hide_gaps, hide_marks, hide_prefixes};
use super::text::{lines, parse};
use crate::address::Subject;
use crate::base::{Diagnostics, closest};
use crate::eval::constant;
use crate::syntax::{Attribute, Block, Body, Expr};

const TOP_LEVEL: [&str; 14] = [
    "terraform",
    "provider",
    "variable",
    "locals",
    "resource",
    "data",
    "module",
    "output",
    "check",
    "moved",
    "removed",
    "import",
    "ephemeral",
    "action",
];
/// The nested blocks that have a label.
const LABELLED: [&str; 3] = ["dynamic", "provisioner", "backend"];
const MOST_OPEN_BLOCKS: usize = 3;

pub struct Framed {
    pub code: Padded,
    /// Whether it runs only with what was added.
    pub is_completed: bool,
    /// The same text as a values file, if it sets variables.
    pub values: Option<Padded>,
    /// Each bare expression, with the name of the local that holds its value.
    pub expressions: Vec<(String, String)>,
}

/// Text that no frame helps comes back as it is, so that its mistake is reported.
pub fn frame(text: &str, surroundings: &Surroundings) -> Framed {
    let mut code = Padded::new(text);
    hide_marks(&mut code);
    let length = code.text().len();
    if parse(&code.text()).is_none() {
        hide_gaps(&mut code);
        hide_prefixes(&mut code);
    }
    if parse(&code.text()).is_none() {
        close_blocks(&mut code);
    }
    hide_alternatives(&mut code);
    hide_quoted_gaps(&mut code);
    let framed = match parse(&code.text()) {
        Some(body) => frame_body(code, &body, surroundings),
        None => {
            let expressions = frame_expressions(&mut code);
            Framed { code, is_completed: false, values: None, expressions }
        }
    };
    Framed { is_completed: framed.values.as_ref().unwrap_or(&framed.code).text().len() > length, ..framed }
}

/// `policy = "..."` parses, but no provider takes it.
fn hide_quoted_gaps(code: &mut Padded) {
    let text = code.text();
    let blocks = parse(&text).map(|body| body.blocks).unwrap_or_default();
    let resources = blocks.iter().filter(|block| matches!(block.subject(), Some(Subject::Resource(_))));
    let gaps = resources
        .flat_map(|block| &block.body.attributes)
        .filter(|argument| argument.value.literal_text().is_some_and(|text| **text == *"..."))
        .map(|argument| argument.span().range());
    let whole_lines = gaps.filter(|gap| text[..gap.start].trim_end_matches([' ', '\t']).ends_with('\n'));
    code.comment_out(&whole_lines.collect::<Vec<_>>());
}

/// For text that is known to be a values file.
pub fn frame_values(text: &str) -> Padded {
    let mut code = Padded::new(text);
    if parse(text).is_none() {
        hide_gaps(&mut code);
    }
    code
}

/// A fragment that has a gap, or ends in a remark, may never close its blocks.
fn close_blocks(code: &mut Padded) {
    let text = code.text();
    let last = lines(&text).filter(|(_, line)| !line.is_empty()).last();
    if has_gap(&text) || last.is_some_and(|(_, last)| last.starts_with('#')) {
        let longer = |shorter: &Vec<String>| {
            Some(shorter.iter().flat_map(|ending| ['}', ']', ')'].map(|mark| format!("\n{mark}{ending}"))).collect())
        };
        let mut endings =
            std::iter::successors(Some(vec!["\n".to_string()]), longer).take(MOST_OPEN_BLOCKS + 1).flatten();
        let ending = endings.find(|ending| parse(&format!("{text}{ending}")).is_some());
        code.insert(ending.map(|ending| (text.len(), ending)).into_iter().collect());
    }
}

fn is_bare(block: &Block) -> bool {
    let kind = &*block.kind.text;
    let is_misspelt = closest(kind, TOP_LEVEL).is_some() && !hosts::is_known(kind);
    LABELLED.contains(&kind) || (block.labels.is_empty() && !TOP_LEVEL.contains(&kind) && !is_misspelt)
}

fn frame_body(mut code: Padded, body: &Body, surroundings: &Surroundings) -> Framed {
    let (nested, whole): (Vec<&Block>, Vec<&Block>) = body.blocks.iter().partition(|block| is_bare(block));
    let mut bare: Vec<Bare> =
        body.attributes.iter().map(Bare::Argument).chain(nested.iter().map(|block| Bare::Block(block))).collect();
    bare.sort_by_key(|item| item.range().start);
    let whole: Vec<Range<usize>> = whole.into_iter().map(|block| Bare::Block(block).range()).collect();

    let own = Surroundings::of(&body.blocks).variables;
    let is_variable =
        |argument: &Attribute| [&own, &surroundings.variables].iter().any(|known| known.contains(&argument.name.text));
    let sets_variables = nested.is_empty()
        && !bare.is_empty()
        && body.attributes.iter().all(|argument| is_constant(&argument.value))
        && (body.attributes.iter().all(is_variable) || !hosts::are_settings(&bare));
    if sets_variables {
        let mut values = code.clone();
        values.comment_out(&whole);
        code.comment_out(&bare.iter().map(|item| item.range()).collect::<Vec<_>>());
        return Framed { code, is_completed: false, values: Some(values), expressions: Vec::new() };
    }

    let (text, mut additions) = (code.text(), Vec::new());
    let are_neighbours = |first: &Bare, second: &Bare| {
        !whole.iter().any(|block| (first.range().end..second.range().start).contains(&block.start))
    };
    for (number, run) in bare.chunk_by(are_neighbours).enumerate() {
        let (opening, closing) = hosts::around(run, number, surroundings);
        let end = run[run.len() - 1].range().end;
        let line_end = text[end..].find('\n').map_or(text.len(), |at| end + at);
        additions.extend([(run[0].range().start, opening), (line_end, closing)]);
    }
    code.insert(additions);
    Framed { code, is_completed: false, values: None, expressions: Vec::new() }
}

fn is_constant(expr: &Expr) -> bool {
    let mut problems = Diagnostics::default();
    constant(expr, None, &mut problems);
    !problems.has_errors()
}
