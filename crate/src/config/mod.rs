//! The module tree, and where each variable's value came from.

mod blocks;
mod calls;
mod declarations;
mod ladder;
mod load;
mod meta;
mod module;
mod overrides;
mod providers;
mod reader;
mod resource;
mod settings;
mod source;
mod variable;
mod version;

pub use crate::eval::{Constraint, Defaults};
pub use declarations::*;
pub use ladder::{Given, Inputs, Ladder, Origin, RootValues, Rung, ValueOption, automatic_files};
pub use load::{Root, has_configuration};
pub use version::TERRAFORM_VERSION;
