//! The kinds of argument that several families ask for, and how they say so.

use crate::base::Message;
use crate::msg;
use crate::value::Type;

pub(super) fn is_ordered(ty: &Type) -> bool {
    matches!(ty, Type::List(_) | Type::Tuple(_))
}

pub(super) fn is_sequence(ty: &Type) -> bool {
    is_ordered(ty) || matches!(ty, Type::Set(_))
}

pub(super) fn not_a_list(given: &Type) -> Message {
    let problem = msg!("It needs a list, but got a value of type `{given}`.", given = given.brief());
    match given {
        Type::Set(_) => problem.then(msg!("A set has no positions: turn it into a list with `tolist(...)`.")),
        Type::Map(_) | Type::Object(_) => problem.then(msg!("Make a list of it with `keys(...)` or `values(...)`.")),
        _ => problem,
    }
}

pub(super) fn not_a_map(given: &Type) -> Message {
    msg!("It needs a map or an object, but got a value of type `{given}`.", given = given.brief())
}

pub(super) fn holds_null() -> Message {
    msg!("The list holds a null. Leave it out with `[for item in list : item if item != null]`.")
}

pub(super) fn no_common_type() -> Message {
    msg!("The values must all convert to one type, but they don't.")
}

pub(super) fn lengths_differ(first: usize, second: usize) -> Message {
    msg!("The lists must have the same length, but one has {first} and another has {second}.", first, second)
}
