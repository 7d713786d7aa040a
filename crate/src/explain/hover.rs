//! The values of whatever is written at one place, for each instance and each turn of a loop.

use std::cell::{Cell, RefCell};

use super::origins::{Origin, Quality, origin_at};
use super::replay::{Code, Found, Owner, Spot, asking, descend, directives, dynamics, find, modules, parts, spots};
use crate::address::Subject;
use crate::base::{Diagnostics, FileId, SourceFile, Span, Str};
use crate::config::{Module, Repetition};
use crate::engine::{Evaluation, ModuleValues};
use crate::eval::{Scope, Seen, constant};
use crate::graph::Declaration;
use crate::render::brief;
use crate::syntax::{Expr, ExprKind, parse_values};
use crate::value::{Marks, Value};

/// More than this many are counted, but not kept.
const SAMPLES: usize = 50;
/// More than this many instances are not evaluated again.
const INSTANCES: usize = 2_000;

pub struct Hover {
    pub span: Span,
    pub samples: Vec<Sample>,
    /// How many there are in all; with `is_partial`, at least.
    pub total: usize,
    pub is_partial: bool,
    /// Whether any two of them differ.
    pub varies: bool,
    /// The samples are the instances of a block.
    pub is_block: bool,
    /// Where the first unknown or sensitive sample got that from.
    pub origin: Option<Origin>,
}

pub struct Sample {
    /// The instance and the loop variables; empty when there are neither.
    pub label: String,
    /// None if it failed.
    pub value: Option<Value>,
    pub untaken: bool,
}

impl Hover {
    fn at(span: Span) -> Hover {
        Hover { span, samples: Vec::new(), total: 0, is_partial: false, varies: false, is_block: false, origin: None }
    }

    fn add(&mut self, label: &dyn Fn() -> String, value: Option<&Value>, untaken: bool) {
        self.total += 1;
        self.varies |=
            self.samples.first().is_some_and(|first| first.value.as_ref() != value || first.untaken != untaken);
        if self.samples.len() < SAMPLES {
            self.samples.push(Sample { label: label(), value: value.cloned(), untaken });
        }
    }

    /// Narrows down to the smallest expression that holds `point`, and samples it.
    fn watch(&mut self, code: Code, spots: &[Spot], point: Span, secrets: Marks) {
        let shared = RefCell::new(self);
        for spot in spots.iter().take(INSTANCES) {
            spot.watch(code, &|seen| {
                let mut hover = shared.borrow_mut();
                if !seen.span.contains(point) || !hover.span.contains(seen.span) {
                    return;
                }
                if seen.span != hover.span {
                    **hover = Hover::at(seen.span);
                }
                let value = seen.value.map(|value| value.clone().marked(secrets));
                hover.add(&|| label(spot.label(), seen, secrets), value.as_ref(), seen.untaken);
            });
            shared.borrow_mut().is_partial |= spots.len() > INSTANCES || spot.site.evaluation.host().budget.is_spent();
        }
    }
}

/// About the character that starts at `byte`.
pub fn hover(evaluation: &Evaluation, file: &SourceFile, byte: u32) -> Option<Hover> {
    let point = Span { file: file.id, start: byte, end: byte + 1 };
    asking(evaluation, || {
        expression(evaluation, point)
            .or_else(|| declaration(evaluation, point))
            .or_else(|| assignment(evaluation, file, point))
            .or_else(|| template(evaluation, file, point))
    })
}

fn expression(evaluation: &Evaluation, point: Span) -> Option<Hover> {
    let found = find(evaluation, point)?;
    let point = aim(found.expr, point);
    let mut hover = Hover::at(found.expr.span);
    // A loop variable is a secret if its collection is, though it carries no mark itself.
    hover.watch(found.code, &found.spots, point, secret_loops(&found, point));
    let quality = hover.samples.iter().find_map(|sample| Quality::of(sample.value.as_ref()?));
    hover.origin = quality.and_then(|quality| asking(evaluation, || origin_at(&found, hover.span, quality)));
    Some(hover)
}

/// On a name that is given a value, the value is what the reader wants.
fn aim(outermost: &Expr, point: Span) -> Span {
    let mut aimed = if outermost.span.contains(point) { point } else { outermost.span };
    descend(outermost, &mut |expr| {
        if let ExprKind::Object(items) = &expr.kind
            && let Some((_, value)) =
                items.iter().find(|(key, _)| matches!(key.kind, ExprKind::Literal(_)) && key.span.contains(point))
        {
            aimed = value.span;
        }
        expr.span.contains(point)
    });
    aimed
}

/// The marks of the collections that the loops around `point` go over.
fn secret_loops(found: &Found, point: Span) -> Marks {
    let mut collections = Vec::new();
    let mut around = |whole: Span, collection: &Expr| {
        collections.extend((whole.contains(point) && !collection.span.contains(point)).then_some(collection.span));
    };
    descend(found.expr, &mut |expr| {
        match &expr.kind {
            ExprKind::For(each) => around(expr.span, &each.head.collection),
            ExprKind::Template(parts) => {
                directives(parts, &mut |each| around(each.span, &each.head.collection));
            }
            _ => {}
        }
        expr.span.contains(point)
    });
    if let Code::Blocks(body) = found.code {
        dynamics(body, &mut around);
    }
    let marks = Cell::new(Marks::NONE);
    for spot in found.spots.iter().take(if collections.is_empty() { 0 } else { INSTANCES }) {
        spot.watch(found.code, &|seen| {
            if let Some(value) = seen.value.filter(|_| collections.contains(&seen.span)) {
                marks.set(marks.get() | value.marks().without(Marks::DEPRECATED));
            }
        });
    }
    marks.get()
}

