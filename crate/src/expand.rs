//! `count` and `for_each` into instance keys, for resources and modules alike.

use crate::address::Key;
use crate::base::{Code, Diagnostic, Message, limits};
use crate::config::Repetition;
use crate::eval::{Cause, Evaluator};
use crate::msg;
use crate::syntax::Expr;
use crate::value::{Marks, Type, Value, convert};

/// What one instance sees as `count.index`, or as `each.key` and `each.value`.
#[derive(Clone, Debug)]
pub struct Each {
    /// None for a block that is not repeated, and while the keys are not known.
    pub key: Key,
    /// Only under `for_each`.
    pub value: Option<Value>,
}

impl Each {
    pub const SINGLE: Each = Each { key: Key::None, value: None };
}

/// The instances that `value`, the result of the block's `count` or `for_each`, asks for, in key order.
/// With `may_be_unknown`, keys that are not known yet give nothing instead of an error.
pub fn expand(
    repetition: &Repetition,
    value: &Value,
    may_be_unknown: bool,
    evaluator: &Evaluator,
) -> Result<Option<Vec<Each>>, Diagnostic> {
    match repetition {
        Repetition::Single => Ok(Some(vec![Each::SINGLE])),
        Repetition::Count(argument) => count(&argument.value, value, may_be_unknown, evaluator),
        Repetition::ForEach(argument) => for_each(&argument.value, value, may_be_unknown, evaluator),
    }
}

pub fn too_many_instances() -> Diagnostic {
    limits::exceeded(msg!(
        "This would make more than {limit} instances. Use a smaller number.",
        limit = limits::INSTANCES
    ))
}

fn count(
    expr: &Expr,
    value: &Value,
    may_be_unknown: bool,
    evaluator: &Evaluator,
) -> Result<Option<Vec<Each>>, Diagnostic> {
    let invalid = |detail: Message| Err(Diagnostic::error(Code::InvalidCount, detail).at(expr.span));
    let Ok(number) = convert(value, &Type::Number) else {
        let advice = match value.ty() {
            Type::Bool => msg!("To switch a block on and off, write `count = CONDITION ? 1 : 0`."),
            ty if ty.is_primitive() => msg!("Write it in digits, such as `count = 3`."),
            _ => msg!("For one instance per item, write `count = length(...)`, or better use `for_each`."),
        };
        let detail = msg!("`count` takes a number, not a value of type `{found}`.", found = value.ty().friendly_name());
        let error = Diagnostic::error("Incorrect value type", detail.then(advice)).at(expr.span);
        return Err(error.with_values(evaluator.annotations(expr)));
    };
    if number.marks().has(Marks::EPHEMERAL) {
        return invalid(msg!("`count` decides what goes into the state, so it can't come from an ephemeral value."));
    }
    if number.is_null() {
        return invalid(msg!("`count` is null here. Write `0` for no instances, or give the value a default."));
    }
    let Some(known) = number.as_number() else {
        return match may_be_unknown {
            true => Ok(None),
            false => invalid(msg!(
                "A plan has to list every instance, but this number depends on a value that is only known after apply. Decide it from variables and locals instead, such as a separate bool, or first create what it depends on with `-target`."
            )),
        };
    };
    match known.to_i64() {
        Some(count) if count > limits::INSTANCES as i64 && may_be_unknown => Ok(None),
        Some(count) if count > limits::INSTANCES as i64 => Err(too_many_instances().at(expr.span)),
        Some(count @ 0..) => {
            Ok(Some((0..count as usize).map(|index| Each { key: Key::Index(index), value: None }).collect()))
        }
        Some(_) => invalid(msg!("`count` can't be negative. To stop at zero, write `max(0, ...)`.")),
        None => invalid(msg!(
            "`count` must be a whole number that fits 64 bits. Round it with `floor(...)` or `ceil(...)`."
        )),
    }
}

