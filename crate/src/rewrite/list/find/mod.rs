//! Follows an expression back to the lists that someone wrote: through variables, local values, modules, loops,
//! functions and data files.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::lookup::Lookup;
use super::{Container, Format, WrittenItem, WrittenList, document, pieces};
use crate::address::{Mode, Reference, Subject};
use crate::base::{Diagnostics, FileId, SourceFile, Sources, Str};
use crate::config::{Repetition, ResourceBlock, ValueSource, Variable};
use crate::engine::ModuleValues;
use crate::eval::constant;
use crate::explain::label::plain_text;
use crate::explain::shift::Reader;
use crate::functions::located;
use crate::rewrite::text::line_end;
use crate::rewrite::write::Notation;
use crate::schema::Fidelity;
use crate::syntax::{Call, Expr, ExprKind, Step, StepKind, is_json, parse_expression};
use crate::value::{Type, Value};
use crate::workspace::Planned;

/// One search visits this many expressions at most, this many in a chain, and finds this many lists.
const MOST_STEPS: usize = 20_000;
const DEEPEST: usize = 80;
const MOST_LISTS: usize = 40;
/// Functions that give a list of items from something that is none.
const GIVE_ITEMS: [&str; 7] = ["fileset", "split", "regexall", "jsondecode", "yamldecode", "csvdecode", "cidrsubnets"];

/// What is still to be taken from a value to reach the list.
#[derive(Clone, PartialEq)]
enum Selector {
    /// A key, or an index as text.
    One(Str),
    Every,
    /// The value is a string, which is split at this separator.
    Split(Str),
}

/// Where an expression stands.
#[derive(Clone)]
struct Context<'c> {
    /// None in a values file, a default or a data file, where nothing can be referred to.
    site: Option<&'c ModuleValues>,
    /// The `for_each` that `each.value` comes from.
    for_each: Option<&'c Expr>,
    /// The value variables of the loops around it, each with its collection.
    loops: Vec<(&'c Str, &'c Expr)>,
    name: String,
    /// None for the file that the expression is in.
    container: Option<Container>,
    ty: Type,
    is_sensitive: bool,
    is_module_default: bool,
    depth: usize,
}

impl<'c> Context<'c> {
    fn new(site: Option<&'c ModuleValues>, name: String) -> Self {
        Context {
            site,
            for_each: None,
            loops: Vec::new(),
            name,
            container: None,
            ty: Type::Dynamic,
            is_sensitive: false,
            is_module_default: false,
            depth: 0,
        }
    }

