//! Terraform's values: types, exact numbers, unknowns, marks, conversion and unification.

pub mod json;
mod marks;
mod model;
mod number;
mod order;
mod path;
mod quote;
mod types;
mod unknown;

pub use marks::Marks;
pub use model::{Data, Entries, Items, Value};
pub use number::{Decimal, Number, ParseError};
pub use path::{Path, PathStep};
pub use quote::{Quoted, is_printable};
pub use types::{AttributeType, Type};
pub use unknown::{Bound, Unknown};