fn for_each(
    expr: &Expr,
    value: &Value,
    may_be_unknown: bool,
    evaluator: &Evaluator,
) -> Result<Option<Vec<Each>>, Diagnostic> {
    const ARGUMENT: Code = Code::InvalidForEach;
    const SET: Code = Code::InvalidForEachSet;
    let invalid = |title: Code, cause: Cause, detail: Message| {
        Err(Diagnostic::error(title, detail).at(expr.span).with_values(evaluator.annotations_for(expr, cause)))
    };
    if value.is_sensitive() {
        return invalid(
            ARGUMENT,
            Cause::Sensitive,
            msg!(
                "The keys of `for_each` are printed in every address, so they can't be sensitive. If only the values are secret, loop over `nonsensitive(toset(keys(...)))` and look each value up with `each.key`."
            ),
        );
    }
    if value.marks().has(Marks::EPHEMERAL) {
        return invalid(
            ARGUMENT,
            Cause::Ephemeral,
            msg!("The keys of `for_each` are stored in the state, so they can't come from an ephemeral value."),
        );
    }
    if value.is_null() {
        return invalid(
            ARGUMENT,
            Cause::Other,
            msg!("`for_each` is null here. Write `{}` for no instances, or give the value a default."),
        );
    }
    let ty = value.ty();
    if !matches!(ty, Type::Dynamic | Type::Map(_) | Type::Object(_) | Type::Set(_))
        && (may_be_unknown || value.is_known())
    {
        return invalid(ARGUMENT, Cause::Other, wrong_shape(&ty));
    }
    if !value.is_known() || (matches!(ty, Type::Set(_)) && !value.is_wholly_known()) {
        return match may_be_unknown {
            true => Ok(None),
            false => invalid(
                ARGUMENT,
                Cause::Unknown,
                msg!(
                    "A plan has to name every instance, but these keys depend on a value that is only known after apply. In a set, every member is a key. Use a map whose keys you write yourself and keep the unknown part in its values, or first create what it depends on with `-target`."
                ),
            ),
        };
    }
    if let Some(entries) = value.entries() {
        return Ok(Some(
            entries
                .iter()
                .map(|(key, value)| Each { key: Key::Name(key.clone()), value: Some(value.clone()) })
                .collect(),
        ));
    }
    let members = value.items().unwrap_or(&[]);
    if let Some(element) = ty.element().filter(|element| **element != Type::String && !members.is_empty()) {
        let detail = msg!(
            "The members of the set become keys, so they must be strings, but these are of type `{found}`.",
            found = element.friendly_name()
        );
        return invalid(SET, Cause::Other, detail.then(key_advice(element)));
    }
    let each = |member: &Value| Some(Each { key: Key::Name(member.as_str()?.clone()), value: Some(member.clone()) });
    match members.iter().map(each).collect() {
        Some(instances) => Ok(Some(instances)),
        None => invalid(
            SET,
            Cause::Other,
            msg!("This set holds a null, which can't be a key. Drop nulls with `toset(compact(...))`."),
        ),
    }
}

fn wrong_shape(ty: &Type) -> Message {
    let element = match ty {
        Type::List(element) => element,
        Type::Tuple(elements) => elements.first().unwrap_or(&Type::String),
        _ => {
            return msg!(
                "`for_each` takes a map or a set of strings, not a value of type `{found}`. For a number of identical instances, use `count`.",
                found = ty.friendly_name()
            );
        }
    };
    msg!("`for_each` needs a name for each instance, and a list has only positions.").then(key_advice(element))
}

fn key_advice(element: &Type) -> Message {
    match element {
        Type::String | Type::Dynamic => msg!("Wrap it in `toset(...)`, so that each string is its own key."),
        Type::Number | Type::Bool => msg!("Make a map of it: `{ for item in ... : tostring(item) => item }`."),
        _ => msg!("Pick an attribute that is unique as the key: `{ for item in ... : item.name => item }`."),
    }
}
