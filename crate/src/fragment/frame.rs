//! Puts bare blocks, arguments and expressions inside the blocks that they need.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::omissions::{has_gap, hide_gaps, hide_marks, lines};
use super::{Padded, hosts};
use crate::address::{Reference, Resource, Subject, free_traversals};
use crate::base::{Diagnostics, Sources, Str, closest};
use crate::eval::constant;
use crate::syntax::{Attribute, Block, Body, Expr, ExprKind, parse_expression, parse_file};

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
/// Splitting text into expressions parses it again for each line.
const MOST_LINES: usize = 300;

/// What the code around a fragment declares.
#[derive(Default)]
pub struct Surroundings {
    pub(super) variables: BTreeSet<Str>,
    /// The latest comes first.
    pub(super) resources: Vec<Resource>,
}

impl Surroundings {
    pub fn of(blocks: &[Block]) -> Surroundings {
        let mut surroundings = Surroundings::default();
        for subject in blocks.iter().rev().filter_map(Block::subject) {
            match subject {
                Subject::Variable(name) => drop(surroundings.variables.insert(name)),
                Subject::Resource(resource) => surroundings.resources.push(resource),
                _ => {}
            }
        }
        surroundings
    }
}

pub struct Framed {
    pub code: Padded,
    /// Whether it runs only with what was added.
    pub is_completed: bool,
    /// The same text as a values file, if it sets variables.
    pub values: Option<Padded>,
    /// Each bare expression, with the name of the local that holds its value.
    pub expressions: Vec<(String, String)>,
}

fn parse(text: &str) -> Option<Body> {
    parse_file(&Sources::default().add("fragment.tf", text.into())).ok()
}

/// Text that no frame helps comes back as it is, so that its mistake is reported.
pub fn frame(text: &str, surroundings: &Surroundings) -> Framed {
    let mut code = Padded::new(text);
    hide_marks(&mut code);
    let length = code.text().len();
    if parse(&code.text()).is_none() {
        hide_gaps(&mut code);
    }
    if parse(&code.text()).is_none() {
        close_blocks(&mut code);
    }
    hide_alternatives(&mut code);
    hide_quoted_gaps(&mut code);
    let framed = match parse(&code.text()) {
        Some(body) => frame_body(code, &body, surroundings),
        None => frame_expressions(code),
    };
    Framed { is_completed: framed.values.as_ref().unwrap_or(&framed.code).text().len() > length, ..framed }
}

