//! The `assert` blocks of a run. They see the module as it does itself, and also `output` and `run`.

use std::collections::BTreeMap;

use super::{Status, named, run_name};
use crate::address::{Subject, references};
use crate::base::{Annotation, Diagnostic, Diagnostics, Message, Span, Str};
use crate::config::{Rule, TestRun};
use crate::engine::{Evaluation, Site};
use crate::eval::{Evaluator, Scope, static_step};
use crate::msg;
use crate::syntax::{Expr, ExprKind};
use crate::value::json_document::{indented, known_part};
use crate::value::{Marks, Type, Value, convert};

struct Asserting<'a> {
    site: Site<'a>,
    run: &'a TestRun,
    variables: &'a BTreeMap<Str, Value>,
    runs: &'a BTreeMap<Str, Value>,
}

impl Scope for Asserting<'_> {
    fn lookup(&self, subject: &Subject, span: Span) -> Result<Value, Diagnostic> {
        self.of_the_test(subject, span).unwrap_or_else(|| self.site.lookup(subject, span))
    }

    fn required_provider(&self, name: &str) -> Option<&str> {
        self.site.required_provider(name)
    }
}

/// `runs` has the outputs of each run so far, this one included.
pub(super) fn assert_all(
    run: &TestRun,
    evaluation: &Evaluation,
    variables: &BTreeMap<Str, Value>,
    runs: &BTreeMap<Str, Value>,
    diagnostics: &mut Diagnostics,
) -> Status {
    let scope = Asserting { site: evaluation.scope(evaluation.root(), None), run, variables, runs };
    run.assertions
        .iter()
        .map(|rule| scope.assert(rule, diagnostics).unwrap_or(Status::Error))
        .max()
        .unwrap_or(Status::Pass)
}

impl Asserting<'_> {
    /// Nothing for a name that is the module's.
    fn of_the_test(&self, subject: &Subject, span: Span) -> Option<Result<Value, Diagnostic>> {
        let (found, title) = match (subject, run_name(subject), named("output", subject)) {
            (Subject::Variable(name), ..) => return self.variables.get(name).cloned().map(Ok),
            (_, Some(name), _) => (self.runs.get(name), "Reference to undeclared run block"),
            (_, _, Some(name)) => (self.runs.get(&self.run.name)?.get(name), "Reference to undeclared output value"),
            _ => return None,
        };
        let detail = || msg!("Neither the module nor the test declares `{subject}` before this point.", subject);
        Some(found.cloned().ok_or_else(|| Diagnostic::error(title, detail()).at(span)))
    }

    fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(self, self.site.evaluation.host())
    }

    fn evaluate(&self, expr: &Expr, diagnostics: &mut Diagnostics) -> Option<Value> {
        let errors = diagnostics.errors();
        let mut found = references(expr, &[]);
        found.retain(|each| each.as_ref().ok().is_none_or(|each| self.of_the_test(&each.subject, each.span).is_none()));
        self.site.evaluation.check_references(&found, diagnostics).then_some(())?;
        Some(self.evaluator().evaluate(expr, diagnostics)).filter(|_| diagnostics.errors() == errors)
    }

    fn assert(&self, Rule { condition, error_message, .. }: &Rule, diagnostics: &mut Diagnostics) -> Option<Status> {
        let result = self.evaluate(condition, diagnostics)?;
        let blame = |title: &str, detail| {
            Diagnostic::error(title, detail).at(condition.span).with_values(self.evaluator().annotations(condition))
        };
        let verdict = match convert(&result, &Type::Bool).ok().and_then(|result| result.as_bool()) {
            Some(verdict) => Ok(verdict),
            None if result.is_known() => {
                Err(blame("Invalid condition run", msg!("A condition must be `true` or `false`.")))
            }
            None => Err(blame(
                "Unknown condition value",
                msg!(
                    "This condition reads a value that is only known after apply. Use `command = apply`, or give the value with `override_during = plan`."
                ),
            )),
        };
        if diagnostics.ok(verdict)? {
            return Some(Status::Pass);
        }
        let message =
            self.evaluate(error_message, diagnostics).and_then(|message| convert(&message, &Type::String).ok());
        let is_secret =
            message.as_ref().is_some_and(|message| message.marks().has(Marks::SENSITIVE | Marks::EPHEMERAL));
        if is_secret {
            let detail = msg!(
                "This message would print a sensitive value, so it is withheld. Describe the rule without the value."
            );
            diagnostics
                .push(Diagnostic::warning("Error message refers to sensitive values", detail).at(error_message.span));
        }
        let words = match message.as_ref().and_then(Value::as_str).filter(|_| !is_secret) {
            Some(text) => Message::verbatim(text),
            None => msg!("The condition is false, and its `error_message` can't be shown."),
        };
        let (detail, values) = match &condition.kind {
            ExprKind::Binary(_, left, right) => {
                let [left, right] =
                    [left, right].map(|side| shown(&self.evaluator().evaluate(side, &mut Diagnostics::default())));
                (
                    words.paragraph(msg!("The left side is `{left}`, and the right side is `{right}`.", left, right)),
                    Vec::new(),
                )
            }
            _ => (words, self.values_in(condition)),
        };
        diagnostics.push(Diagnostic::error("Test assertion failed", detail).at(condition.span).with_values(values));
        Some(Status::Fail)
    }

    /// Here Terraform shows each value in full.
    fn values_in(&self, condition: &Expr) -> Vec<Annotation> {
        let annotations = self.evaluator().annotations(condition).into_iter();
        let found = references(condition, &[]);
        let in_full = |Annotation { traversal, statement }| {
            let value = found.iter().flatten().find_map(|reference| {
                let whole = self.lookup(&reference.subject, reference.span).ok()?;
                let is_this = self.site.evaluation.config().sources.text(reference.span) == traversal;
                reference.rest.iter().try_fold(whole, |value, step| static_step(&value, step)).ok().filter(|_| is_this)
            });
            let text = value.filter(|value| value.deep_marks().is_empty()).map(|value| indented(&known_part(&value)));
            Annotation { statement: text.map_or(statement, |text| format!("is {}", text.trim_end())), traversal }
        };
        annotations.map(in_full).collect()
    }
}

fn shown(value: &Value) -> String {
    if value.deep_marks().has(Marks::SENSITIVE | Marks::EPHEMERAL) {
        "(sensitive value)".into()
    } else {
        known_part(value)
    }
}
