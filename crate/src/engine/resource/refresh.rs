//! Asking providers what has become of the stored objects.

use super::context;
use super::orphans::is_reached;
use crate::address::Mode;
use crate::base::Diagnostic;
use crate::engine::Evaluation;
use crate::engine::walk::Walk;
use crate::msg;
use crate::plan::Change;
use crate::schema::Fidelity;

impl Walk<'_> {
    /// Drops the objects that the run finds gone, and adds their loss to `drift`.
    pub fn refresh(&mut self, evaluation: &Evaluation, drift: &mut Vec<Change>) {
        let (options, included, files) = (self.options, self.included.as_deref(), &self.files);
        let (mut block, mut kind, diagnostics) = (None, None, &mut self.diagnostics);
        self.state.objects.retain(|address, object| {
            if block.as_ref() != Some(&address.block) {
                (block, kind) = (Some(address.block.clone()), evaluation.providers().resource_type(address.resource()));
            }
            let Some(kind) = kind.as_ref() else { return true };
            let stored_version = object.as_read.as_ref().map_or(0, |as_read| as_read.schema_version);
            if kind.schema().fidelity != Fidelity::Inferred
                && stored_version > kind.schema().version
                && address.resource().mode == Mode::Managed
            {
                let detail = msg!(
                    "`{address}` was stored by a newer version of its provider than the one that the playground knows.",
                    address
                );
                diagnostics.push(Diagnostic::error("Resource instance managed by newer provider version", detail));
            }
            (object.value, object.schema) = (kind.upgrade(object), kind.schema().clone());
            let is_asked = address.resource().mode == Mode::Managed && !options.skip_refresh;
            if is_asked
                && !kind.exists(&object.value.unmarked_deep(), &context(evaluation, address, files))
                && is_reached(evaluation, &options.targets, included, address)
            {
                drift.push(Change { deposed: Vec::new(), ..Change::deletion(address, object, None) });
                return false;
            }
            true
        });
    }
}
