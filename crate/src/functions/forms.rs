//! The signatures of the functions that need expressions rather than values. The evaluator carries them out.

use super::call::{Call, Outcome, fail};
use super::signature::*;
use crate::msg;

pub(super) const FUNCTIONS: &[Function] = &[
    function("can", &[any("expression")], Kind::Bool, needs_expressions),
    function("convert", &[any("value").or(ANYTHING), any("type")], Kind::Any, needs_expressions),
    function("templatefile", &[string("path"), any("vars")], Kind::Any, needs_expressions),
    function("templatestring", &[string("template"), any("vars")], Kind::String, needs_expressions),
    function("try", &[any("expressions")], Kind::Any, needs_expressions).variadic(),
];

/// Only the console has it.
pub static TYPE: Function = function("type", &[any("value")], Kind::Any, needs_expressions);

fn needs_expressions(_: &Call) -> Outcome {
    fail(msg!("Write this function's arguments out one by one, without `...`."))
}
