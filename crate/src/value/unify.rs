//! Questions about types alone: which convert to which, and the one type that several can all become.

use super::mismatch::Reason;
use super::{AttributeType, Mismatch, PathStep, Type};

/// The type to which all of `types` convert, as for the two results of a conditional.
pub fn unify(types: &[Type]) -> Option<Type> {
    unify_all(&types.iter().collect::<Vec<_>>())
}

/// Whether some value of the type `from` converts to `to`.
pub fn check_conversion(from: &Type, to: &Type) -> Result<(), Mismatch> {
    match (from, to) {
        _ if from == to => Ok(()),
        (_, Type::Dynamic) | (Type::Bool | Type::Number, Type::String) => Ok(()),
        (Type::Dynamic, _) | (Type::String, Type::Bool | Type::Number) => Ok(()),
        (Type::List(from) | Type::Set(from), Type::List(to) | Type::Set(to)) | (Type::Map(from), Type::Map(to)) => {
            check_conversion(from, to)
        }
        (Type::Tuple(_), Type::List(element) | Type::Set(element)) | (Type::Object(_), Type::Map(element)) => {
            let element = element_for(from, element)?;
            let step = |at| match from {
                Type::Object(attributes) => PathStep::Key(AttributeType::clone(&attributes[at]).name),
                _ => PathStep::Index(at),
            };
            let mut parts = parts(from).into_iter().enumerate();
            parts.try_for_each(|(at, part)| check_conversion(part, &element).map_err(|why| why.inside(step(at))))
        }
        (Type::Tuple(from), Type::Tuple(to)) if from.len() != to.len() => {
            Err(Reason::WrongLength { found: from.len(), wanted: to.len() }.into())
        }
        (Type::Tuple(from), Type::Tuple(to)) => (0..to.len())
            .try_for_each(|at| check_conversion(&from[at], &to[at]).map_err(|why| why.inside(PathStep::Index(at)))),
        (Type::Object(_), Type::Object(wanted)) => {
            wanted.iter().try_for_each(|wanted| match from.attribute(&wanted.name) {
                Some(found) => check_attribute(&found.ty, wanted),
                None if wanted.optional => Ok(()),
                None => Err(Reason::MissingAttribute(wanted.name.clone()).into()),
            })
        }
        (Type::Map(element), Type::Object(wanted)) => {
            wanted.iter().filter(|wanted| !wanted.optional).try_for_each(|wanted| check_attribute(element, wanted))
        }
        _ => Err(Reason::WrongType { found: from.clone(), wanted: to.clone() }.into()),
    }
}

fn check_attribute(from: &Type, wanted: &AttributeType) -> Result<(), Mismatch> {
    check_conversion(from, &wanted.ty).map_err(|why| why.inside(PathStep::Key(wanted.name.clone())))
}

/// The element type of the collection that a tuple or object becomes, where `wanted` may leave it open.
pub(super) fn element_for(structure: &Type, wanted: &Type) -> Result<Type, Mismatch> {
    if *wanted != Type::Dynamic {
        return Ok(wanted.clone());
    }
    let parts = parts(structure);
    match unify_all(&parts) {
        _ if parts.iter().all(|part| **part == Type::Dynamic) => Ok(Type::Dynamic),
        Some(element) if element != Type::Dynamic || matches!(structure, Type::Object(_)) => Ok(element),
        _ => Err(Reason::MixedElements.into()),
    }
}

/// The types directly inside a type.
pub(super) fn parts(ty: &Type) -> Vec<&Type> {
    match ty {
        Type::Tuple(elements) => elements.iter().collect(),
        Type::Object(attributes) => attributes.iter().map(|attribute| &attribute.ty).collect(),
        _ => ty.element().into_iter().collect(),
    }
}

