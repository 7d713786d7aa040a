//! What a test puts in place of providers, resources and modules.

use std::rc::Rc;

use super::walk::Walk;
use super::{Evaluation, ModuleValues};
use crate::address::{InstanceAddress, Key, ModuleInstance};
use crate::base::Str;
use crate::config::{Mock, MockProvider, Override};
use crate::graph::Declaration;
use crate::providers::{Mocked, ResourceType, provider_name};
use crate::value::{Type, Value};

#[derive(Clone, Debug, Default)]
pub struct Mocks {
    /// Each under the name that the root module has for it.
    pub providers: Vec<(Str, MockProvider)>,
    /// The first that fits wins.
    pub overrides: Vec<Override>,
}

impl Mocks {
    /// The type of an instance, or the mock of it.
    pub(super) fn around(
        &self,
        real: Rc<dyn ResourceType>,
        evaluation: &Evaluation,
        address: &InstanceAddress,
    ) -> Rc<dyn ResourceType> {
        if self.providers.is_empty() && self.overrides.is_empty() {
            return real;
        }
        let (graph, resource) = (evaluation.graph(), address.resource());
        let declared = graph.declaration_of(&address.block).and_then(|node| {
            Some(graph.provider_name_in_root(graph.nodes[node].place, &graph.resource(node)?.provider))
        });
        let name = declared.unwrap_or(provider_name(&resource.kind));
        let provider = self.providers.iter().find(|(own, _)| **own == *name).map(|(_, provider)| provider);
        let overrides = self.overrides.iter().chain(provider.iter().flat_map(|provider| &provider.overrides));
        let fitting = overrides.filter(|each| names_instance(each, address));
        let overridden = fitting.min_by_key(|each| *each.target.key() == Key::None).map(|each| each.mock.clone());
        let of_type = || {
            let found = provider?.types.iter().find(|(mode, kind, _)| (*mode, kind) == (resource.mode, &resource.kind));
            Some(found.map(|(.., mock)| mock.clone()).unwrap_or_default())
        };
        match overridden.or_else(of_type) {
            Some(mock) => Rc::new(Mocked { real, mock }),
            None => real,
        }
    }

    /// The override of a module instance, or of one that calls it.
    pub(super) fn of_module(&self, module: &ModuleInstance) -> Option<&Mock> {
        let is_around = |each: &&Override| each.target.resource.is_none() && leads_to(&each.target.module, module);
        self.overrides
            .iter()
            .filter(is_around)
            .min_by_key(|each| *each.target.key() == Key::None)
            .map(|each| &each.mock)
    }
}

/// A step without a key stands for every instance.
fn leads_to(pattern: &ModuleInstance, module: &ModuleInstance) -> bool {
    pattern.0.len() <= module.0.len()
        && pattern.0.iter().zip(&*module.0).all(|(a, b)| a.name == b.name && (a.key == Key::None || a.key == b.key))
}

fn names_instance(Override { target, .. }: &Override, address: &InstanceAddress) -> bool {
    let is_named =
        |(resource, key): &(_, Key)| resource == address.resource() && (*key == Key::None || *key == address.key);
    target.resource.as_ref().is_some_and(is_named)
        && target.module.0.len() == address.module().0.len()
        && leads_to(&target.module, address.module())
}

impl Walk<'_> {
    /// Nothing is evaluated in an overridden module, and its outputs are the test's.
    pub(super) fn stands_in_for(&self, module: &ModuleValues, declaration: Declaration) -> bool {
        let Some(mock) = self.options.mocks.of_module(&module.address) else { return false };
        if let Declaration::Output(index) = declaration {
            let given = mock.values.get(&module.module().outputs[index].name);
            module.store(declaration, given.cloned().unwrap_or(Value::null(Type::Dynamic)));
        }
        true
    }
}
