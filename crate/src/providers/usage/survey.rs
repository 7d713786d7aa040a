//! Follows resources through a configuration without evaluating it: through locals, modules, loops and
//! functions, to each attribute that is read from them.

use std::collections::BTreeMap;

use super::SurveyedModule;
use super::parts::{Need, UsageId, Usages};
use super::trace::Traces;
use crate::address::{Mode, Resource};
use crate::base::Str;
use crate::config::Repetition;
use crate::schema::Dynamic;
use crate::syntax::{BinaryOperator, Body, Call, Expr, ExprKind, ForHead, Step, StepKind, TemplatePart, UnaryOperator};

/// Named values that are being followed at once.
const CHAIN: usize = 16;

/// These give back the elements of their collections, perhaps fewer or in another order.
const REARRANGING: &str = "coalescelist compact concat distinct merge reverse setintersection setsubtract setunion slice sort tolist tomap toset values";

pub struct Survey<'a> {
    places: &'a [SurveyedModule<'a>],
    root_of: &'a dyn Fn(&Resource) -> Option<UsageId>,
    usages: &'a mut Usages,
    /// Of each resource block, by the index of its module.
    repetitions: BTreeMap<(usize, &'a Resource), &'a Repetition>,
    /// The locals, module arguments and outputs that have been followed, by the address of their expression.
    followed: BTreeMap<(usize, *const Expr), Traces>,
    chain: usize,
    /// The index of the module that the current expression is in.
    place: usize,
    /// Loop variables, iterators, `each` and `self`.
    bound: Vec<(Str, Traces)>,
}

pub fn survey(places: &[SurveyedModule], root_of: &dyn Fn(&Resource) -> Option<UsageId>, usages: &mut Usages) {
    let blocks =
        places.iter().enumerate().flat_map(|(at, place)| place.module.resources.iter().map(move |block| (at, block)));
    let repetitions = blocks.map(|(at, block)| ((at, &block.address), &block.repetition)).collect();
    let mut survey = Survey {
        places,
        root_of,
        usages,
        repetitions,
        followed: BTreeMap::new(),
        chain: 0,
        place: 0,
        bound: Vec::new(),
    };
    for place in 0..places.len() {
        survey.place = place;
        survey.module();
    }
}

