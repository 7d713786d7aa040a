//! Functions on maps and objects.

use super::call::{Call, CallError, Outcome, fail, refuse};
use super::expect::{holds_null, lengths_differ, not_a_list, not_a_map};
use super::signature::*;
use crate::base::{Message, Str, closest};
use crate::msg;
use crate::value::{Marks, Quoted, Type, Value};

const GROUPS: Kind = Kind::Map(&STRINGS);
const LOOKUP: &[Parameter] =
    &[any("inputMap").or(UNKNOWN | MARKED), string("key").or(UNKNOWN | MARKED), any("default").or(ANYTHING)];

pub(super) const FUNCTIONS: &[Function] = &[
    function("keys", &[any("inputMap").or(UNKNOWN | MARKED)], Kind::Any, keys).typed(keys_type),
    function("lookup", LOOKUP, Kind::Any, lookup).variadic().typed(lookup_type).maybe_null(),
    function("merge", &[any("maps").or(NULL | UNTYPED | MARKED)], Kind::Any, merge).variadic().typed(merge_type),
    function("transpose", &[of("values", GROUPS)], GROUPS, transpose),
    function("values", &[any("mapping").or(MARKED)], Kind::Any, values).typed(values_type),
    function("zipmap", &[of("keys", STRINGS).or(MARKED), any("values").or(MARKED)], Kind::Any, zipmap)
        .typed(zipmap_type),
];

fn keys_type(arguments: &[Value]) -> Outcome<Type> {
    match arguments[0].ty() {
        Type::Map(_) => Ok(STRINGS.ty()),
        Type::Object(_) => Ok(Type::Dynamic),
        other => refuse(0, not_a_map(&other)),
    }
}

fn keys(call: &Call) -> Outcome {
    let map = &call.arguments[0];
    let name = |key: &Str| Value::normal_string(key.clone());
    let keys = match (map.entries(), map.ty()) {
        (Some(entries), _) => call.sequence(entries.iter().map(|(key, _)| name(key)).collect()),
        (None, Type::Object(attributes)) => {
            call.sequence(attributes.iter().map(|each| name(&each.name)).collect::<Vec<_>>())
        }
        (None, _) => call.unknown(),
    };
    Ok(keys?.marked(map.marks()))
}

fn values_type(arguments: &[Value]) -> Outcome<Type> {
    match arguments[0].ty() {
        Type::Map(element) => Ok(Type::List(element)),
        Type::Object(attributes) => {
            Ok(Type::Tuple(attributes.iter().map(|each| each.ty.clone()).collect::<Vec<_>>().into()))
        }
        other => fail(not_a_map(&other)),
    }
}

fn values(call: &Call) -> Outcome {
    Ok(call.sequence(call.entries(0).iter().map(|(_, value)| value.clone()).collect())?.marked(call.marks()))
}

fn no_such_key(map: &Value, key: &str) -> Message {
    let problem = msg!("There is no key {key}. Give a third argument as a fallback.", key = Quoted(key));
    match closest(key, map.entries().unwrap_or(&[]).iter().take(1000).map(|(name, _)| &**name)) {
        Some(name) => problem.then(msg!("Did you mean `{name}`?", name)),
        None => problem,
    }
}

fn lookup_type(arguments: &[Value]) -> Outcome<Type> {
    if arguments.len() > 3 {
        return fail(msg!("Write `lookup(map, key)` or `lookup(map, key, default)`."));
    }
    let (ty, default) = (arguments[0].ty(), arguments.get(2));
    match (&ty, arguments[1].as_str()) {
        (Type::Object(_), None) => Ok(Type::Dynamic),
        (Type::Object(_), Some(key)) => {
            let found = ty.attribute(key).map(|attribute| attribute.ty.clone()).or_else(|| default.map(Value::ty));
            found.ok_or_else(|| CallError::Argument(0, no_such_key(&arguments[0], key)))
        }
        (Type::Map(element), _) => match default.map(|default| crate::value::convert(default, element)) {
            Some(Err(mismatch)) => {
                refuse(2, msg!("The default must have the type of the map's elements.").then(mismatch.message()))
            }
            _ => Ok((**element).clone()),
        },
        _ => refuse(0, not_a_map(&ty)),
    }
}

