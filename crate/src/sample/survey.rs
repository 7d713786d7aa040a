//! Hands needs from the uses in one module down to the names that it refers to.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::{Encoding, Kind, Need};
use crate::address::{Mode, Reference, Resource, Subject};
use crate::base::{Diagnostics, Files, Sources, Str, join_path};
use crate::config::{Constraint, module_files, parsed};
use crate::providers::known_type;
use crate::schema::{BlockSchema, Schema, kind_of};
use crate::syntax::{
    BinaryOperator, Block, Body, Expr, ExprKind, ForHead, Step, StepKind, TemplatePart, UnaryOperator,
};
use crate::value::Value;

/// Each round carries a need through one more local that is written out of order.
const ROUNDS: usize = 4;
const MODULE_DEPTH: usize = 2;

const META_ARGUMENTS: [&str; 7] =
    ["source", "version", "count", "for_each", "depends_on", "providers", "ignore_nested_deprecations"];

/// Arguments that name something, and are not evaluated.
const UNEVALUATED: [&str; 7] = ["provider", "providers", "ignore_changes", "iterator", "when", "on_failure", "from"];

/// An expression whose value matters, such as a key or a path, with the block that it is in.
pub type Probe = (Option<Subject>, String);
pub type Answers = BTreeMap<Probe, Vec<Value>>;

pub struct Survey<'a> {
    pub needs: BTreeMap<Subject, Need>,
    /// The files that are read, by their paths as Terraform is given them.
    pub files: BTreeMap<Str, Need>,
    pub probes: BTreeSet<Probe>,
    sources: &'a Sources,
    answers: &'a Answers,
    /// For each module call, what its module needs of its variables.
    inputs: BTreeMap<Str, BTreeMap<Subject, Need>>,
    /// Loop variables and iterators, with what has been asked of each so far.
    bound: Vec<(Str, Need)>,
    owner: Option<Subject>,
    /// Inside a condition that must hold, a comparison is a rule and not a choice.
    pub(super) must_hold: bool,
    /// Under a `!` in such a condition, the values and patterns that are named are those to avoid.
    must_fail: bool,
}

/// The top-level blocks of a folder's files that parse.
pub fn blocks_in(files: &Files, folder: &str, sources: &Sources) -> Vec<Block> {
    let parse = |path| parsed(&sources.add(path, files.read(path)?.clone())).ok();
    module_files(files, folder).filter_map(parse).flat_map(|body| body.blocks).collect()
}

pub fn schema_of(mode: Mode, kind: &Str) -> Option<Rc<Schema>> {
    Some(known_type(&Resource { mode, kind: kind.clone(), name: kind.clone() })?.schema().clone())
}

impl Block {
    /// What references call this block.
    pub fn subject(&self) -> Option<Subject> {
        let label = |at: usize| Some(self.labels.get(at)?.text.clone());
        let resource = |mode| Some(Subject::Resource(Resource { mode, kind: label(0)?, name: label(1)? }));
        match &*self.kind.text {
            "variable" => label(0).map(Subject::Variable),
            "module" => label(0).map(Subject::Module),
            "resource" => resource(Mode::Managed),
            "data" => resource(Mode::Data),
            "ephemeral" => resource(Mode::Ephemeral),
            _ => None,
        }
    }

    /// The arguments of a module call that set its variables.
    pub fn inputs(&self) -> impl Iterator<Item = &Str> {
        self.body
            .attributes
            .iter()
            .map(|argument| &argument.name.text)
            .filter(|name| !META_ARGUMENTS.contains(&&***name))
    }

    /// The `source` of a module call, if it is plain text.
    pub fn source(&self) -> Option<&Str> {
        self.body.attribute("source").filter(|_| *self.kind.text == *"module")?.value.literal_text()
    }
}

impl<'a> Survey<'a> {
    pub fn new(sources: &'a Sources, answers: &'a Answers) -> Self {
        let (needs, files, probes, inputs, bound) = Default::default();
        Survey {
            needs,
            files,
            probes,
            sources,
            answers,
            inputs,
            bound,
            owner: None,
            must_hold: false,
            must_fail: false,
        }
    }

    /// Reads the blocks of the module in `folder`, and the local modules that it calls.
    pub fn read(mut self, blocks: &[Block], files: &Files, folder: &str) -> Self {
        self.read_tree(blocks, files, folder, MODULE_DEPTH);
        self
    }

