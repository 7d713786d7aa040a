//! Variables, locals and provider settings.

use super::references::Offers;
use super::site::declared_type;
use super::walk::{Pass, Walk};
use super::{Site, deprecation};
use crate::address::{Subject, references};
use crate::base::{Diagnostic, Message, Span};
use crate::config::{ProviderBlock, Variable};
use crate::graph::Declaration;
use crate::msg;
use crate::providers::settings_schema;
use crate::schema::{body_references, decode};
use crate::value::{Marks, Value};

/// Converting an element takes about as long as evaluating this many expressions.
const STEPS_TO_CONVERT: usize = 8;

pub(super) fn declared_marks(sensitive: bool, ephemeral: bool) -> Marks {
    (if sensitive { Marks::SENSITIVE } else { Marks::NONE }) | if ephemeral { Marks::EPHEMERAL } else { Marks::NONE }
}

impl Walk<'_> {
    pub fn variable(&mut self, site: Site, index: usize) {
        let variable = &site.module.module().variables[index];
        let errors = self.diagnostics.errors();
        let (given, at) = self.given(site, variable);
        if self.diagnostics.errors() > errors {
            return;
        }
        if let Some(given) = &given {
            site.module.slot(Declaration::Variable(index)).passed.get_or_init(|| given.clone());
        }
        let is_open = site.module.parent.is_none()
            && given.is_none()
            && (self.pass == Pass::Validate || (self.pass == Pass::Inspect && variable.default.is_none()));
        let any_value = || Value::unknown(declared_type(variable.constraint.as_ref()));
        let received = match is_open {
            true => Ok(any_value()),
            false => variable.receive(given.as_ref(), at, &format!("var.{}", variable.name)),
        };
        let Some(value) = self.diagnostics.ok(received) else { return };
        // Handing on a value of the right type copies nothing.
        let is_rebuilt = variable
            .constraint
            .as_ref()
            .zip(given.as_ref())
            .is_some_and(|(constraint, given)| constraint.ty != given.ty());
        if is_rebuilt && !self.spend(site, value.weight() * STEPS_TO_CONVERT, at.unwrap_or(variable.span)) {
            return;
        }
        // Validation checks a module for any value of a variable's type, whatever its caller passes.
        let marks = declared_marks(variable.sensitive, variable.ephemeral);
        let seen = if self.pass == Pass::Validate { any_value() } else { value.clone() };
        site.module.store(Declaration::Variable(index), seen.marked(marks));

        if let Some(reason) = variable.deprecated.as_ref().filter(|_| given.is_some_and(|given| !given.is_null())) {
            let span =
                at.filter(|_| site.module.parent.is_some()).or(variable.deprecated_span).unwrap_or(variable.span);
            self.diagnostics
                .push(Diagnostic::warning("Deprecated variable got a value", Message::verbatim(reason)).at(span));
        }
        // While validating a child module, Terraform runs a variable's own rules before `sensitive` takes effect.
        let is_bare = self.pass == Pass::Validate && site.module.parent.is_some();
        let value = value.marked(declared_marks(variable.sensitive && !is_bare, variable.ephemeral));
        let site = Site { validated: Some((&variable.name, &value)), ..site };
        for rule in &variable.validations {
            self.validation(site, rule, at.unwrap_or(variable.span));
        }
    }

    /// What the caller or the command line gave, and where.
    fn given(&mut self, site: Site, variable: &Variable) -> (Option<Value>, Option<Span>) {
        let (Some(outside), Some(call)) = (site.evaluation.call_site(site.module), site.module.place().call()) else {
            let given = self.values.get(&variable.name);
            return (given.map(|given| given.value.clone()), given.and_then(|given| given.span));
        };
        let Some(argument) = call.argument(&variable.name) else { return (None, None) };
        let expr = &argument.value;
        // Validation lets any call's arguments use `count` and `each`, so the first real instance finds a stray one.
        let is_first = std::ptr::eq(site.module, &site.evaluation.modules_in(site.module.place)[0]);
        let offers = Offers::inside(&call.repetition);
        if is_first
            && self.pass != Pass::Validate
            && !outside.check(&references(expr, &[]), offers, &mut self.diagnostics)
        {
            return (None, None);
        }
        let value = outside.value(expr, outside.offers(), &mut self.diagnostics);
        if !variable.ephemeral && value.deep_marks().has(Marks::EPHEMERAL) {
            let detail = msg!(
                "This value is ephemeral, and the module could store it. Add `ephemeral = true` to its `variable \"{name}\"`.",
                name = variable.name
            );
            self.diagnostics.push(Diagnostic::error("Ephemeral value not allowed", detail).at(expr.span));
        }
        (Some(deprecation::pass_on(outside, expr, value, &mut self.diagnostics)), Some(expr.span))
    }

    pub fn local(&mut self, site: Site, index: usize) {
        let local = &site.module.module().locals[index];
        let errors = self.diagnostics.errors();
        if self.pass.checks_references() {
            let own = Subject::Local(local.name.text.clone());
            for reference in references(&local.value, &[]).iter().flatten().filter(|found| found.subject == own) {
                let detail = msg!(
                    "`{own}` can't be built from a part of itself. Give that part a local of its own, and read it in both places.",
                    own
                );
                self.diagnostics.push(Diagnostic::error("Self-referencing local value", detail).at(reference.span));
            }
            if self.diagnostics.errors() > errors {
                return;
            }
        }
        let value = site.value(&local.value, Offers::NOTHING, &mut self.diagnostics);
        let value = deprecation::pass_on(site, &local.value, value, &mut self.diagnostics);
        if self.diagnostics.errors() == errors {
            site.module.store(Declaration::Local(index), value);
        }
    }

    pub fn provider(&mut self, site: Site, index: usize) {
        let (module, graph) = (site.module.module(), site.evaluation.graph());
        // Terraform never looks at the settings of a provider that nothing uses.
        if !graph.serves_a_resource(site.module.place().node(Declaration::Provider(index))) {
            return;
        }
        let ProviderBlock { name, body, .. } = &module.providers[index];
        let schema = self.diagnostics.ok(settings_schema(module.provider_kind(name), body));
        let schema =
            schema.filter(|schema| site.check(&body_references(body, schema), Offers::NOTHING, &mut self.diagnostics));
        let settings = schema.map(|schema| decode(body, &schema, &mut site.evaluator(), &mut self.diagnostics));
        site.module.store(Declaration::Provider(index), settings.unwrap_or_else(Value::dynamic).unmarked_deep());
    }
}
