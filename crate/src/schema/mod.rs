//! The shape of a resource type, and decoding a body against it.

mod blocks;
mod decode;
mod places;
mod shape;
mod structure;

pub use blocks::{Dynamic, Generated, expand_block, kind_of};
pub use decode::decode;
pub use places::{Role, body_expressions, body_references, span_of};
pub use shape::{AttributeSchema, BlockSchema, Fidelity, NestedBlock, Nesting, Schema};
