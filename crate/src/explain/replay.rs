//! Evaluating parts of a configuration again, over the values that a pass kept, to see what happens inside them.

use crate::address::{Key, Subject};
use crate::base::{Diagnostic, Diagnostics, Span, Str};
use crate::config::{Module, Repetition, ResourceBlock, Rule};
use crate::engine::{Each, Evaluation, ModuleValues, Site};
use crate::eval::{Evaluator, Scope, Watcher};
use crate::msg;
use crate::schema::{Dynamic, expand_block};
use crate::syntax::{Attribute, Body, Expr, ForDirective, TemplatePart};
use crate::value::{PathStep, Value};

/// What one question may cost, in steps.
const STEPS: u64 = 1_000_000;

/// Runs one question about a finished pass, within a budget of its own.
pub(super) fn asking<T>(evaluation: &Evaluation, question: impl FnOnce() -> T) -> T {
    evaluation.host().budget.lending(STEPS, question)
}

/// A piece of a module that is evaluated as one.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub code: Code<'a>,
    pub owner: Owner<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Code<'a> {
    Expr(&'a Expr),
    Attribute(&'a Attribute),
    /// Only the nested blocks: the attributes are parts of their own.
    Blocks(&'a Body),
}

/// What a part is evaluated once for each instance of.
#[derive(Clone, Copy)]
pub(super) enum Owner<'a> {
    Module,
    Resource(&'a ResourceBlock),
    /// By position in the module's calls.
    Call(usize),
}

impl<'a> Owner<'a> {
    pub fn repetition(self, module: &'a Module) -> &'a Repetition {
        match self {
            Owner::Module => &Repetition::Single,
            Owner::Resource(block) => &block.repetition,
            Owner::Call(at) => &module.calls[at].repetition,
        }
    }

    pub fn instances(self, evaluation: &'a Evaluation, module: &'a ModuleValues) -> Vec<Option<&'a Each>> {
        match self {
            Owner::Module => vec![None],
            Owner::Resource(block) => module.instances(&block.address).iter().map(Some).collect::<Vec<_>>(),
            Owner::Call(at) => {
                let called = evaluation.called(module, &module.module().calls[at].name);
                called.unwrap_or(&[]).iter().map(|instance| Some(&instance.each)).collect()
            }
        }
    }
}

pub(super) fn parts(module: &Module) -> Vec<Part<'_>> {
    fn rules<'a>(rules: &'a [Rule], owner: Owner<'a>, parts: &mut Vec<Part<'a>>) {
        for rule in rules {
            parts.extend([&rule.condition, &rule.error_message].map(|expr| Part { code: Code::Expr(expr), owner }));
        }
    }
    fn attributes<'a>(attributes: &'a [Attribute], owner: Owner<'a>, parts: &mut Vec<Part<'a>>) {
        parts.extend(attributes.iter().map(|attribute| Part { code: Code::Attribute(attribute), owner }));
    }
    fn body<'a>(body: &'a Body, owner: Owner<'a>, parts: &mut Vec<Part<'a>>) {
        attributes(&body.attributes, owner, parts);
        parts.extend((!body.blocks.is_empty()).then_some(Part { code: Code::Blocks(body), owner }));
    }
    fn repetition<'a>(repetition: &'a Repetition, parts: &mut Vec<Part<'a>>) {
        if let Repetition::Count(argument) | Repetition::ForEach(argument) = repetition {
            attributes(std::slice::from_ref(argument), Owner::Module, parts);
        }
    }
    let mut parts = Vec::new();
    attributes(&module.locals, Owner::Module, &mut parts);
    module.variables.iter().for_each(|variable| rules(&variable.validations, Owner::Module, &mut parts));
    module.checks.iter().for_each(|check| rules(&check.assertions, Owner::Module, &mut parts));
    module.providers.iter().for_each(|provider| body(&provider.body, Owner::Module, &mut parts));
    for output in &module.outputs {
        parts.push(Part { code: Code::Expr(&output.value), owner: Owner::Module });
        rules(&output.preconditions, Owner::Module, &mut parts);
    }
    for block in &module.resources {
        repetition(&block.repetition, &mut parts);
        body(&block.body, Owner::Resource(block), &mut parts);
        rules(&block.lifecycle.preconditions, Owner::Resource(block), &mut parts);
        rules(&block.lifecycle.postconditions, Owner::Resource(block), &mut parts);
    }
    for (at, call) in module.calls.iter().enumerate() {
        repetition(&call.repetition, &mut parts);
        attributes(&call.arguments, Owner::Call(at), &mut parts);
    }
    parts
}

