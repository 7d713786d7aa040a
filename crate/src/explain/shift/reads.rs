//! Where a block's expressions use the position of its instance, and which collection they read with it.

use super::reader::{Reader, ScopedExpr};
use crate::address::{Reference, Resource, Subject, free_traversals};
use crate::base::Span;
use crate::engine::{Evaluation, ModuleValues};
use crate::graph::{Declaration, named_output};
use crate::syntax::{Expr, ExprKind, ForHead, Step, StepKind};

/// How far a collection is followed through locals, arguments and outputs.
const MOST_HOPS: usize = 32;

/// `collection[key]` or `element(collection, key)`, where only the key differs between instances.
#[derive(Clone)]
pub struct Read<'a> {
    pub collection: Expr,
    pub key: &'a Expr,
    /// From the start of the collection through the key's bracket, or the whole call.
    pub span: Span,
    /// It is `element()`, which starts again past the end of the list.
    pub wraps: bool,
}

impl Read<'_> {
    /// Without the `[""]` that keeps `element` from failing on an empty list.
    pub fn unpadded(&self) -> &Expr {
        let ExprKind::Call(call) = &self.collection.kind else { return &self.collection };
        match (&*call.name.text, &call.arguments[..]) {
            ("concat", [list, Expr { kind: ExprKind::Tuple(padding), .. }]) if matches!(&padding[..], [only] if only.literal_text().is_some_and(|text| text.is_empty())) => {
                list
            }
            _ => &self.collection,
        }
    }
}

/// How often an expression says `count.index`, `each.key` or `each.value`.
pub fn instance_mentions(expr: &Expr) -> usize {
    mentions(expr, &["count", "each"])
}

fn mentions(expr: &Expr, names: &[&str]) -> usize {
    let mut count = 0;
    free_traversals(expr, &mut |root, _, _| count += usize::from(names.contains(&&**root)));
    count
}

/// In `var.sizes[var.names[count.index]]`, only the inner read, which is the one that tells the item.
pub fn reads<'a>(expressions: &[&'a Expr]) -> Vec<Read<'a>> {
    innermost(nested_reads(expressions))
}

pub fn innermost(mut found: Vec<Read>) -> Vec<Read> {
    let keys: Vec<Span> = found.iter().map(|read| read.key.span).collect();
    found.retain(|read| !keys.iter().any(|key| *key != read.key.span && read.key.span.contains(*key)));
    found
}

/// Also the reads whose key holds another.
pub fn nested_reads<'a>(expressions: &[&'a Expr]) -> Vec<Read<'a>> {
    let mut found = Vec::new();
    expressions.iter().for_each(|expr| collect_reads(expr, &mut found));
    found
}

fn collect_reads<'a>(expr: &'a Expr, found: &mut Vec<Read<'a>>) {
    let read = match &expr.kind {
        ExprKind::Traversal(root, steps) => steps.iter().enumerate().find_map(|(at, step)| match &step.kind {
            StepKind::Index(key) if instance_mentions(key) > 0 => {
                Some(Read { collection: leading(root, &steps[..at]), key, span: root.span.to(step.span), wraps: false })
            }
            _ => None,
        }),
        ExprKind::Call(call) if matches!(&*call.name.text, "element" | "lookup") => match &call.arguments[..] {
            [list, key, ..] if instance_mentions(key) > 0 => {
                Some(Read { collection: list.clone(), key, span: expr.span, wraps: *call.name.text == *"element" })
            }
            _ => None,
        },
        _ => None,
    };
    expr.for_each_child(&mut |child| collect_reads(child, found));
    found.extend(read.filter(|read| instance_mentions(&read.collection) == 0));
}

/// The start of a traversal, through `steps`.
pub fn leading(root: &Expr, steps: &[Step]) -> Expr {
    match steps.last() {
        Some(last) => {
            Expr { kind: ExprKind::Traversal(Box::new(root.clone()), steps.to_vec()), span: root.span.to(last.span) }
        }
        None => root.clone(),
    }
}

/// Whether anything in it turns a place in a list into a value: a loop's index, `range` or `index`.
pub fn mentions_position(expr: &Expr) -> bool {
    let mut found = match &expr.kind {
        ExprKind::Call(call) => matches!(&*call.name.text, "range" | "index"),
        ExprKind::For(each) => each.key.iter().chain([&each.value]).any(|part| uses_loop_key(&each.head, part)),
        _ => false,
    };
    expr.for_each_child(&mut |child| found = found || mentions_position(child));
    found
}

