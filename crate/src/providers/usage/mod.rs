//! What a configuration reads from its resources, so that made-up results have a shape that suits their use.

mod parts;
mod placeholder;
mod survey;
mod trace;

pub use parts::{Usages, Use};
pub use placeholder::{Placeholders, is_placeholder};
pub use survey::survey;

use crate::address::ModulePath;
use crate::config::{Config, Module, ModuleCall};

/// A module at one place in the tree.
pub struct SurveyedModule<'a> {
    pub module: &'a Module,
    pub path: ModulePath,
    /// The index of the calling module, and the call.
    pub caller: Option<(usize, &'a ModuleCall)>,
}

/// Each module after its caller.
pub fn modules(config: &Config) -> Vec<SurveyedModule<'_>> {
    let mut found = vec![SurveyedModule { module: &config.root, path: Vec::new(), caller: None }];
    let mut parent = 0;
    while let Some(&SurveyedModule { module, .. }) = found.get(parent) {
        for call in &module.calls {
            let path = [&found[parent].path[..], std::slice::from_ref(&call.name)].concat();
            found.push(SurveyedModule { module: &call.module, path, caller: Some((parent, call)) });
        }
        parent += 1;
    }
    found
}