impl<'a> Code<'a> {
    /// Each outermost expression, with the span of the name that it is given to.
    pub fn expressions(self) -> Vec<(&'a Expr, Option<Span>)> {
        match self {
            Code::Expr(expr) => vec![(expr, None)],
            Code::Attribute(attribute) => vec![(&attribute.value, Some(attribute.name.span))],
            Code::Blocks(body) => {
                let mut found = Vec::new();
                for block in &body.blocks {
                    found.extend(block.body.attributes.iter().map(|each| (&each.value, Some(each.name.span))));
                    found.extend(Code::Blocks(&block.body).expressions());
                }
                found
            }
        }
    }

    fn run(self, evaluator: &mut Evaluator) {
        let mut ignored = Diagnostics::default();
        match self {
            Code::Expr(expr) | Code::Attribute(Attribute { value: expr, .. }) => {
                drop(evaluator.evaluate(expr, &mut ignored))
            }
            Code::Blocks(body) => {
                for block in &body.blocks {
                    let has_label =
                        Dynamic::of(block).map_or(!block.labels.is_empty(), |dynamic| dynamic.labels.is_some());
                    expand_block(block, has_label, evaluator, &mut ignored, &mut |generated, evaluator, _| {
                        generated
                            .body
                            .attributes
                            .iter()
                            .for_each(|attribute| Code::Attribute(attribute).run(evaluator));
                        Code::Blocks(generated.body).run(evaluator);
                    });
                }
            }
        }
    }
}

/// One instance of whatever owns a part. Unlike in a pass, a declaration that has no value is an error here.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub site: Site<'a>,
    pub owner: Owner<'a>,
}

impl Scope for Spot<'_> {
    fn lookup(&self, subject: &Subject, span: Span) -> Result<Value, Diagnostic> {
        let module = self.site.module;
        let repetition = self.owner.repetition(module.module());
        let found = match (subject, self.owner) {
            (Subject::Variable(name), _) => module.variable(name),
            (Subject::Local(name), _) => module.local(name),
            (Subject::Resource(resource), _) => module.resource(resource),
            (Subject::SelfObject, Owner::Resource(block)) => {
                module.resource(&block.address).and_then(|all| match self.key_step() {
                    Some(step) => all.step(&step),
                    None => Some(all),
                })
            }
            (Subject::SelfObject, _) => None,
            (Subject::Module(name), _) if self.site.evaluation.called(module, name).is_none() => None,
            (Subject::Count(_), _) if !matches!(repetition, Repetition::Count(_)) => None,
            (Subject::Each(_), _) if !matches!(repetition, Repetition::ForEach(_)) => None,
            _ => return self.site.lookup(subject, span),
        };
        let missing = || Diagnostic::error("No value", msg!("`{subject}` has no value, because of an error.", subject));
        found.cloned().ok_or_else(missing)
    }
}

impl<'a> Spot<'a> {
    pub fn new(evaluation: &'a Evaluation, module: &'a ModuleValues, owner: Owner<'a>, each: Option<&'a Each>) -> Self {
        Spot { site: evaluation.scope(module, each), owner }
    }

    pub fn key_step(&self) -> Option<PathStep> {
        key_step(&self.site.each?.key)
    }

    /// `module.a[0].terraform_data.b["x"]`, or nothing where there is only one instance to speak of.
    pub fn label(&self) -> String {
        let Site { module, each, .. } = self.site;
        let key = each.map_or(&Key::None, |each| &each.key);
        match self.owner {
            _ if *key == Key::None => module.address.to_string(),
            Owner::Resource(block) => format!("{}{}{key}", module.address.prefix(), block.address),
            Owner::Call(at) => format!("{}module.{}{key}", module.address.prefix(), module.module().calls[at].name),
            Owner::Module => module.address.to_string(),
        }
    }

    pub fn watch(&self, code: Code, watcher: Watcher) {
        code.run(&mut Evaluator::new(self, self.site.evaluation.host()).watched_by(watcher));
    }

