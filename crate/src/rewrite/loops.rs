//! Local values that loop over a list with each item's position, as `[for at, zone in var.zones : cidrsubnet(..., at)]` does.

use super::syntax::{arguments_of, bare, subject_of};
use crate::address::{Subject, free_traversals};
use crate::base::{Span, Str};
use crate::config::Module;
use crate::explain::shift::leading;
use crate::syntax::{Expr, ExprKind, StepKind};

pub struct Loop<'a> {
    pub list: &'a Expr,
    /// If the list turns out to be a map or a set, this names a key instead.
    pub position: &'a Str,
    /// None where the loop is over `range(length(list))`.
    pub item: Option<&'a Str>,
    is_parallel: bool,
    result: &'a Expr,
}

impl<'a> Loop<'a> {
    /// The loop that is the value of the local `subject`.
    pub fn of(module: &'a Module, subject: &Subject) -> Option<Loop<'a>> {
        let ExprKind::For(each) = &definition(module, subject)?.kind else { return None };
        let (head, result) = (&each.head, &each.value);
        let is_parallel = each.key.is_none() && each.condition.is_none();
        let Some([end]) = arguments_of(bare(&head.collection), "range") else {
            let (position, item) = (&head.key.as_ref()?.text, Some(&head.value.text));
            return Some(Loop { list: &head.collection, position, item, is_parallel, result });
        };
        let named = subject_of(bare(end)).and_then(|(subject, ..)| definition(module, &subject));
        let [list] = arguments_of(named.unwrap_or(bare(end)), "length")? else { return None };
        Some(Loop { list, position: &head.value.text, item: None, is_parallel, result })
    }

    /// The loop that `reference` names, if it gives one element for each item of its list.
    pub fn behind(module: &'a Module, reference: &Expr) -> Option<Loop<'a>> {
        let (subject, _, []) = subject_of(bare(reference))? else { return None };
        Loop::of(module, &subject).filter(|each| each.is_parallel)
    }

    /// Where `expr` names the position.
    pub fn uses_in(&self, expr: &Expr) -> Vec<Span> {
        let mut uses = Vec::new();
        free_traversals(expr, &mut |root, span, _| uses.extend((root == self.position).then_some(span)));
        uses
    }

    pub fn uses(&self) -> Vec<Span> {
        self.uses_in(self.result)
    }

    /// Each collection that the loop indexes, and the index. An outer one comes before those inside it.
    pub fn reads(&self) -> Vec<(Expr, &'a Expr)> {
        let mut reads = Vec::new();
        add_reads(self.result, &mut reads);
        reads
    }
}

fn definition<'a>(module: &'a Module, subject: &Subject) -> Option<&'a Expr> {
    let Subject::Local(name) = subject else { return None };
    Some(bare(&module.local(name)?.value))
}

fn add_reads<'a>(expr: &'a Expr, reads: &mut Vec<(Expr, &'a Expr)>) {
    if let Some([list, index]) = arguments_of(expr, "element") {
        reads.push((list.clone(), index));
    }
    if let ExprKind::Traversal(root, steps) = &expr.kind {
        for (at, step) in steps.iter().enumerate() {
            if let StepKind::Index(index) = &step.kind {
                reads.push((leading(root, &steps[..at]), index));
            }
        }
    }
    expr.for_each_child(&mut |child| add_reads(child, reads));
}
