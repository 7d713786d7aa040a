//! Expressions and templates, evaluated over a [`Scope`]. What fails is reported, and stands as an unknown value.

mod access;
mod annotate;
mod call;
mod conditional;
mod constraint;
mod evaluator;
mod forms;
mod loops;
mod operators;
mod template;
mod traversal;

pub use access::static_step;
pub use annotate::Cause;
pub use constraint::{Constraint, Defaults};
pub use evaluator::{Evaluator, Scope, Seen, Watcher, constant};
pub use forms::asked_type;
