//! A module's `source`, which is evaluated on loading: from `const` variables, locals and paths alone.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::{Module, Variable};
use crate::address::{Subject, references};
use crate::base::{Code, Diagnostic, Diagnostics, Span, Str, Title, limits};
use crate::eval::{Evaluator, Scope};
use crate::functions::Host;
use crate::msg;
use crate::syntax::Expr;
use crate::value::{Quoted, Type, Value, convert};

/// How many locals may lead to one another on the way to a source.
const LOCAL_DEPTH: usize = 16;

pub(super) enum Source {
    /// A relative path.
    Local(String),
    Elsewhere(Str),
}

/// What is known in a module before any plan.
pub(super) struct EarlyScope<'a> {
    module: &'a Module,
    host: &'a Host,
    constants: BTreeMap<Str, Value>,
    locals: RefCell<BTreeMap<Str, Value>>,
    open_locals: RefCell<Vec<Str>>,
}

/// The value that a `const` variable is given, if any, and where.
pub(super) type Supplier<'a> = &'a dyn Fn(&Variable, &mut Diagnostics) -> Option<(Value, Option<Span>)>;

impl<'a> EarlyScope<'a> {
    pub fn new(module: &'a Module, host: &'a Host, supply: Supplier, diagnostics: &mut Diagnostics) -> Self {
        let mut constants = BTreeMap::new();
        for variable in module.variables.iter().filter(|variable| variable.constant) {
            let (given, at) = supply(variable, diagnostics).unzip();
            let received = variable.receive(given.as_ref(), at.flatten(), &format!("var.{}", variable.name));
            constants.extend(diagnostics.ok(received).map(|value| (variable.name.clone(), value)));
        }
        EarlyScope { module, host, constants, locals: RefCell::default(), open_locals: RefCell::default() }
    }

    fn evaluate(&self, expr: &Expr) -> Result<Value, Diagnostic> {
        let mut problems = Diagnostics::default();
        let value = Evaluator::new(self, self.host).evaluate(expr, &mut problems);
        problems.into_iter().find(Diagnostic::is_error).map_or(Ok(value), Err)
    }

    /// The argument for a `const` variable of a module that this one calls.
    pub fn argument(&self, expr: &Expr) -> Result<Value, Diagnostic> {
        let value = self.evaluate(expr)?;
        if !value.is_wholly_known() {
            return Err(too_late("Const variables must be known", expr.span));
        }
        Ok(value)
    }

    pub fn source(&self, source: &Expr, has_version: bool) -> Result<Source, Diagnostic> {
        for reference in references(source, &[]) {
            if !matches!(reference?.subject, Subject::Variable(_) | Subject::Local(_) | Subject::Path(_)) {
                return Err(too_late("Invalid module source", source.span));
            }
        }
        let value = self.evaluate(source)?;
        if !value.is_known() {
            return Err(too_late("Unknown module source", source.span));
        }
        let text = convert(&value, &Type::String).ok().and_then(|text| text.as_str().cloned());
        let not_text = || Diagnostic::error("Incorrect value type", msg!("A module's `source` is a string."));
        text.ok_or_else(not_text)
            .and_then(|text| classified(&text, has_version, source.span))
            .map_err(|refusal| refusal.at(source.span))
    }

    fn local(&self, name: &Str, span: Span) -> Result<Value, Diagnostic> {
        if let Some(known) = self.locals.borrow().get(name) {
            return Ok(known.clone());
        }
        let Some(local) = self.module.local(name) else {
            return Err(undeclared("Reference to undeclared local value", &format!("local.{name}"), span));
        };
        if self.open_locals.borrow().contains(name) {
            return Ok(Value::dynamic());
        }
        if self.open_locals.borrow().len() == LOCAL_DEPTH {
            let detail = msg!("A `source` may come through at most {limit} locals.", limit = LOCAL_DEPTH);
            return Err(limits::exceeded(detail).at(span));
        }
        self.open_locals.borrow_mut().push(name.clone());
        let value = self.evaluate(&local.value);
        self.open_locals.borrow_mut().pop();
        value.inspect(|value| drop(self.locals.borrow_mut().insert(name.clone(), value.clone())))
    }
}

impl Scope for EarlyScope<'_> {
    fn lookup(&self, subject: &Subject, span: Span) -> Result<Value, Diagnostic> {
        Ok(match subject {
            Subject::Variable(name) if self.module.variable(name).is_none() => {
                return Err(undeclared(Code::UndeclaredVariable, &format!("var.{name}"), span));
            }
            Subject::Variable(name) => self.constants.get(name).cloned().unwrap_or_else(Value::dynamic),
            Subject::Local(name) => self.local(name, span)?,
            Subject::Path(name) if **name == *"module" => Value::string(&self.module.path),
            Subject::Path(name) if **name == *"root" => Value::string("."),
            _ => Value::dynamic(),
        })
    }
}

fn undeclared(title: impl Title, name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(title, msg!("This module does not declare `{name}`.", name)).at(span)
}

fn too_late(title: &str, span: Span) -> Diagnostic {
    let detail = msg!(
        "This is needed while modules load, before any plan. It may use only plain values, locals, and variables that have `const = true`."
    );
    Diagnostic::error(title, detail).at(span)
}

fn classified(source: &str, has_version: bool, span: Span) -> Result<Source, Diagnostic> {
    let is_local = ["./", "../", ".\\", "..\\"].iter().any(|start| source.starts_with(start));
    Err(match (is_local, has_version) {
        (true, false) => return Ok(Source::Local(source.replace('\\', "/"))),
        (true, true) => {
            let detail = msg!("Only a module from a registry has a `version`. Remove it from this call.");
            Diagnostic::error("Invalid registry module source address", detail)
        }
        _ if is_remote(source) => return Ok(Source::Elsewhere(source.into())),
        _ => {
            let detail = msg!("A path to a local module starts with `./` or `../`: write `\"./{source}\"`.", source);
            let mended = Quoted(&format!("./{source}")).to_string();
            Diagnostic::error("Invalid module source address", detail).with_replacement(span, &mended)
        }
    })
}

/// An address in a registry, a URL, or an absolute path.
fn is_remote(source: &str) -> bool {
    let package = source.split("//").next().unwrap_or(source);
    let has_host = package.split_once('/').is_some_and(|(first, _)| first.contains('.'));
    source.starts_with('/') || source.contains(':') || package.split('/').count() == 3 || has_host
}
