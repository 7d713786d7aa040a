//! What is being typed, and where. Half-typed text doesn't parse, so it is patched until it does.

use std::ops::Range;

use crate::base::Sources;
use crate::syntax::{Block, Body, Expr, ExprKind, TemplatePart, parse_file};

/// What a half-typed conditional or `for` may lack.
const ENDINGS: [&str; 4] = ["", " : 0", " : 0 => 0", " => 0"];

pub struct Cursor<'a> {
    pub path: &'a str,
    text: &'a str,
    /// The line up to the name.
    pub before: &'a str,
    /// What stands before the last dot: `var.users[0]` in `var.users[0].na`.
    pub base: &'a str,
    /// The name so far: `na`.
    pub typed: &'a str,
    /// From the start of the base to the end of the name.
    pub range: Range<usize>,
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-')
}

impl<'a> Cursor<'a> {
    pub fn new(path: &'a str, text: &'a str, at: usize) -> Cursor<'a> {
        let line = &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..at];
        let typed = line[line.trim_end_matches(is_name_part).len()..].trim_start_matches('-');
        let before = &line[..line.len() - typed.len()];
        let mut base = "";
        if let Some(rest) = before.strip_suffix('.') {
            let mut depth = 0;
            let outside = rest.trim_end_matches(|character| {
                depth += i32::from(matches!(character, ']' | ')')) - i32::from(matches!(character, '[' | '('));
                depth > 0 || (depth == 0 && (is_name_part(character) || ".*[(".contains(character)))
            });
            base = rest[outside.len()..].trim_start_matches(['-', '*']);
        }
        let start = at - typed.len() - base.len() - usize::from(!base.is_empty());
        let end = text.len() - text[at..].trim_start_matches(is_name_part).len();
        Cursor { path, text, before, base, typed, range: start..end }
    }

    /// The file without what is being typed, if that parses.
    pub fn without(&self) -> Option<Body> {
        parse(self.path, &[&self.text[..self.range.start], &self.text[self.range.end..]].concat())
    }

    /// The file with `code` in place of what is being typed, and its line finished, if that can be made to parse.
    pub fn with(&self, code: &str) -> Option<(String, Body)> {
        let (head, tail) = (&self.text[..self.range.start], &self.text[self.range.end..]);
        let (line, below) = tail.split_at(tail.find(['\r', '\n']).unwrap_or(tail.len()));
        let mut closers = String::new();
        for character in head.rsplit('\n').next().unwrap_or_default().chars().chain(line.chars()) {
            match "([{\"".find(character) {
                _ if closers.starts_with(character) => drop(closers.remove(0)),
                Some(at) => closers.insert_str(0, &")]}\""[at..=at]),
                None => {}
            }
        }
        for closers in &["", &closers][..=usize::from(!closers.is_empty())] {
            for ending in ENDINGS {
                let text = [head, code, ending, line, closers, below].concat();
                if let Some(body) = parse(self.path, &text) {
                    return Some((text, body));
                }
            }
        }
        None
    }
}

pub(super) fn parse(path: &str, text: &str) -> Option<Body> {
    parse_file(&Sources::default().add(path, text.into())).ok()
}

/// The blocks around `at`, the outermost first, and the argument's value if it is in one.
pub(super) fn surroundings(mut body: &Body, at: usize) -> (Vec<&Block>, Option<&Expr>) {
    let mut blocks = Vec::new();
    while let Some(block) = body.blocks.iter().find(|block| block.body.span.range().contains(&at)) {
        blocks.push(block);
        body = &block.body;
    }
    (blocks, body.attributes.iter().map(|each| &each.value).find(|value| value.span.range().contains(&at)))
}

/// Whether an expression starts at `at`, other than an object's key. Collects the names that loops bind on the way.
pub(super) fn reaches<'a>(expr: &'a Expr, at: usize, bound: &mut Vec<&'a str>) -> bool {
    let holds = |expr: &Expr| expr.span.range().contains(&at);
    let mut heads = Vec::new();
    match &expr.kind {
        _ if !holds(expr) => return false,
        _ if expr.span.start as usize == at => return true,
        ExprKind::Object(items) if items.iter().any(|(key, _)| key.span.start as usize == at) => return false,
        ExprKind::For(each) => heads.push(&each.head),
        ExprKind::Template(parts) => heads.extend(parts.iter().filter_map(|part| match part {
            TemplatePart::For(each) if each.span.range().contains(&at) => Some(&each.head),
            _ => None,
        })),
        _ => {}
    }
    for head in heads.into_iter().filter(|head| !holds(&head.collection)) {
        bound.extend(head.key.iter().chain([&head.value]).map(|name| &*name.text));
    }
    let mut found = false;
    expr.for_each_child(&mut |child| found |= reaches(child, at, bound));
    found
}