pub(super) fn unify_all(types: &[&Type]) -> Option<Type> {
    let mut types = types.to_vec();
    types.dedup();
    let typed: Vec<&Type> = types.iter().copied().filter(|ty| **ty != Type::Dynamic).collect();
    let (Some(first), [_, _, ..]) = (typed.first().copied(), &types[..]) else {
        return types.first().copied().cloned();
    };
    let same_kind = |a: &Type, b: &Type| std::mem::discriminant(a) == std::mem::discriminant(b);
    if !first.is_primitive() && typed.iter().all(|ty| same_kind(ty, first)) {
        return if typed.len() < types.len() { Some(Type::Dynamic) } else { unify_one_kind(&types) };
    }
    if typed.len() == types.len()
        && let Some(collection) = unify_with_structures(&types)
    {
        return Some(collection);
    }
    let any = |kind: fn(&&Type) -> bool| types.iter().any(kind);
    if any(|ty| matches!(ty, Type::Object(_))) && any(|ty| matches!(ty, Type::Tuple(_))) {
        return None;
    }
    most_general(types)
}

fn unify_one_kind(types: &[&Type]) -> Option<Type> {
    let same_shape = types.iter().all(|ty| match (types[0], ty) {
        (Type::Tuple(a), Type::Tuple(b)) => a.len() == b.len(),
        (Type::Object(a), Type::Object(b)) => a.iter().map(|each| &each.name).eq(b.iter().map(|each| &each.name)),
        _ => false,
    });
    if same_shape {
        let rows: Vec<Vec<&Type>> = types.iter().map(|ty| parts(ty)).collect();
        let column = |at| unify_all(&rows.iter().map(|row| row[at]).collect::<Vec<_>>());
        let columns: Vec<Type> = (0..rows[0].len()).map(column).collect::<Option<_>>()?;
        let unified = match types[0] {
            Type::Object(names) => Type::object(names.iter().map(|each| each.name.clone()).zip(columns).collect()),
            _ => Type::Tuple(columns.into()),
        };
        if all_convert(types, &unified) {
            return Some(unified);
        }
    }
    as_collection(types)
}

/// Tuples become a list and objects a map.
fn as_collection(types: &[&Type]) -> Option<Type> {
    let element = unify_all(&types.iter().flat_map(|ty| parts(ty)).collect::<Vec<_>>())?;
    let collection = match types.first()? {
        Type::Map(_) | Type::Object(_) => Type::map(element),
        Type::Set(_) => Type::set(element),
        _ => Type::list(element),
    };
    all_convert(types, &collection).then_some(collection)
}

/// Lists with tuples, or maps with objects.
fn unify_with_structures(types: &[&Type]) -> Option<Type> {
    if !types.iter().all(|ty| matches!(ty, Type::List(_) | Type::Tuple(_)))
        && !types.iter().all(|ty| matches!(ty, Type::Map(_) | Type::Object(_)))
    {
        return None;
    }
    let structures: Vec<&Type> = types.iter().copied().filter(|ty| ty.element().is_none()).collect();
    let merged = as_collection(&structures)?;
    let collections: Vec<&Type> = types.iter().map(|ty| if ty.element().is_some() { ty } else { &merged }).collect();
    unify_all(&collections)
}

fn most_general(mut types: Vec<&Type>) -> Option<Type> {
    types.sort_by_key(|a| narrowness(a));
    types.dedup();
    // The type that ruled out one candidate usually rules out the next, so asking it first keeps this linear.
    let mut obstacle = *types.first()?;
    for candidate in &types {
        match [obstacle].iter().chain(&types).find(|ty| check_conversion(ty, candidate).is_err()) {
            Some(ty) => obstacle = ty,
            None => return Some((*candidate).clone()),
        }
    }
    None
}

/// Lower for the types that lose less when others convert to them.
fn narrowness(ty: &Type) -> Vec<u8> {
    let rank = |ty: &Type| match ty {
        Type::String | Type::List(_) | Type::Map(_) => 0,
        Type::Bool | Type::Number | Type::Tuple(_) | Type::Object(_) => 1,
        Type::Set(_) => 2,
        Type::Dynamic => 3,
    };
    std::iter::successors(Some(ty), |ty| ty.element()).map(rank).collect()
}

fn all_convert(types: &[&Type], to: &Type) -> bool {
    types.iter().all(|ty| check_conversion(ty, to).is_ok())
}