fn label(instance: String, seen: &Seen, secrets: Marks) -> String {
    let variable = |(name, value): &(Str, Value)| format!("{name} = {}", brief(&value.clone().marked(secrets), 24));
    let parts =
        [instance].into_iter().filter(|instance| !instance.is_empty()).chain(seen.bindings.iter().map(variable));
    parts.collect::<Vec<_>>().join(", ")
}

/// On the header of a variable, output or resource, or on a variable's default.
fn declaration(evaluation: &Evaluation, point: Span) -> Option<Hover> {
    modules(evaluation).into_iter().find_map(|(module, instances)| {
        for variable in &module.variables {
            if let Some((default, span)) = variable.default.as_ref().filter(|(_, span)| span.contains(point)) {
                let mut hover = Hover::at(*span);
                hover.add(&String::new, Some(&default.clone().marked(secrecy(variable.sensitive))), false);
                return Some(hover);
            }
        }
        let variables = module.variables.iter().enumerate().map(|(at, each)| (each.span, Declaration::Variable(at)));
        let outputs = module.outputs.iter().enumerate().map(|(at, each)| (each.span, Declaration::Output(at)));
        if let Some((span, declared)) = variables.chain(outputs).find(|(span, _)| span.contains(point)) {
            let mut hover = Hover::at(span);
            instances.iter().for_each(|each| hover.add(&|| each.address.to_string(), each.value(declared), false));
            return Some(hover);
        }
        block(evaluation, module, &instances, point)
    })
}

fn block(evaluation: &Evaluation, module: &Module, instances: &[&ModuleValues], point: Span) -> Option<Hover> {
    let (span, owner) = owners(module).find(|(span, _)| span.contains(point))?;
    let mut hover = Hover { is_block: true, ..Hover::at(span) };
    for spot in spots(evaluation, instances, owner) {
        let subject = match owner {
            Owner::Call(at) => Subject::Module(module.calls[at].name.clone()),
            _ => Subject::SelfObject,
        };
        let value = spot.lookup(&subject, span).ok();
        let value = match (owner, spot.key_step()) {
            (Owner::Call(_), Some(step)) => value.as_ref().and_then(|all| all.step(&step)),
            _ => value.as_ref(),
        };
        hover.add(&|| spot.label(), value, false);
    }
    Some(hover)
}

fn owners(module: &Module) -> impl Iterator<Item = (Span, Owner<'_>)> {
    let resources = module.resources.iter().map(|block| (block.span, Owner::Resource(block)));
    resources.chain(module.calls.iter().enumerate().map(|(at, call)| (call.span, Owner::Call(at))))
}

fn secrecy(is_sensitive: bool) -> Marks {
    if is_sensitive { Marks::SENSITIVE } else { Marks::NONE }
}

/// In a values file.
fn assignment(evaluation: &Evaluation, file: &SourceFile, point: Span) -> Option<Hover> {
    let body =
        parse_values(file).ok().filter(|_| file.name.ends_with(".tfvars") || file.name.ends_with(".tfvars.json"))?;
    let attribute = body.attributes.iter().find(|attribute| attribute.span().contains(point))?;
    let (point, mut target) = (aim(&attribute.value, point), &attribute.value);
    descend(&attribute.value, &mut |expr| {
        let holds = expr.span.contains(point);
        target = if holds { expr } else { target };
        holds && !matches!(expr.kind, ExprKind::For(_) | ExprKind::Template(_))
    });
    let is_sensitive =
        evaluation.config().root.variable(&attribute.name.text).is_some_and(|variable| variable.sensitive);
    let mut diagnostics = Diagnostics::default();
    let value = constant(target, None, &mut diagnostics).marked(secrecy(is_sensitive));
    let mut hover = Hover::at(target.span);
    hover.add(&String::new, Some(&value).filter(|_| !diagnostics.has_errors()), false);
    Some(hover)
}

/// In a file that `templatefile` renders, for each time that it does.
fn template(evaluation: &Evaluation, file: &SourceFile, point: Span) -> Option<Hover> {
    if file.name.ends_with(".tf") {
        return None;
    }
    let mut hover = Hover::at(file.span(0..file.text.len()));
    for (module, instances) in modules(evaluation) {
        for part in parts(module) {
            let mut call = None;
            for (expr, _) in part.code.expressions() {
                descend(expr, &mut |inner| {
                    if matches!(&inner.kind, ExprKind::Call(each) if each.name.text.ends_with("templatefile")) {
                        call = call.or(Some((expr, inner.span)));
                    }
                    true
                });
            }
            let Some((expr, call)) = call else { continue };
            let found = Found { code: part.code, expr, spots: spots(evaluation, &instances, part.owner) };
            hover.watch(found.code, &found.spots, point, secret_loops(&found, call));
        }
    }
    (hover.total > 0).then_some(hover)
}

/// For each block in `file` that may have other than one instance, its header and how many it has in all.
pub fn instance_counts(evaluation: &Evaluation, file: FileId) -> Vec<(Span, usize)> {
    let mut counts = Vec::new();
    for (module, instances) in modules(evaluation) {
        for (span, owner) in owners(module).filter(|(span, _)| span.file == file) {
            let count = |within: &&ModuleValues| match owner {
                Owner::Resource(block) => within.expansion(&block.address).map(<[_]>::len),
                Owner::Call(at) => evaluation.called(within, &module.calls[at].name).map(<[_]>::len),
                Owner::Module => None,
            };
            let is_repeated = !matches!(owner.repetition(module), Repetition::Single) || instances.len() > 1;
            if let Some(total) =
                instances.iter().map(count).sum::<Option<usize>>().filter(|_| is_repeated && !instances.is_empty())
            {
                counts.push((span, total));
            }
        }
    }
    counts
}
