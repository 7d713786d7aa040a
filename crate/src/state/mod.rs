//! What has been applied.

mod file;
mod fit;
mod shown;

pub use file::{FileHeading, ObjectAsRead, from_file};
pub use fit::fitted;
pub use shown::state_text_of;

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::address::{InstanceAddress, Key, Mode, ModuleInstance, ModuleStep, Resource, ResourceAddress};
use crate::base::Str;
use crate::schema::Schema;
use crate::value::Value;

#[derive(Clone, Debug, Default)]
pub struct State {
    /// Counts the writes that changed something. Zero means that there is no state file yet.
    pub serial: u64,
    pub objects: BTreeMap<InstanceAddress, Object>,
    /// Deposed objects whose address has no current one. The next apply destroys them.
    pub stranded: BTreeMap<InstanceAddress, Vec<Deposed>>,
    /// The root module's outputs. Null ones are not stored.
    pub outputs: BTreeMap<Str, Output>,
    /// None unless the state was read from a file.
    pub heading: Option<Rc<FileHeading>>,
}

impl State {
    /// A null output is not stored, but an unknown one is, as null.
    pub fn set_output(&mut self, name: &Str, value: &Value, sensitive: bool) {
        match value.is_null() {
            true => self.outputs.remove(name),
            false => self.outputs.insert(name.clone(), Output { value: value.unknown_as_null(), sensitive }),
        };
    }

    /// Every object, in address order, with its key if it is deposed.
    pub fn with_deposed(&self) -> Vec<(&InstanceAddress, &Object, Option<&Str>)> {
        let beside_current = self.objects.iter().map(|(address, object)| (address, &object.deposed));
        let deposed = beside_current
            .chain(&self.stranded)
            .flat_map(|(address, all)| all.iter().map(move |old| (address, &old.object, Some(&old.key))));
        let mut all: Vec<_> =
            self.objects.iter().map(|(address, object)| (address, object, None)).chain(deposed).collect();
        all.sort_by_key(|(address, ..)| *address);
        all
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
        self.addresses_from(module.clone()).next().is_some_and(|address| address.module() == module)
    }

    /// In it, and in the modules that it calls. Addresses sort by depth first, so each depth is a range of its own.
    pub fn addresses_under<'a>(&'a self, module: &'a ModuleInstance) -> impl Iterator<Item = &'a InstanceAddress> {
        let deepest = self.objects.keys().next_back().map_or(0, |address| address.module().0.len());
        (module.0.len()..=deepest).flat_map(move |depth| {
            let mut first = module.0.to_vec();
            first.resize(depth, ModuleStep { name: "".into(), key: Key::None });
            self.addresses_from(ModuleInstance(first.into())).take_while(move |address| {
                address.module().0.len() == depth && address.module().0.starts_with(&module.0)
            })
        })
    }

    fn addresses_from(&self, module: ModuleInstance) -> impl Iterator<Item = &InstanceAddress> {
        let resource = Resource { mode: Mode::Data, kind: "".into(), name: "".into() };
        let first = InstanceAddress { block: Rc::new(ResourceAddress { module, resource }), key: Key::None };
        self.objects.range(first..).map(|(address, _)| address)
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
    pub provider: Rc<ProviderAddress>,
    /// Objects that this one replaced under `create_before_destroy`, and that no apply has destroyed yet.
    pub deposed: Vec<Deposed>,
    /// Its entry in the file that it was read from, which may hold more than the schema has a place for.
    pub as_read: Option<Rc<ObjectAsRead>>,
    /// The attributes that updates have changed since then.
    pub changed: Rc<[Str]>,
    /// What has happened to it in the made-up cloud, until a refresh finds out.
    pub drift: Option<Drift>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Drift {
    Deleted,
    /// An object with the attributes that have other values.
    Changed(Value),
}

impl Object {
    /// One that nothing depends on yet.
    pub fn new(value: Value, schema: Rc<Schema>, provider: Rc<ProviderAddress>) -> Object {
        Object {
            value,
            schema,
            provider,
            dependencies: Rc::default(),
            create_before_destroy: false,
            tainted: false,
            deposed: Vec::new(),
            as_read: None,
            changed: Rc::default(),
            drift: None,
        }
    }

    /// Whether a real provider made it.
    pub fn is_real(&self) -> bool {
        self.as_read.as_ref().is_some_and(|as_read| as_read.is_real)
    }

    /// The value, with whatever else its entry in the file holds.
    pub fn full_value(&self) -> Value {
        let Some(as_read) = &self.as_read else { return self.value.clone() };
        // In the file, a value of open type is wrapped together with its type.
        let is_wrapped =
            |name: &str| self.schema.block.attribute(name).is_some_and(|each| each.ty.has_dynamic() && !each.open);
        let own = self.value.entries().unwrap_or(&[]).iter();
        let own = own.filter(|(name, _)| {
            self.changed.contains(name) || is_wrapped(name) || as_read.attributes.get(name).is_none()
        });
        Value::object(as_read.attributes.entries().unwrap_or(&[]).iter().chain(own).cloned().collect())
    }

    /// The names in `changed`, once the object has the value `new`.
    pub fn changes_with(&self, new: &Value) -> Rc<[Str]> {
        let entries = new.entries().unwrap_or(&[]).iter().filter(|_| self.as_read.is_some());
        let names = entries.filter(|(name, value)| self.value.get(name) != Some(value) && !self.changed.contains(name));
        self.changed.iter().chain(names.map(|(name, _)| name)).cloned().collect()
    }
}

#[derive(Clone, Debug)]
pub struct Deposed {
    /// Eight hexadecimal digits.
    pub key: Str,
    pub object: Object,
}

/// An object's provider, and where its `provider` block is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProviderAddress {
    /// Such as `module.net.`, or empty for the root.
    pub module: String,
    /// Such as `registry.terraform.io/hashicorp/aws`.
    pub source: Str,
    /// Such as `.paris`, or empty.
    pub alias: String,
}

impl ProviderAddress {
    /// The root's default configuration is there even if no block declares it.
    pub fn needs_a_block(&self) -> bool {
        !(self.module.is_empty() && self.alias.is_empty())
    }
}

impl std::fmt::Display for ProviderAddress {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}provider[\"{}\"]{}", self.module, self.source, self.alias)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// Without marks.
    pub value: Value,
    pub sensitive: bool,
}
