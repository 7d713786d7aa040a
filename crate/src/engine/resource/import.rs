//! Finding the object that is imported into one instance.

use super::Instance;
use crate::base::{Diagnostics, Str};
use crate::engine::walk::Walk;
use crate::schema::decode;
use crate::state::Object;

impl Walk<'_> {
    /// Puts it into the state that the plan starts from. The `import` command takes a block that is still empty, so
    /// mistakes in the arguments are left for planning to report.
    pub(super) fn import(&mut self, instance: &Instance, id: &Str) -> Option<Object> {
        let (shared, schema) = (instance.shared, instance.kind.schema());
        let config =
            decode(&shared.block.body, &schema.block, &mut instance.site.evaluator(), &mut Diagnostics::default());
        let found = instance.kind.import(id, &config.unmarked_deep(), &self.context(instance));
        let value = schema.block.mark_sensitive(&self.diagnostics.ok(found.map_err(|problem| problem.diagnostic))?);
        let object = Object::new(value, schema.clone(), shared.provider.clone());
        self.state.objects.insert(instance.address.clone(), object.clone());
        Some(object)
    }
}
