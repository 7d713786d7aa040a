//! The console's pass: resources are as the state has them, and nothing is planned.

use std::rc::Rc;

use super::Shared;
use crate::address::ResourceAddress;
use crate::engine::Site;
use crate::engine::site::gather;
use crate::engine::walk::{Visitor, Walk};
use crate::value::Value;

pub(in crate::engine) struct Inspector<'a> {
    pub walk: Walk<'a>,
}

impl<'a> Visitor<'a> for Inspector<'a> {
    fn walk(&mut self) -> &mut Walk<'a> {
        &mut self.walk
    }

    fn block(&mut self, site: Site, shared: &Shared, address: &Rc<ResourceAddress>) -> Option<Value> {
        if let Some(instances) = self.walk.expand(site, &shared.block.repetition) {
            shared.slot(site).instances.get_or_init(|| instances);
        }
        let stored = self.walk.state.instances_of(address);
        let mut stored = stored.map(|(address, object)| (&address.key, object.value.clone())).peekable();
        Some(match stored.peek() {
            Some(_) => gather(&shared.block.repetition, None, &mut stored),
            None => shared.unknown_value(),
        })
    }
}
