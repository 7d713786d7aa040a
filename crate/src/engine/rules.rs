//! Validations, preconditions, postconditions and the assertions of `check` blocks.

use super::Site;
use super::references::Offers;
use super::walk::{Pass, Walk};
use crate::address::{Key, references};
use crate::base::{Code, Diagnostic, Message, Severity, Span, Str, Title};
use crate::config::Rule;
use crate::eval::Cause;
use crate::msg;
use crate::plan::Verdict;
use crate::syntax::Expr;
use crate::value::{Marks, Type, Value, convert};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RuleKind {
    Precondition,
    Postcondition,
    Output,
    Assertion,
}

fn blame(site: Site, expr: &Expr, title: impl Title, detail: Message) -> Diagnostic {
    Diagnostic::error(title, detail).at(expr.span).with_values(site.evaluator().annotations(expr))
}

/// Nothing while the condition is unknown.
fn verdict(site: Site, rule: &Rule, result: &Value, title: &str) -> Result<Option<bool>, Diagnostic> {
    if !result.is_known() {
        return Ok(None);
    }
    let verdict = convert(result, &Type::Bool).ok().and_then(|result| result.as_bool());
    let detail = || {
        msg!(
            "A condition must be `true` or `false`. Compare the value with something, as in `var.size > 0`, or test an expression with `can(...)`."
        )
    };
    verdict.map(Some).ok_or_else(|| blame(site, &rule.condition, title, detail()))
}

fn unusable_message(site: Site, rule: &Rule) -> Diagnostic {
    blame(
        site,
        &rule.error_message,
        "Invalid error message",
        msg!("`error_message` must be a string. To show a collection in it, use `jsonencode(...)`."),
    )
}

/// Why a message must not be shown, if it must not.
fn secrecy(rule: &Rule, message: &Value) -> Option<Diagnostic> {
    let (title, detail) = match message.marks() {
        marks if marks.has(Marks::SENSITIVE) => (
            "Error message refers to sensitive values",
            msg!("This message would print a sensitive value, so it is withheld. Describe the rule without the value."),
        ),
        marks if marks.has(Marks::EPHEMERAL) => (
            "Error message refers to ephemeral values",
            msg!(
                "This message would print an ephemeral value, so it is withheld. Describe the rule without the value."
            ),
        ),
        _ => return None,
    };
    Some(Diagnostic::error(title, detail).at(rule.error_message.span))
}

/// The author's words are a paragraph of their own.
fn failure(text: Option<&Str>, site: Site, rule: &Rule) -> Message {
    let words = match text.map(|text| text.trim()).filter(|text| !text.is_empty()) {
        Some(text) => Message::verbatim(text),
        None => msg!("The condition is false, and its `error_message` can't be shown."),
    };
    words.paragraph(msg!(
        "The rule that says so is at {place}.",
        place = site.evaluation.config().sources.place(rule.span)
    ))
}

