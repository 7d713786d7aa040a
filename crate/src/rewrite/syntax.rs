//! The forms of expression that a rewrite looks for.

use crate::address::{Reference, Subject};
use crate::base::{Sources, Span};
use crate::syntax::{Expr, ExprKind, Step, StepKind, UnaryOperator};
use crate::value::Value;

/// Code whose value is unknown in every plan. Only probes hold it, and they are never applied or shown.
pub const UNKNOWN: &str = "[0][length(uuid())]";

/// Without parentheses, or the `"${ }"` of older configurations.
pub fn bare(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner) => bare(inner),
        _ => expr,
    }
}

/// Splits `condition ? number : 0`, in either order.
pub fn guarded(count: &Expr) -> Option<(&Expr, &Expr, &Expr)> {
    let ExprKind::Conditional(choice) = &bare(count).kind else { return None };
    let is_zero = |expr: &Expr| matches!(&expr.kind, ExprKind::Literal(value) if *value == Value::number(0_usize));
    match (is_zero(&choice.then), is_zero(&choice.otherwise)) {
        (false, true) => Some((&choice.condition, &choice.then, &choice.otherwise)),
        (true, false) => Some((&choice.condition, &choice.otherwise, &choice.then)),
        _ => None,
    }
}

pub fn arguments_of<'a>(expr: &'a Expr, function: &str) -> Option<&'a [Expr]> {
    let ExprKind::Call(call) = &expr.kind else { return None };
    (*call.name.text == *function && !call.expand_last).then_some(&call.arguments)
}

/// What a traversal starts from, where that is written, and all the steps after it.
pub fn subject_of(expr: &Expr) -> Option<(Subject, Span, &[Step])> {
    let ExprKind::Traversal(root, steps) = &expr.kind else { return None };
    let ExprKind::Variable(name) = &root.kind else { return None };
    let Reference { subject, subject_span, .. } = Reference::parse(name, root.span, steps).ok()?;
    Some((subject, subject_span, &steps[steps.partition_point(|step| step.span.end <= subject_span.end)..]))
}

pub fn is_count_index(expr: &Expr) -> bool {
    matches!(subject_of(bare(expr)), Some((Subject::Count(_), _, [])))
}

/// The block whose instances `expr` is all of, as `aws_subnet.a` and `aws_subnet.a[*].id` are.
pub fn whole_block(expr: &Expr) -> Option<Subject> {
    let (subject, _, rest) = subject_of(bare(expr))?;
    (subject.is_block() && matches!(rest, [] | [Step { kind: StepKind::Splat(_), .. }])).then_some(subject)
}

/// Code without its spaces, to compare.
pub fn compact(sources: &Sources, span: Span) -> String {
    sources.text(span).split_whitespace().collect()
}

/// Code that an operator or an index can be put next to.
pub fn operand_code(sources: &Sources, expr: &Expr) -> String {
    let code = sources.text(expr.span);
    let is_loose = matches!(
        expr.kind,
        ExprKind::Binary(..) | ExprKind::Conditional(_) | ExprKind::Unary(UnaryOperator::Negate, _)
    );
    if is_loose { format!("({code})") } else { code }
}
