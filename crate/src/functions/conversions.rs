//! Functions that change a value's type or its marks.

use super::call::{Call, CallError, Outcome};
use super::signature::*;
use crate::value::{Marks, Value, check_conversion};

const VALUE: &[Parameter] = &[any("value").or(ANYTHING)];

pub(super) const FUNCTIONS: &[Function] = &[
    function("ephemeralasnull", VALUE, Kind::Any, ephemeralasnull).maybe_null(),
    function("issensitive", VALUE, Kind::Bool, issensitive).maybe_null(),
    function("nonsensitive", VALUE, Kind::Any, nonsensitive).maybe_null(),
    function("sensitive", VALUE, Kind::Any, |call| Ok(call.arguments[0].clone().marked(Marks::SENSITIVE))).maybe_null(),
    conversion("tobool", Kind::Bool),
    conversion("tolist", LIST),
    conversion("tomap", Kind::Map(&Kind::Any)),
    conversion("tonumber", Kind::Number),
    conversion("toset", SET),
    conversion("tostring", Kind::String),
];

const fn conversion(name: &'static str, to: Kind) -> Function {
    function(name, VALUE, to, converted).maybe_null()
}

fn converted(call: &Call) -> Outcome {
    let value = &call.arguments[0];
    check_conversion(&value.ty(), &call.result).map_err(|mismatch| CallError::Argument(0, mismatch.message()))?;
    if value.is_known() { call.converted(0, &call.result) } else { Ok(call.unknown()?.marked(value.marks())) }
}

fn issensitive(call: &Call) -> Outcome {
    let value = &call.arguments[0];
    if value.is_sensitive() || value.is_known() { Ok(Value::bool(value.is_sensitive())) } else { call.unknown() }
}

fn nonsensitive(call: &Call) -> Outcome {
    let value = &call.arguments[0];
    Ok(value.unmarked().marked(value.marks().without(Marks::SENSITIVE)))
}

fn ephemeralasnull(call: &Call) -> Outcome {
    fn cleared(value: &Value) -> Value {
        if value.marks().has(Marks::EPHEMERAL) {
            let blank = if value.is_known() { Value::null(value.ty()) } else { Value::unknown(value.ty()) };
            return blank.marked(value.marks().without(Marks::EPHEMERAL));
        }
        match value.inner_marks().has(Marks::EPHEMERAL) {
            true => value.map_children(&mut |_, child| cleared(child)),
            false => value.clone(),
        }
    }
    call.spend_on_arguments()?;
    Ok(cleared(&call.arguments[0]))
}
