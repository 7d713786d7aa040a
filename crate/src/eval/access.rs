//! Taking one attribute or one element from a value.

use crate::base::{Code, Diagnostic, Message, Span, Str};
use crate::msg;
use crate::syntax::{Expr, ExprKind, Step, StepKind};
use crate::value::{Data, Number, Quoted, Type, Value, convert};

/// One attribute or literal index. Any other step gives an unknown value.
pub fn static_step(value: &Value, step: &Step) -> Result<Value, Diagnostic> {
    match &step.kind {
        StepKind::Attribute(name) => {
            attribute(value, name, step.span).map_err(|error| suggest(error, value, step, None))
        }
        StepKind::Index(Expr { kind: ExprKind::Literal(key), .. }) => {
            index(value, key, step.span).map_err(|error| suggest(error, value, step, Some(key)))
        }
        _ => Ok(Value::dynamic()),
    }
}

pub(super) fn attribute(value: &Value, name: &Str, span: Span) -> Result<Value, Diagnostic> {
    if let Some(found) = value.get(name) {
        return Ok(found.clone().marked(value.marks()));
    }
    let fail = |summary, detail| Err(Diagnostic::error(summary, detail).at(span));
    let unknown = |ty: &Type| Ok(Value::unknown(ty.clone()).marked(value.marks()));
    let detail = match value.data() {
        Data::Null(_) => {
            return fail(
                "Attempt to get attribute from null value",
                msg!(
                    "This value is null, so it has no attribute `{name}`. Test it with `== null` first, or wrap the whole in `try(..., fallback)`.",
                    name
                ),
            );
        }
        Data::Map(_) => return fail("Missing map element", missing_key(&Quoted(name).to_string())),
        Data::Object(_) => no_attribute(name),
        Data::Tuple(items) => not_an_object(name, &Type::list(items.first().map_or(Type::Dynamic, Value::ty))),
        Data::Unknown(facts) => match (&facts.ty, facts.ty.attribute(name)) {
            (Type::Dynamic, _) => return unknown(&Type::Dynamic),
            (Type::Map(element), _) => return unknown(element),
            (_, Some(found)) => return unknown(&found.ty),
            (Type::Object(_), None) => no_attribute(name),
            (ty, None) => not_an_object(name, ty),
        },
        _ => not_an_object(name, &value.ty()),
    };
    Err(Diagnostic::error(Code::UnsupportedAttribute, detail).at(span))
}

fn no_attribute(name: &str) -> Message {
    msg!("This object has no attribute `{name}`.", name)
}

fn missing_key(key: &str) -> Message {
    msg!("There is no element with the key `{key}`. Where one may be absent, use `lookup(map, key, fallback)`.", key)
}

fn not_an_object(name: &str, ty: &Type) -> Message {
    match ty {
        _ if matches!(name, "length" | "size" | "count")
            && ty.element().is_none_or(|each| each.attribute(name).is_none()) =>
        {
            msg!("Only objects and maps have attributes. For a length, call `length(...)`.")
        }
        Type::List(_) | Type::Tuple(_) => msg!(
            "This is a list, which has no attributes. Take `{name}` from one element with `[0].{name}`, or from all with `[*].{name}`.",
            name
        ),
        Type::Set(_) => {
            msg!("This is a set, which has no attributes. Take `{name}` from all its elements with `[*].{name}`.", name)
        }
        _ => msg!("A value of type `{ty}` has no attributes, so it has no `{name}`.", ty = ty.brief(), name),
    }
}

pub(super) fn index(value: &Value, key: &Value, span: Span) -> Result<Value, Diagnostic> {
    if value.is_null() {
        let detail = msg!(
            "This value is null, so it has no elements. Test it with `== null` first, or wrap the whole in `try(..., fallback)`."
        );
        return Err(Diagnostic::error("Attempt to index null value", detail).at(span));
    }
    let found = element(value, key).map_err(|detail| Diagnostic::error(Code::InvalidIndex, detail).at(span))?;
    Ok(found.marked(value.marks()))
}

fn element(value: &Value, key: &Value) -> Result<Value, Message> {
    if key.is_null() {
        return Err(msg!("The key in the brackets is null."));
    }
    if key.as_unknown().is_some_and(|facts| facts.ty == Type::Dynamic) {
        return Ok(Value::dynamic());
    }
    match (value.data(), value.as_unknown().map(|facts| &facts.ty)) {
        (_, Some(Type::Dynamic)) => Ok(Value::dynamic()),
        (Data::List(_) | Data::Tuple(_), _) | (_, Some(Type::List(_) | Type::Tuple(_))) => by_position(value, key),
        (Data::Map(_) | Data::Object(_), _) | (_, Some(Type::Map(_) | Type::Object(_))) => by_name(value, key),
        (Data::Set(_), _) | (_, Some(Type::Set(_))) => Err(msg!(
            "The elements of a set have no positions and no keys. Loop over it with `for`, or make it a list first: `tolist(...)[0]`."
        )),
        _ => Err(msg!("A value of type `{ty}` has no elements to pick from.", ty = value.ty().brief())),
    }
}

fn some_element(collection: &Value) -> Value {
    Value::unknown(collection.ty().element().cloned().unwrap_or(Type::Dynamic))
}

