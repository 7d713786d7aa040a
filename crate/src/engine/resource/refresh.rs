//! Asking providers what has become of the stored objects.

use std::cell::RefCell;

use crate::address::Mode;
use crate::base::Files;
use crate::engine::Evaluation;
use crate::plan::Change;
use crate::providers::Context;
use crate::state::State;

/// Drops the objects that are gone, unless `keep_all`, and returns their loss as changes.
pub fn refresh(evaluation: &Evaluation, state: &mut State, files: &RefCell<Files>, keep_all: bool) -> Vec<Change> {
    let mut gone = Vec::new();
    let (mut block, mut kind) = (None, None);
    state.objects.retain(|address, object| {
        if block.as_ref() != Some(&address.block) {
            (block, kind) = (Some(address.block.clone()), evaluation.providers().resource_type(address.resource()));
        }
        let Some(kind) = kind.as_ref().filter(|_| address.resource().mode == Mode::Managed) else { return true };
        let context = Context { address, seed: evaluation.host().seed, files, settings: None };
        match kind.refresh(&object.value.unmarked_deep(), &object.schema, &context) {
            Some(value) => {
                object.value = value.marked_like(&object.value);
                object.schema = kind.schema().clone();
            }
            None if keep_all => {}
            None => {
                gone.push(Change { deposed: Vec::new(), ..Change::deletion(address, object, None) });
                return false;
            }
        }
        true
    });
    gone
}
