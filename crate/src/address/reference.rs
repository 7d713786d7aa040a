//! What the names in an expression refer to.

use std::fmt::{self, Display};

use super::{Mode, Resource};
use crate::base::{Code, Diagnostic, Message, Span, Str};
use crate::msg;
use crate::syntax::{Expr, ExprKind, ForHead, Step, StepKind, TemplatePart};

/// The thing that a reference starts from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Variable(Str),
    Local(Str),
    Resource(Resource),
    Module(Str),
    Count(Str),
    Each(Str),
    Path(Str),
    Terraform(Str),
    SelfObject,
}

impl Subject {
    /// Whether it is a resource or a module call, rather than a named value.
    pub fn is_block(&self) -> bool {
        matches!(self, Subject::Resource(_) | Subject::Module(_) | Subject::SelfObject)
    }
}

impl Display for Subject {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (root, name) = match self {
            Subject::Variable(name) => ("var", name),
            Subject::Local(name) => ("local", name),
            Subject::Module(name) => ("module", name),
            Subject::Count(name) => ("count", name),
            Subject::Each(name) => ("each", name),
            Subject::Path(name) => ("path", name),
            Subject::Terraform(name) => ("terraform", name),
            Subject::Resource(resource) => return resource.fmt(out),
            Subject::SelfObject => return out.write_str("self"),
        };
        write!(out, "{root}.{name}")
    }
}

#[derive(Clone, Debug)]
pub struct Reference<'a> {
    pub subject: Subject,
    /// The attributes and literal keys that follow the subject.
    pub rest: &'a [Step],
    pub subject_span: Span,
    /// With `rest`.
    pub span: Span,
}

impl<'a> Reference<'a> {
    /// Reads the name `root`, which stands at `start`, and the steps after it.
    pub fn parse(root: &Str, start: Span, steps: &'a [Step]) -> Result<Reference<'a>, Diagnostic> {
        let steps = static_steps(steps);
        let span = steps.last().map_or(start, |last| start.to(last.span));
        let invalid = |detail: Message| Diagnostic::error(Code::InvalidReference, detail).at(span);
        let name = |at: usize| match steps.get(at).map(|step| &step.kind) {
            Some(StepKind::Attribute(name)) => Some(name.clone()),
            _ => None,
        };
        let named = |make: fn(Str) -> Subject, example: &str, echo| {
            name(0).map(|name| (make(name), 1)).ok_or_else(|| {
                let mut error = invalid(msg!(
                    "`{root}` is not a value by itself and takes no brackets. Follow it with a dot and a name, as in `{root}.{example}`.",
                    root,
                    example
                ));
                error.echo = echo;
                error
            })
        };
        let prefixed = |mode| match (name(0), name(1)) {
            (Some(kind), Some(name)) => Ok((Subject::Resource(Resource { mode, kind, name }), 2)),
            _ => {
                Err(invalid(msg!("After `{root}` come a type and a name, each after a dot: `{root}.TYPE.NAME`.", root)))
            }
        };
        let (subject, taken) = match &**root {
            "var" => named(Subject::Variable, "name", Some(Code::UndeclaredVariable.title()))?,
            "local" => named(Subject::Local, "name", Some("Reference to undeclared local value"))?,
            "module" => named(Subject::Module, "name", None)?,
            "count" => named(Subject::Count, "index", Some("Invalid \"count\" attribute"))?,
            "each" => named(Subject::Each, "key", Some("Invalid \"each\" attribute"))?,
            "path" => named(Subject::Path, "module", Some("Invalid \"path\" attribute"))?,
            "terraform" => named(Subject::Terraform, "workspace", Some("Invalid \"terraform\" attribute"))?,
            _ if is_type_keyword(root, steps) => {
                let detail = msg!("`{root}` is a type, and a value is needed here.", root);
                return Err(Diagnostic::error(Code::UnknownVariable, detail).at(span));
            }
            "self" => (Subject::SelfObject, 0),
            "data" => prefixed(Mode::Data)?,
            "resource" => prefixed(Mode::Managed)?,
            "ephemeral" => prefixed(Mode::Ephemeral)?,
            "template" | "lazy" | "arg" | "action" => {
                let detail = msg!(
                    "Terraform keeps the name `{root}` for later use. For a resource of that type, write `resource.{root}.NAME`.",
                    root
                );
                let title = if **root == *"action" { Code::InvalidReference } else { Code::ReservedName };
                return Err(Diagnostic::error(title, detail).at(span));
            }
            _ => match name(0) {
                Some(name) => (Subject::Resource(Resource { mode: Mode::Managed, kind: root.clone(), name }), 1),
                None => return Err(bare_name(root, start, invalid)),
            },
        };
        let subject_span = steps[..taken].last().map_or(start, |last| start.to(last.span));
        Ok(Reference { subject, rest: &steps[taken..], subject_span, span })
    }
}

/// These are no references, since `convert(value, string)` takes them as types.
fn is_type_keyword(root: &str, steps: &[Step]) -> bool {
    steps.is_empty() && matches!(root, "string" | "number" | "bool" | "any")
}

fn bare_name(name: &str, span: Span, invalid: impl Fn(Message) -> Diagnostic) -> Diagnostic {
    let keyword = match &*name.to_ascii_lowercase() {
        "true" => "true",
        "false" => "false",
        "null" | "nil" | "none" => "null",
        _ => {
            return invalid(msg!(
                "`{name}` alone names nothing here. For text, write `\"{name}\"`; for a variable, `var.{name}`; for a local value, `local.{name}`; for a resource, its type, a dot and its name.",
                name
            ));
        }
    };
    invalid(msg!("`{name}` alone names nothing here.", name))
        .adding(msg!("Did you mean `{name}`?", name = keyword))
        .with_replacement(span, keyword)
}

/// The leading steps that need no evaluation.
fn static_steps(steps: &[Step]) -> &[Step] {
    let is_static = |step: &&Step| {
        matches!(step.kind, StepKind::Attribute(_) | StepKind::Index(Expr { kind: ExprKind::Literal(_), .. }))
    };
    &steps[..steps.iter().take_while(is_static).count()]
}

/// The references in `expr`, in source order, but for those that start with a name in `bound` or with a loop's own.
pub fn references<'a>(expr: &'a Expr, bound: &[Str]) -> Vec<Result<Reference<'a>, Diagnostic>> {
    let mut found = Vec::new();
    free_traversals(expr, &mut |root, span, steps| {
        if !bound.contains(root) && !is_type_keyword(root, steps) {
            found.push(Reference::parse(root, span, steps));
        }
    });
    found
}

