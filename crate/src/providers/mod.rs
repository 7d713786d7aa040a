//! The resource types: exact, catalogued and inferred. Values in and out carry no marks.

mod chance;
mod resource_type;
mod terraform_data;

use std::rc::Rc;

use crate::address::{Mode, Resource};
use crate::base::Diagnostics;
use crate::config::Config;
use crate::state::State;
pub use resource_type::{Context, Problem, Proposal, ResourceType};

/// Every type that one run may need.
pub struct Providers {
    terraform_data: Rc<dyn ResourceType>,
}

impl Providers {
    pub fn new(_config: &Config, _state: &State, _diagnostics: &mut Diagnostics) -> Providers {
        Providers { terraform_data: Rc::new(terraform_data::TerraformData::new()) }
    }

    /// None if the type can't exist, such as `terraform_dta`.
    pub fn resource_type(&self, resource: &Resource) -> Option<Rc<dyn ResourceType>> {
        (resource.mode == Mode::Managed && *resource.kind == *"terraform_data").then(|| self.terraform_data.clone())
    }
}
