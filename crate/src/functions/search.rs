//! Functions that count, find or choose elements.

use unicode_segmentation::UnicodeSegmentation;

use super::call::{Call, CallError, Outcome, fail, refuse};
use super::expect::{is_ordered, lengths_differ, no_common_type, not_a_list};
use super::signature::*;
use crate::msg;
use crate::value::{Bound, Type, Unknown, Value, convert, unify};

const BOOLS: Kind = Kind::List(&Kind::Bool);
const CANDIDATES: &[Parameter] = &[any("vals").or(NULL | UNKNOWN | UNTYPED)];

pub(super) const FUNCTIONS: &[Function] = &[
    function("alltrue", &[of("list", BOOLS)], Kind::Bool, alltrue),
    function("anytrue", &[of("list", BOOLS)], Kind::Bool, anytrue),
    function("coalesce", CANDIDATES, Kind::Any, coalesce).variadic().typed(coalesce_type),
    function("coalescelist", CANDIDATES, Kind::Any, coalescelist).variadic().typed(coalescelist_type),
    function("contains", &[any("list"), any("value")], Kind::Bool, contains),
    function("index", &[any("list"), any("value")], Kind::Number, index),
    function("length", &[any("value").or(UNKNOWN | UNTYPED | MARKED)], Kind::Number, length),
    function("matchkeys", &[of("values", LIST), of("keys", LIST), of("searchset", LIST)], LIST, matchkeys)
        .typed(|arguments| key_type(arguments).map(|_| arguments[0].ty())),
    function("one", &[any("list")], Kind::Any, one).typed(one_type).maybe_null(),
];

fn alltrue(call: &Call) -> Outcome {
    call.spend(call.items(0).len() / 8)?;
    match call.items(0).iter().find(|item| item.as_bool() != Some(true)) {
        Some(item) if !item.is_known() => call.unknown(),
        other => Ok(Value::bool(other.is_none())),
    }
}

fn anytrue(call: &Call) -> Outcome {
    call.spend(call.items(0).len() / 8)?;
    let found = call.items(0).iter().any(|item| item.as_bool() == Some(true));
    if found || call.is_wholly_known() { Ok(Value::bool(found)) } else { call.unknown() }
}

fn coalesce_type(arguments: &[Value]) -> Outcome<Type> {
    if arguments.is_empty() {
        return fail(msg!("Give it at least one argument."));
    }
    Ok(unify(&arguments.iter().map(Value::ty).collect::<Vec<_>>()).ok_or_else(no_common_type)?)
}

fn coalesce(call: &Call) -> Outcome {
    for (position, argument) in call.arguments.iter().enumerate() {
        let candidate = match call.converted(position, &call.result) {
            // Terraform passes over what it can't convert.
            Err(CallError::Argument(..)) => continue,
            converted => converted?,
        };
        if !argument.is_known() {
            return call.unknown();
        }
        if !candidate.is_null() && candidate.as_str().is_none_or(|text| !text.is_empty()) {
            return Ok(candidate);
        }
    }
    fail(msg!("Every argument is null or an empty string. End with a fallback that is neither."))
}

fn coalescelist_type(arguments: &[Value]) -> Outcome<Type> {
    let first = arguments.first().ok_or_else(|| msg!("Give it at least one argument."))?.ty();
    for argument in arguments {
        if !argument.is_known() {
            return Ok(Type::Dynamic);
        }
        if !is_ordered(&argument.ty()) {
            return fail(not_a_list(&argument.ty()));
        }
    }
    Ok(if arguments.iter().all(|argument| argument.ty() == first) { first } else { Type::Dynamic })
}

fn coalescelist(call: &Call) -> Outcome {
    match call.arguments.iter().find(|argument| !argument.is_null() && argument.size() != Some(0)) {
        Some(list) if list.is_known() => Ok(list.clone()),
        Some(_) => call.unknown(),
        None => fail(msg!("Every list is empty. End with a fallback that has an element.")),
    }
}

/// Where `wanted` first stands in `list`, and whether something unknown before that might equal it too.
fn find(call: &Call, list: &Value, wanted: &Value) -> Outcome<(Option<usize>, bool)> {
    if let Some(found) = call.host.memo.find_text(list, wanted, &call.host.budget)? {
        return Ok((found, false));
    }
    let mut doubt = false;
    for (at, item) in list.items().unwrap_or(&[]).iter().enumerate() {
        call.spend(usize::from(at % 16 == 15) + item.weight().min(wanted.weight()) / 4)?;
        match wanted.equals(item).as_bool() {
            Some(true) => return Ok((Some(at), doubt)),
            Some(false) => {}
            None => doubt = true,
        }
    }
    Ok((None, doubt))
}