/// Visits each name that no loop inside `expr` binds, with its span and the static steps that follow it.
pub fn free_traversals<'a>(expr: &'a Expr, visit: &mut dyn FnMut(&'a Str, Span, &'a [Step])) {
    Walk { bound: Vec::new(), visit }.expr(expr);
}

struct Walk<'a, 'v> {
    bound: Vec<&'a Str>,
    visit: &'v mut dyn FnMut(&'a Str, Span, &'a [Step]),
}

impl<'a> Walk<'a, '_> {
    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Literal(_) => {}
            ExprKind::Variable(_) => self.traversal(expr, &[]),
            ExprKind::Traversal(root, steps) => self.traversal(root, steps),
            ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner) | ExprKind::Unary(_, inner) => {
                self.expr(inner)
            }
            ExprKind::Tuple(items) => self.all(items),
            ExprKind::Call(call) => self.all(&call.arguments),
            ExprKind::Object(items) => self.all(items.iter().flat_map(|(key, value)| [key, value])),
            ExprKind::Binary(_, left, right) => self.all([&**left, right]),
            ExprKind::Conditional(parts) => self.all([&parts.condition, &parts.then, &parts.otherwise]),
            ExprKind::Template(parts) => self.template(parts),
            ExprKind::For(each) => {
                self.looping(&each.head, &|walk| walk.all(each.key.iter().chain([&each.value]).chain(&each.condition)));
            }
        }
    }

    fn all(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn traversal(&mut self, root: &'a Expr, steps: &'a [Step]) {
        match &root.kind {
            ExprKind::Variable(name) if self.bound.contains(&name) => {}
            ExprKind::Variable(name) => (self.visit)(name, root.span, static_steps(steps)),
            _ => self.expr(root),
        }
        self.keys(steps);
    }

    fn keys(&mut self, steps: &'a [Step]) {
        for step in steps {
            match &step.kind {
                StepKind::Attribute(_) => {}
                StepKind::Index(key) => self.expr(key),
                StepKind::Splat(each) => self.keys(each),
            }
        }
    }

    fn template(&mut self, parts: &'a [TemplatePart]) {
        for part in parts {
            match part {
                TemplatePart::Text(_) => {}
                TemplatePart::Interpolation(expr) => self.expr(expr),
                TemplatePart::If(choice) => {
                    self.expr(&choice.condition);
                    self.template(&choice.then);
                    self.template(&choice.otherwise);
                }
                TemplatePart::For(each) => self.looping(&each.head, &|walk| walk.template(&each.body)),
            }
        }
    }

    fn looping(&mut self, head: &'a ForHead, body: &dyn Fn(&mut Self)) {
        self.expr(&head.collection);
        let outer = self.bound.len();
        self.bound.extend(head.key.iter().chain([&head.value]).map(|name| &name.text));
        body(self);
        self.bound.truncate(outer);
    }
}
