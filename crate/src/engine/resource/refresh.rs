//! Asking providers what has become of the stored objects.

use super::context;
use super::orphans::is_reached;
use crate::address::{InstanceAddress, Mode};
use crate::base::Diagnostic;
use crate::engine::Evaluation;
use crate::engine::walk::Walk;
use crate::msg;
use crate::plan::{Action, Change};
use crate::schema::{Fidelity, Schema};
use crate::state::{Drift, Object};
use crate::value::{PathStep, Value, convert};

impl Walk<'_> {
    /// Brings the state up to date, and adds what was found changed or gone to `drift`.
    pub fn refresh(&mut self, evaluation: &Evaluation, drift: &mut Vec<Change>) {
        let (options, included, files) = (self.options, self.included.as_deref(), &self.files.current);
        let (mut block, mut kind, diagnostics) = (None, None, &mut self.diagnostics);
        let stranded = &mut self.state.stranded;
        self.state.objects.retain(|address, object| {
            if block.as_ref() != Some(&address.block) {
                (block, kind) = (Some(address.block.clone()), evaluation.providers().resource_type(address.resource()));
            }
            let Some(kind) = kind.clone().map(|real| options.mocks.around(real, evaluation, address)) else {
                return true;
            };
            diagnostics.ok(check_version(address, object, kind.schema()));
            (object.value, object.schema) = (kind.upgrade(object), kind.schema().clone());
            if address.resource().mode != Mode::Managed || options.skip_refresh {
                return true;
            }
            let is_gone = object.drift == Some(Drift::Deleted)
                || !kind.exists(&object.value.unmarked_deep(), &context(evaluation, address, files));
            if !(is_gone || object.drift.is_some()) || !is_reached(evaluation, &options.targets, included, address) {
                return true;
            }
            let loss = Change { deposed: Vec::new(), ..Change::deletion(address, object, None) };
            let Some(Drift::Changed(attributes)) = object.drift.take() else {
                drift.push(loss);
                if !object.deposed.is_empty() {
                    stranded.insert(address.clone(), std::mem::take(&mut object.deposed));
                }
                return false;
            };
            let value = drifted(&object.value, &attributes);
            if value != object.value {
                drift.push(Change { action: Action::Update, after: value.clone(), ..loss });
                (object.changed, object.value) = (object.changes_with(&value), value);
            }
            true
        });
    }
}

fn check_version(address: &InstanceAddress, object: &Object, schema: &Schema) -> Result<(), Diagnostic> {
    let is_newer = object.as_read.as_ref().is_some_and(|as_read| as_read.schema_version > schema.version);
    if is_newer && schema.fidelity != Fidelity::Inferred && address.resource().mode == Mode::Managed {
        let detail = msg!(
            "`{address}` was stored by a newer version of its provider than the one that the playground knows.",
            address
        );
        return Err(Diagnostic::error("Resource instance managed by newer provider version", detail));
    }
    Ok(())
}

fn drifted(stored: &Value, attributes: &Value) -> Value {
    stored.map_children(&mut |step: PathStep, old| match attributes.step(&step) {
        Some(new) => convert(new, &old.ty()).unwrap_or_else(|_| new.clone()).marked(old.marks()),
        None => old.clone(),
    })
}
