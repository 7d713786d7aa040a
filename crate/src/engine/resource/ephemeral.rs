//! Ephemeral resources, which are opened anew in each pass and never stored.

use super::Instance;
use crate::engine::walk::Walk;
use crate::value::{Marks, Value};

impl Walk<'_> {
    /// One whose arguments are not known yet waits for apply.
    pub(super) fn open(&mut self, instance: &Instance) -> Option<Value> {
        let shared = instance.shared;
        self.preconditions(instance.site, shared)?;
        let config = self.arguments(instance.site, shared)?;
        if !config.is_wholly_known() {
            return Some(shared.unknown_object().marked(Marks::EPHEMERAL));
        }
        let answer = instance.kind.apply(None, &config.unmarked_deep(), &self.context(instance));
        // Terraform passes on the arguments' marks, but not what the schema calls sensitive.
        let value = self.answer(shared, answer)?.marked_like(&config).marked(Marks::EPHEMERAL);
        self.postconditions(instance.site, shared, value)
    }
}