impl Survey<'_> {
    fn module(&mut self) {
        let module = self.places[self.place].module;
        for expr in
            module.locals.iter().map(|local| &local.value).chain(module.outputs.iter().map(|output| &output.value))
        {
            self.follow(self.place, expr, &Repetition::Single);
        }
        for call in &module.calls {
            self.repeat(&call.repetition);
            call.arguments.iter().for_each(|argument| drop(self.follow(self.place, &argument.value, &call.repetition)));
            self.bound.clear();
        }
        for resource in &module.resources {
            self.repeat(&resource.repetition);
            self.bound.push(("self".into(), (self.root_of)(&resource.address).map(Traces::of).unwrap_or_default()));
            self.body(&resource.body);
            resource
                .provisioning
                .steps
                .iter()
                .flat_map(|step| step.expressions())
                .for_each(|expr| drop(self.expr(expr)));
            self.rules(&mut resource.lifecycle.preconditions.iter().chain(&resource.lifecycle.postconditions));
            resource.lifecycle.replace_triggered_by.iter().for_each(|trigger| drop(self.expr(trigger)));
            self.bound.clear();
        }
        module.providers.iter().for_each(|provider| self.body(&provider.body));
        self.rules(&mut module.variables.iter().flat_map(|variable| &variable.validations));
        self.rules(&mut module.outputs.iter().flat_map(|output| &output.preconditions));
        self.rules(&mut module.checks.iter().flat_map(|check| &check.assertions));
    }

    fn rules(&mut self, rules: &mut dyn Iterator<Item = &crate::config::Rule>) {
        for rule in rules {
            self.needing(&rule.condition, Need::Bool);
            self.expr(&rule.error_message);
        }
    }

    fn repeat(&mut self, repetition: &Repetition) {
        match repetition {
            Repetition::Single => {}
            Repetition::Count(count) => self.needing(&count.value, Need::Number),
            Repetition::ForEach(for_each) => {
                let collection = self.expr(&for_each.value);
                collection.require(Need::Set, self.usages);
                self.bind_iterator("each".into(), collection);
            }
        }
    }

    fn bind_iterator(&mut self, name: Str, collection: Traces) {
        let iterator = collection.element(0, self.usages).wrapped(Some(&"value".into()));
        self.bound.push((name, iterator));
    }

    fn body(&mut self, body: &Body) {
        body.attributes.iter().for_each(|attribute| drop(self.expr(&attribute.value)));
        for block in &body.blocks {
            let outer = self.bound.len();
            if let Some(Dynamic { iterator, for_each: Some(for_each), .. }) = Dynamic::of(block) {
                let collection = self.expr(for_each);
                self.bind_iterator(iterator, collection);
            }
            self.body(&block.body);
            self.bound.truncate(outer);
        }
    }

    /// The expression that gives a name its value, in the module at `place`.
    fn follow(&mut self, place: usize, expr: &Expr, repetition: &Repetition) -> Traces {
        let key = (place, std::ptr::from_ref(expr));
        if self.followed.contains_key(&key) || self.chain == CHAIN {
            return self.followed.get(&key).cloned().unwrap_or_default();
        }
        // A cycle finds this empty entry.
        self.followed.insert(key, Traces::default());
        let outer = (std::mem::replace(&mut self.place, place), std::mem::take(&mut self.bound));
        self.chain += 1;
        self.repeat(repetition);
        let traces = self.expr(expr);
        self.chain -= 1;
        (self.place, self.bound) = outer;
        self.followed.insert(key, traces.clone());
        traces
    }

    fn needing(&mut self, expr: &Expr, need: Need) {
        self.expr(expr).require(need, self.usages);
    }

    fn expr(&mut self, expr: &Expr) -> Traces {
        match &expr.kind {
            ExprKind::Literal(_) => {}
            ExprKind::Variable(name) => return self.reference(name, &[]),
            ExprKind::Traversal(root, steps) => {
                let ExprKind::Variable(name) = &root.kind else {
                    let root = self.expr(root);
                    return self.steps(root, steps);
                };
                return self.reference(name, steps);
            }
            ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner) => return self.expr(inner),
            ExprKind::Tuple(items) => return self.any_of(items).wrapped(None),
            ExprKind::Object(items) => {
                return items.iter().fold(Traces::default(), |all, (key, value)| {
                    self.expr(key);
                    all.or(self.expr(value).wrapped(literal_text(key)))
                });
            }
            ExprKind::Call(call) => return self.call(call),
            ExprKind::Conditional(parts) => {
                self.needing(&parts.condition, Need::Bool);
                return self.expr(&parts.then).or(self.expr(&parts.otherwise));
            }
            ExprKind::For(each) => {
                let outer = self.enter_loop(&each.head);
                each.key.iter().for_each(|key| drop(self.expr(key)));
                each.condition.iter().for_each(|condition| self.needing(condition, Need::Bool));
                let values = self.expr(&each.value).wrapped(None);
                self.bound.truncate(outer);
                return if each.grouped { values.wrapped(None) } else { values };
            }
            ExprKind::Template(parts) => self.template(parts),
            ExprKind::Unary(UnaryOperator::Not, operand) => self.needing(operand, Need::Bool),
            ExprKind::Unary(UnaryOperator::Negate, operand) => self.needing(operand, Need::Number),
            ExprKind::Binary(operator, left, right) => {
                for operand in [left, right] {
                    match operator {
                        BinaryOperator::Equal | BinaryOperator::NotEqual => drop(self.expr(operand)),
                        BinaryOperator::And | BinaryOperator::Or => self.needing(operand, Need::Bool),
                        _ => self.needing(operand, Need::Number),
                    }
                }
            }
        }
        Traces::default()
    }

    fn any_of(&mut self, exprs: &[Expr]) -> Traces {
        exprs.iter().fold(Traces::default(), |all, expr| all.or(self.expr(expr)))
    }

    /// Gives how many names were bound before.
    fn enter_loop(&mut self, head: &ForHead) -> usize {
        let (outer, value) = (self.bound.len(), self.expr(&head.collection).element(0, self.usages));
        self.bound.extend(head.key.iter().map(|key| (key.text.clone(), Traces::default())));
        self.bound.push((head.value.text.clone(), value));
        outer
    }

    fn template(&mut self, parts: &[TemplatePart]) {
        for part in parts {
            match part {
                TemplatePart::Text(_) => {}
                TemplatePart::Interpolation(inner) => drop(self.expr(inner)),
                TemplatePart::If(directive) => {
                    self.needing(&directive.condition, Need::Bool);
                    self.template(&directive.then);
                    self.template(&directive.otherwise);
                }
                TemplatePart::For(directive) => {
                    let outer = self.enter_loop(&directive.head);
                    self.template(&directive.body);
                    self.bound.truncate(outer);
                }
            }
        }
    }

    fn call(&mut self, call: &Call) -> Traces {
        let name = call.name.text.trim_start_matches("core::");
        let mut result = Traces::default();
        for (position, expr) in call.arguments.iter().enumerate() {
            let mut argument = self.expr(expr);
            if call.expand_last && position + 1 == call.arguments.len() {
                argument = argument.element(0, self.usages);
            }
            let need = match (name, position) {
                ("cidrhost" | "cidrnetmask" | "cidrsubnet" | "cidrsubnets", 0) => Some(Need::Network),
                ("one", 0) => Some(Need::One),
                ("abs" | "ceil" | "floor" | "max" | "min" | "range" | "tonumber", _) => Some(Need::Number),
                _ => None,
            };
            need.into_iter().for_each(|need| argument.require(need, self.usages));
            let kept = match (name, position) {
                ("jsondecode" | "yamldecode", 0) => argument.decoded(Need::Json, self.usages),
                ("base64decode", 0) => argument.decoded(Need::Base64, self.usages),
                ("chomp" | "tostring" | "trimspace", 0) => argument,
                ("coalesce" | "nonsensitive" | "sensitive" | "try", _) | ("lookup", 2) => argument,
                ("lookup", 0) => match call.arguments.get(1).and_then(literal_text) {
                    Some(key) => argument.field(key, self.usages),
                    None => argument.element(0, self.usages),
                },
                ("element" | "one", 0) => argument.element(0, self.usages),
                ("flatten", 0) => argument.element(0, self.usages).wrapped(None).flattened(),
                ("contains" | "index" | "length", 0) | ("join", 1) => {
                    argument.element(0, self.usages);
                    continue;
                }
                ("slice", 0) => {
                    let end = call.arguments.get(2).and_then(literal_index).unwrap_or(0);
                    argument.element(end.saturating_sub(1), self.usages).wrapped(None)
                }
                ("slice", 1 | 2) => continue,
                ("setproduct", _) => argument.element(0, self.usages).wrapped(None).wrapped(None),
                _ if (name, position) == ("zipmap", 1) || REARRANGING.split(' ').any(|known| known == name) => {
                    argument.element(0, self.usages).wrapped(None)
                }
                _ => continue,
            };
            result = result.or(kept);
        }
        result
    }

    fn reference(&mut self, root: &Str, steps: &[Step]) -> Traces {
        let name = |position: usize| match steps.get(position).map(|step| &step.kind) {
            Some(StepKind::Attribute(name)) => Some(name),
            _ => None,
        };
        let (subject, taken) = match (self.bound.iter().rev().find(|(bound, _)| bound == root), &**root, name(0)) {
            (Some((_, traces)), ..) => (Some(traces.clone()), 0),
            (_, "local", Some(name)) => (self.local(name), 1),
            (_, "var", Some(name)) => (self.variable(name), 1),
            (_, "module", Some(name)) => (self.outputs(name, &steps[1..]), 1),
            (_, "data", Some(kind)) => (name(1).and_then(|name| self.resource(Mode::Data, kind, name)), 2),
            (_, "ephemeral", Some(kind)) => (name(1).and_then(|name| self.resource(Mode::Ephemeral, kind, name)), 2),
            (_, _, name) => (name.and_then(|name| self.resource(Mode::Managed, root, name)), 1),
        };
        self.steps(subject.unwrap_or_default(), steps.get(taken..).unwrap_or(&[]))
    }

    fn local(&mut self, name: &Str) -> Option<Traces> {
        let local = self.places[self.place].module.local(name)?;
        Some(self.follow(self.place, &local.value, &Repetition::Single))
    }

    fn variable(&mut self, name: &Str) -> Option<Traces> {
        let (parent, call) = self.places[self.place].caller?;
        let argument = call.arguments.iter().find(|argument| argument.name.text == *name)?;
        Some(self.follow(parent, &argument.value, &call.repetition))
    }

    /// Only the output that `steps` name, if they do: two modules may feed each other.
    fn outputs(&mut self, name: &Str, steps: &[Step]) -> Option<Traces> {
        let (child, call) = self.places.iter().enumerate().find_map(|(child, place)| {
            let (parent, call) = place.caller?;
            (parent == self.place && call.name == *name).then_some((child, call))
        })?;
        let wanted =
            steps.iter().find_map(|step| if let StepKind::Attribute(name) = &step.kind { Some(name) } else { None });
        let outputs = call.module.outputs.iter().filter(|output| wanted.is_none_or(|wanted| *wanted == output.name));
        let instance = outputs.fold(Traces::default(), |all, output| {
            all.or(self.follow(child, &output.value, &Repetition::Single).wrapped(Some(&output.name)))
        });
        Some(repeated(instance, &call.repetition))
    }

    fn resource(&self, mode: Mode, kind: &Str, name: &Str) -> Option<Traces> {
        let address = Resource { mode, kind: kind.clone(), name: name.clone() };
        let root = (self.root_of)(&address)?;
        Some(repeated(Traces::of(root), self.repetitions.get(&(self.place, &address))?))
    }

    fn steps(&mut self, from: Traces, steps: &[Step]) -> Traces {
        steps.iter().fold(from, |traces, step| match &step.kind {
            StepKind::Attribute(name) => traces.field(name, self.usages),
            StepKind::Index(key) => {
                self.expr(key);
                match literal_text(key) {
                    Some(name) => traces.field(name, self.usages),
                    None => traces.element(literal_index(key).unwrap_or(0), self.usages),
                }
            }
            StepKind::Splat(inner) => {
                let element = traces.element(0, self.usages);
                self.steps(element, inner).wrapped(None)
            }
        })
    }
}

fn repeated(instance: Traces, repetition: &Repetition) -> Traces {
    if matches!(repetition, Repetition::Single) { instance } else { instance.wrapped(None) }
}

fn literal_index(expr: &Expr) -> Option<usize> {
    if let ExprKind::Literal(value) = &expr.kind { value.as_number()?.to_i64()?.try_into().ok() } else { None }
}

fn literal_text(expr: &Expr) -> Option<&Str> {
    if let ExprKind::Literal(value) = &expr.kind { value.as_str() } else { None }
}