    /// Reads these blocks alone.
    pub fn read_blocks(&mut self, blocks: &[Block]) {
        for _ in 0..ROUNDS {
            let before = self.needs.clone();
            blocks.iter().rev().for_each(|block| self.block(block));
            if self.needs == before {
                break;
            }
        }
    }

    fn read_tree(&mut self, blocks: &[Block], files: &Files, folder: &str, depth: usize) {
        for block in blocks.iter().filter(|_| depth > 0) {
            let (Some(name), Some(source)) = (block.labels.first(), block.source()) else { continue };
            let (folder, answers) = (join_path(folder, source), Answers::new());
            let mut child = Survey::new(self.sources, &answers);
            child.read_tree(&blocks_in(files, &folder, self.sources), files, &folder, depth - 1);
            self.inputs.insert(name.text.clone(), child.needs);
        }
        self.read_blocks(blocks);
    }

    pub fn need(&self, subject: &Subject) -> Need {
        self.needs.get(subject).cloned().unwrap_or_default()
    }

    fn block(&mut self, block: &Block) {
        self.owner = block.subject();
        match (&*block.kind.text, self.owner.clone()) {
            ("terraform" | "moved" | "removed", _) => {}
            ("locals", _) => {
                for local in block.body.attributes.iter().rev() {
                    self.want(&local.value, self.need(&Subject::Local(local.name.text.clone())));
                }
            }
            (_, Some(Subject::Variable(name))) => self.variable(name, &block.body),
            (_, Some(Subject::Resource(Resource { mode, kind, .. }))) => {
                let schema = schema_of(mode, &kind);
                self.repeated(&block.body, "each", Kind::Repeater, &mut |survey| {
                    survey.body(&block.body, schema.as_ref().map(|schema| &*schema.block))
                });
                self.files_named_in(mode, &kind, &block.body);
                if *kind == *"terraform_remote_state" {
                    self.state_named_in(&block.body);
                }
            }
            (_, Some(Subject::Module(name))) => self.repeated(&block.body, "each", Kind::Repeater, &mut |survey| {
                for argument in &block.body.attributes {
                    let variable = Subject::Variable(argument.name.text.clone());
                    let inner = survey.inputs.get(&name).and_then(|needs| needs.get(&variable)).cloned();
                    survey.argument(&argument.name.text, &argument.value, inner.unwrap_or_default());
                }
            }),
            _ => self.repeated(&block.body, "each", Kind::Repeater, &mut |survey| survey.body(&block.body, None)),
        }
    }

    fn variable(&mut self, name: Str, body: &Body) {
        let constraint = body.attribute("type").and_then(|ty| Constraint::read(&ty.value, &mut Diagnostics::default()));
        let typed = constraint.map(|constraint| Need::of_argument(&name, &constraint.ty));
        if let Some(need) = typed.or_else(|| Some(like(&body.attribute("default")?.value))) {
            self.needs.entry(Subject::Variable(name)).or_default().add(Need { role: None, ..need });
        }
        body.blocks.iter().for_each(|validation| self.body(&validation.body, None));
    }

    /// Arguments that name a file which the provider reads.
    fn files_named_in(&mut self, mode: Mode, kind: &str, body: &Body) {
        for argument in &body.attributes {
            let inside = match (mode, kind, &*argument.name.text) {
                (Mode::Data, "local_file" | "local_sensitive_file", "filename") => "",
                (_, "local_file" | "local_sensitive_file", "source") | (_, "archive_file", "source_file") => "",
                (_, "archive_file", "source_dir") => "/index.txt",
                _ => continue,
            };
            for path in self.paths(&argument.value) {
                self.files.entry(format!("{path}{inside}").into()).or_default();
            }
        }
    }

    /// Only the `local` backend reads its state from a file.
    fn state_named_in(&mut self, body: &Body) {
        let backend = body.attribute("backend").and_then(|backend| backend.value.literal_text());
        let config = body.attribute("config").filter(|_| backend.is_some_and(|backend| **backend == *"local"));
        let Some(ExprKind::Object(settings)) = config.map(|config| &config.value.kind) else { return };
        let outputs = self.owner.as_ref().map(|owner| self.need(owner).part("outputs")).unwrap_or_default();
        for (_, path) in settings.iter().filter(|(key, _)| key.literal_text().is_some_and(|key| **key == *"path")) {
            self.read_file(path, outputs.clone());
        }
    }

