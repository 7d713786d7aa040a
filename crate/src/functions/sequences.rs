//! Functions that cut, join and reorder lists and tuples.

use super::call::{Call, CallError, Outcome, fail, refuse, whole};
use super::expect::{is_ordered, is_sequence, not_a_list};
use super::signature::*;
use crate::msg;
use crate::value::{Marks, Number, Type, Unknown, Value, convert, json, unify};

const LONGEST_RANGE: usize = 1024;

pub(super) const FUNCTIONS: &[Function] = &[
    function("chunklist", &[of("list", LIST).or(MARKED), number("size").or(MARKED)], Kind::List(&LIST), chunklist)
        .typed(|arguments| Ok(Type::list(arguments[0].ty()))),
    function("compact", &[of("list", STRINGS)], STRINGS, compact),
    function("concat", &[any("seqs").or(MARKED)], Kind::Any, concat).variadic().typed(concat_type),
    function("distinct", &[of("list", LIST)], LIST, distinct).typed(same_type),
    function("element", &[any("list").or(MARKED), number("index")], Kind::Any, element)
        .typed(element_type)
        .maybe_null(),
    function("flatten", &[any("list").or(MARKED)], Kind::Any, flatten).typed(|_| Ok(Type::Dynamic)),
    function("range", &[number("params")], Kind::List(&Kind::Number), range).variadic(),
    function("reverse", &[any("list").or(MARKED)], Kind::Any, reverse).typed(reverse_type),
    function("slice", &[any("list").or(MARKED), number("start_index"), number("end_index")], Kind::Any, slice)
        .typed(slice_type),
    function("sort", &[of("list", STRINGS).or(UNKNOWN)], STRINGS, sort),
];

fn chunklist(call: &Call) -> Outcome {
    let Ok(size) = usize::try_from(call.whole(1)?) else { return fail(msg!("The size must not be negative.")) };
    let items = call.items(0);
    call.spend(items.len())?;
    let element = call.arguments[0].ty().element().cloned().unwrap_or(Type::Dynamic);
    let chunks = items.chunks(if size == 0 { usize::MAX } else { size });
    let chunks = chunks.map(|chunk| Value::list(element.clone(), chunk.to_vec()));
    Ok(call.sequence(chunks.collect())?.marked(call.marks()))
}

fn compact(call: &Call) -> Outcome {
    if !call.is_wholly_known() {
        return call.unknown();
    }
    call.spend_on_arguments()?;
    call.sequence(
        call.items(0).iter().filter(|item| item.as_str().is_some_and(|text| !text.is_empty())).cloned().collect(),
    )
}

fn concat_type(arguments: &[Value]) -> Outcome<Type> {
    if arguments.is_empty() {
        return fail(msg!("Give it at least one argument."));
    }
    let types = arguments.iter().map(Value::ty).collect::<Vec<_>>();
    if let Some(common) = types.iter().all(|ty| matches!(ty, Type::List(_))).then(|| unify(&types)).flatten() {
        return Ok(common);
    }
    let mut elements = Vec::new();
    for (position, (argument, ty)) in arguments.iter().zip(&types).enumerate() {
        match (ty, argument.size()) {
            (Type::Tuple(types), _) => elements.extend_from_slice(types),
            (Type::List(element), Some(size)) => elements.resize(elements.len() + size, (**element).clone()),
            (Type::List(_), None) => return Ok(Type::Dynamic),
            _ => return refuse(position, not_a_list(ty)),
        }
    }
    Ok(Type::Tuple(elements.into()))
}

fn concat(call: &Call) -> Outcome {
    let mut items = Vec::new();
    for (position, argument) in call.arguments.iter().enumerate() {
        let argument = match call.result {
            Type::List(_) => {
                convert(argument, &call.result).map_err(|mismatch| CallError::Argument(position, mismatch.message()))?
            }
            _ => argument.clone(),
        };
        items.extend_from_slice(argument.items().unwrap_or(&[]));
    }
    Ok(call.sequence(items)?.marked(call.marks()))
}

fn distinct(call: &Call) -> Outcome {
    if !call.is_wholly_known() {
        return call.unknown();
    }
    call.spend_on_arguments()?;
    let items = call.items(0);
    // Sorting brings equal elements together, the earliest first.
    let mut sorted: Vec<(String, usize)> = items.iter().map(json::encode).zip(0..).collect();
    sorted.sort_by(|a, b| a.0.cmp(&b.0));
    let mut is_first = vec![false; items.len()];
    for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
        for (rank, (_, at)) in alike.iter().enumerate() {
            is_first[*at] = !alike[..rank].iter().any(|(_, earlier)| items[*earlier] == items[*at]);
        }
    }
    call.sequence(items.iter().zip(is_first).filter(|(_, is_first)| *is_first).map(|(item, _)| item.clone()).collect())
}

fn wrapped(index: &Value, length: usize) -> Outcome<usize> {
    let at = whole(index)?.checked_rem_euclid(length as i64);
    Ok(at.ok_or_else(|| msg!("The list is empty, so there is no element to take."))? as usize)
}

fn element_type(arguments: &[Value]) -> Outcome<Type> {
    match arguments[0].ty() {
        Type::List(element) => Ok((*element).clone()),
        Type::Tuple(_) if !arguments[1].is_known() => Ok(Type::Dynamic),
        Type::Tuple(types) => Ok(types[wrapped(&arguments[1], types.len())?].clone()),
        other => fail(not_a_list(&other)),
    }
}

fn element(call: &Call) -> Outcome {
    let items = call.items(0);
    Ok(items[wrapped(&call.arguments[1], items.len())?].clone().marked(call.marks()))
}

