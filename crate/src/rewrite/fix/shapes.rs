//! Fixes for a collection of the wrong shape.

use super::{Fix, shortened};
use crate::address::{Reference, Subject};
use crate::base::{SourceFile, Span};
use crate::config::Repetition;
use crate::engine::Evaluation;
use crate::explain::label::unique_attributes;
use crate::explain::{expressions_around, first_value};
use crate::msg;
use crate::syntax::{Expr, ExprKind, StepKind, is_identifier};
use crate::value::Value;

/// Puts `inner` between `before` and `after`, in place of `span`.
fn wrapping(file: &SourceFile, span: Span, before: &str, inner: Span, after: &str) -> Fix {
    let inner = &file.text[inner.range()];
    let title = msg!("Write `{code}`", code = format!("{before}{}{after}", shortened(inner)));
    Fix { answers_for: Some(span), ..Fix::new(title, file, span.range(), &format!("{before}{inner}{after}")) }
}

/// For a `for_each` that was given a list, or a set that can't make keys.
pub(super) fn keyed(evaluation: &Evaluation, file: &SourceFile, span: Span) -> Option<Vec<Fix>> {
    let whole = *expressions_around(evaluation, span).first()?;
    let list = match &whole.kind {
        ExprKind::Call(call) if *call.name.text == *"toset" => call.arguments.first()?,
        _ => whole,
    };
    let value = first_value(evaluation, list).unwrap_or_else(Value::dynamic);
    if value.entries().is_some() || value.is_sensitive() {
        return None;
    }
    let items = value.items().unwrap_or_default();
    let is_plain = |item: &Value| item.as_number().is_some() || item.as_bool().is_some();
    let looping = |names: &str, key: &str| {
        wrapping(file, whole.span, &format!("{{ for {names} in "), list.span, &format!(" : {key} => item }}"))
    };
    let mut fixes = Vec::new();
    if items.iter().any(is_plain) {
        fixes.push(looping("item", "tostring(item)"));
    } else if items.iter().any(|item| item.size().is_some()) {
        let names = unique_attributes(items);
        fixes
            .extend(names.iter().find(|name| is_identifier(name)).map(|name| looping("item", &format!("item.{name}"))));
    } else if list.span == whole.span {
        fixes.push(wrapping(file, whole.span, "toset(", list.span, ")"));
    }
    let mut by_position = looping("index, item", "index");
    by_position.title = msg!("Use positions as keys (they shift when the list changes)");
    fixes.push(by_position);
    Some(fixes)
}

/// For a reference that treats a repeated block as one object, a map as a list, or an empty list as having an item.
pub(super) fn through_instances(
    evaluation: &Evaluation,
    file: &SourceFile,
    span: Span,
    is_index: bool,
) -> Option<Vec<Fix>> {
    let (whole, reference, steps) = expressions_around(evaluation, span).into_iter().rev().find_map(|expr| {
        let ExprKind::Traversal(root, steps) = &expr.kind else { return None };
        let ExprKind::Variable(name) = &root.kind else { return None };
        Some((expr.span, Reference::parse(name, root.span, steps).ok()?, steps))
    })?;
    // The step that failed, or for a missing key the one after the block's name.
    let step = steps.iter().find(|step| step.span.end > span.start.max(reference.subject_span.end))?;
    let base = Span { end: step.span.start, ..whole };
    let form = |before: &str, between: &str, from: u32, after: &str| {
        wrapping(
            file,
            whole,
            before,
            base,
            &format!("{between}{}{after}", &file.text[from as usize..whole.end as usize]),
        )
    };
    let from = step.span.start;
    Some(match &step.kind {
        StepKind::Index(Expr { span: key, .. }) if is_index && &file.text[key.range()] == "0" => {
            vec![form("one(", "[*]", step.span.end, ")")]
        }
        StepKind::Splat(each) => vec![form("values(", ")[*]", each.first()?.span.start, "")],
        StepKind::Attribute(_) if base == reference.subject_span => {
            match repetition(evaluation, file, &reference.subject)? {
                Repetition::Count(_) => {
                    vec![form("", "[count.index]", from, ""), form("one(", "[*]", from, ")"), form("", "[*]", from, "")]
                }
                Repetition::ForEach(_) => vec![form("", "[each.key]", from, ""), form("values(", ")[*]", from, "")],
                Repetition::Single => return None,
            }
        }
        _ => return None,
    })
}

fn repetition<'a>(evaluation: &'a Evaluation, file: &SourceFile, subject: &Subject) -> Option<&'a Repetition> {
    let folder = file.name.rsplit_once('/').map_or(".", |(folder, _)| folder);
    let place = evaluation.graph().places.iter().find(|place| *place.module.folder == *folder)?;
    match subject {
        Subject::Resource(resource) => Some(&place.module.resources[place.resource(resource)?].repetition),
        Subject::Module(name) => Some(&place.module.calls[place.call_named(name)?].repetition),
        _ => None,
    }
}