    /// At the definition of something that this expression names.
    fn jump<'d>(&self, site: Option<&'d ModuleValues>, name: String) -> Context<'d> {
        Context { is_sensitive: self.is_sensitive, depth: self.depth, ..Context::new(site, name) }
    }

    fn within(&self, key: &str) -> Self {
        let name = match self.name.ends_with(": ") {
            true => format!("{}{key}", self.name),
            false => format!("{}.{key}", self.name),
        };
        let ty = match &self.ty {
            Type::Object(attributes) => attributes.iter().find(|each| *each.name == *key).map(|each| &each.ty),
            other => other.element(),
        };
        Context { name, ty: ty.cloned().unwrap_or(Type::Dynamic), ..self.clone() }
    }
}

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

    fn call(&self, call: &Call, at: &Context, path: &[Selector]) {
        let all = |path: &[Selector]| call.arguments.iter().for_each(|argument| self.follow(argument, at, path));
        match (&*call.name.text, &call.arguments[..]) {
            ("flatten", [outer]) if path.is_empty() => self.flattened(outer, at, &[]),
            ("flatten", [outer]) => self.follow(outer, at, &prefixed(Selector::Every, path)),
            ("merge" | "concat" | "setunion", [outer]) if call.expand_last => {
                if path.is_empty() && !matches!(outer.kind, ExprKind::Tuple(_)) {
                    self.follow(outer, at, path);
                }
                self.follow(outer, at, &prefixed(Selector::Every, path));
            }
            ("lookup" | "element", [collection, key, ..]) => {
                self.follow(collection, at, &prefixed(self.selector(key, at), path));
            }
            ("split", [separator, text]) if path.is_empty() => {
                let separator = self.value(separator, at).and_then(|separator| separator.as_str().cloned());
                if let Some(separator) = separator.filter(|separator| !separator.is_empty()) {
                    self.follow(text, at, &[Selector::Split(separator)]);
                }
            }
            ("file", [name]) => {
                self.data_file(name, at).inspect(|file| {
                    self.add_text(file, 0..file.text.len(), &at.jump(None, file.name.to_string()), path);
                });
            }
            ("yamldecode" | "jsondecode" | "csvdecode", [_]) => _ = self.decoded(call, at, path),
            ("slice" | "setsubtract", [list, ..]) => self.follow(list, at, path),
            ("sensitive", [inner]) => self.follow(inner, &Context { is_sensitive: true, ..at.clone() }, path),
            ("length" | "keys" | "setproduct" | "range" | "min" | "max" | "zipmap" | "ceil" | "floor", _)
            | ("formatlist" | "chunklist", _)
                if path.is_empty() =>
            {
                all(path)
            }
            ("toset" | "tolist" | "tomap" | "sort" | "distinct" | "compact" | "reverse" | "values" | "concat", _)
            | (
                "merge" | "setunion" | "coalesce" | "coalescelist" | "try" | "trimspace" | "chomp" | "nonsensitive",
                _,
            ) => {
                // Such as the `[""]` that pads a list, or the `[]` that stands in for a missing one.
                let is_filler = |argument: &&Expr| call.arguments.len() > 1 && is_nothing(argument);
                call.arguments.iter().filter(|each| !is_filler(each)).for_each(|each| self.follow(each, at, path));
            }
            _ => {}
        }
    }

    /// Every level of a list of lists. Brackets that only gather lists are no list of items.
    fn flattened(&self, outer: &Expr, at: &Context, path: &[Selector]) {
        match &outer.kind {
            ExprKind::Tuple(lists) if path.is_empty() => lists.iter().for_each(|list| self.flattened(list, at, path)),
            ExprKind::For(each) => {
                self.follow(outer, at, path);
                let mut inside = at.clone();
                inside.loops.push((&each.head.value.text, &each.head.collection));
                self.flattened(&each.value, &inside, path);
            }
            ExprKind::Object(_) => {}
            _ => {
                self.follow(outer, at, path);
                let is_nested = |value: Value| value.items().into_iter().flatten().any(|item| item.items().is_some());
                if self.value(outer, at).is_some_and(is_nested) {
                    self.follow(outer, at, &[Selector::Every]);
                }
            }
        }
    }

    fn data_file(&self, name: &Expr, at: &Context) -> Option<Rc<SourceFile>> {
        let files = &self.planned.config.as_ref()?.files;
        let path = located(files, self.value(name, at)?.as_str()?);
        Some(self.planned.sources.add_from(files.working(), &path, files.read(&path)?.clone()))
    }

    /// `yamldecode(file(...))` and its like.
    fn decoded(&self, call: &Call, at: &Context, path: &[Selector]) -> Option<()> {
        let ExprKind::Call(reading) = &call.arguments[0].kind else { return None };
        let file = self.data_file(reading.arguments.first().filter(|_| *reading.name.text == *"file")?, at)?;
        let there = at.jump(None, format!("{}: ", file.name));
        if *call.name.text == *"csvdecode" {
            let rows = document::rows(&file, line_end(&file.text)).filter(|_| path.is_empty())?;
            let format = Format::Separated(line_end(&file.text).into());
            self.add(&file, 0..file.text.len(), &there, || Some((format, rows)));
            return Some(());
        }
        let parse = || {
            self.value(&Expr { kind: ExprKind::Call(Box::new(call.clone())), span: call.name.span }, at)?;
            document::parse(&file).map(Rc::new)
        };
        let root = self.documents.borrow_mut().entry(file.id).or_insert_with(parse).clone()?;
        self.follow(&root, &there, path);
        Some(())
    }

    fn add_collection(&self, expr: &Expr, at: &Context) {
        let file = self.planned.sources.file(expr.span.file);
        self.add(&file, expr.span.range(), at, || {
            let mut items = written_items(expr);
            if file.text[expr.span.range()].starts_with(['[', '{']) {
                let is_native = [".tf", ".tfvars", ">"].iter().any(|end| file.name.ends_with(end));
                return Some((Format::Brackets(if is_native { Notation::Native } else { Notation::Json }), items));
            }
            for item in &mut items {
                item.range = pieces::yaml_lines(&file.text, item)?;
            }
            Some((Format::YamlBlock, items))
        });
    }

    /// Only a string without escapes has its parts in the text as they are.
    fn add_string(&self, expr: &Expr, at: &Context, separator: &Str) {
        let file = self.planned.sources.file(expr.span.file);
        let code = &file.text[expr.span.range()];
        let inside = expr.literal_text().and_then(|text| {
            // An indented heredoc has its lines in the text, though not one after the other.
            if code.starts_with("<<-") && **separator == *"\n" {
                let start = expr.span.start as usize;
                return Some(start + code.find('\n')? + 1..start + code.trim_end().rfind('\n')?)
                    .filter(|lines| !lines.is_empty());
            }
            let start = expr.span.start as usize + code.find(&**text)?;
            Some(start..start + text.len())
        });
        inside.inspect(|inside| self.add_text(&file, inside.clone(), at, &[Selector::Split(separator.clone())]));
    }

    fn add_text(&self, file: &SourceFile, range: Range<usize>, at: &Context, path: &[Selector]) {
        if let [Selector::Split(separator)] = path {
            let parts =
                || Some((Format::Separated(separator.to_string()), document::parts(file, range.clone(), separator)));
            self.add(file, range.clone(), at, parts);
        }
    }

    /// A root variable whose value is null, absent or a `for` expression.
    fn add_computed(&self, expr: &Expr, at: &Context) {
        let value = match (self.value(expr, at), &at.ty) {
            (Some(value), _) if value.size().is_some() => value,
            (Some(value), Type::Map(_)) if value.is_null() => Value::object(Vec::new()),
            (Some(value), Type::List(_) | Type::Set(_)) if value.is_null() => Value::tuple(Vec::new()),
            _ => return,
        };
        let file = self.planned.sources.file(expr.span.file);
        let notation = if is_json(&file.name) { Notation::Json } else { Notation::Native };
        self.add_value(self.list(&file, expr.span.range(), at, Format::Computed(notation), Vec::new()), value);
    }

    /// One comment answers for all instances of a data source, so only a lone one's result can be edited.
    fn add_lookup(&self, block: &ResourceBlock, site: &ModuleValues, at: &Context, path: &[Selector]) -> Option<()> {
        let is_repeated = block.repetition.expression().is_some();
        let [Selector::One(attribute)] = path.get(usize::from(is_repeated)..)? else { return None };
        let kind = self.reader.as_ref()?.evaluation.providers().resource_type(&block.address)?;
        let is_argument = block.body.attributes.iter().any(|argument| argument.name.text == *attribute);
        if is_argument || kind.schema().fidelity == Fidelity::Exact || site.instances(&block.address).len() != 1 {
            return None;
        }
        let whole = site.resource(&block.address)?;
        let object = if is_repeated { whole.children().next()?.1 } else { whole };
        let value = object.get(attribute).filter(|value| value.size().is_some() && value.is_wholly_known())?;
        let lookup = Lookup::new(block, attribute, &self.planned.sources)?;
        let at = Context { ty: value.ty(), is_sensitive: !value.deep_marks().is_empty(), ..at.within(attribute) };
        let file = self.planned.sources.file(block.span.file);
        let list = self.list(&file, lookup.range.clone(), &at, Format::Computed(Notation::Native), Vec::new());
        self.add_value(WrittenList { lookup: Some(lookup), ..list }, value.clone());
        Some(())
    }

    fn add_derived(&self, call: &Expr, at: &Context) {
        let file = self.planned.sources.file(call.span.file);
        let value = self.value(call, at).filter(|value| value.size().is_some() && value.is_wholly_known());
        if let Some(value) = value.filter(|_| file.name.ends_with(".tf")) {
            let at = Context { is_sensitive: at.is_sensitive || !value.deep_marks().is_empty(), ..at.clone() };
            let list = self.list(&file, call.span.range(), &at, Format::Computed(Notation::Native), Vec::new());
            self.add_value(WrittenList { is_derived: true, ..list }, value);
        }
    }

    fn add_value(&self, mut list: WrittenList, value: Value) {
        list.is_map = value.entries().is_some();
        list.values =
            value.children().map(|(key, item)| if list.is_map { key.to_value() } else { item.clone() }).collect();
        list.computed = Some(value);
        let place = |list: &WrittenList| {
            (list.container.clone(), list.range.start, list.lookup.as_ref().map(|lookup| lookup.attribute.clone()))
        };
        let known = self.lists.borrow().iter().position(|other| place(other) == place(&list));
        let position = known.unwrap_or_else(|| self.keep(list));
        self.report(position);
    }

    fn add(
        &self,
        file: &SourceFile,
        range: Range<usize>,
        at: &Context,
        read: impl FnOnce() -> Option<(Format, Vec<WrittenItem>)>,
    ) {
        let known = self.known.borrow().get(&(file.id, range.start)).copied();
        let position = known.or_else(|| {
            let (format, items) = read()?;
            Some(self.keep(self.list(file, range.clone(), at, format, items)))
        });
        let Some(position) = position else { return };
        self.known.borrow_mut().insert((file.id, range.start), position);
        if at.is_sensitive && !self.lists.borrow()[position].is_sensitive {
            Rc::make_mut(&mut self.lists.borrow_mut()[position]).is_sensitive = true;
        }
        self.report(position);
    }

    fn report(&self, position: usize) {
        self.hits.set(self.hits.get() + 1);
        if !self.found.borrow().contains(&position) {
            self.found.borrow_mut().push(position);
        }
    }

    fn list(
        &self,
        file: &SourceFile,
        range: Range<usize>,
        at: &Context,
        format: Format,
        items: Vec<WrittenItem>,
    ) -> WrittenList {
        // What can't be evaluated here, such as a loop's variable, goes by its code.
        let value = |expr: &Expr| {
            let value = self.value(expr, at).filter(|value| value.is_wholly_known() || value.size().is_some());
            value.unwrap_or_else(|| Value::string(&file.text[expr.span.range()]))
        };
        let values: Vec<Value> = items.iter().map(|item| value(item.key.as_ref().unwrap_or(&item.value))).collect();
        WrittenList {
            name: at.name.trim_end_matches(": ").into(),
            container: at.container.clone().unwrap_or_else(|| Container::File(file.name.clone())),
            is_map: items.first().map_or(file.text[range.clone()].starts_with('{'), |item| item.key.is_some()),
            is_sensitive: at.is_sensitive || values.iter().any(|value| !value.deep_marks().is_empty()),
            is_module_default: at.is_module_default,
            values,
            text: file.text.clone(),
            range,
            format,
            items,
            computed: None,
            is_derived: false,
            lookup: None,
            naming: Default::default(),
            element: at.ty.element().cloned().unwrap_or(Type::Dynamic),
        }
    }

    fn keep(&self, mut list: WrittenList) -> usize {
        let mut lists = self.lists.borrow_mut();
        while lists.iter().any(|other| other.name == list.name) {
            list.name.push('′');
        }
        lists.push(Rc::new(list));
        lists.len() - 1
    }
}

