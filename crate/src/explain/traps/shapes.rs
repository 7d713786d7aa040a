//! Traps that show in how a configuration is written.

use super::{Trap, TrapKind};
use crate::address::{Reference, Subject, references};
use crate::base::{Message, Span};
use crate::config::{Module, Repetition};
use crate::engine::{Evaluation, ModuleValues};
use crate::explain::replay::{Owner, Part, descend, parts, spots};
use crate::msg;
use crate::syntax::{BinaryOperator, Expr, ExprKind, StepKind};
use crate::value::{Type, Value};

pub(super) fn look(evaluation: &Evaluation, module: &Module, instances: &[&ModuleValues], found: &mut Vec<Trap>) {
    let Some(first) = instances.first() else { return };
    let mut note = |kind, span, detail| found.push(Trap { kind, span, detail });
    sensitive_locals(module, &mut note);
    for part in parts(module) {
        for (outermost, _) in part.code.expressions() {
            descend(outermost, &mut |expr| {
                if let Some(detail) = splat_on_for_each(expr, first) {
                    note(TrapKind::SplatOnForEach, expr.span, detail);
                }
                if let Some((span, detail)) = count_over_names(evaluation, instances, part, expr) {
                    note(TrapKind::CountOverNames, span, detail);
                }
                true
            });
            descend(outermost, &mut |expr| {
                if let Some(detail) = conditional_index(expr, first, part.owner) {
                    note(TrapKind::ConditionalIndex, expr.span, detail);
                }
                !is_guard(expr)
            });
        }
    }
}

fn sensitive_locals(module: &Module, note: &mut dyn FnMut(TrapKind, Span, Message)) {
    let literal = |expr: &Expr| if let ExprKind::Literal(value) = &expr.kind { Some(value.clone()) } else { None };
    let is_true = |expr: &Expr| literal(expr) == Some(Value::bool(true));
    for local in &module.locals {
        let item = |name: &str| match &local.value.kind {
            ExprKind::Object(items) => items.iter().find(|(key, _)| literal(key) == Some(Value::string(name))),
            _ => None,
        };
        let span = match item("value").and(item("sensitive")) {
            Some((key, value)) if is_true(value) => key.span.to(value.span),
            _ if *local.name.text == *"sensitive" && is_true(&local.value) => local.span(),
            _ => continue,
        };
        let detail = msg!(
            "Inside `locals` this is no setting, only a value named `sensitive`, and it hides nothing. Wrap the secret in `sensitive(...)`."
        );
        note(TrapKind::SensitiveLocal, span, detail);
    }
}

/// The block that `expr` starts from, how it repeats, and the step that comes right after its name.
fn after_block<'a>(expr: &'a Expr, module: &'a ModuleValues) -> Option<(Subject, &'a Repetition, &'a StepKind)> {
    let ExprKind::Traversal(root, steps) = &expr.kind else { return None };
    let ExprKind::Variable(name) = &root.kind else { return None };
    let Reference { subject, subject_span, .. } = Reference::parse(name, root.span, steps).ok()?;
    let repetition = match &subject {
        Subject::Resource(resource) => &module.module().resources[module.place().resource(resource)?].repetition,
        Subject::Module(name) => &module.module().calls[module.place().call_named(name)?].repetition,
        _ => return None,
    };
    Some((subject, repetition, &steps.iter().find(|step| step.span.end > subject_span.end)?.kind))
}

fn splat_on_for_each(expr: &Expr, module: &ModuleValues) -> Option<Message> {
    let (block, Repetition::ForEach(_), StepKind::Splat(_)) = after_block(expr, module)? else { return None };
    Some(msg!(
        "`{block}` has `for_each`, so it is a map, and `[*]` only wraps the whole map in a list of one. For its instances, write `values({block})[*]`.",
        block
    ))
}

