//! Terraform's values: types, exact numbers, unknowns, marks, conversion and unification.

mod compare;
mod convert;
pub mod json;
pub mod json_document;
mod marks;
mod mismatch;
mod model;
mod normal;
mod number;
mod order;
mod path;
mod quote;
mod summary;
mod types;
mod unify;
mod unknown;

pub use compare::{check_size, string_too_long};
pub use convert::convert;
pub use marks::Marks;
pub use mismatch::{Mismatch, Reason};
pub use model::{Data, Entries, Items, Value};
pub use number::{Decimal, Number, ParseError};
pub use path::{Path, PathStep};
pub use quote::{Quoted, is_printable};
pub use types::{AttributeType, Type};
pub use unify::{check_conversion, unify};
pub use unknown::{Bound, Unknown};