pub fn uses_loop_key(head: &ForHead, expr: &Expr) -> bool {
    head.key.as_ref().is_some_and(|key| mentions(expr, &[&key.text]) > 0)
}

/// What a collection has one element for, in the same order.
pub enum ElementSource<'a> {
    Resource(&'a ModuleValues, Resource),
    Modules(&'a [ModuleValues]),
    Collection(ScopedExpr<'a>),
}

impl<'a> ScopedExpr<'a> {
    pub fn part(self, expr: &'a Expr) -> Self {
        ScopedExpr { expr, ..self }
    }

    fn reference(self) -> Option<(Reference<'a>, &'a [Step])> {
        let ExprKind::Traversal(root, steps) = &self.expr.kind else { return None };
        let ExprKind::Variable(name) = &root.kind else { return None };
        let reference = Reference::parse(name, root.span, steps).ok()?;
        let taken = steps.iter().take_while(|step| reference.subject_span.contains(step.span)).count();
        Some((reference, &steps[taken..]))
    }

    /// What a plain reference to a local, a module's argument or its output stands for, with the steps left over.
    fn definition(self, evaluation: &'a Evaluation) -> Option<(ScopedExpr<'a>, &'a [Step])> {
        let (reference, mut rest) = self.reference()?;
        let graph = evaluation.graph();
        let node = graph.target(self.module.place, &reference)?;
        let (_, expr) = graph.definition(node)?;
        let (module, each) = match (&reference.subject, graph.nodes[node].declaration) {
            (_, Declaration::Variable(_)) => (&evaluation.modules()[self.module.parent?], Some(&self.module.each)),
            (Subject::Module(name), _) => {
                let ([only], (_, 1)) = (evaluation.called(self.module, name)?, named_output(&reference)?) else {
                    return None;
                };
                rest = &rest[1..];
                (only, None)
            }
            _ => (self.module, None),
        };
        Some((ScopedExpr { module, each, expr }, rest))
    }

    /// The expression itself, if this only names it or wraps it.
    pub fn resolved(mut self, evaluation: &'a Evaluation) -> Self {
        for _ in 0..MOST_HOPS {
            self = match (&self.expr.kind, self.definition(evaluation)) {
                (ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner), _) => self.part(inner),
                (ExprKind::Call(call), _)
                    if matches!(&*call.name.text, "tolist" | "tomap") && call.arguments.len() == 1 =>
                {
                    self.part(&call.arguments[0])
                }
                (_, Some((definition, []))) => definition,
                _ => break,
            };
        }
        self
    }

    /// Looks through splats, loops without a filter, `keys`, `values`, and the branch that is taken.
    pub fn element_source(mut self, reader: &Reader<'a>) -> ElementSource<'a> {
        let (evaluation, mut found) = (reader.evaluation, self);
        let is_splat = |steps: &[Step]| matches!(steps, [] | [Step { kind: StepKind::Splat(_), .. }]);
        for _ in 0..MOST_HOPS {
            self = self.resolved(evaluation);
            match self.reference().filter(|(_, rest)| is_splat(rest)).map(|(reference, _)| reference.subject) {
                Some(Subject::Resource(resource)) => return ElementSource::Resource(self.module, resource),
                Some(Subject::Module(name)) => {
                    return ElementSource::Modules(evaluation.called(self.module, &name).unwrap_or(&[]));
                }
                _ => {}
            }
            let inner = match (&self.expr.kind, self.definition(evaluation)) {
                (_, Some((definition, rest))) if is_splat(rest) => {
                    self = definition;
                    continue;
                }
                (ExprKind::For(each), _) if each.condition.is_none() && each.key.is_none() => {
                    Some(&each.head.collection)
                }
                (ExprKind::Call(call), _) if matches!(&*call.name.text, "keys" | "values") => call.arguments.first(),
                (ExprKind::Conditional(choice), _) => {
                    let taken = reader.value(self.part(&choice.condition)).and_then(|condition| condition.as_bool());
                    taken.map(|taken| if taken { &choice.then } else { &choice.otherwise })
                }
                _ => None,
            };
            let Some(inner) = inner.filter(|inner| !mentions_position(inner)) else { break };
            self = self.part(inner);
            found = self;
        }
        ElementSource::Collection(found)
    }
}
