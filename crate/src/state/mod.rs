//! What has been applied.

mod file;

pub use file::from_file;

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::address::{InstanceAddress, Key, Mode, ModuleInstance, Resource, ResourceAddress};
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

impl State {
    /// A null output is not stored, but an unknown one is, as null.
    pub fn set_output(&mut self, name: &Str, value: &Value, sensitive: bool) {
        match value.is_null() {
            true => self.outputs.remove(name),
            false => self.outputs.insert(name.clone(), Output { value: value.unknown_as_null(), sensitive }),
        };
    }

    /// The objects of one block, in key order.
    pub fn instances_of<'a>(
        &'a self,
        block: &'a Rc<ResourceAddress>,
    ) -> impl Iterator<Item = (&'a InstanceAddress, &'a Object)> {
        let first = InstanceAddress { block: block.clone(), key: Key::None };
        self.objects.range(first..).take_while(move |(address, _)| address.block == *block)
    }

    /// Directly in it; the modules that it calls don't count.
    pub fn has_objects_in(&self, module: &ModuleInstance) -> bool {
        let resource = Resource { mode: Mode::Data, kind: "".into(), name: "".into() };
        let first =
            InstanceAddress { block: Rc::new(ResourceAddress { module: module.clone(), resource }), key: Key::None };
        self.objects.range(first..).next().is_some_and(|(address, _)| address.module() == module)
    }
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
    pub provider: Rc<ProviderPlace>,
    /// Objects that this one replaced under `create_before_destroy`, and that no apply has destroyed yet.
    pub deposed: Vec<Deposed>,
}

#[derive(Clone, Debug)]
pub struct Deposed {
    /// Eight hexadecimal digits.
    pub key: Str,
    pub object: Object,
}

/// Where an object's `provider` block is. Both parts are empty for the root's default one, which needs no block.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProviderPlace {
    /// Such as `module.net.`
    pub module: String,
    /// Such as `.paris`
    pub alias: String,
}

impl ProviderPlace {
    pub fn address(&self, source: &str) -> String {
        format!("{}provider[\"{source}\"]{}", self.module, self.alias)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// Without marks.
    pub value: Value,
    pub sensitive: bool,
}
