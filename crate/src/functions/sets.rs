//! Set algebra and products.

use super::call::{Call, CallError, Outcome, fail, refuse};
use super::expect::{no_common_type, not_a_list};
use super::signature::*;
use crate::msg;
use crate::value::{Type, Unknown, Value, json, unify};

const SETS: &[Parameter] = &[of("first_set", SET).or(UNTYPED), of("other_sets", SET).or(UNTYPED)];

pub(super) const FUNCTIONS: &[Function] = &[
    function("setintersection", SETS, SET, |call| filtered(call, true)).variadic().typed(common_set_type),
    function("setproduct", &[any("sets").or(UNKNOWN | MARKED)], Kind::Any, product).variadic().typed(product_type),
    function("setsubtract", &[of("a", SET), of("b", SET)], SET, |call| filtered(call, false)).typed(common_set_type),
    function("setunion", SETS, SET, union).variadic().typed(common_set_type),
];

fn common_set_type(arguments: &[Value]) -> Outcome<Type> {
    let element =
        |set: &Value| set.ty().element().cloned().filter(|element| *element != Type::Dynamic || set.size() != Some(0));
    let elements = arguments.iter().filter_map(element).collect::<Vec<_>>();
    Ok(Type::set(if elements.is_empty() { Type::Dynamic } else { unify(&elements).ok_or_else(no_common_type)? }))
}

fn converted(call: &Call, position: usize) -> Outcome {
    call.spend(call.arguments[position].weight())?;
    call.converted(position, &call.result)
}

/// An untyped null beside a collection unifies to `any`, so conversion may leave the sets' types apart.
fn members(set: &Value, first_type: &mut Option<Type>) -> Outcome<Vec<Value>> {
    if set.ty() != *first_type.get_or_insert_with(|| set.ty()) {
        return fail(no_common_type());
    }
    Ok(set.items().unwrap_or(&[]).to_vec())
}

fn union(call: &Call) -> Outcome {
    let (mut all, mut first_type) = (Vec::new(), None);
    for position in 0..call.arguments.len() {
        let set = converted(call, position)?;
        all.append(&mut members(&set, &mut first_type)?);
    }
    call.sequence(all)
}

/// The members of the first set that are in all the others, or in none.
fn filtered(call: &Call, shared: bool) -> Outcome {
    let (mut kept, mut first_type) = (Vec::new(), None);
    for (position, argument) in call.arguments.iter().enumerate() {
        let set = converted(call, position)?;
        if !argument.is_wholly_known() {
            return call.unknown();
        }
        let members = members(&set, &mut first_type)?;
        if position == 0 {
            kept = members;
            continue;
        }
        let mut others = members.into_iter().map(|member| (json::encode(&member), member)).collect::<Vec<_>>();
        others.sort_by(|a, b| a.0.cmp(&b.0));
        kept.retain(|member| {
            let text = json::encode(member);
            let from = &others[others.partition_point(|(other, _)| *other < text)..];
            from.iter().take_while(|(other, _)| *other == text).any(|(_, other)| other == member) == shared
        });
    }
    call.sequence(kept)
}

fn product_type(arguments: &[Value]) -> Outcome<Type> {
    if arguments.len() < 2 {
        return fail(msg!("Give it at least two arguments."));
    }
    let mut elements = Vec::new();
    for (position, argument) in arguments.iter().enumerate() {
        elements.push(match argument.ty() {
            Type::List(element) | Type::Set(element) => (*element).clone(),
            Type::Tuple(types) if types.is_empty() => Type::Dynamic,
            Type::Tuple(types) => unify(&types).map_or_else(|| refuse(position, no_common_type()), Ok)?,
            other => return refuse(position, not_a_list(&other)),
        });
    }
    let has_set = arguments.iter().any(|argument| matches!(argument.ty(), Type::Set(_)));
    Ok(if has_set { Type::set } else { Type::list }(Type::Tuple(elements.into())))
}

/// Terraform bounds the length only while the numbers stay small.
fn unknown_product(call: &Call) -> Value {
    let most = call.arguments.iter().try_fold(1, |total: usize, argument| {
        let has_bounds = !argument.is_known() || argument.length().is_known();
        Some(total * argument.length_bounds().1.filter(|most| has_bounds && *most <= 1024)?)
            .filter(|total| *total <= 2048)
    });
    let min_length = most.unwrap_or(0).min(1);
    Value::refined(Unknown { min_length, max_length: most, ..Unknown::of(call.result.clone()) })
}

fn product(call: &Call) -> Outcome {
    if call.arguments.iter().any(|argument| !argument.is_known() || !argument.length().is_known()) {
        return Ok(unknown_product(call).marked(call.marks()));
    }
    let total = call.arguments.iter().fold(1usize, |total, each| total.saturating_mul(each.size().unwrap_or(0)));
    let Some(Type::Tuple(types)) = call.result.element().filter(|_| total > 0) else {
        return Ok(call.sequence(Vec::new())?.marked(call.marks()));
    };
    let share = |each: &Value| (total / each.size().unwrap_or(1)).saturating_mul(each.weight());
    call.reserve_items(call.arguments.iter().map(share).fold(total, usize::saturating_add))?;
    let mut rows = vec![Vec::with_capacity(types.len()); total];
    let mut run = total;
    for (position, ty) in types.iter().enumerate() {
        let column = call.converted(position, &Type::list(ty.clone())).map_err(CallError::of_the_call)?;
        let column = column.items().unwrap_or(&[]);
        run /= column.len().max(1);
        for (at, row) in rows.iter_mut().enumerate() {
            row.extend(column.get(at / run % column.len().max(1)).cloned());
        }
    }
    Ok(call.sequence(rows.into_iter().map(Value::tuple).collect())?.marked(call.marks()))
}
