//! The resources and module calls that a fix is about.

use crate::address::Subject;
use crate::base::{SourceFile, Span, folder_of};
use crate::config::{Module, Repetition};
use crate::engine::Evaluation;
use crate::graph::expressions_in;
use crate::syntax::Expr;

pub struct Declared<'a> {
    pub subject: Subject,
    pub repetition: &'a Repetition,
    /// All that may speak of `each` or `count`.
    pub expressions: Vec<&'a Expr>,
}

impl<'a> Declared<'a> {
    pub fn all(module: &'a Module) -> impl Iterator<Item = Declared<'a>> {
        let resources = module.resources.iter().map(|block| {
            let mut expressions = expressions_in(&block.body, &|_| true);
            let rules = block.lifecycle.preconditions.iter().chain(&block.lifecycle.postconditions);
            expressions.extend(rules.flat_map(|rule| [&rule.condition, &rule.error_message]));
            expressions.extend(&block.lifecycle.replace_triggered_by);
            Declared { subject: Subject::Resource(block.address.clone()), repetition: &block.repetition, expressions }
        });
        resources.chain(module.calls.iter().map(|call| Declared {
            subject: Subject::Module(call.name.clone()),
            repetition: &call.repetition,
            expressions: call.arguments.iter().map(|argument| &argument.value).collect(),
        }))
    }

    pub fn around(module: &'a Module, span: Span) -> Option<Declared<'a>> {
        Declared::all(module).find(|block| block.code().any(|expr| expr.span.contains(span)))
    }

    /// Its `count` or `for_each` too.
    pub fn code(&self) -> impl Iterator<Item = &'a Expr> {
        self.expressions.iter().copied().chain(self.repetition.expression())
    }
}

pub fn module_of<'a>(evaluation: &'a Evaluation, file: &SourceFile) -> Option<&'a Module> {
    let mut modules = evaluation.graph().places.iter().map(|place| &*place.module);
    modules.find(|module| *module.folder == *folder_of(&file.name))
}

pub fn repetition<'a>(module: &'a Module, subject: &Subject) -> Option<&'a Repetition> {
    Declared::all(module).find(|block| block.subject == *subject).map(|block| block.repetition)
}
