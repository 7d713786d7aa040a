//! Asking providers what has become of the stored objects.

use super::orphans::is_reached;
use crate::address::Mode;
use crate::engine::Evaluation;
use crate::engine::walk::Walk;
use crate::plan::Change;
use crate::providers::Context;

impl Walk<'_> {
    /// Drops the objects that the run finds gone, and adds their loss to `drift`.
    pub fn refresh(&mut self, evaluation: &Evaluation, drift: &mut Vec<Change>) {
        let (options, included, files) = (self.options, self.included.as_deref(), &self.files);
        let (mut block, mut kind) = (None, None);
        self.state.objects.retain(|address, object| {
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
                None if options.skip_refresh || !is_reached(evaluation, &options.targets, included, address) => {}
                None => {
                    drift.push(Change { deposed: Vec::new(), ..Change::deletion(address, object, None) });
                    return false;
                }
            }
            true
        });
    }
}
