//! A `moved` block as a pattern over addresses.

use std::rc::Rc;

use crate::address::{Endpoint, InstanceAddress, Key, ModuleInstance, ModuleStep, Resource, ResourceAddress};
use crate::base::{Span, Str};
use crate::graph::{Graph, PlaceId};
use crate::state::State;

pub(super) struct Statement {
    pub span: Span,
    /// The module that holds the block. It counts for every instance of that module.
    pub place: PlaceId,
    pub from: Endpoint,
    pub to: Endpoint,
    /// Neither end has a key, so all instances move and keep theirs.
    pub is_whole: bool,
    pub source: Pattern,
    pub destination: Pattern,
}

/// An endpoint seen from the root. A missing key matches any.
pub(super) struct Pattern {
    pub steps: Vec<(Str, Option<Key>)>,
    pub resource: Option<(Resource, Option<Key>)>,
}

pub(super) fn collect(graph: &Graph) -> Vec<Statement> {
    let blocks = graph
        .places
        .iter()
        .enumerate()
        .flat_map(|(id, place)| place.module.moved.iter().map(move |moved| (id, place, moved)));
    let statement = |(id, place, moved): (PlaceId, &crate::graph::ModuleNode, &crate::config::Moved)| {
        let is_whole = *moved.from.key() == Key::None && *moved.to.key() == Key::None;
        let [source, destination] = [&moved.from, &moved.to].map(|end| Pattern::new(&place.path, end, is_whole));
        Statement {
            span: moved.span,
            place: id,
            from: moved.from.clone(),
            to: moved.to.clone(),
            is_whole,
            source,
            destination,
        }
    };
    blocks.map(statement).collect()
}

fn agree(a: &Option<Key>, b: &Option<Key>) -> bool {
    a.is_none() || b.is_none() || a == b
}

impl Pattern {
    fn new(above: &[Str], end: &Endpoint, is_whole: bool) -> Pattern {
        let own = end.module.0.iter().map(|step| (step.name.clone(), Some(step.key.clone())));
        let mut steps = above.iter().map(|name| (name.clone(), None)).chain(own).collect::<Vec<_>>();
        let resource = end.resource.clone().map(|(resource, key)| (resource, Some(key).filter(|_| !is_whole)));
        if let Some((_, key)) = steps.last_mut().filter(|_| is_whole && resource.is_none()) {
            *key = None;
        }
        Pattern { steps, resource }
    }

    pub fn matches(&self, address: &InstanceAddress) -> bool {
        let steps = &address.module().0;
        let fits = |wanted: &Option<Key>, key: &Key| wanted.as_ref().is_none_or(|wanted| wanted == key);
        let inside = self.steps.len() <= steps.len()
            && self
                .steps
                .iter()
                .zip(steps.iter())
                .all(|((name, key), step)| *name == step.name && fits(key, &step.key));
        inside
            && self.resource.as_ref().is_none_or(|(resource, key)| {
                steps.len() == self.steps.len() && resource == address.resource() && fits(key, &address.key)
            })
    }

    /// Whether it names the block, or one of its instances.
    pub fn names(&self, block: &Rc<ResourceAddress>) -> bool {
        self.resource.as_ref().is_some_and(|(_, key)| {
            self.matches(&InstanceAddress { block: block.clone(), key: key.clone().unwrap_or(Key::None) })
        })
    }

    /// The stored objects that it matches. Only the part of the state that could hold one is searched.
    pub fn find(&self, state: &State) -> Vec<InstanceAddress> {
        let step = |(name, key): &(Str, Option<Key>)| Some(ModuleStep { name: name.clone(), key: key.clone()? });
        let module = ModuleInstance(self.steps.iter().map_while(step).collect());
        match self.resource.clone().filter(|_| module.0.len() == self.steps.len()) {
            Some((resource, Some(key))) => {
                let address = InstanceAddress { block: Rc::new(ResourceAddress { module, resource }), key };
                state.objects.contains_key(&address).then_some(address).into_iter().collect()
            }
            Some((resource, None)) => {
                let block = Rc::new(ResourceAddress { module, resource });
                state.instances_of(&block).map(|(address, _)| address.clone()).collect()
            }
            None => state.addresses_under(&module).filter(|address| self.matches(address)).cloned().collect(),
        }
    }

    fn shares_modules(&self, outer: &Pattern) -> bool {
        outer.steps.len() <= self.steps.len()
            && outer.steps.iter().zip(&self.steps).all(|(a, b)| a.0 == b.0 && agree(&a.1, &b.1))
    }

    /// Whether both can name the same thing, or an instance and its block.
    fn meets(&self, other: &Pattern) -> bool {
        let same_resource = match (&self.resource, &other.resource) {
            (Some(a), Some(b)) => a.0 == b.0 && agree(&a.1, &b.1),
            (a, b) => a.is_none() && b.is_none(),
        };
        same_resource && self.steps.len() == other.steps.len() && self.shares_modules(other)
    }

    fn is_inside(&self, outer: &Pattern) -> bool {
        outer.resource.is_none()
            && (self.resource.is_some() || self.steps.len() > outer.steps.len())
            && self.shares_modules(outer)
    }
}

impl Statement {
    /// Where an object that `source` matches goes.
    pub fn redirect(&self, address: &InstanceAddress) -> InstanceAddress {
        let steps = &address.module().0;
        let depth = self.source.steps.len();
        let mut moved = [&steps[..depth - self.from.module.0.len()], &self.to.module.0].concat();
        if let Some(last) = moved.last_mut().filter(|_| self.is_whole && self.to.resource.is_none()) {
            last.key = steps[depth - 1].key.clone();
        }
        moved.extend_from_slice(&steps[depth..]);
        let (resource, key) = match &self.to.resource {
            Some((resource, key)) if !self.is_whole => (resource, key),
            Some((resource, _)) => (resource, &address.key),
            None => (address.resource(), &address.key),
        };
        InstanceAddress {
            block: Rc::new(ResourceAddress { module: ModuleInstance(moved.into()), resource: resource.clone() }),
            key: key.clone(),
        }
    }

    /// Whether `earlier` must take effect first: it brings objects to where this one looks for them, or this one
    /// carries away the module or the block that `earlier` works in.
    pub fn follows(&self, earlier: &Statement) -> bool {
        let lands_in = |pattern: &Pattern| pattern.is_inside(&earlier.destination);
        let carries = |pattern: &Pattern| pattern.is_inside(&self.source) && !pattern.is_inside(&self.destination);
        self.source.meets(&earlier.destination)
            || (self.is_whole && !earlier.is_whole && self.source.meets(&earlier.source))
            || (!self.is_whole
                && earlier.is_whole
                && self.from.resource.is_some()
                && self.destination.meets(&earlier.destination))
            || lands_in(&self.source)
            || (lands_in(&self.destination) && !self.source.is_inside(&earlier.source))
            || carries(&earlier.source)
            || carries(&earlier.destination)
    }
}
