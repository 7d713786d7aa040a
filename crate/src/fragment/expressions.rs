//! Gives each bare expression a block that holds its value.

use std::collections::BTreeSet;
use std::ops::Range;

use super::text::{MOST_LINES, lines, parse};
use super::{Padded, hosts};
use crate::address::{Reference, Subject, free_traversals};
use crate::base::{Sources, Str};
use crate::syntax::{Expr, ExprKind, parse_expression};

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

/// Gives each expression, with the name of the local that holds its value.
pub(super) fn frame_expressions(code: &mut Padded) -> Vec<(String, String)> {
    enclose(code);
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
    expressions
}

/// Without a comment that follows it. Its span counts from the bracket that was put before `piece`.
fn expr_range(expr: &Expr, piece: &Range<usize>) -> Range<usize> {
    piece.start..(piece.start + expr.span.end as usize - 1).min(piece.end)
}

/// Gives nothing unless the whole text is expressions and whole blocks, each starting on a line of its own.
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
        } else if line == "}" && parse(&text[range]).is_some_and(|body| body.attributes.is_empty()) {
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