impl WrittenList {
    /// A `Computed` list with its value written out, as a text of its own.
    pub(super) fn written_out(&self) -> Option<WrittenList> {
        let Format::Computed(notation) = self.format else { return None };
        let text = Str::from(notation.value(self.computed.as_ref()?, self.path().is_none() || self.is_looked_up()));
        let expr = parse_expression(&Sources::default().add("", text.clone())).ok()?;
        let (range, items) = (expr.span.range(), written_items(&expr));
        Some(WrittenList { text, range, items, format: Format::Brackets(notation), lookup: None, ..self.clone() })
    }
}

fn written_items(collection: &Expr) -> Vec<WrittenItem> {
    let item = |key: Option<&Expr>, value: &Expr| WrittenItem {
        range: key.unwrap_or(value).span.to(value.span).range(),
        key: key.cloned(),
        value: value.clone(),
    };
    match &collection.kind {
        ExprKind::Tuple(items) => items.iter().map(|value| item(None, value)).collect(),
        ExprKind::Object(entries) => entries.iter().map(|(key, value)| item(Some(key), value)).collect(),
        _ => Vec::new(),
    }
}

fn typed<'c>(context: Context<'c>, variable: &Variable) -> Context<'c> {
    Context {
        ty: variable.constraint.as_ref().map_or(Type::Dynamic, |constraint| constraint.ty.clone()),
        is_sensitive: context.is_sensitive || variable.sensitive || variable.ephemeral,
        ..context
    }
}

fn prefixed(first: Selector, rest: &[Selector]) -> Vec<Selector> {
    [&[first], rest].concat()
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
