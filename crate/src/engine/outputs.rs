//! Outputs, and the changes of the root module's.

use super::named_values::declared_marks;
use super::references::Offers;
use super::rules::RuleKind;
use super::walk::{Pass, STEPS_TO_STORE, Walk};
use super::{Site, deprecation};
use crate::base::{Code, Diagnostic};
use crate::config::Output;
use crate::graph::Declaration;
use crate::msg;
use crate::plan::{Action, OutputChange};
use crate::state;
use crate::value::{Marks, Type, Value};

impl Walk<'_> {
    /// Gives the value of one of the root module's, without its marks. `planned` is what a plan knew of it.
    pub fn output(&mut self, site: Site, index: usize, planned: Option<Value>) -> Option<Value> {
        let output = &site.module.module().outputs[index];
        let checks_root = site.module.parent.is_none() && self.pass.checks_references();
        if checks_root && output.ephemeral {
            let detail = msg!(
                "The root module's outputs are stored in the state, so they can't be `ephemeral`. Remove that line."
            );
            return self.diagnostics.ok(Err(Diagnostic::error("Ephemeral output not allowed", detail).at(output.span)));
        }
        let value = self.output_value(site, output, planned)?;
        if let Some(span) = output.deprecated_span.filter(|_| checks_root) {
            let detail = msg!("`deprecated` warns a module's callers, and the root module has none. Remove it.");
            self.diagnostics.push(Diagnostic::error("Root module output deprecated", detail).at(span));
        }
        site.module.store(
            Declaration::Output(index),
            value.clone().marked(declared_marks(output.sensitive, output.ephemeral)),
        );
        if let Some((parent, caller)) = site.module.parent.zip(site.module.place().caller.as_ref()) {
            site.evaluation.modules()[parent].calls[caller.call].value.take();
            return None;
        }
        Some(value.unmarked_deep())
    }

    fn output_value(&mut self, site: Site, output: &Output, planned: Option<Value>) -> Option<Value> {
        let (errors, expr) = (self.diagnostics.errors(), &output.value);
        self.conditions(site, &output.preconditions, RuleKind::Output, Offers::NOTHING);
        if self.diagnostics.errors() > errors {
            return None;
        }
        if planned.is_some() {
            return planned;
        }
        let mut value = site.value(expr, Offers::NOTHING, &mut self.diagnostics);
        if self.pass == Pass::Validate {
            site.check_depends_on(&output.depends_on, &mut self.diagnostics);
        }
        if self.diagnostics.errors() > errors {
            return None;
        }
        if let Some(constraint) = &output.constraint {
            let fitted = constraint.fit(&value).map_err(|mismatch| {
                let detail = msg!("This value does not fit the output's `type`.").then(mismatch.message());
                Diagnostic::error("Invalid output value", detail)
                    .at(expr.span)
                    .with_values(site.evaluator().annotations(expr))
            });
            value = self.diagnostics.ok(fitted)?;
        }
        value = match output.deprecated {
            Some(_) => value.without_marks(Marks::DEPRECATED),
            None => deprecation::consume(site, expr, value, &mut self.diagnostics),
        };
        let is_root = site.module.parent.is_none();
        if is_root {
            value = self.storable(value, expr.span)?;
            let is_real = self.state.heading.as_ref().is_some_and(|heading| heading.is_real());
            if let Some(stored) =
                self.state.outputs.get(&output.name).filter(|_| is_real && super::black_box::feeds(site, expr))
            {
                value = stored.value.clone();
            }
        }
        if is_root || output.constraint.is_some() {
            self.spend(site, value.weight() * STEPS_TO_STORE, expr.span);
        }
        if is_root && !output.sensitive && value.deep_marks().has(Marks::SENSITIVE) {
            let detail = msg!(
                "This output would print a sensitive value. Add `sensitive = true` to keep it hidden, or wrap the part that is safe to show in `nonsensitive(...)`."
            );
            self.diagnostics.push(Diagnostic::error(Code::SensitiveOutput, detail).at(output.span));
        }
        if self.diagnostics.errors() == errors && !output.ephemeral && value.deep_marks().has(Marks::EPHEMERAL) {
            let detail = match is_root {
                true => msg!(
                    "The root module's outputs are stored in the state, so they can't hold an ephemeral value. Leave it out, or blank it with `ephemeralasnull(...)`."
                ),
                false => msg!(
                    "This value is ephemeral. Add `ephemeral = true` to the output, so that callers can't store it."
                ),
            };
            self.diagnostics.push(Diagnostic::error("Ephemeral value not allowed", detail).at(expr.span));
        }
        (self.diagnostics.errors() == errors).then_some(value)
    }
}

/// `stored` is what the state has under the output's name.
pub(super) fn change(output: &Output, stored: Option<&state::Output>, after: Value) -> OutputChange {
    let stored = stored.filter(|stored| !stored.value.is_null());
    let action = match stored {
        None if after.is_null() => Action::NoOp,
        None => Action::Create,
        Some(stored) if stored.sensitive == output.sensitive && after.equals(&stored.value).as_bool() == Some(true) => {
            Action::NoOp
        }
        Some(_) => Action::Update,
    };
    let before = stored.map_or(Value::null(Type::Dynamic), |stored| stored.value.clone());
    let sensitive = output.sensitive || stored.is_some_and(|stored| stored.sensitive);
    OutputChange { name: output.name.clone(), action, before, after, sensitive }
}
