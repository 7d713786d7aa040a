//! Where a value got to be unknown, sensitive or null: the references that lead back to the source.
//! `within` finds, inside one expression, the reference that is to blame; `across` follows it to its declaration.

mod across;
mod within;

use super::replay::{Found, Owner, Spot, asking, descend, find};
use crate::address::{Reference, references};
use crate::base::{Code, Diagnostic, Message, Phase, Sources, Span, Str};
use crate::engine::{Evaluation, ModuleValues};
use crate::eval::{Scope, static_step};
use crate::graph::Declaration;
use crate::msg;
use crate::syntax::{Expr, ExprKind};
use crate::value::{Data, Marks, Path, PathStep, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Unknown,
    Sensitive,
    Null,
}

pub struct Origin {
    pub quality: Quality,
    /// From the value in question back towards the source.
    pub links: Vec<Link>,
    /// Why the chain ends where it does.
    pub source: Message,
    pub source_span: Span,
}

/// One reference, where it is written.
pub struct Link {
    pub span: Span,
    /// The module instance that it is evaluated in; empty for the root.
    pub module: String,
    /// How it came to affect more than its own part of the value.
    pub spread: Option<Message>,
}

impl Quality {
    /// What is worth explaining about a value.
    pub fn of(value: &Value) -> Option<Quality> {
        [Quality::Unknown, Quality::Sensitive].into_iter().find(|quality| quality.is_in(value))
    }

    fn is_on(self, value: &Value) -> bool {
        match self {
            Quality::Unknown => !value.is_known(),
            Quality::Sensitive => value.is_sensitive(),
            Quality::Null => value.is_null(),
        }
    }

    fn is_in(self, value: &Value) -> bool {
        match self {
            Quality::Unknown => !value.is_wholly_known(),
            Quality::Sensitive => value.deep_marks().has(Marks::SENSITIVE),
            Quality::Null => value.is_null() || value.children().any(|(_, child)| self.is_in(child)),
        }
    }

    /// The way to a part that has this quality, keeping to `hint` for as long as that leads to one.
    fn narrow(self, value: &Value, hint: &[PathStep]) -> Path {
        let (mut path, mut part) = (Vec::new(), value);
        while !self.is_on(part) {
            let hinted = hint.get(path.len()).and_then(|step| Some((step.clone(), part.step(step)?)));
            let next = hinted
                .filter(|(_, child)| self.is_in(child))
                .or_else(|| part.children().find(|(_, child)| self.is_in(child)));
            let Some((step, child)) = next else { break };
            path.push(step);
            part = child;
        }
        path
    }

    fn is_at(self, value: &Value, path: &[PathStep]) -> bool {
        (0..=path.len()).any(|length| value.at(&path[..length]).is_some_and(|part| self.is_on(part)))
    }
}

/// A loop variable, and the element of the collection that it stands for.
#[derive(Clone)]
struct Binding<'a> {
    name: Str,
    value: Value,
    collection: &'a Expr,
    step: PathStep,
}

/// Where the search has got to: a part of the value of an expression.
#[derive(Clone)]
struct Focus<'a> {
    spot: Spot<'a>,
    expr: &'a Expr,
    path: Path,
    bindings: Vec<Binding<'a>>,
}

enum Next<'a> {
    Look(Focus<'a>),
    Source(Span, Message),
}

struct Trail {
    quality: Quality,
    links: Vec<Link>,
    /// For the next link.
    spread: Option<Message>,
}

impl Trail {
    fn new(quality: Quality) -> Trail {
        Trail { quality, links: Vec::new(), spread: None }
    }

    /// Ends, because references form no cycle and each step spends some of the budget.
    fn follow(mut self, mut next: Option<Next>) -> Option<Origin> {
        loop {
            match next? {
                Next::Look(focus) => next = self.within(focus),
                Next::Source(source_span, source) => {
                    return Some(Origin { quality: self.quality, links: self.links, source, source_span });
                }
            }
        }
    }
}

impl<'a> Focus<'a> {
    fn on(spot: Spot<'a>, expr: &'a Expr, path: Path) -> Self {
        Focus { spot, expr, path, bindings: Vec::new() }
    }

    fn value_of(&self, expr: &Expr) -> Option<Value> {
        self.spot.value(expr, &mut self.bindings.iter().map(|binding| (binding.name.clone(), binding.value.clone())))
    }

