use crate::address::Subject;
use crate::base::{Budget, Code, Diagnostic, Diagnostics, Message, Span, Str, Title};
use crate::functions::{ExprId, Host};
use crate::msg;
use crate::syntax::{Expr, ExprKind, StepKind};
use crate::value::{Marks, Type, Value, check_size, convert};

/// A loop gives up after this many errors: a mistake in its body comes once for each element.
pub(super) const REPEATED_ERRORS: usize = 100;

/// Gives the values that references name.
pub trait Scope {
    fn lookup(&self, subject: &Subject, span: Span) -> Result<Value, Diagnostic>;

    /// The provider that `required_providers` lists under this name, whose functions may then be called.
    fn required_provider(&self, _name: &str) -> Option<&str> {
        None
    }
}

/// Is told the value of each expression, of each leading part of a traversal, and of each loop variable.
pub type Watcher<'a> = &'a dyn Fn(&Seen);

pub struct Seen<'a> {
    pub span: Span,
    /// None if the evaluation failed.
    pub value: Option<&'a Value>,
    /// The loop variables in force, innermost last.
    pub bindings: &'a [(Str, Value)],
    /// Whether it lies in the result that a conditional did not choose.
    pub untaken: bool,
}

pub struct Evaluator<'a> {
    pub(super) scope: Option<&'a dyn Scope>,
    pub(super) host: Option<&'a Host>,
    pub(super) budget: &'a Budget,
    /// Loop variables, innermost last.
    pub(super) bindings: Vec<(Str, Value)>,
    /// Whether errors are going to be dropped, so that explaining them well would be wasted.
    pub(super) quiet: bool,
    pub(super) untaken: bool,
    /// The function whose template is being rendered.
    pub(super) rendering: Option<&'static str>,
    pub(super) watcher: Option<Watcher<'a>>,
}

/// Evaluates an expression that may refer to nothing. Without a host it may call no function either.
pub fn constant(expr: &Expr, host: Option<&Host>, diagnostics: &mut Diagnostics) -> Value {
    let budget = Budget::default();
    Evaluator::over(None, host, host.map_or(&budget, |host| &host.budget)).evaluate(expr, diagnostics)
}

impl<'a> Evaluator<'a> {
    pub fn new(scope: &'a dyn Scope, host: &'a Host) -> Self {
        Evaluator::over(Some(scope), Some(host), &host.budget)
    }

    pub(super) fn over(scope: Option<&'a dyn Scope>, host: Option<&'a Host>, budget: &'a Budget) -> Self {
        Evaluator {
            scope,
            host,
            budget,
            bindings: Vec::new(),
            quiet: false,
            untaken: false,
            rendering: None,
            watcher: None,
        }
    }

    pub fn watched_by(self, watcher: Watcher<'a>) -> Self {
        Evaluator { watcher: Some(watcher), quiet: true, ..self }
    }

    /// With these loop variables in force, and no care for how errors are worded.
    pub fn binding(self, bindings: &mut dyn Iterator<Item = (Str, Value)>) -> Self {
        Evaluator { bindings: bindings.collect(), quiet: true, ..self }
    }

    pub fn is_bound(&self, name: &str) -> bool {
        self.bindings.iter().any(|(bound, _)| **bound == *name)
    }

    pub fn with_binding<T>(&mut self, name: Str, value: Value, work: impl FnOnce(&mut Self) -> T) -> T {
        self.bindings.push((name, value));
        let result = work(self);
        self.bindings.pop();
        result
    }

