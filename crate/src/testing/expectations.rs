//! `expect_failures`: the rules that a run wants to see fail.

use super::named;
use crate::address::{Key, Reference, Subject, references};
use crate::base::{Code, Diagnostic, Diagnostics, Severity, Span};
use crate::config::TestRun;
use crate::msg;
use crate::syntax::{Expr, ExprKind, StepKind};

/// Each address as diagnostics have it, and where it is written.
pub(super) struct Expectations(Vec<(String, Span)>);

fn address(Reference { subject, rest, .. }: &Reference) -> Option<String> {
    let key = match rest.first().map(|step| &step.kind) {
        Some(StepKind::Index(Expr { kind: ExprKind::Literal(key), .. })) => Key::from_value(key)?,
        _ => Key::None,
    };
    (matches!(subject, Subject::Variable(_) | Subject::Resource(_)) && named("run", subject).is_none())
        .then(|| format!("{subject}{key}"))
}

pub fn check_expected_failures(run: &TestRun, diagnostics: &mut Diagnostics) {
    for expr in run
        .expected_failures
        .iter()
        .filter(|expr| !references(expr, &[]).iter().flatten().any(|found| address(found).is_some()))
    {
        let detail = msg!(
            "Only what has rules can be expected to fail: a variable, an output, a `check` block, a resource or a data source."
        );
        diagnostics.push(Diagnostic::error("Invalid `expect_failures` reference", detail).at(expr.span));
    }
}

fn is_about_rule(diagnostic: &Diagnostic) -> bool {
    diagnostic.is_failed_rule() || diagnostic.is(Code::AssertionUnknown)
}

fn is_at(diagnostic: &Diagnostic, expected: &str) -> bool {
    let rest = diagnostic.address.as_deref().and_then(|address| address.strip_prefix(expected));
    is_about_rule(diagnostic) && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('['))
}

impl Expectations {
    pub fn of(run: &TestRun) -> Expectations {
        let found = run.expected_failures.iter().flat_map(|expr| references(expr, &[])).flatten();
        Expectations(found.filter_map(|reference| Some((address(&reference)?, reference.span))).collect())
    }

    fn covers(&self, diagnostic: &Diagnostic) -> bool {
        self.0.iter().any(|(expected, _)| is_at(diagnostic, expected))
    }

    pub fn is_unexpected_error(&self, diagnostic: &Diagnostic) -> bool {
        (diagnostic.is_error() || is_about_rule(diagnostic)) && !self.covers(diagnostic)
    }

    /// Drops the failures that were expected. In a test, even a `check` block's is otherwise an error.
    pub fn judge(&self, found: Diagnostics, diagnostics: &mut Diagnostics) {
        for (expected, span) in self.0.iter().filter(|(expected, _)| !found.iter().any(|each| is_at(each, expected))) {
            let detail = msg!("No rule of `{expected}` failed, though this run expects one to.", expected);
            diagnostics.push(Diagnostic::error("Missing expected failure", detail).at(*span));
        }
        for mut diagnostic in found.into_iter().filter(|each| !self.covers(each)) {
            if is_about_rule(&diagnostic) {
                diagnostic.severity = Severity::Error;
            }
            diagnostics.push(diagnostic);
        }
    }

    /// Any error of the plan keeps the run from applying. `check` blocks are judged after the apply.
    pub fn before_apply(&self, found: Diagnostics, diagnostics: &mut Diagnostics) {
        for diagnostic in found.into_iter().filter(|each| each.is_error() || !is_about_rule(each)) {
            if self.covers(&diagnostic) {
                let detail = msg!(
                    "The expected failure came while planning, so nothing could be applied. Add `command = plan` to the run."
                );
                diagnostics.push(Diagnostic::warning("Expected failure while planning", detail));
            }
            diagnostics.push(diagnostic);
        }
    }
}