    fn look(&self, expr: &'a Expr, path: &[PathStep]) -> Next<'a> {
        Next::Look(Focus { expr, path: path.to_vec(), ..self.clone() })
    }
}

/// For the part of an expression at `span`, in the first instance where it has the quality.
pub(super) fn origin_at(found: &Found, span: Span, quality: Quality) -> Option<Origin> {
    let mut around = Vec::new();
    descend(found.expr, &mut |expr| {
        let holds = expr.span.contains(span);
        around.extend((holds && !(matches!(expr.kind, ExprKind::Variable(_)) && expr.span != span)).then_some(expr));
        holds
    });
    // Inside a loop an expression has no value by itself, so the innermost one that has stands for it.
    around.iter().rev().find_map(|expr| {
        found
            .spots
            .iter()
            .find_map(|spot| Trail::new(quality).follow(Some(Next::Look(Focus::on(*spot, expr, Vec::new())))))
    })
}

/// For a variable, local or output of one module instance.
pub fn origin_of(evaluation: &Evaluation, module: &ModuleValues, declaration: Declaration) -> Option<Origin> {
    let mut trail = Trail::new(Quality::of(module.value(declaration)?)?);
    asking(evaluation, || {
        let next = trail.declared(Spot::new(evaluation, module, Owner::Module, None), declaration, Vec::new());
        trail.follow(next)
    })
}

/// For an error that an unknown, sensitive or null value caused.
pub fn cause(evaluation: &Evaluation, error: &Diagnostic) -> Option<Origin> {
    // The text of a failed rule is its author's.
    let span = error.span.filter(|_| error.is_error() && !error.is_failed_rule())?;
    asking(evaluation, || match error.code {
        Some(Code::InvalidForEach) | Some(Code::InvalidCount) => repetition_cause(evaluation, error, span),
        Some(Code::SensitiveOutput) => {
            let output = evaluation.config().root.outputs.iter().find(|output| output.span == span)?;
            origin_at(&find(evaluation, output.value.span)?, output.value.span, Quality::Sensitive)
        }
        _ if error.values.iter().any(|value| value.statement == "is null") => null_cause(evaluation, error, span),
        _ => None,
    })
}

/// The spots of `found`, those in the module instance that failed coming first.
fn failing_first<'a>(mut found: Found<'a>, error: &Diagnostic) -> Found<'a> {
    let address = error.address.as_deref().unwrap_or("");
    let failed = found.spots.iter().rposition(|spot| {
        address.starts_with(&spot.site.module.address.prefix()) && address.starts_with(&spot.label())
    });
    found.spots.rotate_left(failed.unwrap_or(0));
    found
}

fn repetition_cause(evaluation: &Evaluation, error: &Diagnostic, span: Span) -> Option<Origin> {
    let found = failing_first(find(evaluation, span)?, error);
    let focus = Focus::on(*found.spots.first()?, found.expr, Vec::new());
    let value = focus.value_of(found.expr)?;
    let is_set = matches!(value.data(), Data::Set(_));
    let quality = match evaluation.phase() {
        _ if value.is_sensitive() && error.is(Code::InvalidForEach) => Quality::Sensitive,
        _ if value.is_null() => Quality::Null,
        // There every variable is unknown, and that is never the mistake.
        Phase::Validate => return None,
        _ if !value.is_known() || (is_set && !value.is_wholly_known()) => Quality::Unknown,
        _ => return None,
    };
    let mut trail = Trail::new(quality);
    trail.spread = (is_set && quality == Quality::Unknown).then(|| msg!("It is a member of the set, and so a key."));
    trail.follow(Some(Next::Look(focus)))
}

fn null_cause(evaluation: &Evaluation, error: &Diagnostic, span: Span) -> Option<Origin> {
    let found = failing_first(find(evaluation, span)?, error);
    let spot = *found.spots.first()?;
    let overlaps = |reference: &Reference| reference.span.start < span.end && span.start < reference.span.end;
    references(found.expr, &[]).into_iter().flatten().filter(overlaps).find_map(|reference| {
        let mut value = spot.lookup(&reference.subject, span).ok()?;
        let mut taken = 0;
        while !value.is_null() {
            value = static_step(&value, reference.rest.get(taken)?).ok()?;
            taken += 1;
        }
        let focus = Focus::on(spot, found.expr, Vec::new());
        let span =
            reference.rest[..taken].last().map_or(reference.subject_span, |last| reference.subject_span.to(last.span));
        let mut trail = Trail::new(Quality::Null);
        let next = trail.across(&focus, &reference.subject, span, focus.path_of(&reference.rest[..taken], &[]));
        trail.follow(next)
    })
}

impl Origin {
    /// The chain in sentences, for a diagnostic's text.
    pub fn paragraph(&self, sources: &Sources) -> Message {
        const TOLD: usize = 8;
        let source = msg!("At {place}: {reason}", place = sources.place(self.source_span), reason = self.source);
        self.links.iter().take(TOLD).rfold(source, |rest, link| {
            let step = msg!(
                "It comes from `{code}` at {place}.",
                code = sources.text(link.span),
                place = sources.place(link.span)
            );
            link.spread.iter().cloned().chain([rest]).fold(step, Message::then)
        })
    }
}