/// "Before" and "after" in one block: a comment introduces a second item of the same name, which replaces the first.
fn hide_alternatives(code: &mut Padded) {
    let text = code.text();
    let lower = text.to_lowercase();
    if lower.contains("duplicate") || lower.contains("error:") {
        return;
    }
    let Some(bodies) = parse(&text).map(|whole| vec![whole]).or_else(|| paragraphs(&text)) else { return };
    let is_introduced = |item: Bare| {
        lines(&text[..item.range().start])
            .filter(|(_, line)| !line.is_empty())
            .last()
            .is_some_and(|(_, line)| line.starts_with(['#', '/']))
    };
    let is_single = |block: &&Block| block.subject().is_some() || matches!(&*block.kind.text, "output" | "lifecycle");
    let (mut latest, mut replaced) = (BTreeMap::new(), Vec::new());
    for (paragraph, body) in bodies.iter().enumerate() {
        for item in
            body.attributes.iter().map(Bare::Argument).chain(body.blocks.iter().filter(is_single).map(Bare::Block))
        {
            let address: Vec<&Str> = match item {
                Bare::Argument(argument) => vec![&argument.name.text],
                Bare::Block(block) => [&block.kind].into_iter().chain(&block.labels).map(|name| &name.text).collect(),
            };
            let earlier = latest.insert(address, (paragraph, item));
            let earlier = earlier.filter(|(other, _)| *other < paragraph || is_introduced(item));
            replaced.extend(earlier.map(|(_, earlier)| earlier.range()));
        }
    }
    code.comment_out(&replaced);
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

/// For text that is known to be a values file.
pub fn frame_values(text: &str) -> Padded {
    let mut code = Padded::new(text);
    if parse(text).is_none() {
        hide_gaps(&mut code);
    }
    code
}

/// A fragment that ends in a gap or a remark may never close its blocks.
fn close_blocks(code: &mut Padded) {
    let text = code.text();
    if lines(&text)
        .filter(|(_, line)| !line.is_empty())
        .last()
        .is_some_and(|(_, last)| has_gap(last) || last.starts_with('#'))
    {
        let longer = |shorter: &Vec<String>| {
            Some(shorter.iter().flat_map(|ending| ['}', ']', ')'].map(|mark| format!("\n{mark}{ending}"))).collect())
        };
        let mut endings =
            std::iter::successors(Some(vec!["\n".to_string()]), longer).take(MOST_OPEN_BLOCKS + 1).flatten();
        let ending = endings.find(|ending| parse(&format!("{text}{ending}")).is_some());
        code.insert(ending.map(|ending| (text.len(), ending)).into_iter().collect());
    }
}

/// An argument or a block that Terraform takes only inside another block.
#[derive(Clone, Copy)]
pub(super) enum Bare<'a> {
    Argument(&'a Attribute),
    Block(&'a Block),
}

impl Bare<'_> {
    fn range(self) -> Range<usize> {
        match self {
            Bare::Argument(argument) => argument.span().range(),
            Bare::Block(block) => block.header.to(block.body.span).range(),
        }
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

/// Gives the entries of a map their braces, and the lines of a template their heredoc.
fn enclose(code: &mut Padded) {
    let text = code.text();
    let first = lines(&text).map(|(_, line)| line).find(|line| !line.is_empty() && !line.starts_with('#'));
    let is_code = |(_, line): (usize, &str)| line.contains(" = ") || line.ends_with(['{', '(', '[']);
    let (opening, closing) = match first {
        _ if split_expressions(&text).is_some() => return,
        Some(first) if first.starts_with('"') && first.contains('=') => ("{\n", "\n}"),
        _ if (text.contains("${") || text.contains("%{")) && !lines(&text).any(is_code) => ("<<EOT\n", "\nEOT\n"),
        _ => return,
    };
    if split_expressions(&format!("{opening}{}{closing}", text.trim_end())).is_some() {
        code.insert(vec![(0, opening.into()), (text.trim_end().len(), closing.into())]);
    }
}

fn frame_expressions(mut code: Padded) -> Framed {
    enclose(&mut code);
    let text = code.text();
    let (mut additions, mut expressions) = (Vec::new(), Vec::new());
    for (number, (range, expr)) in split_expressions(&text).unwrap_or_default().into_iter().enumerate() {
        let name = if number == 0 { "result".into() } else { format!("result_{}", number + 1) };
        let (opening, closing) = match hosts::repetition(&[&expr]) {
            _ if is_type(&expr) => (format!("variable \"{name}\" {{\n  type = "), "\n}".into()),
            Some(repetition) => {
                (format!("resource \"terraform_data\" \"{name}\" {{\n  {repetition}\n  input = (\n"), "\n)\n}".into())
            }
            None => {
                expressions.push((text[expr_range(&expr, &range)].into(), name.clone()));
                let free = free_names(&expr);
                let bindings: String = free.iter().map(|free| format!("[for {free} in [var.{free}] : ")).collect();
                (format!("locals {{\n  {name} = {bindings}(\n"), format!("\n){}\n}}", "][0]".repeat(free.len())))
            }
        };
        additions.extend([(range.start, opening), (range.end, closing)]);
    }
    code.insert(additions);
    Framed { code, is_completed: false, values: None, expressions }
}

/// Without a comment that follows it. Its span counts from the bracket that was put before `piece`.
fn expr_range(expr: &Expr, piece: &Range<usize>) -> Range<usize> {
    piece.start..(piece.start + expr.span.end as usize - 1).min(piece.end)
}

/// Gives nothing unless the whole text is expressions, each starting on a line of its own.
fn split_expressions(text: &str) -> Option<Vec<(Range<usize>, Expr)>> {
    let is_code = |(_, line): &(usize, &str)| !(line.is_empty() || line.starts_with('#') || line.starts_with("//"));
    let mut rest = lines(text).filter(is_code).peekable();
    let (mut found, mut first) = (Vec::new(), None);
    for _ in 0..MOST_LINES {
        let Some((start, line)) = rest.next() else { return first.is_none().then_some(found) };
        let range = *first.get_or_insert(start)..start + line.len();
        if rest.peek().is_some_and(|(_, next)| next.starts_with(['?', ':', '&', '|'])) {
            continue;
        }
        let source = Sources::default().add("<fragment>", format!("({}\n)", &text[range.clone()]).into());
        if let Ok(Expr { kind: ExprKind::Parentheses(expr), .. }) = parse_expression(&source) {
            found.push((range, *expr));
            first = None;
        }
    }
    None
}

/// Names that stand for any value, as in `condition ? a : b`.
fn free_names(expr: &Expr) -> BTreeSet<&Str> {
    let mut names = BTreeSet::new();
    free_traversals(expr, &mut |root, span, steps| {
        let is_keyword = "var local module data each count path terraform self true false null none nil"
            .split(' ')
            .any(|word| root.eq_ignore_ascii_case(word));
        let is_reference = match Reference::parse(root, span, steps) {
            Ok(reference) => !matches!(reference.subject, Subject::Resource(resource) if !resource.kind.contains('_')),
            Err(_) => false,
        };
        names.extend((!is_keyword && !is_reference).then_some(root));
    });
    names
}

fn is_type(expr: &Expr) -> bool {
    let mut names_a_type = false;
    free_traversals(expr, &mut |root, _, steps| {
        names_a_type |= steps.is_empty() && matches!(&**root, "string" | "number" | "bool" | "any");
    });
    let is_constructor = |name: &str| matches!(name, "list" | "set" | "map" | "object" | "tuple");
    names_a_type && matches!(&expr.kind, ExprKind::Call(call) if is_constructor(&call.name.text))
}
