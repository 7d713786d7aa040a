//! Follows an expression back to the lists that someone wrote: through variables, local values, modules, loops,
//! functions and data files.

mod calls;
mod context;
mod found;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Container, WrittenList};
use crate::address::{Mode, Reference, Subject};
use crate::base::{Diagnostics, FileId};
use crate::config::{Repetition, ValueSource, Variable};
use crate::engine::ModuleValues;
use crate::eval::constant;
use crate::explain::label::plain_text;
use crate::explain::shift::Reader;
use crate::syntax::{Expr, ExprKind, Step, StepKind, parse_expression};
use crate::value::{Type, Value};
use crate::workspace::Planned;
use context::{Context, Selector, prefixed, typed};

/// One search visits this many expressions at most, this many in a chain, and finds this many lists.
const MOST_STEPS: usize = 20_000;
const DEEPEST: usize = 80;
const MOST_LISTS: usize = 40;
/// Functions that give a list of items from something that is none.
const GIVE_ITEMS: [&str; 7] = ["fileset", "split", "regexall", "jsondecode", "yamldecode", "csvdecode", "cidrsubnets"];

pub struct ListFinder<'a> {
    planned: &'a Planned,
    pub(super) reader: Option<Reader<'a>>,
    lists: RefCell<Vec<Rc<WrittenList>>>,
    /// By where they start, the positions in `lists`.
    known: RefCell<BTreeMap<(FileId, usize), usize>>,
    documents: RefCell<BTreeMap<FileId, Option<Rc<Expr>>>>,
    /// Of the search under way.
    found: RefCell<Vec<usize>>,
    steps: Cell<usize>,
    /// How often a list was found, even one that was known.
    hits: Cell<usize>,
}

impl<'a> ListFinder<'a> {
    pub fn new(planned: &'a Planned) -> Self {
        ListFinder {
            planned,
            reader: planned.outcome.as_ref().map(|outcome| Reader::new(&outcome.evaluation)),
            lists: RefCell::default(),
            known: RefCell::default(),
            documents: RefCell::default(),
            found: RefCell::default(),
            steps: Cell::default(),
            hits: Cell::default(),
        }
    }

    /// The lists whose items decide which items a collection has, or how large a number is.
    pub fn behind(&self, site: &ModuleValues, block: &str, expr: &Expr) -> Vec<Rc<WrittenList>> {
        self.search(|| self.follow(expr, &Context::new(Some(site), format!("{}{block}", site.address.prefix())), &[]))
    }

    /// The root variables that hold a list, a set or a map.
    pub fn variables(&self) -> Vec<Rc<WrittenList>> {
        let is_collection = |variable: &&Variable| {
            let ty = variable.constraint.as_ref().map_or(&Type::Dynamic, |constraint| &constraint.ty);
            *ty == Type::Dynamic || ty.element().is_some()
        };
        let variables = self.planned.config.iter().flat_map(|config| &config.root.variables).filter(is_collection);
        let start = Context::new(None, String::new());
        variables.flat_map(|variable| self.search(|| self.root_variable(variable, &start, &[]))).collect()
    }

    /// None if it fails, or is unknown.
    pub fn evaluate(&self, site: &ModuleValues, expr: &Expr) -> Option<Value> {
        self.reader.as_ref()?.evaluate(site, expr)
    }

    pub(super) fn code(&self, expr: &Expr) -> String {
        self.planned.sources.text(expr.span)
    }

    fn search(&self, start: impl FnOnce()) -> Vec<Rc<WrittenList>> {
        self.steps.set(0);
        start();
        self.found.take().into_iter().map(|at| self.lists.borrow()[at].clone()).collect()
    }

    fn value(&self, expr: &Expr, at: &Context) -> Option<Value> {
        match at.site {
            Some(site) => self.evaluate(site, expr),
            None => Some(constant(expr, None, &mut Diagnostics::default())).filter(Value::is_known),
        }
    }

