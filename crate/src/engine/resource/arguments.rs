//! What every pass does around an instance: its arguments, its conditions and its marks.

use super::Shared;
use crate::address::Mode;
use crate::base::Diagnostic;
use crate::engine::references::Offers;
use crate::engine::rules::RuleKind;
use crate::engine::walk::{STEPS_TO_STORE, Walk};
use crate::engine::{Site, deprecation};
use crate::msg;
use crate::providers::Problem;
use crate::schema::{decode, span_of};
use crate::value::{Marks, Path, PathStep, Value};

impl Walk<'_> {
    /// The block's body as an object, sensitive parts marked, once the provider has accepted it.
    pub(super) fn arguments(&mut self, site: Site, shared: &Shared) -> Option<Value> {
        let config = self.decoded(site, shared)?;
        self.accepted(shared, config, true)
    }

    pub(super) fn decoded(&mut self, site: Site, shared: &Shared) -> Option<Value> {
        if !self.check_generated(site, shared) {
            return None;
        }
        let errors = self.diagnostics.errors();
        let config =
            decode(&shared.block.body, &shared.kind.schema().block, &mut site.evaluator(), &mut self.diagnostics);
        (self.diagnostics.errors() == errors && self.spend(site, config.weight() * STEPS_TO_STORE, shared.block.span))
            .then_some(config)
    }

    pub(super) fn accepted(&mut self, shared: &Shared, mut config: Value, asks_provider: bool) -> Option<Value> {
        let errors = self.diagnostics.errors();
        if config.deep_marks().has(Marks::DEPRECATED | Marks::EPHEMERAL) {
            for path in config.marked_paths(Marks::DEPRECATED) {
                self.diagnostics.push(deprecation::warning(shared.span_of(&path), None));
            }
            let is_stored = |path: &&Path| shared.block.address.mode != Mode::Ephemeral && !shared.is_write_only(path);
            for path in config.marked_paths(Marks::EPHEMERAL).iter().filter(is_stored) {
                let detail = msg!(
                    "This argument is stored in the state, so it can't take an ephemeral value. Use a sensitive variable, or a write-only argument if the type has one."
                );
                self.diagnostics
                    .push(Diagnostic::error("Invalid use of ephemeral value", detail).at(shared.span_of(path)));
            }
            config = config.without_marks(Marks::DEPRECATED | Marks::EPHEMERAL);
        }
        if asks_provider {
            for problem in shared.kind.validate(&config.unmarked_deep()) {
                self.diagnostics.push(shared.place(problem));
            }
        }
        if self.diagnostics.errors() == errors { self.storable(config, shared.block.span) } else { None }
    }

    pub(super) fn preconditions(&mut self, site: Site, shared: &Shared) -> Option<()> {
        let offers = Offers::inside(&shared.block.repetition);
        self.conditions(site, &shared.block.lifecycle.preconditions, RuleKind::Precondition, offers).then_some(())
    }

    /// Gives the value back if they hold.
    pub(super) fn postconditions(&mut self, site: Site, shared: &Shared, value: Value) -> Option<Value> {
        let mut offers = Offers::inside(&shared.block.repetition);
        offers.self_block = Some(shared.block);
        let site = Site { self_object: Some(&value), ..site };
        self.conditions(site, &shared.block.lifecycle.postconditions, RuleKind::Postcondition, offers).then_some(value)
    }

    pub(super) fn answer<T>(&mut self, shared: &Shared, answer: Result<T, Problem>) -> Option<T> {
        self.diagnostics.ok(answer.map_err(|problem| shared.place(problem)))
    }
}

impl Shared<'_> {
    /// Providers see no marks, so what they return is marked again: as the arguments were, and as the schema says.
    pub(super) fn mark(&self, value: &Value, config: &Value) -> Value {
        self.kind.schema().block.mark_sensitive(&value.marked_like(config))
    }

    fn span_of(&self, path: &[PathStep]) -> crate::base::Span {
        span_of(&self.block.body, path).unwrap_or(self.block.span)
    }

    fn place(&self, problem: Problem) -> Diagnostic {
        if problem.is_placeless { problem.diagnostic } else { problem.diagnostic.at(self.span_of(&problem.path)) }
    }

    fn is_write_only(&self, path: &[PathStep]) -> bool {
        let mut schema = &self.kind.schema().block;
        for step in path {
            let PathStep::Key(name) = step else { continue };
            match schema.nested(name) {
                Some(nested) => schema = &nested.block,
                None => return schema.attribute(name).is_some_and(|attribute| attribute.write_only),
            }
        }
        false
    }
}
