//! Evaluating an expression again, after its pass has ended.

use crate::base::Diagnostics;
use crate::engine::{Evaluation, ModuleValues};
use crate::eval::Evaluator;
use crate::expand::Each;
use crate::functions::Host;
use crate::syntax::Expr;
use crate::value::Value;

/// An expression, and where to evaluate it.
#[derive(Clone, Copy)]
pub struct ScopedExpr<'a> {
    pub module: &'a ModuleValues,
    pub each: Option<&'a Each>,
    pub expr: &'a Expr,
}

/// Evaluates parts of a finished pass again, on a budget of its own.
pub struct Reader<'a> {
    pub evaluation: &'a Evaluation,
    host: Host,
}

impl<'a> Reader<'a> {
    pub fn new(evaluation: &'a Evaluation) -> Self {
        let Host { files, sources, now, seed, phase, .. } = evaluation.host();
        Reader { evaluation, host: Host::new(files.clone(), sources.clone(), *now, *seed, *phase) }
    }

    /// None if it fails, or is unknown.
    pub fn evaluate(&self, module: &ModuleValues, expr: &Expr) -> Option<Value> {
        self.value(ScopedExpr { module, each: None, expr })
    }

    pub fn value(&self, ScopedExpr { module, each, expr }: ScopedExpr) -> Option<Value> {
        let mut diagnostics = Diagnostics::default();
        let value = Evaluator::new(&self.evaluation.scope(module, each), &self.host).evaluate(expr, &mut diagnostics);
        (!diagnostics.has_errors() && value.is_known()).then_some(value)
    }
}
