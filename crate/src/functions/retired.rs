//! Functions that old courses still teach. Terraform knows their names, only to refuse every call.

use super::call::fail;
use super::signature::*;
use crate::msg;

const VALUES: &[Parameter] = &[any("values").or(ANYTHING)];

pub(super) const FUNCTIONS: &[Function] = &[
    function("list", VALUES, Kind::Any, |_| {
        fail(msg!("It was removed in Terraform 0.15. Write the items in brackets, as in `[\"a\", \"b\"]`."))
    })
    .variadic(),
    function("map", VALUES, Kind::Any, |_| {
        fail(msg!("It was removed in Terraform 0.15. Write the pairs in braces, as in `{ a = 1, b = 2 }`."))
    })
    .variadic(),
];
