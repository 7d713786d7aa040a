//! `condition ? a : b`

use super::Evaluator;
use crate::base::{Diagnostic, Diagnostics, Message};
use crate::functions::ExprId;
use crate::msg;
use crate::syntax::{Conditional, Expr, ExprKind, StepKind};
use crate::value::{Bound, Type, Unknown, Value, convert, unify};

impl Evaluator<'_> {
    pub(super) fn conditional(&mut self, expr: &Expr, parts: &Conditional, diagnostics: &mut Diagnostics) -> Value {
        let before = diagnostics.len();
        let (choice, condition) = self.condition(&parts.condition, diagnostics);
        let branches = [&parts.then, &parts.otherwise];
        // The branch that is not taken hides its errors, but still has a say in the type and the marks.
        let [then, otherwise] = [true, false].map(|side| {
            let branch = branches[usize::from(!side)];
            match choice == Some(side) {
                true => self.evaluate(branch, diagnostics),
                false => self.aside(choice.is_some(), diagnostics, &mut |this, hidden| this.evaluate(branch, hidden)),
            }
        });
        let marks = condition.marks() | then.marks() | otherwise.marks();
        let inputs = [then, otherwise, choice.map_or(Value::null(Type::Bool), Value::bool)];
        let mut clash = None;
        let place = ExprId::of(choice.map_or(&parts.condition, |choice| branches[usize::from(!choice)]), expr.span);
        let result = self.remembering(place, &inputs, diagnostics, &mut |this, diagnostics| {
            let [then, otherwise, _] = &inputs;
            let types = [then.ty(), otherwise.ty()];
            let is_plain = types[0] == types[1] || types.contains(&Type::Dynamic);
            if !is_plain && !this.spend(then.weight() + otherwise.weight(), expr.span, diagnostics) {
                return Value::dynamic();
            }
            let Some(ty) = result_type(then, otherwise) else {
                let error = this.blame(expr, INCONSISTENT, describe_clash(&types[0], &types[1], branches));
                diagnostics.push(clash.insert(error.at(parts.then.span.to(parts.otherwise.span))).clone());
                return Value::dynamic();
            };
            let Some(choice) = choice else {
                return if condition.is_known() { Value::unknown(ty) } else { either(then, otherwise, ty) };
            };
            let taken = usize::from(!choice);
            if is_left_mixed(&inputs[taken], &types[1 - taken], &ty) {
                let detail = msg!("The other result is an empty collection of no type, so the elements of this one must have the same type. Write the empty one as plain `[]` or `{}`.");
                diagnostics.push(this.blame(branches[taken], INCONSISTENT, detail));
                return Value::unknown(ty);
            }
            convert(&inputs[taken], &ty).unwrap_or_else(|why| {
                diagnostics.push(this.blame(branches[taken], INCONSISTENT, why.message()));
                Value::unknown(ty)
            })
        });
        match clash {
            // Terraform reports it alone.
            Some(clash) => {
                super::evaluator::keep_limit(&diagnostics.split_off(before), diagnostics);
                diagnostics.push(clash);
                result
            }
            None => result.marked(marks),
        }
    }

    /// Which way a condition goes, unless it is unknown or wrong; and its value, for the marks.
    pub(super) fn condition(&mut self, expr: &Expr, diagnostics: &mut Diagnostics) -> (Option<bool>, Value) {
        let value = self.evaluate(expr, diagnostics);
        let error: Diagnostic = match convert(&value, &Type::Bool) {
            _ if value.is_null() => self.blame(expr, "Null condition", null_condition()),
            Ok(truth) => return (truth.as_bool(), value),
            Err(_) if !value.is_known() => return (None, value),
            Err(why) => self.blame(expr, "Incorrect condition type", bad_condition(why.message())),
        };
        diagnostics.push(error);
        (None, value)
    }
}

const INCONSISTENT: &str = "Inconsistent conditional result types";

pub(super) fn null_condition() -> Message {
    msg!("A condition must be true or false, and this one is null. To test for null, write `value != null`.")
}

pub(super) fn bad_condition(reason: Message) -> Message {
    msg!("A condition must be true or false.").then(reason)
}

fn result_type(then: &Value, otherwise: &Value) -> Option<Type> {
    let is_plain_null = |value: &Value| value.is_null() && value.marks().is_empty();
    match [then.ty(), otherwise.ty()] {
        [Type::Dynamic, other] if is_plain_null(then) => Some(other),
        [other, Type::Dynamic] if is_plain_null(otherwise) => Some(other),
        [Type::Dynamic, _] | [_, Type::Dynamic] => Some(Type::Dynamic),
        types => unify(&types),
    }
}

