//! Giving a value another type.

use super::mismatch::Reason;
use super::unify::{check_conversion, element_for, parts, unify, unify_all};
use super::{AttributeType, Data, Mismatch, Number, ParseError, PathStep, Type, Unknown, Value};

/// Keeps marks, but for some on nulls. `any` in `to` takes its type from the value, and absent optional attributes become null.
pub fn convert(value: &Value, to: &Type) -> Result<Value, Mismatch> {
    if *to == Type::Dynamic {
        return Ok(value.clone());
    }
    let from = value.ty();
    if from == *to {
        return Ok(value.clone());
    }
    check_conversion(&from, to)?;
    convert_checked(value, to)
}

fn convert_checked(value: &Value, to: &Type) -> Result<Value, Mismatch> {
    if *to == Type::Dynamic || value.ty() == *to {
        return Ok(value.clone());
    }
    match convert_unmarked(value, to) {
        Ok(converted) => Ok(converted.marked(value.marks())),
        Err(mismatch) if value.marks().is_empty() => Err(mismatch),
        Err(mismatch) => Err(mismatch.redacted()),
    }
}

fn convert_unmarked(value: &Value, to: &Type) -> Result<Value, Mismatch> {
    let convert_at =
        |step: PathStep, part: &Value, to: &Type| convert_checked(part, to).map_err(|why| why.inside(step));
    Ok(match (value.data(), to) {
        (Data::Null(from), _) => Value::null(resolve(from, to)),
        (Data::Unknown(facts), _) => convert_unknown(facts, resolve(&facts.ty, to)),
        (Data::Bool(value), Type::String) => Value::string(if *value { "true" } else { "false" }),
        (Data::Number(number), Type::String) => Value::string(&number.to_string()),
        (Data::String(text), Type::Number) => match Number::parse(text) {
            Ok(number) => Value::number(number),
            Err(ParseError::Malformed) => return Err(Reason::NotANumber(Some(text.clone())).into()),
            Err(ParseError::OutOfRange) => return Err(Reason::NumberOutOfRange.into()),
        },
        (Data::String(text), Type::Bool) => match &**text {
            "true" | "1" => Value::bool(true),
            "false" | "0" => Value::bool(false),
            _ => return Err(Reason::NotABool(Some(text.clone())).into()),
        },
        (Data::Set(_), Type::List(_)) if !value.length().is_known() => Value::unknown(resolve(&value.ty(), to)),
        (_, Type::List(element) | Type::Set(element) | Type::Map(element)) => to_collection(value, to, element)?,
        (Data::Tuple(items), Type::Tuple(types)) => {
            let converted = items.iter().zip(types.iter()).enumerate();
            let converted = converted.map(|(at, (item, ty))| convert_at(PathStep::Index(at), item, ty));
            Value::tuple(converted.collect::<Result<Vec<_>, _>>()?)
        }
        (Data::Map(_) | Data::Object(_), Type::Object(attributes)) => {
            let mut converted = Vec::with_capacity(attributes.len());
            for AttributeType { name, ty, optional } in attributes.iter() {
                let attribute = match value.get(name) {
                    // A map's keys were not known when its type was checked.
                    Some(found) => convert(found, ty).map_err(|why| why.inside(PathStep::Key(name.clone())))?,
                    None if *optional => Value::null(ty.without_optional()),
                    None => return Err(Reason::MissingAttribute(name.clone()).into()),
                };
                converted.push((name.clone(), bare_if_null(attribute)));
            }
            Value::object(converted)
        }
        _ => return Err(Reason::WrongType { found: value.ty(), wanted: to.clone() }.into()),
    })
}

fn to_collection(value: &Value, to: &Type, wanted: &Type) -> Result<Value, Mismatch> {
    let from = value.ty();
    let element = match from.element() {
        Some(own) if *wanted == Type::Dynamic => own.clone(),
        Some(_) => wanted.clone(),
        None => element_for(&from, wanted)?,
    };
    let converted =
        value.children().map(|(step, child)| convert_checked(child, &element).map_err(|why| why.inside(step)));
    let mut children: Vec<Value> = converted.collect::<Result<Vec<_>, _>>()?;
    if !matches!((&from, to), (Type::Tuple(_), Type::List(_)) | (_, Type::Map(_))) {
        children = children.into_iter().map(bare_if_null).collect();
    }
    let element = match element.has_dynamic() && !children.is_empty() {
        true => settle_elements(&mut children, &from, to, &element)?,
        false => element.without_optional(),
    };
    Ok(match to {
        Type::List(_) => Value::list(element, children),
        Type::Set(_) => Value::set(element, children),
        _ => {
            let keys = value.entries().unwrap_or(&[]).iter().map(|(key, _)| key.clone());
            Value::map(element, keys.zip(children).collect())
        }
    })
}