    /// Visits what is inside a block, then hands what that asked of the iterator to its `for_each`.
    fn repeated(&mut self, body: &Body, iterator: &str, kind: Kind, inside: &mut dyn FnMut(&mut Self)) {
        self.bound.push((iterator.into(), Need::default()));
        inside(self);
        let asked = self.bound.pop().unwrap_or_default().1.fields;
        let Some(for_each) = body.attribute("for_each") else { return };
        let kind = match (asked.get("key"), asked.get("value")) {
            (Some(key), _) if key.kind == Kind::Number && kind == Kind::Iterable => Kind::List,
            (Some(_), Some(_)) => Kind::Map,
            _ => kind,
        };
        let element = asked.get("value").or(asked.get("key")).cloned().unwrap_or_default();
        // The keys by which others look up this block's instances.
        let owner = self.owner.as_ref().filter(|_| iterator == "each");
        let keys = owner.map(|owner| self.need(owner).keys).unwrap_or_default();
        self.want(&for_each.value, Need { is_indexed: !keys.is_empty(), keys, ..Need::collection(kind, element) });
    }

    fn body(&mut self, body: &Body, schema: Option<&BlockSchema>) {
        for argument in &body.attributes {
            let name = &argument.name.text;
            let wanted = schema.and_then(|schema| schema.attribute(name));
            self.argument(name, &argument.value, wanted.map(Need::of_attribute).unwrap_or_default());
        }
        for block in &body.blocks {
            let name = &kind_of(block).text;
            let inner = schema.and_then(|schema| match schema.nested(name) {
                Some(nested) => Some(nested.block.clone()),
                None => schema.attribute(name)?.as_blocks().map(Into::into),
            });
            if *block.kind.text != *"dynamic" {
                self.body(&block.body, inner.as_deref());
                continue;
            }
            let iterator = match block.body.attribute("iterator").map(|iterator| &iterator.value.kind) {
                Some(ExprKind::Variable(own)) => own,
                _ => name,
            };
            self.repeated(&block.body, iterator, Kind::Iterable, &mut |survey| {
                block.body.blocks.iter().for_each(|content| survey.body(&content.body, inner.as_deref()))
            });
        }
    }

    fn argument(&mut self, name: &Str, value: &Expr, need: Need) {
        match &**name {
            "for_each" => {}
            name if UNEVALUATED.contains(&name) => {}
            "count" => self.want(value, Need::of(Kind::Number)),
            "depends_on" | "replace_triggered_by" | "value" | "to" => self.want(value, need),
            "condition" => {
                self.must_hold = true;
                self.want(value, Need::of(Kind::Bool));
                self.must_hold = false;
            }
            _ => self.want(value, need.and(Need { role: Some(name.clone()), ..Need::default() })),
        }
    }

