//! Functions on numbers.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint, Sign};

use super::call::{Call, CallError, Outcome, fail, refuse, whole};
use super::expect::{holds_null, not_a_list};
use super::signature::*;
use crate::base::{Message, limits};
use crate::msg;
use crate::value::{Number, Quoted, Type, Value, convert};

const NUMBER: &[Parameter] = &[number("num").or(UNTYPED)];
const NUMBERS: &[Parameter] = &[number("numbers").or(UNTYPED)];

pub(super) const FUNCTIONS: &[Function] = &[
    function("abs", &[number("num").or(MARKED)], Kind::Number, abs),
    function("ceil", NUMBER, Kind::Number, |call| rounded(call, 1)),
    function("floor", NUMBER, Kind::Number, |call| rounded(call, -1)),
    function("log", &[number("num"), number("base")], Kind::Number, |call| in_doubles(call, |x, y| x.ln() / y.ln())),
    function("max", NUMBERS, Kind::Number, |call| extreme(call, Ordering::Greater)).variadic(),
    function("min", NUMBERS, Kind::Number, |call| extreme(call, Ordering::Less)).variadic(),
    function("parseint", &[any("number"), number("base")], Kind::Number, parseint).typed(parseint_type),
    function("pow", &[number("num"), number("power")], Kind::Number, |call| in_doubles(call, power)),
    function("signum", NUMBER, Kind::Number, |call| Ok(Value::number(call.whole(0)?.signum()))),
    function("sum", &[any("list")], Kind::Number, sum),
];

pub(super) fn undefined() -> Message {
    msg!("The result is not a number.")
}

fn abs(call: &Call) -> Outcome {
    let number = call.number(0);
    Ok(Value::number(if number.has_minus() { number.negated() } else { number }).marked(call.marks()))
}

fn rounded(call: &Call, direction: i8) -> Outcome {
    let number = call.number(0);
    let Some(truncated) = number.truncated() else { return Ok(Value::number(number)) };
    let whole = truncated + if number.signum() == direction && !number.is_whole() { direction } else { 0 };
    Ok(Value::number(Number::from_big(whole).with_bits(number.bits())))
}

fn extreme(call: &Call, side: Ordering) -> Outcome {
    let numbers = call.arguments.iter().filter_map(Value::as_number);
    let best = numbers.reduce(|best, number| if number.compare(best) == side { number } else { best });
    Ok(Value::number(best.ok_or_else(|| msg!("Give it at least one argument."))?.clone()))
}

fn in_doubles(call: &Call, operation: fn(f64, f64) -> f64) -> Outcome {
    let double = |number: Number| match number.to_f64() {
        double if double.is_infinite() && !number.is_infinite() => {
            Err(msg!("{number} is too large here.", number = number.to_general(10)))
        }
        double => Ok(double),
    };
    let result = operation(double(call.number(0))?, double(call.number(1))?);
    Ok(Value::number(Number::from_f64(result).ok_or_else(undefined)?))
}

/// By repeated squaring, which is less exact than `powf` in the same last digits as Terraform.
fn power(base: f64, exponent: f64) -> f64 {
    let ideal = base.powf(exponent);
    if !ideal.is_normal() || !base.is_normal() || exponent.abs() >= 1e18 || exponent.is_nan() {
        return ideal;
    }
    if exponent.abs() == 0.5 {
        return if exponent > 0.0 { base.sqrt() } else { 1.0 / base.sqrt() };
    }
    let (mut times, mut fraction) = (exponent.abs() as u64, exponent.abs().fract());
    if fraction > 0.5 {
        (times, fraction) = (times + 1, fraction - 1.0);
    }
    let mut product = if fraction == 0.0 { 1.0 } else { exponential(fraction * base.ln()) };
    let mut square = base;
    while times > 0 {
        product *= if times % 2 == 1 { square } else { 1.0 };
        (square, times) = (square * square, times / 2);
    }
    Some(if exponent < 0.0 { 1.0 / product } else { product }).filter(|result| result.is_normal()).unwrap_or(ideal)
}

/// A Taylor series on a sixteenth of the reduced argument, squared four times: the rounding that x86-64 builds of
/// Terraform show.
fn exponential(x: f64) -> f64 {
    const LN_2_HIGH: f64 = 0.693_147_180_559_662_956_511_601_805_686_950_683_593_75_f64;
    const LN_2_LOW: f64 = 2.823_529_056_303_157_7e-13;
    let twos = (x * std::f64::consts::LOG2_E).round_ties_even();
    let small = (-twos).mul_add(LN_2_LOW, (-twos).mul_add(LN_2_HIGH, x)) / 16.0;
    let factorials = [5040.0, 720.0, 120.0, 24.0, 6.0, 2.0, 1.0];
    let series = factorials.iter().fold(1.0 / 40320.0, |sum: f64, factorial| sum.mul_add(small, 1.0 / factorial));
    let less_one = (0..3).fold(small * series, |less_one, _| less_one * (less_one + 2.0));
    less_one.mul_add(less_one + 2.0, 1.0) * 2f64.powi(twos as i32)
}

fn parseint_type(arguments: &[Value]) -> Outcome<Type> {
    match arguments[0].ty() {
        Type::String => Ok(Type::Number),
        other => refuse(0, msg!("It needs a string, but got a value of type `{given}`.", given = other.brief())),
    }
}

fn parseint(call: &Call) -> Outcome {
    let text = call.text(0);
    let base = whole(&call.arguments[1]).ok().filter(|base| (2..=62).contains(base));
    let Some(base) = base else { return refuse(1, msg!("The base must be a whole number from 2 to 62.")) };
    if text.len() > limits::EXPONENT as usize {
        let limit = limits::EXPONENT;
        return Err(limits::exceeded(msg!("A number may have at most {limit} digits.", limit)).into());
    }
    let digit = |character: char| {
        let beyond_lowercase = if base > 36 && character.is_ascii_uppercase() { 26 } else { 0 };
        character.to_digit(36).map(|digit| digit as u8 + beyond_lowercase)
    };
    let digits: Option<Vec<u8>> = text.strip_prefix(['+', '-']).unwrap_or(text).chars().map(digit).collect();
    match digits.filter(|digits| !digits.is_empty()).and_then(|digits| BigUint::from_radix_be(&digits, base as u32)) {
        Some(size) => {
            let sign = if text.starts_with('-') { Sign::Minus } else { Sign::Plus };
            Ok(Value::number(Number::from_big(BigInt::from_biguint(sign, size))))
        }
        None => refuse(0, msg!("{text} is not a whole number in base {base}.", text = Quoted(text), base)),
    }
}

fn sum(call: &Call) -> Outcome {
    let list = &call.arguments[0];
    let Some(items) = list.items() else { return refuse(0, not_a_list(&list.ty())) };
    if !list.is_wholly_known() {
        return call.unknown();
    }
    call.spend(items.len())?;
    let mut total: Option<Number> = None;
    for item in items {
        let item = convert(item, &Type::Number).map_err(|mismatch| CallError::Argument(0, mismatch.message()))?;
        let Some(number) = item.as_number() else { return refuse(0, holds_null()) };
        total = match total.map_or(Some(number.clone()), |total| total.plus(number)) {
            None => return fail(undefined()),
            sum => sum,
        };
    }
    match total {
        Some(total) => Ok(Value::number(total)),
        None => refuse(0, msg!("The list is empty. To get zero for it, write `sum(concat([0], list))`.")),
    }
}