fn by_position(value: &Value, key: &Value) -> Result<Value, Message> {
    let key = convert(key, &Type::Number)
        .map_err(|why| msg!("The elements of a list are picked by position, counting from 0.").then(why.message()))?;
    let Some(number) = key.as_number() else { return Ok(some_element(value)) };
    let at = number.to_i64().and_then(|at| usize::try_from(at).ok());
    let (found, length) = match (value.items(), value.as_unknown().map(|facts| &facts.ty)) {
        (Some(items), _) => (at.and_then(|at| items.get(at)).cloned(), items.len()),
        (_, Some(Type::Tuple(types))) => (at.and_then(|at| types.get(at)).cloned().map(Value::unknown), types.len()),
        _ => return Ok(some_element(value)),
    };
    match found {
        Some(found) => Ok(found.marked(key.marks())),
        None if !(value.marks() | key.marks()).is_empty() => Err(hidden_key()),
        None => Err(no_position(number, length)),
    }
}

fn hidden_key() -> Message {
    msg!("The key in the brackets names no element of this collection.")
}

fn no_position(number: &Number, length: usize) -> Message {
    let position = number.to_general(10);
    match length {
        _ if !number.is_whole() => msg!("A position is a whole number, and {position} is not.", position),
        _ if number.signum() < 0 => {
            msg!("A position can't be negative. For the last element, write `list[length(list) - 1]`.")
        }
        0 => msg!(
            "This list is empty, so it has no element {position}. For a block whose `count` may be 0, write `one(block[*].attribute)`, which gives null then; otherwise test the `length(...)` first.",
            position
        ),
        _ => msg!(
            "This list has no element {position}: positions count from 0, so the last one is {last}.",
            position,
            last = length - 1
        ),
    }
}

fn by_name(value: &Value, key: &Value) -> Result<Value, Message> {
    let name = convert(key, &Type::String)
        .map_err(|why| msg!("The elements of a map or object are picked by a string key.").then(why.message()))?;
    let Some(name) = name.as_str() else { return Ok(some_element(value)) };
    let found = match value.data() {
        Data::Map(_) => value.get(name).map(|found| found.clone().marked(key.marks())),
        // Terraform drops the marks of an object's key.
        Data::Object(_) => value.get(name).cloned(),
        Data::Unknown(facts) if facts.ty.element().is_none() => {
            facts.ty.attribute(name).map(|found| Value::unknown(found.ty.clone()))
        }
        _ => Some(some_element(value)),
    };
    found.ok_or_else(|| match key.data() {
        _ if !key.marks().is_empty() => hidden_key(),
        Data::Number(_) => missing_key(&Quoted(name).to_string())
            .then(msg!("A map has keys, not positions; `values(...)` makes a list of its elements.")),
        _ => missing_key(&Quoted(name).to_string()),
    })
}

/// Where the attribute that a map lacks belongs to its elements, as with the instances of a block that has `for_each`.
pub(super) fn wrong_level(value: &Value, step: &Step, in_splat: bool) -> Option<Message> {
    let StepKind::Attribute(name) = &step.kind else { return None };
    value.entries()?.first()?.1.ty().attribute(name).filter(|_| value.marks().is_empty())?;
    Some(match in_splat {
        true => msg!(
            "It is a map, as a block with `for_each` is, and `[*]` does not go over a map. Write `values(...)[*].{name}`.",
            name
        ),
        false => msg!(
            "It is a map, as a block with `for_each` is, and `{name}` belongs to its elements. Write `[\"KEY\"].{name}` for one, or `values(...)[*].{name}` for all.",
            name
        ),
    })
}

/// Adds the closest name that the value does have, or else the first few.
pub(super) fn suggest(error: Diagnostic, value: &Value, step: &Step, key: Option<&Value>) -> Diagnostic {
    const LISTED: usize = 8;
    let ty = value.as_unknown().map(|facts| &facts.ty);
    let names: Vec<&str> = match (value.entries(), ty) {
        _ if !(value.marks() | key.map(Value::marks).unwrap_or_default()).is_empty() => return error,
        (Some(entries), _) => entries.iter().take(1_000).map(|(name, _)| &**name).collect(),
        (_, Some(Type::Object(attributes))) => attributes.iter().take(1_000).map(|each| &*each.name).collect(),
        _ => return error,
    };
    let typed = if let StepKind::Attribute(name) = &step.kind { Some(name) } else { key.and_then(Value::as_str) };
    if let Some(typed) = typed.filter(|typed| names.iter().any(|name| name.strip_prefix('\u{feff}') == Some(typed))) {
        return error.adding(msg!(
            "It has `{name}` with an invisible byte order mark in front, which some programs put at the start of a CSV file. Save the file as UTF-8 without one.",
            name = typed
        ));
    }
    let Some(name) = typed.and_then(|typed| crate::base::closest(typed, names.iter().copied())) else {
        let more = if names.len() > LISTED { ", ..." } else { "" };
        let listed = names[..names.len().min(LISTED)].join(", ") + more;
        return if names.is_empty() { error } else { error.adding(msg!("It has: `{names}`.", names = listed)) };
    };
    let error = error.adding(msg!("Did you mean `{name}`?", name));
    let quoted = Quoted(name).to_string().replace("${", "$${").replace("%{", "%%{");
    match &step.kind {
        StepKind::Attribute(_) if crate::syntax::is_identifier(name) => {
            error.with_replacement(step.span, &format!(".{name}"))
        }
        StepKind::Index(key) if !matches!(key.kind, ExprKind::Literal(_)) => error,
        _ => error.with_replacement(step.span, &format!("[{quoted}]")),
    }
}