    pub(super) fn want(&mut self, expr: &Expr, need: Need) {
        match &expr.kind {
            ExprKind::Literal(_) => {}
            ExprKind::Variable(_) => self.traversal(expr, &[], need),
            ExprKind::Traversal(root, steps) => self.traversal(root, steps, need),
            ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner) => self.want(inner, need),
            ExprKind::Tuple(items) => items.iter().for_each(|item| self.want(item, need.each())),
            ExprKind::Object(items) => {
                for (key, value) in items {
                    self.want(key, Need::of(Kind::Text));
                    let role = Need { role: key.literal_text().cloned(), ..Need::default() };
                    self.want(value, role.and(key.literal_text().map_or_else(|| need.each(), |name| need.part(name))));
                }
            }
            ExprKind::Template(parts) => self.template(parts),
            ExprKind::Call(call) => self.call(call, need),
            ExprKind::Unary(UnaryOperator::Negate, operand) => self.want(operand, Need::of(Kind::Number)),
            ExprKind::Unary(UnaryOperator::Not, operand) => {
                let outer = self.must_fail;
                self.must_fail |= self.must_hold;
                self.loosely(operand, Need::of(Kind::Bool));
                self.must_fail = outer;
            }
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right),
            ExprKind::Conditional(parts) => {
                self.loosely(&parts.condition, Need::of(Kind::Bool));
                self.want(&parts.then, need.clone().and(self.like(&parts.otherwise)));
                self.want(&parts.otherwise, need.and(self.like(&parts.then)));
            }
            ExprKind::For(each) => self.looping(&each.head, &mut |survey| {
                each.key.iter().for_each(|key| survey.want(key, Need::of(Kind::Text)));
                each.condition.iter().for_each(|condition| survey.loosely(condition, Need::of(Kind::Bool)));
                survey.want(&each.value, if each.grouped { need.each().each() } else { need.each() });
            }),
        }
    }

    /// As [`like`], but it also knows what is asked of a name.
    fn like(&self, expr: &Expr) -> Need {
        match &crate::address::references(expr, &[])[..] {
            [Ok(only)] if only.subject_span == expr.span => Need { choices: Vec::new(), ..self.need(&only.subject) },
            _ => like(expr),
        }
    }

    fn loosely(&mut self, expr: &Expr, need: Need) {
        let must_hold = std::mem::take(&mut self.must_hold);
        self.want(expr, need);
        self.must_hold = must_hold;
    }

    fn binary(&mut self, operator: BinaryOperator, left: &Expr, right: &Expr) {
        use BinaryOperator::*;
        for (operand, other, is_left) in [(left, right, true), (right, left, false)] {
            let literal = if let ExprKind::Literal(value) = &other.kind { Some(value) } else { None };
            let bound = literal.and_then(|value| value.as_number()?.to_i64()).filter(|_| self.must_hold);
            let strict = i64::from(matches!(operator, Less | Greater));
            let need = match (operator, is_left) {
                (And | Or, _) => Need::of(Kind::Bool),
                (NotEqual, _) => like(other),
                (Equal, _) => {
                    // An empty value usually switches something off, which shows the reader nothing.
                    let is_telling =
                        |value: &&Value| !value.is_null() && value.as_str().is_none_or(|text| !text.is_empty());
                    let choices = literal.filter(is_telling).into_iter().cloned().collect();
                    Need { choices, only_choices: self.must_hold, least: bound, most: bound, ..like(other) }
                }
                (Greater | GreaterOrEqual, true) | (Less | LessOrEqual, false) => {
                    Need { least: bound.map(|bound| bound.saturating_add(strict)), ..Need::of(Kind::Number) }
                }
                (Greater | GreaterOrEqual | Less | LessOrEqual, _) => {
                    Need { most: bound.map(|bound| bound.saturating_sub(strict)), ..Need::of(Kind::Number) }
                }
                _ => Need::of(Kind::Number),
            };
            self.want(operand, need);
        }
    }

    fn template(&mut self, parts: &[TemplatePart]) {
        for part in parts {
            match part {
                TemplatePart::Text(_) => {}
                TemplatePart::Interpolation(inner) => self.want(inner, Need::of(Kind::Text)),
                TemplatePart::If(directive) => {
                    self.loosely(&directive.condition, Need::of(Kind::Bool));
                    self.template(&directive.then);
                    self.template(&directive.otherwise);
                }
                TemplatePart::For(each) => self.looping(&each.head, &mut |survey| survey.template(&each.body)),
            }
        }
    }

    fn looping(&mut self, head: &ForHead, inside: &mut dyn FnMut(&mut Self)) {
        let outer = self.bound.len();
        self.bound.extend([&head.value].into_iter().chain(&head.key).map(|name| (name.text.clone(), Need::default())));
        inside(self);
        let mut asked = self.bound.split_off(outer).into_iter();
        let element = asked.next().unwrap_or_default().1;
        let kind = match asked.next() {
            Some((name, key)) if key.kind == Kind::Number || is_position(&name) => Kind::List,
            Some(_) => Kind::Map,
            None => Kind::Iterable,
        };
        self.want(&head.collection, Need::collection(kind, element));
    }

    fn traversal(&mut self, root: &Expr, steps: &[Step], need: Need) {
        let need = if self.must_fail { Need { choices: Vec::new(), patterns: Vec::new(), ..need } } else { need };
        let ExprKind::Variable(name) = &root.kind else {
            let need = self.through(steps, need);
            return self.want(root, need);
        };
        if let Some(at) = self.bound.iter().rposition(|(bound, _)| bound == name) {
            let need = self.through(steps, need);
            return self.bound[at].1.add(need);
        }
        let Ok(reference) = Reference::parse(name, root.span, steps) else { return };
        let taken = steps.iter().take_while(|step| step.span.end <= reference.subject_span.end).count();
        let need = self.through(&steps[taken..], need);
        self.needs.entry(reference.subject).or_default().add(need);
    }

    /// What a value must be for `steps` to lead from it to one that meets `need`.
    fn through(&mut self, steps: &[Step], need: Need) -> Need {
        steps.iter().rev().fold(need, |need, step| match &step.kind {
            StepKind::Attribute(name) => Need::field(name, need),
            StepKind::Index(key) => self.indexed(key, need),
            StepKind::Splat(inner) => Need::collection(Kind::List, self.through(inner, need.each())),
        })
    }

    pub(super) fn indexed(&mut self, key: &Expr, element: Need) -> Need {
        let keys = self.values(key);
        let is_number = keys.first().map_or_else(|| is_numeric(key), |key| key.as_number().is_some());
        let position = Need { role: Some("index".into()), ..Need::of(Kind::Number) };
        self.want(key, if is_number { position } else { Need::of(Kind::Text) });
        let last = keys.iter().filter_map(|key| usize::try_from(key.as_number()?.to_i64()?).ok()).max();
        Need {
            shortest: last.map_or(0, |last| last.saturating_add(1)),
            keys: keys.iter().filter_map(Value::as_str).cloned().collect(),
            is_indexed: keys.is_empty(),
            ..Need::collection(if is_number { Kind::List } else { Kind::Map }, element)
        }
    }

    pub(super) fn read_file(&mut self, path: &Expr, content: Need) {
        self.want(path, Need::text_for("path"));
        for path in self.paths(path) {
            self.files.entry(path).or_default().add(content.clone());
        }
    }

    pub(super) fn read_template(&mut self, path: &Expr, variables: &Expr) {
        let mut names = Need::default();
        if let ExprKind::Object(items) = &variables.kind {
            names
                .fields
                .extend(items.iter().filter_map(|(key, _)| Some((key.literal_text()?.clone(), Need::default()))));
        }
        self.want(variables, Need::of(Kind::Map));
        self.read_file(path, Need::encoded(Encoding::Template, names));
    }

    fn paths(&mut self, path: &Expr) -> Vec<Str> {
        let text = self.sources.text(path.span).replace("${path.module}", ".").replace("${path.root}", ".");
        match text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            Some(plain) if !plain.contains(['$', '%', '\\', '"']) => vec![plain.into()],
            _ => self.values(path).iter().filter_map(Value::as_str).cloned().collect(),
        }
    }

    /// The values that an expression is known to take. If it is no literal, the caller may find out and ask again.
    fn values(&mut self, expr: &Expr) -> Vec<Value> {
        if let ExprKind::Literal(value) = &expr.kind {
            return vec![value.clone()];
        }
        let probe = (self.owner.clone(), self.sources.text(expr.span));
        let known = self.answers.get(&probe).cloned().unwrap_or_default();
        self.probes.insert(probe);
        known
    }
}