fn flatten(call: &Call) -> Outcome {
    /// Whether the number of elements is known.
    fn gather(sequence: &Value, into: &mut Vec<Value>, marks: &mut Marks) -> bool {
        *marks |= sequence.marks();
        if !sequence.is_known() || !sequence.length().is_known() {
            return false;
        }
        let mut complete = true;
        for item in sequence.items().unwrap_or(&[]) {
            let unknown_type = item.as_unknown().map(|facts| &facts.ty);
            if item.items().is_some() || unknown_type.is_some_and(is_sequence) {
                complete &= gather(item, into, marks);
            } else {
                complete &= unknown_type != Some(&Type::Dynamic) || !item.marks().is_empty();
                into.push(item.clone());
            }
        }
        complete
    }
    let list = &call.arguments[0];
    if list.items().is_none() && list.is_wholly_known() {
        return fail(not_a_list(&list.ty()));
    }
    let (mut items, mut marks) = (Vec::new(), Marks::NONE);
    let complete = match list.entries() {
        // Terraform skips its check of the type while any part is unknown.
        Some(entries) => {
            let values = Value::tuple(entries.iter().map(|(_, value)| value.clone()).collect());
            gather(&values.marked(list.marks()), &mut items, &mut marks)
        }
        None => gather(list, &mut items, &mut marks),
    };
    call.spend(list.size().unwrap_or(0))?;
    Ok(if complete { call.sequence(items)? } else { Value::dynamic() }.marked(marks))
}

fn range(call: &Call) -> Outcome {
    let (start, end) = match call.arguments.len() {
        1 => (Number::from(0i64).with_bits(53), call.number(0)),
        2 | 3 => (call.number(0), call.number(1)),
        _ => return fail(msg!("Write `range(limit)`, `range(start, limit)` or `range(start, limit, step)`.")),
    };
    let step = match call.arguments.len() {
        3 => call.number(2),
        _ => Number::from(if end.compare(&start).is_lt() { -1i64 } else { 1 }),
    };
    let ahead = |number: &Number| if step.signum() < 0 { number.compare(&end) } else { end.compare(number) };
    if ahead(&start).is_lt() {
        return refuse(1, msg!("The step leads away from this limit. Change the sign of the step."));
    }
    let mut numbers = Vec::new();
    let mut number = start;
    while ahead(&number).is_gt() && number != end {
        if numbers.len() == LONGEST_RANGE {
            return fail(msg!("`range` gives at most {limit} numbers.", limit = LONGEST_RANGE));
        }
        numbers.push(Value::number(number.clone()));
        number = number.plus(&step).ok_or_else(super::numbers::undefined)?;
    }
    call.sequence(numbers)
}

fn reverse_type(arguments: &[Value]) -> Outcome<Type> {
    match arguments[0].ty() {
        Type::Tuple(types) => Ok(Type::Tuple(types.iter().rev().cloned().collect::<Vec<_>>().into())),
        Type::List(element) | Type::Set(element) => Ok(Type::List(element)),
        other => refuse(0, not_a_list(&other)),
    }
}

fn reverse(call: &Call) -> Outcome {
    Ok(call.sequence(call.items(0).iter().rev().cloned().collect())?.marked(call.marks()))
}

/// Nothing while either end is unknown.
fn slice_range(arguments: &[Value]) -> Outcome<Option<std::ops::Range<usize>>> {
    let list = &arguments[0];
    let length = if let Type::Tuple(types) = list.ty() { Some(types.len()) } else { list.size() };
    let index = |position: usize| -> Outcome<Option<usize>> {
        if !arguments[position].is_known() {
            return Ok(None);
        }
        let index = whole(&arguments[position]).map_err(|message| CallError::Argument(position, message))?;
        match length {
            _ if index < 0 => refuse(position, msg!("It must not be negative.")),
            Some(length) if index > length as i64 => {
                refuse(position, msg!("It must not be more than the length of the list, which is {length}.", length))
            }
            _ => Ok(Some(usize::try_from(index).unwrap_or(usize::MAX))),
        }
    };
    match (index(1)?, index(2)?) {
        (Some(start), Some(end)) if start > end => refuse(1, msg!("The start must not come after the end.")),
        (start, end) => Ok(start.zip(end).map(|(start, end)| start..end)),
    }
}

fn slice_type(arguments: &[Value]) -> Outcome<Type> {
    let ty = arguments[0].ty();
    if !is_ordered(&ty) {
        return refuse(0, not_a_list(&ty));
    }
    Ok(match (slice_range(arguments)?, &ty) {
        (Some(range), Type::Tuple(types)) => Type::Tuple(types[range].to_vec().into()),
        (None, Type::Tuple(_)) => Type::Dynamic,
        _ => ty,
    })
}

fn slice(call: &Call) -> Outcome {
    let range = slice_range(call.arguments)?.unwrap_or_default();
    Ok(call.sequence(call.items(0)[range].to_vec())?.marked(call.marks()))
}

fn sort(call: &Call) -> Outcome {
    if !call.is_wholly_known() {
        let (min_length, max_length) = call.arguments[0].length_bounds();
        return Ok(Value::refined(Unknown { min_length, max_length, ..Unknown::of(call.result.clone()) }));
    }
    let mut items = call.items(0).to_vec();
    if items.iter().any(Value::is_null) {
        return fail(super::expect::holds_null());
    }
    call.spend_on_arguments()?;
    items.sort_by(|a, b| a.as_str().cmp(&b.as_str()));
    call.sequence(items)
}