fn conditional_index(expr: &Expr, module: &ModuleValues, owner: Owner) -> Option<Message> {
    let (block, Repetition::Count(count), StepKind::Index(key)) = after_block(expr, module)? else { return None };
    let deciders = |expr: &Expr| -> Vec<Subject> {
        let written = references(expr, &[]).into_iter().chain(references(through_locals(expr, module), &[]));
        written.flatten().map(|reference| reference.subject).collect()
    };
    // A block that is switched by the same thing is not there when the other isn't.
    let own = owner.repetition(module.module()).expression().map(deciders).unwrap_or_default();
    let is_switched_along = own.contains(&block) || deciders(&count.value).iter().any(|decider| own.contains(decider));
    let ExprKind::Conditional(choice) = &through_locals(&count.value, module).kind else { return None };
    (is_zero(key) && (is_zero(&choice.then) || is_zero(&choice.otherwise)) && !is_switched_along).then(|| {
        msg!(
            "The `count` of `{block}` can be 0, and then `[0]` is an error. `one({block}[*].attribute)` gives null in that case.",
            block
        )
    })
}

fn through_locals<'a>(mut expr: &'a Expr, module: &'a ModuleValues) -> &'a Expr {
    const HOPS: usize = 8;
    for _ in 0..HOPS {
        let local = |reference: &Reference| match &reference.subject {
            Subject::Local(name) if reference.subject_span == expr.span => module.place().local(name),
            _ => None,
        };
        expr = match (&expr.kind, references(expr, &[]).iter().flatten().find_map(local)) {
            (ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner), _) => inner,
            (_, Some(at)) => &module.module().locals[at].value,
            _ => break,
        };
    }
    expr
}

fn is_zero(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Literal(value) if *value == Value::number(0i64))
}

/// Whether errors inside it may go unseen.
fn is_guard(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Call(call) => matches!(&*call.name.text, "try" | "can"),
        ExprKind::Template(parts) => parts.iter().any(|part| matches!(part, crate::syntax::TemplatePart::If(_))),
        ExprKind::Conditional(_) | ExprKind::Binary(BinaryOperator::And | BinaryOperator::Or, ..) => true,
        _ => false,
    }
}

/// Where `expr` picks from the list that the block's `count` measures, and the items have names.
fn count_over_names(
    evaluation: &Evaluation,
    instances: &[&ModuleValues],
    part: Part,
    expr: &Expr,
) -> Option<(Span, Message)> {
    let Repetition::Count(count) = part.owner.repetition(instances.first()?.module()) else { return None };
    let text = |span: Span| evaluation.config().sources.text(span);
    let is_index = |key: &Expr| key.span.range().len() == "count.index".len() && text(key.span) == "count.index";
    let picked = match &expr.kind {
        ExprKind::Traversal(_, steps) => {
            let step = steps.iter().find(|step| matches!(&step.kind, StepKind::Index(key) if is_index(key)))?;
            Span { end: step.span.start, ..expr.span }
        }
        ExprKind::Call(call) if *call.name.text == *"element" && call.arguments.get(1).is_some_and(is_index) => {
            call.arguments[0].span
        }
        _ => return None,
    };
    let (list, mut measured) = (text(picked), None);
    descend(through_locals(&count.value, instances[0]), &mut |expr| {
        if let ExprKind::Call(call) = &expr.kind
            && *call.name.text == *"length"
        {
            measured = measured.or(call.arguments.first().filter(|argument| text(argument.span) == list));
        }
        true
    });
    let measured = measured?;
    let is_of_blocks = references(measured, &[])
        .iter()
        .flatten()
        .any(|each| matches!(each.subject, Subject::Resource(_) | Subject::Module(_)));
    let for_each = spots(evaluation, instances, Owner::Module).iter().filter(|_| !is_of_blocks).find_map(|spot| {
        let items = spot.value(measured, &mut std::iter::empty()).filter(|items| items.marks().is_empty())?;
        let item = items.items()?.first()?.ty();
        let is_name = |name: &&str| item.attribute(name).is_some_and(|attribute| attribute.ty == Type::String);
        match ["name", "key", "id", "username", "hostname"].into_iter().find(is_name) {
            Some(name) => Some(format!("{{ for item in {list} : item.{name} => item }}")),
            None => (item == Type::String).then(|| format!("toset({list})")),
        }
    })?;
    let detail = msg!(
        "The items of `{list}` have names, but `count` tells them apart by position, so removing or inserting one shifts all that follow. With `for_each = {for_each}` each keeps its own address.",
        list,
        for_each
    );
    Some((count.span(), detail))
}
