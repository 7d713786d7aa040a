//! Traps in what a value went through: a conditional, a type constraint, a default.

use std::cell::RefCell;

use super::{Trap, TrapKind};
use crate::base::{Diagnostics, Message, Span, Str, closest};
use crate::config::{Module, RootValues};
use crate::engine::{Evaluation, ModuleValues};
use crate::eval::constant;
use crate::explain::replay::{Owner, descend, parts, spots};
use crate::msg;
use crate::render::brief;
use crate::syntax::{ExprKind, parse_expression};
use crate::value::{Data, PathStep, Type, Value};

/// A trap that the first instances of a block avoid is rarely in the later ones.
const INSTANCES: usize = 200;

pub(super) fn in_conditionals(
    evaluation: &Evaluation,
    module: &Module,
    instances: &[&ModuleValues],
    found: &mut Vec<Trap>,
) {
    for part in parts(module) {
        let mut conditionals: Vec<[Span; 3]> = Vec::new();
        for (expr, _) in part.code.expressions() {
            descend(expr, &mut |expr| {
                if let ExprKind::Conditional(choice) = &expr.kind {
                    conditionals.push([expr.span, choice.then.span, choice.otherwise.span]);
                }
                true
            });
        }
        if conditionals.is_empty() {
            continue;
        }
        // For each conditional, the result that it last chose, before conversion.
        let chosen = RefCell::new(vec![None::<Value>; conditionals.len()]);
        let found = RefCell::new(&mut *found);
        for spot in spots(evaluation, instances, part.owner).iter().take(INSTANCES) {
            spot.watch(part.code, &|seen| {
                let _ = evaluation.host().budget.spend(conditionals.len() / 8);
                for ([whole, results @ ..], before) in conditionals.iter().zip(chosen.borrow_mut().iter_mut()).filter(|_| !seen.untaken) {
                    if results.contains(&seen.span) {
                        *before = seen.value.cloned();
                    } else if *whole == seen.span
                        && let Some((number, text)) = before.take().zip(seen.value).and_then(|(before, after)| stringified(&before, after))
                        && found.borrow().last().is_none_or(|last| last.span != *whole)
                    {
                        let detail = msg!(
                            "Both results of a conditional become one type, so the number `{number}` came out as the string `{text}`. Give both results the same type; for no value, write `null`.",
                            number,
                            text
                        );
                        found.borrow_mut().push(Trap { kind: TrapKind::NumberBecameString, span: *whole, detail });
                    }
                }
            });
        }
    }
}

/// The first number in `before` that is a string in `after`, both as they may be shown.
fn stringified(before: &Value, after: &Value) -> Option<(String, String)> {
    if before.ty() == after.ty() {
        return None;
    }
    if before.as_number().is_some() && after.as_str().is_some() {
        return Some((brief(&before.clone().marked(after.marks()), 24), brief(after, 24)));
    }
    let mut pairs = before.children().zip(after.children());
    pairs.find_map(|((_, old), (_, new))| stringified(old, &new.clone().marked(after.marks())))
}

pub fn null_beats_default(name: &str) -> Message {
    msg!(
        "`var.{name}` is given `null`, and that counts as a value, so its default is not used. Leave it out, or add `nullable = false` to the variable so that null means the default.",
        name
    )
}

pub(super) fn in_variables(
    evaluation: &Evaluation,
    module: &Module,
    instances: &[&ModuleValues],
    given: &RootValues,
    found: &mut Vec<Trap>,
) {
    for variable in &module.variables {
        let name = &variable.name;
        let owner = format!("var.{name}");
        let dropped = |value: &Value, span| dropped_attribute(value, &variable.constraint.as_ref()?.ty, &owner, span);
        found.extend(variable.default.as_ref().and_then(|(_, span)| dropped(&as_written(evaluation, *span)?, *span)));
        for instance in instances.iter().take(INSTANCES) {
            let Some((passed, received)) = instance.passed(name).zip(instance.variable(name)) else { continue };
            let span = match instance.place().call() {
                Some(call) => call.argument(name).map(|argument| argument.value.span),
                None => given.get(name).and_then(|given| given.span),
            };
            let span = span.unwrap_or(variable.span);
            if received.is_null() && variable.default.as_ref().is_some_and(|(default, _)| !default.is_null()) {
                found.push(Trap { kind: TrapKind::NullBeatDefault, span, detail: null_beats_default(name) });
            }
            if evaluation.host().budget.spend(passed.weight()).is_ok() {
                found.extend(dropped(&passed.clone().marked(received.marks()), span));
            }
        }
    }
}

pub(super) fn in_outputs(evaluation: &Evaluation, module: &Module, instances: &[&ModuleValues], found: &mut Vec<Trap>) {
    for (output, constraint) in module.outputs.iter().filter_map(|output| Some((output, output.constraint.as_ref()?))) {
        let owner = format!("output.{}", output.name);
        found.extend(spots(evaluation, instances, Owner::Module).iter().take(INSTANCES).find_map(|spot| {
            dropped_attribute(
                &spot.value(&output.value, &mut std::iter::empty())?,
                &constraint.ty,
                &owner,
                output.value.span,
            )
        }));
    }
}

/// A default is kept only after conversion, so this reads it again.
fn as_written(evaluation: &Evaluation, span: Span) -> Option<Value> {
    let text = evaluation.config().sources.text(span);
    let expr =
        parse_expression(&crate::base::Sources::default().add("", text.contains('{').then_some(text)?.into())).ok()?;
    Some(constant(&expr, None, &mut Diagnostics::default()))
}

fn dropped_attribute(value: &Value, constraint: &Type, owner: &str, span: Span) -> Option<Trap> {
    let (name, meant) = first_dropped(value, constraint)?;
    let detail =
        msg!("The type of `{owner}` has no attribute `{name}`, so Terraform drops it without a word.", owner, name);
    let detail = detail.then(match meant {
        Some(name) => msg!("Did you mean `{name}`?", name),
        None => msg!("To keep it, add it to the type."),
    });
    Some(Trap { kind: TrapKind::AttributeDropped, span, detail })
}

/// An attribute that the type does not name, and the missing one that it resembles. The keys of a secret map stay secret.
fn first_dropped(value: &Value, constraint: &Type) -> Option<(Str, Option<Str>)> {
    if value.is_sensitive() && matches!(value.data(), Data::Map(_)) && constraint.element().is_none() {
        return None;
    }
    value.children().find_map(|(step, child)| match (constraint, step) {
        (Type::Object(attributes), PathStep::Key(name)) => match constraint.attribute(&name) {
            Some(attribute) => first_dropped(child, &attribute.ty),
            None => {
                let absent =
                    attributes.iter().map(|attribute| &*attribute.name).filter(|name| value.get(name).is_none());
                let meant = closest(&name, absent).map(Str::from);
                Some((name, meant))
            }
        },
        (Type::Tuple(elements), PathStep::Index(at)) => first_dropped(child, elements.get(at)?),
        _ => first_dropped(child, constraint.element()?),
    })
}
