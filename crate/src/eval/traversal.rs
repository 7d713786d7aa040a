//! Names, and the attributes, indexes and splats that follow a value.

use super::access::{attribute, index, suggest, wrong_level};
use super::evaluator::{REPEATED_ERRORS, is_static, within_limits};
use super::{Cause, Evaluator};
use crate::address::Reference;
use crate::base::{Diagnostic, Diagnostics, Span, Str};
use crate::msg;
use crate::syntax::{Expr, ExprKind, Step, StepKind};
use crate::value::{Data, Type, Unknown, Value, convert};

/// After this many errors, looking for similar names costs more than it helps.
const SUGGESTIONS: usize = 50;

/// Where some steps stand: in which expression, and from where on it leads up to them.
#[derive(Clone, Copy)]
struct Steps<'e> {
    expr: &'e Expr,
    start: Span,
    /// How many errors there were before the traversal began; none for the steps inside a splat.
    errors: Option<usize>,
}

impl Evaluator<'_> {
    pub(super) fn traversal(
        &mut self,
        expr: &Expr,
        root: &Expr,
        steps: &[Step],
        diagnostics: &mut Diagnostics,
    ) -> Value {
        let errors = diagnostics.errors();
        let (value, taken) = match &root.kind {
            ExprKind::Variable(name) => {
                diagnostics.ok(self.start(name, root.span, steps)).unwrap_or_else(|| (Value::dynamic(), 0))
            }
            _ => (self.evaluate(root, diagnostics), 0),
        };
        if matches!(root.kind, ExprKind::Variable(_)) && taken < steps.len() {
            self.show(
                steps[..taken].last().map_or(root.span, |last| root.span.to(last.span)),
                &value,
                diagnostics.errors() > errors,
            );
        }
        self.follow(value, &steps[taken..], Steps { expr, start: root.span, errors: Some(errors) }, diagnostics)
    }

    /// The value that a name leads to, and how many of the steps were needed to say which.
    pub(super) fn start(&self, name: &Str, span: Span, steps: &[Step]) -> Result<(Value, usize), Diagnostic> {
        if let Some((_, value)) = self.bindings.iter().rev().find(|(bound, _)| bound == name) {
            return Ok((value.clone(), 0));
        }
        let Some(scope) = self.scope else {
            let detail = match steps {
                [] => msg!("Only plain values may stand here. If `{name}` is meant as text, write `\"{name}\"`.", name),
                _ => {
                    msg!("Only plain values may stand here, with no reference to a variable, local value or resource.")
                }
            };
            return Err(Diagnostic::error("Variables not allowed", detail).at(span));
        };
        let reference = Reference::parse(name, span, steps).map_err(|error| {
            let near = crate::base::closest(name, self.bindings.iter().map(|(bound, _)| &**bound));
            if near.is_some() { error.suggesting(name, span, near) } else { error }
        })?;
        let taken = steps.iter().take_while(|step| is_static(&step.kind)).count() - reference.rest.len();
        Ok((scope.lookup(&reference.subject, reference.subject_span)?, taken))
    }

    fn follow(&mut self, mut value: Value, steps: &[Step], place: Steps, diagnostics: &mut Diagnostics) -> Value {
        for step in steps {
            let mut key = None;
            let next = match &step.kind {
                StepKind::Attribute(name) => attribute(&value, name, step.span),
                StepKind::Index(expr) => index(&value, key.insert(self.evaluate(expr, diagnostics)), step.span),
                StepKind::Splat(_) if place.errors.is_some_and(|errors| diagnostics.errors() > errors) => {
                    Ok(Value::dynamic())
                }
                StepKind::Splat(each) => self.splat(&value, step, each, place, diagnostics),
            };
            let so_far = place.start.to(step.span);
            value = next.unwrap_or_else(|mut error| {
                if !self.quiet && diagnostics.len() < SUGGESTIONS {
                    error = match wrong_level(&value, step, place.errors.is_none()) {
                        Some(advice) => error.adding(advice),
                        None => suggest(error, &value, step, key.as_ref()),
                    };
                }
                diagnostics.push(error.with_values(self.annotations_within(place.expr, so_far, Cause::Other)));
                Value::dynamic()
            });
            if let Some(errors) = place.errors.filter(|_| so_far != place.expr.span) {
                self.show(so_far, &value, diagnostics.errors() > errors);
            }
        }
        value
    }

    fn splat(
        &mut self,
        source: &Value,
        step: &Step,
        each: &[Step],
        outer: Steps,
        diagnostics: &mut Diagnostics,
    ) -> Result<Value, Diagnostic> {
        let place = Steps { expr: outer.expr, start: Span { end: step.span.start, ..step.span }, errors: None };
        let is_sequence = |ty: &Type| matches!(ty, Type::List(_) | Type::Set(_) | Type::Tuple(_));
        let result = match source.data() {
            Data::Null(ty) if is_sequence(ty) => {
                let detail = msg!(
                    "`[*]` can't go over a list or set that is null. Give it a fallback first: `coalesce(list, [])[*]`."
                );
                return Err(Diagnostic::error("Splat of null value", detail).at(outer.start.to(step.span)));
            }
            Data::Null(_) => Value::tuple(Vec::new()),
            Data::Unknown(facts) if is_sequence(&facts.ty) => self.splat_unknown(facts, each, place, diagnostics),
            Data::List(_) | Data::Set(_) | Data::Tuple(_) if each.iter().all(|step| is_static(&step.kind)) => self
                .remembering(
                    crate::functions::ExprId::of(step, step.span),
                    std::slice::from_ref(source),
                    diagnostics,
                    &mut |this, diagnostics| this.splat_items(source, each, place, diagnostics),
                ),
            Data::List(_) | Data::Set(_) | Data::Tuple(_) => self.splat_items(source, each, place, diagnostics),
            _ => {
                let errors = diagnostics.errors();
                let only = self.follow(source.clone(), each, place, diagnostics);
                match source.is_never_null() {
                    true if diagnostics.errors() > errors => Value::unknown(Type::Tuple(vec![only.ty()].into())),
                    true => within_limits(Value::tuple(vec![only]), step.span, diagnostics),
                    // Were it null, there would be no element.
                    false => Value::dynamic(),
                }
            }
        };
        Ok(result.marked(source.marks()))
    }

    fn splat_items(&mut self, source: &Value, each: &[Step], place: Steps, diagnostics: &mut Diagnostics) -> Value {
        let items = source.items().unwrap_or(&[]);
        if !self.spend(items.len() * (1 + each.len()), place.expr.span, diagnostics) {
            return Value::dynamic();
        }
        let errors = diagnostics.errors();
        let take = |item: &Value| {
            (diagnostics.errors() < errors + REPEATED_ERRORS)
                .then(|| self.follow(item.clone(), each, place, diagnostics))
        };
        let taken: Vec<Value> = items.iter().map_while(take).collect();
        if diagnostics.errors() > errors {
            // Its type still counts where the error is hidden, as in a conditional.
            let facts = Unknown::of(source.ty());
            let (like, _) =
                self.tentatively(diagnostics, &mut |this, hidden| this.splat_unknown(&facts, each, place, hidden));
            return Value::unknown(like.ty());
        }
        if let Data::Tuple(_) = source.data() {
            return Value::tuple(taken);
        }
        let element = match taken.iter().map(Value::ty).find(|ty| *ty != Type::Dynamic) {
            Some(ty) => ty,
            None if items.is_empty() => {
                self.type_after(source.ty().element().unwrap_or(&Type::Dynamic), each, place, diagnostics)
            }
            None => Type::Dynamic,
        };
        let taken = taken.iter().map(|item| convert(item, &element)).collect::<Result<Vec<_>, _>>();
        taken.map_or_else(|_| Value::dynamic(), |taken| Value::list(element, taken))
    }

    fn splat_unknown(&mut self, facts: &Unknown, each: &[Step], place: Steps, diagnostics: &mut Diagnostics) -> Value {
        let ty = match &facts.ty {
            Type::Tuple(types) => Type::Tuple(
                types.iter().map(|ty| self.type_after(ty, each, place, diagnostics)).collect::<Vec<_>>().into(),
            ),
            ty => Type::list(self.type_after(ty.element().unwrap_or(&Type::Dynamic), each, place, diagnostics)),
        };
        Value::refined(Unknown { ty, not_null: true, ..facts.clone() })
    }

    fn type_after(&mut self, ty: &Type, steps: &[Step], place: Steps, diagnostics: &mut Diagnostics) -> Type {
        self.spend(1, place.expr.span, diagnostics);
        self.follow(Value::unknown(ty.clone()), steps, place, diagnostics).ty()
    }
}