    /// Nothing if it fails.
    pub fn value(&self, expr: &Expr, bindings: &mut dyn Iterator<Item = (Str, Value)>) -> Option<Value> {
        let mut diagnostics = Diagnostics::default();
        let mut evaluator = Evaluator::new(self, self.site.evaluation.host()).binding(bindings);
        let value = evaluator.evaluate(expr, &mut diagnostics);
        (!diagnostics.has_errors()).then_some(value)
    }
}

pub(super) fn key_step(key: &Key) -> Option<PathStep> {
    match key {
        Key::None => None,
        Key::Index(index) => Some(PathStep::Index(*index)),
        Key::Name(name) => Some(PathStep::Key(name.clone())),
    }
}

/// Each module of the tree once, with its instances from every call.
pub(super) fn modules(evaluation: &Evaluation) -> Vec<(&Module, Vec<&ModuleValues>)> {
    let mut found: Vec<(&Module, Vec<&ModuleValues>)> = Vec::new();
    for (id, place) in evaluation.graph().places.iter().enumerate() {
        let instances = evaluation.modules_in(id);
        match found.iter_mut().find(|(module, _)| module.folder == place.module.folder) {
            Some((_, known)) => known.extend(instances),
            None => found.push((&place.module, instances.iter().collect::<Vec<_>>())),
        }
    }
    found
}

/// Every instance in which a part with this owner is evaluated.
pub(super) fn spots<'a>(evaluation: &'a Evaluation, modules: &[&'a ModuleValues], owner: Owner<'a>) -> Vec<Spot<'a>> {
    let within = |module: &&'a ModuleValues| {
        let module = *module;
        owner.instances(evaluation, module).into_iter().map(move |each| Spot::new(evaluation, module, owner, each))
    };
    modules.iter().flat_map(within).collect()
}

/// Where something is written: its outermost expression, and the instances in which that is evaluated.
pub(super) struct Found<'a> {
    pub code: Code<'a>,
    pub expr: &'a Expr,
    pub spots: Vec<Spot<'a>>,
}

/// The expression that holds `span`, or whose name does.
pub(super) fn find(evaluation: &Evaluation, span: Span) -> Option<Found<'_>> {
    modules(evaluation).into_iter().find_map(|(module, instances)| {
        parts(module).into_iter().find_map(|Part { code, owner }| {
            let holds = |(expr, name): &(&Expr, Option<Span>)| {
                expr.span.contains(span) || name.is_some_and(|name| name.contains(span))
            };
            let (expr, _) = code.expressions().into_iter().find(holds)?;
            Some(Found { code, expr, spots: spots(evaluation, &instances, owner) })
        })
    })
}

/// The expressions that hold `span`, the outermost first.
pub fn expressions_around(evaluation: &Evaluation, span: Span) -> Vec<&Expr> {
    let mut around = Vec::new();
    if let Some(found) = find(evaluation, span) {
        descend(found.expr, &mut |expr| {
            around.extend(expr.span.contains(span).then_some(expr));
            expr.span.contains(span)
        });
    }
    around
}

/// What an expression that stands in no loop gives in the first instance.
pub fn first_value(evaluation: &Evaluation, expr: &Expr) -> Option<Value> {
    asking(evaluation, || find(evaluation, expr.span)?.spots.first()?.value(expr, &mut std::iter::empty()))
}

/// Visits an expression and, for as long as `visit` says so, those inside it.
pub(super) fn descend<'a>(expr: &'a Expr, visit: &mut dyn FnMut(&'a Expr) -> bool) {
    if visit(expr) {
        expr.for_each_child(&mut |child| descend(child, visit));
    }
}

/// Visits the `%{ for }` directives of one template, outer ones first.
pub(super) fn directives<'a>(parts: &'a [TemplatePart], visit: &mut dyn FnMut(&'a ForDirective)) {
    for part in parts {
        match part {
            TemplatePart::If(choice) => {
                [&choice.then, &choice.otherwise].iter().for_each(|inner| directives(inner, visit))
            }
            TemplatePart::For(each) => {
                visit(each);
                directives(&each.body, visit);
            }
            TemplatePart::Text(_) | TemplatePart::Interpolation(_) => {}
        }
    }
}

/// Visits the extent and the collection of each `dynamic` block, at any depth.
pub(super) fn dynamics(body: &Body, visit: &mut dyn FnMut(Span, &Expr)) {
    for block in &body.blocks {
        if let Some(collection) = Dynamic::of(block).and_then(|dynamic| dynamic.for_each) {
            visit(block.body.span, collection);
        }
        dynamics(&block.body, visit);
    }
}
