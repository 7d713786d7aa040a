//! What has been applied.

mod file;

pub use file::{TERRAFORM_VERSION, from_file};

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::address::InstanceAddress;
use crate::base::Str;
use crate::schema::Schema;
use crate::value::Value;

#[derive(Clone, Debug, Default)]
pub struct State {
    /// Counts the writes that changed something. Zero means that there is no state file yet.
    pub serial: u64,
    pub objects: BTreeMap<InstanceAddress, Object>,
    /// The root module's outputs. Null ones are not stored.
    pub outputs: BTreeMap<Str, Output>,
}

#[derive(Clone, Debug)]
pub struct Object {
    /// Wholly known. Its sensitive parts are marked.
    pub value: Value,
    pub schema: Rc<Schema>,
    /// The blocks that it depended on when it was applied, such as `module.net.aws_vpc.main`, sorted.
    pub dependencies: Rc<[Str]>,
    pub create_before_destroy: bool,
    pub tainted: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// Without marks.
    pub value: Value,
    pub sensitive: bool,
}
