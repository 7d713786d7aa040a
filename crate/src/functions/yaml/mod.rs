//! `yamldecode` and `yamlencode`.

mod decode;
mod encode;
mod events;

use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[
    function("yamldecode", &[string("src")], Kind::Any, decode::yamldecode).maybe_null(),
    textual("yamlencode", &[any("value").or(NULL | UNTYPED)], encode::yamlencode).maybe_null(),
];