/// Beside `tolist([])` or `tomap({})`, Terraform doesn't bring nested elements to one type.
fn is_left_mixed(taken: &Value, other: &Type, result: &Type) -> bool {
    let is_open = |ty: &Type| matches!(ty, Type::List(element) | Type::Map(element) if **element == Type::Dynamic);
    let mut types = taken.children().map(|(_, child)| child.ty()).filter(|ty| *ty != Type::Dynamic);
    is_open(other)
        && is_open(result)
        && types.next().is_some_and(|first| !first.is_primitive() && types.any(|ty| ty != first))
}

/// All that holds for a value that will be one of these two.
fn either(a: &Value, b: &Value, ty: Type) -> Value {
    if a.is_null() && b.is_null() {
        return Value::null(ty);
    }
    let mut facts = Unknown { not_null: a.is_never_null() && b.is_never_null(), ..Unknown::of(ty) };
    if a.ty() == b.ty() && facts.ty == Type::Number {
        let ((a_lower, a_upper), (b_lower, b_upper)) = (a.number_bounds(), b.number_bounds());
        let wider = |a: Bound, b: Bound, outwards| match a.number.compare(&b.number) {
            order if order.is_eq() => Bound { inclusive: a.inclusive || b.inclusive, ..a },
            order if order == outwards => a,
            _ => b,
        };
        facts.lower = a_lower.zip(b_lower).map(|(a, b)| wider(a, b, std::cmp::Ordering::Less));
        facts.upper = a_upper.zip(b_upper).map(|(a, b)| wider(a, b, std::cmp::Ordering::Greater));
    } else if a.ty() == b.ty() && facts.ty.element().is_some() {
        let ((a_min, a_max), (b_min, b_max)) = (a.length_bounds(), b.length_bounds());
        facts.min_length = a_min.min(b_min);
        facts.max_length = a_max.zip(b_max).map(|(a, b)| a.max(b));
    }
    Value::refined(facts)
}

fn describe_clash(then: &Type, otherwise: &Type, branches: [&Expr; 2]) -> Message {
    let detail = msg!("Both results must convert to one type, whichever is taken.").then(difference(then, otherwise));
    let is_empty_object = |branch: &Expr| matches!(&branch.kind, ExprKind::Object(items) if items.is_empty());
    if branches.into_iter().any(indexes_inside_splat) {
        detail.then(msg!("An index after `[*]` applies to each element, so that result is still a list. Put the index in place of the `*`."))
    } else if branches.into_iter().any(is_empty_object) {
        detail.then(msg!("A filter needs no common type: `{ for key, value in map : key => value if condition }`."))
    } else {
        detail
    }
}

fn indexes_inside_splat(expr: &Expr) -> bool {
    let ExprKind::Traversal(_, steps) = &expr.kind else { return false };
    let Some(StepKind::Splat(each)) = steps.last().map(|step| &step.kind) else { return false };
    each.last().is_some_and(|step| matches!(step.kind, StepKind::Index(_)))
}

fn difference(then: &Type, otherwise: &Type) -> Message {
    let clashes = |a: &Type, b: &Type| unify(&[a.clone(), b.clone()]).is_none();
    match (then, otherwise) {
        (Type::Object(a), Type::Object(b)) => {
            let alone = |name: &str| then.attribute(name).is_none() || otherwise.attribute(name).is_none();
            if let Some(lone) = a.iter().chain(b.iter()).find(|each| alone(&each.name)) {
                return msg!(
                    "Only one of the two objects has `{name}`, and their attributes differ too much in type to make a map. Give both the same attributes, or use `null` for the empty one.",
                    name = lone.name
                );
            }
            if let Some((a, b)) = a.iter().zip(b.iter()).find(|(a, b)| clashes(&a.ty, &b.ty)) {
                return msg!("They differ at `{part}`.", part = a.name).then(difference(&a.ty, &b.ty));
            }
        }
        (Type::Tuple(a), Type::Tuple(b)) if a.len() != b.len() => {
            return msg!(
                "The two tuples differ in length, and their elements differ too much in type to make a list. Filter instead: `[for item in items : item if condition]`."
            );
        }
        (Type::Tuple(a), Type::Tuple(b)) => {
            if let Some(at) = (0..a.len()).find(|at| clashes(&a[*at], &b[*at])) {
                return msg!("They differ at `{part}`.", part = format!("[{at}]")).then(difference(&a[at], &b[at]));
            }
        }
        _ => {}
    }
    msg!("The first is `{first}` and the second is `{second}`.", first = then.brief(), second = otherwise.brief())
}
