//! Arithmetic, comparison and logic.

use std::cmp::Ordering;

use super::Evaluator;
use super::evaluator::{keep_limit, within_limits};
use crate::base::{Diagnostics, Message};
use crate::msg;
use crate::syntax::{BinaryOperator, Expr, UnaryOperator};
use crate::value::{Mismatch, Number, Reason, Type, Value, convert};

use BinaryOperator::*;

impl Evaluator<'_> {
    pub(super) fn unary(
        &mut self,
        expr: &Expr,
        operator: UnaryOperator,
        operand: &Expr,
        diagnostics: &mut Diagnostics,
    ) -> Value {
        let (symbol, ty) = if operator == UnaryOperator::Not { ("!", Type::Bool) } else { ("-", Type::Number) };
        let errors = diagnostics.errors();
        let given = self.evaluate(operand, diagnostics);
        let value = match convert(&given, &ty) {
            Ok(_) if diagnostics.errors() > errors => return Value::unknown(ty),
            Ok(value) => value,
            Err(why) => {
                diagnostics.push(self.blame(operand, "Invalid operand", bad_operand(symbol, &why)));
                return Value::unknown(ty);
            }
        };
        let result = match (value.as_bool(), value.as_number()) {
            (Some(value), _) => Value::bool(!value),
            (_, Some(number)) => Value::number(number.negated()),
            _ if value.is_null() => {
                diagnostics.push(self.blame(expr, "Operation failed", null_operand(symbol)));
                Value::unknown(ty)
            }
            // Terraform drops the marks here.
            _ => return Value::unknown_not_null(ty),
        };
        result.marked(value.marks())
    }

    pub(super) fn binary(
        &mut self,
        expr: &Expr,
        operator: BinaryOperator,
        sides: [&Expr; 2],
        diagnostics: &mut Diagnostics,
    ) -> Value {
        let (wanted, gives) = match operator {
            Or | And => (Type::Bool, Type::Bool),
            Equal | NotEqual => (Type::Dynamic, Type::Bool),
            Less | LessOrEqual | Greater | GreaterOrEqual => (Type::Number, Type::Bool),
            Add | Subtract | Multiply | Divide | Remainder => (Type::Number, Type::Number),
        };
        let mut reports = [Diagnostics::default(), Diagnostics::default()];
        let errors = diagnostics.errors();
        let [left, right] = [0, 1].map(|side| {
            let given = self.evaluate(sides[side], &mut reports[side]);
            convert(&given, &wanted).unwrap_or_else(|why| {
                diagnostics.push(self.blame(sides[side], "Invalid operand", bad_operand(symbol(operator), &why)));
                Value::dynamic()
            })
        });
        let marks = left.marks() | right.marks();
        let is_paid =
            self.spend(cost(&left) + cost(&right) + left.weight().min(right.weight()), expr.span, diagnostics);
        if diagnostics.errors() == errors
            && let Some((result, side)) = short_circuit(operator, [&left, &right], reports[0].has_errors())
        {
            diagnostics.append(std::mem::take(&mut reports[side]));
            keep_limit(&reports[1 - side], diagnostics);
            return result.marked(marks);
        }
        reports.into_iter().for_each(|report| diagnostics.append(report));
        if diagnostics.errors() > errors || !is_paid {
            return Value::unknown(gives).marked(marks);
        }
        match operate(operator, &left, &right) {
            Ok(result) => within_limits(result.marked(marks), expr.span, diagnostics),
            Err(detail) => {
                diagnostics.push(self.blame(expr, "Operation failed", detail));
                Value::unknown(gives)
            }
        }
    }
}

/// In steps. Fractions and numbers beyond 64 bits are slow, above all to print and to test for equality.
pub(super) fn cost(value: &Value) -> usize {
    if value.as_number().is_some_and(|number| number.to_i64().is_none()) { 100 + value.weight() } else { 0 }
}