    pub fn evaluate(&mut self, expr: &Expr, diagnostics: &mut Diagnostics) -> Value {
        if !self.spend(1, expr.span, diagnostics) {
            return Value::dynamic();
        }
        let errors = diagnostics.errors();
        let value = match &expr.kind {
            ExprKind::Literal(value) => value.clone(),
            ExprKind::Variable(_) => self.traversal(expr, expr, &[], diagnostics),
            ExprKind::Traversal(root, steps) => self.traversal(expr, root, steps, diagnostics),
            ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner) => self.evaluate(inner, diagnostics),
            ExprKind::Tuple(items) => {
                let tuple = Value::tuple(items.iter().map(|item| self.evaluate(item, diagnostics)).collect());
                within_limits(tuple, expr.span, diagnostics)
            }
            ExprKind::Object(items) => within_limits(self.object(items, diagnostics), expr.span, diagnostics),
            ExprKind::Template(parts) => self.template(parts, expr.span, diagnostics),
            ExprKind::Call(call) => self.call(expr, call, diagnostics),
            ExprKind::Unary(operator, operand) => self.unary(expr, *operator, operand, diagnostics),
            ExprKind::Binary(operator, left, right) => self.binary(expr, *operator, [left, right], diagnostics),
            ExprKind::Conditional(parts) => self.conditional(expr, parts, diagnostics),
            ExprKind::For(each) => within_limits(self.for_expression(expr, each, diagnostics), expr.span, diagnostics),
        };
        self.show(expr.span, &value, diagnostics.errors() > errors);
        value
    }

    pub(super) fn show(&self, span: Span, value: &Value, failed: bool) {
        if let Some(watcher) = self.watcher {
            watcher(&Seen { span, value: (!failed).then_some(value), bindings: &self.bindings, untaken: self.untaken });
        }
    }

    /// False once the pass has run out of steps.
    #[inline]
    pub fn spend(&self, steps: usize, span: Span, diagnostics: &mut Diagnostics) -> bool {
        let Err(limit) = self.budget.spend(steps) else { return true };
        if !diagnostics.iter().rev().take(100).any(is_limit) {
            diagnostics.push(limit.at(span));
        }
        false
    }

    /// Does `work` for its value alone. Its errors are handed back, not reported, unless a limit was reached.
    pub(super) fn tentatively(
        &mut self,
        diagnostics: &mut Diagnostics,
        work: &mut dyn FnMut(&mut Self, &mut Diagnostics) -> Value,
    ) -> (Value, Diagnostics) {
        let mut hidden = Diagnostics::default();
        let was_quiet = std::mem::replace(&mut self.quiet, true);
        let value = work(self, &mut hidden);
        self.quiet = was_quiet;
        keep_limit(&hidden, diagnostics);
        (value, hidden)
    }

    /// Evaluates a result that a condition did not choose, or could not choose yet.
    pub(super) fn aside(
        &mut self,
        is_ruled_out: bool,
        diagnostics: &mut Diagnostics,
        work: &mut dyn FnMut(&mut Self, &mut Diagnostics) -> Value,
    ) -> Value {
        let was_untaken = self.untaken;
        self.untaken |= is_ruled_out;
        let (value, _) = self.tentatively(diagnostics, work);
        self.untaken = was_untaken;
        value
    }

    /// An error about the value of `expr`.
    pub(super) fn blame(&self, expr: &Expr, summary: impl Title, detail: Message) -> Diagnostic {
        Diagnostic::error(summary, detail).at(expr.span).with_values(self.annotations(expr))
    }

    /// The result that `work` last gave at this place, if the inputs were the same and large.
    /// It keeps `element(aws_subnet.all[*].id, count.index)` linear in the number of instances.
    pub(super) fn remembering(
        &mut self,
        place: ExprId,
        inputs: &[Value],
        diagnostics: &mut Diagnostics,
        work: &mut dyn FnMut(&mut Self, &mut Diagnostics) -> Value,
    ) -> Value {
        let Some(host) = self.host.filter(|_| self.watcher.is_none()) else { return work(self, diagnostics) };
        if let Some(known) = host.cache.recall(place, inputs) {
            return known;
        }
        let before = diagnostics.len();
        let value = work(self, diagnostics);
        if diagnostics.len() == before {
            host.cache.remember(place, inputs, &value);
        }
        value
    }

    fn object(&mut self, items: &[(Expr, Expr)], diagnostics: &mut Diagnostics) -> Value {
        let mut entries = Vec::with_capacity(items.len());
        let mut marks = Marks::NONE;
        for (key_expr, value_expr) in items {
            let errors = diagnostics.errors();
            let key = self.object_key(key_expr, diagnostics);
            let key_failed = diagnostics.errors() > errors;
            let value = self.evaluate(value_expr, diagnostics);
            marks |= key.marks();
            match convert(&key, &Type::String) {
                _ if key_failed => {}
                _ if key.is_null() => {
                    diagnostics.push(self.blame(key_expr, "Null value as key", null_key()).at(value_expr.span));
                }
                Ok(key) => entries.extend(key.as_str().map(|key| (key.clone(), value))),
                Err(why) => diagnostics.push(self.blame(key_expr, "Incorrect key type", bad_key(why.message()))),
            }
        }
        if entries.len() == items.len() { Value::object(entries).marked(marks) } else { Value::dynamic() }
    }

    fn object_key(&mut self, key: &Expr, diagnostics: &mut Diagnostics) -> Value {
        if let ExprKind::Traversal(root, steps) = &key.kind
            && matches!(root.kind, ExprKind::Variable(_))
            && steps.iter().all(|step| is_static(&step.kind))
        {
            let detail = msg!(
                "A key with dots could be a reference or plain text. For a reference, put it in parentheses: `(var.name) = ...`. For text, put it in quotes."
            );
            diagnostics.push(Diagnostic::error("Ambiguous attribute key", detail).at(key.span));
            return Value::dynamic();
        }
        self.evaluate(key, diagnostics)
    }
}

pub(super) fn is_static(step: &StepKind) -> bool {
    matches!(step, StepKind::Attribute(_) | StepKind::Index(Expr { kind: ExprKind::Literal(_), .. }))
}

pub(super) fn null_key() -> Message {
    msg!("The key of an object can't be null.")
}

pub(super) fn bad_key(reason: Message) -> Message {
    msg!("The keys of an object are strings.").then(reason)
}

pub(super) fn within_limits(value: Value, span: Span, diagnostics: &mut Diagnostics) -> Value {
    match check_size(&value) {
        Ok(()) => value,
        Err(limit) => {
            diagnostics.push(limit.at(span));
            Value::dynamic()
        }
    }
}

pub(super) fn is_limit(diagnostic: &Diagnostic) -> bool {
    diagnostic.is(Code::LimitReached)
}

/// Terraform would have gone on, so an answer that hid a limit of ours could be wrong.
pub(super) fn keep_limit(dropped: &Diagnostics, diagnostics: &mut Diagnostics) {
    if let Some(limit) = dropped.iter().find(|diagnostic| is_limit(diagnostic))
        && diagnostics.last() != Some(limit)
    {
        diagnostics.push(limit.clone());
    }
}
