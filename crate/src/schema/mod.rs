//! The shape of a resource type, and decoding a body against it.

mod shape;

pub use shape::{AttributeSchema, BlockSchema, Fidelity, NestedBlock, Nesting, Schema};
