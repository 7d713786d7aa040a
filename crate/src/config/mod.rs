//! The module tree, and where each variable's value came from.

mod assignments;
mod blocks;
mod calls;
mod declarations;
mod elsewhere;
mod load;
mod meta;
mod module;
mod overrides;
mod parsed;
mod providers;
mod reader;
mod resource;
mod settings;
mod source;
mod text;
mod variable;
mod version;

pub use crate::eval::{Constraint, Defaults};
pub use assignments::{Assignment, Assignments, Given, Inputs, RootValues, ValueOption, ValueSource, automatic_files};
pub use declarations::*;
pub use elsewhere::{ADDED_MODULES, BLACK_BOX, BlackBoxes, added_folder};
pub use load::{Root, has_configuration};
pub use module::paths as module_files;
pub use parsed::parsed;
pub use version::{TERRAFORM_VERSION, allows};