fn lookup(call: &Call) -> Outcome {
    let (map, key) = (&call.arguments[0], &call.arguments[1]);
    let found = match key.as_str().filter(|_| map.is_known()).map(|key| map.get(key)) {
        None => call.unknown(),
        Some(Some(value)) => Ok(value.clone()),
        Some(None) if call.arguments.len() > 2 => call.converted(2, &call.result),
        Some(None) => fail(no_such_key(map, call.text(1))),
    };
    Ok(found?.marked(map.marks() | key.marks()))
}

/// Working out an object's type is left to `merge` itself when every argument is known.
fn merge_type(arguments: &[Value]) -> Outcome<Type> {
    let types = arguments.iter().map(Value::ty).collect::<Vec<_>>();
    for ty in &types {
        match ty {
            Type::Dynamic => return Ok(Type::Dynamic),
            Type::Map(_) | Type::Object(_) => {}
            other => return fail(not_a_map(other)),
        }
    }
    if let Some(first) = types.first().filter(|first| types.iter().all(|ty| ty == *first)) {
        return Ok(first.clone());
    }
    if arguments.iter().all(Value::is_known) {
        return Ok(Type::Dynamic);
    }
    let mut attributes = Vec::new();
    for (argument, ty) in arguments.iter().zip(&types).filter(|(argument, _)| !argument.is_null()) {
        match (argument.entries(), ty) {
            (Some(entries), _) => attributes.extend(entries.iter().map(|(key, value)| (key.clone(), value.ty()))),
            (None, Type::Object(own)) => attributes.extend(own.iter().map(|each| (each.name.clone(), each.ty.clone()))),
            (None, _) => return Ok(Type::Dynamic),
        }
    }
    Ok(Type::object(attributes))
}

fn merge(call: &Call) -> Outcome {
    let (mut entries, mut marks) = (Vec::new(), Marks::NONE);
    for argument in call.arguments.iter().filter(|argument| !argument.is_null()) {
        if argument.entries().is_none() && argument.size() != Some(0) {
            return fail(not_a_map(&argument.ty()));
        }
        marks |= argument.marks();
        entries.extend_from_slice(argument.entries().unwrap_or(&[]));
    }
    if entries.is_empty() && matches!(&call.result, Type::Object(attributes) if !attributes.is_empty()) {
        return fail(msg!("Terraform can't merge only null objects. Add `{}` as another argument."));
    }
    Ok(call.mapping(entries)?.marked(marks))
}

fn transpose(call: &Call) -> Outcome {
    if !call.is_wholly_known() {
        return call.unknown();
    }
    call.spend_on_arguments()?;
    let mut pairs = Vec::new();
    for (key, list) in call.entries(0) {
        for item in list.items().ok_or_else(|| msg!("The value of `{key}` must not be null.", key))? {
            pairs.push((item.as_str().ok_or_else(holds_null)?.clone(), Value::normal_string(key.clone())));
        }
    }
    pairs.sort_by(|a, b| a.0.cmp(&b.0));
    let group = |pairs: &[(Str, Value)]| {
        (pairs[0].0.clone(), Value::list(Type::String, pairs.iter().map(|(_, key)| key.clone()).collect()))
    };
    call.mapping(pairs.chunk_by(|a, b| a.0 == b.0).map(group).collect())
}

fn zipped<T>(keys: &[Value], values: Vec<T>) -> Outcome<Vec<(Str, T)>> {
    if keys.len() != values.len() {
        return fail(lengths_differ(keys.len(), values.len()));
    }
    keys.iter()
        .zip(values)
        .map(|(key, value)| Ok((key.as_str().ok_or_else(holds_null)?.clone(), value)))
        .collect::<Result<Vec<_>, _>>()
}

fn zipmap_type(arguments: &[Value]) -> Outcome<Type> {
    match (arguments[1].ty(), arguments[0].items()) {
        (Type::List(element), _) => Ok(Type::Map(element)),
        (Type::Tuple(types), Some(keys)) if arguments[0].is_wholly_known() && !arguments[1].is_known() => {
            Ok(Type::object(zipped(keys, types.to_vec())?))
        }
        (Type::Tuple(_), _) => Ok(Type::Dynamic),
        (other, _) => fail(not_a_list(&other)),
    }
}

fn zipmap(call: &Call) -> Outcome {
    let keys = &call.arguments[0];
    if !keys.is_wholly_known() {
        return Ok(call.unknown()?.marked(call.marks()));
    }
    Ok(call.mapping(zipped(call.items(0), call.items(1).to_vec())?)?.marked(call.marks() | keys.inner_marks()))
}
