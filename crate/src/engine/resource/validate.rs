//! Validation's pass: each block is checked once, with its instance unknown.

use std::rc::Rc;

use super::Shared;
use crate::address::ResourceAddress;
use crate::base::Diagnostic;
use crate::config::Repetition;
use crate::engine::references::check_steps;
use crate::engine::walk::{Visitor, Walk};
use crate::engine::{Evaluation, Site, actions, imports, provisioning};
use crate::graph::NodeId;
use crate::msg;
use crate::value::{PathStep, Value};

pub(in crate::engine) struct Validator<'a> {
    pub walk: Walk<'a>,
}

impl<'a> Visitor<'a> for Validator<'a> {
    fn walk(&mut self) -> &mut Walk<'a> {
        &mut self.walk
    }

    fn enter(&mut self, evaluation: &mut Evaluation, node: NodeId) -> bool {
        let is_open = !self.walk.failures.hold_up(evaluation, None, node);
        if is_open {
            imports::into_block(evaluation, node, &mut self.walk.diagnostics);
        }
        is_open
    }

    fn block(&mut self, site: Site, shared: &Shared, _: &Rc<ResourceAddress>) -> Option<Value> {
        let block = shared.block;
        let stand_in = self.walk.expand(site, &block.repetition).unwrap_or_default();
        let stand_in = shared.slot(site).instances.get_or_init(|| stand_in);
        site.check_depends_on(&block.depends_on, &mut self.walk.diagnostics);

        let site = Site { each: stand_in.first(), ..site };
        if self.walk.check_written(site, shared)
            && let Some(config) = self.walk.decoded(site, shared)
        {
            self.validate_ignore_changes(shared);
            self.walk.accepted(shared, config, true);
        }
        self.walk.preconditions(site, shared);
        let own =
            if matches!(block.repetition, Repetition::Single) { shared.unknown_object() } else { Value::dynamic() };
        provisioning::validate(Site { self_object: Some(&own), ..site }, block, &mut self.walk.diagnostics);
        actions::check_conditions(site, block, &mut self.walk.diagnostics);
        self.walk.postconditions(site, shared, own.marked(shared.marks()));
        Some(shared.unknown_value())
    }
}

impl Validator<'_> {
    fn validate_ignore_changes(&mut self, shared: &Shared) {
        let schema = &shared.kind.schema().block;
        for ignored in &shared.block.lifecycle.ignore_changes {
            let Some(PathStep::Key(name)) = ignored.path.first() else { continue };
            let is_result = schema.attribute(name).is_some_and(|attribute| attribute.computed && !attribute.optional);
            if self.walk.diagnostics.ok(check_steps(schema, &ignored.steps)).is_some() && is_result {
                let detail = msg!(
                    "Only the provider sets `{name}`, so it never differs from the configuration. Take it out of `ignore_changes`.",
                    name
                );
                self.walk
                    .diagnostics
                    .push(Diagnostic::warning("Redundant ignore_changes element", detail).at(shared.block.span));
            }
        }
    }
}
