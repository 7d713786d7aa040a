//! The module tree, and where each variable's value came from.

mod declarations;

pub use declarations::*;
