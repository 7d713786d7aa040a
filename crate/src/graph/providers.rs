//! Which `provider` block serves a resource or a stored object.

use super::{Declaration, Graph, NodeId, PlaceId};
use crate::state::{Object, ProviderAddress};

impl Graph {
    /// The `provider` block that configures `name` in `place`: its own, one passed in, or one inherited.
    pub fn provider(&self, place: PlaceId, name: &str) -> Option<NodeId> {
        let place = &self.places[place];
        let passed = place.call().and_then(|call| call.passed(name));
        let own = place.module.providers.iter().position(|block| *block.name == *name);
        match own.filter(|_| passed.is_none()) {
            Some(index) => Some(place.node(Declaration::Provider(index))),
            None => self.provider(place.caller.as_ref()?.place, passed.map_or(name, |outer| outer)),
        }
    }

    /// The root module's name for the provider that goes by `name` in `place`.
    pub fn provider_name_in_root<'a>(&'a self, place: PlaceId, name: &'a str) -> &'a str {
        let place = &self.places[place];
        let Some((caller, call)) = place.caller.as_ref().zip(place.call()) else { return name };
        self.provider_name_in_root(caller.place, call.passed(name).map_or(name, |outer| outer))
    }

    pub fn serves_a_resource(&self, block: NodeId) -> bool {
        (0..self.nodes.len()).any(|node| self.resource(node).is_some() && self.dependencies[node].contains(&block))
    }

    /// The block that an object was made with, if there was one and it is still there.
    pub fn stored_provider(&self, object: &Object) -> Option<NodeId> {
        let kind = object.provider.source.rsplit('/').next()?;
        let place = self.places.iter().find(|place| place.prefix() == object.provider.module)?;
        let at = place.module.providers.iter().position(|block| {
            place.module.provider_kind(&block.name) == kind && alias_of(&block.name) == object.provider.alias
        })?;
        Some(place.node(Declaration::Provider(at)))
    }

    /// The address of the provider `source`, as `block` configures it if there is one.
    pub fn provider_address(&self, block: Option<NodeId>, source: &str) -> ProviderAddress {
        let mut address = ProviderAddress { source: source.into(), ..ProviderAddress::default() };
        if let Some((place, Declaration::Provider(index))) =
            block.map(|at| (self.place_of(at), self.nodes[at].declaration))
        {
            (address.module, address.alias) = (place.prefix(), alias_of(&place.module.providers[index].name).into());
        }
        address
    }
}

fn alias_of(name: &str) -> &str {
    name.find('.').map_or("", |dot| &name[dot..])
}