/// A value that stands in for this one must be of its kind.
pub(super) fn like(expr: &Expr) -> Need {
    match &expr.kind {
        ExprKind::Literal(value) if value.as_number().is_some() => Need::of(Kind::Number),
        ExprKind::Literal(value) if value.as_bool().is_some() => Need::of(Kind::Bool),
        ExprKind::Literal(value) if value.as_str().is_some() => Need::of(Kind::Text),
        ExprKind::Template(_) => Need::of(Kind::Text),
        ExprKind::Tuple(items) => Need::collection(Kind::List, items.first().map(like).unwrap_or_default()),
        ExprKind::Object(_) => Need::of(Kind::Map),
        _ => Need::default(),
    }
}

fn is_position(name: &str) -> bool {
    matches!(name, "i" | "j" | "idx" | "index") || name.ends_with("_index") || name.ends_with("_idx")
}

fn is_numeric(key: &Expr) -> bool {
    match &key.kind {
        ExprKind::Binary(..) => true,
        ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner) => is_numeric(inner),
        ExprKind::Variable(name) => is_position(name),
        ExprKind::Traversal(_, steps) => {
            matches!(steps.last(), Some(Step { kind: StepKind::Attribute(name), .. }) if is_position(name))
        }
        ExprKind::Call(call) => matches!(&*call.name.text, "floor" | "ceil" | "index" | "min" | "max" | "tonumber"),
        _ => false,
    }
}