impl Walk<'_> {
    /// The condition and the message, which is evaluated even when it isn't needed.
    fn rule_values(&mut self, site: Site, rule: &Rule, offers: Offers) -> Option<[Value; 2]> {
        let errors = self.diagnostics.errors();
        let values = [&rule.condition, &rule.error_message].map(|expr| site.value(expr, offers, &mut self.diagnostics));
        (self.diagnostics.errors() == errors).then_some(values)
    }

    fn note_verdict(&mut self, site: Site, rule: &Rule, result: &Value, message: &Value) {
        self.verdicts.push(Verdict {
            rule: rule.span,
            module: site.module.address.clone(),
            key: site.each.map_or(Key::None, |each| each.key.clone()),
            holds: convert(result, &Type::Bool).ok().and_then(|result| result.as_bool()),
            message: message.as_str().filter(|_| secrecy(rule, message).is_none()).cloned(),
        });
    }

    /// A failure is reported where the value was given.
    pub fn validation(&mut self, site: Site, rule: &Rule, given_at: Span) {
        if self.pass.checks_references() {
            let found = [&rule.condition, &rule.error_message].into_iter().flat_map(|expr| references(expr, &[]));
            if let Some(malformed) = found.filter_map(Result::err).find(|malformed| malformed.echo.is_some()) {
                return self.diagnostics.push(malformed);
            }
        }
        let Some([result, message]) = self.rule_values(site, rule, Offers::NOTHING) else { return };
        self.note_verdict(site, rule, &result, &message);
        if self.diagnostics.ok(verdict(site, rule, &result, "Invalid variable validation result")) != Some(Some(false))
        {
            return;
        }
        if !message.is_known() {
            if self.pass != Pass::Validate {
                let detail = msg!(
                    "The rule failed, but its message uses a value that is only known after apply. Leave that value out of the message."
                );
                let values = site.evaluator().annotations_for(&rule.error_message, Cause::Unknown);
                self.diagnostics.push(
                    Diagnostic::error("Invalid error message", detail).at(rule.error_message.span).with_values(values),
                );
            }
            return;
        }
        let message = self.diagnostics.ok(convert(&message, &Type::String).map_err(|_| unusable_message(site, rule)));
        let withheld = message.as_ref().and_then(|message| secrecy(rule, message));
        let text = message.as_ref().filter(|_| withheld.is_none()).and_then(Value::as_str);
        self.diagnostics
            .push(blame(site, &rule.condition, Code::ValidationFailed, failure(text, site, rule)).at(given_at));
        withheld.into_iter().for_each(|error| self.diagnostics.push(error));
    }

    /// Says whether all held, or at least none was an error.
    pub fn conditions(&mut self, site: Site, rules: &[Rule], kind: RuleKind, offers: Offers) -> bool {
        let errors = self.diagnostics.errors();
        for rule in rules {
            let values = self.rule_values(site, rule, offers);
            if values.is_none() && self.pass == Pass::Validate {
                let both = [&rule.condition, &rule.error_message];
                for together in both.chunks(if kind == RuleKind::Output { 2 } else { 1 }) {
                    site.report_missing_names(together, offers, &mut self.diagnostics);
                }
            }
            if let Some(values) = values.filter(|_| self.pass != Pass::Validate || kind == RuleKind::Output) {
                let judged = self.judge(site, rule, kind, values);
                self.diagnostics.ok(judged);
            }
        }
        self.diagnostics.errors() == errors
    }

    fn judge(
        &mut self,
        site: Site,
        rule: &Rule,
        kind: RuleKind,
        [result, message]: [Value; 2],
    ) -> Result<(), Diagnostic> {
        let message = convert(&message, &Type::String).ok().filter(|message| !message.is_null());
        let message = message.ok_or_else(|| unusable_message(site, rule))?;
        self.note_verdict(site, rule, &result, &message);
        let mut text = message.as_str();
        if let Some(mut warning) = secrecy(rule, &message).filter(|_| text.take().is_some()) {
            warning.severity = Severity::Warning;
            self.diagnostics.push(warning);
        }
        let (title, detail) = match (verdict(site, rule, &result, "Invalid condition result")?, kind) {
            (None, RuleKind::Assertion) if self.pass == Pass::Plan => (
                Code::AssertionUnknown,
                msg!("This condition uses a value that is only known after apply, so it will be checked then."),
            ),
            (None | Some(true), _) => return Ok(()),
            (Some(false), RuleKind::Precondition) => (Code::PreconditionFailed, failure(text, site, rule)),
            (Some(false), RuleKind::Postcondition) => (Code::PostconditionFailed, failure(text, site, rule)),
            (Some(false), RuleKind::Output) => (Code::OutputPreconditionFailed, failure(text, site, rule)),
            (Some(false), RuleKind::Assertion) => (Code::AssertionFailed, failure(text, site, rule)),
        };
        let mut failed = blame(site, &rule.condition, title, detail);
        if kind == RuleKind::Assertion || self.pass.is_lenient() {
            failed.severity = Severity::Warning;
        }
        self.diagnostics.push(failed);
        Ok(())
    }

    pub fn check_block(&mut self, site: Site, index: usize) {
        let check = &site.module.module().checks[index];
        let is_unread =
            self.unread_checks.iter().any(|(module, name)| *name == check.name && *module == site.module.address);
        if self.pass == Pass::Validate {
            for expr in check.assertions.iter().flat_map(|rule| [&rule.condition, &rule.error_message]) {
                site.check(&references(expr, &[]), Offers::NOTHING, &mut self.diagnostics);
            }
        } else if !matches!(self.pass, Pass::Inspect | Pass::BeforeDestroy) && !is_unread {
            self.conditions(site, &check.assertions, RuleKind::Assertion, Offers::NOTHING);
        }
    }
}
