//! Fixes for a reference that takes a collection for one of another shape.

use super::blocks::{Declared, module_of, repetition};
use super::{Fix, shortened};
use crate::address::Reference;
use crate::base::{SourceFile, Span};
use crate::config::Repetition;
use crate::engine::Evaluation;
use crate::explain::shift::leading;
use crate::explain::{expressions_around, first_value};
use crate::msg;
use crate::syntax::{Expr, ExprKind, StepKind};

/// Puts `inner` between `before` and `after`, in place of `span`.
fn wrapping(file: &SourceFile, span: Span, before: &str, inner: Span, after: &str) -> Fix {
    let inner = &file.text[inner.range()];
    let title = msg!("Write `{code}`", code = format!("{before}{}{after}", shortened(inner)));
    Fix { answers_for: Some(span), ..Fix::new(title, file, span.range(), &format!("{before}{inner}{after}")) }
}

/// For a reference that treats a repeated block as one object, a map as a list, or an empty list as having an item.
pub(super) fn through_instances(
    evaluation: &Evaluation,
    file: &SourceFile,
    span: Span,
    is_index: bool,
) -> Option<Vec<Fix>> {
    let (whole, reference, root, steps) = expressions_around(evaluation, span).into_iter().rev().find_map(|expr| {
        let ExprKind::Traversal(root, steps) = &expr.kind else { return None };
        let ExprKind::Variable(name) = &root.kind else { return None };
        Some((expr.span, Reference::parse(name, root.span, steps).ok()?, root, steps))
    })?;
    // The step that failed, or for a missing key the one after the block's name.
    let at = steps.iter().position(|step| step.span.end > span.start.max(reference.subject_span.end))?;
    let step = &steps[at];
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
            // A splat would wrap a map in a list, and `one` would then give the whole map.
            first_value(evaluation, &leading(root, &steps[..at])).filter(|list| list.items().is_some())?;
            vec![form("one(", "[*]", step.span.end, ")")]
        }
        StepKind::Splat(each) => vec![form("values(", ")[*]", each.first()?.span.start, "")],
        StepKind::Attribute(_) if base == reference.subject_span => {
            let module = module_of(evaluation, file)?;
            let read = repetition(module, &reference.subject)?;
            let (own, mut fixes) = match read {
                Repetition::Count(_) => {
                    ("[count.index]", vec![form("one(", "[*]", from, ")"), form("", "[*]", from, "")])
                }
                Repetition::ForEach(_) => ("[each.key]", vec![form("values(", ")[*]", from, "")]),
                Repetition::Single => return None,
            };
            // The reader's own index picks the right instance only if both blocks are repeated over the same thing.
            let code = |repetition: &Repetition| Some(evaluation.config().sources.text(repetition.expression()?.span));
            let reader = Declared::around(module, span).and_then(|reader| code(reader.repetition));
            if reader
                .is_some_and(|own| Some(&own) == code(read).as_ref() || own.contains(&reference.subject.to_string()))
            {
                fixes.insert(0, form("", own, from, ""));
            }
            fixes
        }
        _ => return None,
    })
}
