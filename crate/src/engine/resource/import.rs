//! Finding the object that is imported into one instance.

use super::{Instance, InstanceVisitor};
use crate::base::{Diagnostics, Str};
use crate::engine::planning::Planner;
use crate::plan::Importing;
use crate::schema::decode;
use crate::state::Object;
use crate::value::Value;

impl Planner<'_> {
    /// Puts it into the state, and plans from there. The `import` command takes a block that is still empty, so
    /// mistakes in the arguments are left for planning to report.
    pub(super) fn import(&mut self, instance: &Instance, id: Str) -> Option<Value> {
        let (shared, schema) = (instance.shared, instance.kind.schema());
        let config =
            decode(&shared.block.body, &schema.block, &mut instance.site.evaluator(), &mut Diagnostics::default());
        let found = instance.kind.import(&id, &config.unmarked_deep(), &self.walk.context(instance));
        let value =
            schema.block.mark_sensitive(&self.walk.diagnostics.ok(found.map_err(|problem| problem.diagnostic))?);
        let object = Object::new(value, schema.clone(), shared.provider.clone());
        self.walk.state.objects.insert(instance.address.clone(), object.clone());
        let (address, kind, position) = (instance.address.clone(), instance.kind.clone(), self.changes.len());
        let value = self.instance(&Instance { stored: Some(&object), address, kind, ..*instance });
        if let Some(change) = self.changes.get_mut(position) {
            change.importing = Some(Importing { id, generates_config: false });
        }
        value
    }
}