    fn follow(&self, expr: &Expr, at: &Context, path: &[Selector]) {
        self.steps.set(self.steps.get() + 1);
        if self.steps.get() > MOST_STEPS || at.depth > DEEPEST || self.found.borrow().len() >= MOST_LISTS {
            return;
        }
        let at = &Context { depth: at.depth + 1, ..at.clone() };
        match (&expr.kind, path) {
            (ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner), _) => self.follow(inner, at, path),
            (ExprKind::Tuple(_) | ExprKind::Object(_), []) => self.add_collection(expr, at),
            (ExprKind::Literal(_), [Selector::Split(separator)]) => self.add_string(expr, at, separator),
            (ExprKind::Tuple(items), [first, rest @ ..]) => {
                let keyed = items.iter().enumerate().map(|(index, item)| (index.to_string(), item));
                self.follow_children(keyed, at, first, rest);
            }
            (ExprKind::Object(entries), [first, rest @ ..]) => {
                let keyed = entries.iter().filter_map(|(key, item)| Some((plain_text(&self.value(key, at)?), item)));
                self.follow_children(keyed, at, first, rest);
            }
            (ExprKind::Variable(_), _) => self.traversal(expr, &[], at, path),
            (ExprKind::Traversal(root, steps), _) => self.traversal(root, steps, at, path),
            (ExprKind::Call(call), _) => {
                let hits = self.hits.get();
                self.call(call, at, path);
                if path.is_empty() && self.hits.get() == hits && GIVE_ITEMS.contains(&&*call.name.text) {
                    self.add_derived(expr, at);
                }
            }
            (ExprKind::Binary(_, left, right), []) => [left, right].iter().for_each(|side| self.follow(side, at, path)),
            (ExprKind::Conditional(choice), _) => {
                let taken = self.value(&choice.condition, at).and_then(|condition| condition.as_bool());
                let branches = [(true, &choice.then), (false, &choice.otherwise)];
                // A block that is switched off, as it may be by its list being empty, still counts over that list.
                let is_off = branches.iter().any(|(when, branch)| taken == Some(*when) && is_nothing(branch));
                for (_, branch) in branches.iter().filter(|(when, _)| is_off || taken != Some(!when)) {
                    if !is_nothing(branch) {
                        self.follow(branch, at, path);
                    }
                }
            }
            (ExprKind::For(each), []) => self.follow(&each.head.collection, at, path),
            (ExprKind::For(each), [_, rest @ ..]) => {
                let mut inside = at.clone();
                inside.loops.push((&each.head.value.text, &each.head.collection));
                self.follow(&each.value, &inside, rest);
            }
            _ => {}
        }
    }

    fn follow_children<'e>(
        &self,
        children: impl Iterator<Item = (String, &'e Expr)>,
        at: &Context,
        first: &Selector,
        rest: &[Selector],
    ) {
        for (key, child) in children {
            if *first == Selector::Every || *first == Selector::One(key.as_str().into()) {
                self.follow(child, &at.within(&key), rest);
            }
        }
    }

    /// The selectors that take `steps`, and then `path`.
    fn selectors(&self, steps: &[Step], at: &Context, path: &[Selector]) -> Vec<Selector> {
        let Some((first, later)) = steps.split_first() else { return path.to_vec() };
        let rest = self.selectors(later, at, path);
        let (first, rest) = match (&first.kind, &rest[..]) {
            (StepKind::Attribute(name), _) => (Selector::One(name.clone()), rest),
            (StepKind::Index(key), _) => (self.selector(key, at), rest),
            (StepKind::Splat(_), []) => return rest,
            (StepKind::Splat(each), [element, inner @ ..]) => (element.clone(), self.selectors(each, at, inner)),
        };
        prefixed(first, &rest)
    }

    fn selector(&self, key: &Expr, at: &Context) -> Selector {
        self.value(key, at).map_or(Selector::Every, |key| Selector::One(plain_text(&key).into()))
    }

    fn traversal(&self, root: &Expr, steps: &[Step], at: &Context, path: &[Selector]) {
        let ExprKind::Variable(name) = &root.kind else {
            return self.follow(root, at, &self.selectors(steps, at, path));
        };
        if let Some(depth) = at.loops.iter().rposition(|(bound, _)| *bound == name) {
            let outside = Context { loops: at.loops[..depth].to_vec(), ..at.clone() };
            return self.follow(
                at.loops[depth].1,
                &outside,
                &prefixed(Selector::Every, &self.selectors(steps, at, path)),
            );
        }
        if let (Some(site), Ok(reference)) = (at.site, Reference::parse(name, root.span, steps)) {
            let rest = &steps[steps.partition_point(|step| step.span.end <= reference.subject_span.end)..];
            self.subject(&reference.subject, site, at, &self.selectors(rest, at, path));
        }
    }

    fn subject(&self, subject: &Subject, site: &ModuleValues, at: &Context, path: &[Selector]) -> Option<()> {
        let (module, evaluation) = (site.module(), self.reader.as_ref()?.evaluation);
        let there = at.jump(Some(site), format!("{}{subject}", site.address.prefix()));
        match subject {
            Subject::Variable(name) => self.variable(module.variable(name)?, site, at, path)?,
            Subject::Local(name) => self.follow(&module.locals[site.place().local(name)?].value, &there, path),
            Subject::Each(name) if **name == *"value" => {
                self.follow(at.for_each?, &Context { for_each: None, ..at.clone() }, &prefixed(Selector::Every, path));
            }
            Subject::Resource(resource) if path.is_empty() => {
                self.follow(module.resources[site.place().resource(resource)?].repetition.expression()?, &there, path);
            }
            Subject::Resource(resource) if resource.mode == Mode::Data => {
                self.add_lookup(&module.resources[site.place().resource(resource)?], site, &there, path)?;
            }
            Subject::Module(name) => {
                let repetition = module.calls[site.place().call_named(name)?].repetition.expression();
                if path.is_empty() {
                    self.follow(repetition?, &there, path);
                }
                let [Selector::One(output), rest @ ..] = path.get(usize::from(repetition.is_some())..)? else {
                    return None;
                };
                for child in evaluation.called(site, name)? {
                    let value = &child.module().outputs[child.place().output(output)?].value;
                    self.follow(value, &at.jump(Some(child), format!("{}.{output}", child.address)), rest);
                }
            }
            _ => {}
        }
        None
    }

    fn variable(&self, variable: &Variable, site: &ModuleValues, at: &Context, path: &[Selector]) -> Option<()> {
        let Some(call) = site.place().call() else {
            self.root_variable(variable, at, path);
            return Some(());
        };
        let caller = &self.reader.as_ref()?.evaluation.modules()[site.parent?];
        let name = format!("{}.{}", site.address, variable.name);
        match call.argument(&variable.name) {
            Some(argument) => {
                let for_each = if let Repetition::ForEach(each) = &call.repetition { Some(&each.value) } else { None };
                self.follow(
                    &argument.value,
                    &Context { for_each, ..typed(at.jump(Some(caller), name), variable) },
                    path,
                );
            }
            None => {
                let there = Context { is_module_default: true, ..typed(at.jump(None, name), variable) };
                self.follow(&self.default_of(variable)?, &there, path);
            }
        }
        Some(())
    }

    /// Follows the value that wins.
    fn root_variable(&self, variable: &Variable, at: &Context, path: &[Selector]) {
        let (name, sources) = (variable.name.clone(), &self.planned.sources);
        let mut there = typed(at.jump(None, name.to_string()), variable);
        let winner = self.planned.assignments.candidates(&name).last();
        let expr = match winner.map(|winner| (winner, winner.line())) {
            Some((_, Some(line))) => Some(line.value.clone()),
            Some((winner, None)) => {
                there.container = Some(match winner.origin {
                    ValueSource::VarOption(at) => Container::Option { variable: name.clone(), at },
                    _ => Container::Environment { variable: name.clone() },
                });
                let file = sources.add(&format!("<value for var.{name}>"), winner.text(sources).into());
                if !variable.parses_text() {
                    return self.add_text(&file, 0..file.text.len(), &there, path);
                }
                parse_expression(&file).ok()
            }
            None => {
                let range = variable.default.as_ref().map_or(0..0, |(_, span)| span.range());
                let files = self.planned.config.as_ref().map(|config| &config.files);
                let path = files.map_or_else(String::new, |files| files.locate("terraform.tfvars"));
                there.container = Some(Container::Default { variable: name, range, path });
                let absent = ExprKind::Literal(Value::null(there.ty.clone()));
                let place = sources.file(variable.span.file).span(0..0);
                self.default_of(variable).or(Some(Expr { kind: absent, span: place }))
            }
        };
        match expr {
            Some(expr) if path.is_empty() && !matches!(expr.kind, ExprKind::Tuple(_) | ExprKind::Object(_)) => {
                self.add_computed(&expr, &there)
            }
            Some(expr) => self.follow(&expr, &there, path),
            None => {}
        }
    }

    /// The configuration keeps only a default's value and span. Blanks stand in for the text before it.
    fn default_of(&self, variable: &Variable) -> Option<Expr> {
        let span = variable.default.as_ref()?.1;
        let file = self.planned.sources.file(span.file);
        let text = " ".repeat(span.start as usize) + file.text.get(span.range())?;
        parse_expression(&file.with_text(text.into())).ok()
    }
}

/// `0`, `null`, `[]`, `[""]`, `{}` or `toset([])`.
fn is_nothing(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Literal(value) => value.is_null() || matches!(&*plain_text(value), "" | "0"),
        ExprKind::Tuple(items) => items.iter().all(is_nothing),
        ExprKind::Object(entries) => entries.is_empty(),
        ExprKind::Call(call) => *call.name.text == *"toset" && call.arguments.iter().all(is_nothing),
        _ => false,
    }
}
