//! `terraform import`, and the imports that are left when a plan has visited every block.

use std::rc::Rc;

use super::imports::{undeclared, without_block};
use super::planning::Planner;
use super::resource::context;
use super::walk::{Pass, Visitor, Walk};
use super::{Evaluation, Outcome, PlanOptions, World, targets};
use crate::address::InstanceAddress;
use crate::base::{Diagnostic, Str};
use crate::config::{Config, RootValues};
use crate::msg;
use crate::plan::{Action, Change, Importing, Plan};
use crate::providers::try_known_type;
use crate::state::{Object, ProviderAddress, State};

/// The outcome's plan has the object in its prior state, and changes only outputs.
pub fn import(
    config: &Config,
    values: &RootValues,
    state: &State,
    address: &InstanceAddress,
    id: Str,
    world: World,
) -> Outcome {
    let options = PlanOptions::default();
    let mut planner = Planner::new(Walk::new(Pass::Refresh, values, &options, state.clone(), &config.files));
    let mut evaluation = Evaluation::new(config, state, Pass::Refresh, world, &mut planner.walk.diagnostics);
    planner.imports.insert(address.clone(), id);
    planner.is_import_command = true;
    planner.visit_all(&mut evaluation);
    let Walk { state, mut diagnostics, .. } = planner.walk;
    if !diagnostics.has_errors() && !state.objects.contains_key(address) {
        diagnostics.push(undeclared(address));
    }
    let plan = Plan { prior: state, outputs: planner.outputs, ..Plan::default() };
    Outcome { plan: Some(plan).filter(|_| !diagnostics.has_errors()), diagnostics, evaluation }
}

impl Planner<'_> {
    /// The imports that name no block, and those whose instance the walk did not come across.
    pub(super) fn leftover_imports(&mut self, evaluation: &Evaluation) {
        let options = self.walk.options;
        for (address, id) in without_block(evaluation, options.generates_config, &mut self.walk.diagnostics) {
            if !self.walk.state.objects.contains_key(&address) {
                let generated = self.generate(evaluation, &address, id);
                self.walk.diagnostics.ok(generated);
            }
        }
        let unmet = self.imports.keys().find(|address| targets::covers(&options.targets, address));
        if let Some(address) = unmet.filter(|_| !self.walk.diagnostics.has_errors()) {
            self.walk.diagnostics.push(undeclared(address));
        }
    }

    fn generate(&mut self, evaluation: &Evaluation, address: &InstanceAddress, id: Str) -> Result<(), Diagnostic> {
        let unknown = || {
            Diagnostic::not_simulated(msg!(
                "The playground can't write a block for `{kind}`, since it does not know that type.",
                kind = address.resource().kind
            ))
        };
        let kind = try_known_type(address.resource())?.ok_or_else(unknown)?;
        let schema = kind.schema().clone();
        let found = kind.import(&id, &schema.block.blank(), &context(evaluation, address, &self.walk.files.current));
        let value = schema.block.mark_sensitive(&found.map_err(|problem| problem.diagnostic)?);
        let provider = ProviderAddress { source: schema.provider.clone(), ..ProviderAddress::default() };
        let object = Object::new(value.clone(), schema, Rc::new(provider));
        let importing = Some(Importing { id, generates_config: true });
        self.changes.push(Change {
            action: Action::NoOp,
            after: value,
            importing,
            ..Change::deletion(address, &object, None)
        });
        self.walk.state.objects.insert(address.clone(), object);
        Ok(())
    }
}
