//! Meta-arguments and conditions, which several kinds of block share.

use super::reader::Reader;
use super::{Repetition, Rule};
use crate::address::free_traversals;
use crate::base::{Diagnostic, Diagnostics, Sources, Span, Str};
use crate::msg;
use crate::syntax::{Block, Expr, ExprKind, Step, StepKind, parse_expression};

pub(super) fn repetition(reader: &mut Reader) -> Repetition {
    match (reader.take("count"), reader.take("for_each")) {
        (Some(count), Some(for_each)) => {
            let detail = msg!(
                "A block repeats in one way only. Keep `for_each` for instances known by name, or `count` for instances known by position."
            );
            let title = "Invalid combination of \"count\" and \"for_each\"";
            reader.diagnostics.push(Diagnostic::error(title, detail).at(for_each.name.span));
            Repetition::Count(count)
        }
        (Some(count), None) => Repetition::Count(count),
        (None, Some(for_each)) => Repetition::ForEach(for_each),
        (None, None) => Repetition::Single,
    }
}

pub(super) fn depends_on(reader: &mut Reader) -> Vec<Expr> {
    let list = reader.take("depends_on").map(|attribute| attribute.value);
    let items = list.map(|list| static_list(list, reader.diagnostics)).unwrap_or_default();
    items.into_iter().filter_map(|item| static_reference(item, reader.diagnostics)).collect()
}

pub(super) fn static_list(list: Expr, diagnostics: &mut Diagnostics) -> Vec<Expr> {
    let ExprKind::Tuple(items) = list.kind else {
        let detail = msg!("This list is read before anything is evaluated. Write its items out, between `[` and `]`.");
        diagnostics.push(Diagnostic::error("Invalid expression", detail).at(list.span));
        return Vec::new();
    };
    items
}

/// A name followed only by attributes and literal keys. The quotes of Terraform 0.11 draw a warning.
pub(super) fn static_reference(expr: Expr, diagnostics: &mut Diagnostics) -> Option<Expr> {
    let span = expr.span;
    let expr = match quoted_text(&expr).cloned() {
        Some(text) => {
            let detail = msg!("Write the reference without quotes: `{text}`.", text);
            let warning = Diagnostic::warning("Quoted references are deprecated", detail);
            diagnostics.push(warning.at(span).with_replacement(span, &text));
            parse_expression(&Sources::default().add("", text)).ok().filter(is_static).map(|inner| placed(inner, span))
        }
        None => Some(expr).filter(is_static),
    };
    if expr.is_none() {
        let detail = msg!(
            "Write a plain reference here: names, dots and literal keys only, with no calls, operators or computed keys."
        );
        diagnostics.push(Diagnostic::error("Invalid expression", detail).at(span));
    }
    expr
}

pub(super) fn quoted_text(expr: &Expr) -> Option<&Str> {
    expr.literal_text()
}

/// The name that a traversal starts with, and its steps.
pub(super) fn traversal(expr: &Expr) -> Option<(&Str, &[Step])> {
    match &expr.kind {
        ExprKind::Variable(name) => Some((name, &[])),
        ExprKind::Traversal(root, steps) => match &root.kind {
            ExprKind::Variable(name) => Some((name, steps)),
            _ => None,
        },
        _ => None,
    }
}

pub(super) fn keyword(expr: &Expr) -> Option<&Str> {
    if let ExprKind::Variable(name) = &expr.kind { Some(name) } else { None }
}

fn is_static(expr: &Expr) -> bool {
    let is_fixed = |step: &Step| {
        matches!(&step.kind, StepKind::Attribute(_) | StepKind::Index(Expr { kind: ExprKind::Literal(_), .. }))
    };
    traversal(expr).is_some_and(|(_, steps)| steps.iter().all(is_fixed))
}

/// Gives every part of a static reference the span of the string that held it.
fn placed(mut expr: Expr, span: Span) -> Expr {
    expr.span = span;
    if let ExprKind::Traversal(root, steps) = &mut expr.kind {
        root.span = span;
        for step in steps {
            step.span = span;
            if let StepKind::Index(key) = &mut step.kind {
                key.span = span;
            }
        }
    }
    expr
}

/// `aws` or `aws.paris`.
pub(super) fn provider_name(expr: Expr, diagnostics: &mut Diagnostics) -> Option<Str> {
    let span = expr.span;
    let expr = if quoted_text(&expr).is_some() { static_reference(expr, diagnostics)? } else { expr };
    let (root, steps) = match &expr.kind {
        ExprKind::Traversal(root, steps) => (&**root, &steps[..]),
        _ => (&expr, &[][..]),
    };
    let name = match &root.kind {
        // Here it is the name of a provider.
        ExprKind::Literal(value) if value.is_null() => Some("null"),
        _ => keyword(root).map(|name| &**name),
    };
    match name.zip(Some(steps)) {
        Some((name, [])) => Some(name.into()),
        Some((name, [Step { kind: StepKind::Attribute(alias), .. }])) => Some(format!("{name}.{alias}").into()),
        _ => {
            let detail = msg!("Name a provider, alone or with its alias: `aws` or `aws.paris`. It can't be computed.");
            diagnostics.push(Diagnostic::error("Invalid provider configuration reference", detail).at(span));
            None
        }
    }
}

pub(super) fn rules(reader: &mut Reader, kind: &'static str) -> Vec<Rule> {
    let blocks = reader.blocks(kind, &[]);
    blocks.into_iter().filter_map(|block| rule(block, kind, reader.diagnostics)).collect()
}

pub(super) fn rule(block: Block, kind: &str, diagnostics: &mut Diagnostics) -> Option<Rule> {
    let span = block.header;
    let mut reader = Reader::new(block, diagnostics);
    let (condition, error_message) = (reader.require("condition"), reader.require("error_message"));
    reader.finish();
    let condition = condition?;
    let mut refers = false;
    free_traversals(&condition, &mut |_, _, _| refers = true);
    if !refers {
        let detail =
            msg!("This condition refers to nothing, so it always gives the same answer. Make it test a value.");
        diagnostics.push(Diagnostic::error(&format!("Invalid {kind} expression"), detail).at(condition.span));
    }
    Some(Rule { span, condition, error_message: error_message? })
}