fn contains(call: &Call) -> Outcome {
    let list = &call.arguments[0];
    if list.items().is_none() {
        let problem = not_a_list(&list.ty());
        let is_text = list.as_str().is_some();
        return fail(if is_text { problem.then(msg!("To search in text, use `strcontains`.")) } else { problem });
    }
    match find(call, list, &call.arguments[1])? {
        (None, true) => call.unknown(),
        (found, _) => Ok(Value::bool(found.is_some())),
    }
}

fn index(call: &Call) -> Outcome {
    let list = &call.arguments[0];
    if !is_ordered(&list.ty()) {
        return fail(not_a_list(&list.ty()));
    }
    match find(call, list, &call.arguments[1])? {
        (_, true) => call.unknown(),
        (Some(at), _) => Ok(Value::number(at)),
        (None, _) => fail(msg!(
            "The value is not in the list. `index` finds the position of a value; to take an element, write `list[0]`."
        )),
    }
}

pub(super) fn characters(text: &str) -> usize {
    if text.is_ascii() && !text.contains('\r') { text.len() } else { text.graphemes(true).count() }
}

fn length(call: &Call) -> Outcome {
    let value = &call.arguments[0];
    let length = match (value.ty(), value.as_unknown()) {
        (Type::Bool | Type::Number, _) => {
            return fail(msg!("Only a string or a collection has a length, not a `{given}`.", given = value.ty()));
        }
        (Type::Dynamic, _) => Value::unknown(Type::Number),
        (Type::String, None) => Value::number(characters(call.text(0))),
        (Type::String, Some(facts)) => {
            let least = Bound { number: facts.prefix.as_deref().map_or(0, characters).into(), inclusive: true };
            Value::refined(Unknown { lower: Some(least), ..Unknown::of(Type::Number) })
        }
        _ => value.length(),
    };
    Ok(length.marked(value.marks()))
}

fn key_type(arguments: &[Value]) -> Outcome<Type> {
    Ok(unify(&[arguments[1].ty(), arguments[2].ty()]).ok_or_else(no_common_type)?)
}

fn matchkeys(call: &Call) -> Outcome {
    let values = call.items(0);
    if values.len() != call.items(1).len() {
        return fail(lengths_differ(values.len(), call.items(1).len()));
    }
    let ty = key_type(call.arguments)?;
    let as_keys = |position: usize| {
        convert(&call.arguments[position], &ty).map_err(|mismatch| CallError::Failed(mismatch.message()))
    };
    let (keys, wanted) = (as_keys(1)?, as_keys(2)?);
    if wanted.size() != Some(0) && !(call.arguments[0].is_wholly_known() && keys.is_wholly_known()) {
        return call.unknown();
    }
    call.spend(values.len())?;
    let mut kept = Vec::new();
    for (key, value) in keys.items().unwrap_or(&[]).iter().zip(values) {
        match find(call, &wanted, key)? {
            // Terraform answers with an empty list here, not with an unknown one.
            (_, true) => return call.sequence(Vec::new()),
            (found, _) => kept.extend(found.map(|_| value.clone())),
        }
    }
    call.sequence(kept)
}

fn more_than_one<T>(count: usize) -> Outcome<T> {
    refuse(0, msg!("It needs at most one element, but there are {count}.", count))
}

fn one_type(arguments: &[Value]) -> Outcome<Type> {
    match arguments[0].ty() {
        Type::List(element) | Type::Set(element) => Ok((*element).clone()),
        Type::Tuple(types) if types.len() > 1 => more_than_one(types.len()),
        Type::Tuple(types) => Ok(types.first().cloned().unwrap_or(Type::Dynamic)),
        other => refuse(0, not_a_list(&other)),
    }
}

fn one(call: &Call) -> Outcome {
    match call.items(0) {
        [] => Ok(Value::null(call.result.clone())),
        [only] => Ok(only.clone()),
        _ if !call.arguments[0].length().is_known() => call.unknown(),
        many => more_than_one(many.len()),
    }
}
