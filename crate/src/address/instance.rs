use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::rc::Rc;

use crate::base::Str;
use crate::syntax::quoted_literal;
use crate::value::Value;

/// What tells instances of one block apart. Indexes sort as numbers, names as text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    None,
    Index(usize),
    Name(Str),
}

impl Key {
    pub fn to_value(&self) -> Option<Value> {
        match self {
            Key::None => None,
            Key::Index(index) => Some(Value::number(*index)),
            Key::Name(name) => Some(Value::normal_string(name.clone())),
        }
    }

    /// A string, or a whole number that is not negative.
    pub fn from_value(value: &Value) -> Option<Key> {
        let index = || usize::try_from(value.as_number()?.to_i64()?).ok().map(Key::Index);
        value.as_str().cloned().map(Key::Name).or_else(index)
    }
}

/// With its brackets, and escaped so that it can be pasted into a configuration.
impl Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Key::None => Ok(()),
            Key::Index(index) => write!(out, "[{index}]"),
            Key::Name(name) => write!(out, "[{}]", quoted_literal(name)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Data,
    Managed,
    Ephemeral,
    Action,
}

impl Mode {
    /// What its addresses start with.
    pub fn prefix(self) -> &'static str {
        match self {
            Mode::Data => "data.",
            Mode::Managed => "",
            Mode::Ephemeral => "ephemeral.",
            Mode::Action => "action.",
        }
    }

    /// What its blocks start with.
    pub fn keyword(self) -> &'static str {
        if self == Mode::Managed { "resource" } else { self.prefix().trim_end_matches('.') }
    }
}

/// A `resource`, `data`, `ephemeral` or `action` block, within its module.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Resource {
    pub mode: Mode,
    pub kind: Str,
    pub name: Str,
}

impl Display for Resource {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        [self.mode.prefix(), &self.kind, ".", &self.name].iter().try_for_each(|part| out.write_str(part))
    }
}

/// The names of the calls that lead to a module, whatever their instances. Empty for the root.
pub type ModulePath = Vec<Str>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModuleStep {
    pub name: Str,
    pub key: Key,
}

/// `module.a[0].module.b`; empty for the root.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ModuleInstance(pub Rc<[ModuleStep]>);

impl ModuleInstance {
    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    pub fn child(&self, name: Str, key: Key) -> ModuleInstance {
        ModuleInstance(self.0.iter().cloned().chain([ModuleStep { name, key }]).collect::<Vec<_>>().into())
    }

    pub fn path(&self) -> ModulePath {
        self.0.iter().map(|step| step.name.clone()).collect()
    }

    /// `module.a[0].`, to put before an address inside it.
    pub fn prefix(&self) -> String {
        if self.is_root() { String::new() } else { format!("{self}.") }
    }
}

/// Shallower modules come first.
impl Ord for ModuleInstance {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.len().cmp(&other.0.len()).then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for ModuleInstance {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Display for ModuleInstance {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (at, ModuleStep { name, key }) in self.0.iter().enumerate() {
            write!(out, "{}module.{name}{key}", if at == 0 { "" } else { "." })?;
        }
        Ok(())
    }
}

/// One block in one module instance: all of its instances together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ResourceAddress {
    pub module: ModuleInstance,
    pub resource: Resource,
}

impl ResourceAddress {
    /// Without the modules' keys: how the state names a dependency.
    pub fn declaration(&self) -> String {
        let modules: String = self.module.0.iter().flat_map(|step| ["module.", &step.name, "."]).collect();
        format!("{modules}{}", self.resource)
    }
}

impl Display for ResourceAddress {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.module.is_root() {
            write!(out, "{}.", self.module)?;
        }
        self.resource.fmt(out)
    }
}

/// One object. Sorts as `state list` prints.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InstanceAddress {
    pub block: Rc<ResourceAddress>,
    pub key: Key,
}

impl InstanceAddress {
    pub fn module(&self) -> &ModuleInstance {
        &self.block.module
    }

    pub fn resource(&self) -> &Resource {
        &self.block.resource
    }
}

impl Display for InstanceAddress {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.block.fmt(out)?;
        self.key.fmt(out)
    }
}
