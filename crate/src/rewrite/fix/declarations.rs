//! Fixes that add to what a module declares.

use super::Fix;
use crate::base::{SourceFile, Span};
use crate::engine::Evaluation;
use crate::explain::expressions_around;
use crate::msg;
use crate::rewrite::text::{appended, fitted, line_start};
use crate::syntax::{BinaryOperator, Expr, ExprKind, Step, StepKind, UnaryOperator, parse_file};

/// How deep a made-up default may nest; each level of lists doubles it.
const DEEPEST: usize = 4;
const LIST: &str = r#"["a", "b"]"#;
const MAP: &str = r#"{ a = "a", b = "b" }"#;

pub(super) fn sensitive_output(file: &SourceFile, header: Span) -> Option<Vec<Fix>> {
    let body = parse_file(file).ok()?.blocks.into_iter().find(|block| block.header == header)?.body;
    let (text, value) = (&*file.text, body.attribute("value")?);
    let inside = body.span.start as usize + 1..body.span.end as usize - 1;
    let lines = |lines: &str| fitted(lines, text, header.start as usize);
    let (replaced, written) = match body.attribute("sensitive") {
        Some(flag) => (flag.value.span.range(), "true".into()),
        None if text[inside.clone()].trim() == &text[value.span().range()] => {
            let value = &text[value.value.span.range()];
            let start = lines(if value.contains('\n') { "\n  value = " } else { "\n  value     = " });
            (inside, format!("{start}{value}{}", lines("\n  sensitive = true\n")))
        }
        None => {
            let at = line_start(text, inside.end);
            (at..at, fitted("  sensitive = true\n", text, 0))
        }
    };
    let title = msg!("Add `{code}`", code = "sensitive = true");
    Some(vec![Fix { answers_for: Some(header), ..Fix::new(title, file, replaced, &written) }])
}

/// Without a default if something already gives it a value; else with one that suits its use.
pub(super) fn variable(evaluation: &Evaluation, file: &SourceFile, span: Span) -> Option<Vec<Fix>> {
    let around = expressions_around(evaluation, span);
    let (reference, outer) = around.split_last()?;
    let ExprKind::Traversal(_, steps) = &reference.kind else { return None };
    let StepKind::Attribute(name) = &steps.first()?.kind else { return None };
    let before = &file.text[line_start(&file.text, span.start as usize)..span.start as usize];
    let text = format!("\"{}\"", name.replace('_', "-"));
    let leaf = match (outer.last(), before.split('=').next().unwrap_or_default().trim()) {
        _ if name.contains("cidr") && !name.ends_with('s') => "\"10.0.0.0/16\"",
        (Some(parent), _) => suited_to(parent, reference).unwrap_or(&text),
        (None, "count") => "2",
        (None, "for_each") => MAP,
        (None, _) => &text,
    };
    let guess = holding(&steps[1..], leaf, file, DEEPEST);
    let others = ["1", "true", LIST, MAP].into_iter().filter(|other| *other != guess);
    let fixes = ["", &guess].into_iter().chain(others).map(|default| {
        let body = if default.is_empty() { String::new() } else { format!("\n  default = {default}\n") };
        let end = file.text.len();
        let block = appended(&file.text, &format!("variable \"{name}\" {{{body}}}"), true);
        let fix = Fix::new(msg!("Declare `variable \"{name}\"`", name), file, end..end, &block[end..]);
        Fix { answers_for: Some(reference.span), ..fix }
    });
    Some(fixes.collect())
}

/// A value from which `steps` lead to `leaf`.
fn holding(steps: &[Step], leaf: &str, file: &SourceFile, depth: usize) -> String {
    let Some((step, rest)) = steps.split_first().filter(|_| depth > 0) else { return leaf.into() };
    let inner = |steps| holding(steps, leaf, file, depth - 1);
    match &step.kind {
        StepKind::Attribute(name) => format!("{{ {name} = {} }}", inner(rest)),
        StepKind::Index(key) if key.literal_text().is_some() => {
            format!("{{ {} = {} }}", &file.text[key.span.range()], inner(rest))
        }
        StepKind::Index(_) => format!("[{0}, {0}]", inner(rest)),
        StepKind::Splat(each) => format!("[{}]", inner(each)),
    }
}

fn suited_to(parent: &Expr, reference: &Expr) -> Option<&'static str> {
    Some(match &parent.kind {
        ExprKind::Conditional(choice) if choice.condition.span == reference.span => "true",
        ExprKind::Unary(UnaryOperator::Not, _) | ExprKind::Binary(BinaryOperator::And | BinaryOperator::Or, ..) => {
            "true"
        }
        ExprKind::Binary(BinaryOperator::Equal | BinaryOperator::NotEqual, ..) => return None,
        ExprKind::Unary(..) | ExprKind::Binary(..) => "2",
        ExprKind::For(each) if each.head.collection.span == reference.span => LIST,
        ExprKind::Call(call) => match &*call.name.text {
            "length" | "toset" | "tolist" | "concat" | "join" | "element" | "flatten" | "distinct" | "sort" => LIST,
            "merge" | "lookup" | "keys" | "values" => MAP,
            _ => return None,
        },
        _ => return None,
    })
}