/// The answer of `&&` or `||` where one side settles it, and that side: only its errors count. Null counts as false.
fn short_circuit(operator: BinaryOperator, sides: [&Value; 2], left_failed: bool) -> Option<(Value, usize)> {
    let decisive = match operator {
        Or => true,
        And => false,
        _ => return None,
    };
    let truth = sides.map(|side| side.is_known().then(|| side.as_bool() == Some(true)));
    if let Some(side) = truth.iter().position(|truth| *truth == Some(decisive)) {
        return Some((Value::bool(decisive), side));
    }
    let side = truth.iter().position(Option::is_none).filter(|_| !(left_failed && truth == [None, None]))?;
    Some((Value::unknown_not_null(Type::Bool), side))
}

fn operate(operator: BinaryOperator, left: &Value, right: &Value) -> Result<Value, Message> {
    let truth = |answer: Option<bool>| answer.map_or_else(|| Value::unknown_not_null(Type::Bool), Value::bool);
    let or_equal = |strict: Option<bool>| match (strict, left.equals(right).as_bool()) {
        (Some(true), _) | (_, Some(true)) => Some(true),
        (strict, equal) => strict.and(equal),
    };
    let arithmetic = |operation: fn(&Number, &Number) -> Option<Number>| match left.as_number().zip(right.as_number()) {
        Some((left, right)) => operation(left, right).map(Value::number).ok_or_else(|| {
            msg!("`{symbol}` has no answer for these numbers, as with zero divided by zero.", symbol = symbol(operator))
        }),
        None => Ok(Value::unknown_not_null(Type::Number)),
    };
    Ok(match operator {
        Equal => left.equals(right),
        NotEqual => {
            let equal = left.equals(right);
            truth(equal.as_bool().map(|equal| !equal)).marked(equal.marks())
        }
        _ if left.is_null() || right.is_null() => return Err(null_operand(symbol(operator))),
        // Neither side was decisive, so both say the same.
        Or | And => left.clone(),
        Less => truth(is_less(left, right)),
        Greater => truth(is_less(right, left)),
        LessOrEqual => truth(or_equal(is_less(left, right))),
        GreaterOrEqual => truth(or_equal(is_less(right, left))),
        Add => arithmetic(Number::plus)?,
        Subtract => arithmetic(Number::minus)?,
        Multiply => arithmetic(Number::times)?,
        Divide => arithmetic(Number::divided_by)?,
        Remainder => arithmetic(Number::remainder)?,
    })
}

/// For unknown numbers there is an answer when their ranges lie apart.
fn is_less(left: &Value, right: &Value) -> Option<bool> {
    if let Some((left, right)) = left.as_number().zip(right.as_number()) {
        return Some(left.compare(right) == Ordering::Less);
    }
    let below = |low: &Value, high: &Value| {
        let (most, least) = (low.number_bounds().1, high.number_bounds().0);
        most.zip(least).is_some_and(|(most, least)| most.number.compare(&least.number) == Ordering::Less)
    };
    if below(left, right) { Some(true) } else { below(right, left).then_some(false) }
}

fn symbol(operator: BinaryOperator) -> &'static str {
    ["||", "&&", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%"][operator as usize]
}

fn null_operand(symbol: &str) -> Message {
    msg!("`{symbol}` can't work on null. Give the value a fallback first: `coalesce(value, fallback)`.", symbol)
}

fn bad_operand(symbol: &str, why: &Mismatch) -> Message {
    let detail = msg!("`{symbol}` can't work on this value.", symbol);
    let joining = match why.reason() {
        _ if symbol != "+" => return detail.then(why.message()),
        Reason::NotANumber(_) => msg!("It only adds numbers. To join strings, write `\"${a}${b}\"`."),
        Reason::WrongType { found: Type::List(_) | Type::Tuple(_) | Type::Set(_), .. } => {
            msg!("It only adds numbers. To join lists, write `concat(a, b)`.")
        }
        Reason::WrongType { found: Type::Map(_) | Type::Object(_), .. } => {
            msg!("It only adds numbers. To join maps, write `merge(a, b)`.")
        }
        _ => why.message(),
    };
    detail.then(joining)
}
