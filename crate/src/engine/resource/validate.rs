//! A block checked once, with its instance unknown.

use super::Shared;
use crate::base::Diagnostic;
use crate::config::Repetition;
use crate::engine::references::check_steps;
use crate::engine::walk::Walk;
use crate::engine::{Site, actions, provisioning};
use crate::msg;
use crate::value::{PathStep, Value};

impl Walk<'_> {
    pub(super) fn validate_resource(&mut self, site: Site, shared: &Shared) -> Value {
        let block = shared.block;
        let stand_in = self.expand(site, &block.repetition).unwrap_or_default();
        let stand_in = shared.slot(site).instances.get_or_init(|| stand_in);
        site.check_depends_on(&block.depends_on, &mut self.diagnostics);

        let site = Site { each: stand_in.first(), ..site };
        if self.check_written(site, shared)
            && let Some(config) = self.decoded(site, shared)
        {
            self.validate_ignore_changes(shared);
            self.accepted(shared, config, true);
        }
        self.preconditions(site, shared);
        let own =
            if matches!(block.repetition, Repetition::Single) { shared.unknown_object() } else { Value::dynamic() };
        provisioning::validate(Site { self_object: Some(&own), ..site }, block, &mut self.diagnostics);
        actions::check_conditions(site, block, &mut self.diagnostics);
        self.postconditions(site, shared, own.marked(shared.marks()));
        shared.unknown_value()
    }

    fn validate_ignore_changes(&mut self, shared: &Shared) {
        let schema = &shared.kind.schema().block;
        for ignored in &shared.block.lifecycle.ignore_changes {
            let Some(PathStep::Key(name)) = ignored.path.first() else { continue };
            let is_result = schema.attribute(name).is_some_and(|attribute| attribute.computed && !attribute.optional);
            if self.diagnostics.ok(check_steps(schema, &ignored.steps)).is_some() && is_result {
                let detail = msg!(
                    "Only the provider sets `{name}`, so it never differs from the configuration. Take it out of `ignore_changes`.",
                    name
                );
                self.diagnostics
                    .push(Diagnostic::warning("Redundant ignore_changes element", detail).at(shared.block.span));
            }
        }
    }
}
