//! Addresses: of declarations, of their instances, and references to them.

mod endpoint;
mod instance;
mod reference;

pub use endpoint::Endpoint;
pub use instance::{InstanceAddress, Key, Mode, ModuleInstance, ModulePath, ModuleStep, Resource, ResourceAddress};
pub use reference::{Reference, Subject, free_traversals, references};