/// Some of Terraform's conversions build a null part anew, which loses its marks.
fn bare_if_null(part: Value) -> Value {
    if part.is_null() { part.unmarked() } else { part }
}

/// Where `any` let each element keep a type of its own, finds the one that they share.
fn settle_elements(children: &mut [Value], from: &Type, to: &Type, element: &Type) -> Result<Type, Mismatch> {
    let mixed = || Mismatch::from(Reason::MixedElements);
    let nested = element.element().is_some() || matches!(element, Type::Object(_));
    if matches!((from, to), (Type::Tuple(_), Type::List(_))) || (nested && matches!(to, Type::Map(_))) {
        let unified = unify(&children.iter().map(Value::ty).collect::<Vec<_>>()).ok_or_else(mixed)?;
        for child in children.iter_mut() {
            *child = convert_checked(child, &unified)?;
        }
    }
    let shared = children.iter().map(Value::ty).find(|ty| *ty != Type::Dynamic).unwrap_or(Type::Dynamic);
    for child in children {
        match child.ty() {
            Type::Dynamic => *child = convert_checked(child, &shared)?,
            ty if ty != shared => return Err(mixed()),
            _ => {}
        }
    }
    Ok(shared)
}

fn convert_unknown(facts: &Unknown, to: Type) -> Value {
    let (min, max) = facts.length_bounds();
    let (min_length, max_length) = match to {
        Type::List(_) | Type::Map(_) => (min, max),
        // Elements may turn out to be equal.
        Type::Set(_) => (min.min(1), max),
        _ => (0, None),
    };
    Value::refined(Unknown { not_null: facts.not_null, min_length, max_length, ..Unknown::of(to) })
}

/// `to`, with each `any` filled in from `from`: the type of a converted null or unknown.
fn resolve(from: &Type, to: &Type) -> Type {
    let element = |wanted: &Type| resolve(&unify_all(&parts(from)).unwrap_or(Type::Dynamic), wanted);
    match (from, to) {
        (_, Type::Dynamic) => from.clone(),
        _ if *from == Type::Dynamic || !to.has_dynamic() => to.without_optional(),
        (_, Type::List(wanted)) => Type::list(element(wanted)),
        (_, Type::Set(wanted)) => Type::set(element(wanted)),
        (_, Type::Map(wanted)) => Type::map(element(wanted)),
        (Type::Tuple(found), Type::Tuple(wanted)) => Type::Tuple(
            found.iter().zip(wanted.iter()).map(|(found, wanted)| resolve(found, wanted)).collect::<Vec<_>>().into(),
        ),
        (_, Type::Object(wanted)) => {
            let found = |name| from.element().or(from.attribute(name).map(|found| &found.ty)).unwrap_or(&Type::Dynamic);
            Type::object(
                wanted.iter().map(|each| (each.name.clone(), resolve(found(&each.name), &each.ty))).collect::<Vec<_>>(),
            )
        }
        _ => to.without_optional(),
    }
}

impl Type {
    /// The type of the values that fit this constraint.
    pub fn without_optional(&self) -> Type {
        match self {
            _ if !self.has_optional() => self.clone(),
            Type::List(element) => Type::list(element.without_optional()),
            Type::Set(element) => Type::set(element.without_optional()),
            Type::Map(element) => Type::map(element.without_optional()),
            Type::Tuple(elements) => {
                Type::Tuple(elements.iter().map(Type::without_optional).collect::<Vec<_>>().into())
            }
            Type::Object(attributes) => {
                Type::object(attributes.iter().map(|each| (each.name.clone(), each.ty.without_optional())).collect())
            }
            _ => self.clone(),
        }
    }

    fn has_optional(&self) -> bool {
        match self {
            Type::Tuple(elements) => elements.iter().any(Type::has_optional),
            Type::Object(attributes) => attributes.iter().any(|each| each.optional || each.ty.has_optional()),
            _ => self.element().is_some_and(Type::has_optional),
        }
    }

    /// Whether this is `pattern`, where `any` in the pattern stands for every type.
    pub fn conforms_to(&self, pattern: &Type) -> bool {
        match (self, pattern) {
            (_, Type::Dynamic) => true,
            (Type::List(own), Type::List(other))
            | (Type::Set(own), Type::Set(other))
            | (Type::Map(own), Type::Map(other)) => own.conforms_to(other),
            (Type::Tuple(own), Type::Tuple(other)) => {
                own.len() == other.len() && own.iter().zip(other.iter()).all(|(own, other)| own.conforms_to(other))
            }
            (Type::Object(own), Type::Object(other)) => {
                let fits = |(own, other): (&AttributeType, &AttributeType)| {
                    own.name == other.name && own.ty.conforms_to(&other.ty)
                };
                own.len() == other.len() && own.iter().zip(other.iter()).all(fits)
            }
            _ => self == pattern,
        }
    }
}
