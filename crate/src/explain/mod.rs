//! Why a plan is what it is.

pub mod complete;
mod hover;
pub mod label;
mod origins;
mod replay;
mod schema_facts;
pub mod shift;
mod traps;

pub use hover::{Hover, Sample, hover, instance_counts};
pub use origins::{Link, Origin, Quality, cause, origin_of};
pub use replay::{expressions_around, first_value};
pub use schema_facts::schema_facts;
pub use traps::{Trap, TrapKind, traps};
