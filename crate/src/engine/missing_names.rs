//! Terraform evaluates conditions, and the `for_each` of `dynamic` blocks, even after it has refused their references.
//! That gives a second error for each name that was left without a value.

use super::Site;
use super::references::Offers;
use crate::address::{Subject, references};
use crate::base::{Code, Diagnostic, Diagnostics, Span};
use crate::eval::{Evaluator, Scope};
use crate::msg;
use crate::syntax::Expr;
use crate::value::Value;

fn missing(span: Span) -> Diagnostic {
    Diagnostic::error(
        Code::UnknownVariable,
        msg!("This name has no value because of another error in this block. Mend that one."),
    )
    .at(span)
}

struct NoNames;

impl Scope for NoNames {
    fn lookup(&self, _: &Subject, span: Span) -> Result<Value, Diagnostic> {
        Err(missing(span))
    }
}

impl Site<'_> {
    /// One refused reference to a block takes the values of all the names in `exprs` with it.
    pub(super) fn report_missing_names(&self, exprs: &[&Expr], offers: Offers, diagnostics: &mut Diagnostics) {
        let found = exprs.iter().flat_map(|expr| references(expr, &[])).collect::<Vec<_>>();
        let loses_all = found.iter().flatten().any(|reference| {
            reference.subject.is_block() && !self.check(&[Ok(reference.clone())], offers, &mut Diagnostics::default())
        });
        let mut errors = Diagnostics::default();
        for expr in exprs {
            let scope: &dyn Scope = if loses_all { &NoNames } else { self };
            Evaluator::new(scope, self.evaluation.host()).evaluate(expr, &mut errors);
        }
        for error in errors {
            let is_missing =
                error.is(Code::UnknownVariable) || (error.is(Code::InvalidReference) && error.echo.is_none());
            error.span.filter(|_| is_missing).into_iter().for_each(|span| diagnostics.push(missing(span)));
        }
    }
}
