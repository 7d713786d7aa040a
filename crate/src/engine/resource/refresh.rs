//! Asking providers what has become of the stored objects.

use std::cell::RefCell;
use std::rc::Rc;

use super::deletion;
use crate::address::{Mode, ResourceAddress};
use crate::base::Files;
use crate::engine::Evaluation;
use crate::plan::Change;
use crate::providers::{Context, ResourceType};
use crate::state::State;

/// Drops the objects that are gone, unless `keep_all`, and returns their loss as changes.
pub fn refresh(evaluation: &Evaluation, state: &mut State, files: &RefCell<Files>, keep_all: bool) -> Vec<Change> {
    let mut gone = Vec::new();
    let mut last: Option<(Rc<ResourceAddress>, Option<Rc<dyn ResourceType>>)> = None;
    state.objects.retain(|address, object| {
        last.take_if(|(block, _)| !Rc::ptr_eq(block, &address.block) && block.resource != *address.resource());
        let (_, kind) = last
            .get_or_insert_with(|| (address.block.clone(), evaluation.providers().resource_type(address.resource())));
        let Some(kind) = kind.as_ref().filter(|_| address.resource().mode == Mode::Managed) else { return true };
        let context = Context { address, seed: evaluation.host().seed, files, settings: None };
        match kind.refresh(&object.value.unmarked_deep(), &object.schema, &context) {
            Some(value) => {
                object.value = value.marked_like(&object.value);
                object.schema = kind.schema().clone();
            }
            None if keep_all => {}
            None => {
                gone.push(deletion(address, object, None));
                return false;
            }
        }
        true
    });
    gone
}
